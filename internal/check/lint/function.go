package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

// checkDivisions finds divisors that are variables, and yet always 0. The walk has found the constants.
func (a *analyzer) checkDivisions(f *flow) {
	for i, in := range f.code {
		if in.Op != bytecode.Divide && in.Op != bytecode.Remainder || i == 0 || !loads(f.code[i-1].Op) {
			continue
		}
		divisor := variableOf(f.code[i-1])
		switch {
		case a.justCleared(f.code[:i], divisor):
			a.report(Division, Error, in.At, f.name+" divides by a variable that it has just set to 0, on which the game crashes", "divide by something else")
		case divisor.static && !a.staticsSet[divisor.index]:
			a.report(Division, Warning, in.At, fmt.Sprintf("%s divides by static variable %d, which nothing sets; the game crashes if it holds 0", f.name, divisor.index), "set it in Create")
		}
	}
}

// justCleared reports whether the straight run of code that ends with before sets v to 0, and leaves it so.
func (a *analyzer) justCleared(before []bytecode.Instruction, v variable) bool {
	const reach = 64
	for i := len(before) - 1; i > 0 && i > len(before)-reach; i-- {
		in := before[i]
		if stores(in.Op) && variableOf(in) == v {
			return before[i-1].Op == bytecode.Push && before[i-1].A == 0
		}
		if a.isLabel[in.At] || blocks(in.Op) || in.Op == bytecode.JumpIfZero {
			break
		}
	}
	return false
}

// checkLocals finds a function whose variables leave no room on its thread's stack.
func (a *analyzer) checkLocals(f *flow) {
	const cells = 32
	count := 0
	for _, in := range f.code {
		if in.Op == bytecode.NewLocal {
			count++
		}
	}
	if count >= cells && a.script.Version != cob.VersionKingdoms {
		message := fmt.Sprintf("%s has %d local variables, and a thread has %d cells for those and its sums; the rest overwrite other memory", f.name, count, cells)
		a.report(Invalid, Error, f.entry, message, "use fewer, or make some of them static")
	}
}

func (a *analyzer) callbackLike(f *flow) *std.Callback {
	return std.CallbackLike(f.name, a.script.Version == cob.VersionKingdoms)
}

func (a *analyzer) checkCallback(f *flow) {
	callback := a.callbackLike(f)
	if _, seen := a.functions[f.name]; seen || callback == nil {
		return
	}
	a.functions[f.name] = outline{entry: f.entry, neverTrue: !returnsTrue(f), turns: slices.ContainsFunc(f.code, turns)}
	if callback.Name != f.name {
		// A function that the script calls itself may have such a name by chance.
		if !f.called && !slices.ContainsFunc(a.flows, func(other flow) bool { return other.name == callback.Name }) {
			a.report(Case, Warning, f.entry, fmt.Sprintf("the game never starts %s: it looks for %s, in that exact letter case", f.name, callback.Name), "rename it "+callback.Name)
		}
		return
	}
	if callback.Query {
		a.checkQuery(f, callback)
	}
}

func turns(in bytecode.Instruction) bool { return in.Op == bytecode.Turn || in.Op == bytecode.TurnNow }

func (a *analyzer) checkRunOn(f *flow) {
	if f.into == nil {
		return
	}
	how, severity := "can end without a return", Warning
	if a.startOf[f.entry] != f {
		how = "is empty and has no return"
	}
	if callback := a.callbackLike(f); callback != nil && !callback.Query && !strings.HasPrefix(callback.Name, "Aim") && onlyAnswers(f.into) {
		severity = Note
	}
	a.report(RunsOn, severity, f.runsOnAt, fmt.Sprintf("%s %s, so it runs on into %s", f.name, how, f.into.name), "end it with return (0); or compile it in the safe dialect")
}

// onlyAnswers reports whether a function does nothing but give a value, which is lost on a caller that wants none.
func onlyAnswers(f *flow) bool {
	return f.into == nil && !f.leavesCode && !slices.ContainsFunc(f.code, func(in bytecode.Instruction) bool {
		switch in.Op {
		case bytecode.NewLocal, bytecode.StoreLocal, bytecode.Push, bytecode.PushStatic, bytecode.Not, bytecode.Equal,
			bytecode.Jump, bytecode.JumpIfZero, bytecode.Return:
			return false
		}
		return true
	})
}

func returnsTrue(f *flow) bool {
	const longestChain = 64
	for range longestChain {
		if f.mayReturnTrue || f.into == nil {
			return f.mayReturnTrue
		}
		f = f.into
	}
	return true
}

func (a *analyzer) checkQuery(f *flow, callback *std.Callback) {
	// Killed answers in its second parameter. Once it has answered, a query may go on to slow work.
	last := uint32(1)
	if callback.Pieces > 0 {
		last = uint32(callback.Pieces - 1)
	}
	answered := func(in bytecode.Instruction) bool { return in.Op == bytecode.StoreLocal && in.A == last }
	for _, in := range f.code {
		if answered(in) {
			return
		}
		if blocks(in.Op) && (callback.Pieces > 0 || slices.ContainsFunc(f.code, answered)) {
			message := fmt.Sprintf("%s has a %s, but the game takes its answer at once, without waiting for the rest", f.name, in.Op.Info().Name)
			a.report(Query, Warning, in.At, message, "set the answer first, and leave slow work to a start-script")
			return
		}
	}
}

func (a *analyzer) checkStyle() {
	for i := range a.flows {
		if f := &a.flows[i]; !f.called && a.callbackLike(f) == nil && a.script.Version != cob.VersionKingdoms {
			a.report(Style, Note, f.entry, "neither the game nor the script starts "+f.name, "remove it, or correct its name")
		}
	}
	for _, static := range slices.Sorted(maps.Keys(a.staticsRead)) {
		if !a.staticsSet[static] {
			a.report(Style, Note, a.staticsRead[static], fmt.Sprintf("static variable %d is read, but nothing sets it, and the game does not clear it", static), "set it in Create")
		}
	}
}
