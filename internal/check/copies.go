package check

import (
	"github.com/hapi/hapi/vfs"
)

// equalCopies tells for each copy of a file whether it has the winner's bytes.
func equalCopies(p *pass, winner vfs.Layer) map[vfs.Layer]bool {
	equal := map[vfs.Layer]bool{}
	for _, l := range p.FS.Layers(winner.Path())[1:] {
		equal[l] = p.Memo.SameAsWinner(p.ctx, winner, l)
	}
	return equal
}
