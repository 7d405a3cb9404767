package duel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/game"
)

// Caveat goes with every result.
const Caveat = "These figures come from a model of the game. Its fights over level ground were close to the game's own; those at sea and on maps were not compared."

// Result is that of a duel.
type Result struct {
	Tally
	// With is the same duel with a mod, if one was given.
	With *Change `json:"with,omitempty"`
}

// Change is a duel with a mod.
type Change struct {
	Tally
	// Shift is what the mod adds to the first army's score, from pairs of runs with the same seed.
	Shift Estimate `json:"shift"`
}

// Tally sums up the runs of a duel.
type Tally struct {
	Runs  int    `json:"runs"`
	Wins  [2]int `json:"wins"`
	Draws int    `json:"draws"`
	// Timeouts counts those of the draws in which both armies were left.
	Timeouts int    `json:"timeouts"`
	Seed     uint64 `json:"seed"`
	Ground   string `json:"ground"`
	// Seconds is the game's time until an army was dead, or time ran out.
	Seconds Estimate `json:"seconds"`
	Armies  [2]Army  `json:"armies"`
	Notes   []string `json:"notes"`
	// Faulted says that a script did something on which the game would crash or hang.
	Faulted bool `json:"faulted"`
}

// Army is how one side has done.
type Army struct {
	Name      string   `json:"name"`
	Units     int      `json:"units"`
	Metal     int64    `json:"metal"`
	WinRate   Estimate `json:"win_rate"`
	Survivors Estimate `json:"survivors"`
	MetalLost Estimate `json:"metal_lost"`
}

// Estimate is a mean, with the interval that holds the true one at 95% confidence.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func (e Estimate) String() string { return fmt.Sprintf("%.1f (%.1f to %.1f)", e.Mean, e.Low, e.High) }

// Percent words an estimate of a share.
func (e Estimate) Percent() string {
	return fmt.Sprintf("%.0f%% (%.0f to %.0f)", 100*e.Mean, 100*e.Low, 100*e.High)
}

// Score is the first army's share of the wins, with a draw as half of one.
func (t *Tally) Score() float64 { return float64(2*t.Wins[0]+t.Draws) / float64(2*t.Runs) }

// Summary words what is not in the armies' own rows.
func (t *Tally) Summary() string {
	return fmt.Sprintf("Draws: %d, of which time ran out in %d. Seconds a run: %s.", t.Draws, t.Timeouts, t.Seconds)
}

// Verdict words what the mod does to the first army's chances.
func (c *Change) Verdict() string {
	text := fmt.Sprintf("The mod moves the first army's score by %+.0f points in 100 (%+.0f to %+.0f)", 100*c.Shift.Mean, 100*c.Shift.Low, 100*c.Shift.High)
	if c.Shift.Low <= 0 && c.Shift.High >= 0 {
		return text + ", which chance can explain."
	}
	return text + ", which is more than chance explains."
}

// z95 is the number of standard deviations within which 95% of a normal distribution lies.
const z95 = 1.96

// round also hides any last bit in which processors differ. Adding 0 turns −0 into 0.
func round(x float64) float64 { return math.Round(x*1000)/1000 + 0 }

func estimate(mean, low, high float64) Estimate {
	return Estimate{Mean: round(mean), Low: round(low), High: round(high)}
}

// wilson estimates a share. Unlike the usual interval, it is sound when all runs end alike.
func wilson(hits, runs int) Estimate {
	n, p := float64(runs), float64(hits)/float64(runs)
	centre, margin := p+z95*z95/(2*n), z95*math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))
	return estimate(p, max(0, (centre-margin)/(1+z95*z95/n)), (centre+margin)/(1+z95*z95/n))
}

// student returns Student's t for 95%, to within a hundredth.
func student(freedom int) float64 {
	if few := []float64{12.71, 4.30, 3.18, 2.78}; freedom <= len(few) {
		return few[freedom-1]
	}
	n := float64(freedom)
	return z95 + 2.37/n + 3.3/(n*n)
}

// meanOf estimates the mean of a measure that lies from 0 to most. One run says nothing of the spread.
func meanOf(runs int, most float64, measure func(run int) float64) Estimate {
	var sum, squares float64
	for run := range runs {
		sum += measure(run)
	}
	mean := sum / float64(runs)
	if runs == 1 {
		return estimate(mean, 0, most)
	}
	for run := range runs {
		squares += (measure(run) - mean) * (measure(run) - mean)
	}
	margin := student(runs-1) * math.Sqrt(squares/float64(runs-1)/float64(runs))
	return estimate(mean, max(0, mean-margin), min(most, mean+margin))
}

func (o outcome) score() float64 { return [...]float64{0.5, 1, 0}[o.winner()+1] }

// shift estimates the difference of the scores. As Agresti and Min advise for matched pairs, it adds
// half a pair of each of the four kinds, so that a few runs that all end alike do not pass for certainty.
func shift(plain, changed []outcome) Estimate {
	var sum, squares float64
	for run := range plain {
		d := changed[run].score() - plain[run].score()
		sum, squares = sum+d, squares+d*d
	}
	n := float64(len(plain) + 2)
	margin := z95 * math.Sqrt(squares+1-sum*sum/n) / n
	mean := sum / float64(len(plain))
	return estimate(mean, min(mean, max(-1, sum/n-margin)), max(mean, min(1, sum/n+margin)))
}

func (f *Fight) tally(outcomes []outcome) Tally {
	runs := len(outcomes)
	t := Tally{Runs: runs, Seed: f.options.Seed, Ground: f.terrains[0].Name, Notes: []string{}}
	for _, o := range outcomes {
		switch winner := o.winner(); {
		case winner >= 0:
			t.Wins[winner]++
		case o.survivors[0] > 0:
			t.Timeouts++
		}
		t.Faulted = t.Faulted || o.faulted
		t.Notes = addNew(t.Notes, o.notes...)
	}
	t.Draws = runs - t.Wins[0] - t.Wins[1]
	t.Seconds = meanOf(runs, float64(f.seconds()), func(run int) float64 { return float64(outcomes[run].ticks) / game.TicksPerSecond })
	for side, a := range f.armies {
		t.Armies[side] = Army{
			Name: a.String(), Units: a.size(), Metal: a.metal(), WinRate: wilson(t.Wins[side], runs),
			Survivors: meanOf(runs, float64(a.size()), func(run int) float64 { return float64(outcomes[run].survivors[side]) }),
			MetalLost: meanOf(runs, float64(a.metal()), func(run int) float64 { return float64(a.metal() - outcomes[run].metalLeft[side]) }),
		}
		t.Notes = addNew(t.Notes, silentWeapons(a, side, outcomes)...)
	}
	return t
}

func addNew(list []string, more ...string) []string {
	for _, text := range more {
		if !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}

// silentWeapons says why a weapon has not fired in any run.
func silentWeapons(a army, side int, outcomes []outcome) (notes []string) {
	for _, s := range a.squads {
		if !s.unit.Fights() {
			notes = append(notes, s.unit.Name+" has no weapon")
		}
		for slot, weapon := range s.unit.Weapons {
			if weapon == nil {
				continue
			}
			var all use
			for _, o := range outcomes {
				seen := o.weapons[carried{side: side, slot: slot, unit: s.unit}]
				all = use{fired: all.fired || seen.fired, held: cmp.Or(all.held, seen.held), silence: cmp.Or(all.silence, seen.silence)}
			}
			if !all.fired {
				notes = append(notes, fmt.Sprintf("%s's %s never fired: %s", s.unit.Name, weapon.Name, cmp.Or(all.held, all.silence, "the fight ended, or its unit died, before it chose a target")))
			}
		}
	}
	return notes
}
