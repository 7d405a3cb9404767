// Package build turns a source tree into a mod: it compiles scripts, converts art, packs it all and checks the result.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/archive"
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
	Spec    install.Spec
	Format  archive.Format
	Sources project.Options
	// Reports names the files that the caller reads or writes about the build, and Logs those that it
	// has open for its output. They are no part of the mod, even if they lie in the tree.
	Reports []string
	Logs    []*os.File
	// Confine refuses links and includes that lead out of the tree.
	Confine bool
}

// Result is what one build did.
type Result struct {
	// Archive is nil if nothing was written: an error in a source has left the mod without a file, and Check has only such errors;
	// or the build fails its check, and would replace an archive or lie in a game's folder.
	Archive *archive.Written `json:"archive"`
	// Converted counts the sources that were compiled or converted, and Reused those that had not changed.
	Converted int `json:"converted"`
	Reused    int `json:"reused"`
	// Messages has the worst first.
	Messages []project.Message `json:"messages"`
	// Incomplete says that an error in a source has stopped the build.
	Incomplete bool `json:"-"`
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

	// latest is the install with the tree as it was last built, or at first without it.
	latest  *loadout.Loadout
	updater archive.Updater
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
	b = &Builder{options: o, latest: v, updater: archive.Updater{Target: o.Target}}
	b.dir, err = disk.Resolve(o.Dir)
	return b, err
}

// Close lets go of the install.
func (b *Builder) Close() error {
	return b.latest.FS.Close()
}

// Build writes the target, unless a file of it cannot be made. Other errors do not stop it, so look at the result.
func (b *Builder) Build(ctx context.Context) (*Result, error) {
	spec := loadout.Spec{Install: b.options.Spec, Mods: []vfs.Mod{b.mod()}, Sources: b.sources()}
	v, err := b.latest.Derive(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer v.Memo.Keep(v.FS)
	if len(v.Trees) == 0 {
		return nil, fmt.Errorf("%s is not a folder of sources", b.options.Dir)
	}
	b.latest = v
	t := v.Trees[len(v.Trees)-1]
	files, notes, err := t.Files()
	if err != nil {
		return nil, err
	}
	result := &Result{Converted: t.Converted, Reused: t.Reused, Messages: append(t.Messages, notes...), Incomplete: t.Incomplete}
	if t.Incomplete {
		result.Check = v.SourceReport()
		return result, nil
	}
	if len(files) == 0 {
		return nil, errors.New(b.options.Dir + " holds no files to build")
	}
	b.updater.Format = t.File.Complete(b.options.Format)
	b.updater.Format.Version = cmp.Or(b.options.Format.Version, v.FS.Profile().Version())
	return result, b.write(ctx, files, result)
}

// mod is the tree under the target's name, where it takes the place of any earlier build.
func (b *Builder) mod() vfs.Mod {
	return vfs.Mod{Path: b.dir, Name: filepath.Base(b.options.Target), Force: true, Confine: b.options.Confine}
}

// sources also leaves out the files that are written by or about the build, however a path leads to them.
func (b *Builder) sources() project.Options {
	var files []fs.FileInfo
	var bases []string
	for _, name := range append([]string{b.options.Target}, b.options.Reports...) {
		if info, err := os.Stat(name); err == nil {
			files, bases = append(files, info), append(bases, names.Fold(names.Compose(info.Name())))
		}
	}
	anyName := false // an open file does not tell its name
	for _, f := range b.options.Logs {
		if info, err := f.Stat(); err == nil && disk.IsFile(info) {
			files, anyName = append(files, info), true
		}
	}
	o := b.options.Sources
	o.Strict = true
	o.IsOutput = func(name string) bool {
		if !anyName && !slices.Contains(bases, names.Fold(path.Base(name))) {
			return false
		}
		info, err := os.Stat(filepath.Join(b.dir, name))
		return err == nil && slices.ContainsFunc(files, func(f fs.FileInfo) bool { return os.SameFile(f, info) })
	}
	return o
}

var errFailsCheck = errors.New("the build fails its check")

func (b *Builder) write(ctx context.Context, files []archive.Versioned, result *Result) error {
	o := b.options
	target := change.Target{Path: o.Target, Spec: o.Spec}
	var written *archive.Written
	_, err := target.Replace(ctx, change.Replacement{
		Title: "Build " + o.Dir, Source: b.dir, Overwrite: true, Force: o.Force,
		Write: func(dst change.File) (*archive.Written, []change.Change, error) {
			both, running := errgroup.WithContext(ctx)
			both.Go(func() (err error) {
				written, err = b.updater.Pack(running, dst, files)
				return err
			})
			both.Go(func() (err error) {
				result.Check, err = b.latest.Verdict(running)
				return err
			})
			if err := both.Wait(); err != nil {
				return nil, nil, err
			}
			if err := b.checkMounts(ctx, dst.Name(), result); err != nil {
				return nil, nil, err
			}
			b.latest.Close() // Windows cannot replace an open file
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
	passes := !r.HasErrorsInFiles()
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

// checkMounts checks the new archive itself if the game would skip it for its format, which the tree cannot show.
func (b *Builder) checkMounts(ctx context.Context, file string, result *Result) error {
	if f := b.updater.Format; f.Version == b.latest.FS.Profile().Version() && f.Trailer == nil {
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
