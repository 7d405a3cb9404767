package game

import "github.com/hapi/hapi/tdf"

const (
	// NoWeapon is the ID that a name resolves to if no weapon has it.
	NoWeapon = 0
	// TimedLook is the rendertype whose picture goes by the share of weapontimer that has passed.
	TimedLook = 5
)

// ModelLooks lists the rendertypes that draw a weapon's model.
var ModelLooks = []int{1, 3, 6}

// WeaponInfo is a weapon as TA reads it. The fields have the names and, but for times, the measures of [WeaponKeys].
type WeaponInfo struct {
	Model                     string
	RenderType, Color, Color2 int

	Range, AreaOfEffect, Burst                      int
	Accuracy, SprayAngle, Tolerance, PitchTolerance int
	// These are in ticks.
	ReloadTime, BurstRate, WeaponTimer, RandomDecay, FlightTime, Duration, SmokeDelay int

	WeaponVelocity, StartVelocity, WeaponAcceleration, TurnRate    float64
	MinBarrelAngle, EdgeEffectiveness, MetalPerShot, EnergyPerShot float64

	Turret, VLaunch, LineOfSight, SelfProp, Ballistic, Dropped    bool
	CommandFire, Stockpile, Interceptor, ToAirWeapon, WaterWeapon bool
	Guidance, Tracks, Cruise, TwoPhase, NoAutoRange, BurnBlow     bool
	GroundBounce, NoExplode, UnitsOnly, Paralyzer                 bool
	BeamWeapon, SmokeTrail, StartSmoke, EndSmoke, SoundTrigger    bool
}

var weaponReader = newReader[WeaponInfo](WeaponKeys)

// ReadWeapon reads a weapon's section.
func ReadWeapon(s *tdf.Section) *WeaponInfo { return weaponReader().read(s) }

// HasTrigger reports whether the weapon has any of the flags by which a unit fires one.
func (w *WeaponInfo) HasTrigger() bool {
	return w.Turret || w.VLaunch || w.LineOfSight || w.SelfProp || w.Dropped
}

// NeverAims reports whether the weapon is a turret's for which the game finds no angle.
func (w *WeaponInfo) NeverAims() bool {
	return w.Turret && (w.Ballistic && w.WeaponVelocity == 0 || !w.Ballistic && !w.LineOfSight)
}

// IsLobbed reports whether the shot leaves on a curve. The game keeps no speed for such a one.
func (w *WeaponInfo) IsLobbed() bool { return w.Turret && w.Ballistic && !w.LineOfSight && !w.SelfProp }

// IsBomb reports whether the shot is only let go of, which the game does with no regard to burst.
func (w *WeaponInfo) IsBomb() bool {
	return w.Dropped && !w.Turret && !w.VLaunch && !w.LineOfSight && !w.SelfProp
}

// LaunchSpeed returns the speed at which a shot leaves, in px/s. One that accelerates starts from startvelocity, even if that is 0.
func (w *WeaponInfo) LaunchSpeed() float64 {
	if w.StartVelocity != 0 || w.WeaponAcceleration != 0 {
		return w.StartVelocity
	}
	return w.WeaponVelocity
}
