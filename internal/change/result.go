package change

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/compare"
	"github.com/hapi/hapi/vfs"
	"golang.org/x/sync/errgroup"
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
	if len(p.Steps) == 0 {
		return r, nil
	}
	return r, d.checkResult(ctx, p, r)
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

// checkResult checks the install with the target where it will really land, with and without the plan.
func (d *Draft) checkResult(ctx context.Context, p *Plan, r *Result) error {
	var paths []string
	for _, step := range p.Steps {
		paths = append(paths, step.Path)
	}
	mod := d.Target.Mod()
	old, err := d.load(ctx, mod)
	if err != nil {
		return err
	}
	mod.Edits = p.edits()
	landed, err := d.load(ctx, mod)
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
	return d.warnOfLosses(ctx, mod, landed, r)
}

// warnOfLosses says if the game would not load what the plan writes, and under what name it would.
func (d *Draft) warnOfLosses(ctx context.Context, mod vfs.Mod, landed *catalog.Catalog, r *Result) error {
	for _, s := range landed.FS.Skipped() {
		if s.Mod && s.Path == mod.Path {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the game does not mount %s: %s", s.Name, s.Reason))
		}
	}
	var written []string
	var lost []vfs.Layer
	for _, e := range mod.Edits {
		if e.Remove {
			continue
		}
		written = append(written, e.Path)
		if winner, _ := landed.FS.Winner(e.Path); !d.Owns(winner) {
			lost = append(lost, winner)
		}
	}
	if len(lost) == 0 {
		return nil
	}
	advice, err := d.adviseName(ctx, mod, written)
	r.Warnings = append(r.Warnings, fmt.Sprintf("as %s the mod loses %s to other copies, such as %s; %s",
		d.SourceIn(landed).Name, words.Count(len(lost), "file"), catalog.Where(lost[0]), advice))
	return err
}

// AdviseName says under what name the target would win the files at paths.
func (d *Draft) AdviseName(ctx context.Context, paths ...string) (string, error) {
	mod := d.edited()
	for _, path := range paths {
		mod.Edits = append(mod.Edits, vfs.Edit{Path: path})
	}
	return d.adviseName(ctx, mod, paths)
}

func (d *Draft) adviseName(ctx context.Context, mod vfs.Mod, paths []string) (string, error) {
	name, rival, err := d.Target.Spec.NameThatWins(ctx, d.Before, mod, paths)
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
