// Package export writes an install's definitions as JSON, with their pictures
// and sounds, for websites and other engines.
package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/codec/wav"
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
	Progress    tree.Progress
}

// Record is one definition in the JSON. Its paths count from the target folder.
type Record struct {
	catalog.Place
	Title string `json:"title"`
	// Fields has keys in lower case, and those of inner sections as "damage/default".
	Fields  map[string]string `json:"fields"`
	Engine  []string          `json:"engine,omitempty"`
	Picture string            `json:"picture,omitempty"`
	// Model is a render of a unit's model.
	Model  string   `json:"model,omitempty"`
	Sounds []string `json:"sounds"`
}

// Result is the result of [Run].
type Result struct {
	extract.Extracted
	Counts map[string]int `json:"counts"`
}

// Run exports the chosen units and maps, and the weapons and features that they lead to.
func Run(ctx context.Context, p *render.Renderer, o Options) (*Result, error) {
	c, err := p.Catalog()
	if err = cmp.Or(err, install.RefuseInside(p.FS, o.Target)); err != nil {
		return nil, err
	}
	defs, err := choose(ctx, c, o)
	if err != nil {
		return nil, err
	}
	parts, err := parallel.Map(ctx, len(defs), func(i int) part { return build(ctx, p, c, defs[i]) })
	if err != nil {
		return nil, err
	}
	var files []tree.File
	var notes []string
	records, taken := map[catalog.Kind][]Record{}, map[string]bool{}
	for i, part := range parts {
		records[defs[i].Kind], notes = append(records[defs[i].Kind], part.record), append(notes, part.notes...)
		for _, f := range part.files {
			if !taken[f.Path] {
				taken[f.Path], files = true, append(files, f)
			}
		}
	}
	result := &Result{Counts: map[string]int{}}
	for _, kind := range catalog.Kinds {
		data, err := json.MarshalIndent(append([]Record{}, records[kind]...), "", "  ")
		if err != nil {
			return nil, err
		}
		files, result.Counts[string(kind)+"s"] = append(files, tree.FromBytes(string(kind)+"s.json", append(data, '\n'))), len(records[kind])
	}
	written, err := writeFolder(ctx, files, o)
	if err != nil {
		return nil, err
	}
	if c.Partial {
		notes = append(notes, "the base game is absent, so the weapons, features, models and sounds that may be in it are left out")
	}
	slices.Sort(notes)
	result.Extracted = *written
	result.Warnings = append(result.Warnings, slices.Compact(notes)...)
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

// part is what one definition adds to the export.
type part struct {
	record Record
	files  []tree.File
	notes  []string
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

func build(ctx context.Context, p *render.Renderer, c *catalog.Catalog, d *catalog.Def) (out part) {
	out.record = Record{Place: d.Place(), Title: d.Title(), Engine: d.Engine, Fields: map[string]string{}, Sounds: []string{}}
	for _, f := range d.Fields() {
		out.record.Fields[names.Fold(f.Key)] = f.Value
	}
	add := func(folder string, picture *render.Picture, err error) string {
		var png bytes.Buffer
		if err == nil {
			out.notes, err = append(out.notes, picture.Notes...), picture.Fit(pictureSide).WritePNG(&png)
		}
		if err != nil {
			if !errors.Is(err, render.ErrNoPortrait) {
				out.notes = append(out.notes, err.Error())
			}
			return ""
		}
		out.files = append(out.files, tree.FromBytes(folder+"/"+fileName(d.Name)+".png", png.Bytes()))
		return out.files[len(out.files)-1].Path
	}
	picture, err := p.Portrait(ctx, d)
	out.record.Picture = add(string(d.Kind)+"s", picture, err)
	refs := c.Needs(d.Node())
	for i := 0; i < len(refs); i++ {
		switch to := refs[i].To; {
		case !to.Usable():
		case to.Kind == catalog.Model && d.Kind == catalog.Unit:
			picture, err := p.Render(ctx, to.File, render.View{Angle: render.DefaultView.Angle, Size: pictureSide})
			out.record.Model = add("models", picture, err)
		case to.Kind == catalog.SoundClass:
			refs = append(refs, c.Needs(to)...)
		case to.Kind == catalog.Sound:
			f := playable(tree.FromLayer(to.File))
			if f.Path = "sounds/" + fileName(names.Stem(f.Path)) + ".wav"; !slices.Contains(out.record.Sounds, f.Path) {
				out.files, out.record.Sounds = append(out.files, f), append(out.record.Sounds, f.Path)
			}
		}
	}
	return out
}

// playable gives raw and DIGI samples the header that a browser needs. A file that does not read is left to fail where it is written.
func playable(f tree.File) tree.File {
	const riff = "RIFF"
	if head, err := f.ReadRange(0, int64(len(riff))); err != nil || string(head) == riff {
		return f
	}
	data, err := f.Read()
	if err != nil {
		return f
	}
	return tree.FromBytes(f.Path, wav.Playable(data))
}

const pictureSide = 256
