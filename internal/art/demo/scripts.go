package demo

import (
	"embed"

	"github.com/hapi/hapi/script/bos"
)

//go:embed scripts
var scriptSources embed.FS

func scriptSource(name string) (bos.Source, error) {
	text, err := scriptSources.ReadFile("scripts/" + name)
	return bos.Source{Name: name, Text: string(text)}, err
}

// compileScript returns the script of the unit that has the name, in lower case.
func compileScript(unit string) []byte {
	source, err := scriptSource(unit + ".bos")
	if err != nil {
		panic(err) // the sources are our own
	}
	r := bos.Compile(source, bos.Options{Include: func(_, name string) (bos.Source, error) { return scriptSource(name) }})
	if r.Err() != nil {
		panic(r.Err())
	}
	return r.Bytes
}
