package vm

// Thread is what a debugger sees of a thread.
type Thread struct {
	// State is free, ready, sleeping, waiting or calling. The other fields mean nothing if it is free.
	State string
	// Function is the one that it was started on.
	Function string
	// Address is that of the instruction that it is blocked in, or else of its next one.
	Address   uint32
	Mask      int32
	TicksLeft int32
	// Callee is the slot of the thread that it is calling, or -1.
	Callee int
	// Cells are its local variables, and then its stack.
	Cells []int32
}

// Thread describes the thread in a slot.
func (m *Machine) Thread(slot int) Thread {
	t := &m.threads[slot]
	described := Thread{State: [...]string{"free", "ready", "sleeping", "waiting", "calling"}[t.state]}
	if t.state == free {
		return described
	}
	described.Function, described.Address, described.Mask = m.script.Functions[t.function].Name, t.address, t.mask
	described.Cells = append([]int32{}, t.cells[:min(t.depth, len(t.cells))]...)
	if t.state != ready {
		described.Address-- // a blocked thread has moved on already
	}
	described.Callee = -1
	if t.state == calling && t.callee != nil {
		described.Callee = t.callee.slot
	}
	if t.state == sleeping {
		described.TicksLeft = t.ticksLeft
	}
	return described
}

// Statics returns the static variables. Do not change the result.
func (m *Machine) Statics() []int32 { return m.statics }

// Fault returns what has stopped the machine, or nil.
func (m *Machine) Fault() *Fault { return m.fault }
