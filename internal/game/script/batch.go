package script

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// Output says where results go.
type Output struct {
	// Target is a file if it is one already or ends in .cob or .bos, and otherwise a folder.
	Target    string
	Overwrite bool
	// Save writes the files as one change, and returns the mods whose history has it.
	Save func(context.Context, []safefile.Content) (mods []string, err error)
}

func (o Output) isFile() bool {
	info, err := os.Stat(o.Target)
	if err == nil {
		return !info.IsDir()
	}
	return IsCompiled(o.Target) || IsSource(o.Target)
}

// placer gives each result its file, and no two the same.
type placer struct {
	Output
	folders Compiler // for its listings
	taken   map[string]string
}

func newPlacer(o Output, count int) (*placer, error) {
	if o.isFile() && count > 1 {
		return nil, fmt.Errorf("%s is one file, and there are %d to write; name a folder", o.Target, count)
	}
	return &placer{Output: o, taken: map[string]string{}}, nil
}

// place returns the file for the result of an input. The game ignores letter case, so
// a file that is there under another spelling is the one, and gets no twin.
func (p *placer) place(input, usualFolder, extension string) (string, error) {
	target := p.Target
	if !p.isFile() {
		target = p.folders.descend(cmp.Or(p.Target, usualFolder), names.ForWindows(names.Stem(baseName(input))+extension))
	}
	if IsCompiled(target) != IsCompiled(extension) && (IsCompiled(target) || IsSource(target)) {
		return "", fmt.Errorf("%s is the wrong kind of file for the result of %s; name a %s", target, input, extension)
	}
	if other, taken := p.taken[names.Fold(target)]; taken {
		return "", fmt.Errorf("%s and %s would both be written to %s", other, input, target)
	}
	p.taken[names.Fold(target)] = input
	return target, nil
}

// has reports whether a file has those bytes already. It refuses one with others that may not be replaced.
func (o Output) has(f safefile.Content) (bool, error) {
	if old, err := ReadFile(f.Path); err == nil && bytes.Equal(old, f.Data) {
		return true, nil
	}
	if o.Overwrite {
		return false, nil
	}
	return false, safefile.CheckAbsent([]safefile.Content{f})
}

// Compilations is the result of compiling sources into files.
type Compilations struct {
	Scripts []Compilation `json:"scripts"`
	Failed  int           `json:"failed"`
	// Mods are the folders in which undoing takes it back.
	Mods []string `json:"mods,omitempty"`
}

// Compilation is what became of one source.
type Compilation struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Size   int    `json:"size"`
	// Unchanged says that the target had those bytes already.
	Unchanged bool `json:"unchanged"`
	// Reading names the settings that were taken over from the script in the target.
	Reading     string           `json:"reading,omitempty"`
	Includes    []string         `json:"includes"`
	Diagnostics []bos.Diagnostic `json:"diagnostics"`
	// Error, if not empty, is why nothing was written.
	Error string `json:"error,omitempty"`

	// unsaved is the script, if it is to be written.
	unsaved []safefile.Content
}

// Input is a source to compile.
type Input struct {
	Name string
	// Folder is where its script goes if there is no target. With neither, it is not written.
	Folder string
	Read   func() (bos.Source, error)
}

// CompileAll compiles sources, and writes those that have no errors.
func (c *Compiler) CompileAll(ctx context.Context, sources []Input, to Output) (*Compilations, error) {
	places, err := newPlacer(to, len(sources))
	if err != nil {
		return nil, err
	}
	targets := make([]string, len(sources))
	for i, source := range sources {
		if to.Target == "" && source.Folder == "" {
			continue
		}
		if targets[i], err = places.place(source.Name, source.Folder, ".cob"); err != nil {
			return nil, err
		}
	}
	r := &Compilations{}
	r.Scripts, err = parallel.Map(ctx, len(sources), func(i int) Compilation {
		source, err := sources[i].Read()
		if err != nil {
			return Compilation{Source: sources[i].Name, Target: targets[i], Includes: []string{}, Diagnostics: []bos.Diagnostic{}, Error: err.Error()}
		}
		return c.compileFor(sources[i].Name, source, Output{Target: targets[i], Overwrite: to.Overwrite})
	})
	if err != nil {
		return nil, err
	}
	var files []safefile.Content
	for _, s := range r.Scripts {
		files = append(files, s.unsaved...)
		if s.Error != "" {
			r.Failed++
		}
	}
	r.Mods, err = to.Save(ctx, files)
	return r, err
}

// compileFor goes by the script that is in the target, if no dialect or angle scale is named.
func (c *Compiler) compileFor(name string, source bos.Source, to Output) Compilation {
	var earlier []byte
	if c.Dialect == "" && c.AngleScale == 0 {
		earlier, _ = ReadFile(to.Target) // there may be none
	}
	r, err := c.Succeed(source, earlier, c.Settings)
	done := Compilation{Source: name, Target: to.Target, Size: len(r.Bytes), Reading: r.Reading, Includes: append([]string{}, r.Includes...), Diagnostics: r.Diagnostics}
	switch {
	case err != nil:
		err = fmt.Errorf("%s: %w", name, err)
	case r.Script == nil:
		err = errors.New(name + " does not compile")
	case to.Target != "":
		file := safefile.Content{Path: to.Target, Data: r.Bytes}
		done.Unchanged, err = to.has(file)
		if err == nil && !done.Unchanged {
			done.unsaved = append(done.unsaved, file)
		}
	}
	if err != nil {
		done.Error = err.Error()
	}
	return done
}

// Group is scripts, and the install that they lie in or over. Closing FS ends it.
type Group struct {
	FS    *vfs.FS
	Files []vfs.Layer
}

// Decompilations is the result of decompiling scripts into files.
type Decompilations struct {
	Written  []string       `json:"written"`
	Warnings []string       `json:"warnings"`
	Failures []tree.Failure `json:"failures"`

	to      Output
	sources []*Decompiled
}

// NewDecompilations starts a batch.
func NewDecompilations(to Output) *Decompilations {
	return &Decompilations{to: to, Written: []string{}, Warnings: []string{}, Failures: []tree.Failure{}}
}

// Add decompiles scripts, and keeps their sources for [Decompilations.Write].
func (b *Decompilations) Add(ctx context.Context, files []vfs.Layer) error {
	sources, errs := make([]*Decompiled, len(files)), make([]error, len(files))
	err := parallel.Each(ctx, len(files), func(i int) error {
		sources[i], errs[i] = DecompileLayer(files[i])
		return nil
	})
	b.Failures = append(b.Failures, tree.Failures(errs, func(i int) string { return files[i].Path() })...)
	b.sources = append(b.sources, slices.DeleteFunc(sources, func(d *Decompiled) bool { return d == nil })...)
	return err
}

// Write writes the sources.
func (b *Decompilations) Write(ctx context.Context) error {
	places, err := newPlacer(b.to, len(b.sources)+len(b.Failures))
	if err != nil {
		return err
	}
	var files []safefile.Content
	for _, source := range b.sources {
		file, unchanged := safefile.Content{Data: []byte(source.Text)}, false
		file.Path, err = places.place(source.Path, ".", ".bos")
		if err == nil {
			unchanged, err = b.to.has(file)
		}
		if err != nil {
			b.Failures = append(b.Failures, tree.Failure{Path: source.Path, Error: err.Error()})
			continue
		}
		if !unchanged {
			files = append(files, file)
		}
		if !source.Exact {
			b.Warnings = append(b.Warnings, source.Path+": "+InexactNote)
		}
		b.Written = append(b.Written, file.Path)
	}
	_, err = b.to.Save(ctx, files)
	return err
}
