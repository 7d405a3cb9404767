package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/tdf"
)

// definitions reports on the text of the files that the game reads at start-up.
func (c *checker) definitions() {
	for _, kind := range catalog.Kinds {
		for _, doc := range c.Docs(kind) {
			if kind != catalog.Weapon || !c.Kingdoms() && !doc.File.Dropped(c.profile) {
				c.syntax(doc)
			}
		}
	}
	for _, doc := range c.Downloads() {
		c.syntax(doc)
	}
	for _, name := range []string{"sidedata.tdf", "moveinfo.tdf", "sound.tdf"} {
		if doc := c.GameData(name); doc != nil {
			c.syntax(doc)
		}
	}
	for _, d := range c.Winners(catalog.Feature) {
		for _, hidden := range d.Hides {
			if loser := hidden.Doc.File; loser.Source.Mod && loser.Source != d.Doc.File.Source && !c.Kingdoms() && !hidden.SameAs(d) {
				c.at(shadowed, loser, hidden.Line(), fmt.Sprintf("the game never uses this definition of the feature %s: it finds the one in %s first", d.Name, d.Where()),
					"give the feature a name of its own, or use the same path as the other file and rank above it")
			}
		}
	}
	if !c.Kingdoms() {
		c.numbers(catalog.Unit)
		c.numbers(catalog.Weapon)
	}
}

func (c *checker) syntax(doc *catalog.Doc) {
	for _, s := range doc.Text.Suspects {
		c.inText(tdfSuspect, doc, s.Line, s.Message, s.Fix)
	}
	mistake, isSyntax := errors.AsType[*tdf.SyntaxError](doc.Err)
	_, inArchive := errors.AsType[*hpi.Error](doc.Err)
	switch {
	case isSyntax && c.Kingdoms():
		c.inText(tdfSyntax, doc, mistake.Line, "the file does not parse: "+mistake.Message, mistake.Fix)
	case isSyntax:
		c.inText(tdfSyntax, doc, mistake.Line, "the game exits when it reads this file: "+mistake.Message, mistake.Fix)
	case errors.Is(doc.Err, catalog.ErrTooLarge):
		c.at(limit.as(Warning), doc.File, 0, "the file is not checked: it is "+doc.Err.Error(), "split it")
	case doc.Err != nil && !inArchive: // corruption reports the rest
		c.at(archiveCorrupt, doc.File, 0, "the file cannot be read: "+doc.Err.Error(), "make it readable")
	}
}

// numbers reports words, and numbers with commas or letters in them, where a number belongs.
func (c *checker) numbers(kind catalog.Kind) {
	for _, d := range c.All(kind) {
		for _, f := range d.Section.Fields {
			// A value that has swallowed its neighbours is reported already.
			if f.Value == "" || tdf.IsNumber(f.Value) || strings.ContainsAny(f.Value, "=}\n") {
				continue
			}
			if k := c.Keys(kind).Find(f.Key); k == nil || k.Unread || !k.Numeric() {
				continue
			}
			if last, _ := d.Section.Lookup(f.Key); last == f {
				c.on(tdfSuspect, d, f.Key, fmt.Sprintf("%s needs a number, and the game reads %.40q as %g", f.Key, f.Value, tdf.ParseFloat(f.Value)),
					"write plain digits, with a dot for decimals")
			}
		}
	}
}
