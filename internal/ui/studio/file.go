package studio

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

type line struct {
	Number      int
	Text, Class string
}

type filePage struct {
	File              vfs.Layer
	Path, Source, Tab string
	Crumbs            []crumb
	Winner            string // set if this copy loses
	Copies            int
	InWorkspace       bool
	Kind              render.Kind
	IsText            bool
	HasButton         bool // it is a unit's picture
	Line              int  // the one asked for
	// MadeFrom is the workspace's source of the file, and Gives lists the files that it is the source of.
	MadeFrom string
	Gives    []string
	LeftOut  bool
	// NeverRead says why the engine opens no copy of the file.
	NeverRead string
	Findings  ownFindings
	// Problem takes the place of the tab's panel; the rest of the page stands.
	Problem string

	Lines     []line
	Encoding  workspace.Encoding
	Hex       string
	Pager     pager
	Sequences []render.SequenceInfo
	Sequence  render.SequenceInfo
	MapView   string
	Schemas   []catalog.Schema
	Schema    int
	Colors    []swatch
	Notes     []string

	Screen  *drawnScreen
	Summary *describe.Summary
	Entry   *archive.Entry
	Archive *archivePanel
	UsedBy  []refLink

	Layering *install.Layering
	A, B     string
	Same     bool
}

// Link returns an address for this copy of the file.
func (p *filePage) Link(route string, pairs ...string) string {
	return link(route, append([]string{"path", p.Path, "source", p.Source}, pairs...)...)
}

func (q *request) file() error {
	l, err := q.layer(q.query.Get("source"))
	if err != nil {
		if dir, notFolder := install.FindFolder(q.view.FS, q.path()); notFolder == nil {
			return q.redirect(link("/files", "path", dir))
		}
		return err
	}
	layers := q.view.FS.Layers(l.Path())
	leftOut := workspace.Holds(l) && workspace.IsLeftOut(q.view, l.Path())
	if leftOut {
		layers = q.view.Written.Layers(l.Path())
	}
	page := &filePage{
		File: l, Path: l.Path(), Source: l.Source.Name, Tab: q.query.Get("tab"), Crumbs: crumbs(path.Dir(l.Path())),
		Copies: len(layers), InWorkspace: workspace.Holds(layers[0]), Kind: render.KindOf(l.Name()), Line: q.number("line"),
	}
	if c, err := q.view.Catalog(); err == nil {
		page.HasButton = mod.UnitPictured(c, l.Path()) != nil
	}
	if workspace.Holds(l) {
		page.MadeFrom, page.Gives, page.LeftOut = q.madeFrom(l), q.madeFiles()[l.Path()], leftOut
	}
	if l != layers[0] {
		page.Winner = layers[0].Source.Name
	}
	page.NeverRead = install.NeverRead(q.view.FS.Profile(), page.Path)
	own, err := q.findingsIn(page.Source, page.Path)
	if err != nil {
		return err
	}
	page.Findings = splitFindings(own)
	head, readErr := tree.FromLayer(l).ReadRange(0, 8<<10)
	page.IsText = readErr == nil && page.Kind == "" && text.Is(head) && l.Size() <= text.MaxSize
	switch page.Tab {
	case "layering":
		err = q.layering(page, layers)
	case "metadata":
		err = q.metadata(page, head)
	case "hex":
		err = q.hex(page)
	default:
		page.Tab, err = "preview", readErr
		if err == nil {
			err = q.preview(page)
		}
	}
	if err != nil {
		page.Problem = err.Error()
	}
	return q.render("file", l.Name(), page)
}

// maxPreview is the largest file that is drawn or summarised.
const maxPreview = 256 << 20

func checkPreviewSize(l vfs.Layer) error {
	if l.Size() > maxPreview {
		return fmt.Errorf("%s is past the limit of 256 MiB for a preview; download it instead", l.Path())
	}
	return nil
}

func (q *request) preview(page *filePage) error {
	l := page.File
	switch {
	case l.Size() == 0:
		page.Kind, page.Notes = "", []string{"This file is empty. The game treats it as missing, and it hides every lower copy."}
		return nil
	case page.IsText:
		page.Screen = q.drawScreen(l, page.Winner == "")
		return q.text(page)
	case page.Kind == "":
		return q.hex(page)
	}
	err := checkPreviewSize(l)
	if err == nil {
		page.Summary, err = describe.File(q.view.Renderer, l)
	}
	if err == nil && page.Kind == render.Script {
		return q.scriptSource(page)
	}
	if err != nil || !page.Kind.Visible() {
		return err
	}
	asked := pictureRequest{file: l}
	switch page.Kind {
	case render.Sprites:
		list, err := render.ListSprites(l)
		if err != nil || len(list.Sequences) == 0 {
			return cmp.Or(err, errors.New("the file holds no sequences"))
		}
		// A definition knows a sequence by its name, which is "entry" here.
		named := func(s render.SequenceInfo) bool { return names.Equal(s.Name, q.query.Get("entry")) }
		if i := slices.IndexFunc(list.Sequences, named); i >= 0 && q.query.Has("entry") {
			q.query.Del("entry")
			q.query.Set("sequence", strconv.Itoa(i))
			q.query.Set("page", strconv.Itoa(pageOf(i)))
		}
		page.Sequences, page.Pager = paged(q, list.Sequences)
		page.Sequence = page.Sequences[0]
		if q.query.Has("sequence") {
			page.Sequence = list.Sequences[min(q.number("sequence"), len(list.Sequences)-1)]
		}
		if page.Sequence.Frames == 0 {
			return nil
		}
		asked.as, asked.sequence = "gif", page.Sequence.Index
	case render.Terrain:
		usual := "map"
		if q.view.FS.Profile().Engine == vfs.Kingdoms {
			usual = "minimap"
		}
		page.MapView = cmp.Or(q.query.Get("as"), usual)
		if page.Schemas, err = q.view.Renderer.Schemas(l); err != nil {
			return err
		}
		page.Schema = min(q.number("schema"), max(0, len(page.Schemas)-1))
		asked.as, asked.schema = page.MapView, page.Schema
	case render.Colors:
		page.Colors, err = swatchesOf(l)
		return err
	case render.Model:
		asked.as, asked.angle = "turn", startAngle
	}
	// Drawing it now puts its notes, or its error, on the page; the browser then finds it cached.
	drawn, err := q.draw(asked)
	page.Notes = drawn.Notes
	return err
}

// swatch is one colour of a palette.
type swatch struct {
	Index   int
	R, G, B uint8
}

func (s swatch) Hex() string { return fmt.Sprintf("#%02x%02x%02x", s.R, s.G, s.B) }

func swatchesOf(l vfs.Layer) ([]swatch, error) {
	colors, err := tree.Decode(l, render.ParsePalette)
	if err != nil {
		return nil, err
	}
	list := make([]swatch, len(colors))
	for i, c := range colors {
		list[i] = swatch{Index: i, R: c.R, G: c.G, B: c.B}
	}
	return list, nil
}

func (q *request) text(page *filePage) error {
	data, err := tree.FromLayer(page.File).Read()
	if err != nil {
		return err
	}
	page.Encoding = workspace.EncodingOf(data)
	q.showLines(page, text.Decode(data))
	return nil
}

func (q *request) showLines(page *filePage, content string) {
	if page.Line > 0 {
		q.query.Set("page", strconv.Itoa((page.Line-1)/linesPerPage+1))
	}
	all := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	var from, to int
	from, to, page.Pager = q.page(len(all), linesPerPage)
	for i := from; i < to; i++ {
		page.Lines = append(page.Lines, line{Number: i + 1, Text: names.PrintableText(strings.TrimSuffix(all[i], "\r"))})
	}
}

func (q *request) hex(page *filePage) error {
	const rowSize, rowsPerPage = 16, 256
	from, to, p := q.page(int((page.File.Size()+rowSize-1)/rowSize), rowsPerPage)
	data, err := tree.FromLayer(page.File).ReadRange(int64(from)*rowSize, int64(to-from)*rowSize)
	if err != nil {
		return err
	}
	var b strings.Builder
	for row := range strings.Lines(hex.Dump(data)) {
		fmt.Fprintf(&b, "%08x%s", int64(from)*rowSize, row[8:])
		from++
	}
	page.Hex, page.Pager = b.String(), p
	return nil
}

func (q *request) metadata(page *filePage, head []byte) (err error) {
	l := page.File
	if e := l.Entry(); e != nil {
		entries, _, err := archive.Describe(q.r.Context(), []*hpi.Entry{e}, true)
		if err != nil {
			return err
		}
		page.Entry = &entries[0]
	}
	if bytes.HasPrefix(head, []byte("HAPI")) {
		f, err := l.Open()
		if err != nil {
			return err
		}
		defer f.Close()
		r, err := hpi.NewReader(f, l.Size(), hpi.WithName(l.Path()))
		page.Archive = q.describeArchive(l.Path(), r, err)
		return nil
	}
	c, err := q.view.Catalog()
	if err != nil {
		return err
	}
	for _, n := range c.InFile(l) {
		if n.Def != nil {
			page.UsedBy = append(page.UsedBy, newRefLink(c, n, catalog.Ref{Key: "defined here"}))
		}
		for _, ref := range c.NeededBy(n) {
			page.UsedBy = append(page.UsedBy, newRefLink(c, ref.From, ref))
		}
	}
	page.UsedBy, page.Pager = paged(q, page.UsedBy)
	if err := checkPreviewSize(l); err != nil || l.Size() == 0 {
		return err
	}
	summary, err := describe.File(q.view.Renderer, l)
	if err == nil {
		page.Summary = summary
	}
	return err
}
