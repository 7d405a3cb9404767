package check

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

func sideTable(p *pass) {
	doc := p.GameData(game.SideData)
	if doc == nil || doc.Err != nil {
		return
	}
	sides := p.Sides()
	switch {
	case len(sides) == 0:
		p.at(sideBroken, doc.File, 1, "the file has no [SIDE0], so the game crashes", "start from a copy of the game's own file, since this one replaces all of it")
	case len(sides) > game.SideRoom:
		p.at(sideBroken, doc.File, sides[game.SideRoom].Line, fmt.Sprintf("the game has room for %d sides; the rest overwrite other memory, and it crashes or hangs", game.SideRoom),
			"remove this side and any after it")
	}
	for i, section := range sides {
		s := side{SideInfo: game.ReadSide(section), file: doc.File, section: section, playable: i < game.PlayableSides}
		sideAreas(p, s)
		sideFont(p, s)
		sidePanels(p, s)
		sideFiles(p, s)
		sideCommander(p, doc.File, section)
	}
	listGaps(p, doc)
}

type side struct {
	*game.SideInfo
	file     vfs.Layer
	section  *tdf.Section
	playable bool
}

// onSide records a finding on a key of a side, or on all of it if it has no such key.
func (p *pass) onSide(rule Rule, s side, key, problem, fix string) {
	f, _ := s.section.Lookup(key)
	p.at(rule, s.file, max(f.Line, s.section.Line), fmt.Sprintf("[%s] %s", s.section.Name, problem), fix).SectionLine = s.section.Line
}

// ifPlayed is the rule for what the game wants only of the player's own side.
func (s side) ifPlayed() Rule {
	if s.playable {
		return sideBroken
	}
	return sideBroken.as(Warning)
}

func sideAreas(p *pass, s side) {
	var absent []string
	for _, area := range game.SideAreas {
		if s.section.Child(area) == nil {
			absent = append(absent, "["+area+"]")
		}
	}
	if len(absent) > 0 {
		p.onSide(gameData, s, "", "has no "+words.Some(absent, 5)+", so the game exits as it starts", "copy what it lacks from another side")
	}
}

// namedBySide finds the file that a key names. If the key is set and the file is not usable, it reports that.
func namedBySide(p *pass, rule Rule, s side, key string, folder *game.Folder, value string) (file catalog.Node, usable bool) {
	if _, set := s.section.Lookup(key); !set {
		return file, false
	}
	switch file = p.FileFor(catalog.Text, folder, value); {
	case file.Usable():
	case p.Unknown(file) && value != "":
		p.notChecked++
	default:
		p.onSide(rule, s, key, fmt.Sprintf("names the %s %s, which is missing or empty, so the game exits as it starts", key, brief(file.Name)),
			didYouMean(p.nearest(shelf{folder: folder}, value), "add the file"))
	}
	return file, file.Usable()
}

func sideFont(p *pass, s side) {
	if _, set := s.section.Lookup("font"); !set {
		p.onSide(gameData.as(Warning), s, "", "names no font for its panels", "add font=console;")
	}
	namedBySide(p, gameData, s, "font", game.Fonts, s.Font)
}

func sidePanels(p *pass, s side) {
	if _, set := s.section.Lookup("intgaf"); !set && hasInterface.of(p) {
		p.onSide(s.ifPlayed(), s, "", "has no intgaf, so a battle as this side crashes the game", "name the file of its panels, as in intgaf=ARMINT;")
	}
	file, usable := namedBySide(p, sideBroken, s, "intgaf", game.Anims, s.IntGAF)
	if !usable || p.quick {
		return
	}
	// This does not go by p.deep: a side may come to name a file that has not changed.
	if found, _ := inspected(p, "flaw", file.File, inspectAnimation); found != nil && found.severity == Error {
		p.onSide(sideBroken, s, "intgaf", "names the intgaf "+brief(file.Name)+", which is damaged, so the game crashes", saveAgain)
	} else if absent := absentSequences(p, file.File, game.SidePanels); absent != "" {
		p.onSide(s.ifPlayed(), s, "intgaf", fmt.Sprintf("names the intgaf %s, which has no %s, so a battle as this side crashes the game", brief(file.Name), absent),
			"add what it lacks to that file")
	}
}

// sideFiles looks at the files that a side's prefix names. No menu leads to those of a side that is not playable.
func sideFiles(p *pass, s side) {
	if !s.playable {
		return
	}
	var absent []string
	for _, f := range s.Files() {
		if file := p.FileFor(catalog.Text, f.Folder, f.Name); file.Found() {
			engineFile(p, f, file.File)
		} else {
			absent = append(absent, file.Name)
		}
	}
	if len(absent) > 0 && hasInterface.of(p) {
		rule := sideBroken
		if p.isBase(s.file.Source) || hasBasePrefix(p, s) && p.profile.Folders.GUIs == game.GUIs.Stock() {
			rule = sideBroken.as(Warning) // the install lacks them, whatever a mod does
		}
		p.onSide(rule, s, "nameprefix", "lacks files that its nameprefix names, and the game stops when it wants one: "+words.Some(absent, len(absent)),
			"add them as copies of another side's, or correct the prefix")
	}
}

// hasBasePrefix reports whether a side of the base game has the same prefix.
func hasBasePrefix(p *pass, s side) bool {
	return slices.ContainsFunc(p.FS.Layers(s.file.Path()), func(l vfs.Layer) bool {
		return p.isBase(l.Source) && slices.ContainsFunc(p.Doc(l).Text.Sections, func(other *tdf.Section) bool {
			return s.NamePrefix != "" && names.Equal(game.ReadSide(other).NamePrefix, s.NamePrefix)
		})
	})
}

func sideCommander(p *pass, file vfs.Layer, side *tdf.Section) {
	f, _ := side.Lookup("commander")
	if f.Value == "" || p.Find(catalog.Unit, f.Value) != nil {
		return
	}
	if p.Partial {
		p.notChecked++
		return
	}
	guess := p.nearest(shelf{kind: catalog.Unit}, f.Value)
	about := p.at(gameData.as(Warning), file, f.Line, fmt.Sprintf("the commander of [%s], %s, is no unit, so that side has nothing to start with", side.Name, brief(f.Value)),
		didYouMean(guess, "name a unit"))
	*about = Topic{Key: f.Key, SectionLine: side.Line, Other: Party{Kind: catalog.Unit, Name: f.Value}}
}
