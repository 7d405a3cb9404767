package op

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/revision"
)

// Sides names what to compare. With no sides, both are the install. The mods of its [Reading] lie over the new one.
type Sides struct {
	A           string   `json:"a,omitempty" arg:"[A]" help:"the old side: an archive, a folder or an install's name. With no sides, the install without and with the mods"`
	B           string   `json:"b,omitempty" arg:"[B]" help:"the new side"`
	Patterns    []string `json:"patterns,omitempty" arg:"[PATTERN]" flag:"pattern,p" help:"compare only what this <pattern> picks"`
	OverInstall bool     `json:"over_install,omitempty" flag:"over-install" help:"lay each side over the install, as a mod"`
	// Since is not for servers: a repository's history reaches beyond their folders, and its settings can have git run any program.
	Since string `json:"-" flag:"since" help:"compare the mod's folder with what it was at this git <revision>"`
	Reading
}

// StandAlone reports whether the sides are read with no install below them.
func (s Sides) StandAlone() bool { return s.A != "" && !s.OverInstall && s.Since == "" }

// open opens both sides. A mod's file that loses changes nothing, so that is said.
func (s Sides) open(ctx context.Context, e *Env) ([2]*loadout.Loadout, error) {
	sides, err := s.mount(ctx, e)
	if err != nil {
		return sides, err
	}
	for i, side := range []string{"old", "new"} {
		for _, f := range sides[i].SourceReport().Findings {
			if f.Severity == check.Error {
				e.warn(fmt.Sprintf("%s does not convert on the %s side, so its change may be misread: %s", f.Path, side, f.Message))
			}
		}
	}
	return sides, errors.Join(e.warnOfLosses(ctx, sides[0]), e.warnOfLosses(ctx, sides[1]))
}

func (s Sides) namesMod() bool { return s.A != "" }

func (s Sides) mount(ctx context.Context, e *Env) (sides [2]*loadout.Loadout, err error) {
	if s.Since != "" {
		return s.mountSince(ctx, e)
	}
	hasBoth, hasNone := s.A != "" && s.B != "", s.A == "" && s.B == ""
	if !hasBoth && (!hasNone || s.OverInstall || len(s.With) == 0) {
		return sides, Usagef("name two sides to compare, or none and a mod to lay over the install")
	}
	typed, mods := [2]string{s.A, s.B}, [2][]string{nil, s.With}
	if s.StandAlone() {
		for i := 0; i < len(sides) && err == nil; i++ {
			sides[i], err = e.openAlone(ctx, typed[i], mods[i])
		}
		return sides, err
	}
	game, err := Reading{Game: s.Game}.open(ctx, e)
	if err != nil {
		return sides, err
	}
	for i := range sides {
		var without []string
		if hasBoth {
			path, err := e.Path(ctx, Read, typed[i])
			if err != nil {
				return sides, err
			}
			mods[i] = append([]string{path}, mods[i]...)
			// The other may be installed, and is no part of this side.
			if rival := filepath.Base(typed[1-i]); !names.Equal(rival, filepath.Base(path)) {
				without = game.Installed(rival, rival+".ufo")
			}
		}
		sides[i], err = game.With(ctx, install.Mods(mods[i], true), without...)
		if err != nil {
			return sides, err
		}
		e.atEnd(sides[i].Close)
	}
	return sides, nil
}

// mountSince lays the last mod over any install twice: as it was, and as it is.
func (s Sides) mountSince(ctx context.Context, e *Env) (sides [2]*loadout.Loadout, err error) {
	if s.B != "" {
		return sides, Usagef("a revision is compared with one mod, and not with two sides")
	}
	if s.A != "" {
		path, err := e.Path(ctx, Read, s.A)
		if err != nil {
			return sides, err
		}
		s.With = append(slices.Clip(s.With), path)
	}
	spec, err := s.spec(ctx, e)
	if err != nil {
		return sides, err
	}
	if sides[1], err = e.open(ctx, spec); err != nil {
		return sides, err
	}
	mods := slices.Clone(sides[1].Spec.Mods)
	if len(mods) == 0 {
		return sides, Usagef("name the mod's folder to compare with its revision")
	}
	scratch, err := os.MkdirTemp("", "hapi-revision-")
	if err != nil {
		return sides, err
	}
	// Only after the mount has let go of the files.
	defer e.atEnd(func() { _ = os.RemoveAll(scratch) })
	mod := &mods[len(mods)-1]
	// It ranks as it does today, whatever its hapi.toml was.
	if trees := sides[1].Trees; len(trees) > 0 {
		mod.Name = trees[len(trees)-1].File.ArchiveName()
	}
	if mod.Path, err = revision.Checkout(ctx, mod.Path, s.Since, scratch); err != nil {
		return sides, err
	}
	if sides[0], err = sides[1].With(ctx, mods, sides[1].Spec.Without...); err != nil {
		return sides, err
	}
	e.atEnd(sides[0].Close)
	return sides, nil
}

// openAlone opens a side with no install below it. What cannot be read of it is for the comparison to say.
func (e *Env) openAlone(ctx context.Context, typed string, mods []string) (*loadout.Loadout, error) {
	spec, err := e.Other(ctx, typed)
	if err != nil {
		return nil, err
	}
	l, err := e.Open(ctx, loadout.Spec{Install: spec, Mods: install.Mods(mods, true)})
	if err != nil {
		return nil, err
	}
	e.atEnd(l.Close)
	e.doubtIfGame(l.FS)
	return l, nil
}

type DiffIn struct {
	Sides
	Patch bool `json:"patch,omitempty" flag:"patch" help:"show the changed lines of text files"`
	Paging
	// Each is [compare.Options.Found].
	Each func(compare.Change)
}

type DiffOut struct {
	*compare.Differences
	Page
}

var Diff = define(Info{
	Command: "diff", Tool: "diff", Group: Installs,
	Short: "Compare two archives, folders or installs",
	Long: "A folder is mounted as an install, so the archives in it count by their contents.\n" +
		"A mod given by --with lies over B. With no A and B, both are the install.\nThe exit code is 1 if the two differ.",
	Examples: []string{"diff old.ufo new.ufo --patch", `diff mymod.ufo mymod "*.fbi"`},
}, func(ctx context.Context, e *Env, in DiffIn) (out DiffOut, err error) {
	sides, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	out.Differences, err = install.Diff(ctx, sides[0].FS, sides[1].FS, compare.Options{Patch: in.Patch, Found: in.Each}, in.Patterns...)
	if err != nil {
		return out, err
	}
	e.fail(out.Failures)
	out.Page = cut(&out.Changes, in.Paging)
	const longestPatch = 16 << 10
	for i, c := range out.Changes {
		out.Changes[i].Patch = in.shorten(c.Patch, longestPatch)
	}
	return out, nil
})

type DiffDefsIn struct {
	Sides
	Markdown bool `json:"markdown,omitempty" flag:"markdown" evident:"true" help:"give release notes for players"`
	Paging
}

type DiffDefsOut struct {
	*stats.Changelog
	Text string `json:"markdown,omitempty"`
	Page
}

var DiffDefs = define(Info{
	Command: "diff --defs --markdown", Tool: "diff_defs", Group: Installs,
	Short: "Compare definitions by name and not files, as a changelog",
	Examples: []string{"diff old.ufo new.ufo --defs --markdown", "diff --with mymod --defs", "diff v1.ufo v2.ufo --over-install --defs",
		"diff mymod --since v1.0 --markdown"},
}, func(ctx context.Context, e *Env, in DiffDefsIn) (out DiffDefsOut, err error) {
	sides, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	out.Changelog, err = stats.Diff(ctx, sides[0], sides[1], in.Patterns...)
	if err != nil {
		return out, err
	}
	out.Page = cut(&out.Definitions, in.Paging)
	if in.Markdown {
		// What is no definition follows the last of those.
		lines, err := out.Markdown(ctx, out.NextOffset == 0)
		if err != nil {
			return out, err
		}
		out.Text = strings.Join(lines, "\n")
	}
	for _, problem := range out.Problems {
		e.Say(Failure, problem)
	}
	return out, nil
})
