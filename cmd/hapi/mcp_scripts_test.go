package main

import "github.com/hapi/hapi/internal/testkit"

// callScriptTools needs the demo as the install, work as a mount, and a folder called secret outside both.
func (u user) callScriptTools(call func(fails bool, tool string, in args, want ...string) string) {
	testkit.Write(u.path("."), "secret/hidden.h", "classified", "work/s/spy.bos", `#include "../../secret/hidden.h"`,
		"work/s/hang.bos", "piece p;\n#include \"Speed.H\"\nGo() {\nwhile (TRUE) move p to x-axis [1] speed SPEED; }", "work/s/speed.h", "#define SPEED [3]")
	call(false, "cob_decompile", args{"path": "badger"}, "AimPrimary(heading, pitch)", `"exact":true`)
	call(false, "cob_decompile", args{"path": "badger", "offset": 2, "limit": 1}, `"text":"#include `, `"next_offset":3`)
	call(false, "cob_disassemble", args{"path": "badger"}, "wait-for-turn turret, y-axis")
	call(false, "cob_run", args{"path": "badger", "calls": []string{"2:AimPrimary(8192,0)"}, "ticks": 30, "trace": true}, `"angle":[0,8192,0]`, `"state":"returned"`, "set-signal-mask 2")
	call(false, "cob_compile", args{"text": "Go() {\n sleep ; }"}, `"line":2`, "does not compile")
	call(false, "cob_compile", args{"path": "s/hang.bos", "output": "s/hang.cob"}, "speed.h", `"size":`)
	call(false, "cob_compile", args{"text": "Go() {}", "output": "s/hang.cob"}, "set overwrite")
	call(true, "cob_compile", args{"text": "Go() {}", "output": u.path("game/scripts/badger.cob")}, "may write")
	call(false, "cob_compile", args{"path": "s/spy.bos"}, "hidden.h is not found")
	call(true, "cob_lint", args{"path": u.path("secret")}, "outside")
	call(false, "cob_lint", args{"path": "s/hang.bos"}, "script-loop", `"line":4`, "want of a model")
	call(false, "cob_roundtrip", nil, `"identical":8`)
}
