package vm_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/vm"
)

func compile(text string) *cob.Script {
	r := bos.Compile(bos.Source{Text: "piece p, log; static-var s;\n#define LOG(n) move log to x-axis n now;\n" + text}, bos.Options{})
	testkit.Check(r.Err())
	return r.Script
}

// watch returns what look sees after Create, and after each of so many ticks.
func watch(text string, ticks int, look func(*vm.Machine) int32) []int32 {
	m := vm.NewUnit(compile(text), 0).Machine
	testkit.Check(m.Create())
	seen := []int32{look(m)}
	for range ticks {
		testkit.Check(m.Tick())
		seen = append(seen, look(m))
	}
	return seen
}

func position(m *vm.Machine) int32 { return m.Pieces[0].Position[0] }
func angle(m *vm.Machine) int32    { return m.Pieces[0].Angle[0] }
func logged(m *vm.Machine) int32   { return m.Pieces[1].Position[0] }

func TestMotion(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text string
		look func(*vm.Machine) int32
		want []int32
	}{
		{"move p to x-axis 25 speed 329;", position, []int32{0, 10, 20, 25, 25}},
		{"move p to x-axis -20 speed 300;", position, []int32{0, -10, -20, -20}},
		{"move p to x-axis 25 speed 29;", position, []int32{0, 0, 0}},
		{"move p to x-axis 99 speed 300; sleep 67; move p to x-axis 3 now;", position, []int32{0, 10, 3, 3}},
		{"turn p to x-axis -25 speed 300;", angle, []int32{0, 65526, 65516, 65511, 65511}},
		{"turn p to x-axis 65530 now; turn p to x-axis 9 speed 300;", angle, []int32{65530, 4, 9}},
		{"turn p to x-axis 32768 speed 300;", angle, []int32{0, 10}},
		{"turn p to x-axis 32768 now; turn p to x-axis 0 speed 300;", angle, []int32{32768, 32758}},
		{"spin p around x-axis speed -300;", angle, []int32{0, 65526, 65516}},
		{"spin p around x-axis speed 300 accelerate 120;", angle, []int32{0, 4, 12, 22, 32}},
		{"spin p around x-axis speed 300; sleep 67; stop-spin p around x-axis decelerate 120;", angle, []int32{0, 10, 16, 18, 18, 18}},
		{"spin p around x-axis speed 300; sleep 67; stop-spin p around x-axis;", angle, []int32{0, 10, 10}},
		{"spin p around x-axis speed 300; sleep 67; turn p to x-axis 5 speed 90;", angle, []int32{0, 10, 7, 5, 5}},
		{"spin p around x-axis speed 300; sleep 67; turn p to x-axis 5 now;", angle, []int32{0, 10, 5, 5}},
		{"turn p to x-axis 20 speed 300; wait-for-turn p around x-axis; LOG(1)", logged, []int32{0, 0, 0, 1}},
		{"move p to x-axis 10 speed 300; wait-for-move p along x-axis; LOG(1)", logged, []int32{0, 0, 1}},
		{"wait-for-move p along y-axis; LOG(1)", logged, []int32{0, 1}},
	} {
		if got := watch("Create() {"+c.text+"}", len(c.want)-1, c.look); !slices.Equal(got, c.want) {
			t.Errorf("%s\n got %v\nwant %v", c.text, got, c.want)
		}
	}
}

func TestThreads(t *testing.T) {
	t.Parallel()
	const idle = "Idle() { sleep 9999; } Fill() { for (s = 0; s < 9; ++s) start-script Idle(); }"
	for _, c := range []struct {
		name, text string
		want       []int32
	}{
		{"a sleep is cut to ticks", "Create() { sleep 99; LOG(1) sleep 0; LOG(2) }", []int32{0, 0, 1, 2}},
		{"a later slot runs in the same tick", "Create() { start-script G(4, 5); } G(a, b) { var c; LOG(a * 10 + b + c) }", []int32{45}},
		{"an earlier slot runs in the next", "Create() { start-script G(); } G() { start-script H(); } H() { LOG(1) }", []int32{0, 1}},
		{"a caller goes on at its next visit", "Create() { call-script G(); LOG(2) } G() { LOG(1) sleep 34; }", []int32{1, 1, 2}},
		{"a signal ends its sender too", "Create() { LOG(1) signal 1; LOG(2) }", []int32{1, 1}},
		{"a child has its parent's mask", "Create() { set-signal-mask 6; start-script G(); set-signal-mask 1; sleep 67; signal 4; } G() { while (1) { ++s; LOG(s) sleep 0; } }", []int32{1, 2, 2, 2}},
		{"an ended callee frees its caller", "Create() { call-script G(); LOG(1) } G() { set-signal-mask 2; signal 2; }", []int32{0, 1}},
		{"an unknown instruction ends the thread", "Create() { LOG(1) asm { word 0x10039000; } LOG(2) }", []int32{1, 1}},
		{"with no slot, a call blocks", idle + "Create() { start-script Fill(); sleep 0; start-script Idle(); call-script Idle(); LOG(1) }", []int32{0, 0, 0}},
		{"with no slot, arguments stay", idle + "Create() { start-script Fill(); sleep 0; start-script Idle(); start-script Idle(7); asm { move-now log, x-axis; } }", []int32{0, 7}},
		{"a new local is 0", "Create() { s = 5; var v; LOG(v + 1) }", []int32{1}},
		{"a change of ACTIVATION starts a function", "Create() { set 1 to 5; set 1 to 1; sleep 0; set 1 to 0; } Activate() { ++s; LOG(s + get 1) } Deactivate() { LOG(9) }", []int32{2, 9}},
	} {
		if got := watch(c.text, len(c.want)-1, logged); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestValues(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int32{
		"-7 / 2": -3, "2147483647 + 1": -2147483648, "-2147483648 / -1": -2147483648, "6 XOR 3": 5, "~0": -1, "2 AND 4": 1, "!5": 0, "3 <= 3": 1,
		"get HEALTH": 100, "get BUILD_PERCENT_LEFT": 0, "get STANDINGFIREORDERS": 2, "get MY_ID": 0, "get -1": 0,
		"get ATAN(1, 0)": 16384, "get ATAN(-1, -1)": 40960, "get HYPOT(3, 4)": 5, "get XZ_HYPOT(3 * 65536 - 4)": 5 << 16, "get XZ_ATAN(65536 - 1)": 24576,
		"rand(4, 4)": 4,
	} {
		if got := watch("Create() { LOG(("+text+")) }", 0, logged); got[0] != want {
			t.Errorf("%s is %d, want %d", text, got[0], want)
		}
	}
}

func TestTheSeedDecidesRand(t *testing.T) {
	t.Parallel()
	script := compile("Roll(n) { n = rand(1, 3); }")
	rolls := func(seed uint64) (list []int32) {
		m := vm.NewUnit(script, seed).Machine
		for range 40 {
			list = append(list, testkit.Must(m.Query("Roll", 0))[0])
		}
		return list
	}
	if first := rolls(1); !slices.Equal(first, rolls(1)) || slices.Equal(first, rolls(2)) || slices.Min(first) != 1 || slices.Max(first) != 3 {
		t.Errorf("seed 1 gives %v, and seed 2 %v", first, rolls(2))
	}
}

func TestCallsFromTheHost(t *testing.T) {
	t.Parallel()
	m := vm.NewUnit(compile("Aim(a, b) { signal 2; set-signal-mask 2; sleep 0; return a - b; } Ask(a, b) { b = a + 1; sleep 0; b = 99; }"), 0).Machine
	first := testkit.Must(m.Start("Aim", 1, 1))
	testkit.Check(m.Settle())
	if cells := testkit.Must(m.Query("Ask", 4, 0)); cells[0] != 4 || cells[1] != 5 {
		t.Errorf("the query gives %v", cells)
	}
	testkit.Must(m.Query("Aim", 0, 0))
	testkit.Check(m.Tick())
	second := testkit.Must(m.Start("Aim", 9, 2))
	testkit.Check(m.Tick())
	testkit.Check(m.Tick())
	if *first != (vm.Call{Ended: true}) || *second != (vm.Call{Ended: true, Returned: true, Value: 7}) || !m.Idle() {
		t.Errorf("the calls end as %+v and %+v", first, second)
	}
	if _, err := m.Start("aim"); !errors.Is(err, vm.ErrNoFunction) {
		t.Errorf("another letter case gives %v", err)
	}
	for range vm.Threads {
		testkit.Must(m.Start("Ask"))
	}
	if _, err := m.Start("Ask"); !errors.Is(err, vm.ErrNoThread) {
		t.Errorf("a ninth thread gives %v", err)
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"sleep 0; while (1) ++s;":         "tick 1, Create, word 14: an endless loop",
		"s = 1 / s;":                      "word 4: a division by zero",
		"asm { hide 2; }":                 "names piece 2",
		"asm { wait-for-turn p, 3; }":     "names axis 3",
		"asm { push-static 1; }":          "names static variable 1",
		"asm { push-local -1; }":          "names local variable -1",
		"asm { jump 99; }":                "leaves the code",
		"asm { add; }":                    "more values than the stack holds",
		"while (1) { var v; }":            "the stack overflows",
		"\n#pragma fall-through\nhide p;": "past the end of the code",
	} {
		m := vm.NewUnit(compile("Create() {"+text+"}"), 0).Machine
		_ = m.Create()
		err := m.Tick()
		testkit.WantError(t, err, want)
		if again := m.Tick(); fmt.Sprint(again) != fmt.Sprint(err) {
			t.Errorf("after a fault, the machine goes on: %v", again)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add(testkit.Must(cob.Encode(compile("Create() { start-script G(1); spin p around y-axis speed 99; } G(a) { call-script Create(); sleep get 12(a) / a; explode p type 1; }"))))
	f.Fuzz(func(_ *testing.T, data []byte) {
		s, err := cob.Decode(data)
		if err != nil {
			return
		}
		m := vm.NewUnit(s, 0).Machine
		m.Trace = func(vm.Event) {}
		for err = m.Create(); err == nil && m.Ticks() < 5; {
			err = m.Tick()
		}
	})
}
