package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/play/duel"
)

// Verb says what a command does.
type Verb string

// The verbs of both the stage and the field.
const (
	Restart Verb = "restart"
	Move    Verb = "move"
	Switch  Verb = "switch"
	Build   Verb = "build"
	Die     Verb = "die"
)

// The verbs of the stage.
const (
	Aim    Verb = "aim"
	Point  Verb = "point"
	Fire   Verb = "fire"
	Hit    Verb = "hit"
	reload Verb = "reload"
)

// The verbs of the field.
const (
	Place     Verb = "place"
	Remove    Verb = "remove"
	Attack    Verb = "attack"
	Patrol    Verb = "patrol"
	Advance   Verb = "advance"
	Assist    Verb = "assist"
	Stop      Verb = "stop"
	Rally     Verb = "rally"
	Cancel    Verb = "cancel"
	Unlimited Verb = "unlimited"
)

// Command is one thing that a user does.
type Command struct {
	Tick int  `json:"tick"`
	Do   Verb `json:"do"`
	// Units and Target are numbers: from 1 for those that were placed, and from −1 for all others.
	Units  []int `json:"units,omitempty"`
	Target int   `json:"target,omitempty"`
	// Type is the unit to place or build.
	Type string `json:"type,omitempty"`
	Side int    `json:"side,omitempty"`
	// At is x, y and z in pixels. If Drawn is set, x and z are those of the map's picture, where high ground lies farther north.
	At    [3]float64 `json:"at,omitzero"`
	Drawn bool       `json:"drawn,omitempty"`
	// Value is a count of units, a weapon's slot or a severity.
	Value int `json:"value,omitempty"`
	// First is the number of the first unit that a command to place has made.
	First int  `json:"first,omitempty"`
	On    bool `json:"on,omitempty"`
	Queue bool `json:"queue,omitempty"`
}

func (c Command) point() fixed.Vector {
	const farthest = 1 << 16
	number := func(i int) fixed.Number { return fixed.Float(max(-farthest, min(c.At[i], farthest))) }
	return fixed.Vector{X: number(0), Y: number(1), Z: number(2)}
}

// SceneVersion is that of the files which this program writes and reads.
const SceneVersion = 1

// Scene is all that it takes to run a field again.
type Scene struct {
	Version int `json:"version"`
	// Map is a map's name, or else Ground is "land", "water" or "shore".
	Map    string `json:"map,omitempty"`
	Ground string `json:"ground,omitempty"`
	Seed   uint64 `json:"seed,omitempty"`
	// Duel, if set, is the run of a duel that the scene starts as.
	Duel     *DuelRun  `json:"duel,omitempty"`
	Commands []Command `json:"commands"`
	// Others says which unit each number from −1 down stands for. Without it they go by the order in which they are made.
	Others []Other `json:"others,omitempty"`
}

// Other is a unit that was built or mustered: the Nth of its type on its side, from 1.
type Other struct {
	Side int    `json:"side"`
	Type string `json:"type"`
	Nth  int    `json:"nth"`
}

// DuelRun names one run of a duel.
type DuelRun struct {
	Armies  [2]string    `json:"armies"`
	Options duel.Options `json:"options"`
	Run     int          `json:"run"` // from 0
}

// The limits of a scene.
const (
	maxSceneSize     = 16 << 20
	maxSceneCommands = 50_000
)

// ReadScene reads a scene's file.
func ReadScene(r io.Reader) (s Scene, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxSceneSize+1))
	if err != nil {
		return s, err
	}
	if len(data) > maxSceneSize {
		return s, fmt.Errorf("the scene is larger than the limit of %d MiB", maxSceneSize>>20)
	}
	err = json.Unmarshal([]byte(text.DecodeUTF8(data)), &s)
	switch {
	case s.Version > SceneVersion:
		return s, fmt.Errorf("the scene has version %d, and needs a later hapi", s.Version)
	case err != nil:
		return s, fmt.Errorf("this is not a scene: %w", err)
	case s.Version < 1:
		return s, errors.New("this is not a scene: it has no version")
	case len(s.Commands) > maxSceneCommands:
		return s, fmt.Errorf("the scene has more than the limit of %d commands", maxSceneCommands)
	case s.Duel != nil && s.Duel.Run < 0:
		return s, errors.New("a duel's runs count from 0")
	}
	slices.SortStableFunc(s.Commands, func(a, b Command) int { return a.Tick - b.Tick })
	return s, nil
}

// Scene returns a field's commands so far, and those of its file that are still to come.
func (s *Session) Scene() (Scene, error) {
	if s.field == nil {
		return Scene{}, errors.New("only a field can be saved")
	}
	scene := s.field.scene
	scene.Commands = append([]Command{}, scene.Commands...)
	return scene, nil
}

// unsentScene returns the text of the scene's file, or "" if the page has all of its commands.
func (f *field) unsentScene() string {
	if f.sent == len(f.scene.Commands) {
		return ""
	}
	f.sent = len(f.scene.Commands)
	file, _ := json.Marshal(f.scene) // it was read from JSON, and so were its commands
	return string(file)
}
