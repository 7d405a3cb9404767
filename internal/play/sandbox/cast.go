package sandbox

import (
	"errors"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/play/sim"
)

// Actor is a unit of a scene, where it is placed.
type Actor struct {
	// Number is the one that the scene's commands know it by.
	Number int
	Type   string
	Side   int
	At     image.Point
}

// Cast returns all the units that a scene ever places, and the ground that they stand on.
func Cast(in Install, scene Scene) ([]Actor, *sim.Terrain, error) {
	scene.Commands = slices.DeleteFunc(slices.Clone(scene.Commands), func(c Command) bool { return c.Do != Place })
	for i := range scene.Commands {
		scene.Commands[i].Tick = 0
	}
	s, err := NewField(in, scene)
	if err != nil {
		return nil, nil, err
	}
	defer s.Close()
	if len(s.messages) > 0 {
		return nil, nil, errors.New(s.messages[0])
	}
	var actors []Actor
	for _, u := range s.world.Units {
		actors = append(actors, Actor{Number: s.field.numbers[u], Type: u.Type.Name, Side: u.Side, At: image.Pt(int(u.At.X.Float()), int(u.At.Z.Float()))})
	}
	return actors, s.field.land.terrain, nil
}
