package check

import (
	"github.com/hapi/hapi/vfs"
)

// equalCopies tells for each copy of a file whether it has the winner's bytes.
func (c *checker) equalCopies(winner vfs.Layer) map[vfs.Layer]bool {
	equal := map[vfs.Layer]bool{}
	for _, l := range c.FS.Layers(winner.Path())[1:] {
		equal[l] = c.Memo.SameAsWinner(c.ctx, winner, l)
	}
	return equal
}
