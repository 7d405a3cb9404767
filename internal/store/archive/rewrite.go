package archive

import (
	"context"
	"io"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Rewrite writes to dst the archive r with edits made; a nil r is an empty one.
// A replaced file keeps its place, new ones go last, and the rest are copied as they are.
func Rewrite(ctx context.Context, dst io.WriterAt, r *hpi.Reader, edits []vfs.Edit, format Format) (*Written, error) {
	out := new(Written)
	if r != nil {
		out.warnIfSigned(r)
	}
	var files []tree.File
	removed := map[string]bool{}
	for _, e := range edits {
		if e.Remove {
			removed[names.Fold(e.Path)] = true
		} else {
			delete(removed, names.Fold(e.Path))
			files = append(files, tree.FromBytes(e.Path, e.Data))
		}
	}
	files = slices.DeleteFunc(files, func(f tree.File) bool { return removed[names.Fold(f.Path)] })
	return out, out.write(ctx, dst, format.options(r), func(w *hpi.Writer) error {
		if r == nil {
			return addListing(w, tree.Listing{Files: files})
		}
		kept := Entries(r)
		if len(removed) > 0 {
			kept = withoutEmptied(kept, func(e *hpi.Entry) bool { return !e.IsDir && removed[names.Fold(e.FullPath())] })
		}
		_, err := addOver(w, r, kept, files)
		return err
	})
}
