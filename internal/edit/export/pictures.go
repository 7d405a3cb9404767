package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

const pictureSide = 256

// picture has no bytes if it could not be drawn, and its notes then say why.
type picture struct {
	png   []byte
	notes []string
}

// art holds the paths of a definition's pictures, which are empty if it has none.
type art struct{ Picture, Model string }

// painter draws each picture once, and not at all if the target has it from the last export.
type painter struct {
	*render.Renderer
	cat    *catalog.Catalog
	target *folder
	off    bool

	files    memo.Map[vfs.Layer, string]
	pictures memo.Map[string, picture] // by recipe
}

// job is one picture to make.
type job struct {
	def    *catalog.Def
	source catalog.Node
	// isModel is set for a unit's second picture.
	isModel bool
}

func (p *painter) jobs(defs []*catalog.Def) (jobs []job) {
	for _, d := range defs {
		if source := render.PortraitSource(p.cat, d); source.Usable() {
			jobs = append(jobs, job{def: d, source: source})
		}
		if d.Kind != catalog.Unit {
			continue
		}
		refs := p.cat.Needs(d.Node())
		if i := slices.IndexFunc(refs, func(r catalog.Ref) bool { return r.To.Kind == catalog.Model && r.To.Usable() }); i >= 0 {
			jobs = append(jobs, job{def: d, source: refs[i].To, isModel: true})
		}
	}
	return jobs
}

// paint adds the pictures of some definitions to out.
func (p *painter) paint(ctx context.Context, out *output, defs []*catalog.Def) (map[*catalog.Def]art, error) {
	if p.off {
		return nil, nil
	}
	jobs := p.jobs(defs)
	recipes, pictures := make([]string, len(jobs)), make([]picture, len(jobs))
	err := parallel.Each(ctx, len(jobs), func(i int) error {
		recipes[i] = p.recipe(ctx, jobs[i])
		pictures[i] = p.pictures.Get(recipes[i], func() picture {
			if old, ok := p.target.picture(recipes[i]); ok {
				return old
			}
			return p.draw(ctx, jobs[i])
		})
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	all := map[*catalog.Def]art{}
	for i, j := range jobs {
		out.notes = append(out.notes, pictures[i].notes...)
		if pictures[i].png == nil {
			continue
		}
		paths := all[j.def]
		path, folder := &paths.Picture, string(j.def.Kind)+"s"
		if j.isModel {
			path, folder = &paths.Model, "models"
		}
		*path = folder + "/" + fileName(j.def.Name) + ".png"
		all[j.def] = paths
		out.add(*path, pictures[i].png)
		out.drawings[recipes[i]] = drawing{Path: *path, Notes: pictures[i].notes}
	}
	return all, nil
}

func (p *painter) draw(ctx context.Context, j job) picture {
	var drawn *render.Picture
	var err error
	if j.source.Kind == catalog.Model {
		drawn, err = p.Render(ctx, j.source.File, render.View{Angle: render.DefaultView.Angle, Size: pictureSide})
	} else {
		drawn, err = p.Portrait(ctx, j.def)
	}
	var data []byte
	if err == nil {
		data, err = render.SmallPNG(drawn.Fit(pictureSide).Image)
	}
	if err != nil {
		return picture{notes: []string{err.Error()}}
	}
	return picture{png: data, notes: drawn.Notes}
}

// program tells releases apart, since another may draw differently.
var program = sync.OnceValue(func() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	return info.Main.Version
})

// recipe is a hash of all that a picture and its notes follow from.
func (p *painter) recipe(ctx context.Context, j job) string {
	h := sha256.New()
	fmt.Fprintln(h, program(), p.cat.Partial, j.source.Kind, j.source.Name, p.fileSum(ctx, j.source.File))
	if j.source.Kind == catalog.Model {
		for _, texture := range p.cat.Needs(j.source) {
			if texture.To.Found() {
				fmt.Fprintln(h, texture.To.Name, p.fileSum(ctx, texture.To.File))
			}
		}
	} else {
		fmt.Fprintln(h, j.def.Kind) // a weapon shows another frame than a feature
	}
	return hex.EncodeToString(h.Sum(nil))
}

// fileSum covers a file's bytes and its colours. Of a terrain, which is large, it covers only the minimap.
func (p *painter) fileSum(ctx context.Context, l vfs.Layer) string {
	return p.files.Get(l, func() string {
		h := sha256.New()
		var notes render.Notes
		for _, c := range p.PaletteFor(l, &notes) {
			h.Write([]byte{c.R, c.G, c.B, c.A})
		}
		var err error
		if render.KindOf(l.Name()) == render.Terrain {
			var minimap *render.Picture
			if minimap, err = p.Minimap(l); err == nil {
				err = minimap.WritePNG(h)
			}
		} else {
			err = tree.FromLayer(l).CopyTo(ctx, h)
		}
		fmt.Fprintln(h, l.Path(), notes, err)
		return string(h.Sum(nil))
	})
}
