package build

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/tree"
)

// product is what a job gave.
type product struct {
	files    []madeFile
	messages []Message
	failed   bool
	// retry marks a failure whose cause may pass, as when an editor has the file open.
	retry bool
	// read holds the files that it came from, by their paths on disk, as they were before it ran.
	read map[string]stamp
}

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
	text := strings.TrimPrefix(err.Error(), path.Base(source)+": ")
	p.messages = append(p.messages, Message{Severity: check.Error, Path: source, Text: text})
}

// runner does the jobs of one build.
type runner struct {
	builder  *Builder
	sources  *sources
	renderer *render.Renderer
	compiler *script.Compiler
}

func (r *runner) stampOf(onDisk string) stamp {
	if known, ok := r.sources.stamps[onDisk]; ok {
		return known
	}
	return stampOf(onDisk)
}

// isCurrent reports whether a job would give the same again. A script that failed may lack a file that has since come.
func (r *runner) isCurrent(p *product, added map[string]bool) bool {
	if p == nil || p.retry || p.failed && len(added) > 0 {
		return false
	}
	for onDisk, was := range p.read {
		// A new file may hide one of that name in a folder that is searched later.
		if added[names.Fold(path.Base(filepath.ToSlash(onDisk)))] || !strings.HasPrefix(onDisk, script.InInstall) && r.stampOf(onDisk) != was {
			return false
		}
	}
	return true
}

func (r *runner) run(ctx context.Context, j *job) *product {
	p := &product{read: map[string]stamp{}}
	if j.convert == nil {
		r.compile(j, p)
		return p
	}
	dir, source := path.Dir(j.source), convert.Source{Name: path.Base(j.source)}
	if j.members != nil {
		dir, source.Name = j.source, ""
		source.List = func() ([]string, error) { return slices.Clone(j.members), nil }
	}
	source.Read = func(name string) ([]byte, error) { return r.read(p, path.Join(dir, name)) }
	c := &convert.Converter{Renderer: r.renderer, Dither: r.builder.options.Dither}
	out, err := j.convert(ctx, c, source, j.target)
	if err != nil {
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
	onDisk := filepath.Join(r.builder.dir, filepath.FromSlash(name))
	if f, ok := r.sources.byFolded[names.Fold(name)]; ok {
		onDisk = f.Path
	}
	if !filepath.IsLocal(filepath.FromSlash(name)) || !r.builder.mayRead(onDisk) {
		return nil, fmt.Errorf("%s lies outside the source tree", name)
	}
	p.read[onDisk] = r.stampOf(onDisk)
	return tree.ReadFile(name, onDisk)
}

func (b *Builder) mayRead(onDisk string) bool {
	if !b.options.Confine {
		return true
	}
	resolved, err := disk.ResolveNew(onDisk)
	return err == nil && disk.Inside(b.dir, resolved)
}

// relative returns the path from the tree of a file on disk, if it lies there.
func (b *Builder) relative(onDisk string) string {
	if rel, err := filepath.Rel(b.dir, onDisk); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return onDisk
}
