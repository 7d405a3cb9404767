package testkit

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
)

// MayhemScripts returns the sources, headers and compiled scripts of the corpus's scripts.tar.gz, by base name.
func MayhemScripts(t testing.TB) map[string][]byte {
	t.Helper()
	f := Must(os.Open(filepath.Join(Corpus(t), "scripts.tar.gz")))
	defer f.Close()
	files := map[string][]byte{}
	r := tar.NewReader(Must(gzip.NewReader(f)))
	for {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		Check(err)
		if header.Typeflag == tar.TypeReg {
			files[path.Base(header.Name)] = Must(io.ReadAll(r))
		}
	}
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
