package studio

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/render"
	"github.com/hapi/hapi/internal/tree"
)

func (q *request) attach(name string) {
	q.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": names.ForWindows(name)}))
}

// raw serves a file's own bytes. Whatever they are, a browser will only save
// them or play them as sound: HTML or SVG in an archive never becomes a page.
func (q *request) raw() error {
	l, err := q.layer(q.query.Get("source"))
	if err != nil {
		return err
	}
	// Once the status is sent, a corrupt entry could only break the connection.
	if q.r.Header.Get("Range") == "" {
		if err := tree.FromLayer(l).CopyTo(q.r.Context(), io.Discard); err != nil {
			return err
		}
	}
	f, err := l.Open()
	if err != nil {
		return err
	}
	defer f.Close()
	kind := "application/octet-stream"
	if render.KindOf(l.Name()) == render.Sound {
		kind = "audio/wav"
	}
	q.w.Header().Set("Content-Type", kind)
	q.w.Header().Set("Content-Security-Policy", "sandbox; "+policy)
	q.attach(l.Name())
	http.ServeContent(q.w, q.r, "", time.Time{}, f)
	return nil
}

func (q *request) zip() error {
	dir, err := install.FindFolder(q.view.FS, q.path())
	if err != nil {
		return notFoundError{err}
	}
	name := path.Base(dir)
	if dir == "." {
		name = "files"
	}
	q.w.Header().Set("Content-Type", "application/zip")
	q.attach(name + ".zip")
	if writeZip(q.r.Context(), q.w, tree.FromLayers(q.view.FS.List(dir, true))) != nil {
		panic(http.ErrAbortHandler) // so that the browser does not take half a file for a whole one
	}
	return nil
}

// writeZip leaves out the files that cannot be read, and lists them in a file of its own.
func writeZip(ctx context.Context, w io.Writer, files []tree.File) error {
	z := zip.NewWriter(w)
	var problems strings.Builder
	add := func(f tree.File) error {
		to, err := z.CreateHeader(&zip.FileHeader{Name: f.Path, Method: zip.Deflate, Modified: f.Modified})
		if err != nil {
			return err
		}
		return f.CopyTo(ctx, to)
	}
	for _, f := range files {
		if err := f.CopyTo(ctx, io.Discard); err != nil {
			problems.WriteString(err.Error() + "\r\n")
		} else if err := add(f); err != nil {
			return err
		}
	}
	if problems.Len() > 0 {
		if err := add(tree.FromBytes("FILES LEFT OUT.txt", []byte(problems.String()))); err != nil {
			return err
		}
	}
	return cmp.Or(ctx.Err(), z.Close())
}
