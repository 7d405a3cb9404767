package check

import (
	"fmt"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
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
	{string(lint.Source), Error, "A script's source does not compile, or the compiler warns of it"},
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

func unitScripts(p *pass) {
	files := p.Files(game.Scripts)
	judge := func(l vfs.Layer) []lint.Finding {
		if unit := unitOf(p.Catalog, l.Name()); unit != nil && !p.quick && mayHaveChanged(p, l, unit) {
			return unitScript(p, l)
		}
		return nil
	}
	for i, findings := range inParallel(p, files, judge) {
		for _, f := range findings {
			p.inScript(files[i], 0, f)
		}
	}
}

func staleScripts(p *pass) {
	compiler := &script.Compiler{Install: p.FS}
	files := p.Files(game.Scripts)
	judge := func(l vfs.Layer) verdict {
		if p.SourceOf(l) != "" {
			return verdict{} // the two were held against each other as the mod was mounted
		}
		return p.withSource(compiler, l)
	}
	for i, found := range inParallel(p, files, judge) {
		for _, f := range found.stale() {
			p.inScript(files[i], 0, f)
		}
		for _, d := range found.ambiguous {
			line, f := diagnosed(d)
			p.inScript(found.source, line, f)
		}
	}
}

func unitScript(p *pass, l vfs.Layer) []lint.Finding {
	if l.Size() > script.MaxSize {
		message := fmt.Sprintf("the script's code is not checked, being larger than %d MiB", script.MaxSize>>20)
		return []lint.Finding{{Rule: lint.Invalid, Severity: lint.Note, Message: message, Fix: "make sure that this is a script"}}
	}
	analysis, err := analyzeScript(p, l)
	if err != nil {
		return nil // a file that cannot be read or decoded has a rule of its own
	}
	findings, _ := judgeScript(p, analysis, l.Path(), false)
	return findings
}

// mayHaveChanged reports whether a script, or anything that it is judged against, is to be looked at closely.
func mayHaveChanged(p *pass, l vfs.Layer, unit *catalog.Def) bool {
	if p.deep(l) || p.deep(unit.Doc.File) {
		return true
	}
	for _, name := range unit.Unit().Weapons {
		if weapon := p.Played(catalog.Weapon, name); weapon != nil && p.deep(weapon.Doc.File) {
			return true
		}
	}
	shape := modelOf(p, l.Path(), unit)
	return shape.Found() && p.deep(shape.File)
}

func (p *pass) inScript(l vfs.Layer, line int, f lint.Finding) {
	about := p.at(scriptRule(f), l, line, f.Message, f.Fix)
	if unit := unitOf(p.Catalog, l.Path()); unit != nil {
		about.Kind, about.Name = unit.Kind, unit.Name
	}
}

// unitOf returns the unit that runs a script, or nil.
func unitOf(cat *catalog.Catalog, path string) *catalog.Def {
	return cat.Intended(catalog.Unit, names.Stem(path))
}

func analyzeScript(p *pass, l vfs.Layer) (*lint.Analysis, error) {
	return filememo.Try(p.Memo, "script", l, func() (*lint.Analysis, error) {
		code, err := loadScript(p, l)
		if err != nil {
			return nil, err
		}
		return lint.Analyze(code), nil
	})
}

func loadScript(p *pass, l vfs.Layer) (*cob.Script, error) {
	return filememo.Try(p.Memo, "code", l, func() (*cob.Script, error) {
		program, err := new(script.Compiler).Load(l)
		if err != nil {
			return nil, err
		}
		p.Memo.WasRead(l)
		return program.Script, nil
	})
}

// judgeScript returns the findings on a script, and whether there was a model to hold its pieces against.
func judgeScript(p *pass, analysis *lint.Analysis, path string, style bool) (findings []lint.Finding, hadModel bool) {
	findings = analysis.Findings(lint.Setting{Kingdoms: p.Kingdoms(), Patched: script.HasPatchedPorts(p.profile), Style: style})
	unit := unitOf(p.Catalog, path)
	switch {
	case p.Kingdoms():
	case unit != nil:
		findings = append(findings, analysis.Weapons(armament(p, unit))...)
	default:
		findings = append(findings, analysis.AnyWeapon()...)
	}
	shape := modelOf(p, path, unit)
	if !shape.Usable() {
		return findings, false
	}
	facts, err := readModel(p, shape.File)
	if err != nil || facts.pieces == nil {
		return findings, false
	}
	if !p.Kingdoms() {
		findings = append(findings, analysis.PiecesPastTheModel(shape.File.Name(), len(facts.pieces))...)
		if unit != nil && unit.Unit().BMcode {
			findings = append(findings, analysis.FarMoves(facts.drawn)...)
		}
	}
	return append(findings, analysis.MissingPieces(shape.File.Name(), facts.pieces)...), true
}

func modelOf(p *pass, path string, unit *catalog.Def) catalog.Node {
	if unit != nil {
		return p.FileFor(catalog.Model, game.Models, unit.Model())
	}
	if l, ok := p.FS.Winner(path); ok {
		if beside := p.Beside(l, catalog.Model, ".3do"); beside.Found() {
			return beside
		}
	}
	return p.FileFor(catalog.Model, game.Models, names.Stem(path))
}

func armament(p *pass, unit *catalog.Def) (weapons []lint.Armament) {
	for slot, name := range unit.Unit().Weapons {
		if d := p.Wielded(name); d != nil {
			w := d.Weapon()
			weapons = append(weapons, lint.Armament{Slot: slot, Name: d.Name, Aimed: w.Turret || w.VLaunch, Dropped: w.Dropped, Harmless: game.IsHarmless(d.Section)})
		}
	}
	if len(weapons) == 1 {
		weapons[0].OnSensor = game.IsPassiveSensor(unit.Section)
	}
	return weapons
}
