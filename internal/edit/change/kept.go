package change

import (
	"archive/zip"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"

	"github.com/klauspost/compress/flate"

	"github.com/hapi/hapi/internal/codec/delta"
	"github.com/hapi/hapi/internal/codec/wordwise"
	"github.com/hapi/hapi/internal/store/tree"
)

// keeping is how the journal holds a file's old content.
type keeping string

const (
	whole keeping = ""
	// asDelta is its difference from the new content.
	asDelta keeping = "delta"
	// asDecipheredDelta takes the position out of an archive's cipher first, or an entry that has moved would differ in every byte.
	asDecipheredDelta keeping = "deciphered delta"

	// A smaller file is kept whole, and so can be brought back whatever becomes of the new one.
	leastForDelta = 64 << 10
)

// view returns a file as a delta sees it. Applied to the view, it gives the file.
func (k keeping) view(b []byte, offset int64) {
	if k == asDecipheredDelta {
		wordwise.Position(b, offset, 0)
	}
}

type viewReader struct {
	file io.ReaderAt
	kept keeping
}

func (v viewReader) ReadAt(p []byte, offset int64) (int, error) {
	n, err := v.file.ReadAt(p, offset)
	v.kept.view(p[:n], offset)
	return n, err
}

type viewWriter struct {
	to      io.Writer
	kept    keeping
	offset  int64
	scratch []byte
}

func (v *viewWriter) Write(p []byte) (int, error) {
	v.scratch = append(v.scratch[:0], p...)
	v.kept.view(v.scratch, v.offset)
	v.offset += int64(len(p))
	return v.to.Write(v.scratch)
}

func newJournalWriter(w io.Writer) *zip.Writer {
	z := zip.NewWriter(w)
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	return z
}

// keep puts the present content of a file, if it has one, into the journal as its entry i, and completes file.
func keep(ctx context.Context, z *zip.Writer, i int, s store, file *onDisk) error {
	old, err := s.open(cmp.Or(file.Was, file.Name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer old.Close()
	info, err := old.Stat()
	if err != nil {
		return err
	}
	file.Modified = info.ModTime()
	header := &zip.FileHeader{Name: strconv.Itoa(i), Method: zip.Store}
	if file.next != nil && info.Size() >= leastForDelta {
		header.Method, file.Kept = zip.Deflate, asDelta
		if file.enciphered {
			file.Kept = asDecipheredDelta
		}
	}
	w, err := z.CreateHeader(header)
	if err != nil {
		return err
	}
	sum := sha256.New()
	if file.Kept == whole {
		_, err = io.Copy(tree.Until(ctx, io.MultiWriter(w, sum)), old)
	} else {
		seen := io.NewSectionReader(viewReader{file: old, kept: file.Kept}, 0, info.Size())
		base := io.NewSectionReader(viewReader{file: file.next, kept: file.Kept}, 0, file.next.Size())
		err = delta.Encode(w, io.TeeReader(seen, tree.Until(ctx, &viewWriter{to: sum, kept: file.Kept})), base)
	}
	file.Before = fmt.Sprintf("%x", sum.Sum(nil))
	return err
}

var errWrongSum = errors.New("it does not give the old file")

// restore writes the old content that [keep] has put into the journal.
func restore(w io.Writer, z *zip.Reader, i int, s store, file onDisk) error {
	kept, err := z.Open(strconv.Itoa(i))
	if err != nil {
		return err
	}
	defer kept.Close()
	sum := sha256.New()
	w = io.MultiWriter(w, sum)
	if file.Kept == whole {
		_, err = io.Copy(w, kept)
	} else {
		err = applyDelta(w, kept, s, file)
	}
	if err == nil && fmt.Sprintf("%x", sum.Sum(nil)) != file.Before {
		return errWrongSum
	}
	return err
}

func applyDelta(w io.Writer, kept io.Reader, s store, file onDisk) error {
	base, err := s.open(file.Name)
	if err != nil {
		return err
	}
	defer base.Close()
	return delta.Decode(&viewWriter{to: w, kept: file.Kept}, kept, viewReader{file: base, kept: file.Kept})
}
