package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// block is a section whose keys are checked against a table.
type block struct {
	doc     *catalog.Doc
	section *tdf.Section
	table   *game.Table
	topic   Topic  // whose Key is what stands before each key
	owner   string // as a message names it
}

func blockOf(d *catalog.Def, s *tdf.Section, table *game.Table) block {
	b := block{doc: d.Doc, section: s, table: table, owner: brief(d.Name)}
	b.topic.set(d, "")
	return b
}

func (p *pass) onField(rule Rule, b *block, f tdf.Field, message, fix string) {
	about := p.at(rule, b.doc.File, f.Line, message, fix)
	*about = b.topic
	about.Key += f.Key
}

func definitionKeys(p *pass) {
	for _, kind := range []catalog.Kind{catalog.Unit, catalog.Weapon, catalog.Feature} {
		for _, doc := range p.Docs(kind) {
			if doc.File.Source.Mod || p.touched(doc.File) {
				keysIn(p, doc, kind)
			}
			outsideBraces(p, doc, kind)
		}
	}
	for _, doc := range p.Downloads() {
		for _, s := range doc.Text.Sections {
			topic := Topic{Kind: catalog.Unit, Name: s.Value("UNITNAME"), SectionLine: s.Line}
			sectionKeys(p, block{doc: doc, section: s, table: game.OfferKeys, topic: topic, owner: "[" + brief(s.Name) + "]"})
		}
	}
}

// keysIn checks the keys of a file's definitions, and keeps what it finds for later mounts.
func keysIn(p *pass, doc *catalog.Doc, kind catalog.Kind) {
	found := catalog.FromText(doc, "keys of "+string(kind), func() []*Finding {
		own := p.part()
		for _, d := range doc.Defs {
			sectionKeys(own, blockOf(d, d.Section, p.Keys(kind)))
		}
		return own.findings
	})
	for _, f := range found {
		*p.at(Rule{ID: f.Rule, Severity: f.Severity}, doc.File, f.Line, f.Message, f.Fix) = f.About
	}
}

// outsideBraces reports what a definition file holds where the game does not look.
func outsideBraces(p *pass, doc *catalog.Doc, kind catalog.Kind) {
	if doc.Err != nil || len(doc.Text.Suspects) > 0 || len(doc.Defs) == 0 {
		return // it follows from a mistake that has its finding
	}
	for _, f := range doc.Text.Fields {
		if k := p.Keys(kind).Find(f.Key); k != nil && !k.Unread {
			p.inText(tdfSuspect, doc, f.Line, fmt.Sprintf("%s stands outside the %s's braces, so the game ignores it", f.Key, kind), "move it before the closing }")
		}
	}
	if kind != catalog.Unit {
		return
	}
	first := doc.Defs[0].Section
	for _, s := range doc.Text.Sections {
		if s != first && names.Equal(s.Name, first.Name) {
			p.inText(tdfSuspect, doc, s.Line, fmt.Sprintf("the game reads only a file's first [UNITINFO], so it ignores this one, for %s", brief(s.Value("UnitName"))),
				"give each unit a file of its own, named after it")
		}
	}
}

// sectionKeys checks each key of a section that the game would read, or that was meant to be one.
func sectionKeys(p *pass, b block) {
	if b.section == nil {
		return
	}
	// These have room for any real section without allocating. last[i] is the place of the field that counts for set[i].
	set, last := make([]*game.Key, 0, 128), make([]int, 0, 128)
	var unknown []int
	// Backwards, since the game reads the last of a repeated key.
	for i := len(b.section.Fields) - 1; i >= 0; i-- {
		f := b.section.Fields[i]
		k := b.table.Find(f.Key)
		if k != nil && k.Localized && !k.Unread {
			shownText(p, &b, f)
		}
		switch {
		case k == nil:
			unknown = append(unknown, i)
		case k.Unread || len(f.Key) != len(k.Name): // the latter is a translation
		case slices.Contains(set, k):
			repeated(p, &b, k, f, b.section.Fields[last[slices.Index(set, k)]])
		default:
			set, last = append(set, k), append(last, i)
			keyValue(p, &b, k, f)
		}
	}
	for _, i := range unknown {
		strayKey(p, &b, b.section.Fields[i], set)
	}
}

// shownText reports text for players that an editor has saved as UTF-8.
func shownText(p *pass, b *block, f tdf.Field) {
	stored, err := names.CodePage{}.Encode(f.Value)
	if err != nil || len(stored) == len(f.Value) || !utf8.ValidString(stored) || misread(stored) {
		return
	}
	p.onField(tdfSuspect, b, f, fmt.Sprintf("%s is saved as UTF-8, so the game shows %q as %q", f.Key, brief(stored), brief(f.Value)),
		`save the file as "ANSI" (Windows-1252)`)
}

// keyGuess identifies the search for the key that an unknown one was meant to be.
type keyGuess struct {
	table *game.Table
	key   string
}

// keyMeant returns the key that is nearest to an unknown one, or nil.
func keyMeant(p *pass, table *game.Table, key string) *game.Key {
	return p.facts.Get(keyGuess{table: table, key: key}, func() any {
		var known []string
		for _, k := range table.All() {
			known = append(known, k.Name)
		}
		return table.Find(near.Among(key, known))
	}).(*game.Key)
}

func strayKey(p *pass, b *block, f tdf.Field, set []*game.Key) {
	if !b.table.Complete || misread(f.Key) || strings.ContainsAny(f.Key, "\r\n") {
		return
	}
	if problem, fix := foreignKey(b.table, f); problem != "" {
		p.onField(unknownKey, b, f, fmt.Sprintf("%s has the key %s, which the game ignores: %s", b.owner, f.Key, problem), fix)
		return
	}
	meant := keyMeant(p, b.table, f.Key)
	if meant == nil || meant.Unread {
		return
	}
	message := fmt.Sprintf("%s has the key %s, which the game does not know and ignores; it knows %s", b.owner, f.Key, meant.Name)
	if slices.Contains(set, meant) {
		p.onField(unknownKey.as(Note), b, f, message, "delete it; "+meant.Name+" is set already")
		return
	}
	p.onField(unknownKey, b, f, message, "write "+meant.Name)
}

// foreignKey explains a key of a unit that is no slip of the pen but a wrong idea of the game.
func foreignKey(table *game.Table, f tdf.Field) (problem, fix string) {
	if table != game.UnitKeys || f.Value == "" || f.Value == "0" {
		return "", ""
	}
	if slot, ok := strings.CutPrefix(names.Fold(f.Key), "weapon"); ok && tdf.ParseInt(slot) > game.Slots {
		return "a unit has three weapons at most", "use Weapon1 to Weapon3"
	}
	if names.Equal(f.Key, "wter_BadTargetCategory") {
		return "the third weapon's key starts with wspe_", "write wspe_BadTargetCategory"
	}
	if k := game.WeaponKeys.Find(f.Key); k != nil && !k.Unread {
		return "it is a key of weapons", "move it to the weapon's section"
	}
	return "", ""
}

func repeated(p *pass, b *block, k *game.Key, earlier, last tdf.Field) {
	const fix = "delete the one that is not meant"
	if names.Equal(earlier.Value, last.Value) || k.Numeric() && k.Read(earlier.Value) == k.Read(last.Value) {
		p.onField(repeatedKey.as(Note), b, earlier, fmt.Sprintf("%s sets %s again further down, to the same value", b.owner, earlier.Key), "delete one of them")
		return
	}
	p.onField(repeatedKey, b, earlier, fmt.Sprintf("%s sets %s again further down, so the game reads %q and not this %q",
		b.owner, earlier.Key, brief(last.Value), brief(earlier.Value)), fix)
}

// keyValue reports what the game reads as something other than it looks.
func keyValue(p *pass, b *block, k *game.Key, f tdf.Field) {
	if !k.Numeric() || f.Value == "" {
		return
	}
	read := k.Read(f.Value)
	switch {
	case !tdf.IsNumber(f.Value):
		if misread(f.Value) {
			return
		}
		fix := "write plain digits, with a dot for decimals"
		if k.Type == game.Flag {
			fix = "write 1 for on, or 0 for off"
		}
		p.onField(tdfSuspect, b, f, fmt.Sprintf("%s needs a number, and the game reads %.40q as %s", f.Key, f.Value, k.Format(read)), fix)
	case k.Overflows(f.Value):
		p.onField(tdfSuspect, b, f, fmt.Sprintf("%s=%s is outside what the game can hold, so it reads %s", f.Key, brief(f.Value), k.Format(read)),
			fmt.Sprintf("write a number from 0 to %s", k.Format(k.Largest())))
	case read != 0 || tdf.ParseFloat(f.Value) == 0:
	case k.Type == game.Flag:
		p.onField(tdfSuspect, b, f, fmt.Sprintf("%s=%s is off: the game tests only a flag's lowest bit", f.Key, brief(f.Value)), "write 1 for on, or 0 for off")
	case k.Type == game.Integer:
		rule := tdfSuspect
		if k.Name == "WaterLine" {
			rule = rule.as(Note) // the unit floats less than a pixel higher
		}
		p.onField(rule, b, f, fmt.Sprintf("%s needs a whole number, and the game reads %s as 0", f.Key, brief(f.Value)), "write a whole number")
	}
}
