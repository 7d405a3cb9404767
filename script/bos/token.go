package bos

import (
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
)

// kind is the kind of a token. A token of one character of punctuation has that character as its kind.
type kind uint8

const (
	endOfFile kind = iota
	endOfLine      // of a directive
	word
	number
	text // in double quotes
	pragma
	equal
	notEqual
	lessOrEqual
	greaterOrEqual
	logicalAnd
	logicalOr
	increment
	decrement
)

type token struct {
	kind kind
	text string
	name *name // of a word; in any other token it is left over
	at   position
	// macro is the one whose body holds the token, if any.
	macro *macro
}

func (t *token) describe() string {
	switch {
	case t.kind == endOfFile:
		return "the end of the file"
	case t.kind == endOfLine:
		return "the end of the line"
	case t.macro != nil:
		return quoted(t.text) + " (from the macro " + t.macro.name + ")"
	}
	return quoted(t.text)
}

// keyword is a word of the language. None is reserved: where a name is expected, any word is one.
type keyword uint8

const (
	noKeyword keyword = iota
	kwPiece
	kwStaticVar
	kwVar
	kwIf
	kwElse
	kwWhile
	kwFor
	kwBreak
	kwContinue
	kwReturn
	kwAsm
	kwInstruction // a statement that is named after its operation
	kwTo
	kwAround
	kwAlong
	kwSpeed
	kwNow
	kwAccelerate
	kwDecelerate
	kwFrom
	kwType
	kwXAxis
	kwYAxis
	kwZAxis
	// The rest have a meaning in expressions.
	kwTrue
	kwFalse
	kwAnd
	kwOr
	kwXor
	kwNot
	kwRand
	kwGet
	kwPlaySound
	kwMissionCommand
)

// meaning is what a word is to the language.
type meaning struct {
	keyword keyword
	op      bytecode.Op // of a kwInstruction
}

var meanings = func() map[string]meaning {
	all := map[string]meaning{}
	for spelling, k := range map[string]keyword{
		"piece": kwPiece, "static-var": kwStaticVar, "var": kwVar, "if": kwIf, "else": kwElse, "while": kwWhile, "for": kwFor,
		"break": kwBreak, "continue": kwContinue, "return": kwReturn, "asm": kwAsm,
		"to": kwTo, "around": kwAround, "along": kwAlong, "speed": kwSpeed, "now": kwNow, "accelerate": kwAccelerate,
		"decelerate": kwDecelerate, "from": kwFrom, "type": kwType, "x-axis": kwXAxis, "y-axis": kwYAxis, "z-axis": kwZAxis,
		"true": kwTrue, "false": kwFalse, "and": kwAnd, "or": kwOr, "xor": kwXor, "not": kwNot, "rand": kwRand, "get": kwGet,
		"play-sound": kwPlaySound, "mission-command": kwMissionCommand,
	} {
		all[spelling] = meaning{keyword: k}
	}
	for _, op := range []bytecode.Op{
		bytecode.Move, bytecode.Turn, bytecode.Spin, bytecode.StopSpin, bytecode.WaitForTurn, bytecode.WaitForMove,
		bytecode.Show, bytecode.Hide, bytecode.Cache, bytecode.DontCache, bytecode.Shade, bytecode.DontShade, bytecode.DontShadow,
		bytecode.EmitSFX, bytecode.Explode, bytecode.Sleep, bytecode.Signal, bytecode.SetSignalMask,
		bytecode.CallScript, bytecode.StartScript, bytecode.Set, bytecode.AttachUnit, bytecode.DropUnit,
	} {
		all[op.Info().Name] = meaning{keyword: kwInstruction, op: op}
	}
	return all
}()

// IsName reports whether s can be declared and used, as it is, as the name of a piece or a function.
func IsName(s string) bool {
	if s == "" || !inWord[s[0]] || isDigit(s[0]) && numberEnd(s, 0) > 0 || hyphenatedEnd(s, 0) != len(s) {
		return false
	}
	k := names.Lookup(meanings, s).keyword
	return k < kwTrue && k != kwPiece && k != kwStaticVar && k != kwAsm
}

// slot is an index into one of the script's tables, plus one. The zero value means undeclared.
type slot uint32

func (s slot) index() uint32 { return uint32(s - 1) }

// name is a word, whatever its letter case, and all that it has been declared as.
type name struct {
	meaning
	piece, static, local, function slot
	// macros has one for each spelling, the latest last. Cavedog's own sources have
	// a piece called fire beside the macro FIRE, so an exact spelling decides.
	macros []*macro
}

func (n *name) isVariable() bool { return n.local != 0 || n.static != 0 }
func (n *name) isValue() bool    { return n.isVariable() || n.piece != 0 }

func (n *name) macroSpelled(spelling string) *macro {
	for _, m := range n.macros {
		if m.name == spelling {
			return m
		}
	}
	return nil
}

// nameTable finds the name of a spelling.
type nameTable struct {
	bySpelling map[string]*name
	// room holds the first names. Its capacity is never passed, so they do not move.
	room []name
	// recent saves most look-ups, since a script says the same few words over and over.
	recent [256]struct {
		spelling string
		name     *name
	}
}

const usualNames = 256

// emptied returns a table with no names, which has the memory of t.
func (t *nameTable) emptied() nameTable {
	if t.room == nil || len(t.bySpelling) > 4*usualNames {
		return nameTable{bySpelling: make(map[string]*name, usualNames), room: make([]name, 0, usualNames)}
	}
	clear(t.bySpelling)
	return nameTable{bySpelling: t.bySpelling, room: t.room[:0]}
}

func (t *nameTable) newName() *name {
	if len(t.room) == cap(t.room) {
		return new(name)
	}
	t.room = t.room[:len(t.room)+1]
	n := &t.room[len(t.room)-1]
	*n = name{macros: n.macros[:0]}
	return n
}

func (t *nameTable) intern(spelling string) *name {
	hash := len(spelling)
	if hash > 0 {
		hash += 7*int(spelling[0]) + 31*int(spelling[len(spelling)/2]) + 101*int(spelling[len(spelling)-1])
	}
	entry := &t.recent[uint8(hash)]
	if entry.name == nil || entry.spelling != spelling {
		entry.spelling, entry.name = spelling, t.find(spelling)
	}
	return entry.name
}

func (t *nameTable) find(spelling string) *name {
	if n := t.bySpelling[spelling]; n != nil {
		return n
	}
	folded := names.Fold(spelling)
	n := t.bySpelling[folded]
	if n == nil {
		n = t.newName()
		n.meaning = meanings[folded]
		t.bySpelling[folded] = n
	}
	t.bySpelling[spelling] = n
	return n
}

// knownPrefix returns the longest start of a hyphenated word that is a keyword
// or has been declared, or else the part before the first hyphen.
func (t *nameTable) knownPrefix(spelling string) (string, *name) {
	for {
		n := t.intern(spelling)
		if n.keyword != noKeyword || n.isValue() {
			return spelling, n
		}
		hyphen := strings.LastIndexByte(spelling, '-')
		if hyphen < 0 {
			return spelling, n
		}
		spelling = spelling[:hyphen]
	}
}
