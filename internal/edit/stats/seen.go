package stats

import (
	"context"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// SeenEdit is a new value for a key, typed over the one that a form showed.
type SeenEdit struct {
	Key, Seen, Value string
}

// SetSeen is [Set] for one definition. It refuses to overwrite a value that the user has not seen.
func SetSeen(kind catalog.Kind, name string, edits []SeenEdit) change.Operation {
	return func(ctx context.Context, d *change.Draft) error {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		row, found := RowOf(c, kind, name)
		if !found {
			return fmt.Errorf("no %s is called %s", kind, name)
		}
		schema := SchemaOf(c, kind)
		var assignments []Assignment
		for _, e := range edits {
			column, err := schema.Column(e.Key)
			if err != nil {
				return err
			}
			if now := column.Of(row).Text; now != e.Seen && now != e.Value {
				return fmt.Errorf("%s has changed from %s to %s meanwhile; %w", e.Key, orNone(e.Seen), orNone(now), change.ErrConflict)
			}
			assignments = append(assignments, Assignment{Key: e.Key, Value: e.Value})
		}
		return Set(kind, Selection{Names: []string{name}}, assignments)(ctx, d)
	}
}

// LostArms returns the references to the weapons that a unit names and that the game does not have.
func (r Row) LostArms() []catalog.Ref {
	return slices.DeleteFunc(r.cat.Needs(r.Def.Node()), func(ref catalog.Ref) bool {
		weapon, defined := RowOf(r.cat, catalog.Weapon, ref.To.Name)
		return !slices.Contains(game.SlotKeys, game.UnitKeys.Find(ref.Key)) || defined && (r.Dropped || !weapon.Dropped)
	})
}
