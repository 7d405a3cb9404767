package check

import (
	"cmp"
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/check/lint"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

var scriptRules = []Rule{
	{string(lint.Invalid), Error, "A script has a bad jump, index or instruction"},
	{string(lint.Division), Error, "A script divides by zero"},
	{string(lint.Loop), Error, "A script's loop never sleeps"},
	{string(lint.Source), Error, "A script's source does not compile"},
	{string(lint.RunsOn), Warning, "A script's function runs on into the next"},
	{string(lint.Piece), Warning, "A script names a piece that the model lacks"},
	{string(lint.Weapon), Warning, "A weapon has no aim, query or fire function"},
	{string(lint.Aim), Warning, "An aim function can never return true"},
	{string(lint.Case), Warning, "A callback is in the wrong letter case"},
	{string(lint.Query), Warning, "A query sleeps"},
	{string(lint.Port), Warning, "A script uses a port that the engine lacks"},
	{string(lint.Stale), Warning, "A compiled script no longer matches the source beside it"},
	{string(lint.Style), Note, "A matter of taste in a script"},
}

func scriptRule(f lint.Finding) Rule { return Rule{ID: string(f.Rule), Severity: Severity(f.Severity)} }

// scripts reports on the scripts that units run, and on any whose source has moved on.
func (c *checker) scripts() error {
	files := c.Files(game.Scripts)
	compiler := &script.Compiler{Install: c.FS}
	found, err := parallel.Map(c.ctx, len(files), func(i int) []lint.Finding {
		findings := c.stale(compiler, files[i])
		if unit := c.unitOf(files[i].Path()); unit != nil && !c.quick && c.mayHaveChanged(files[i], unit) {
			findings = append(findings, c.ofUnit(files[i])...)
		}
		return findings
	})
	for i, findings := range found {
		for _, f := range findings {
			c.inScript(files[i], 0, f)
		}
	}
	return err
}

func (c *checker) ofUnit(l vfs.Layer) []lint.Finding {
	if l.Size() > script.MaxSize {
		message := fmt.Sprintf("the script's code is not checked, being larger than %d MiB", script.MaxSize>>20)
		return []lint.Finding{{Rule: lint.Invalid, Severity: lint.Note, Message: message, Fix: "make sure that this is a script"}}
	}
	analysis, err := c.analyze(l)
	if err != nil {
		return nil // a file that cannot be read or decoded has a rule of its own
	}
	findings, _ := c.judge(analysis, l.Path(), false)
	return findings
}

// mayHaveChanged reports whether a script, or anything that it is judged against, is to be looked at closely.
func (c *checker) mayHaveChanged(l vfs.Layer, unit *catalog.Def) bool {
	if c.deep(l) || c.deep(unit.Doc.File) {
		return true
	}
	for _, name := range unit.Unit().Weapons {
		if weapon := c.Played(catalog.Weapon, name); weapon != nil && c.deep(weapon.Doc.File) {
			return true
		}
	}
	shape := c.modelOf(l.Path(), unit)
	return shape.Found() && c.deep(shape.File)
}

func (c *checker) inScript(l vfs.Layer, line int, f lint.Finding) {
	about := c.at(scriptRule(f), l, line, f.Message, f.Fix)
	if unit := c.unitOf(l.Path()); unit != nil {
		about.Kind, about.Name = unit.Kind, unit.Name
	}
}

// unitOf returns the unit that runs a script, or nil.
func (c *checker) unitOf(path string) *catalog.Def {
	name := names.Stem(path)
	return cmp.Or(c.Played(catalog.Unit, name), c.Find(catalog.Unit, name))
}

func (c *checker) analyze(l vfs.Layer) (*lint.Analysis, error) {
	return filememo.Try(c.Memo, "script", l, func() (*lint.Analysis, error) {
		p, err := new(script.Compiler).Load(l)
		if err != nil {
			return nil, err
		}
		return lint.Analyze(p.Script), nil
	})
}

// judge returns the findings on a script, and whether there was a model to hold its pieces against.
func (c *checker) judge(analysis *lint.Analysis, path string, style bool) (findings []lint.Finding, hadModel bool) {
	findings = analysis.Findings(lint.Setting{Kingdoms: c.Kingdoms(), Patched: script.HasPatchedPorts(c.profile), Style: style})
	unit := c.unitOf(path)
	switch {
	case c.Kingdoms():
	case unit != nil:
		findings = append(findings, analysis.Weapons(c.armament(unit))...)
	default:
		findings = append(findings, analysis.AnyWeapon()...)
	}
	shape := c.modelOf(path, unit)
	if !shape.Usable() {
		return findings, false
	}
	facts, err := c.readModel(shape.File)
	if err != nil || facts.pieces == nil {
		return findings, false
	}
	return append(findings, analysis.MissingPieces(shape.File.Name(), facts.pieces)...), true
}

func (c *checker) modelOf(path string, unit *catalog.Def) catalog.Node {
	if unit != nil {
		return c.FileFor(catalog.Model, game.Models, unit.Model())
	}
	if l, ok := c.FS.Winner(path); ok {
		if beside := c.Beside(l, catalog.Model, ".3do"); beside.Found() {
			return beside
		}
	}
	return c.FileFor(catalog.Model, game.Models, names.Stem(path))
}

func (c *checker) armament(unit *catalog.Def) (weapons []lint.Armament) {
	for slot, name := range unit.Unit().Weapons {
		if d := c.Wielded(name); d != nil {
			w := d.Weapon()
			weapons = append(weapons, lint.Armament{Slot: slot, Name: d.Name, Aimed: w.Turret || w.VLaunch, Dropped: w.Dropped})
		}
	}
	return weapons
}
