package sim

import (
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// Resource is metal or energy.
type Resource int

// The resources.
const (
	Metal Resource = iota
	Energy
)

// Resources is an amount of each.
type Resources [2]fixed.Number

// Side is one player.
type Side struct {
	Stock, Storage Resources
	// Income and Demand are those of the last second.
	Income, Demand Resources
	// Unlimited has the side pay for nothing. Its accounts are still kept.
	Unlimited bool
	// Computer has its weapons take units that lack ShootMe, as the computer player's do.
	Computer bool

	spent Resources // on shots, this second
}

// startingStock is a skirmish's usual setting, and also the storage that a side has with no units.
var startingStock = Resources{Metal: fixed.Int(1000), Energy: fixed.Int(1000)}

// economy is what a type of unit gives and takes, by the second.
type economy struct {
	makes, stores                   Resources
	energyUse                       fixed.Number
	extracts, converts, wind, tidal fixed.Number
}

func economyOf(u *game.UnitInfo) economy {
	return economy{
		makes:     Resources{Metal: large(u.MetalMake), Energy: large(u.EnergyMake)},
		stores:    Resources{Metal: large(u.MetalStorage), Energy: large(u.EnergyStorage)},
		energyUse: large(u.EnergyUse),
		extracts:  small(u.ExtractsMetal), converts: small(u.MakesMetal),
		wind: small(u.WindGenerator), tidal: small(u.TidalGenerator),
	}
}

// lacks returns a resource of which the side has less than cost.
func (s *Side) lacks(cost Resources) (Resource, bool) {
	for r := range cost {
		if !s.Unlimited && s.Stock[r] < cost[r] {
			return Resource(r), true
		}
	}
	return 0, false
}

func (s *Side) spend(cost Resources) {
	for r := range cost {
		s.spent[r] += cost[r]
		if !s.Unlimited {
			s.Stock[r] -= cost[r]
		}
	}
}

// inDebt reports whether the unit must wait until what it has used is paid for.
func (u *Unit) inDebt() bool { return u.debt != Resources{} }

// Owes returns a resource for which the unit is waiting.
func (u *Unit) Owes() (Resource, bool) {
	if u.debt[Metal] > 0 {
		return Metal, true
	}
	return Energy, u.debt[Energy] > 0
}

// consume charges the unit for some steps of a job of so many, of which done are behind it.
func (u *Unit) consume(cost Resources, done, steps, whole int) {
	for r := range cost {
		before := cost[r].Share(fixed.Number(done), fixed.Number(whole))
		u.used[r] += cost[r].Share(fixed.Number(done+steps), fixed.Number(whole)) - before
	}
}

// settle closes the accounts of one second.
func (w *World) settle() {
	for i := range w.Sides {
		s := &w.Sides[i]
		s.Income, s.Demand, s.Storage, s.spent = Resources{}, s.spent, startingStock, Resources{}
	}
	var owed, used [game.MaxPlayers]Resources
	for _, u := range w.Units {
		if u.Finished() {
			u.produce(&w.Sides[u.Side])
		}
		for r := range u.used {
			owed[u.Side][r] += u.debt[r]
			used[u.Side][r] += u.used[r]
		}
	}
	// Old debts are paid first. What cannot be paid in full is shared out.
	var stillOwed, unpaid [game.MaxPlayers]Resources
	for i := range w.Sides {
		s := &w.Sides[i]
		for r := range s.Stock {
			s.Demand[r] += used[i][r]
			if s.Unlimited {
				s.Stock[r] = s.Storage[r]
				continue
			}
			left := s.Stock[r] + s.Income[r] - owed[i][r]
			stillOwed[i][r] = max(0, -left)
			left = max(0, left) - used[i][r]
			unpaid[i][r] = max(0, -left)
			s.Stock[r] = max(0, min(left, s.Storage[r]))
		}
	}
	for _, u := range w.Units {
		for r := range u.debt {
			u.debt[r] = partOf(stillOwed[u.Side][r], u.debt[r], owed[u.Side][r]) + partOf(unpaid[u.Side][r], u.used[r], used[u.Side][r])
		}
		u.used = Resources{}
	}
}

func partOf(amount, part, whole fixed.Number) fixed.Number {
	if amount <= 0 || whole <= 0 {
		return 0
	}
	return amount.Share(part, whole)
}

// produce adds a finished unit's second to its side's accounts.
func (u *Unit) produce(s *Side) {
	e := &u.Type.economy
	for r := range s.Income {
		s.Income[r] += e.makes[r]
		s.Storage[r] += e.stores[r]
	}
	on := u.IsOn()
	if !on && u.band == 0 {
		return
	}
	paid := u.debt[Energy] == 0
	if e.energyUse < 0 {
		s.Income[Energy] -= e.energyUse
	} else if paid {
		u.used[Energy] += e.energyUse
	}
	switch {
	case !on || u.Type.Mobile:
	case e.extracts > 0:
		if paid {
			s.Income[Metal] += e.extracts * fixed.Number(u.metalBelow)
		}
	case e.converts > 0:
		if paid {
			s.Income[Metal] += e.converts
		}
	case e.wind > 0:
		const fullOutput = 5000
		s.Income[Energy] += e.wind * fixed.Number(min(u.world.wind.speed, fullOutput)) / fullOutput
	case e.tidal > 0:
		s.Income[Energy] += e.tidal.Mul(u.world.tide)
	}
}

// wind is the wind that blows now.
type wind struct {
	speed   int
	heading fixed.Angle
	until   int // the tick of its next change
	drift   fixed.Vector
}

func (w *World) changeWind() {
	const shortest, longest = 5, 14 // seconds
	low, high := w.Climate.MinWind, w.Climate.MaxWind
	w.wind = wind{
		speed:   low + w.rand(high-low+1),
		heading: fixed.Angle(w.rand(game.FullTurn)),
		until:   w.Ticks + (shortest+w.rand(longest-shortest+1))*game.TicksPerSecond,
	}
	w.wind.drift = ahead(w.wind.heading, 2*fixed.Number(w.wind.speed))
	for _, u := range w.Units {
		u.tellOfWind()
	}
}

func (u *Unit) tellOfWind() {
	const speedScale = 16
	if u.Type.economy.wind > 0 {
		u.start("SetDirection", int32(u.world.wind.heading))
		u.start("SetSpeed", int32(u.world.wind.speed*speedScale))
	}
}
