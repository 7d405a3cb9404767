package change

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/loadout"
)

// Operation drafts a change. If it fails, nothing is written.
type Operation func(ctx context.Context, d *Draft) error

// Options adjusts [Run].
type Options struct {
	// Title says what the change is, for the history.
	Title  string
	DryRun bool
	// Force allows a target that [Target.CheckWritable] would refuse, and a change that harms the game that it is written into.
	Force bool
	// Diff asks for each change's [Change.Diff].
	Diff bool
	// Only, if set, is the [Result.Plan] of a dry run, and any other plan is refused.
	Only string
}

// Run drafts an operation's plan, checks the install as it would be, and applies
// the plan. Other changes to the target wait from before it is read.
func Run(ctx context.Context, t Target, o Options, operation Operation) (*Result, error) {
	plain, err := loadout.Open(ctx, loadout.Spec{Install: t.Spec})
	if err != nil {
		return nil, err
	}
	// The later mounts reuse this one, so it closes their archives too.
	defer plain.Close()
	if err := t.CheckWritable(plain.FS, o.Force); err != nil {
		return nil, err
	}
	var s *session
	if !o.DryRun {
		plain.Close() // it may hold the target, which on Windows nobody could then replace
		if s, err = t.lock(ctx); err != nil {
			return nil, err
		}
		defer s.store.unlock()
		// The wait may have been long.
		if plain, err = plain.Derive(ctx, plain.Spec); err != nil {
			return nil, err
		}
	}
	d, err := newDraft(ctx, t, plain)
	if err != nil {
		return nil, err
	}
	if err := operation(ctx, d); err != nil {
		return nil, err
	}
	p, err := d.plan(o.Title)
	if err != nil {
		return nil, err
	}
	if o.Only != "" && o.Only != p.ID() {
		return nil, fmt.Errorf("the mod or the install has changed since the preview; %w", ErrConflict)
	}
	result, err := d.result(ctx, p, o)
	if err != nil || o.DryRun {
		return result, err
	}
	if result.Refusal != "" {
		return nil, &RefusedError{Result: result}
	}
	plain.Close() // Windows cannot replace an open file
	warnings, err := s.apply(ctx, p, d.Profile.Version())
	if err != nil {
		return nil, err
	}
	result.Applied = len(p.Steps) > 0
	result.Warnings = append(result.Warnings, warnings...)
	return result, nil
}

func newDraft(ctx context.Context, t Target, plain *loadout.Loadout) (*Draft, error) {
	v, err := t.over(ctx, plain)
	if err != nil {
		return nil, err
	}
	v.Spec.Profile = v.FS.Profile() // with no install, the draft's own files must not change it
	d := &Draft{Target: t, Profile: v.FS.Profile(), Loadout: v, Before: v.Written, files: map[string]*draftFile{}}
	own, _ := sourceAt(v.FS, t.Path) // mounting has made sure of it
	for _, s := range plain.FS.Sources() {
		if names.Equal(s.Name, own.Name) && !disk.Same(s.Path, t.Path) {
			d.Notef("%s is read as taking the place of the install's %s", t.Path, s.Name)
		}
	}
	return d, nil
}
