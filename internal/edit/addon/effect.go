package addon

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// Effect is how the install would differ.
type Effect struct {
	// Findings are those that the moves cause, and Mended counts those that they end.
	Findings []check.Finding `json:"findings"`
	Mended   int             `json:"mended"`
	// Definitions holds a row for each kind that would gain or lose some.
	Definitions []loadout.Turnover `json:"definitions"`
}

// foresee checks the install as it is, and as it would be.
func (p *Plan) foresee(ctx context.Context, before *loadout.Loadout) error {
	p.Effect = Effect{Findings: []check.Finding{}, Definitions: []loadout.Turnover{}}
	if len(p.Moves) == 0 {
		return nil
	}
	after, err := before.Derive(ctx, p.moved(before.Spec))
	if err != nil {
		return err
	}
	c, err := loadout.Compare(ctx, before, after)
	if err != nil {
		return err
	}
	p.Effect = Effect{Findings: c.Caused.Findings, Mended: len(c.Ended.Findings), Definitions: c.Definitions}
	p.noteEngine(before.FS, after.FS)
	p.noteUnread(after)
	return nil
}

// moved returns the install with the moves made.
func (p *Plan) moved(spec loadout.Spec) loadout.Spec {
	for _, m := range p.Moves {
		if names.Plain(m.From) {
			spec.Without = append(spec.Without, names.Compose(m.From))
		}
		if !names.Plain(m.To) {
			continue
		}
		mod := vfs.Mod{Path: m.Original, Name: names.Compose(m.To), Installed: true}
		if m.From != "" {
			mod.Path = p.folder.OnDisk(m.From)
		}
		spec.Mods = append(spec.Mods, mod)
	}
	return spec
}

func (p *Plan) noteEngine(before, after *vfs.FS) {
	if before.Profile().Name != after.Profile().Name {
		p.notef("the install would be read as %s, not as %s", after.Profile().Title, before.Profile().Title)
	}
	own := before.Profile().Archives
	for _, m := range p.Moves {
		if len(own) > 0 && names.Ext(m.From) == ".gp3" && own[0].Matches(m.From) {
			p.notef("%s is the engine's own archive, and %s does not run without it", m.From, before.Profile().Title)
		}
	}
}

// noteUnread says which arriving archives were made for another engine. A check of the install
// cannot hold that against them, since a patched engine's install has the stock folders too.
func (p *Plan) noteUnread(after *loadout.Loadout) {
	for _, s := range after.FS.Sources() {
		if !slices.ContainsFunc(after.Spec.Mods, func(mod vfs.Mod) bool { return mod.Path == s.Path }) {
			continue
		}
		for _, e := range archive.Files(s.Reader) {
			if why := install.NeverRead(after.FS.Profile(), e.FullPath()); why != "" {
				p.notef("%s has files for another engine: %s", s.Name, why)
				break
			}
		}
	}
}
