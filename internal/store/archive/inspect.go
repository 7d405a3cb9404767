// Package archive holds the operations on archive files: looking at one,
// packing, merging, editing and repairing.
package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/store/tree"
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

// Warnings words [hpi.Reader.Warnings].
func Warnings(r *hpi.Reader) []string {
	var warnings []string
	for _, err := range r.Warnings() {
		warnings = append(warnings, err.Error())
	}
	return warnings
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

// GameLimit is the size of the largest archive that the games can read.
const GameLimit = 1<<31 - 1

func sizeWarnings(size int64) []string {
	if size > GameLimit {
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
	entries, errs := make([]Entry, len(files)), make([]error, len(files))
	for i, e := range files {
		entries[i] = Entry{Path: e.FullPath(), Size: e.Size, Modified: e.Modified().UTC(), Hidden: e.Hidden()}
	}
	if !withPacking {
		return entries, nil, nil
	}
	err := parallel.Each(ctx, len(files), func(i int) error {
		p, err := files[i].Packing()
		if err != nil {
			errs[i], entries[i].Method = err, "unreadable"
		} else {
			entries[i].PackedSize, entries[i].Method, entries[i].Compressed = p.Size, p.Method.String(), p.Method != hpi.Store
		}
		return nil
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
		info.Methods[e.Method]++
		if e.Compressed {
			info.CompressedFiles++
		}
	}
	return info, nil
}
