package check

import (
	"sync/atomic"

	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// verdictOnCopy is the verdict on a copy against one winner.
type verdictOnCopy struct {
	winner filememo.ID
	equal  bool
}

// sameAsWinner compares two copies of a file, and remembers the verdict while both stay as
// they are: a watched build checks one mod against one install at each save. What does not read differs.
func (c *checker) sameAsWinner(winner, loser vfs.Layer) bool {
	last := filememo.Get(c.Memo, "against the winner", loser, func() *atomic.Pointer[verdictOnCopy] { return new(atomic.Pointer[verdictOnCopy]) })
	id := filememo.Identify(winner)
	if known := last.Load(); known != nil && known.winner == id {
		return known.equal
	}
	equal, err := compare.Equal(c.ctx, tree.FromLayer(winner), tree.FromLayer(loser))
	if err != nil {
		return false
	}
	last.Store(&verdictOnCopy{winner: id, equal: equal})
	return equal
}

// equalCopies tells for each copy of a file whether it has the winner's bytes.
func (c *checker) equalCopies(winner vfs.Layer) map[vfs.Layer]bool {
	equal := map[vfs.Layer]bool{}
	for _, l := range c.FS.Layers(winner.Path())[1:] {
		equal[l] = c.sameAsWinner(winner, l)
	}
	return equal
}
