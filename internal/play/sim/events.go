package sim

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
)

// EventKind says what there is to see or hear.
type EventKind int

// The kinds of event.
const (
	Fired     EventKind = iota // Weapon, at its muzzle
	Burst                      // Weapon, on land or in the air
	Splashed                   // Weapon, on water
	Smoked                     // a weapon's puff of smoke
	Emitted                    // a script's emit-sfx: Piece, and the type as Value
	Exploded                   // a script's explode: Piece, and the flags as Value
	Sprayed                    // a builder's spray, from At to To
	Sounded                    // a script's play-sound: Name
	Signalled                  // Name is a key of the unit's sound class
)

// Event is something that changes nothing in the world, and that a player would notice.
type Event struct {
	Kind   EventKind
	At, To fixed.Vector
	Unit   *Unit
	Weapon *Weapon
	Piece  int // of the model
	Value  int32
	Name   string
}

func (w *World) emit(e Event) {
	if w.Watch != nil {
		w.Watch(e)
	}
}

func (u *Unit) signal(sound string) {
	u.world.emit(Event{Kind: Signalled, At: u.At, Unit: u, Name: sound})
}

// notef tells of something that the user should know, once.
func (w *World) notef(format string, args ...any) {
	const mostNotes = 100
	note := fmt.Sprintf(format, args...)
	if len(w.Notes) < mostNotes && !slices.Contains(w.Notes, note) {
		w.Notes = append(w.Notes, note)
	}
}
