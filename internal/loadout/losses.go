package loadout

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// Loss is a mod's file that the game does not load.
type Loss struct {
	File, Winner vfs.Layer
	// Order is the rule by which it loses. Kingdoms goes by date, whichever order the install is shown in.
	Order vfs.Order
}

// Losses lists the mods' files, in the folders that the game reads, that lose to a different copy.
func (v *Loadout) Losses(ctx context.Context) ([]Loss, error) {
	// Indexing a large archive that has no rival would double the memory of a comparison.
	if len(v.FS.Sources()) < 2 {
		return nil, nil
	}
	profile, orders := v.FS.Profile(), []vfs.Order{v.FS.Order()}
	if profile.Engine == vfs.Kingdoms {
		orders = []vfs.Order{vfs.Date, v.FS.Order()}
	}
	var contested []vfs.Layer
	for _, s := range v.FS.Sources() {
		if !s.Mod {
			continue
		}
		for _, l := range v.FS.CopiesIn(s) {
			path := l.Path()
			if top, _, _ := strings.Cut(path, "/"); len(v.FS.Layers(path)) > 1 && game.FolderCalled(profile, top) != nil && v.IsShipped(l) {
				contested = append(contested, l)
			}
		}
	}
	losses, err := parallel.Map(ctx, len(contested), func(i int) Loss {
		own := contested[i]
		for _, order := range orders {
			winner, _ := v.FS.WinnerBy(own.Path(), order)
			if winner != own && (winner.Dropped(profile) || !v.Memo.SameAsWinner(ctx, winner, own)) {
				return Loss{File: own, Winner: winner, Order: order}
			}
		}
		return Loss{}
	})
	return slices.DeleteFunc(losses, func(l Loss) bool { return l == Loss{} }), err
}

// LossWarnings has a sentence for each mod that the game would skip, and for each that loses files.
func (v *Loadout) LossWarnings(ctx context.Context) (warnings []string, _ error) {
	losses, err := v.Losses(ctx)
	for _, s := range v.FS.Skipped() {
		if s.Mod && v.FS.Dir() != "" {
			warnings = append(warnings, DescribeSkip(s))
		}
	}
	for _, s := range v.FS.Sources() {
		own := slices.DeleteFunc(slices.Clone(losses), func(l Loss) bool { return l.File.Source != s })
		if len(own) > 0 {
			warnings = append(warnings, DescribeLosses(own))
		}
	}
	return warnings, err
}

// DescribeLosses sums up the losses of one mod, which has some.
func DescribeLosses(own []Loss) string {
	return fmt.Sprintf("as %s the mod loses %s to other copies, such as %s", own[0].File.Source.Name, words.Count(len(own), "file"), catalog.Where(own[0].Winner))
}

// DescribeSkip says why the game would pass over a mod.
func DescribeSkip(s vfs.Skipped) string {
	return fmt.Sprintf("the game does not mount %s: %s", s.Name, s.Reason)
}
