package catalog

import (
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// KingdomsSchemas is [Schemas] for a map of Kingdoms, whose one schema is [Map Data].
// The file gives its start positions in cells; here they are in pixels.
func KingdomsSchemas(header *tdf.Section) []Schema {
	data := header.Child("Map Data")
	if data == nil {
		return nil
	}
	renamed := *data
	renamed.Name = "Schema 0"
	schemas := Schemas(&tdf.Section{Sections: []*tdf.Section{&renamed}})
	schemas[0].Section = data
	for i, start := range schemas[0].Starts {
		schemas[0].Starts[i].At = start.At.Mul(game.CellSize)
	}
	return schemas
}
