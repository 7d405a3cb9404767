// Package build turns a source tree into a mod: it compiles scripts, converts art, packs it all and checks the result.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// Options says what to build, and how.
type Options struct {
	Dir, Target string
	// Overwrite allows a target that exists before the first build.
	Overwrite bool
	// Force is [change.Options.Force]. It also writes a build that fails its check.
	Force bool
	// Passes says whether a build's check allows it. The default is that it has no error.
	Passes func(*check.Report) (bool, error)
	// Spec is the install that the mod is for. Its Path is empty if there is none.
	Spec   install.Spec
	Format archive.Format
	// Palette, if set, is used in place of the tree's own and the install's.
	Palette *pal.Palette
	Dither  bool
	// Dialect may be empty, and LinearScale 0.
	Dialect     bos.Dialect
	LinearScale float64
	// Recompile takes a source that does not give the compiled script beside it for an edit, and builds it.
	Recompile bool
	// Exclude adds to the patterns of [IgnoreFile].
	Exclude []string
	// Reports names the files that the caller reads or writes about the build, and Logs those that it
	// has open for its output. They are no part of the mod, even if they lie in the tree.
	Reports []string
	Logs    []*os.File
	// Confine refuses links and includes that lead out of the tree.
	Confine bool
}

// Message is about a source.
type Message struct {
	Severity check.Severity `json:"severity"`
	Path     string         `json:"path"`
	Line     int            `json:"line"`
	Text     string         `json:"message"`
	// Detail is the lines that show a script's mistake in its place.
	Detail []string `json:"detail,omitempty"`
}

// Result is what one build did.
type Result struct {
	// Archive is nil if nothing was written: an error in a source has left the mod without a file, and Check is nil too;
	// or the build fails its check, and would replace an archive or lie in a game's folder.
	Archive *archive.Written `json:"archive"`
	// Converted counts the sources that were compiled or converted, and Reused those that had not changed.
	Converted int `json:"converted"`
	Reused    int `json:"reused"`
	// Messages has the worst first.
	Messages []Message `json:"messages"`
	// Check holds what the mod causes in the install.
	Check *check.Report `json:"-"`
}

// Count counts the messages of a severity.
func (r *Result) Count(severity check.Severity) (n int) {
	for _, m := range r.Messages {
		if m.Severity == severity {
			n++
		}
	}
	return n
}

// Builder builds one tree, and remembers enough to do only what has changed the next time.
type Builder struct {
	options Options
	// dir is absolute, and free of links.
	dir string

	install  *loadout.Loadout
	archives map[string]stamp // the install's
	palette  *pal.Palette
	sources  *sources
	products map[string]*product
	updater  archive.Updater
}

// New returns a Builder that has built nothing yet. Close it when done.
func New(ctx context.Context, o Options) (b *Builder, err error) {
	if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder of sources", o.Dir)
	}
	target := change.Target{Path: o.Target, Spec: o.Spec}
	if !target.IsArchive() {
		return nil, fmt.Errorf("%s is not an archive; name one such as mymod.ufo", o.Target)
	}
	if _, err := os.Lstat(o.Target); err == nil && !o.Overwrite {
		return nil, cmp.Or(target.CheckReplaceable(), fmt.Errorf("cannot write %s: %w", o.Target, safefile.ErrExists))
	}
	v, err := loadout.Open(ctx, loadout.Spec{Install: o.Spec})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	// The file itself is looked at when it is replaced, as it may be an earlier build.
	if err := target.CheckWritable(v.FS, true); err != nil {
		return nil, err
	}
	b = &Builder{options: o, install: v, updater: archive.Updater{Format: o.Format, Target: o.Target}}
	b.updater.Format.Version = cmp.Or(o.Format.Version, v.FS.Profile().Version())
	b.dir, err = disk.Resolve(o.Dir)
	return b, err
}

// Close lets go of the install.
func (b *Builder) Close() error {
	return b.install.FS.Close()
}

// Build writes the target, unless a file of it cannot be made. Other errors do not stop it, so look at the result.
func (b *Builder) Build(ctx context.Context) (*Result, error) {
	if err := b.mountInstall(ctx); err != nil {
		return nil, err
	}
	s, err := b.scan(ctx)
	if err != nil {
		return nil, err
	}
	result := new(Result)
	jobs := plan(b.install.FS.Profile(), s)
	products, err := b.runJobs(ctx, s, jobs, result)
	if err != nil {
		return nil, err
	}
	m := assemble(s, jobs, products)
	result.Messages = distinct(m.messages)
	slices.SortStableFunc(result.Messages, func(a, b Message) int {
		return slices.Index(check.Severities, a.Severity) - slices.Index(check.Severities, b.Severity)
	})
	if m.incomplete {
		return result, nil
	}
	if len(m.files) == 0 {
		return nil, errors.New(b.options.Dir + " holds no files to build")
	}
	return result, b.write(ctx, m, result)
}

var errFailsCheck = errors.New("the build fails its check")

func (b *Builder) write(ctx context.Context, m *contents, result *Result) error {
	o := b.options
	target := change.Target{Path: o.Target, Spec: o.Spec}
	var written *archive.Written
	_, err := target.Replace(ctx, change.Replacement{
		Title: "Build " + o.Dir, Source: b.dir, Overwrite: true, Force: o.Force,
		Write: func(dst change.File) (*archive.Written, []change.Change, error) {
			both, running := errgroup.WithContext(ctx)
			both.Go(func() (err error) {
				written, err = b.updater.Pack(running, dst, m.files)
				return err
			})
			both.Go(func() (err error) {
				result.Check, err = b.check(running, m)
				return err
			})
			if err := both.Wait(); err != nil {
				return nil, nil, err
			}
			if err := b.checkMounts(ctx, dst.Name(), result); err != nil {
				return nil, nil, err
			}
			return written, nil, b.admit(target, result.Check)
		},
	})
	if errors.Is(err, errFailsCheck) {
		return nil
	}
	if err != nil {
		return err
	}
	result.Archive = written
	return b.updater.Landed()
}

// admit lets a build that fails its check be written only where it can do no harm.
func (b *Builder) admit(target change.Target, r *check.Report) (err error) {
	passes := r.Errors == 0
	if b.options.Passes != nil {
		passes, err = b.options.Passes(r)
	}
	if err != nil || passes || b.options.Force {
		return err
	}
	_, inGame := target.Game()
	if _, err := os.Stat(target.Path); err == nil || inGame {
		return errFailsCheck
	}
	return nil
}

// distinct drops the repeats of a mistake in a header that many scripts include.
func distinct(messages []Message) []Message {
	seen := map[string]bool{}
	return slices.DeleteFunc(append([]Message{}, messages...), func(m Message) bool {
		key := fmt.Sprint(m.Path, m.Line, m.Text)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// mountInstall puts an empty mod in the place of any earlier build, so that no build depends on the last.
func (b *Builder) mountInstall(ctx context.Context) error {
	empty := vfs.Mod{Name: filepath.Base(b.options.Target), Edits: []vfs.Edit{}}
	v, err := b.install.Derive(ctx, loadout.Spec{Install: b.options.Spec, Mods: []vfs.Mod{empty}})
	if err != nil {
		return err
	}
	archives := map[string]stamp{}
	for _, s := range v.FS.Sources() {
		if s.Kind != vfs.Loose && s.Name != empty.Name {
			archives[s.Path] = stampOf(s.Path)
		}
	}
	if !maps.Equal(archives, b.archives) {
		b.products = nil
	}
	b.install, b.archives = v, archives
	return nil
}

func (b *Builder) runJobs(ctx context.Context, s *sources, jobs []*job, result *Result) ([]*product, error) {
	r := &runner{builder: b, sources: s, renderer: render.New(ctx, b.install.FS)}
	added := map[string]bool{}
	for _, f := range s.files {
		if b.sources != nil && b.sources.byFolded[names.Fold(f.path)].Node == nil {
			added[names.Fold(path.Base(f.path))] = true
		}
	}
	colors, err := b.paletteOf(s)
	if err != nil {
		return nil, err
	}
	recolored := (colors == nil) != (b.palette == nil) || colors != nil && *colors != *b.palette
	r.renderer.Palette = colors
	r.compiler = &script.Compiler{
		Settings: script.Settings{Dialect: b.options.Dialect, LinearScale: b.options.LinearScale},
		Folders:  []string{filepath.Join(b.dir, game.Scripts.Stock())}, Install: b.install.FS, MayRead: b.mayRead,
	}

	products := make([]*product, len(jobs))
	var stale []int
	for i, j := range jobs {
		products[i] = b.products[j.key()]
		if !r.isCurrent(products[i], added) || recolored && j.convert != nil {
			stale = append(stale, i)
		}
	}
	err = parallel.Each(ctx, len(stale), func(k int) error {
		products[stale[k]] = r.run(ctx, jobs[stale[k]])
		return nil
	})
	if err != nil {
		return nil, err
	}
	result.Converted, result.Reused = len(stale), len(jobs)-len(stale)
	b.sources, b.palette, b.products = s, colors, make(map[string]*product, len(jobs))
	for i, j := range jobs {
		b.products[j.key()] = products[i]
	}
	return products, nil
}

// paletteOf returns the palette that takes the place of the install's, or nil.
func (b *Builder) paletteOf(s *sources) (*pal.Palette, error) {
	own, ok := s.byFolded[game.Palettes.Path(b.install.FS.Profile(), "palette")]
	if b.options.Palette != nil || !ok || own.Size == 0 {
		return b.options.Palette, nil
	}
	return render.LoadPalette(own.Path)
}

// check lays the tree, with its sources swapped for their products, over the install under the
// target's name. Unlike the new archive, most of its files are ones that the last check has read.
func (b *Builder) check(ctx context.Context, m *contents) (*check.Report, error) {
	built := vfs.Mod{Path: b.dir, Name: filepath.Base(b.options.Target), Force: true, Confine: b.options.Confine, Edits: m.edits}
	v, err := b.install.Derive(ctx, loadout.Spec{Install: b.options.Spec, Mods: []vfs.Mod{built}})
	if err != nil {
		return nil, err
	}
	defer v.Memo.Keep(v.FS)
	return v.Verdict(ctx)
}

// checkMounts checks the new archive itself if the game would skip it for its format, which the tree cannot show.
func (b *Builder) checkMounts(ctx context.Context, file string, result *Result) error {
	if f := b.updater.Format; f.Version == b.install.FS.Profile().Version() && f.Trailer == nil {
		return nil
	}
	built := vfs.Mod{Path: file, Name: filepath.Base(b.options.Target), Force: true}
	v, err := loadout.Open(ctx, loadout.Spec{Install: b.options.Spec, Mods: []vfs.Mod{built}})
	if err != nil {
		return err
	}
	defer v.Close()
	if slices.ContainsFunc(v.FS.Skipped(), func(s vfs.Skipped) bool { return s.Mod }) {
		result.Check, err = v.Verdict(ctx)
	}
	return err
}
