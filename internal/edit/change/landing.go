package change

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// landing is a mod before and after a change, in an install and where its name ranks it.
type landing struct {
	spec          install.Spec
	reuse         *vfs.FS
	profile       *vfs.Profile
	without       []string
	memo          *filememo.Store
	before, after vfs.Mod
}

func (l *landing) load(ctx context.Context, mod vfs.Mod) (*catalog.Catalog, error) {
	f, err := l.spec.Mount(ctx, vfs.Options{Profile: l.profile, With: []vfs.Mod{mod}, Without: l.without, Reuse: l.reuse})
	if err != nil {
		return nil, err
	}
	if l.memo == nil {
		l.memo = new(filememo.Store)
	}
	return catalog.LoadWith(ctx, f, l.memo)
}

// judge checks the install with and without r's changes, and completes r.
func (l *landing) judge(ctx context.Context, r *Result) error {
	var paths, written []string
	for _, c := range r.Changes {
		paths = append(paths, c.Path)
		if c.Action != Removed {
			written = append(written, c.Path)
		}
	}
	old, err := l.load(ctx, l.before)
	if err != nil {
		return err
	}
	landed, err := l.load(ctx, l.after)
	if err != nil {
		return err
	}
	var before, after *check.Report
	var both errgroup.Group
	both.Go(func() (err error) {
		before, err = check.Around(ctx, old, paths)
		return err
	})
	both.Go(func() (err error) {
		after, err = check.Around(ctx, landed, paths)
		return err
	})
	if err := both.Wait(); err != nil {
		return err
	}
	r.Findings = after.Since(before).Findings
	r.Mended = len(before.Since(after).Findings)
	r.NotChecked = after.NotChecked
	return l.warnOfLosses(ctx, landed.FS, written, r)
}

// warnOfLosses says if the game would not load the files that are written, and under what name it would.
func (l *landing) warnOfLosses(ctx context.Context, landed *vfs.FS, written []string, r *Result) error {
	for _, s := range landed.Skipped() {
		if s.Mod && s.Path == l.after.Path {
			r.harm(fmt.Sprintf("the game does not mount %s: %s", s.Name, s.Reason))
		}
	}
	own, err := sourceAt(landed, l.after.Path)
	if err != nil {
		return err
	}
	written = slices.DeleteFunc(written, func(path string) bool {
		top, _, _ := strings.Cut(path, "/")
		return game.FolderCalled(landed.Profile(), top) == nil // the game does not read it
	})
	var lost []vfs.Layer
	for _, path := range written {
		layers := landed.Layers(path)
		mine := slices.IndexFunc(layers, func(l vfs.Layer) bool { return l.Source == own })
		if mine <= 0 {
			continue
		}
		// A copy that cannot be read is not the same.
		if same, _ := compare.Equal(ctx, tree.FromLayer(layers[0]), tree.FromLayer(layers[mine])); !same || layers[0].Dropped(landed.Profile()) {
			lost = append(lost, layers[0])
		}
	}
	if len(lost) == 0 {
		return nil
	}
	advice, err := adviseName(ctx, l.spec, l.reuse, l.after, written)
	r.harm(fmt.Sprintf("as %s the mod loses %s to other copies, such as %s; %s", own.Name, words.Count(len(lost), "file"), catalog.Where(lost[0]), advice))
	return err
}

func adviseName(ctx context.Context, spec install.Spec, f *vfs.FS, mod vfs.Mod, paths []string) (string, error) {
	name, rival, err := spec.NameThatWins(ctx, f, mod, paths)
	switch {
	case err != nil:
		return "", err
	case name != "":
		return "named " + name + " it would win", nil
	case rival.Source.Kind == vfs.Loose:
		return "no archive can beat the loose file " + rival.DiskPath() + ", so move that away", nil
	}
	return "no name can beat " + rival.Source.Name + ", so make the change in a copy of that archive, and put the copy in its place", nil
}

// harm warns of something that keeps a change from doing in the game what was meant.
func (r *Result) harm(warning string) {
	r.Warnings, r.harms = append(r.Warnings, warning), append(r.harms, warning)
}

// refuseIfHarmful is for a change that is written into a game.
func (r *Result) refuseIfHarmful(force bool) {
	reasons := r.harms
	var breaking []check.Finding
	for _, f := range r.Findings {
		if f.Breaks() {
			breaking = append(breaking, f)
		}
	}
	if len(breaking) > 0 {
		reason := fmt.Sprintf("%s: %s", breaking[0].Where(), breaking[0].Message)
		if len(breaking) > 1 {
			reason += fmt.Sprintf(" (and %d more)", len(breaking)-1)
		}
		reasons = append([]string{reason}, reasons...)
	}
	if len(reasons) > 0 && !force {
		r.Refusal = fmt.Sprintf("%s lies in the game's folder, and is left as it is: %s. Mend that, or %s", r.Target, strings.Join(reasons, "; "), remedy.Force)
	}
}

// RefusedError is the refusal to write into a game what would harm it, or do nothing there.
type RefusedError struct {
	// Result is what a dry run gives.
	Result *Result
}

func (e *RefusedError) Error() string { return e.Result.Refusal }
