package game

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/tdf"
)

// Part is one of the items, with commas between them, of a condition's value.
type Part string

// The parts. A line lies on the ground, and a circle in the picture.
const (
	UnitPart    Part = "unit"
	CountPart   Part = "count"
	SecondsPart Part = "seconds"
	XPart       Part = "x"
	ZPart       Part = "z"
	RadiusPart  Part = "radius"
)

// Condition is a key of a mission's header that ends it. Victory needs all of its conditions, and defeat any.
type Condition struct {
	Key    string `json:"key"`
	Defeat bool   `json:"defeat"`
	// Parts is empty if the value is 1 for on.
	Parts []Part `json:"parts"`
	// TakesAny is set if [AnyType] may stand for the unit.
	TakesAny bool   `json:"takes_any"`
	Says     string `json:"says"`
}

// Conditions lists them all. A mission with none for victory has the first, and with none for defeat the first of those.
var Conditions = []Condition{
	{Key: "DestroyAllUnits", Says: "Destroy every enemy"},
	{Key: "KillEnemyCommander", Says: "Kill the enemy commander"},
	{Key: "KillAllMobileUnits", Says: "Destroy every enemy that moves"},
	{Key: "KillAllOfType", Parts: []Part{UnitPart}, Says: "Destroy all of one type"},
	{Key: "KillUnitType", Parts: []Part{UnitPart, CountPart}, Says: "Destroy some of one type"},
	{Key: "CaptureUnitType", Parts: []Part{UnitPart}, Says: "Capture a unit"},
	{Key: "BuildUnitType", Parts: []Part{UnitPart}, Says: "Own a unit"},
	{Key: "MoveUnitToRadius", Parts: []Part{UnitPart, XPart, ZPart, RadiusPart}, TakesAny: true, Says: "Reach a circle"},
	{Key: "UnitTypePassesX", Parts: []Part{UnitPart, XPart}, TakesAny: true, Says: "Reach a north-south line"},
	{Key: "UnitTypePassesZ", Parts: []Part{UnitPart, ZPart}, TakesAny: true, Says: "Reach an east-west line"},
	{Key: "VictoryTimerRunsOut", Parts: []Part{SecondsPart}, Says: "Hold out for a time"},
	{Key: "AllUnitsKilled", Defeat: true, Says: "All your units die"},
	{Key: "CommanderKilled", Defeat: true, Says: "Your commander dies"},
	{Key: "AllUnitsKilledOfType", Defeat: true, Parts: []Part{UnitPart}, Says: "All of one type die"},
	{Key: "UnitTypeKilled", Defeat: true, Parts: []Part{UnitPart, CountPart}, Says: "Some of one type die"},
	{Key: "AnyUnitPassesX", Defeat: true, Parts: []Part{XPart}, Says: "An enemy reaches a north-south line"},
	{Key: "AnyUnitPassesZ", Defeat: true, Parts: []Part{ZPart}, Says: "An enemy reaches an east-west line"},
	{Key: "DeathTimerRunsOut", Defeat: true, Parts: []Part{SecondsPart}, Says: "Time runs out"},
}

func conditionKeys() (keys []*Key) {
	for _, c := range Conditions {
		k := &Key{Name: c.Key, Type: Integer}
		if slices.Contains(c.Parts, UnitPart) {
			k.Type, k.Target, k.Optional, k.Leads = Text, Unit, true, len(c.Parts) > 1
		}
		keys = append(keys, k)
	}
	return keys
}

// Read returns the parts of the condition in a header, and whether it is on.
func (c Condition) Read(header *tdf.Section) (parts []string, on bool) {
	f, present := header.Lookup(c.Key)
	parts = strings.SplitN(f.Value, ",", max(1, len(c.Parts)))
	for len(parts) < len(c.Parts) {
		parts = append(parts, "")
	}
	switch {
	case slices.Contains(c.Parts, UnitPart):
		return parts, f.Value != ""
	case len(c.Parts) == 0:
		return nil, tdf.ParseInt(f.Value) != 0
	case c.Parts[0] == SecondsPart:
		return parts, tdf.ParseInt(f.Value) > 0
	}
	return parts, present && tdf.ParseInt(f.Value) >= 0 // a line at 0 is on
}

var onlyLetters = memo.Regexp(`^[A-Za-z]+$`)

// CanLead reports whether the game reads a unit's name whole where numbers follow it; see [Key.Leads].
func CanLead(name string) bool { return onlyLetters().MatchString(name) }
