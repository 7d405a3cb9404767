package check

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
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

// meteorDefault follows the game, which reads [Default] for every map that lacks a whole shower of its own.
func meteorDefault(p *pass) {
	doc := p.GameData(game.Meteors)
	if doc == nil || doc.Err != nil {
		return
	}
	shower := doc.Text.Child("Default")
	if shower == nil {
		return
	}
	for _, k := range game.SchemaKeys.All() {
		if _, set := shower.Lookup(k.Name); strings.HasPrefix(k.Name, "Meteor") && (!set || k.Numeric() && k.Number(shower) == 0) {
			p.at(gameData, doc.File, shower.Line, fmt.Sprintf("[Default] has no %s, so the game exits as it loads a map", k.Name),
				"set it, even if no map has meteors; a number must not be 0")
		}
	}
}

func hollowTables(p *pass) {
	const fix = "start from a copy of the game's own file, since this one replaces all of it"
	if doc := p.GameData(game.SoundClasses); doc != nil && doc.Err == nil && len(doc.Text.Sections) == 0 {
		p.at(gameData, doc.File, 0, "the file has no sound class, so the game crashes when a unit is to make a sound", fix)
	}
	doc := p.GameData(game.SightLines)
	if doc == nil || doc.Err != nil {
		return
	}
	switch tables := doc.Text.Child("TABLEINFO").Int("numtables", 0); {
	case tables <= 0:
		p.at(gameData, doc.File, 0, "the file has no [TABLEINFO] with a numtables, so a battle with line of sight crashes the game", fix)
	case doc.Text.Child(fmt.Sprint("TABLE", tables)) == nil:
		p.at(gameData.as(Warning), doc.File, 0, fmt.Sprintf("the file has no [TABLE%d], so the units that see furthest are blind", tables), "add the tables up to numtables")
	}
}
