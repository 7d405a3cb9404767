package vm

import "fmt"

type state uint8

const (
	free state = iota
	ready
	sleeping
	waiting // for a motion to end
	calling // for another thread to end
)

type thread struct {
	state    state
	slot     int
	function int
	address  uint32
	mask     int32

	// Local i is cell i. The cells above depth may hold arguments that the function has yet to claim.
	cells     []int32
	depth     int
	arguments int

	ticksLeft int32
	awaited   *int32  // a speed
	callee    *thread // nil if there was no slot for it
	call      *Call
}

// spawn takes the first free slot, or returns nil.
func (m *Machine) spawn(function int, arguments []int32, mask int32) *thread {
	for slot := range m.threads {
		t := &m.threads[slot]
		if t.state != free {
			continue
		}
		*t = thread{
			state: ready, slot: slot, function: function, address: m.script.Functions[function].Entry, mask: mask,
			cells: append(t.cells[:0], arguments...), arguments: len(arguments),
		}
		m.note(t, "starts", arguments...)
		return t
	}
	return nil
}

// end frees a thread's slot, and lets its caller go on.
func (m *Machine) end(t *thread) {
	t.state = free
	if t.call != nil {
		t.call.Ended = true
	}
	for i := range m.threads {
		if caller := &m.threads[i]; caller.state == calling && caller.callee == t {
			caller.state = ready
		}
	}
}

func (m *Machine) signal(mask int32) {
	for i := range m.threads {
		if t := &m.threads[i]; t.state != free && t.mask&mask != 0 {
			m.note(t, "is ended by signal", mask)
			m.end(t)
		}
	}
}

// cell returns a cell whose index is within the limit. The game leaves new cells as it finds them; here they are 0.
func (t *thread) cell(index int) *int32 {
	if index >= len(t.cells) {
		t.cells = append(t.cells, make([]int32, index+1-len(t.cells))...)
	}
	return &t.cells[index]
}

func (t *thread) push(value int32) {
	*t.cell(t.depth) = value
	t.depth++
}

func (t *thread) newLocal() {
	if t.depth >= t.arguments {
		*t.cell(t.depth) = 0
	}
	t.depth++
}

// Event is something that a thread did.
type Event struct {
	Tick     int    `json:"tick"`
	Thread   int    `json:"thread"`
	Function string `json:"function"` // the one that the thread was started on
	Address  uint32 `json:"address"`
	Action   string `json:"action"`
}

func (m *Machine) note(t *thread, action string, values ...int32) {
	if m.Trace == nil {
		return
	}
	for _, value := range values {
		action += fmt.Sprintf(" %d", value)
	}
	m.Trace(Event{Tick: m.tick, Thread: t.slot, Function: m.script.Functions[t.function].Name, Address: t.address, Action: action})
}

func (m *Machine) fail(t *thread, cause string) {
	m.fault = &Fault{Function: m.script.Functions[t.function].Name, Address: t.address, Tick: m.tick, Cause: cause}
}
