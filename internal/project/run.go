package project

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// product is what a job gave.
type product struct {
	files    []madeFile
	messages []Message
	failed   bool
	// retry marks a failure whose cause may pass, as when an editor has the file open.
	retry bool
	// read holds the files that it came from, by their paths on disk, as they were before it ran.
	read map[string]*state
	// kept says that the source is as it was when it was set aside.
	kept bool
}

func newProduct() *product { return &product{read: map[string]*state{}} }

type madeFile struct {
	path string
	data []byte
	sum  string
}

func (p *product) add(name string, data []byte) {
	p.files = append(p.files, madeFile{path: filepath.ToSlash(name), data: data, sum: safefile.Sum(data)})
}

func (p *product) fail(source string, err error) {
	p.failed, p.retry = true, true
	cause := strings.TrimPrefix(err.Error(), path.Base(source)+": ")
	p.messages = append(p.messages, Message{Severity: check.Error, Path: source, Text: cause})
}

// runner does the jobs of one conversion.
type runner struct {
	sources  *sources
	renderer *render.Renderer
	compiler *script.Compiler
	dither   bool
	// badPalette is why the tree's own palette does not read.
	badPalette error
}

func newRunner(ctx context.Context, in Input, s *sources, bare *vfs.FS) *runner {
	r := &runner{sources: s, renderer: render.New(ctx, bare), dither: in.Dither}
	r.compiler = &script.Compiler{
		Folders: []string{s.locate(game.Scripts.Stock())}, Install: bare, Unwritten: s.unwritten,
		MayRead: func(onDisk string) bool { return mayRead(s.mod, onDisk) },
	}
	r.renderer.Palette = in.Palette
	if own, ok := s.byFolded[game.Palettes.Path(bare.Profile(), "palette")]; ok && in.Palette == nil && own.layer.Size() > 0 {
		r.renderer.Palette, r.badPalette = tree.Decode(own.layer, render.ParseAnyPalette)
	}
	return r
}

func (r *runner) note(p *product, onDisk string) { p.read[onDisk] = new(r.sources.stateOf(onDisk)) }

// isCurrent reports whether a job would give the same again. A script that failed may lack a file that has since come.
func (r *runner) isCurrent(p *product, added map[string]bool) bool {
	if p == nil || p.retry || p.failed && len(added) > 0 {
		return false
	}
	for onDisk, was := range p.read {
		// A new file may hide one of that name in a folder that is searched later.
		if added[names.Fold(path.Base(filepath.ToSlash(onDisk)))] || !strings.HasPrefix(onDisk, script.InInstall) && !r.sources.isAsItWas(onDisk, was) {
			return false
		}
	}
	return true
}

func (r *runner) run(ctx context.Context, j *job) *product {
	p := newProduct()
	if j.kept != "" {
		p.kept = r.fingerprint(p, j.files()) == j.kept
		if p.kept {
			return p
		}
		warning := fmt.Sprintf("it was edited, so it now gives %s, which it did not before the edit; look at the result, and take it out of [kept] in %s", j.target, FileName)
		p.messages = append(p.messages, Message{Severity: check.Warning, Path: j.source, Text: warning})
	}
	if j.convert == nil {
		r.compile(j, p)
		if p.failed && j.needsGame != "" && r.fingerprint(p, r.partsOf(j)) == j.needsGame {
			return &product{kept: true, read: p.read}
		}
		return p
	}
	dir, source := path.Dir(j.source), convert.Source{Name: path.Base(j.source)}
	if j.members != nil {
		dir, source.Name = j.source, ""
		source.List = func() ([]string, error) { return slices.Clone(j.members), nil }
	}
	source.Read = func(name string) ([]byte, error) { return r.read(p, path.Join(dir, name)) }
	c := &convert.Converter{Renderer: r.renderer, Dither: r.dither}
	out, err := j.convert(ctx, c, source, j.target)
	if err = cmp.Or(r.badPalette, err); err != nil {
		p.fail(j.source, err)
		return p
	}
	for _, f := range out.Files {
		p.add(f.Path, f.Data)
	}
	for _, note := range c.Notes {
		p.messages = append(p.messages, Message{Severity: check.Note, Path: j.source, Text: note})
	}
	return p
}

// read returns a file of the tree. It may be one that is left out of the mod, but not one outside.
func (r *runner) read(p *product, name string) ([]byte, error) {
	onDisk := r.sources.locate(name)
	if !filepath.IsLocal(filepath.FromSlash(name)) || !mayRead(r.sources.mod, onDisk) {
		return nil, fmt.Errorf("%s lies outside the source tree", name)
	}
	r.note(p, onDisk)
	return r.sources.read(onDisk)
}

// partsOf returns the paths of the tree's files that a script is made of.
func (r *runner) partsOf(j *job) (files []string) {
	source, _ := r.compiler.SourceAt(r.sources.locate(j.source)) // one that does not read has no parts
	for _, onDisk := range r.compiler.Parts(source) {
		if name := r.sources.relative(onDisk); name != "" && !strings.HasPrefix(onDisk, script.InInstall) {
			files = append(files, name)
		}
	}
	return files
}

// fingerprint changes when a file is edited, but not when git or an editor changes its line ends or its encoding.
func (r *runner) fingerprint(p *product, files []string) string {
	var all []byte
	for _, name := range files {
		data, err := r.read(p, name)
		p.retry = p.retry || err != nil
		if text.Is(data) {
			data = []byte(strings.Join(strings.Fields(text.DecodeSaved(data)), " "))
		}
		all = append(all, data...)
	}
	return safefile.Sum(all)[:12]
}
