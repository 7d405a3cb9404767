package workspace

import (
	"context"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Loss is a file of the mod that the game would not load.
type Loss struct {
	Path string
	// Winner is the source of the copy that it would load.
	Winner string
	Cause  LossCause
}

// LossCause is why a file loses, and so what would help.
type LossCause string

// The causes.
const (
	// Outranked is the one that another name can mend.
	Outranked LossCause = "outranked"
	ToLoose   LossCause = "loose"
	ToEngine  LossCause = "engine"
	// ToNewer is Kingdoms' own rule, whatever order the install is shown in.
	ToNewer LossCause = "newer"
)

// losses lists the files that lose to a differing copy in landed, a mount with the mod at modPath.
func losses(ctx context.Context, landed *vfs.FS, modPath string, files []Change) ([]Loss, error) {
	orders := []vfs.Order{landed.Order()}
	if landed.Profile().Engine == vfs.Kingdoms {
		orders = []vfs.Order{vfs.Date, landed.Order()}
	}
	var lost []Loss
	for _, c := range files {
		for _, order := range orders {
			winner, ok := landed.WinnerBy(c.File.Path(), order)
			if !ok || winner.Source.Path == modPath {
				continue
			}
			// A rival that cannot be read still hides the mod's copy.
			if same, _ := compare.Equal(ctx, tree.FromLayer(c.File), tree.FromLayer(winner)); !same {
				lost = append(lost, Loss{Path: c.File.Path(), Winner: winner.Source.Name, Cause: causeOfLoss(winner, order)})
				break
			}
		}
	}
	return lost, ctx.Err()
}

func causeOfLoss(winner vfs.Layer, order vfs.Order) LossCause {
	switch {
	case winner.Source.Kind == vfs.Loose:
		return ToLoose
	case order == vfs.Date:
		return ToNewer
	case names.Ext(winner.Source.Name) == engineExtension:
		return ToEngine
	}
	return Outranked
}

// Proposal is a name under which the mod would fare better than under another.
type Proposal struct {
	Name string
	// Patched is set if Name is the engine's .gp3, which no other archive can beat.
	Patched bool
	// Instead is the other name, under which Lost files would lose.
	Instead string
	Lost    int
}

// propose returns a name that wins what the name tried has lost, or nil if no name would help.
func (w *Workspace) propose(ctx context.Context, f *vfs.FS, tried string, files []Change, lost []Loss) (*Proposal, error) {
	proposal := &Proposal{Instead: tried, Lost: len(lost)}
	outranked := false
	for _, loss := range lost {
		if loss.Cause == ToEngine {
			proposal.Name, proposal.Patched = loss.Winner, true
			return proposal, nil
		}
		outranked = outranked || loss.Cause == Outranked
	}
	if !outranked {
		return nil, nil
	}
	var winnable []string
	for _, c := range files {
		if c.Replaces.Source != nil && causeOfLoss(c.Replaces, f.Order()) == Outranked {
			winnable = append(winnable, c.File.Path())
		}
	}
	name, _, err := w.Spec.NameThatWins(ctx, f, w.named(tried), winnable)
	if name == "" || err != nil {
		return nil, err
	}
	proposal.Name = name
	return proposal, nil
}

// named returns the workspace as if it were an archive called name.
func (w *Workspace) named(name string) vfs.Mod {
	return vfs.Mod{Path: w.Dir, Name: name, Confine: true}
}

// defaultName is the export's until the user chooses one.
const defaultName = "mymod.ufo"

// proposeForDefault returns a better name than the default one, or nil.
func (w *Workspace) proposeForDefault(ctx context.Context, f *vfs.FS, files []Change) (*Proposal, error) {
	landed, err := w.mountWith(ctx, f, vfs.Options{With: []vfs.Mod{w.named(defaultName)}})
	if err != nil {
		return nil, err
	}
	lost, err := losses(ctx, landed, w.Dir, files)
	if err != nil {
		return nil, err
	}
	return w.propose(ctx, f, defaultName, files, lost)
}

// mountWith mounts the install of f with other mods. Closing f closes the result too.
func (w *Workspace) mountWith(ctx context.Context, f *vfs.FS, options vfs.Options) (*vfs.FS, error) {
	options.Profile, options.Reuse = f.Profile(), f
	return w.Spec.Mount(ctx, options)
}
