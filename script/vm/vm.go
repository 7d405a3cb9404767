// Package vm runs unit scripts as the game does: eight threads a unit, thirty ticks a second.
//
// [NewUnit] runs a script by itself. [New] runs it in a world of the caller's making.
//
// A machine has no clock, and knows the world only through its [Host]. Given
// the same host and calls, it does the same on every run and processor. It is
// not safe for concurrent use, but many machines may share one script.
package vm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/cob"
)

// Host is the unit and the world around it. Its methods may call [Machine.Start], and nothing else that runs code.
type Host interface {
	// Get reads a port, by its number in exptype.h. Arguments that the script left out are 0.
	Get(port int32, arguments [4]int32) int32
	Set(port, value int32)
	// Rand returns a number from low to high, both included.
	Rand(low, high int32) int32

	EmitSFX(piece int, effect int32)
	Explode(piece int, flags int32)
	PlaySound(name string, priority int32)

	AttachUnit(unit, piece int32)
	DropUnit(unit int32)
	IsCargo(unit int32) bool
	Carrier() int32
}

// Threads is how many threads a unit has.
const Threads = 8

// The limits that stand in for a hang and for a crash of the game.
const (
	mostSteps = 2_000_000 // instructions that one thread may run without blocking
	mostCells = 1 << 16   // of a thread's stack, and of the static variables
)

// The reasons for which the game skips a call.
var (
	ErrNoFunction = errors.New("the script has no such function")
	ErrNoThread   = errors.New("all 8 threads are busy")
)

// Fault is something on which the game would crash or hang. The machine runs no more after one.
type Fault struct {
	Function string
	Address  uint32
	Tick     int
	Cause    string
	// Hangs tells an endless loop from a crash.
	Hangs bool
}

func (f *Fault) Error() string {
	return fmt.Sprintf("tick %d, %s, word %d: %s", f.Tick, f.Function, f.Address, f.Cause)
}

// Machine is the script of one unit, running.
type Machine struct {
	// Pieces are in the script's order, and all visible at first. A host that
	// has the model hides those with fewer than three vertices before [Machine.Create].
	Pieces []Piece
	// Trace, if set, hears of all that the threads do.
	Trace func(Event)
	// Before, if set, is called before each instruction. A debugger stops the machine by not returning.
	Before func(slot int, address uint32)

	script  *cob.Script
	host    Host
	statics []int32
	threads [Threads]thread
	tick    int
	fault   *Fault
	// stirring is false if no piece is in motion.
	stirring bool
}

// New returns a machine with every piece at rest and nothing started.
func New(script *cob.Script, host Host) *Machine {
	m := &Machine{script: script, host: host, Pieces: make([]Piece, len(script.Pieces)), statics: make([]int32, min(script.Statics, mostCells))}
	for i, name := range script.Pieces {
		m.Pieces[i] = Piece{Name: name, Visible: true}
	}
	return m
}

// Call is a function that the host has started.
type Call struct {
	// Ended says that its thread is gone, and Returned that it went by a return, with Value.
	Ended, Returned bool
	Value           int32
}

// Has reports whether the script has a function, in that exact letter case.
func (m *Machine) Has(function string) bool { return m.find(function) >= 0 }

func (m *Machine) find(function string) int {
	return slices.IndexFunc(m.script.Functions, func(f cob.Function) bool { return f.Name == function })
}

// Start gives a function a thread, which runs at its slot's next visit. The error is [ErrNoFunction] or [ErrNoThread].
func (m *Machine) Start(function string, arguments ...int32) (*Call, error) {
	t, err := m.startForHost(function, arguments)
	if err != nil {
		return nil, err
	}
	t.call = &Call{}
	return t.call, nil
}

func (m *Machine) startForHost(function string, arguments []int32) (*thread, error) {
	index := m.find(function)
	if index < 0 {
		return nil, ErrNoFunction
	}
	const hostMask = 1
	t := m.spawn(index, arguments, hostMask)
	if t == nil {
		return nil, ErrNoThread
	}
	t.depth = len(arguments)
	return t, nil
}

// Create starts that function, if the script has it, and settles: this is tick 0.
func (m *Machine) Create() error {
	_, _ = m.Start("Create") // the game skips a missing function
	return m.Settle()
}

// Settle visits every slot once, with no time passing and no motion.
func (m *Machine) Settle() error { return m.visitAll(0) }

// Tick lets a thirtieth of a second pass: the slots run in order, and then the pieces move.
func (m *Machine) Tick() error {
	if m.fault != nil {
		return m.fault
	}
	m.tick++
	if err := m.visitAll(1); err != nil {
		return err
	}
	if !m.stirring {
		return nil
	}
	m.stirring = false
	for i := range m.Pieces {
		if p := &m.Pieces[i]; p.inMotion {
			p.step()
			m.stirring = m.stirring || p.inMotion
		}
	}
	return nil
}

// Ticks returns how many ticks have passed.
func (m *Machine) Ticks() int { return m.tick }

// Idle reports whether nothing will change until the host starts something.
func (m *Machine) Idle() bool {
	for i := range m.threads {
		if m.threads[i].state != free {
			return false
		}
	}
	return !slices.ContainsFunc(m.Pieces, func(p Piece) bool { return p.inMotion })
}

// Query runs a function at once, until it ends or blocks, and returns its first four cells,
// which start as the arguments. With [ErrNoFunction] or [ErrNoThread] they come back unchanged.
func (m *Machine) Query(function string, arguments ...int32) (cells [4]int32, err error) {
	copy(cells[:], arguments)
	if m.fault != nil {
		return cells, m.fault
	}
	t, err := m.startForHost(function, arguments)
	if err != nil {
		return cells, err
	}
	m.run(t)
	if m.fault != nil {
		return cells, m.fault
	}
	copy(cells[:], t.cells)
	return cells, nil
}

func (m *Machine) visitAll(elapsed int32) error {
	for i := 0; i < Threads && m.fault == nil; i++ {
		if t := &m.threads[i]; t.wakes(elapsed) {
			t.state = ready
			m.run(t)
		}
	}
	if m.fault != nil {
		return m.fault
	}
	return nil
}

// wakes counts the ticks off a sleep, and reports whether the thread is to run.
func (t *thread) wakes(elapsed int32) bool {
	switch t.state {
	case sleeping:
		t.ticksLeft -= elapsed
		return t.ticksLeft <= 0
	case waiting:
		return *t.awaited == 0
	}
	return t.state == ready
}
