package studio

import (
	"crypto/rand"
	"net/url"
	"slices"
	"strconv"
	"sync"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/vfs"
)

// drops holds the latest art that was dropped, so that its preview has an address of its own.
type drops struct {
	mu   sync.Mutex
	held []drop
}

type drop struct {
	id     string
	source convert.Source
	size   int
}

// add forgets the oldest, until no more is held than one upload may bring.
func (d *drops) add(source convert.Source, size int) string {
	const most = 32
	d.mu.Lock()
	defer d.mu.Unlock()
	d.held = slices.Insert(d.held, 0, drop{id: rand.Text(), source: source, size: size})
	for i := 1; i < len(d.held); i++ {
		size += d.held[i].size
		if size > maxUpload || i == most {
			d.held = slices.Delete(d.held, i, len(d.held))
		}
	}
	return d.held[0].id
}

func (d *drops) find(id string) (convert.Source, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := slices.IndexFunc(d.held, func(held drop) bool { return held.id == id })
	if i < 0 {
		return convert.Source{}, notFoundf("The studio no longer holds that file. Go back, and drop it again.")
	}
	return d.held[i].source, nil
}

// Replaceable reports whether the page offers to take art in its file's place.
func (p *filePage) Replaceable() bool {
	if p.MadeFrom != "" && (!mod.IsWholeSource(p.MadeFrom) || p.Kind != render.Model && names.Ext(p.MadeFrom) == ".glb") {
		return false
	}
	return p.Winner == "" && convert.CanReplace(p.Path) && (p.Kind != render.Sprites || len(p.Sequences) > 0)
}

func (q *request) dropArt() error {
	files, err := q.chosenFiles("files")
	if err != nil {
		return err
	}
	size := 0
	for _, file := range files {
		size += len(file.Data)
	}
	fields := q.fields("path", "sequence", "dither", "button")
	source, err := convert.Replacement(fields.Get("path"), files)
	if err != nil {
		return err
	}
	fields.Set("drop", q.server.drops.add(source, size))
	return q.redirect("/replace?" + fields.Encode())
}

func (q *request) replacement() (o mod.ReplaceArt, fields url.Values, err error) {
	fields = q.fields("path", "sequence", "dither", "button", "drop")
	o = mod.ReplaceArt{Path: fields.Get("path"), Dither: fields.Get("dither") != "", Button: fields.Get("button") != ""}
	o.MadeFrom = workspace.MadeFrom(q.view, o.Path)
	o.Sequence, _ = strconv.Atoi(fields.Get("sequence")) // only a sprite file has one
	o.From, err = q.server.drops.find(fields.Get("drop"))
	return o, fields, err
}

// pageOf returns the page of a list that an item is on.
func pageOf(index int) int { return index/pageSize + 1 }

// comparison is the addresses of two pictures, for a proposal.
type comparison struct{ Before, After string }

func (q *request) replaceArt() error {
	o, fields, err := q.replacement()
	if err != nil {
		return err
	}
	sequence := strconv.Itoa(o.Sequence)
	file, before := link("/file", "path", o.Path), link("/picture", "path", o.Path)
	if render.KindOf(o.Path) == render.Sprites {
		file = link("/file", "path", o.Path, "sequence", sequence, "page", strconv.Itoa(pageOf(o.Sequence)))
		before = link("/picture", "path", o.Path, "as", "gif", "sequence", sequence)
	}
	run := func(plan string, _ *proposalPage) (*change.Result, error) {
		options := change.Options{Title: o.Describe(), DryRun: plan == "", Diff: plan == "", Only: plan}
		return change.Run(q.r.Context(), q.project.workspace.Target(), options, o.Draft)
	}
	return q.propose(proposal{
		run: run, fields: fields, back: file, next: file,
		pictures: &comparison{Before: before, After: "/replace/picture?" + fields.Encode()},
	})
}

// replacedPicture draws the file as the game would get it, from the very bytes that would be written.
func (q *request) replacedPicture() error {
	ctx := q.r.Context()
	o, _, err := q.replacement()
	if err != nil {
		return err
	}
	edited := q.project.workspace.Mod()
	edited.Edits, _, err = o.Edits(ctx, q.view.Renderer)
	if err != nil {
		return err
	}
	after := *q
	if after.view, err = q.view.With(ctx, []vfs.Mod{edited}); err != nil {
		return err
	}
	l, err := after.view.Find(o.Path)
	if err != nil {
		return err
	}
	asked := pictureRequest{file: l}
	if render.KindOf(o.Path) == render.Sprites {
		asked.as, asked.sequence = "gif", o.Sequence
	}
	return after.servePicture(asked, names.Stem(l.Name()))
}
