// Package conformance holds the check to what the real game does. CONTRIBUTING.md says how to run it.
//
// A case makes one change to a small sound add-on of our own, which brings a mission. There a tank moves,
// shoots another dead and hits a building, a third destroys itself, and a builder's page is opened, all in
// view. Its record has these keys:
//
//	stop           crash, hang, exit, message for a message box, or refusal for one on the game's own screen
//	address, text  where it crashed, if inside the executable, and how; or what it said
//	during         start, loading or battle
//	lost           a unit, weapon or product that should have loaded
//	unmet          a step of the battle that did not happen
//	input          a hash of the case, so that one which has changed fails until it is recorded again
//
// The ordinary tests want an error from the check if a record has a stop or a loss, and none otherwise.
// A case may overrule its record with a reason: survives marks an overrun that the game happens to live
// through, and harmless the loss of something that was not meant to load.
//
// The records come from Total Mayhem 10.9's TotalA.exe under Wine 8, with retail's totala1.hpi as its only
// archive and the stock names of its folders and of rev31.gp3 written back. Settings.ini had WeaponType = 256,
// ddraw.ini had renderer=gdi and maxfps=5, and an empty library stood in for smackw32.dll.
//
// testdata/combat.json holds nine drills and three duels of the demo's units, to which the sandbox is held.
// -run CombatInTheGame -record plays them again, in about ten minutes.
package conformance

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
)

// topics maps a topic's name to its cases, and those map a name to what the case changes.
var topics = map[string]cases{}

type cases map[string]change

// input is all that a case gives the game.
type input struct {
	// addon is packed, and beside lies in the game's folder as it is.
	addon, beside files
	// keeps is what the game must have loaded, in the words of [loaded].
	keeps []string
	// keys are pressed once the battle has begun, and ticks is the least that it then lasts.
	keys  []engine.Key
	ticks int
	// builds is a type of which the human must come to own a finished unit.
	builds string
	// overruled says why the record is not what the check must go by.
	overruled overruling
}

// overruling is a verdict that the executable's code gives, where a short battle cannot.
type overruling struct {
	isFault bool
	reason  string
}

type change func(*input)

func (c change) input() *input {
	in := &input{addon: maps.Clone(soundAddon()), beside: files{}, keeps: []string{"unit HTANK", "unit HMAKER", "unit HPOST"}, ticks: 90}
	c(in)
	return in
}

// folder returns the files that go into the game's folder.
func (in *input) folder() files {
	f := maps.Clone(in.beside)
	f["conform.ufo"] = in.addon.packed()
	return f
}

func (in *input) hash() string {
	sum, folder := sha256.New(), in.folder()
	fmt.Fprintf(sum, "%q %d %d", in.keeps, in.keys, in.ticks)
	fmt.Fprint(sum, in.builds)
	for _, name := range slices.Sorted(maps.Keys(folder)) {
		fmt.Fprintf(sum, "%q %d %s", name, len(folder[name]), folder[name])
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// all makes the changes in turn. With none, the add-on stays sound.
func all(changes ...change) change {
	return func(in *input) {
		for _, c := range changes {
			c(in)
		}
	}
}

func put(path, content string) change { return func(in *input) { in.addon[path] = content } }

// edit panics unless it changes a file, so that no case is sound by a slip.
func edit(path string, how func(string) string) change {
	return func(in *input) {
		old := in.file(path)
		in.addon[path] = how(old)
		if in.addon[path] == old {
			panic("a case leaves " + path + " as it was")
		}
	}
}

func (in *input) file(path string) string {
	content, ok := in.addon[path]
	if !ok {
		panic("the add-on has no " + path)
	}
	return content
}

func remove(path string) change {
	return func(in *input) {
		in.file(path)
		delete(in.addon, path)
	}
}

func duplicate(from, to string) change { return func(in *input) { in.addon[to] = in.file(from) } }

func move(from, to string) change { return all(duplicate(from, to), remove(from)) }

func swap(path, old, text string) change {
	return edit(path, func(s string) string { return strings.Replace(s, old, text, 1) })
}

// cut keeps the first half of a file.
func cut(path string) change { return edit(path, func(s string) string { return s[:len(s)/2] }) }

// unclosed takes away a text file's last brace.
func unclosed(path string) change {
	return edit(path, func(s string) string { return s[:strings.LastIndex(s, "}")] })
}

// set changes the file's first section: "key=value" sets a key, and "key" alone removes it.
func set(path string, keys ...string) change {
	return edit(path, func(s string) string {
		d := testkit.Must(tdf.ParseDocument([]byte(s)))
		first := d.Root().Sections[0]
		for _, pair := range keys {
			if key, value, ok := strings.Cut(pair, "="); ok {
				testkit.Check(d.Set(first, key, value))
			} else {
				testkit.Check(d.Remove(first, key))
			}
		}
		return string(d.Bytes())
	})
}

func tank(keys ...string) change { return set(tankFile, keys...) }

func gun(keys ...string) change { return set(gunFile, keys...) }

// spare adds a unit that the mission does not place, and that the game must keep.
func spare(name string) change {
	file := "units/" + name + ".fbi"
	return all(duplicate(postFile, file), set(file, "UnitName="+name), duplicate(scriptFile, "scripts/"+name+".cob"), keeps("unit "+strings.ToUpper(name)))
}

// loose moves a file out of the add-on, into the game's folder.
func loose(path string) change {
	return all(func(in *input) { in.beside[path] = in.file(path) }, remove(path))
}

func keeps(things ...string) change {
	return func(in *input) { in.keeps = append(in.keeps, things...) }
}

func press(keys ...engine.Key) change { return func(in *input) { in.keys = append(in.keys, keys...) } }

func lasts(ticks int) change { return func(in *input) { in.ticks = ticks } }

// survives marks a fault that the game happens to live through. The check must have an error.
func survives(reason string) change {
	return func(in *input) { in.overruled = overruling{isFault: true, reason: reason} }
}

// harmless marks a loss of what was not meant to be loaded. The check must tell of it, but with no error.
func harmless(reason string) change {
	return func(in *input) { in.overruled = overruling{reason: reason} }
}

// word overwrites four bytes of a file.
func word(path string, at int, value uint32) change {
	return edit(path, func(s string) string { return string(testkit.Patched([]byte(s), at, value)) })
}

func letters(n int) string { return strings.Repeat("h", n) }

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}
