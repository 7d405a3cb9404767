package install

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// isLitter reports whether a path is, or lies in, something like .DS_Store.
func isLitter(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), names.Litter) }

// markRedundant finds the archives from which the game loads nothing, and says why.
// standings are by priority.
func markRedundant(ctx context.Context, f *vfs.FS, standings []Standing) {
	contributes := map[*vfs.Source]bool{}
	// coveredBy holds, for each source, the winners that hide its copies.
	coveredBy := map[*vfs.Source][]vfs.Layer{}
	for _, winner := range f.List(".", true) {
		name := winner.Path()
		if isLitter(name) || NeverRead(f.Profile(), name) != "" {
			continue
		}
		contributes[winner.Source] = true
		for _, l := range f.Layers(name)[1:] {
			coveredBy[l.Source] = append(coveredBy[l.Source], winner)
		}
	}
	for _, s := range f.Sources() {
		if s.Reader != nil && !contributes[s] {
			standings[s.Priority].explain(ctx, coveredBy[s])
		}
	}
}

// explain is for an archive that wins no file. It is still worth keeping if the copies that beat its own are damaged.
func (s *Standing) explain(ctx context.Context, covers []vfs.Layer) {
	var damaged []vfs.Layer
	for _, winner := range covers {
		if !slices.Contains(s.CoveredBy, winner.Source.Name) {
			s.CoveredBy = append(s.CoveredBy, winner.Source.Name)
		}
		if tree.FromLayer(winner).CopyTo(ctx, io.Discard) != nil {
			damaged = append(damaged, winner)
		}
	}
	s.AddsNothing = len(damaged) == 0
	switch {
	case len(damaged) > 0:
		s.Note = fmt.Sprintf("keep it: %s hides it but is damaged in %s that both have, such as %s",
			damaged[0].Source.Name, words.Count(len(damaged), "file"), damaged[0].Path())
	case len(covers) == 0:
		s.Note = "adds nothing, as it holds no file that the game reads"
	default:
		s.Note = "adds nothing, as all its files are covered by " + strings.Join(s.CoveredBy, ", ")
	}
}
