package sim

import (
	"image"
	"reflect"
	"slices"
)

// Reload has the world go on with other definitions, and with its map as those have it.
// A unit whose script or model has changed starts its script again. One that
// the library can no longer make stays as it was, with a note.
func (w *World) Reload(l *Library, terrain *Terrain) {
	w.Library, w.Notes, w.Faulted = l, nil, false
	w.setTerrain(terrain)
	w.replayFeatures()
	w.aircraft = nil
	w.Units = slices.DeleteFunc(w.Units, func(u *Unit) bool { return u.Dead })
	var restart []*Unit
	for _, u := range w.Units {
		old := u.Type
		u.retype(w.again(old))
		for i, o := range u.Orders {
			if o.Product != nil {
				u.Orders[i].Product = w.again(o.Product)
			}
		}
		u.enter()
		if u.Fault != nil || !reflect.DeepEqual(old.Script, u.Type.Script) || !reflect.DeepEqual(old.Shape.Model, u.Type.Shape.Model) {
			restart = append(restart, u)
		}
	}
	for _, u := range restart {
		on := u.IsOn()
		u.startScript()
		u.Switch(on)
		u.job.started = false
	}
}

// again returns the library's type of the same name.
func (w *World) again(old *UnitType) *UnitType {
	t, err := w.Library.Unit(old.Name)
	if err != nil {
		w.notef("%v; it stays as it was", err)
		return old
	}
	for _, note := range t.Notes {
		w.notef("%s", note)
	}
	return t
}

func (u *Unit) retype(t *UnitType) {
	old := u.Type
	u.Type = t
	if u.Health > 0 {
		u.Health = max(1, int(int64(u.Health)*int64(t.MaxHealth)/int64(old.MaxHealth)))
	}
	u.work = int(int64(u.work) * int64(max(1, t.Info.BuildTime)) / int64(max(1, old.Info.BuildTime)))
	u.Flying = u.Flying && t.Flies
	u.endAttack()
	if t.Mobile != old.Mobile {
		u.Stop()
	}
	if !t.Moves() {
		u.Speed = 0
		u.Orders = slices.DeleteFunc(u.Orders, func(o Order) bool { return o.Kind == Move || o.Kind == Patrol })
	}
	u.bursts = nil
	for slot, weapon := range t.Weapons {
		arm := &u.Arms[slot]
		if weapon == nil {
			*arm = Arm{}
			continue
		}
		arm.reload = min(arm.reload, weapon.reload)
		// A weapon that now aims in another way has no use for the old answer.
		if old.Weapons[slot] == nil || old.Weapons[slot].aiming != weapon.aiming {
			arm.aim = nil
		}
	}
}

// replayFeatures does to a fresh ground what was done to the old one.
func (w *World) replayFeatures() {
	old := w.features
	w.features = featureLog{sinking: old.sinking, wrecks: map[image.Point]*Wreck{}}
	w.FeatureChanges++
	for _, change := range old.changes {
		cell := change.area.Min
		if change.name != "" {
			w.placeFeature(w.Library.Catalog.Feature(change.name), cell, old.wrecks[cell])
		} else if p := w.Ground.FeatureAt(cell); p.Feature != nil && p.Cell == cell {
			w.forgetFeature(w.Ground.Remove(cell))
		}
	}
	w.features.damage = old.damage
}
