package desk

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/vfs"
)

// Finding is one of a check, with what the editor can do about it.
type Finding struct {
	check.Finding
	// Spot is in pixels on the ground. Cell is the north-west one of the feature that it is about, and Start the number of the start position.
	Spot  *mapedit.Point `json:"spot"`
	Cell  *mapedit.Point `json:"cell"`
	Start int            `json:"start"`
	// Mend is a key of [Checked.Mends], or empty.
	Mend string `json:"mend"`
}

// Mend mends all findings of one kind.
type Mend struct {
	Label    string            `json:"label"`
	Commands []mapedit.Command `json:"commands"`
}

// Checked is what a check makes of a map as it would be saved.
type Checked struct {
	Revision int64           `json:"revision"`
	Findings []Finding       `json:"findings"`
	Mends    map[string]Mend `json:"mends"`
	// Lost has the north-west cell of each feature that the game would not keep.
	Lost []mapedit.Point `json:"lost"`
	// Foreign names the map's features that the base game lacks.
	Foreign []string `json:"foreign"`
	// Partial is set if the base game is absent, so that Foreign says nothing.
	Partial bool `json:"partial"`
}

// The kinds of finding that can be mended.
const undefined, dropped = "undefined", "dropped"

// Check checks a map as it is now.
func (d *Desk) Check(ctx context.Context, v *loadout.Loadout, l *mapedit.Library, s *Session, schema int) (*Checked, error) {
	s.mu.Lock()
	m, revision, doubts := s.m.Snapshot(), s.revision, s.doubts()
	s.mu.Unlock()
	checked := &Checked{Revision: revision, Findings: []Finding{}, Mends: map[string]Mend{}, Lost: []mapedit.Point{}, Foreign: []string{}, Partial: l.Catalog.Partial}
	g, err := l.Ground(m, schema)
	if err != nil {
		return nil, err
	}
	checked.addLosses(g.Lost, schema)
	for _, name := range append(m.Cells().Features, m.Listed()...) {
		if !l.InBaseGame(name) && !slices.Contains(checked.Foreign, name) {
			checked.Foreign = append(checked.Foreign, name)
		}
	}
	err = d.inInstall(ctx, v, l, s.stem, m, func(c *catalog.Catalog, ota vfs.Layer) error {
		report, err := check.Map(ctx, c, ota)
		if err != nil {
			return err
		}
		for _, f := range report.Findings {
			checked.Findings = append(checked.Findings, locate(l, m, g.Lost, f))
		}
		return nil
	})
	checked.addDoubts(m, doubts)
	return checked, err
}

func (c *Checked) addLosses(lost []ground.Loss, schema int) {
	remove := &mapedit.Remove{Schema: schema}
	for _, loss := range lost {
		c.Lost = append(c.Lost, mapedit.PointOf(loss.Cell))
		if loss.Cause != ground.Undefined {
			remove.At = append(remove.At, mapedit.PointOf(loss.Cell))
		}
	}
	c.Mends[undefined] = Mend{Label: "Delete every undefined feature", Commands: []mapedit.Command{{Replace: &mapedit.Replace{}}}}
	if len(remove.At) > 0 {
		c.Mends[dropped] = Mend{Label: "Delete the " + words.Count(len(remove.At), "feature") + " that the game drops", Commands: []mapedit.Command{{Remove: remove}}}
	}
}

// addDoubts puts them before the notes, since they are warnings.
func (c *Checked) addDoubts(m *mapedit.Map, doubts []mapedit.Doubt) {
	var findings []Finding
	var rims []mapedit.Point
	for _, d := range m.Remaining(doubts) {
		message, fix, at := m.Describe(d)
		findings = append(findings, Finding{Finding: check.Finding{Severity: check.Warning, Message: message, Fix: fix}, Spot: new(mapedit.PointOf(at)), Mend: string(d.Flaw)})
		for _, s := range d.Samples {
			if d.Flaw == mapedit.Cliff {
				rims = append(rims, mapedit.PointOf(s.Cell.Mul(game.CellSize)))
			}
		}
	}
	firstNote := slices.IndexFunc(c.Findings, func(f Finding) bool { return f.Severity == check.Note })
	if firstNote < 0 {
		firstNote = len(c.Findings)
	}
	c.Findings = slices.Insert(c.Findings, firstNote, findings...)

	const passes, radius, mostDabs = 3, 128, 4096
	var smoothing []mapedit.Command
	for at := range slices.Chunk(slices.Repeat(rims, passes), mostDabs) {
		smoothing = append(smoothing, mapedit.Command{Brush: &mapedit.Brush{Mode: "smooth", Dabs: mapedit.Dabs{At: at, Radius: radius}}})
	}
	if len(smoothing) > 0 {
		c.Mends[string(mapedit.Cliff)] = Mend{Label: "Smooth every such rim", Commands: smoothing}
	}
}

// locate finds the feature or the start position that a finding is about.
func locate(l *mapedit.Library, m *mapedit.Map, lost []ground.Loss, finding check.Finding) Finding {
	f := Finding{Finding: finding}
	if f.About.HasSpot {
		f.Spot = new(mapedit.PointOf(f.About.Spot))
	}
	for _, loss := range lost {
		middle := loss.Cell.Mul(game.CellSize).Add(l.Footing(loss.Name).Size.Mul(game.CellSize / 2))
		switch {
		case loss.Cause == ground.Undefined && f.Concerns(catalog.Feature, loss.Name):
			f.Mend = undefined
		case loss.Cause != ground.Undefined && f.About.HasSpot && f.About.Spot == middle && f.Line == 0:
			f.Mend = dropped
		default:
			continue
		}
		f.Spot, f.Cell = new(mapedit.PointOf(middle)), new(mapedit.PointOf(loss.Cell))
		return f
	}
	for _, schema := range m.Schemas() {
		for _, start := range schema.Starts {
			if f.About.Kind == catalog.Map && start.Line == f.Line {
				f.Spot, f.Start = new(mapedit.PointOf(start.At)), start.Number
			}
		}
	}
	return f
}
