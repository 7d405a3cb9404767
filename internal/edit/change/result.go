package change

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Result is what a change did, or would do.
type Result struct {
	Target string `json:"target"`
	Title  string `json:"title"`
	// Plan identifies the change; see [Options.Only].
	Plan    string   `json:"plan"`
	Applied bool     `json:"applied"`
	Changes []Change `json:"changes"`
	Notes   []string `json:"notes"`
	// Doubts say that the install may not be read as the game reads it.
	Doubts []install.Doubt `json:"doubts,omitempty"`
	// Warnings says why the game may not take the change as meant.
	Warnings []string `json:"warnings"`
	// Findings are those that the change causes, and Mended counts those that it ends.
	Findings []check.Finding `json:"findings"`
	Mended   int             `json:"mended"`
	// NotChecked counts the references that lead outside a mod with no install.
	NotChecked int `json:"not_checked"`
	// Refusal, in a dry run, says why the change would not be written.
	Refusal string `json:"refusal,omitempty"`

	// harms are the warnings for which a change is not written into a game.
	harms []string
}

// Change is what happens to one file.
type Change struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
	Reason string `json:"reason"`
	Size   int64  `json:"size"`
	// Overrides names the source whose copy an added file takes the place of.
	Overrides string `json:"overrides,omitempty"`
	// Diff compares a text file with the copy that was read.
	Diff string `json:"diff,omitempty"`
}

func (p *Plan) summary() []Change {
	changes := make([]Change, len(p.Steps))
	for i, s := range p.Steps {
		changes[i] = Change{Path: s.Path, Action: s.Action(), Reason: s.Reason, Size: int64(len(s.Data))}
	}
	return changes
}

func (d *Draft) result(ctx context.Context, p *Plan, o Options) (*Result, error) {
	r := &Result{
		Target: d.Target.Path, Title: p.Title, Plan: p.ID(), Changes: p.summary(), Doubts: install.Doubts(d.Before),
		Notes: append([]string{}, d.notes...), Warnings: append([]string{}, d.warnings...), Findings: []check.Finding{},
	}
	for i, step := range p.Steps {
		if err := d.describe(&r.Changes[i], step, o.Diff); err != nil {
			return nil, err
		}
	}
	if note := d.balancesNote(p); note != "" {
		r.Notes = append(r.Notes, note)
	}
	for _, harm := range d.harms {
		r.harm(harm)
	}
	spec, inGame := d.Target.Game()
	if !inGame {
		spec = d.Target.Spec
	}
	if len(p.Steps) > 0 {
		if err := d.checkResult(ctx, spec, p, r); err != nil {
			return nil, err
		}
	}
	if inGame {
		r.refuseIfHarmful(o.Force)
	}
	return r, nil
}

// balancesNote says which of Kingdoms' two sets of units a plan changes, if any.
func (d *Draft) balancesNote(p *Plan) string {
	touched := slices.DeleteFunc([]*catalog.Balance{catalog.Standard, catalog.Crusades}, func(b *catalog.Balance) bool {
		return !slices.ContainsFunc(p.Steps, func(s Step) bool { return b.Folder.Holds(d.Profile, s.Path) })
	})
	switch {
	case d.Profile.Engine != vfs.Kingdoms || len(touched) == 0:
		return ""
	case len(touched) == 1:
		return fmt.Sprintf("this changes %s, and not %s", touched[0], touched[0].Other())
	}
	return fmt.Sprintf("this changes both %s and %s", touched[0], touched[1])
}

func (d *Draft) describe(c *Change, step Step, withDiff bool) (err error) {
	var before, after tree.File
	nameBefore, nameAfter := "/dev/null", "/dev/null"
	if l, ok := d.Before.Winner(step.Path); ok {
		before, nameBefore = tree.FromLayer(l), "a/"+step.Path
		if !d.Owns(l) {
			c.Overrides = l.Source.Name
		}
	}
	if !step.Remove {
		after, nameAfter = tree.FromBytes(step.Path, step.Data), "b/"+step.Path
	}
	if withDiff {
		c.Diff, err = compare.Patch(before, after, nameBefore, nameAfter)
	}
	return err
}

// checkResult checks the install of spec with the target where it will really land, with and without the plan.
func (d *Draft) checkResult(ctx context.Context, spec install.Spec, p *Plan, r *Result) (err error) {
	base, without := d.Loadout, d.Target.Without
	if spec.Path != d.Target.Spec.Path {
		r.Notes = append(r.Notes, fmt.Sprintf("the result is checked in %s, where it lies", spec.Path))
		if base, err = base.Derive(ctx, loadout.Spec{Install: spec}); err != nil {
			return err
		}
		without = base.Installed(without...)
	}
	after := d.Target.Mod()
	after.Edits = p.edits()
	for i := range after.Edits {
		after.Edits[i].Modified = time.Now() // Kingdoms goes by it
	}
	return r.judge(ctx, base, d.Target.Mod(), after, without)
}

// AdviseName says under what name the target would win the files at paths.
func (d *Draft) AdviseName(ctx context.Context, paths ...string) (string, error) {
	mod := d.edited()
	for _, path := range paths {
		mod.Edits = append(mod.Edits, vfs.Edit{Path: path})
	}
	return adviseName(ctx, d.Loadout, mod, paths)
}
