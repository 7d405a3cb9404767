package check

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/filememo"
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
	for _, name := range game.StartupFiles {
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
}

// syntax reports what the parser found in a file.
func (c *checker) syntax(doc *catalog.Doc) {
	mistake, isSyntax := errors.AsType[*tdf.SyntaxError](doc.Err)
	var cause Cause
	if isSyntax || len(doc.Text.Suspects) > 0 {
		cause = c.causeIn(doc)
	}
	for i, s := range doc.Text.Suspects {
		about := c.inText(tdfSuspect, doc, s.Line, s.Message, s.Fix)
		if i == 0 && cause != FinalCtrlZ {
			about.Cause = cause
		}
	}
	switch {
	case isSyntax && c.Kingdoms():
		c.inText(tdfSyntax, doc, mistake.Line, "the file does not parse: "+mistake.Message, mistake.Fix).Cause = cause
	case isSyntax:
		c.inText(tdfSyntax, doc, mistake.Line, "the game exits when it reads this file: "+mistake.Message, mistake.Fix).Cause = cause
	case errors.Is(doc.Err, catalog.ErrTooLarge):
		c.at(limit.as(Warning), doc.File, 0, "the file is not checked: it is "+doc.Err.Error(), "split it")
	case doc.Err != nil && !isCorruption(doc.Err):
		c.at(archiveCorrupt, doc.File, 0, "the file cannot be read: "+doc.Err.Error(), "make it readable")
	}
}

// causeIn returns what is wrong with the way in which a text file was saved, if anything.
func (c *checker) causeIn(doc *catalog.Doc) Cause {
	return filememo.Get(c.Memo, "cause", doc.File, func() (cause Cause) {
		// A file that cannot be read has no such cause.
		_ = c.Read(doc.File, func(data []byte) error {
			switch {
			case text.IsUTF16(data):
				cause = UTF16
			case text.Mark(data) != nil:
				cause = ByteOrderMark
			case bytes.Count(data, []byte("\r")) > bytes.Count(data, []byte("\r\n")) && bytes.Contains(data, []byte("//")):
				cause = BareCR
			case bytes.HasSuffix(bytes.TrimRight(data, "\x00 \t\r\n"), []byte("\x1a")):
				cause = FinalCtrlZ
			}
			return nil
		})
		return cause
	})
}
