package game

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Type says how the game reads a value.
type Type string

// The types.
const (
	Text    Type = "text"
	Integer Type = "integer" // decimals are cut off
	Flag    Type = "flag"    // an integer of which only the lowest bit counts
	Float   Type = "float"
	Fixed   Type = "fixed"   // a float, cut to steps of 1/65,536
	Seconds Type = "seconds" // a float, cut to whole ticks
)

// Key is a key that a game knows. Do not change one.
type Key struct {
	Name string // as the game's own files spell it
	Type Type
	// Bits, unless 0, is how many the game keeps of an integer or of a count of ticks.
	Bits int
	// Health is set if the number becomes a unit's health or comes off it, and so wraps around in play above [MaxHealth].
	Health bool
	// Length, unless 0, is how many characters it keeps of a text.
	Length int
	// Default is the number for a key that is absent. An empty value is 0.
	Default float64
	// Measure is what the number counts, such as "px/tick".
	Measure string
	// Localized is set if a language's name may stand in front, as in GermanName.
	Localized bool
	// Numbered is set if a number may follow, as in select2.
	Numbered bool
	// Words is set if the value is a list of words, in which order and letter case do not count.
	Words bool
	// Unread is set if the game's own files or editors have the key, and the game makes no use of it.
	Unread bool
	// OfClass is set if the game reads the key from a unit's movement class instead, when it has one.
	OfClass bool

	// Target is the kind of thing that the value names, if any.
	Target Kind
	// Folder is where the target lies, if it is a file.
	Folder *Folder
	// Within is the key that names the animation file, if the target is a sequence.
	Within string
	// Optional is set if the game does as well without the target.
	Optional bool
	// Leads is set if only the value's first word names the target, and numbers follow.
	// The game takes nothing but letters for that word.
	Leads bool
	// Fires is set if the target is a weapon that is shot, and not one that only bursts.
	Fires bool
	// Mentions, if set, finds each unit that a longer text names.
	Mentions func(value string) []Mention

	derive func(*tdf.Section) float64 // the default, if it follows from other keys
}

// Mention is a unit's name inside a value.
type Mention struct {
	Name string
	// At counts the characters before it.
	At int
	// Verb is that of the order which it is in, if any.
	Verb string
}

// Numeric reports whether the game reads a number.
func (k *Key) Numeric() bool { return k.Type != Text }

// Derived reports whether the default follows from other keys.
func (k *Key) Derived() bool { return k.derive != nil }

// whole returns the integer that the game makes of a value, before it drops any bits.
func (k *Key) whole(value string) int64 {
	if k.Type == Seconds {
		return int64(max(math.MinInt32, min(tdf.ParseFloat(value)*TicksPerSecond, math.MaxInt32)))
	}
	return int64(tdf.ParseInt(value))
}

// kept drops the bits that the game has no room for. A byte has no sign. Which
// 16-bit values have one is not established, so both ranges count as whole.
func (k *Key) kept(n int64) int64 {
	if k.Bits == 0 || k.Bits == 16 && n < 0 && n >= math.MinInt16 {
		return n
	}
	return n & (1<<k.Bits - 1)
}

// Read returns the number that the game makes of a value, in the measure in which it is written.
func (k *Key) Read(value string) float64 {
	switch k.Type {
	case Integer:
		return float64(k.kept(k.whole(value)))
	case Flag:
		return float64(tdf.ParseInt(value) & 1)
	case Seconds:
		return float64(k.kept(k.whole(value))) / TicksPerSecond
	case Fixed:
		holder := tdf.Section{Fields: []tdf.Field{{Value: value}}}
		return float64(holder.Fixed("", 0)) / (1 << 16)
	}
	return tdf.ParseFloat(value)
}

// Overflows reports whether a number is beyond what the game has room for, so that it wraps around.
func (k *Key) Overflows(value string) bool {
	switch k.Type {
	case Integer, Seconds:
		return k.kept(k.whole(value)) != k.whole(value) || math.Abs(tdf.ParseFloat(value)) > math.MaxInt32
	case Fixed:
		return math.Abs(tdf.ParseFloat(value)) >= 1<<15
	}
	return false
}

// Largest returns the highest number that does not overflow.
func (k *Key) Largest() float64 {
	most := float64(math.MaxInt32)
	if k.Bits > 0 {
		most = float64(int64(1)<<k.Bits - 1)
	}
	switch k.Type {
	case Seconds:
		return math.Floor(most / TicksPerSecond)
	case Fixed:
		return math.MaxInt16
	}
	return most
}

// Number returns the key's number in s as the game reads it, or its default.
func (k *Key) Number(s *tdf.Section) float64 {
	if f, ok := s.Lookup(k.Name); ok {
		return k.Read(f.Value)
	}
	if k.derive != nil {
		return k.derive(s)
	}
	return k.Default
}

// Ticks returns a time in s as the whole ticks that the game keeps.
func (k *Key) Ticks(s *tdf.Section) int { return int(math.Round(k.Number(s) * TicksPerSecond)) }

// Text returns as much of the key's value in s as the game keeps.
func (k *Key) Text(s *tdf.Section) string { return k.cut(s.Value(k.Name)) }

func (k *Key) cut(value string) string {
	if k.Length > 0 && len(value) > k.Length {
		letters := []rune(value)
		return string(letters[:min(len(letters), k.Length)])
	}
	return value
}

// Format writes a number as a value of the key: an integer is rounded, and a fraction has no needless digits.
func (k *Key) Format(n float64) string {
	if k.Type == Integer || k.Type == Flag {
		return strconv.FormatInt(int64(math.Round(n)), 10)
	}
	const steps = 1e6 // finer than a fixed-point number's
	return strconv.FormatFloat(math.Round(n*steps)/steps+0, 'f', -1, 64)
}

// Names returns the part of a value that names the target.
func (k *Key) Names(value string) string {
	if k.Leads {
		value, _, _ = strings.Cut(value, ",")
	}
	return k.cut(strings.TrimSpace(value))
}

// Table holds the keys of one kind of section.
type Table struct {
	// Complete is set if the game reads no key beyond these.
	Complete bool

	keys     []*Key
	byName   map[string]*Key
	byTarget map[Kind][]*Key
}

func newTable(complete bool, groups ...[]*Key) *Table {
	t := &Table{Complete: complete, keys: slices.Concat(groups...), byName: map[string]*Key{}, byTarget: map[Kind][]*Key{}}
	for _, k := range t.keys {
		t.byName[names.Fold(k.Name)] = k
		t.byTarget[k.Target] = append(t.byTarget[k.Target], k)
	}
	return t
}

// like returns a key for each of the names, all as model describes.
func like(model Key, list string) (keys []*Key) {
	if model.Type == "" {
		model.Type = Text
	}
	for name := range strings.FieldsSeq(list) {
		k := model
		k.Name = name
		keys = append(keys, &k)
	}
	return keys
}

// All returns the keys. Do not change the result.
func (t *Table) All() []*Key { return t.keys }

// Naming returns the keys whose values name a kind of thing.
func (t *Table) Naming(kind Kind) []*Key { return t.byTarget[kind] }

var languages = []string{"German", "French", "Italian", "Spanish", "Japanese", "English", "PigLatin"}

// Find returns the key called name in any letter case, or nil. For GermanName it returns Name, and for ok2 it returns ok.
func (t *Table) Find(name string) *Key {
	if k := names.Lookup(t.byName, name); k != nil {
		return k
	}
	for _, language := range languages {
		if !names.HasPrefix(name, language) {
			continue
		}
		if k := names.Lookup(t.byName, name[len(language):]); k != nil && k.Localized {
			return k
		}
	}
	for end := len(name) - 1; end > 0 && '0' <= name[end] && name[end] <= '9'; end-- {
		if k := names.Lookup(t.byName, name[:end]); k != nil && k.Numbered && name[end] != '0' {
			return k
		}
	}
	return nil
}

// Number returns a value of s as the game reads it, or its default. A key that the table lacks is read as a float.
func (t *Table) Number(s *tdf.Section, name string) float64 {
	if k := t.Find(name); k != nil {
		return k.Number(s)
	}
	return s.Float(name, 0)
}

// Is reports whether a flag is on in s.
func (t *Table) Is(s *tdf.Section, name string) bool { return t.Number(s, name) != 0 }

// Keys returns the table for a kind of definition, of class, or for [Side]. Any other has an empty one.
func Keys(engine vfs.Engine, kind Kind) *Table {
	tables := totalaTables
	if engine == vfs.Kingdoms {
		tables = kingdomsTables
	}
	return cmp.Or(tables[kind], noKeys)
}

var (
	totalaTables = map[Kind]*Table{
		Unit: UnitKeys, Weapon: WeaponKeys, Feature: FeatureKeys, Map: MapKeys,
		MovementClass: ClassKeys, SoundClass: soundClassKeys, Side: SideKeys,
	}
	kingdomsTables = map[Kind]*Table{Unit: kingdomsUnitKeys, Weapon: kingdomsWeaponKeys, Feature: kingdomsFeatureKeys, Explosion: explosionKeys}
	noKeys         = newTable(false)
)

// InnerKeys returns the table for a section inside a definition: a map's schema, or an area of a side's panel.
func InnerKeys(engine vfs.Engine, kind Kind, section string) *Table {
	switch {
	case engine == vfs.Kingdoms:
	case kind == Map && names.HasPrefix(section, "Schema "):
		return SchemaKeys
	case kind == Side:
		return areaKeys
	}
	return noKeys
}

// TitleKey returns the key that holds the name which players see.
func TitleKey(kind Kind) string {
	switch kind {
	case Feature:
		return "description"
	case Map:
		return "missionname"
	}
	return "name"
}
