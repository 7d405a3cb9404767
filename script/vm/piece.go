package vm

import "github.com/hapi/hapi/internal/script/std"

// Piece is how a piece stands, relative to its place in the model.
type Piece struct {
	Name     string   `json:"name"`
	Position [3]int32 `json:"position"` // 65536 to the pixel
	Angle    [3]int32 `json:"angle"`    // 0 to 65535
	Visible  bool     `json:"visible"`

	axes     [3]axis
	inMotion bool
}

// axis is the motion along and around one. Speeds are signed, and by the tick.
type axis struct {
	moveTarget, moveSpeed int32
	turnTarget, turnSpeed int32
	spinning              bool // the turn has no target
	wantedSpeed           int32
	acceleration          int32
}

const angleMask = std.FullTurn - 1

func perTick(perSecond int32) int32 { return perSecond / std.TicksASecond }

func magnitude(n int32) int32 { return max(n, -n) }

// move keeps the sign of the speed, as the game does, so with a negative one the piece is past its target at once.
func (p *Piece) move(i uint32, target, speed int32) {
	a := &p.axes[i]
	a.moveTarget, a.moveSpeed = target, perTick(speed)
	if target < p.Position[i] {
		a.moveSpeed = -a.moveSpeed
	}
	p.inMotion = true
}

// turn goes the short way round, or with a negative speed the long way.
func (p *Piece) turn(i uint32, target, speed int32) {
	a := &p.axes[i]
	a.turnTarget, a.turnSpeed = target&angleMask, perTick(speed)
	a.spinning, a.acceleration = false, 0
	way := a.turnTarget - p.Angle[i]
	switch {
	case way == 0:
		a.turnSpeed = 0
	case (way < 0) != (magnitude(way) > std.FullTurn/2):
		a.turnSpeed = -a.turnSpeed
	}
	p.inMotion = true
}

func (p *Piece) spin(i uint32, speed, acceleration int32) {
	p.axes[i].spinning = true
	p.changeSpeed(i, perTick(speed), perTick(acceleration))
}

func (p *Piece) stopSpin(i uint32, deceleration int32) { p.changeSpeed(i, 0, -perTick(deceleration)) }

func (p *Piece) changeSpeed(i uint32, wanted, acceleration int32) {
	a := &p.axes[i]
	a.wantedSpeed, a.acceleration = wanted, acceleration
	if acceleration == 0 {
		a.turnSpeed = wanted
	}
	p.inMotion = true
}

func (p *Piece) moveNow(i uint32, target int32) {
	p.Position[i], p.axes[i].moveSpeed = target, 0
}

func (p *Piece) turnNow(i uint32, target int32) {
	a := &p.axes[i]
	p.Angle[i] = target & angleMask
	a.turnSpeed, a.acceleration = 0, 0
}

func (p *Piece) step() {
	p.inMotion = false
	for i := range p.axes {
		a := &p.axes[i]
		p.Position[i] = a.stepMove(p.Position[i])
		a.accelerate()
		p.Angle[i] = a.stepTurn(p.Angle[i])
		p.inMotion = p.inMotion || a.moveSpeed != 0 || a.turnSpeed != 0 || a.acceleration != 0
	}
}

// reaches reports whether value, which goes the way of step, is at or past goal.
func reaches(value int64, step, goal int32) bool {
	return step > 0 && value >= int64(goal) || step < 0 && value <= int64(goal)
}

func (a *axis) stepMove(position int32) int32 {
	next := int64(position) + int64(a.moveSpeed)
	if reaches(next, a.moveSpeed, a.moveTarget) {
		a.moveSpeed = 0
		return a.moveTarget
	}
	return int32(next)
}

func (a *axis) accelerate() {
	a.turnSpeed += a.acceleration
	if reaches(int64(a.turnSpeed), a.acceleration, a.wantedSpeed) {
		a.turnSpeed, a.acceleration = a.wantedSpeed, 0
	}
}

func (a *axis) stepTurn(angle int32) int32 {
	if a.turnSpeed != 0 && !a.spinning {
		left := a.turnTarget - angle
		if a.turnSpeed < 0 {
			left = -left
		}
		if left&angleMask <= magnitude(a.turnSpeed) {
			a.turnSpeed = 0
			return a.turnTarget
		}
	}
	return (angle + a.turnSpeed) & angleMask
}
