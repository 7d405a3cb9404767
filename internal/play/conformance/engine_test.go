package conformance

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/winetest"
)

var recording = flag.Bool("record", false, "play only the cases whose record is missing or stale, and write it")

func TestMain(m *testing.M) { os.Exit(winetest.Main(m)) }

func TestEngine(t *testing.T) {
	game := winetest.Game(t)
	env := winetest.Start(t)
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		t.Run(topic, func(t *testing.T) {
			records := readRecords(topic)
			for _, name := range slices.Sorted(maps.Keys(topics[topic])) {
				in := topics[topic][name].input()
				if *recording && records[name].Input == in.hash() {
					continue
				}
				t.Run(name, func(t *testing.T) {
					got := play(t, game, env, in)
					got.Case = name
					if !*recording {
						compare(t, got, records[name])
						return
					}
					t.Log(got)
					records[name] = got
					writeRecords(topic, records)
				})
			}
			if *recording {
				writeRecords(topic, records) // drops those of cases that are gone
			}
		})
	}
}

// compare lets one stop pass for another, since an overrun of memory ends differently from run to run.
func compare(t *testing.T, got, want record) {
	switch {
	case got.String() == want.String():
	case got.Input == want.Input && got.Stop != "" && want.Stop != "":
		t.Logf("the game stopped in another way:\n%s\nThe record is\n%s", got, want)
	default:
		t.Errorf("the game did\n%s\nand the record is\n%s", got, want)
	}
}

func TestTheDriverReadsTheBattle(t *testing.T) {
	game := winetest.Game(t)
	env := winetest.Start(t)
	g := start(t, lay(t, game, mission("[gunner] {", "[gunner] { Angle=90; InitialMission=o 0 2;").input()), env)
	testkit.Check(g.EnterMission(t.Context()))

	types := g.UnitTypes()
	tank := types[slices.IndexFunc(types, func(u engine.UnitType) bool { return u.Name == "HTANK" })]
	if tank.Title != "Tank" || tank.Health != 1000 || tank.Weapons[0] != "HGUN" {
		t.Errorf("the tank's type is %+v", tank)
	}
	units := g.Units()
	gunner := engine.Unit{Slot: 2, Type: "HTANK", Position: fixed.Vector{X: fixed.Int(700), Z: fixed.Int(200)}, Heading: 2 * fixed.Eighth, Health: 1000}
	if !slices.Contains(units, gunner) || !slices.ContainsFunc(units, func(u engine.Unit) bool { return u.Type == "HPOST" && u.Player == 1 }) {
		t.Errorf("the units are %+v", units)
	}
	isGunners := func(s engine.Shot) bool {
		return s.Weapon == "HGUN" && s.Position.X > fixed.Int(650) && s.Position.Z > fixed.Int(220) && s.Position.Z < fixed.Int(350)
	}
	const patience = 600
	testkit.Check(g.Wait(t.Context(), func() bool { return slices.ContainsFunc(g.Shots(), isGunners) || g.Tick() > patience }))
	if g.Tick() > patience {
		t.Error("no shot was seen between the gunner and the post")
	}
}

func lay(t *testing.T, game string, in *input) *engine.Folder {
	folder := testkit.Must(engine.Lay(game, filepath.Join(t.TempDir(), "game")))
	for name, content := range in.folder() {
		testkit.Check(folder.Put(name, []byte(content)))
	}
	return folder
}

func start(t *testing.T, folder *engine.Folder, env []string) *engine.Game {
	hurry(folder)
	g, err := engine.Start(folder, engine.Options{Silent: true, Env: env, Patience: 20 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func play(t *testing.T, game string, env []string, in *input) record {
	folder := lay(t, game, in)
	g := start(t, folder, env)
	r := record{Input: in.hash()}
	err := run(t.Context(), g, in, &r)
	stop, stopped := errors.AsType[*engine.Stop](err)
	if !stopped {
		testkit.Check(err)
		r.During = ""
		return r
	}
	// Without -record, -v shows a crash's registers and stack.
	if report, err := os.ReadFile(folder.Path("ErrorLog.txt")); err == nil && !*recording {
		t.Logf("%.2000s", report)
	}
	r.Stop, r.Text = stop.Kind, scratchPath.ReplaceAllString(stop.Text, "")
	// Beyond the executable, addresses differ from one machine to the next.
	if 0x400000 <= stop.Address && stop.Address < 0x530000 {
		r.Address = fmt.Sprintf("0x%X", stop.Address)
	}
	return r
}

var (
	scratchPath     = regexp.MustCompile(`[A-Z]:\\.*\\game\\`)
	registrySection = regexp.MustCompile(`(?s)\[REG\].*`)
)

// hurry doubles the game's speed, through the settings that the patched engine lays over the registry.
func hurry(folder *engine.Folder) {
	settings := testkit.Must(os.ReadFile(folder.Path("Settings.ini")))
	values := "[REG]\r\n"
	for _, v := range []string{`"GameSpeed" = dword:20`, `"PlayMovie" = dword:0`, `"musicmode" = dword:0`, `"DisplaymodeWidth" = dword:1024`, `"DisplaymodeHeight" = dword:768`} {
		values += v + "\r\n"
	}
	testkit.Check(folder.Put("Settings.ini", append(registrySection.ReplaceAll(settings, nil), values...)))
}

// run notes in the record how far the game gets.
func run(ctx context.Context, g *engine.Game, in *input, r *record) error {
	r.During = "start"
	if err := g.Wait(ctx, func() bool { return strings.HasPrefix(g.Screen(), "MAINMENU") }); err != nil {
		return err
	}
	r.During = "loading"
	if err := g.EnterMission(ctx); err != nil {
		return err
	}
	r.During = "battle"
	have := loaded(g)
	r.Lost = slices.DeleteFunc(slices.Clone(in.keeps), func(thing string) bool { return slices.Contains(have, thing) })

	const selectBuilder, patience = 'W', 240
	pageOpened := false
	for _, key := range append([]engine.Key{engine.Control(selectBuilder)}, in.keys...) {
		if err := g.Wait(ctx, func() bool { return g.Press(key) }); err != nil {
			return err
		}
		if err := g.Play(ctx, 20); err != nil {
			return err
		}
		pageOpened = pageOpened || strings.HasPrefix(g.Screen(), "HMAKER") || strings.HasPrefix(g.Screen(), "ARMDL")
	}
	if err := g.Play(ctx, in.ticks); err != nil {
		return err
	}
	end := g.Tick() + patience
	if err := g.Wait(ctx, func() bool { return len(unmet(g.Units())) == 0 && hasBuilt(g, in.builds) || g.Tick() >= end }); err != nil {
		return err
	}
	r.Unmet = unmet(g.Units())
	if !hasBuilt(g, in.builds) {
		r.Unmet = append(r.Unmet, "build")
	}
	if !pageOpened {
		r.Unmet = append(r.Unmet, "page")
	}
	return nil
}

// loaded lists "unit U", "U is called TITLE", "U fires WEAPON" and "U builds PRODUCT".
func loaded(g *engine.Game) (things []string) {
	for _, u := range g.UnitTypes() {
		name := strings.ToUpper(u.Name)
		things = append(things, "unit "+name, name+" is called "+u.Title)
		for _, weapon := range u.Weapons {
			things = append(things, name+" fires "+strings.ToUpper(weapon))
		}
		for _, product := range u.Products {
			things = append(things, name+" builds "+strings.ToUpper(product))
		}
	}
	return things
}

// hasBuilt reports whether the human has a unit of a type in full health, as it is once it is finished.
func hasBuilt(g *engine.Game, name string) bool {
	if name == "" {
		return true
	}
	types := g.UnitTypes()
	i := slices.IndexFunc(types, func(u engine.UnitType) bool { return u.Name == name })
	return i >= 0 && slices.ContainsFunc(g.Units(), func(u engine.Unit) bool { return u.Player == 0 && u.Type == name && u.Health == types[i].Health })
}

// unmet goes by the places that the mission gives its units.
func unmet(units []engine.Unit) (events []string) {
	at := func(x, z int) engine.Unit {
		for _, u := range units {
			dx, dz := u.Position.X-fixed.Int(x), u.Position.Z-fixed.Int(z)
			if max(dx, -dx, dz, -dz) < fixed.Int(24) {
				return u
			}
		}
		return engine.Unit{}
	}
	const postHealth = 30000
	for event, met := range map[string]bool{
		"move":          at(360, 240).Type != "",
		"hit":           at(700, 330).Health < postHealth,
		"kill":          at(300, 330).Type == "",
		"self-destruct": at(700, 560).Type == "",
	} {
		if !met {
			events = append(events, event)
		}
	}
	slices.Sort(events)
	return events
}
