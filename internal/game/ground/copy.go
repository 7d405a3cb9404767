package ground

import "slices"

// On returns a copy of the passage for g, a clone of its ground in which nothing has changed yet.
func (p *Passage) On(g *Ground) *Passage {
	return &Passage{Class: p.Class, ground: g, going: slices.Clone(p.going)}
}
