package workspace

import (
	"context"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/loadout"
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

// ownLosses words those of the losses that are the workspace's files, in the mod at modPath.
func ownLosses(losses []loadout.Loss, modPath string, f *vfs.FS) (own []Loss) {
	for _, l := range losses {
		if l.File.Source.Path == modPath && holdsPath(f, l.File.Path()) {
			own = append(own, Loss{Path: l.File.Path(), Winner: l.Winner.Source.Name, Cause: causeOfLoss(l.Winner, l.Order)})
		}
	}
	return own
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
func (w *Workspace) propose(ctx context.Context, v *loadout.Loadout, tried string, files []Change, lost []Loss) (*Proposal, error) {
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
		if c.Replaces.Source != nil && causeOfLoss(c.Replaces, v.FS.Order()) == Outranked {
			winnable = append(winnable, c.File.Path())
		}
	}
	name, _, err := v.NameThatWins(ctx, w.named(tried), winnable)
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
func (w *Workspace) proposeForDefault(ctx context.Context, v *loadout.Loadout, files []Change, replaced []string) (*Proposal, error) {
	landed, err := v.With(ctx, []vfs.Mod{w.named(defaultName)}, replaced...)
	if err != nil {
		return nil, err
	}
	losses, err := landed.Losses(ctx)
	if err != nil {
		return nil, err
	}
	return w.propose(ctx, landed, defaultName, files, ownLosses(losses, w.Dir, v.FS))
}
