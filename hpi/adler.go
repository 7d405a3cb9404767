package hpi

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

// adlers gathers what reading one file has shown of its zlib streams' sums.
type adlers struct{ missing, wrong atomic.Bool }

func (a *adlers) note(e *Entry, state sqsh.Adler) {
	switch state {
	case sqsh.AdlerSound:
	case sqsh.AdlerMissing:
		a.missing.Store(true)
	case sqsh.AdlerWrong:
		a.wrong.Store(true)
		e.archive.doubtful.Store(e, true)
	}
}

var errWrongAdler = errors.New("bad checksum: the Adler-32 is wrong; the game reads the file all the same, but it may be damaged")

// Warnings has an [*Error] for each file that has so far been read in spite of
// a wrong Adler-32, as the games read it. They are in the order of their paths.
func (r *Reader) Warnings() []error {
	var warnings []error
	for e := range r.doubtful.Range {
		warnings = append(warnings, e.(*Entry).blame(errWrongAdler))
	}
	slices.SortFunc(warnings, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return warnings
}
