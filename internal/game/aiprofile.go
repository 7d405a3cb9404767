package game

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/tdf"
)

const (
	// DefaultProfile is the computer player's profile for a map that names none, or a missing one.
	DefaultProfile = "default"
	// LongestCommand is the most that the game has room for, as [Command.Length] counts.
	LongestCommand = 126
	// FullWeight is the weight that each unit starts with, and the most that it can have.
	FullWeight = 100
	// NoLimit is the limit that each unit starts with.
	NoLimit = -1
)

// The commands that are meant for a profile. Those of the game's console run there too.
const (
	Plan   = "plan"
	Weight = "weight"
	Limit  = "limit"
)

// Difficulties are the types of a mission's schemas, and the words of a [Plan] beside [AnyDifficulty].
var Difficulties = []string{"easy", "medium", "hard"}

// AnyDifficulty counts only as the first word of a [Plan].
const AnyDifficulty = "any"

// Command is a line of a computer player's profile.
type Command struct {
	Line int
	// Words is never empty. Only # starts a comment: // is a command that the game does not know.
	Words []string
	// Spans says where each word is in the file, and Whole where the line is, with its end.
	Spans []tdf.Span
	Whole tdf.Span
}

func isBlank(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// ReadProfile reads the lines that hold any words. A CR alone ends no line.
func ReadProfile(data []byte) (commands []Command) {
	// Large mods have many thousand lines, so all share two lists. A usual line has three words and twenty bytes.
	room := len(data) / 20
	commands = make([]Command, 0, room)
	words, spans := make([]string, 0, 3*room), make([]tdf.Span, 0, 3*room)
	var c Command
	for line := range strings.Lines(string(data)) {
		start, first := c.Whole.End, len(words)
		c = Command{Line: c.Line + 1, Whole: tdf.Span{Start: start, End: start + len(line)}}
		line, _, _ = strings.Cut(line, "#")
		for at := 0; at < len(line); at++ {
			from := at
			for at < len(line) && !isBlank(line[at]) {
				at++
			}
			if at > from {
				words = append(words, names.CodePage{}.Decode(line[from:at]))
				spans = append(spans, tdf.Span{Start: start + from, End: start + at})
			}
		}
		if len(words) > first {
			c.Words, c.Spans = slices.Clip(words[first:]), slices.Clip(spans[first:])
			commands = append(commands, c)
		}
	}
	return commands
}

// Word returns a word by its place from 0, or "".
func (c Command) Word(i int) string {
	if i < len(c.Words) {
		return c.Words[i]
	}
	return ""
}

// Is reports whether the line is the given command.
func (c Command) Is(verb string) bool { return names.Equal(c.Word(0), verb) }

// Length counts the characters of the words, with one space between each two.
func (c Command) Length() int {
	length := len(c.Words) - 1
	for _, word := range c.Words {
		length += utf8.RuneCountInString(word)
	}
	return length
}

// Subject returns the unit or category that a [Weight] or a [Limit] is for, and otherwise "".
func (c Command) Subject() string {
	if c.Is(Weight) || c.Is(Limit) {
		return c.Word(1)
	}
	return ""
}

// MeantVerb returns the command of a profile that the line's first word is a slip for, or "".
func (c Command) MeantVerb() string {
	verbs := []string{Plan, Weight, Limit}
	if strings.HasPrefix(c.Word(0), "/") || slices.ContainsFunc(verbs, c.Is) {
		return ""
	}
	return near.Among(c.Word(0), verbs)
}

// Planned returns those of [Difficulties] for which the lines after a [Plan] count.
func (c Command) Planned() (planned []string) {
	for _, difficulty := range Difficulties {
		isNamed := slices.ContainsFunc(c.Words[1:], func(word string) bool { return names.Equal(word, difficulty) })
		if isNamed || names.Equal(c.Word(1), AnyDifficulty) {
			planned = append(planned, difficulty)
		}
	}
	return planned
}

// Apply returns what a [Weight] makes of a unit's weight, or a [Limit] of its limit.
func (c Command) Apply(value int) int {
	if c.Is(Limit) {
		return int(tdf.ParseInt(c.Word(2)))
	}
	// The factor has single precision, so that 0.7 makes 69 of 100. Only 32 bits of the product are kept.
	product := float64(value) * float64(float32(tdf.ParseFloat(c.Word(2))))
	if !(math.Abs(product) < math.MaxInt64) {
		return 0
	}
	return max(0, min(int(int32(int64(product))), FullWeight))
}

// The keys of a unit that hold a line of a profile. The game never runs the second.
const (
	OwnLine   = "ai_weight"
	UnrunLine = "ai_limit"
)

// ComputerShuns reports whether the computer player rates a unit 0 whatever it needs: a transport or a wall that yields nothing.
func ComputerShuns(unit *tdf.Section, u *UnitInfo) bool {
	yields := u.EnergyUse < 0 || u.EnergyMake > 0 || u.WindGenerator > 0 || u.TidalGenerator > 0 || u.ExtractsMetal != 0 || u.MakesMetal != 0
	return (unit.Flag("CanLoad") || u.IsFeature) && !yields
}

// subjectOfLine finds the unit in a line of a profile that is a key's value.
func subjectOfLine(value string) []Mention {
	raw, _ := names.CodePage{}.Encode(value) // it was decoded from there
	for _, c := range ReadProfile([]byte(raw)) {
		if c.Subject() != "" {
			return []Mention{{Name: c.Subject(), At: c.Spans[1].Start}}
		}
	}
	return nil
}
