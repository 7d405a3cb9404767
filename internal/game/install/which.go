package install

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// ErrNotFound is the error for a path that no source holds.
var ErrNotFound = hint.Sentinel("not found in the install; %s searches by pattern", hint.Find)

// Locate finds a file by its path, or by a base name that is unique. The name
// may leave off any of the given extensions.
func Locate(f *vfs.FS, typed string, extensions ...string) (vfs.Layer, error) {
	name := names.Compose(names.Clean(typed))
	wanted := []string{name}
	for _, ext := range extensions {
		wanted = append(wanted, name+ext)
	}
	for _, w := range wanted {
		if l, ok := f.Winner(w); ok {
			return l, nil
		}
	}
	var found []vfs.Layer
	var candidates []string
	if !strings.ContainsAny(typed, `/\`) {
		for _, l := range f.List(".", true) {
			if slices.ContainsFunc(wanted, func(w string) bool { return names.Equal(w, l.Name()) }) {
				found, candidates = append(found, l), append(candidates, l.Path())
			}
		}
	}
	switch _, err := f.Stat(name); {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return vfs.Layer{}, &names.AmbiguousError{Name: typed, Candidates: candidates}
	case err == nil:
		return vfs.Layer{}, fmt.Errorf("%s is a folder, not a file", typed)
	}
	return vfs.Layer{}, fmt.Errorf("%s: %w", typed, ErrNotFound)
}

// CopyIn finds one source's copy of a file, or for no source the winner. The
// source may be in any letter case, but of two that differ only in case it is the one named exactly.
func CopyIn(f *vfs.FS, name, source string) (vfs.Layer, bool) {
	layers := f.Layers(name)
	i := slices.IndexFunc(layers, func(l vfs.Layer) bool { return source == "" || l.Source.Name == source })
	if i < 0 && !hasSource(f, source) {
		i = slices.IndexFunc(layers, func(l vfs.Layer) bool { return names.Equal(l.Source.Name, source) })
	}
	if i < 0 {
		return vfs.Layer{}, false
	}
	return layers[i], true
}

func hasSource(f *vfs.FS, name string) bool {
	return slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return s.Name == name })
}

// Copy is one source's copy of a file.
type Copy struct {
	Source   string    `json:"source"`
	Size     int64     `json:"size"`
	Priority int       `json:"priority"`
	Modified time.Time `json:"modified,omitzero"`
	// Equal is set on a losing copy that has the winner's bytes.
	Equal bool `json:"equal"`
	// Error says why the copy could not be compared.
	Error string `json:"error,omitempty"`
}

// Layering is the result of [Which].
type Layering struct {
	Path   string `json:"path"`
	Layers []Copy `json:"layers"`
	// OtherOrder names the source that Kingdoms' other order would take different bytes from.
	OtherOrder string `json:"other_order_winner,omitempty"`
	// Unused is set if the game takes nothing from the first copy either. Notes says why.
	Unused bool     `json:"unused"`
	Notes  []string `json:"notes"`
}

// Which lists every copy of winner's path, the winner first.
func Which(ctx context.Context, f *vfs.FS, winner vfs.Layer) *Layering {
	out := &Layering{Path: winner.Path(), Notes: []string{}}
	other, differs := OtherOrder(f, winner)
	for i, l := range f.Layers(out.Path) {
		c := Copy{Source: l.Source.Name, Size: l.Size(), Priority: l.Source.Priority, Modified: l.Modified().UTC()}
		if i > 0 {
			var err error
			if c.Equal, err = compare.Equal(ctx, tree.FromLayer(winner), tree.FromLayer(l)); err != nil {
				c.Error = err.Error()
			}
		}
		if differs && l == other && !c.Equal {
			out.OtherOrder = l.Source.Name
			out.Notes = append(out.Notes, OtherOrderNote(f, l.Source.Name, hint.Wording))
		}
		out.Layers = append(out.Layers, c)
	}
	if why := NeverRead(f.Profile(), out.Path); why != "" {
		out.Unused = true
		out.Notes = append(out.Notes, why)
	}
	if winner.Dropped(f.Profile()) {
		out.Unused = true
		out.Notes = append(out.Notes, "TA drops a loose file in "+path.Dir(out.Path)+"/, and it still hides every archived copy; pack it into a .ufo")
	}
	if winner.Size() == 0 && len(out.Layers) > 1 && game.Blank(f.Profile(), out.Path) == nil {
		out.Notes = append(out.Notes, "the winner is empty, so the game treats the file as missing")
	}
	return out
}

// NeverRead says why the engine opens no copy of a path, if that lies in another engine's folder. Otherwise it is empty.
func NeverRead(p *vfs.Profile, name string) string {
	top, _, nested := strings.Cut(name, "/")
	if !nested || p.Engine != vfs.TotalAnnihilation || game.FolderCalled(p, top) != nil {
		return ""
	}
	for _, folder := range game.Folders {
		if folder.GoesBy(p, top) {
			return fmt.Sprintf("%s never reads %s/, as it uses %s/ instead", p.Title, top, folder.Name(p))
		}
	}
	return ""
}

// OtherOrder returns the copy that would win under Kingdoms' other order, if that is another copy.
func OtherOrder(f *vfs.FS, winner vfs.Layer) (vfs.Layer, bool) {
	if f.Profile().Engine != vfs.Kingdoms {
		return vfs.Layer{}, false
	}
	order := vfs.Date
	if f.Order() == vfs.Date {
		order = vfs.Overlay
	}
	l, ok := f.WinnerBy(winner.Path(), order)
	return l, ok && l != winner
}

// OtherOrderNote words that source's copy wins under the order not in use.
func OtherOrderNote(f *vfs.FS, source string, word func(hint.Hint) string) string {
	if f.Order() == vfs.Date {
		return word(hint.OverlayOrder) + " picks different bytes, from " + source
	}
	return word(hint.DateOrder) + " picks different bytes, from " + source
}

// Hit is a file that [Find] found.
type Hit struct {
	Path   string `json:"path"`
	Source string `json:"source"`
	Size   int64  `json:"size"`
}

// Found is the result of [Find].
type Found struct {
	Total int   `json:"total"`
	Hits  []Hit `json:"hits"`
}

// Select returns the winning files that the patterns pick, by path.
func Select(f *vfs.FS, patterns ...string) ([]tree.File, error) {
	files, err := pattern.Select(tree.FromLayers(f.List(".", true)), func(f tree.File) string { return f.Path }, patterns...)
	slices.SortFunc(files, func(a, b tree.File) int { return names.Compare(a.Path, b.Path) })
	return files, err
}

// Find lists the files that a pattern picks. A plain word that names none is
// looked for as part of a name.
func Find(f *vfs.FS, typed string) (*Found, error) {
	files, err := Select(f, typed)
	if err != nil && !strings.ContainsAny(typed, `*?{/\`) {
		if files, _ = Select(f, "*"+typed+"*"); len(files) > 0 {
			err = nil
		}
	}
	found := &Found{Total: len(files), Hits: make([]Hit, len(files))}
	for i, file := range files {
		found.Hits[i] = Hit{file.Path, file.Source, file.Size}
	}
	return found, err
}

// Content lists the files that the game would load, without the player's own.
func Content(f *vfs.FS) []tree.File {
	var personal []pattern.Pattern
	for _, typed := range f.Profile().Personal {
		personal = append(personal, pattern.New(typed))
	}
	return tree.FromLayers(slices.DeleteFunc(f.List(".", true), func(l vfs.Layer) bool {
		name := l.Path()
		return slices.ContainsFunc(personal, func(p pattern.Pattern) bool { return p.Match(name) })
	}))
}
