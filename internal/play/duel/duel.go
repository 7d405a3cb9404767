// Package duel measures fights: it plays two armies against each other many times, on all cores.
// Each run follows from the seed and its own number alone, so the cores do not change the result.
package duel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/store/tree"
)

// The defaults and the limits.
const (
	DefaultRuns    = 20
	MaxRuns        = 10_000
	DefaultSeconds = 600
	MaxSeconds     = 3600
)

// Options say how armies meet. A number that is 0 takes its default.
type Options struct {
	Runs    int    `json:"runs,omitempty"`
	Seed    uint64 `json:"seed,omitempty"`
	Seconds int    `json:"seconds,omitempty"`
	// Map is empty for open ground.
	Map string `json:"map,omitempty"`
	// EqualMetal sizes the armies to the same cost. So does Metal, which also says what cost.
	EqualMetal bool  `json:"equal_metal,omitempty"`
	Metal      int64 `json:"metal,omitempty"`

	// Progress, if set, counts runs.
	Progress tree.Progress `json:"-"`
}

// Check refuses a number that is out of range.
func (o Options) Check() error {
	switch {
	case o.Runs < 0 || o.Runs > MaxRuns:
		return fmt.Errorf("the number of runs must be from 1 to %d", MaxRuns)
	case o.Seconds < 0 || o.Seconds > MaxSeconds:
		return fmt.Errorf("the time must be from 1 to %d seconds", MaxSeconds)
	case o.Metal < 0:
		return errors.New("the metal must be above 0")
	}
	return nil
}

// Installs are those to fight in.
type Installs struct {
	Plain *sim.Library
	// Changed, unless nil, is the same with a mod. Each fight is then played in both, with the same seeds.
	Changed *sim.Library
}

// Run plays a duel.
func Run(ctx context.Context, in Installs, first, second string, o Options) (*Result, error) {
	in, notes := in.fielding([]string{first, second}, nil)
	results, err := runAll(ctx, in, [][2]string{{first, second}}, o)
	if err != nil {
		return nil, err
	}
	results[0].Notes = append(results[0].Notes, notes...)
	return results[0], nil
}

func runAll(ctx context.Context, in Installs, pairs [][2]string, o Options) ([]*Result, error) {
	fights, err := prepareAll(in.Plain, pairs, o)
	if err != nil {
		if in.Changed != nil {
			err = fmt.Errorf("without the mod: %w", err)
		}
		return nil, err
	}
	if in.Changed != nil {
		changed, err := prepareAll(in.Changed, pairs, o)
		if err != nil {
			return nil, fmt.Errorf("with the mod: %w", err)
		}
		fights = append(fights, changed...)
	}

	runs := cmp.Or(o.Runs, DefaultRuns)
	const mostInAll = 200_000
	if len(fights)*runs > mostInAll {
		return nil, fmt.Errorf("that makes %d runs in all, which is more than the limit of %d", len(fights)*runs, mostInAll)
	}
	outcomes := make([]outcome, len(fights)*runs)
	failures := make([]error, len(outcomes))
	var done atomic.Int64
	err = parallel.Each(ctx, len(outcomes), func(i int) error {
		outcomes[i], failures[i] = fights[i/runs].play(ctx, i%runs)
		if o.Progress != nil {
			o.Progress(done.Add(1), int64(len(outcomes)))
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	// The first in order, and not in time, so that the message is always the same.
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}

	results := make([]*Result, len(pairs))
	for i := range results {
		plain := outcomes[i*runs:][:runs]
		results[i] = &Result{Tally: fights[i].tally(plain)}
		if k := len(pairs) + i; in.Changed != nil {
			changed := outcomes[k*runs:][:runs]
			results[i].With = &Change{Tally: fights[k].tally(changed), Shift: shift(plain, changed)}
		}
	}
	return results, nil
}

func prepareAll(l *sim.Library, pairs [][2]string, o Options) (fights []*Fight, err error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if l.Kingdoms {
		return nil, sim.ErrKingdoms
	}
	var terrain *sim.Terrain
	if o.Map != "" {
		if terrain, err = l.Map(o.Map); err != nil {
			return nil, err
		}
		if n := terrain.Ground.Undefined(); n > 0 && l.Catalog.Partial {
			return nil, fmt.Errorf("the map %s cannot be fought on here: the definition of %s is %s; %s", terrain.Name, words.Count(n, "feature"), catalog.Outside, hint.NameInstall)
		}
		if len(terrain.Starts) < 2 {
			return nil, fmt.Errorf("the map %s lacks two start positions, at which the armies would stand", terrain.Name)
		}
	}
	arenas := map[arena]*sim.Terrain{}
	for _, pair := range pairs {
		f := &Fight{library: l, options: o}
		if err := f.muster(pair); err != nil {
			return nil, err
		}
		f.chooseGround(terrain, arenas)
		fights = append(fights, f)
	}
	return fights, nil
}

// Prepare returns a duel whose runs can be watched.
func Prepare(l *sim.Library, first, second string, o Options) (*Fight, error) {
	fights, err := prepareAll(l, [][2]string{{first, second}}, o)
	if err != nil {
		return nil, err
	}
	return fights[0], nil
}
