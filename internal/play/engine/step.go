package engine

import (
	"context"
	"math"
)

// In each frame the game adds the time that has passed, times its speed, to the ticks that it is owed, and plays the whole ones.
const (
	ticksInFrame = 0x38A3B
	ticksOwed    = 0x38A43 // a float
	gameSpeeds   = 0x38A4B // the chosen one and the present one, 16 bits each
)

func (g *Game) setState(offset, value uint32) {
	g.memory.setU32(g.memory.u32(statePointer)+offset, value)
}

// Hold stops the battle's clock, so that only [Game.Step] moves it on. The frame under way still ends.
func (g *Game) Hold() { g.setState(gameSpeeds, 0) }

// Step plays a battle that is held up to the end of a tick.
func (g *Game) Step(ctx context.Context, tick int) error {
	const mostInFrame = 5
	return g.Wait(ctx, func() bool {
		// The game writes these in the opposite order, so ticks that it has taken up are never asked for twice.
		if math.Float32frombits(g.state(ticksOwed)) >= 1 || g.state(ticksInFrame) != 0 {
			return false
		}
		left := tick - g.Tick()
		if left > 0 {
			g.setState(ticksOwed, math.Float32bits(float32(min(left, mostInFrame))))
		}
		return left <= 0
	})
}

// stuckSeed is the modulus of the game's random numbers, from which its generator never moves on.
const stuckSeed = 1<<31 - 1

// EndChance has each of the game's draws give what [Drawn] does.
func (g *Game) EndChance() {
	const seed = 0x51FC88
	g.memory.setU32(seed, stuckSeed)
}

// Drawn returns the number from 0 to n − 1 that the game draws after [Game.EndChance].
func Drawn(n int64) int64 { return stuckSeed % n }
