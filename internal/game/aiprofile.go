package game

import (
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
)

const (
	// DefaultProfile is the computer player's profile for a map that names none, or a missing one.
	DefaultProfile = "default"
	// LongestCommand is the most that the game has room for, as [Command.Length] counts.
	LongestCommand = 126
)

// The commands that are meant for a profile. Those of the game's console run there too.
const (
	Plan   = "plan"
	Weight = "weight"
	Limit  = "limit"
)

// Difficulties are the types of a mission's schemas, and the words of a [Plan] beside "any".
var Difficulties = []string{"easy", "medium", "hard"}

// Command is a line of a computer player's profile.
type Command struct {
	Line int
	// Words is never empty. Only # starts a comment: // is a command that the game does not know.
	Words []string
}

// ReadProfile reads the lines that hold any words. A CR alone ends no line.
func ReadProfile(data []byte) (commands []Command) {
	isSpace := func(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }
	line := 0
	for text := range strings.Lines(names.CodePage{}.Decode(string(data))) {
		line++
		text, _, _ = strings.Cut(text, "#")
		if words := strings.FieldsFunc(text, isSpace); len(words) > 0 {
			commands = append(commands, Command{Line: line, Words: words})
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
	if names.Equal(c.Words[0], Weight) || names.Equal(c.Words[0], Limit) {
		return c.Word(1)
	}
	return ""
}
