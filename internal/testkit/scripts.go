package testkit

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
)

// MayhemScripts returns the sources, headers and compiled scripts of the corpus's scripts.tar.gz, by base name.
func MayhemScripts(t testing.TB) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	visitSet(t, "scripts.tar.gz", func(string) bool { return true }, func(name string, data []byte) { files[path.Base(name)] = data })
	return files
}

// CorpusScripts returns every compiled script of the corpus, each under a name that says where it is.
func CorpusScripts(t testing.TB) map[string][]byte {
	t.Helper()
	scripts := map[string][]byte{}
	for name, data := range MayhemScripts(t) {
		if strings.EqualFold(path.Ext(name), ".cob") {
			scripts["scripts.tar.gz/"+name] = data
		}
	}
	for _, archive := range CorpusArchives(t) {
		// This one holds a line of text under each name.
		if filepath.Base(archive) == "v3rocket-stored.hpi" {
			continue
		}
		r := Must(hpi.OpenReader(archive))
		Check(fs.WalkDir(r, ".", func(name string, _ fs.DirEntry, err error) error {
			if strings.EqualFold(path.Ext(name), ".cob") {
				scripts[filepath.Base(archive)+"/"+name] = Must(fs.ReadFile(r, name))
			}
			return err
		}))
		Check(r.Close())
	}
	return scripts
}
