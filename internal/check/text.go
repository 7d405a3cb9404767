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

func startupTexts(p *pass) {
	for _, kind := range catalog.Kinds {
		for _, doc := range p.Docs(kind) {
			if kind != catalog.Weapon || !p.Kingdoms() && !doc.File.Dropped(p.profile) {
				syntax(p, doc)
			}
		}
	}
	if other := p.OtherBalance(); other != nil {
		for _, doc := range other.Docs(catalog.Unit) {
			syntax(p, doc)
		}
	}
	for _, doc := range p.Downloads() {
		syntax(p, doc)
	}
	for _, name := range game.StartupFiles {
		if doc := p.GameData(name); doc != nil {
			syntax(p, doc)
		}
	}
}

func hiddenFeatures(p *pass) {
	for _, d := range p.Winners(catalog.Feature) {
		for _, hidden := range d.Hides {
			if loser := hidden.Doc.File; loser.Source.Mod && loser.Source != d.Doc.File.Source && !hidden.SameAs(d) {
				p.at(shadowed, loser, hidden.Line(), fmt.Sprintf("the game never uses this definition of the feature %s: it finds the one in %s first", d.Name, d.Where()),
					"give the feature a name of its own, or use the same path as the other file and rank above it")
			}
		}
	}
}

// syntax reports what the parser found in a file.
func syntax(p *pass, doc *catalog.Doc) {
	mistake, isSyntax := errors.AsType[*tdf.SyntaxError](doc.Err)
	var cause Cause
	if isSyntax || len(doc.Text.Suspects) > 0 {
		cause = causeIn(p, doc)
	}
	for i, s := range doc.Text.Suspects {
		about := p.inText(tdfSuspect, doc, s.Line, s.Message, s.Fix)
		if i == 0 && cause != FinalCtrlZ {
			about.Cause = cause
		}
	}
	switch {
	case isSyntax && p.Kingdoms():
		p.inText(tdfSyntax, doc, mistake.Line, "the file does not parse: "+mistake.Message, mistake.Fix).Cause = cause
	case isSyntax:
		p.inText(tdfSyntax, doc, mistake.Line, "the game exits when it reads this file: "+mistake.Message, mistake.Fix).Cause = cause
	case errors.Is(doc.Err, catalog.ErrTooLarge):
		p.at(limit.as(Warning), doc.File, 0, "the file is not checked: it is "+doc.Err.Error(), "split it")
	case doc.Err != nil && !isCorruption(doc.Err):
		p.at(archiveCorrupt, doc.File, 0, "the file cannot be read: "+doc.Err.Error(), "make it readable")
	}
}

// causeIn returns what is wrong with the way in which a text file was saved, if anything.
func causeIn(p *pass, doc *catalog.Doc) Cause {
	return filememo.Get(p.Memo, "cause", doc.File, func() (cause Cause) {
		// A file that cannot be read has no such cause.
		_ = p.Read(doc.File, func(data []byte) error {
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
