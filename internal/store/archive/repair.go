package archive

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/tree"
)

// Repaired is the result of [Repair].
type Repaired struct {
	Written
	Fixes []string `json:"fixes"`
	// Failures are the entries that could not be saved.
	Failures []tree.Failure `json:"failures"`
}

// Repair writes a sound archive of all that can be read of a damaged one.
func Repair(ctx context.Context, dst io.WriterAt, name, target string, format Format) (*Repaired, error) {
	out := &Repaired{Written: Written{Target: target}, Fixes: []string{}}
	r, err := Open(name, format.CodePage)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	out.warnIfSigned(r)
	if _, err := r.Trailer(); err != nil {
		out.Fixes = append(out.Fixes, fmt.Sprintf("restored the trailer (%v)", err))
	}
	lost, packAnew, err := out.diagnose(ctx, r)
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(Entries(r), func(e *hpi.Entry) bool { return lost[e] })
	safePaths := out.renameUnsafe(entries)
	format.Method = new(hpi.Zlib)
	return out, out.write(ctx, dst, format.options(r), func(w *hpi.Writer) error {
		return addEntries(func(name string, e *hpi.Entry) error {
			name = cmp.Or(safePaths[e], name)
			if packAnew[e] {
				return w.Recompress(name, e, true)
			}
			return w.Copy(name, e)
		}, entries)
	})
}

func (out *Repaired) diagnose(ctx context.Context, r *hpi.Reader) (lost, packAnew map[*hpi.Entry]bool, err error) {
	files := Files(r)
	quirks, errs, err := verifyEach(ctx, files, nil)
	if err != nil {
		return nil, nil, err
	}
	lost, packAnew = map[*hpi.Entry]bool{}, map[*hpi.Entry]bool{}
	var adlers, checksums int
	for i, e := range files {
		switch {
		// Only Verify tests version 2's file checksum; the game reads such a file.
		case errs[i] != nil && r.Version() == hpi.V2 && tree.FromEntry(e).CopyTo(ctx, io.Discard) == nil:
			out.warnf("%v; it is kept with a new checksum, but may be damaged", errs[i])
			errs[i], packAnew[e] = nil, true
		case errs[i] != nil:
			lost[e] = true
			continue
		case quirks[i].WrongAdler:
			packAnew[e] = true
			out.Fixes = append(out.Fixes, "replaced the wrong Adler-32 of "+e.FullPath())
		case quirks[i].NoAdler:
			packAnew[e] = true
			adlers++
		}
		if quirks[i].NoChecksum {
			checksums++
		}
	}
	if adlers > 0 {
		out.Fixes = append(out.Fixes, "added the Adler-32 to "+words.Count(adlers, "file"))
	}
	if checksums > 0 {
		out.Fixes = append(out.Fixes, "added the checksum to "+words.Count(checksums, "file"))
	}
	out.Warnings = append(out.Warnings, Warnings(r)...)
	out.Failures = append(Damage(r), tree.Failures(errs, func(i int) string { return files[i].FullPath() })...)
	return lost, packAnew, ctx.Err()
}

// renameUnsafe finds a free path for each entry whose own cannot be extracted.
// The game cannot open those either, so nothing refers to them.
func (out *Repaired) renameUnsafe(entries []*hpi.Entry) map[*hpi.Entry]string {
	taken := map[string]bool{}
	for _, e := range entries {
		if e.Safe() {
			taken[names.Fold(e.FullPath())] = true
		}
	}
	paths := map[*hpi.Entry]string{}
	folders := map[*hpi.Entry]string{} // the new path of each entry's folder
	tries := map[string]int{}
	for _, e := range entries {
		path := e.FullPath()
		if !e.Safe() {
			wanted := names.Join(cmp.Or(folders[e], "."), names.MakePlain(e.Name))
			for path = wanted; taken[names.Fold(path)]; {
				tries[wanted]++
				ext := filepath.Ext(wanted)
				path = fmt.Sprintf("%s~%d%s", strings.TrimSuffix(wanted, ext), tries[wanted]+1, ext)
			}
			taken[names.Fold(path)], paths[e] = true, path
		}
		if !names.Plain(e.Name) {
			out.Fixes = append(out.Fixes, fmt.Sprintf("renamed %q, whose name is unsafe, to %s", e.FullPath(), path))
		}
		for child := range e.Children() {
			folders[child] = path
		}
	}
	return paths
}
