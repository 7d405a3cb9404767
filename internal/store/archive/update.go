package archive

import (
	"context"
	"io"
	"io/fs"
	"os"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/tree"
)

// Updater writes one archive again and again, and compresses only the files
// that have changed. Each time it gives the bytes that [PackFiles] would.
type Updater struct {
	Format Format
	Target string

	// written is the target as it was left, and versions those of its files by folded path.
	written  fs.FileInfo
	versions map[string]string
	// next holds the versions in the latest archive, which may not have become the target.
	next map[string]string
}

// Versioned is a file, and a text that is the same only while its bytes are. An empty one is never the same.
type Versioned struct {
	tree.File
	Version string
}

// Pack writes to dst the target's next version, of files whose paths must differ in more than case.
// Call [Updater.Landed] once that has become the target.
func (u *Updater) Pack(ctx context.Context, dst io.WriterAt, files []Versioned) (*Written, error) {
	out := &Written{Target: u.Target}
	var plain tree.Listing
	u.next = make(map[string]string, len(files))
	for _, f := range files {
		plain.Files = append(plain.Files, f.File)
		u.next[names.Fold(f.Path)] = f.Version
	}
	out.warnOfNames(plain)
	earlier := u.earlier()
	if earlier == nil {
		return out, out.write(ctx, dst, u.Format.options(nil), func(w *hpi.Writer) error { return addListing(w, plain) })
	}
	defer earlier.Close()
	return out, out.write(ctx, dst, u.Format.options(nil), func(w *hpi.Writer) error { return u.add(w, earlier, files) })
}

// Landed says that the target is now what the latest [Updater.Pack] wrote.
func (u *Updater) Landed() (err error) {
	u.versions = u.next
	u.written, err = os.Stat(u.Target)
	return err
}

// earlier opens the target if it is still what this wrote, and otherwise returns nil.
func (u *Updater) earlier() *hpi.Reader {
	if now, err := os.Stat(u.Target); err != nil || !safefile.Same(u.written, now) {
		return nil
	}
	r, err := hpi.OpenReader(u.Target, hpi.WithCodePage(u.Format.CodePage))
	if err != nil {
		return nil
	}
	return r
}

func (u *Updater) add(w *hpi.Writer, earlier *hpi.Reader, files []Versioned) error {
	// The writer stores equal files once only among those that it compresses, so a changed file takes all of its size along.
	changedSizes := map[int64]bool{}
	for _, f := range files {
		if f.Version == "" || u.versions[names.Fold(f.Path)] != f.Version {
			changedSizes[f.Size] = true
		}
	}
	for _, f := range files {
		var err error
		if e := earlier.Find(f.Path); e != nil && !changedSizes[f.Size] && f.Size > 0 {
			err = w.Copy(f.Path, e)
		} else {
			err = w.Add(f.Path, f.Input())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
