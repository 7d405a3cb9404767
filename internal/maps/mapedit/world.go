package mapedit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game/ground"
)

// Rim returns the height that most of the cells along the edge have, give or take a few.
func (g *Grid) Rim() int {
	var heights []int
	for cell := range ground.Cells(g.CellBounds()) {
		if !cell.In(g.CellBounds().Inset(1)) {
			heights = append(heights, g.Corner(cell.X, cell.Y))
		}
	}
	return commonest(heights)[0].height
}

// level is a height, and how many of something lie near it.
type level struct{ height, sections int }

// commonest gathers heights that tanks would not tell apart. The largest group is first.
func commonest(heights []int) (levels []level) {
	const near = 4
	var counts [256]int
	for _, h := range heights {
		counts[h]++
	}
	for slices.Max(counts[:]) > 0 {
		l := level{height: slices.Index(counts[:], slices.Max(counts[:]))}
		for h := max(0, l.height-near); h <= min(255, l.height+near); h++ {
			l.sections, counts[h] = l.sections+counts[h], 0
		}
		levels = append(levels, l)
	}
	slices.SortStableFunc(levels, func(a, b level) int { return b.sections - a.sections })
	return levels
}

// world is the sections of one that can be read.
type world []sectionHeights

type sectionHeights struct {
	path           string
	low, high, rim int
}

func (l *Library) readWorld(ctx context.Context, name string) (world, error) {
	sections := slices.DeleteFunc(l.Sections(), func(s SectionEntry) bool { return !names.Equal(s.World, name) })
	read, err := parallel.Map(ctx, len(sections), func(i int) sectionHeights {
		piece, err := l.Section(sections[i].Path)
		if err != nil {
			return sectionHeights{}
		}
		low, high := piece.Span()
		return sectionHeights{path: sections[i].Path, low: low, high: high, rim: piece.Rim()}
	})
	read = slices.DeleteFunc(read, func(s sectionHeights) bool { return s.path == "" })
	if err == nil && len(read) == 0 {
		err = fmt.Errorf("the install has no sound sections of a world called %q; its worlds are %s", name, cmp.Or(strings.Join(l.Worlds(), ", "), "none at all"))
	}
	return read, err
}

// levels returns the heights of the sections' rims that are dry land.
func (w world) levels() []level {
	var rims []int
	for _, s := range w {
		if s.rim > usualSea {
			rims = append(rims, s.rim)
		}
	}
	return commonest(rims)
}

// flattest returns the path of the section that best serves as open ground at a height.
func (w world) flattest(height int) string {
	flaw := func(s sectionHeights) int {
		flaw := 4*(s.high-s.low) + max(s.rim-height, height-s.rim)/32
		if s.low <= usualSea {
			flaw += 60 // it may be the sea floor
		}
		if !strings.Contains(names.Fold(s.path), "flat") {
			flaw += 30
		}
		return flaw
	}
	return slices.MinFunc(w, func(a, b sectionHeights) int { return flaw(a) - flaw(b) }).path
}
