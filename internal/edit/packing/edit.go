package packing

import (
	"context"
	"os"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/store/archive"
)

// Edited is the result of [Edit].
type Edited struct {
	archive.Edited
	Applied bool `json:"applied"`
	// Findings are those that the edit causes in the game whose folder the archive lies in. Elsewhere it is not checked.
	Findings []check.Finding `json:"findings"`
	// Refusal, in a dry run, says why the edit would not be written.
	Refusal string `json:"refusal,omitempty"`
}

// Edit adds, removes or moves entries of the target, an archive.
func Edit(ctx context.Context, t change.Target, o change.Options, format archive.Format, editor archive.Editor) (*Edited, error) {
	if _, err := os.Stat(t.Path); err != nil {
		return nil, err
	}
	var edited *archive.Edited
	result, err := t.Replace(ctx, change.Replacement{
		Title: o.Title, Overwrite: true, Force: o.Force, DryRun: o.DryRun,
		Write: func(dst change.File) (_ *archive.Written, _ []change.Change, err error) {
			if edited, err = editor(ctx, dst, t.Path, format); err != nil {
				return nil, nil, err
			}
			return &edited.Written, changesOf(edited.Edits), nil
		},
	})
	if err != nil {
		return nil, err
	}
	edited.Warnings = append(edited.Warnings, result.Warnings...)
	return &Edited{Edited: *edited, Applied: result.Applied, Findings: result.Findings, Refusal: result.Refusal}, nil
}

func changesOf(edits []archive.Edit) []change.Change {
	changes := make([]change.Change, len(edits))
	for i, e := range edits {
		changes[i] = change.Change{Path: e.Path, Action: change.Action(e.Action)}
		if e.Action == "replaced" {
			changes[i].Action = change.Changed
		}
		if e.From != "" {
			changes[i].Reason = "from " + e.From
		}
	}
	return changes
}
