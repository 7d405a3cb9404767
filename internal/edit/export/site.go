package export

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// FrontPage is where a site starts.
const FrontPage = "index.html"

//go:embed site
var siteFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	// Some web hosts take a plus in a path for a space.
	address := func(path string) string { return strings.ReplaceAll(path, "+", "%2B") }
	return template.Must(template.New("").Funcs(template.FuncMap{"address": address}).ParseFS(siteFiles, "site/*.html"))
})

// site is what the pages show.
type site struct {
	Title string
	// Partial is set if the base game is absent.
	Partial bool
	Lists   []*list
	Tree    []*branch
	// Unbuilt holds the units that are nowhere in the tree.
	Unbuilt []*entry

	cat     *catalog.Catalog
	entries map[*catalog.Def]*entry
	labels  map[catalog.Kind]func(stats.Row) string
}

// page is a template's data.
type page struct {
	*site
	Heading string
	// Up leads from the page's folder to the site's. All other paths count from there.
	Up    string
	Entry *entry
}

func writeSite(ctx context.Context, out *output, p *painter, defs []*catalog.Def) error {
	c := p.cat
	s := &site{Title: siteTitle(c.FS), Partial: c.Partial, cat: c, entries: map[*catalog.Def]*entry{}, labels: map[catalog.Kind]func(stats.Row) string{}}
	rows, dropped := shown(c, defs)
	if len(dropped) > 0 {
		out.notes = append(out.notes, "the site leaves out what the game drops: "+words.Some(dropped, 5))
	}
	played := make([]*catalog.Def, len(rows))
	for i, r := range rows {
		played[i] = r.Def
	}
	art, err := p.paint(ctx, out, played)
	if err != nil {
		return err
	}
	for _, kind := range []catalog.Kind{catalog.Unit, catalog.Weapon, catalog.Map} {
		l := s.addList(kind, rows, art)
		out.counts[string(kind)+"s"] = len(l.Entries)
	}
	s.relate()
	s.growTree()

	paths, pages := []string{FrontPage, "tree.html"}, []page{{site: s}, {site: s, Heading: "Build tree"}}
	for _, r := range rows {
		e := s.entries[r.Def]
		paths, pages = append(paths, e.Page), append(pages, page{site: s, Heading: e.Label, Up: "../", Entry: e})
	}
	texts := make([]bytes.Buffer, len(pages))
	err = parallel.Each(ctx, len(pages), func(i int) error {
		name := paths[i]
		if pages[i].Entry != nil {
			name = "entry.html"
		}
		return templates().ExecuteTemplate(&texts[i], name, pages[i])
	})
	if err != nil {
		return fmt.Errorf("making the pages: %w", err)
	}
	for i, path := range paths {
		out.add(path, texts[i].Bytes())
	}
	for _, name := range []string{"site.css", "site.js"} {
		data, err := siteFiles.ReadFile("site/" + name)
		if err != nil {
			return err
		}
		out.add(name, data)
	}
	return nil
}

func mods(f *vfs.FS) []*vfs.Source {
	return slices.DeleteFunc(slices.Clone(f.Sources()), func(s *vfs.Source) bool { return !s.Mod })
}

// siteTitle names the mods, or else the install's folder.
func siteTitle(f *vfs.FS) string {
	var titles []string
	for _, mod := range mods(f) {
		titles = append(titles, names.Stem(mod.Name))
	}
	dir, _ := filepath.Abs(f.Dir()) // only a lost working folder fails, and costs the title
	return cmp.Or(strings.Join(titles, " + "), filepath.Base(dir))
}

// shown picks what gets a page, as the engine plays it. With mods, that is what they have a hand in, and the weapons of those units.
func shown(c *catalog.Catalog, defs []*catalog.Def) (rows []stats.Row, dropped []string) {
	hasMods := len(mods(c.FS)) > 0
	carried := map[*catalog.Def]bool{}
	for _, d := range defs { // units come before weapons
		r, _ := stats.RowOf(c, d.Kind, d.Name)
		switch {
		case d.Kind == catalog.Feature, d.Kind == catalog.Weapon && r.Def.IsNoWeapon():
		case hasMods && !carried[r.Def] && !touchedByMod(c, d):
		case r.Dropped:
			dropped = append(dropped, r.Name)
		default:
			rows = append(rows, r)
			for _, weapon := range weaponsOf(r) {
				carried[weapon.Def] = true
			}
		}
	}
	return rows, dropped
}

// touchedByMod reports whether a mod defines d, or has its weapon, script, model, picture or terrain. A copy that loses
// counts too, since an installed release may stand in front of its own sources.
func touchedByMod(c *catalog.Catalog, d *catalog.Def) bool {
	inMod := func(l vfs.Layer) bool { return l.Source.Mod }
	defined := func(d *catalog.Def) bool {
		return inMod(d.Doc.File) || slices.ContainsFunc(c.Hidden(d), func(other *catalog.Def) bool { return inMod(other.Doc.File) })
	}
	return defined(d) || slices.ContainsFunc(c.Needs(d.Node()), func(ref catalog.Ref) bool {
		switch ref.To.Kind {
		case catalog.Weapon:
			return d.Kind == catalog.Unit && ref.To.Def != nil && defined(ref.To.Def)
		case catalog.Script, catalog.Model, catalog.Picture, catalog.Terrain:
			return ref.To.Found() && slices.ContainsFunc(c.FS.Layers(ref.To.File.Path()), inMod)
		}
		return false
	})
}

func weaponsOf(r stats.Row) (weapons []stats.Row) {
	if r.Def.Kind == catalog.Unit {
		for _, arm := range r.Arms() {
			weapons = append(weapons, arm.Row)
		}
	}
	return weapons
}
