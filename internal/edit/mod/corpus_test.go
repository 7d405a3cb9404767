package mod_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	models "github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/testkit"
)

// essence sums up a thing and all that it needs by content alone, so that it is the same under any names and IDs.
func (p played) essence(n catalog.Node, above ...catalog.Node) string {
	if !n.Usable() || slices.Contains(above, n) {
		return ""
	}
	var parts []string
	switch {
	case n.Def != nil:
		if d := p.Played(n.Kind, n.Name); d != nil {
			n = d.Node()
		}
		for _, k := range p.Keys(n.Kind).All() {
			if k.Numeric() && k.Name != "ID" && k.Name != "Version" && !k.OfClass && !k.Unread {
				parts = append(parts, fmt.Sprint(k.Number(n.Def.Section)))
			}
		}
		parts = append(parts, n.Def.Section.Child("DAMAGE").Value("default"))
	case n.Kind == catalog.Model:
		for _, piece := range testkit.Must(models.Decode([]byte(p.text(n.File.Path())))).Pieces {
			parts = append(parts, fmt.Sprint(piece.Name, piece.Vertices))
		}
	case n.Kind == catalog.Texture || n.Kind == catalog.Sequence:
		return p.pixels(n)
	case n.Kind == catalog.Script || n.Kind == catalog.Picture || n.Kind == catalog.Sound:
		parts = append(parts, p.text(n.File.Path()))
	default:
		return ""
	}
	var needed []string
	for _, ref := range p.Needs(n) {
		if sum := p.essence(ref.To, append(above, n)...); sum != "" {
			needed = append(needed, sum)
		}
	}
	slices.Sort(needed)
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, parts, needed)))
}

func (p played) pixels(n catalog.Node) string {
	if names.Equal(n.File.Name(), "logos.gaf") {
		return ""
	}
	f := testkit.Must(n.File.Open())
	defer f.Close()
	r := testkit.Must(gaf.NewReader(f, n.File.Size()))
	i := slices.IndexFunc(r.Sequences, func(s gaf.SequenceHeader) bool { return names.Equal(s.Name, n.Name) })
	if r.Sequences[i].Frames == 0 {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(testkit.Must(r.Frame(i, 0)).Image.Pix))
}

// ownUnits counts the buttons of each of the target's units, by its essence.
func (w world) ownUnits() map[string]int {
	p, units := w.played(), map[string]int{}
	for _, d := range p.AllPlayed(catalog.Unit) {
		if d.Doc.File.Source.Mod {
			key := p.essence(d.Node())
			units[key] = max(units[key], len(p.Menus().ButtonsFor(d.Name)))
		}
	}
	return units
}

func corpusAddOns(t *testing.T) []string {
	return slices.DeleteFunc(testkit.CorpusArchives(t), func(path string) bool { return !strings.HasSuffix(path, ".ufo") && !strings.HasSuffix(path, ".ccx") })
}

func TestCorpusMerges(t *testing.T) {
	o := mod.Merge{Sources: corpusAddOns(t)}
	w := newWorld(t, "pack.ufo")
	w.wantMerged(o)
}

func (w world) wantMerged(o mod.Merge) {
	w.run(o.Draft)
	packed, count := w.ownUnits(), 0
	for _, source := range o.Sources {
		for essence, buttons := range (world{w.T, change.Target{Path: source, Spec: w.Spec, OnTop: true}}).ownUnits() {
			if got, ok := packed[essence]; !ok || got < buttons {
				w.Errorf("a unit of %s is in the pack: %t, with %d of its %d buttons", filepath.Base(source), ok, got, buttons)
			}
			count++
		}
	}
	if w.Logf("%d units", count); count < 70 {
		w.Errorf("only %d units were compared", count)
	}
	w.wantNoChange(o.Draft)
}

func TestCorpusIsFixed(t *testing.T) {
	sources := corpusAddOns(t)
	w := newWorld(t, "000fixes.ufo")
	for _, source := range sources {
		testkit.Write(w.Spec.Path, filepath.Base(source), string(testkit.Must(os.ReadFile(source))))
	}
	if repairable(w.played()) == 0 {
		t.Fatal("there is nothing to fix")
	}
	o := new(mod.Fix)
	w.fix(o)
	p := w.played()
	for _, d := range p.Winners(catalog.Weapon) {
		if p.Played(catalog.Weapon, d.Name) == nil {
			t.Errorf("%s is still lost; left is %q", d.Name, blocked(o))
		}
	}
}

// BenchmarkModSet makes and writes each change, with the corpus's mod set as the engine's own archive.
func BenchmarkModSet(b *testing.B) {
	set, game := testkit.ModSet(b), b.TempDir()
	testkit.Must(packing.Pack(b.Context(), set, packing.Output{Path: filepath.Join(game, "mayhem.gp3")}, archive.PackOptions{}, nil))
	addOns := []string{filepath.Join(testkit.Corpus(b), "archives", "ARACH.ufo"), filepath.Join(testkit.Corpus(b), "archives", "armagedon.ufo")}
	for name, operation := range map[string]change.Operation{
		"fix":    new(mod.Fix).Draft,
		"merge":  mod.Merge{Sources: addOns}.Draft,
		"clone":  mod.Clone{Unit: "corraid", Name: "cormaul", Own: true}.Draft,
		"port":   mod.Port{From: specOf(game), Units: []string{"corkrog"}, Name: "giant"}.Draft,
		"rename": mod.Rename{Unit: "corraid", Name: "cormaul"}.Draft,
		"remove": mod.Remove{Units: []string{"corraid"}}.Draft,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				target := change.Target{Path: filepath.Join(b.TempDir(), "mod.ufo"), Spec: specOf(game)}
				testkit.Must(change.Run(b.Context(), target, change.Options{}, operation))
			}
		})
	}
}
