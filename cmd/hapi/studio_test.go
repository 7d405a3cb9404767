package main

import (
	"testing"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func TestAnOpenEditorSavesOnceTheStudioIsBack(t *testing.T) {
	t.Parallel()
	tab := chromium.Start(t)
	u := newUser(t, "game/a.ufo", testkit.UFO("docs/a.txt", "old"))
	args := []string{"studio", "--no-open", u.path("game"), "--workspace", "work"}
	first := u.command(binary, args...)
	address := u.serve(first, "http://")
	tab.Open(address + "edit?path=docs/a.txt")
	tab.Fill("textarea", "typed")
	testkit.Check(first.Process.Kill())
	_ = first.Wait() // it was killed

	tab.Click(chromium.Text("Save to workspace"))
	tab.Shows("The studio does not answer")
	if again := u.serve(u.command(binary, args...), "http://"); again != address {
		t.Fatalf("the studio moved from %s to %s", address, again)
	}
	tab.Follow("Save to workspace", "+typed")
	u.want(u.read("work/docs/a.txt"), "typed")
}

func TestTheDemoSaysWhenEditsAreThrownAway(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	home := func(args ...string) string {
		cmd := u.command(binary, append([]string{"studio", "--no-open", "--demo"}, args...)...)
		cmd.Env = append(cmd.Env, "TMPDIR="+u.home) // a killed demo leaves its install behind
		return site{u, u.serve(cmd, "http://")}.get("")
	}
	u.want(home(), "thrown away")
	u.wantNot(home("--workspace", "kept"), "thrown away")
}
