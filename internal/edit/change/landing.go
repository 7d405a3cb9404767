package change

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// judge completes r with what it does to put after in the place of before, a mod in the install of
// base, where their names rank them. The archives that without names leave the game with that.
func (r *Result) judge(ctx context.Context, base *loadout.Loadout, before, after vfs.Mod, without []string) error {
	old, err := base.With(ctx, []vfs.Mod{before})
	if err != nil {
		return err
	}
	landed, err := base.With(ctx, []vfs.Mod{after}, without...)
	if err != nil {
		return err
	}
	if err := checkNotMade(landed, after); err != nil {
		return err
	}
	var edited, written []string
	for _, c := range r.Changes {
		edited = append(edited, c.Path)
		if top, _, _ := strings.Cut(c.Path, "/"); c.Action != Removed && game.FolderCalled(landed.FS.Profile(), top) != nil {
			written = append(written, c.Path)
		}
	}
	c, err := loadout.Compare(ctx, old, landed, edited...)
	if err != nil {
		return err
	}
	r.Findings, r.Mended, r.NotChecked = c.Caused.Findings, len(c.Ended.Findings), c.Caused.NotChecked
	return r.warnOfLosses(ctx, landed, c.Losses, written)
}

// checkNotMade refuses an edit that the game would never see, since the mod makes the file of a source.
func checkNotMade(landed *loadout.Loadout, mod vfs.Mod) error {
	for _, edit := range mod.Edits {
		copies := landed.FS.Layers(edit.Path)
		i := slices.IndexFunc(copies, func(l vfs.Layer) bool { return l.Source.Mod && l.Source.Path == mod.Path })
		if edit.Remove || i < 0 || landed.SourceOf(copies[i]) == "" {
			continue
		}
		if made, err := tree.Read(copies[i]); err != nil || !bytes.Equal(made, edit.Data) {
			return fmt.Errorf("%s is made from %s, so a change to it would be lost; change that instead, or remove it", edit.Path, landed.SourceOf(copies[i]))
		}
	}
	return nil
}

// warnOfLosses says if the game would not load the files that are written into landed's mod, and under what name it would.
func (r *Result) warnOfLosses(ctx context.Context, landed *loadout.Loadout, losses []loadout.Loss, written []string) error {
	mod := landed.Spec.Mods[0]
	for _, s := range landed.FS.Skipped() {
		if s.Mod && s.Path == mod.Path {
			r.harm(loadout.DescribeSkip(s))
		}
	}
	isWritten := map[string]bool{}
	for _, path := range written {
		isWritten[names.Fold(path)] = true
	}
	losses = slices.DeleteFunc(losses, func(l loadout.Loss) bool {
		return l.File.Source.Path != mod.Path || !names.Lookup(isWritten, l.File.Path())
	})
	if len(losses) == 0 {
		return nil
	}
	advice, err := adviseName(ctx, landed, mod, written)
	lost := r.Changes[slices.IndexFunc(r.Changes, func(c Change) bool { return names.Equal(c.Path, losses[0].File.Path()) })]
	warning := loadout.DescribeLosses(losses)
	if lost.Reason != "" {
		warning += " (" + lost.Reason + ")"
	}
	r.harm(warning + "; " + advice)
	return err
}

func adviseName(ctx context.Context, v *loadout.Loadout, mod vfs.Mod, paths []string) (string, error) {
	name, rival, err := v.NameThatWins(ctx, mod, paths)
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
		r.Refusal = fmt.Sprintf("%s lies in the game's folder, and is left as it is: %s. Mend that, or %s", r.Target, strings.Join(reasons, "; "), hint.Force)
	}
}

// RefusedError is the refusal to write into a game what would harm it, or do nothing there.
type RefusedError struct {
	// Result is what a dry run gives.
	Result *Result
}

func (e *RefusedError) Error() string { return e.Result.Refusal }
