package duel

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/sim"
)

// MaxArmy is how many units one side can have.
const MaxArmy = sim.MaxUnits / 2

type squad struct {
	unit  *sim.UnitType
	count int
}

type army struct {
	squads []squad
	// counted is set if the user gave a number.
	counted bool
}

var counted = memo.Regexp(`^(\d+)\s*[xX×]\s*(.+)$`)

// splitCount parts "10xARMPW". With no count, that is "".
func splitCount(text string) (count, name string) {
	text = strings.TrimSpace(text)
	if m := counted().FindStringSubmatch(text); m != nil {
		return m[1], m[2]
	}
	return "", text
}

// fighter refuses a unit that would have to fight without a weapon that it may well have in the game.
func fighter(l *sim.Library, name string) (*sim.UnitType, error) {
	unit, err := l.Unit(name)
	if err != nil {
		return nil, err
	}
	weapon := l.Catalog.UnknownWeapon(unit.Info.Weapons[:]...)
	if unit.Info.Kamikaze && weapon == "" {
		weapon = l.Catalog.UnknownWeapon(unit.Info.SelfDestructAs)
	}
	if weapon != "" {
		return nil, fmt.Errorf("%s cannot fight here: its weapon %s is %s; %s", unit.Name, weapon, catalog.Outside, hint.NameInstall)
	}
	return unit, nil
}

// parseArmy reads squads such as 10xARMPW, joined by + or a comma.
func parseArmy(l *sim.Library, text string) (a army, err error) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '+' || r == ',' }) {
		count, name := splitCount(part)
		s := squad{count: 1}
		if count != "" {
			a.counted = true
			if s.count, err = strconv.Atoi(count); err != nil || s.count < 1 || s.count > MaxArmy {
				return a, fmt.Errorf("%s: the count must be from 1 to %d", part, MaxArmy)
			}
		}
		if s.unit, err = fighter(l, name); err != nil {
			return a, err
		}
		a.squads = append(a.squads, s)
	}
	if len(a.squads) == 0 {
		return a, errors.New("an army is missing; write one as 10xARMPW, or as 5xARMPW+2xARMROCK")
	}
	return a, a.checkSize()
}

func (a army) checkSize() error {
	if a.size() > MaxArmy {
		return fmt.Errorf("%s has more than the limit of %d units", a, MaxArmy)
	}
	return nil
}

func (a army) String() string {
	var parts []string
	for _, s := range a.squads {
		parts = append(parts, fmt.Sprintf("%dx%s", s.count, s.unit.Name))
	}
	return strings.Join(parts, "+")
}

func (a army) size() (n int) {
	for _, s := range a.squads {
		n += s.count
	}
	return n
}

func metalOf(t *sim.UnitType) int64 { return int64(t.Cost[sim.Metal].Floor()) }

func (a army) metal() (sum int64) {
	for _, s := range a.squads {
		sum += int64(s.count) * metalOf(s.unit)
	}
	return sum
}

func (a army) has(so func(*sim.UnitType) bool) bool {
	return slices.ContainsFunc(a.squads, func(s squad) bool { return so(s.unit) })
}

// units lists each unit, squad by squad.
func (a army) units() (list []*sim.UnitType) {
	for _, s := range a.squads {
		list = append(list, slices.Repeat([]*sim.UnitType{s.unit}, s.count)...)
	}
	return list
}

// costing returns the army in the same proportions, as near to some metal as whole units allow.
func (a army) costing(metal int64) (army, error) {
	scaled := army{squads: slices.Clone(a.squads)}
	for i, s := range a.squads {
		count := math.Round(float64(s.count) * float64(metal) / float64(a.metal()))
		if count > MaxArmy {
			return a, fmt.Errorf("%d metal buys %.0f of %s, which is more than the limit of %d", metal, count, s.unit.Name, MaxArmy)
		}
		scaled.squads[i].count = max(1, int(count))
	}
	return scaled, scaled.checkSize()
}

// equalise sizes both armies to a sum of metal. If that is 0, it is what the first army with a count
// costs; or else ten of the dearer, or as many fewer as keep the cheaper within a hundred.
func equalise(armies [2]army, metal int64) (sized [2]army, err error) {
	const ofDearer, ofCheaper = 10, 100
	for _, a := range armies {
		if a.metal() <= 0 {
			return sized, fmt.Errorf("%s costs no metal, so it cannot be sized by that", a)
		}
	}
	cheaper, dearer := min(armies[0].metal(), armies[1].metal()), max(armies[0].metal(), armies[1].metal())
	switch {
	case metal > 0:
	case armies[0].counted:
		metal = armies[0].metal()
	case armies[1].counted:
		metal = armies[1].metal()
	default:
		metal = dearer * max(1, min(ofDearer, ofCheaper*cheaper/dearer))
	}
	for i, a := range armies {
		if sized[i], err = a.costing(metal); err != nil {
			return sized, err
		}
	}
	return sized, nil
}

// fielding returns the installs in which the armies can meet. If one needs the mods, there is nothing to compare.
func (in Installs) fielding(armies, notes []string) (Installs, []string) {
	if in.Changed == nil {
		return in, notes
	}
	for _, text := range armies {
		if _, err := parseArmy(in.Plain, text); err != nil {
			return Installs{Plain: in.Changed}, append(notes, text+" cannot fight without the mod, so these are the results with it")
		}
	}
	return in, notes
}
