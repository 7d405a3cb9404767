package addon

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// Effect is how the install would differ.
type Effect struct {
	// Findings are those that the moves cause, and Mended counts those that they end.
	Findings []check.Finding `json:"findings"`
	Mended   int             `json:"mended"`
	// Definitions holds a row for each kind that would gain or lose some.
	Definitions []Turnover `json:"definitions"`
}

// Turnover names the definitions of one kind that would come and go.
type Turnover struct {
	Kind   catalog.Kind `json:"kind"`
	Gained []string     `json:"gained"`
	Lost   []string     `json:"lost"`
}

// foresee checks the install as it is, and as it would be.
func (p *Plan) foresee(ctx context.Context, spec install.Spec, before *vfs.FS) error {
	p.Effect = Effect{Findings: []check.Finding{}, Definitions: []Turnover{}}
	if len(p.Moves) == 0 {
		return nil
	}
	options := p.mountOptions(ctx, spec, before)
	after, err := spec.Mount(ctx, options)
	if err != nil {
		return err
	}
	store := new(filememo.Store)
	old, oldReport, err := check.SurveyMount(ctx, before, store)
	if err != nil {
		return err
	}
	now, newReport, err := check.SurveyMount(ctx, after, store)
	if err != nil {
		return err
	}
	p.Findings = newReport.Since(oldReport).Findings
	p.Mended = len(oldReport.Since(newReport).Findings)
	for _, kind := range catalog.Kinds {
		t := Turnover{Kind: kind, Gained: onlyIn(now, old, kind), Lost: onlyIn(old, now, kind)}
		if len(t.Gained)+len(t.Lost) > 0 {
			p.Definitions = append(p.Definitions, t)
		}
	}
	p.noteEngine(before, after)
	return p.noteDamage(ctx, after)
}

func (p *Plan) mountOptions(ctx context.Context, spec install.Spec, before *vfs.FS) vfs.Options {
	options := vfs.Options{Reuse: before}
	for _, m := range p.Moves {
		if names.Plain(m.From) {
			options.Without = append(options.Without, names.Compose(m.From))
		}
		if !names.Plain(m.To) {
			continue
		}
		mod := vfs.Mod{Path: m.Original, Name: names.Compose(m.To)}
		if m.From != "" {
			mod.Path = p.onDisk(m.From)
		}
		options.With = append(options.With, mod)
		// Once in the folder, an engine's archive is evidence of that engine.
		if names.Ext(m.To) == ".gp3" && !before.Detection().Has(vfs.ClueExecutable, vfs.ClueLoader, vfs.ClueGP3) {
			if alone, err := vfs.Mount(ctx, "", vfs.Options{With: []vfs.Mod{mod}, CodePage: spec.CodePage, Reuse: before}); err == nil && alone.Detection().Has(vfs.ClueGP3) {
				options.Profile = alone.Profile()
			}
		}
	}
	return options
}

// onlyIn names the definitions that the game takes from a and not from b.
func onlyIn(a, b *catalog.Catalog, kind catalog.Kind) []string {
	list := []string{}
	for _, d := range a.AllPlayed(kind) {
		if b.Played(kind, d.Name) == nil {
			list = append(list, d.Name)
		}
	}
	slices.SortFunc(list, names.Compare)
	return list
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

// noteDamage unpacks the arriving archives, which the survey does not.
func (p *Plan) noteDamage(ctx context.Context, after *vfs.FS) error {
	for _, s := range after.Sources() {
		if !s.Mod || s.Reader == nil {
			continue
		}
		verified, err := archive.Verify(ctx, s.Reader, nil)
		if err != nil {
			return err
		}
		if damaged := verified.Failures; len(damaged) > 0 {
			p.notef("%s is damaged in %s, such as: %s", s.Name, words.Count(len(damaged), "place"), damaged[0].Error)
		}
	}
	return nil
}
