package filememo

import (
	"context"
	"sync/atomic"

	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// verdictOnCopy is the verdict on a copy against one winner.
type verdictOnCopy struct {
	winner ID
	equal  bool
}

// SameAsWinner compares two copies of a file, and remembers the verdict while both stay as
// they are: a watched build checks one mod against one install at each save. What does not read differs.
func (s *Store) SameAsWinner(ctx context.Context, winner, loser vfs.Layer) bool {
	last := Get(s, "against the winner", loser, func() *atomic.Pointer[verdictOnCopy] { return new(atomic.Pointer[verdictOnCopy]) })
	id := Identify(winner)
	if known := last.Load(); known != nil && known.winner == id {
		return known.equal
	}
	equal, err := compare.Equal(ctx, tree.FromLayer(winner), tree.FromLayer(loser))
	if err != nil {
		return false
	}
	last.Store(&verdictOnCopy{winner: id, equal: equal})
	return equal
}
