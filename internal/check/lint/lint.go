// Package lint finds what in a compiled script breaks in the game.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// Rule is a kind of finding.
type Rule string

// The rules.
const (
	Invalid  Rule = "script-invalid"
	Division Rule = "script-division"
	Loop     Rule = "script-loop"
	Source   Rule = "script-source"
	RunsOn   Rule = "script-runs-on"
	Piece    Rule = "script-piece"
	Weapon   Rule = "script-weapon"
	Aim      Rule = "script-aim"
	Case     Rule = "script-case"
	Query    Rule = "script-query"
	Port     Rule = "script-port"
	Stale    Rule = "script-stale"
	Style    Rule = "script-style"
)

// Severity says how bad a finding is, in the words of a check.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the game crashes or hangs
	Warning Severity = "warning" // it runs, but not as meant
	Note    Severity = "note"
)

// Finding is one thing that is wrong.
type Finding struct {
	Rule     Rule
	Severity Severity
	Message  string
	Fix      string
	// InCode says that Address is the instruction at fault. Otherwise the script as a whole is.
	InCode  bool
	Address uint32
}

// Analysis is what a script's bytes show. It holds none of the code, and is not changed once made.
type Analysis struct {
	findings  []Finding
	pieces    []string
	pieceUses map[uint32]uint32 // the first address at which each piece is used
	// farMoves has the same for a level move beyond [farthest].
	farMoves  map[uint32]uint32
	ports     []portUse
	functions map[string]outline
	// kingdomsUse is the finding that applies if TA runs the script.
	kingdomsUse []Finding
}

// outline is what a unit's weapons need to know of a function.
type outline struct {
	entry     uint32
	neverTrue bool
	turns     bool
}

type portUse struct {
	port     int32
	function string
	address  uint32
}

// mostOfARule keeps a damaged script from burying the other findings.
const mostOfARule = 10

var rooms = sync.Pool{New: func() any { return new([]bytecode.Instruction) }}

// Analyze examines a script.
func Analyze(s *cob.Script) *Analysis {
	a := &analyzer{Analysis: &Analysis{pieces: s.Pieces, pieceUses: map[uint32]uint32{}, functions: map[string]outline{}}, script: s, counts: map[Rule]int{}}
	a.farMoves = map[uint32]uint32{}
	a.firstFault = sync.OnceValue(func() *vm.Fault { return firstFault(s) })
	room := rooms.Get().(*[]bytecode.Instruction)
	defer rooms.Put(room)
	*room = slices.Grow(*room, len(s.Code)*2/3) // about, in real scripts
	a.walkAll(*room)
	for i := range a.flows {
		f := &a.flows[i]
		a.checkLoops(f)
		a.checkDivisions(f)
		a.checkLocals(f)
		a.checkCallback(f)
		a.checkRunOn(f)
	}
	a.checkStyle()
	return a.Analysis
}

// Setting is what a script is judged against.
type Setting struct {
	Kingdoms bool // the game is
	Patched  bool // the engine is TA with the added ports
	Style    bool // matters of taste are wanted
}

// Findings returns what is wrong whatever unit runs the script.
func (a *Analysis) Findings(setting Setting) []Finding {
	list := slices.DeleteFunc(slices.Clone(a.findings), func(f Finding) bool { return f.Rule == Style && !setting.Style })
	if setting.Kingdoms {
		return list
	}
	list = append(list, a.kingdomsUse...)
	return append(list, a.portFindings(setting)...)
}

// PatchedPorts returns the ports that a script for TA uses and 3.1c lacks, in rising order.
// One that has no known name is called by its number.
func PatchedPorts(s *cob.Script) []std.Constant {
	if s.Version == cob.VersionKingdoms {
		return nil
	}
	var list []std.Constant
	for _, use := range Analyze(s).ports {
		list = append(list, std.Constant{Name: portName(use.port), Value: use.port})
	}
	slices.SortFunc(list, func(a, b std.Constant) int { return int(a.Value - b.Value) })
	return list
}

func portName(port int32) string { return cmp.Or(std.PortName(port, false), fmt.Sprint(port)) }

// analyzer holds what is needed only while a script is examined.
type analyzer struct {
	*Analysis
	script *cob.Script
	counts map[Rule]int

	flows   []flow
	startOf map[uint32]*flow // of functions that share an entry point, the last, whose code it is
	owner   []int32          // for each instruction that can run, one more than the index of its flow
	isLabel []bool
	// fixed says of each jump-if-zero whose condition is a constant whether it always jumps.
	fixed map[uint32]bool

	staticsRead map[uint32]uint32 // the first address at which each is
	staticsSet  map[uint32]bool

	// firstFault is what stops a new unit in its first seconds, or nil. It is asked only of a suspect.
	firstFault func() *vm.Fault
}

func (a *analyzer) report(rule Rule, severity Severity, address uint32, message, fix string) {
	a.counts[rule]++
	switch {
	case a.counts[rule] == mostOfARule+1:
		message += "; further findings of this kind are left out"
	case a.counts[rule] > mostOfARule:
		// An error is never hidden behind warnings.
		if severity != Error || slices.ContainsFunc(a.findings, func(f Finding) bool { return f.Rule == rule && f.Severity == Error }) {
			return
		}
	}
	a.findings = append(a.findings, Finding{Rule: rule, Severity: severity, Message: message, Fix: fix, InCode: true, Address: address})
}
