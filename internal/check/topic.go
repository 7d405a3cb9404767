package check

import (
	"image"
	"sort"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Topic is what a finding is about, for programs that show it beside the
// thing or mend it. What does not apply is zero.
type Topic struct {
	// Kind and Name are those of the definition. For a download entry they are its product's.
	Kind catalog.Kind
	Name string
	// Key is the key at fault, which may be absent from the file. One of [DAMAGE] has "DAMAGE/" in front.
	Key string
	// SectionLine is where the top-level section at fault starts in the finding's file.
	SectionLine int
	// Other is the second party: what is missing, the rival for an ID or a button, or the builder.
	Other Party
	// Cause tells apart those findings of a rule that take a repair of their own.
	Cause Cause
	// Proposed is what the advice proposes, where a repair needs it.
	Proposed Proposal
	// Spot is the place on a map, in pixels, if HasSpot is set.
	Spot    image.Point
	HasSpot bool
}

// Cause is a particular reason for a finding.
type Cause string

// The causes.
const (
	ByteOrderMark   Cause = "byte-order-mark" // UTF-8's
	UTF16           Cause = "utf-16"
	BareCR          Cause = "bare-cr" // lines end in CR alone
	FinalCtrlZ      Cause = "final-ctrl-z"
	EmptyValue      Cause = "empty-value"
	OneWord         Cause = "one-word"          // in a Category
	NoSection       Cause = "no-section"        // of a download file
	TooManySections Cause = "too-many-sections" // of a download file
	TooManyOffers   Cause = "too-many-offers"   // for one builder
	TooManyListed   Cause = "too-many-listed"   // in a section of [CANBUILD]
)

// Party is a definition or a file. Source and Path are empty if the install lacks it.
type Party struct {
	Kind         catalog.Kind
	Name         string
	Source, Path string
}

// Proposal is what a [Repair] takes to end a finding. At most one field is set.
type Proposal struct {
	// Value is a new value for the key.
	Value string
	// Path is where the file belongs.
	Path string
}

func (t *Topic) set(d *catalog.Def, key string) {
	t.Kind, t.Name, t.Key, t.SectionLine = d.Kind, d.Name, key, d.Line()
}

func party(n catalog.Node) Party {
	p := Party{Kind: n.Kind, Name: n.Name}
	if n.Found() {
		p.Source, p.Path = n.File.Source.Name, n.File.Path()
	}
	return p
}

// Concerns reports whether the finding is about a definition, as either party.
func (f Finding) Concerns(kind catalog.Kind, name string) bool {
	own, other := f.About, f.About.Other
	return own.Kind == kind && names.Equal(own.Name, name) || other.Kind == kind && names.Equal(other.Name, name)
}

// inText records a finding on a line of a text file, and so on the definition there, if any.
func (p *pass) inText(rule Rule, doc *catalog.Doc, line int, message, fix string) *Topic {
	about := p.at(rule, doc.File, line, message, fix)
	if defs := doc.Defs; len(defs) > 0 {
		after := sort.Search(len(defs), func(i int) bool { return defs[i].Line() > line })
		about.set(defs[max(0, after-1)], "")
	}
	return about
}
