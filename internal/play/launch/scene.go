package launch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/sandbox"
)

// fromScene stages a scene's units, with those of their orders that a mission can give.
func fromScene(v *loadout.Loadout, c *catalog.Catalog, scene *sandbox.Scene) (b battle, notes []string, _ error) {
	actors, terrain, err := sandbox.Cast(sandbox.Install{View: v}, *scene)
	switch {
	case err != nil:
		return b, nil, err
	case !slices.ContainsFunc(actors, func(a sandbox.Actor) bool { return a.Side == 0 }):
		return b, nil, errors.New("the game needs a unit of the first side, and the scene has none")
	case scene.OnMap():
		b.on = c.Played(catalog.Map, terrain.Name)
	default:
		land := terrain.Ground
		b.terrain = plainTerrain(land.Bounds().Size(), land.SeaLevel, land.Corner)
	}
	orders, left := ordersOf(scene, actors)
	for _, a := range actors {
		b.units = append(b.units, placed{unit: a.Type, player: min(human+a.Side, computer), at: a.At, orders: strings.Join(orders[a.Number], ",")})
	}
	b.view = actors[0].At
	notes = []string{"all the scene's units are there from the start, and carry out their orders one after the other"}
	if len(left) > 0 {
		notes = append(notes, "a mission cannot give these orders of the scene: "+strings.Join(left, ", "))
	}
	return b, notes, nil
}

// ordersOf returns the orders by the units' numbers, and the verbs that it has left out. A mission aims an attack at a type, and not at a unit.
func ordersOf(scene *sandbox.Scene, actors []sandbox.Actor) (orders map[int][]string, left []string) {
	orders, types := map[int][]string{}, map[int]string{}
	for _, a := range actors {
		types[a.Number] = a.Type
		for _, enemy := range actors {
			if attack := "a " + enemy.Type; scene.Duel != nil && enemy.Side != a.Side && !slices.Contains(orders[a.Number], attack) {
				orders[a.Number] = append(orders[a.Number], attack)
			}
		}
	}
	for _, command := range scene.Commands {
		place, order := fmt.Sprintf("%.0f %.0f", command.At[0], command.At[2]), ""
		switch verb := command.Do; {
		case verb == sandbox.Move || verb == sandbox.Advance:
			order = "m " + place
		case verb == sandbox.Patrol:
			order = "p " + place
		case verb == sandbox.Attack:
			order = "a " + cmp.Or(types[command.Target], place)
		case verb != sandbox.Place && verb != sandbox.Unlimited && !slices.Contains(left, string(verb)):
			left = append(left, string(verb))
		}
		for _, number := range command.Units {
			if order != "" {
				orders[number] = append(orders[number], order)
			}
		}
	}
	return orders, left
}
