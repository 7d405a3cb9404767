package archive

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/tree"
)

// Format holds the choices that a user has made. What is left unset comes from
// the source archive, or else from the defaults.
type Format struct {
	Version  hpi.Version
	Method   *hpi.Method
	Level    *hpi.Level
	Key      *byte
	Scramble *bool
	Trailer  *string
	CodePage *charmap.Charmap
	Progress tree.Progress
}

// ParseFormat reads the names of a version, a method and a level, any of which may be empty.
func ParseFormat(version, method, level string) (f Format, err error) {
	var v *hpi.Version
	err = cmp.Or(
		choose(&v, "format", version, "v1 or v2", map[string]hpi.Version{"v1": hpi.V1, "1": hpi.V1, "v2": hpi.V2, "2": hpi.V2}),
		choose(&f.Method, "method", method, "lz77, zlib or none", map[string]hpi.Method{"lz77": hpi.LZ77, "zlib": hpi.Zlib, "none": hpi.Store}),
		choose(&f.Level, "level", level, "fast, default or best", map[string]hpi.Level{"fast": hpi.Fast, "default": hpi.Default, "best": hpi.Best}))
	override(&f.Version, v)
	return f, err
}

func choose[T any](into **T, what, name, hint string, choices map[string]T) error {
	if choice, ok := choices[names.Fold(name)]; ok {
		*into = &choice
	} else if name != "" {
		return fmt.Errorf("unknown %s %q; use %s", what, name, hint)
	}
	return nil
}

func override[T any](field, choice *T) {
	if choice != nil {
		*field = *choice
	}
}

// options lays the choices over the traits of like, which may be nil.
func (f Format) options(like *hpi.Reader) hpi.WriterOptions {
	version := f.Version
	if version == 0 {
		version = hpi.V1
		if like != nil {
			version = like.Version()
		}
	}
	o := hpi.Defaults(version)
	if like != nil && like.Version() == version {
		if o.Key = byte(like.Header().Key); o.Key == 0xff {
			o.Key = 0 // both mean no cipher
		}
		if trailer, err := like.Trailer(); err == nil {
			o.Trailer = trailer
		}
	}
	if like != nil && (like.Version() == version || version == hpi.V1) {
		for _, e := range Files(like) {
			if p, err := e.Packing(); err == nil && p.Method != hpi.Store {
				o.Method = p.Method
				break
			}
		}
	}
	override(&o.Method, f.Method)
	override(&o.Level, f.Level)
	override(&o.Key, f.Key)
	override(&o.Scramble, f.Scramble)
	override(&o.Trailer, f.Trailer)
	o.CodePage, o.Progress = f.CodePage, f.Progress
	return o
}

// Written describes an archive that was made.
type Written struct {
	Target   string `json:"target"`
	Version  int    `json:"version"`
	Files    int    `json:"files"`
	Bytes    int64  `json:"bytes"`
	FileSize int64  `json:"file_size"`
	// Shared counts the files that use an equal file's data.
	Shared int `json:"shared"`
	// Kept counts the files left as they were because they would have grown.
	Kept     int      `json:"kept"`
	Warnings []string `json:"warnings"`
	// Replaced says that it took the place of another archive, which undoing brings back.
	Replaced bool `json:"replaced,omitempty"`
	// Enciphered says that it has version 1's position cipher.
	Enciphered bool `json:"-"`
}

// write builds an archive in dst from what fill adds.
func (out *Written) write(ctx context.Context, dst io.WriterAt, options hpi.WriterOptions, fill func(*hpi.Writer) error) error {
	w, err := hpi.NewWriter(dst, options)
	if err != nil {
		return err
	}
	if err := fill(w); err != nil {
		return err
	}
	if err := w.CloseContext(ctx); err != nil {
		return err
	}
	out.Enciphered = options.Version == hpi.V1 && options.Key != 0
	s := w.Stats()
	out.Version, out.Files, out.Bytes, out.FileSize, out.Shared, out.Kept = int(options.Version), s.Files, s.Unpacked, s.Size, s.Shared, s.Kept
	out.Warnings = append(sizeWarnings(s.Size), out.Warnings...)
	if !hpi.ValidTrailer(options.Trailer) {
		out.warnf("the game will not mount this archive: it does not end with the trailer %q", hpi.Trailer)
	}
	return nil
}

func (out *Written) warnf(format string, args ...any) {
	out.Warnings = append(out.Warnings, fmt.Sprintf(format, args...))
}

func (out *Written) warnIfSigned(r *hpi.Reader) {
	if r.Signed() {
		out.warnf("%s was signed, and the signature is lost; Kingdoms now needs -disablecavedogverification to mount it", r.Name())
	}
}
