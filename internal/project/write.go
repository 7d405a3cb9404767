package project

import (
	"bytes"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"

	"github.com/hapi/hapi/internal/store/archive"
)

//go:embed hapi.toml.txt
var fileTemplate string

// NewFile returns the file of a mod that ships under a name. An engine that is no built-in profile's is left out.
func NewFile(archiveFile, engineName string, format archive.Format) (*File, error) {
	f := &File{Version: version, Kept: map[string]string{}, NeedsGame: map[string]string{}}
	if format.Method != nil {
		f.Method.Value = format.Method.String()
	}
	if err := f.Engine.UnmarshalText([]byte(engineName)); err != nil {
		f.Engine = engine{}
	}
	return f, f.Archive.UnmarshalText([]byte(archiveFile))
}

// Text returns the file, with the comments that explain it.
func (f *File) Text() ([]byte, error) {
	t, err := template.New(FileName).Funcs(template.FuncMap{"quote": quote, "list": list}).Parse(fileTemplate)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = t.Execute(&b, f)
	return b.Bytes(), err
}

func quote(value any) (string, error) {
	line, err := toml.Marshal(map[string]string{"v": fmt.Sprint(value)})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")), err
}

// list fills lines, since a large mod has hundreds of names.
func list(items []string) (string, error) {
	const width = 110
	lines := []string{""}
	for _, item := range items {
		quoted, err := quote(item)
		if err != nil {
			return "", err
		}
		if last := lines[len(lines)-1]; last != "" && len(last)+len(quoted) > width {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += " " + quoted + ","
	}
	if len(lines) == 1 {
		return "[" + strings.Trim(lines[0], " ,") + "]", nil
	}
	return "[\n " + strings.Join(lines, "\n ") + "\n]", nil
}
