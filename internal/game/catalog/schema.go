package catalog

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Schema is one way to play a map.
type Schema struct {
	Section *tdf.Section
	Type    string
	Starts  []Start
}

// Start is a player's start position, in pixels.
type Start struct {
	Number int
	At     image.Point
	Line   int
}

// Network reports whether the schema is for skirmish and multiplayer.
func (s Schema) Network() bool {
	const prefix = "Network "
	return names.HasPrefix(s.Type, prefix) && len(s.Type) == len(prefix)+1 && s.Type[len(prefix)]-'1' < 4
}

// Campaign reports whether the schema is for a mission.
func (s Schema) Campaign() bool {
	return slices.Contains(game.Difficulties, names.Fold(s.Type))
}

// Children returns the sections inside one of the schema's lists, such as "features".
func (s Schema) Children(list string) []*tdf.Section {
	if parent := s.Section.Child(list); parent != nil {
		return parent.Sections
	}
	return nil
}

// Position reads where an item of such a list stands.
func Position(s *tdf.Section) image.Point {
	return image.Pt(int(s.Int("XPos", 0)), int(s.Int("ZPos", 0)))
}

// Schemas reads a map's header as the game does: from [Schema 0] up to the first gap.
func Schemas(header *tdf.Section) (schemas []Schema) {
	if header == nil {
		return nil
	}
	for _, section := range game.Numbered(header.Sections, "Schema ") {
		schemas = append(schemas, readSchema(section, 1))
	}
	return schemas
}

// readSchema takes how many pixels a step of the section's start positions is.
func readSchema(section *tdf.Section, step int) Schema {
	const prefix = "StartPos"
	s := Schema{Section: section, Type: section.Value("Type")}
	for _, special := range s.Children("specials") {
		if what := special.Value("specialwhat"); names.HasPrefix(what, prefix) {
			s.Starts = append(s.Starts, Start{int(tdf.ParseInt(what[len(prefix):])), Position(special).Mul(step), special.Line})
		}
	}
	return s
}

// KingdomsSchemas is [Schemas] for a map of Kingdoms, whose one schema is [Map Data].
// The file gives its start positions in cells; here they are in pixels.
func KingdomsSchemas(header *tdf.Section) []Schema {
	if data := header.Child("Map Data"); data != nil {
		return []Schema{readSchema(data, game.CellSize)}
	}
	return nil
}

// PickSchema returns a schema by its number.
func PickSchema(schemas []Schema, n int) (Schema, error) {
	if n < 0 || n >= len(schemas) {
		return Schema{}, fmt.Errorf("there is no schema %d: the map has %d, numbered from 0", n, len(schemas))
	}
	return schemas[n], nil
}

// MostPlayers returns the largest number in a map's numplayers, such as "2, 4".
func MostPlayers(header *tdf.Section) (most int) {
	for word := range strings.FieldsFuncSeq(header.Value("numplayers"), func(r rune) bool { return r < '0' || r > '9' }) {
		most = max(most, int(tdf.ParseInt(word)))
	}
	return most
}

// MapIn returns the map that an .ota file defines, wherever the file is.
func (c *Catalog) MapIn(ota vfs.Layer) *Def { return c.definitions(Map, c.Doc(ota))[0] }
