// Package archive holds the operations on archive files: looking at one,
// packing, merging, editing and repairing.
package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/disk"
	"github.com/hapi/hapi/internal/names"
	"github.com/hapi/hapi/internal/parallel"
	"github.com/hapi/hapi/internal/pattern"
	"github.com/hapi/hapi/internal/text"
	"github.com/hapi/hapi/internal/tree"
)

// Open opens an archive to get at all that can be read of it. The caller must
// report [Damage].
func Open(path string, page *charmap.Charmap) (*hpi.Reader, error) {
	return hpi.OpenReader(path, hpi.WithCodePage(page), hpi.WithSalvage())
}

// Damage lists the parts of the directory that could not be read.
func Damage(r *hpi.Reader) []tree.Failure {
	return tree.Failures(r.Damage(), func(int) string { return "" })
}

// Entries lists all entries in stored order.
func Entries(r *hpi.Reader) (list []*hpi.Entry) {
	_ = r.Walk(func(e *hpi.Entry) error {
		list = append(list, e)
		return nil
	})
	return list
}

// Files is [Entries] without the folders.
func Files(r *hpi.Reader) []*hpi.Entry {
	return slices.DeleteFunc(Entries(r), func(e *hpi.Entry) bool { return e.IsDir })
}

// Locate finds a file by its path, or by a base name that is unique.
func Locate(r *hpi.Reader, typed string) (*hpi.Entry, error) {
	name := names.Compose(names.Clean(typed))
	if e := r.Find(name); e != nil {
		return e, nil
	}
	var found []string
	for _, e := range Files(r) {
		if names.Equal(e.Name, name) && e.Safe() && !e.Hidden() {
			found = append(found, e.FullPath())
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%s: %s: no such file; list the archive to see what is there", r.Name(), typed)
	case 1:
		return r.Find(found[0]), nil
	}
	return nil, fmt.Errorf("%s: %w", r.Name(), &names.AmbiguousError{Name: typed, Candidates: found})
}

// Verdict says whether the games would mount an archive.
type Verdict struct {
	WouldMount    bool   `json:"would_mount"`
	GameMount     string `json:"game_mount"`
	KingdomsMount string `json:"kingdoms_mount,omitempty"`
}

// Cause strips the archive's name from err.
func Cause(err error) error {
	if e, ok := errors.AsType[*hpi.Error](err); ok {
		return e.Err
	}
	return disk.Cause(err)
}

// VerdictFor words the reason why TA would not mount an archive, or nil.
func VerdictFor(refusal error) Verdict {
	if refusal != nil {
		return Verdict{GameMount: "TA 3.1c would mount: no, " + Cause(refusal).Error()}
	}
	return Verdict{WouldMount: true, GameMount: "TA 3.1c would mount: yes"}
}

// Judge gives the verdict on r.
func Judge(r *hpi.Reader) Verdict {
	v := VerdictFor(r.Mountable(hpi.TotalAnnihilation))
	if r.Version() != hpi.V2 {
		return v
	}
	switch refusal := r.Mountable(hpi.Kingdoms); {
	case refusal != nil:
		v.KingdomsMount = "Kingdoms would mount: no, it would refuse it: " + refusal.Error()
	case r.Signed():
		v.KingdomsMount = "Kingdoms would mount: yes (signed)"
	default:
		v.KingdomsMount = "Kingdoms would mount: yes, but it is unsigned, so start the game with -disablecavedogverification"
	}
	return v
}

func sizeWarnings(size int64) []string {
	const gameLimit = 1<<31 - 1
	if size > gameLimit {
		return []string{"the archive is larger than 2 GiB, past which the game cannot read; split it"}
	}
	return []string{}
}

// Entry describes one file of an archive.
type Entry struct {
	Path       string    `json:"path"`
	Size       int64     `json:"size"`
	PackedSize int64     `json:"packed_size"`
	Method     string    `json:"method"`
	Compressed bool      `json:"compressed"`
	Modified   time.Time `json:"modified,omitzero"`
	// Hidden is set if a later entry of the same name is the one that opens.
	Hidden bool `json:"hidden,omitempty"`
}

// Listed is the result of [List].
type Listed struct {
	Archive string  `json:"archive"`
	Entries []Entry `json:"entries"`
	Total   int     `json:"total"`
	Matched int     `json:"matched"`
	Verdict
	Failures []tree.Failure `json:"failures"`
}

// List describes the files that the patterns pick, in stored order. Packed
// sizes and methods take a read for each file, and are left out unless wanted.
func List(ctx context.Context, r *hpi.Reader, withPacking bool, patterns ...string) (*Listed, error) {
	all := Files(r)
	files, err := pattern.Select(all, (*hpi.Entry).FullPath, patterns...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name(), err)
	}
	l := &Listed{Archive: r.Name(), Total: len(all), Matched: len(files), Verdict: Judge(r)}
	l.Entries, l.Failures, err = Describe(ctx, files, withPacking)
	l.Failures = append(Damage(r), l.Failures...)
	return l, err
}

// Describe describes each of the files.
func Describe(ctx context.Context, files []*hpi.Entry, withPacking bool) ([]Entry, []tree.Failure, error) {
	errs := make([]error, len(files))
	entries, err := parallel.Map(ctx, len(files), func(i int) Entry {
		e := files[i]
		out := Entry{Path: e.FullPath(), Size: e.Size, Modified: e.Modified().UTC(), Hidden: e.Hidden()}
		if withPacking {
			var p hpi.Packing
			if p, errs[i] = e.Packing(); errs[i] != nil {
				out.Method = "unreadable"
			} else {
				out.PackedSize, out.Method, out.Compressed = p.Size, p.Method.String(), p.Method != hpi.Store
			}
		}
		return out
	})
	return entries, tree.Failures(errs, func(i int) string { return entries[i].Path }), err
}

// Info is the result of [Summarize].
type Info struct {
	Archive          string         `json:"archive"`
	FileSize         int64          `json:"file_size"`
	Version          int            `json:"version"`
	DirectoryOffset  uint32         `json:"directory_offset"`
	DirectorySize    uint32         `json:"directory_size"`
	DecryptKey       uint32         `json:"decrypt_key"`
	TotalFiles       int            `json:"total_files"`
	TotalFolders     int            `json:"total_folders"`
	CompressedFiles  int            `json:"compressed_files"`
	UncompressedSize int64          `json:"uncompressed_size"`
	PackedSize       int64          `json:"packed_size"`
	Methods          map[string]int `json:"methods"`
	Trailer          string         `json:"trailer"`
	Signed           bool           `json:"signed"`
	Verdict
	Warnings []string       `json:"warnings"`
	Failures []tree.Failure `json:"failures"`
}

// Summarize describes the archive as a whole.
func Summarize(ctx context.Context, r *hpi.Reader) (*Info, error) {
	l, err := List(ctx, r, true)
	if err != nil {
		return nil, err
	}
	h := r.Header()
	info := &Info{
		Archive: r.Name(), FileSize: r.Size(), Version: int(h.Version),
		DirectoryOffset: h.DirectoryOffset, DirectorySize: h.DirectorySize, DecryptKey: h.Key,
		TotalFiles: l.Total, TotalFolders: len(Entries(r)) - l.Total, Methods: map[string]int{},
		Signed: r.Signed(), Verdict: l.Verdict, Warnings: sizeWarnings(r.Size()), Failures: l.Failures,
	}
	info.Trailer, _ = r.Trailer() // the verdict has the reason
	for _, e := range l.Entries {
		info.UncompressedSize += e.Size
		info.PackedSize += e.PackedSize
		if info.Methods[e.Method]++; e.Compressed {
			info.CompressedFiles++
		}
	}
	return info, nil
}

// Verified is the result of [Verify].
type Verified struct {
	Archive  string         `json:"archive"`
	OK       bool           `json:"ok"`
	Files    int            `json:"files"`
	Bytes    int64          `json:"bytes"`
	Notes    []string       `json:"notes"`
	Failures []tree.Failure `json:"failures"`
}

// verifyEach decodes each file, and returns its quirks or its fault.
func verifyEach(ctx context.Context, files []*hpi.Entry, progress tree.Progress) ([]hpi.Quirks, []error, error) {
	var total int64
	for _, e := range files {
		total += e.Size
	}
	var done atomic.Int64
	errs := make([]error, len(files))
	quirks, err := parallel.Map(ctx, len(files), func(i int) (q hpi.Quirks) {
		if q, errs[i] = files[i].Verify(ctx); progress != nil {
			progress(done.Add(files[i].Size), total)
		}
		return q
	})
	if err == nil {
		err = ctx.Err()
	}
	return quirks, errs, err
}

// Verify decodes everything and checks every sum.
func Verify(ctx context.Context, r *hpi.Reader, progress tree.Progress) (*Verified, error) {
	files := Files(r)
	quirks, errs, err := verifyEach(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	v := &Verified{Archive: r.Name(), Files: len(files), Notes: sizeWarnings(r.Size())}
	for i, e := range files {
		if v.Bytes += e.Size; errs[i] == nil && !e.Safe() {
			errs[i] = &hpi.Error{Archive: r.Name(), Entry: e.FullPath(), Err: tree.ErrUnsafe}
		}
	}
	v.Failures = append(Damage(r), tree.Failures(errs, func(i int) string { return files[i].FullPath() })...)
	v.OK = len(v.Failures) == 0
	note := func(what string, has func(i int) bool) {
		var found []*hpi.Entry
		for i, e := range files {
			if has(i) {
				found = append(found, e)
			}
		}
		if len(found) > 0 {
			v.Notes = append(v.Notes, fmt.Sprintf("%s %s; the first is %s", text.Count(len(found), "file"), what, found[0].FullPath()))
		}
	}
	note("without an Adler-32, which `hapi repair` adds", func(i int) bool { return quirks[i].NoAdler })
	note("without a checksum, which `hapi repair` adds", func(i int) bool { return quirks[i].NoChecksum })
	note("with date 0, which loses to any dated copy", func(i int) bool { return r.Version() == hpi.V2 && files[i].Modified().IsZero() })
	note("hidden by a later duplicate of the name", func(i int) bool { return files[i].Hidden() })
	if _, err := r.Trailer(); err != nil {
		v.Notes = append(v.Notes, fmt.Sprintf("the game will not mount it: %v; `hapi repair` mends that", err))
	}
	return v, nil
}
