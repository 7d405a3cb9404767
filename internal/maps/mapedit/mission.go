package mapedit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
)

// Condition sets a way to win or to lose a mission, or takes it away.
type Condition struct {
	Key    string   `json:"key" jsonschema:"such as KillEnemyCommander or MoveUnitToRadius"`
	Parts  []string `json:"parts,omitempty" jsonschema:"what commas part in its value"`
	Remove bool     `json:"remove,omitempty"`
}

func (c *Condition) apply(e *edit) error {
	var keys []string
	for _, known := range game.Conditions {
		keys = append(keys, known.Key)
	}
	i := slices.IndexFunc(keys, func(key string) bool { return names.Equal(key, c.Key) })
	if i < 0 {
		return fmt.Errorf("there is no condition %q; use one of %s", c.Key, strings.Join(keys, ", "))
	}
	condition := game.Conditions[i]
	return e.editOTA(func(o *ota) error {
		if c.Remove {
			return o.Remove(o.header, condition.Key)
		}
		if len(c.Parts) != len(condition.Parts) {
			return fmt.Errorf("%s takes the parts %v, and has been given %d", condition.Key, condition.Parts, len(c.Parts))
		}
		var parts []string
		for i, typed := range c.Parts {
			part, err := e.conditionPart(condition, condition.Parts[i], strings.TrimSpace(typed))
			if err != nil {
				return err
			}
			parts = append(parts, part)
		}
		return o.Set(o.header, condition.Key, cmp.Or(strings.Join(parts, ","), "1"))
	})
}

func (e *edit) conditionPart(c game.Condition, part game.Part, typed string) (string, error) {
	if part == game.UnitPart {
		if c.TakesAny && names.Equal(typed, game.AnyType) {
			return game.AnyType, nil
		}
		d, err := e.library.Catalog.Named(catalog.Unit, typed)
		if err != nil {
			return "", err
		}
		if len(c.Parts) > 1 && !game.CanLead(d.Name) {
			return "", fmt.Errorf("in %s the game reads only a name of letters, so %s would never meet it", c.Key, d.Name)
		}
		return d.Name, nil
	}
	n, err := strconv.Atoi(typed)
	if err != nil {
		return "", fmt.Errorf("the %s must be a whole number, not %q", part, typed)
	}
	least, most := 1, math.MaxInt32/game.TicksPerSecond
	switch part {
	case game.XPart:
		least, most = 0, e.PixelBounds().Dx()
	case game.ZPart:
		least, most = 0, e.PixelBounds().Dy()
	case game.RadiusPart:
		most = math.MaxInt16
	}
	return strconv.Itoa(n), within("the "+string(part), n, least, most)
}

// moveConditions moves the circles and lines. With a test it takes only the circles whose centres pass it.
func (o *ota) moveConditions(by image.Point, only func(centre image.Point) bool) (outside int) {
	for _, c := range game.Conditions {
		parts, on := c.Read(o.header)
		if !on {
			continue
		}
		var at image.Point
		moved := slices.Clone(parts)
		for i, part := range c.Parts {
			n := int(tdf.ParseInt(strings.TrimSpace(parts[i])))
			step := 0
			switch part {
			case game.XPart:
				at.X, step = n, by.X
			case game.ZPart:
				at.Y, step = n, by.Y
			default:
			}
			if step != 0 {
				moved[i] = strconv.Itoa(n + step)
			}
		}
		if slices.Equal(moved, parts) || only != nil && (!slices.Contains(c.Parts, game.RadiusPart) || !only(at)) {
			continue
		}
		o.set(o.header, c.Key, strings.Join(moved, ","))
		for i, part := range c.Parts {
			if n := int(tdf.ParseInt(moved[i])); part == game.XPart && (n < 0 || n > o.m.PixelBounds().Dx()) || part == game.ZPart && (n < 0 || n > o.m.PixelBounds().Dy()) {
				outside++
			}
		}
	}
	return outside
}

// briefKey names the file of a mission's briefing.
const briefKey = "brief"

// BriefingPath returns where the map's briefing is kept, or "" if it names none.
func (l *Library) BriefingPath(m *Map) string {
	if name := m.Header().Value(briefKey); name != "" && !m.Kingdoms {
		return game.Briefings.Path(l.Catalog.FS.Profile(), name)
	}
	return ""
}

// readBriefing takes the text of the file that the .ota names, if there is one.
func (l *Library) readBriefing(m *Map) (err error) {
	m.Briefing = nil
	if file, ok := l.Catalog.FS.Winner(l.BriefingPath(m)); ok {
		m.Briefing, err = tree.Read(file)
	}
	return err
}

// BriefingText returns the briefing as an editor shows it.
func (m *Map) BriefingText() string {
	text, _, _ := bytes.Cut(m.Briefing, []byte{game.EndOfBriefing})
	return strings.ReplaceAll(names.CodePage{}.Decode(string(text)), "\r\n", "\n")
}

// briefing is the command that writes a mission's.
type briefing string

func (c *briefing) apply(e *edit) error {
	const longest = 1 << 16
	text := strings.ReplaceAll(string(*c), "\r\n", "\n")
	if text == e.BriefingText() {
		return nil
	}
	raw, err := names.CodePage{}.Encode(names.Compose(strings.ReplaceAll(text, "\n", "\r\n")))
	switch {
	case e.Kingdoms:
		return errors.New("only the briefings of Total Annihilation are known, and this map is for Kingdoms")
	case err != nil:
		return fmt.Errorf("the game cannot show the briefing: %w", err)
	case strings.IndexByte(raw, game.EndOfBriefing) >= 0:
		return errors.New("the game takes ÿ for the end of a briefing; write y")
	case len(raw) > longest:
		return fmt.Errorf("a briefing has at most %d characters", longest)
	}
	e.Briefing = append([]byte(raw), game.EndOfBriefing)
	if e.library.BriefingPath(e.Map) != "" {
		return nil
	}
	return e.library.OwnBriefing(e.Map, cmp.Or(e.Header().Value("missionname"), "mission"))
}

// OwnBriefing has the map name a file for its briefing that nothing else has.
func (l *Library) OwnBriefing(m *Map, name string) error {
	stem := strings.NewReplacer(".", "", ";", "", "{", "", "}", "", "/", "", `\`, "").Replace(names.ForWindows(name))
	free := stem
	for n := 2; l.Catalog.FileFor(catalog.Text, game.Briefings, free).Found(); n++ {
		free = stem + " " + strconv.Itoa(n)
	}
	return m.editOTA(func(o *ota) error { return o.Set(o.header, briefKey, free) })
}

// Mission describes a new mission.
type Mission struct {
	Name string
	// Side is the index of the one that the person plays. The computer has the other.
	Side int
}

// MakeMission turns a copy of a map into a mission with a schema for each difficulty, in which two commanders must kill each other.
func (l *Library) MakeMission(m *Map, mission Mission) error {
	sides := l.Catalog.Sides()
	if m.Kingdoms || len(sides) < game.PlayableSides {
		return fmt.Errorf("a mission needs an install of Total Annihilation with two sides; %s", hint.NameInstall)
	}
	starts, err := l.startsFor(m)
	if err != nil {
		return err
	}
	if err := m.editOTA(func(o *ota) error { return o.keepOneSchema(mission.Name, l.Catalog.UnitList()) }); err != nil {
		return err
	}
	own, enemy := game.ReadSide(sides[mission.Side]), game.ReadSide(sides[1-mission.Side])
	commander := func(side *game.SideInfo, player int, at image.Point) Command {
		keys := map[string]string{unitnameKey: side.Commander, playerKey: strconv.Itoa(player), "Angle": strconv.Itoa(game.FacingSouth)}
		return Command{Units: &Units{At: new(PointOf(at)), Set: keys}}
	}
	m.Briefing = nil
	for _, c := range []Command{
		{Start: &Start{At: new(PointOf(starts[0]))}}, commander(own, game.Human, starts[0]), commander(enemy, game.Computer, starts[1]),
		{Condition: &Condition{Key: "KillEnemyCommander"}}, {Condition: &Condition{Key: "CommanderKilled"}},
		{Briefing: new("Find the enemy commander, and &Rdestroy it&. Keep your own alive.")},
		{Schema: &ChangeSchema{Type: "Medium"}}, {Schema: &ChangeSchema{Type: "Hard"}},
	} {
		if _, err := l.Do(m, c); err != nil {
			return err
		}
	}
	return nil
}

// startsFor returns two places for commanders: the map's first two start positions, or else any that suit.
func (l *Library) startsFor(m *Map) ([]image.Point, error) {
	for _, s := range m.Schemas() {
		starts := slices.DeleteFunc(slices.Clone(s.Starts), func(s catalog.Start) bool { return !s.At.In(m.PixelBounds()) })
		if len(starts) >= 2 {
			slices.SortFunc(starts, func(a, b catalog.Start) int { return a.Number - b.Number })
			return []image.Point{starts[0].At, starts[1].At}, nil
		}
	}
	starts, _, err := l.spread(m, 2)
	return starts, err
}

// keepOneSchema leaves the map's ground rules and listed features, and nothing of a mission or a skirmish that it was.
func (o *ota) keepOneSchema(name, unitList string) error {
	schemas := o.schemas()
	for i := 1; i < len(schemas); i++ {
		o.keep(o.RemoveSection(schemas[i].Section))
	}
	schema := o.child(o.header, "Schema 0")
	if o.err != nil {
		return o.err
	}
	for _, list := range []string{specialsList, unitList} {
		if s := schema.Child(list); s != nil {
			o.keep(o.RemoveSection(s))
		}
	}
	for _, c := range game.Conditions {
		o.keep(o.Remove(o.header, c.Key))
	}
	for _, key := range []string{briefKey, "narration", "glamour", "glamoursound", "UseOnlyUnits", "missionhint"} {
		o.keep(o.Remove(o.header, key))
	}
	o.setAll(o.header, "missionname", titleOf(name), "lineofsight", "1", "mapping", "1", "maxunits", "200", "nomovie", "1", "SCHEMACOUNT", "1")
	o.setAll(schema, "Type", "Easy", "aiprofile", cmp.Or(schema.Value("aiprofile"), "DEFAULT"),
		"HumanMetal", "1000", "HumanEnergy", "1000", "ComputerMetal", "1000", "ComputerEnergy", "1000")
	return nil
}
