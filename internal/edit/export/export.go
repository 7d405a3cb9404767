// Package export writes an install's definitions with their pictures: as JSON
// for other programs, or as a website for players.
package export

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
)

// Options says what to export. A list of "all" means every one; both lists
// empty means everything.
type Options struct {
	Target      string
	Force       bool
	Units, Maps []string
	// Site asks for pages in place of JSON and sounds. They are about the mods, if there are any.
	Site       bool
	NoPictures bool
	Progress   tree.Progress
}

// Result is the result of [Run].
type Result struct {
	extract.Extracted
	// Unchanged counts the files that were there already, and are not among those written.
	Unchanged int            `json:"unchanged"`
	Counts    map[string]int `json:"counts"`
}

// output gathers what is to be written.
type output struct {
	// files goes by path, since definitions share their sounds.
	files    map[string]tree.File
	drawings map[string]drawing
	notes    []string
	counts   map[string]int
}

func (out *output) add(path string, data []byte) { out.files[path] = tree.FromBytes(path, data) }

// Run exports the chosen units and maps, and the weapons and features that they lead to.
func Run(ctx context.Context, p *render.Renderer, o Options) (*Result, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	if err := install.RefuseInside(p.FS, o.Target); err != nil {
		return nil, err
	}
	defs, err := choose(ctx, c, o)
	if err != nil {
		return nil, err
	}
	target, err := openFolder(o)
	if err != nil {
		return nil, err
	}
	defer target.root.Close()
	out := &output{files: map[string]tree.File{}, drawings: map[string]drawing{}, counts: map[string]int{}}
	write := writeJSON
	if o.Site {
		write = writeSite
	}
	if err := write(ctx, out, &painter{Renderer: p, cat: c, target: target, off: o.NoPictures}, defs); err != nil {
		return nil, err
	}
	files := slices.SortedFunc(maps.Values(out.files), func(a, b tree.File) int { return strings.Compare(a.Path, b.Path) })
	result, err := target.write(ctx, files, out.drawings, o)
	if err != nil {
		return nil, err
	}
	if c.Partial {
		out.notes = append(out.notes, "the base game is absent, so the weapons, features, models and sounds that may be in it are left out")
	}
	for _, kind := range catalog.Kinds {
		out.notes = append(out.notes, c.Unreadable(kind)...)
	}
	slices.Sort(out.notes)
	result.Counts, result.Warnings = out.counts, append(result.Warnings, slices.Compact(out.notes)...)
	return result, nil
}

func choose(ctx context.Context, c *catalog.Catalog, o Options) (defs []*catalog.Def, err error) {
	var roots []catalog.Node
	if len(o.Units)+len(o.Maps) == 0 {
		roots = c.Roots(catalog.Kinds...)
	}
	for kind, list := range map[catalog.Kind][]string{catalog.Unit: o.Units, catalog.Map: o.Maps} {
		for _, name := range list {
			switch d := c.Find(kind, strings.TrimSpace(name)); {
			case name == "all":
				roots = append(roots, c.Roots(kind)...)
			case d != nil:
				roots = append(roots, d.Node())
			case name != "none":
				return nil, fmt.Errorf("no %s is called %q; %s lists them", kind, name, hint.Command("defs "+string(kind)+"s", "their table"))
			}
		}
	}
	w := catalog.Walker{Catalog: c, Follow: func(n catalog.Node) bool { return n.Def != nil || n.Kind == catalog.Terrain }}
	err = w.Walk(ctx, roots)
	for _, n := range c.Roots(catalog.Kinds...) {
		if w.Seen[n] {
			defs = append(defs, n.Def)
		}
	}
	return defs, err
}

// fileName makes a name safe on any disk and in a URL, and keeps different names apart.
func fileName(name string) string {
	var b strings.Builder
	for _, c := range []byte(names.Fold(name)) {
		switch {
		case c-'a' < 26 || c-'0' < 10 || c == '_' || c == '-':
			b.WriteByte(c)
		case c == ' ':
			b.WriteByte('+')
		default:
			fmt.Fprintf(&b, "~%02x", c)
		}
	}
	return names.ForWindows(b.String())
}
