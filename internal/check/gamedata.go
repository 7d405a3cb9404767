package check

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

func requiredTables(p *pass) {
	requiredTable(p, game.SideData)
	requiredTable(p, game.MoveInfo)
}

func classKeys(p *pass) {
	if doc := p.GameData(game.MoveInfo); doc != nil {
		for _, s := range doc.Text.Sections {
			topic := Topic{Kind: catalog.MovementClass, Name: s.Value("Name"), SectionLine: s.Line}
			sectionKeys(p, block{doc: doc, section: s, table: game.ClassKeys, topic: topic, owner: "[" + brief(s.Name) + "]"})
		}
	}
}

func sideTable(p *pass) {
	if doc := p.GameData(game.SideData); doc != nil && doc.Err == nil {
		for _, side := range p.Sides() {
			sideData(p, doc, side)
		}
		listGaps(p, doc)
	}
}

// listGaps reports, in each of the computer player's lists, the first entry that comes after a gap.
func listGaps(p *pass, doc *catalog.Doc) {
	lists := doc.Text.Child(game.BuildLists)
	if lists == nil {
		return
	}
	for _, list := range lists.Sections {
		reached := len(catalog.BuildList(list))
		for _, f := range list.Fields {
			if n, ok := strings.CutPrefix(names.Fold(f.Key), game.BuildListKey); ok && int(tdf.ParseInt(n)) > reached && f.Value != "" {
				p.at(tdfSuspect, doc.File, f.Line, fmt.Sprintf("the game stops reading the list of %s where %s%d is missing, so it ignores %s and any later entry",
					brief(list.Name), game.BuildListKey, reached+1, brief(f.Value)), "number the entries without a gap")
				break
			}
		}
	}
}

func requiredTable(p *pass, name string) {
	file := p.FileFor(catalog.Text, game.GameData, name)
	switch {
	case file.Usable():
	case file.Found():
		p.at(gameData, file.File, 0, "the file is empty, and the game does not start without it", "delete it, so that the game's own copy shows again")
	case !p.alone():
		// A few add-ons in a folder are no game yet, and lack all of these files.
		if witness := p.GameData(game.InterfaceSounds); witness != nil {
			p.add(gameData, witness.File.Source, file.Name, 0, "the file is missing, and the game does not start without it", "restore it from the game's own archives")
		}
	}
}

func sideData(p *pass, doc *catalog.Doc, side *tdf.Section) {
	report := func(line int, problem, fix string) {
		p.at(gameData, doc.File, line, fmt.Sprintf("[%s] %s, so the game exits as it starts", side.Name, problem), fix).SectionLine = side.Line
	}
	if side.Child("LOGO") == nil {
		report(side.Line, "has no [LOGO]", "copy that section from another side")
	}
	font, _ := side.Lookup("font")
	switch file := p.FileFor(catalog.Text, game.Fonts, font.Value); {
	case font.Value == "":
		report(side.Line, "names no font", "add font=console;")
	case file.Usable():
	case !file.Found() && p.Partial:
		p.notChecked++
	default:
		report(font.Line, "names the font "+brief(file.Name)+", which is missing or empty", didYouMean(p.nearest(shelf{folder: game.Fonts}, font.Value), "add the font"))
	}
	sideCommander(p, doc.File, side)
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
