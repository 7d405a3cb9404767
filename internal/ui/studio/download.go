package studio

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

const binaryType = "application/octet-stream"

func (q *request) send(contentType string, data []byte) error {
	q.w.Header().Set("Content-Type", contentType)
	q.w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	q.w.WriteHeader(q.status)
	_, _ = q.w.Write(data) // the browser has gone if this fails
	return nil
}

// sendWritten holds back what write gives until it is whole, so that a failure can still become the error page.
func (q *request) sendWritten(contentType string, write func(io.Writer) error) error {
	var b bytes.Buffer
	if err := write(&b); err != nil {
		return err
	}
	return q.send(contentType, b.Bytes())
}

// sendRanges is send for what a browser may ask for in parts.
func (q *request) sendRanges(contentType string, content io.ReadSeeker) error {
	q.w.Header().Set("Content-Type", contentType)
	http.ServeContent(q.w, q.r, "", time.Time{}, content)
	return nil
}

func (q *request) attach(name string) {
	q.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": names.ForWindows(name)}))
}

// raw serves a file's own bytes. Whatever they are, a browser will only save
// them or play them as sound: HTML or SVG in an archive never becomes a page.
func (q *request) raw(l vfs.Layer) error {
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
	kind := binaryType
	if render.KindOf(l.Name()) == render.Sound {
		kind = "audio/wav"
	}
	q.w.Header().Set("Content-Security-Policy", "sandbox; "+policy)
	q.attach(l.Name())
	return q.sendRanges(kind, f)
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
	if writeZip(q.r.Context(), q.w, dated(q.view.FS.List(dir, true))) != nil {
		panic(http.ErrAbortHandler) // so that the browser does not take half a file for a whole one
	}
	return nil
}

// exportModel serves the model that the game loads at a path, with its textures, as one glTF file.
func (q *request) exportModel() error {
	in, err := bind(op.ModelExport, url.Values{"path": {q.path()}})
	if err != nil {
		return err
	}
	in.Unsaved = func(out *convert.Output) error {
		q.attach(out.Target)
		return q.send("model/gltf-binary", out.Files[0].Data)
	}
	_, err = op.ModelExport.Run(q.r.Context(), &host{q: q}, in)
	return err
}

// dated gives each file a date that a ZIP can hold: TA's archives keep none, so their files take the archive's own.
func dated(layers []vfs.Layer) []tree.File {
	earliest := time.Date(1980, 1, 2, 0, 0, 0, 0, time.UTC)
	ofArchive := map[*vfs.Source]time.Time{}
	files := tree.FromLayers(layers)
	for i, l := range layers {
		if files[i].Modified.After(earliest) {
			continue
		}
		if _, known := ofArchive[l.Source]; !known {
			ofArchive[l.Source] = earliest
			if info, err := os.Stat(l.Source.Path); err == nil && info.ModTime().After(earliest) {
				ofArchive[l.Source] = info.ModTime()
			}
		}
		files[i].Modified = ofArchive[l.Source]
	}
	return files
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
		list := tree.FromBytes("FILES LEFT OUT.txt", []byte(problems.String()))
		list.Modified = time.Now()
		if err := add(list); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return z.Close()
}
