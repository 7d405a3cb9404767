//go:build linux && amd64

// Command standin takes the place of Wine and the game in tests. It shows the first mission of its folder in memory where
// the game would, with each unit moving, firing and dying. It crashes as the game does on a unit with no health, and for no
// known reason on a weapon with "Cursed=1", or if both of the files "ai/left.txt" and "ai/right.txt" are there.
// A weapon with "LeastRange" fires only at a target that is so far to the east.
// STANDIN_LOG names a file for the units of each battle, and with STANDIN_QUITS it saves a game and ends.
package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
)

// The program is linked to lie elsewhere, so that these addresses are free.
const (
	base, size                   = 0x500000, 0x400000
	state, window, screen, shots = 0x600000, 0x680000, 0x681000, 0x690000
	units, types, weapons        = 0x700000, 0x800000, 0x880000
	unitSize, typeSize           = 0x118, 0x249
	weaponSize, weaponFlags      = 0x115, 0x111
)

var memory []byte

func put(address, value int) { binary.LittleEndian.PutUint32(memory[address-base:], uint32(value)) }
func get(address int) int    { return int(binary.LittleEndian.Uint32(memory[address-base:])) }

func crash(address int) {
	testkit.Write(".", "ErrorLog.txt", fmt.Sprintf("TotalA caused an Access Violation in\r\nmodule TotalA.exe at 0023:%08x.\r\n", address))
	os.Exit(5)
}

func main() {
	if len(os.Args) < 2 || os.Args[1] == "wineboot" || os.Args[1][0] == '-' {
		return
	}
	at := testkit.Must(unix.MmapPtr(-1, 0, unsafe.Add(nil, base), size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_FIXED_NOREPLACE))
	memory = unsafe.Slice((*byte)(at), size)
	c := testkit.Must(testkit.Must(loadout.Open(context.Background(), loadout.Spec{Install: install.Spec{}.At(".")})).Catalog())
	_, left := c.FS.Winner("ai/left.txt")
	if _, right := c.FS.Winner("ai/right.txt"); left && right {
		crash(0x400123)
	}
	placed := firstMission(c)
	show(c, placed)
	isTrial := slices.ContainsFunc(placed, func(u *tdf.Section) bool { return strings.HasSuffix(u.Value("InitialMission"), ",d") })
	const fightTick, deathTick = 31, 61
	for tick := 1; ; tick += 10 {
		switch {
		case tick == fightTick && os.Getenv("STANDIN_QUITS") != "":
			testkit.Write(".", "savegame/mine.sav", "a new save")
			return
		case tick == fightTick:
			fight(c, placed)
		case tick == deathTick:
			clear(memory[units-base : types-base])
		}
		step(tick, isTrial && tick < deathTick)
	}
}

// step shows a tick, and takes every key. If watched, it waits until hapi moves the view, so that a slow machine misses nothing.
func step(tick int, watched bool) {
	const view, unmoved = state + 0x1431F, 1
	put(view, unmoved)
	put(state+0x38A47, tick)
	for waiting := true; waiting; waiting = watched && get(view) == unmoved {
		put(window+0x172, get(window+0x16E))
		time.Sleep(5 * time.Millisecond)
	}
}

func firstMission(c *catalog.Catalog) (placed []*tdf.Section) {
	log := testkit.Must(os.OpenFile(os.Getenv("STANDIN_LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666))
	defer log.Close()
	if campaign, ok := c.FS.Winner("camps/Arm Campaign.tdf"); ok {
		file := c.Doc(campaign).Text.Child("MISSION0").Value("missionfile")
		ota, _ := c.FS.Winner("maps/" + file)
		placed = catalog.Schemas(c.Doc(ota).Text.Child("GlobalHeader"))[0].Children("units")
		fmt.Fprint(log, file, ":")
	}
	for _, u := range placed {
		fmt.Fprint(log, " ", u.Value("Player"), u.Value("Unitname"))
	}
	fmt.Fprintln(log)
	return placed
}

func show(c *catalog.Catalog, placed []*tdf.Section) {
	put(0x511DE8, state)
	put(0x51FBD0, window)
	put(window+0xF2, 30)
	put(state+0x37E1B, screen)
	for i, value := range []int{8, 8, 8, screen + 16} {
		put(screen+4*i, value)
	}
	put(state+0x14357, units)
	put(state+0x1435B, units+len(placed)*unitSize)
	put(state+0x1439B, types)
	put(state+0x1438F, len(placed))
	for i, u := range placed {
		unit := c.Played(catalog.Unit, u.Value("Unitname")).Unit()
		if unit.MaxDamage == 0 {
			crash(0x48AE8D)
		}
		record, kind := units+(i+1)*unitSize, types+i*typeSize
		if weapon := c.Wielded(unit.Weapons[0]); weapon != nil {
			put(kind+0x1EE, weapons+i*weaponSize)
			copy(memory[weapons+i*weaponSize-base:], weapon.Name)
			put(weapons+i*weaponSize+weaponFlags, int(weapon.Section.Int("stockpile", 0))<<28)
		}
		copy(memory[kind+0x20-base:], u.Value("Unitname"))
		put(record+0x92, kind)
		put(record+0x110, 1<<28)
		memory[record+0xFF-base] = byte(u.Int("Player", 1) - 1)
	}
}

func fight(c *catalog.Catalog, placed []*tdf.Section) {
	put(state+0x141F7, shots)
	for i, u := range placed {
		put(units+(i+1)*unitSize+0x6A, 1)
		weapon := c.Wielded(c.Played(catalog.Unit, u.Value("Unitname")).Unit().Weapons[0])
		record := weapons + i*weaponSize
		if weapon == nil || get(record+weaponFlags) != 0 || strings.HasPrefix(u.Value("InitialMission"), "o 0 0") {
			continue
		}
		if target := placed[min(i+1, len(placed)-1)]; target.Int("XPos", 0)-u.Int("XPos", 0) < weapon.Section.Int("LeastRange", 0) {
			continue
		}
		if weapon.Section.Flag("Cursed") {
			crash(0x400456)
		}
		shot := shots + get(state+0x141F3)*0x6B
		put(shot, record)
		put(shot+0x52, units+(i+1)*unitSize)
		put(state+0x141F3, get(state+0x141F3)+1)
	}
}
