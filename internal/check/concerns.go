package check

import (
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Index finds the findings that bear on a definition. It is safe for concurrent use.
type Index struct {
	report *Report
	cat    *catalog.Catalog
	// These hold places in the report's list.
	about, rival map[thing][]int
	// inFile has, by folded path, the findings that name no definition.
	inFile map[string][]int
}

type thing struct {
	kind catalog.Kind
	name string // folded
}

// Index prepares the report, which must be of cat, for many questions.
func (r *Report) Index(cat *catalog.Catalog) *Index {
	x := &Index{report: r, cat: cat, about: map[thing][]int{}, rival: map[thing][]int{}, inFile: map[string][]int{}}
	for i, f := range r.Findings {
		own := thing{kind: f.About.Kind, name: names.Fold(f.About.Name)}
		other := thing{kind: f.About.Other.Kind, name: names.Fold(f.About.Other.Name)}
		x.about[own] = append(x.about[own], i)
		x.rival[other] = append(x.rival[other], i)
		if f.About.Name == "" {
			x.inFile[names.Fold(f.Path)] = append(x.inFile[names.Fold(f.Path)], i)
		}
	}
	return x
}

// Of returns the findings about d or its file, and about all that it needs: a unit is
// unarmed if its weapon is lost, and a map stops the game if a feature on it lacks its model.
func (x *Index) Of(d *catalog.Def) *Report {
	own := thing{kind: d.Kind, name: names.Fold(d.Name)}
	found := slices.Concat(x.about[own], x.rival[own], x.inFile[names.Fold(d.Doc.File.Path())])
	seen := map[catalog.Node]bool{d.Node(): true}
	for queue := []catalog.Node{d.Node()}; len(queue) > 0; queue = queue[1:] {
		for _, ref := range x.cat.Needs(queue[0]) {
			// A mission's units have pages of their own.
			if seen[ref.To] || !ref.To.Found() || ref.To.Kind == catalog.Unit {
				continue
			}
			seen[ref.To] = true
			queue = append(queue, ref.To)
			found = x.appendNeeded(found, ref.To)
		}
	}
	slices.Sort(found)
	var findings []Finding
	for _, i := range slices.Compact(found) {
		findings = append(findings, x.report.Findings[i])
	}
	return x.report.With(findings)
}

// appendNeeded adds the findings that spoil n for whatever uses it.
func (x *Index) appendNeeded(found []int, n catalog.Node) []int {
	needed := thing{kind: n.Kind, name: names.Fold(n.Name)}
	found = append(found, x.about[needed]...)
	// A clash is reported on the party that should change, which may be the one that wins it.
	if n.Def != nil && x.cat.Played(n.Kind, n.Name) != n.Def {
		found = append(found, x.rival[needed]...)
	}
	for _, i := range x.inFile[names.Fold(n.File.Path())] {
		// A line of a file that many things share is about some other of them.
		if f := x.report.Findings[i]; f.Source == n.File.Source.Name && (f.Line == 0 || n.Name == n.File.Path()) {
			found = append(found, i)
		}
	}
	return found
}

// With returns a report of the same install that has only the given findings.
func (r *Report) With(findings []Finding) *Report { return r.with(pointersTo(findings)) }

func (r *Report) with(findings []*Finding) *Report {
	part := *r
	part.set(findings)
	return &part
}
