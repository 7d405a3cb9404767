package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

// standIn is a folder whose wine is a program that plays the game's part.
var standIn = sync.OnceValue(func() string {
	dir := filepath.Join(filepath.Dir(binary), "standin")
	build := exec.Command("go", "build", "-ldflags=-T=0x10000000", "-o", filepath.Join(dir, "wine"), "../../internal/testkit/standin")
	// The race detector needs a program in its usual place.
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS="+strings.ReplaceAll(os.Getenv("GOFLAGS"), "-race", ""))
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	testkit.Check(os.Symlink("wine", filepath.Join(dir, "wineserver")))
	return dir
})

// player has the demo as a sound game that can be started.
func player(t *testing.T, env ...string) user {
	u := newUser(t).withDemo()
	testkit.Write(u.path("game"), "TotalA.exe", testkit.Executable(), "savegame/old.sav", "an old save")
	u.env = append(env, "PATH="+standIn()+":"+os.Getenv("PATH"), "DISPLAY=:none", "XDG_CACHE_HOME="+filepath.Join(u.home, ".cache"), "STANDIN_LOG="+u.path("battles"), "HAPI_CONTEXT="+u.path("game"))
	return u
}

type played struct {
	Outcome, Address, Picture string
	Suspects                  []struct{ Kind, Name, Source string }
	Saves, Uncovered          []string
	Runs, Units               int
}

func (u user) play(exit int, args ...string) (r played, suspects string) {
	u.Helper()
	command := u.command(binary, append([]string{"play", "--json"}, args...)...)
	out, _ := command.Output()
	if err := json.Unmarshal(out, &r); err != nil || command.ProcessState.ExitCode() != exit {
		u.Fatalf("play %q exits with %d: %s", args, command.ProcessState.ExitCode(), out)
	}
	for _, s := range r.Suspects {
		suspects += s.Kind + " " + strings.ToUpper(s.Name) + "; "
	}
	return r, suspects
}

func TestPlayGoesIntoABattleAndLeavesOnlyTheSavedGame(t *testing.T) {
	t.Parallel()
	u := player(t, "STANDIN_QUITS=1")
	u.hapi("new", "pepper")
	before := user{T: t, dir: u.path("game")}.stamps()
	r, _ := u.play(0, "pepper", "--against", "badger")
	u.want(strings.ToUpper(u.read("battles")), "HAPI ARENA.OTA: 1PEPPERGUN 1", " 2BADGER\n")
	if len(r.Saves) != 1 || string(testkit.Must(os.ReadFile(r.Saves[0]))) != "a new save" {
		t.Errorf("it keeps %q", r.Saves)
	}
	if (user{T: t, dir: u.path("game")}).stamps() != before {
		t.Error("the install has changed")
	}
	testkit.Write(u.dir, "scene.json", `{"version":1,"commands":[{"do":"place","type":"badger","at":[300,0,300],"value":2,"first":1},{"tick":9,"do":"place","type":"otter","side":1,"at":[900,0,300],"first":3}]}`)
	u.play(0, "--scene", "scene.json")
	u.want(strings.ToUpper(u.read("battles")), ": 1BADGER 1BADGER 2OTTER\n")
	u.want(u.run(1, binary, "play", "--unit", "badgre"), `no unit called "badgre"`, "did you mean")
}

func TestASaveOutlivesAKill(t *testing.T) {
	t.Parallel()
	u := player(t)
	running := u.command(binary, "play", "--unit", "badger")
	testkit.Check(running.Start())
	for _, err := os.Stat(u.path("battles")); err != nil; _, err = os.Stat(u.path("battles")) {
		time.Sleep(10 * time.Millisecond)
	}
	u.want(u.run(1, binary, "play"), "running the game already")
	testkit.Write(filepath.Join(u.home, ".cache/hapi/play/game"), "savegame/old.sav", "saved over")
	testkit.Check(running.Process.Kill())
	_ = running.Wait()
	r, _ := u.play(0, "--test", "--unit", "otter")
	if len(r.Saves) != 1 || string(testkit.Must(os.ReadFile(r.Saves[0]))) != "saved over" || u.read("game/savegame/old.sav") != "an old save" {
		t.Errorf("it keeps %q", r.Saves)
	}
}

func TestATestNamesTheUnitOrTheWeapon(t *testing.T) {
	t.Parallel()
	u := player(t)
	for _, name := range []string{"one", "two", "three"} {
		u.hapi("unit", "clone", "badger", name, "-t", "mod")
	}
	if r, _ := u.play(0, "mod", "--test"); r.Outcome != "ran" || strings.Contains(strings.Join(r.Uncovered, ""), "TWO") {
		t.Errorf("the sound mod gives %+v", r)
	}
	if r, _ := u.play(1, "mod", "--test", "--minutes", "0.001"); r.Outcome != "unfinished" {
		t.Errorf("with no time it gives %+v", r)
	}
	testkit.Write(u.path("mod"), "weapons/cursed.tdf", "[CURSED]{ID=240;Cursed=1;stockpile=1;LeastRange=500;}")
	u.hapi("set", "units", "two", "Weapon1=CURSED", "-t", "mod")
	r, suspects := u.play(1, "mod", "--test", "--picture", "last.png")
	if r.Address != "0x400456" || suspects != "weapon CURSED; unit TWO; " || !strings.HasPrefix(u.read("last.png"), "\x89PNG") {
		t.Errorf("got %+v", r)
	}
	u.hapi("set", "units", "three", "MaxDamage=0", "-t", "mod")
	if r, suspects := u.play(1, "mod", "--test", "--unit", "one,three"); r.Outcome != "stopped" || suspects != "unit THREE; " {
		t.Errorf("got %+v", r)
	}
}

func TestATestTriesTheUnitsOfAModThatIsInstalledToo(t *testing.T) {
	t.Parallel()
	u := player(t)
	u.hapi("unit", "clone", "badger", "twin", "-t", "mod")
	u.hapi("pack", "mod", "-t", "game/aaa.ccx")
	if r, _ := u.play(0, "mod", "--test"); r.Units == 0 || strings.Contains(strings.Join(r.Uncovered, ""), "loses") {
		t.Errorf("the same files give %+v", r)
	}
	testkit.Write(u.path("mod"), "units/twin.fbi", u.read("mod/units/twin.fbi")+"// changed")
	r, _ := u.play(0, "mod", "--test")
	u.want(strings.Join(r.Uncovered, ""), "loses 1 file")
}

func TestBisectFindsAPairAndASetLeavesItOut(t *testing.T) {
	t.Parallel()
	u := player(t)
	u.hapi("mods", "save", "before")
	testkit.Write(u.path("game"), "left.ufo", testkit.UFO("ai/left.txt", "x"), "right.ufo", testkit.UFO("ai/right.txt", "x"))
	if r, suspects := u.play(1, "--bisect"); suspects != "add-on RIGHT.UFO; add-on LEFT.UFO; " {
		t.Errorf("got %+v", r)
	}
	u.play(0, "--test", "--set", "BEFORE", "--unit", "otter")
	a := u.assistant("--game-data", "game", "--mount", ".", "--allow-play")
	a.call(false, "play_test", args{"units": []string{"otter"}, "set": "before"}, `"outcome":"ran"`)
	a.call(false, "play_bisect", args{}, `"name":"left.ufo"`)
}

func TestOnlyAFlagLetsAnAssistantStartTheGame(t *testing.T) {
	t.Parallel()
	for tool, err := range player(t).assistant().session.Tools(t.Context(), nil) {
		if err != nil || strings.HasPrefix(tool.Name, "play") {
			t.Errorf("%v: %v", tool, err)
		}
	}
}

func TestTheStudioPlaysItsWorkspaceAndExplainsACrash(t *testing.T) {
	t.Parallel()
	u := player(t, "STANDIN_QUITS=1")
	u.hapi("new", "pepper")
	testkit.Write(u.path("game"), "ErrorLog.txt", "TotalA caused an Access Violation in\r\nmodule TotalA.exe at 0023:004b0bc1.\r\n")
	address := u.serve(u.command(binary, "studio", "pepper", "--no-open"), "http://")
	tab := chromium.Start(t)
	tab.Open(address, "crashed a short while ago", "a unit that has no script")
	play := func(page string, want ...string) {
		tab.Open(address + page)
		chromium.Eval[string](tab, `document.querySelector("[action='/play']").target = ""`)
		tab.Follow("Play in the game")
		tab.Shows(want...)
	}
	play("def/units?name=peppergun", "The game has ended", "A saved game is kept as")
	u.want(strings.ToUpper(u.read("battles")), ": 1PEPPERGUN ")
	u.hapi("set", "units", "peppergun", "MaxDamage=0", "-t", "pepper")
	play("workspace", "The game has stopped", "At 0x48AE8D", "Fix: set MaxDamage")
}
