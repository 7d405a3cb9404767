package bos

import (
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/script/bytecode"
)

// forms are what a suggestion shows for the statements that have several parts.
var forms = [bytecode.OpCount]string{
	bytecode.Move:        "move PIECE to AXIS [DISTANCE] speed [SPEED]; or now in place of the speed",
	bytecode.Turn:        "turn PIECE to AXIS <ANGLE> speed <SPEED>; or now in place of the speed",
	bytecode.Spin:        "spin PIECE around AXIS speed <SPEED>;",
	bytecode.StopSpin:    "stop-spin PIECE around AXIS;",
	bytecode.WaitForTurn: "wait-for-turn PIECE around AXIS;",
	bytecode.WaitForMove: "wait-for-move PIECE along AXIS;",
	bytecode.EmitSFX:     "emit-sfx TYPE from PIECE;",
	bytecode.Explode:     "explode PIECE type FLAGS;",
	bytecode.Set:         "set PORT to VALUE;",
	bytecode.AttachUnit:  "attach-unit UNIT to PIECE;",
}

// instruction reads a statement that is named after its operation, up to its semicolon.
func (c *compiler) instruction(op bytecode.Op) {
	if op == bytecode.CallScript || op == bytecode.StartScript {
		c.call(op)
		return
	}
	c.advance()
	switch op {
	case bytecode.Move:
		c.motion(op, bytecode.MoveNow)
	case bytecode.Turn:
		c.motion(op, bytecode.TurnNow)
	case bytecode.Spin:
		piece, axis := c.pieceAndAxis(op)
		c.expectKeyword(kwSpeed, "speed", forms[op])
		speed := c.address()
		c.expression()
		acceleration := c.address()
		c.optional(kwAccelerate)
		c.swap(speed, acceleration)
		c.emit(op, piece, axis)
	case bytecode.StopSpin:
		piece, axis := c.pieceAndAxis(op)
		c.optional(kwDecelerate)
		c.emit(op, piece, axis)
	case bytecode.WaitForTurn, bytecode.WaitForMove:
		piece, axis := c.pieceAndAxis(op)
		c.emit(op, piece, axis)
	case bytecode.EmitSFX:
		c.expression()
		c.expectKeyword(kwFrom, "from", forms[op])
		c.emit(op, c.piece())
	case bytecode.Explode:
		piece := c.piece()
		c.expectKeyword(kwType, "type", forms[op])
		c.expression()
		c.emit(op, piece)
	case bytecode.Set, bytecode.AttachUnit:
		c.expression()
		c.expectKeyword(kwTo, "to", forms[op])
		c.expression()
		if op == bytecode.AttachUnit {
			c.emitPush(0)
		}
		c.emit(op)
	case bytecode.Sleep, bytecode.Signal, bytecode.SetSignalMask, bytecode.DropUnit:
		c.expression()
		c.emit(op)
	default:
		c.emit(op, c.piece())
	}
}

func (c *compiler) motion(gradual, atOnce bytecode.Op) {
	piece, axis := c.pieceAndAxis(gradual)
	target := c.address()
	c.expression()
	if c.acceptKeyword(kwNow) {
		c.emit(atOnce, piece, axis)
		return
	}
	c.expectKeyword(kwSpeed, "speed", forms[gradual])
	if c.keyword() == kwNow && !c.tok.name.isValue() {
		c.warnAt(c.tok.at, "speed now is taken for now", "remove the word speed")
		c.advance()
		c.emit(atOnce, piece, axis)
		return
	}
	speed := c.address()
	c.expression()
	c.swap(target, speed)
	c.emit(gradual, piece, axis)
}

// optional reads a keyword and its value, or pushes 0.
func (c *compiler) optional(k keyword) {
	if c.acceptKeyword(k) {
		c.expression()
	} else {
		c.emitPush(0)
	}
}

// swap exchanges the code of the last two expressions, which start at first and second. Expressions hold no addresses.
func (c *compiler) swap(first, second uint32) {
	code := c.script.Code
	slices.Reverse(code[first:second])
	slices.Reverse(code[second:])
	slices.Reverse(code[first:])
	for i := len(c.measures) - 1; i >= 0 && c.measures[i].At >= first; i-- {
		if c.measures[i].At >= second {
			c.measures[i].At -= second - first
		} else {
			c.measures[i].At += c.address() - second
		}
	}
}

func (c *compiler) pieceAndAxis(op bytecode.Op) (piece, axis uint32) {
	piece = c.piece()
	// The three words carry no meaning, so any of them will do.
	if k := c.keyword(); k == kwTo || k == kwAround || k == kwAlong {
		c.advance()
	} else {
		c.unexpected("to, around or along", "write "+forms[op])
	}
	return piece, c.axis()
}

func (c *compiler) axis() uint32 {
	k := c.keyword()
	if k < kwXAxis || k > kwZAxis {
		c.unexpected("an axis", "write x-axis, y-axis or z-axis")
		return 0
	}
	c.advance()
	return uint32(k - kwXAxis)
}

func (c *compiler) piece() uint32 {
	for c.tok.kind == word && c.tok.name.piece == 0 && names.Lookup(lastResort, c.tok.text) == nil && c.expandAnyCase() {
	}
	if c.tok.kind != word {
		c.unexpected("a piece", "name one that the piece line declares")
		return 0
	}
	if c.tok.name.piece == 0 {
		c.rescanAsName()
		c.undeclaredPiece(c.tok)
	}
	index := c.tok.name.piece.index()
	c.advance()
	return index
}

// undeclaredPiece declares a piece by its use, on which most of Cavedog's sources rely.
func (c *compiler) undeclaredPiece(t token) {
	switch {
	case t.name.piece != 0:
		return
	case c.options.Dialect == Cavedog:
	case t.name.isVariable():
		c.errorAt(t.at, t.describe()+" is a variable, but the piece is part of the instruction", "test the variable with if, and name a piece in each branch")
	case c.options.Dialect == Scriptor:
		c.errorAt(t.at, "unknown piece "+t.describe(), c.pieceSuggestion(t))
	default:
		c.warnAt(t.at, "the piece "+t.describe()+" is not declared: it is added, but Scriptor would refuse it", c.pieceSuggestion(t))
	}
	c.declarePiece(t)
}

func (c *compiler) pieceSuggestion(t token) string {
	const otherwise = "add it to the piece line"
	if c.warnings <= mostWarnings && c.errors <= mostErrors {
		if meant := near.Among(t.text, c.script.Pieces); meant != "" {
			return "did you mean " + meant + "? If not, " + otherwise
		}
	}
	return otherwise
}

func (c *compiler) call(op bytecode.Op) {
	c.advanceToName()
	callee := c.tok
	if callee.kind != word {
		c.unexpected("the name of a function", "write "+op.Info().Name+" NAME(…);")
		return
	}
	c.advance()
	count := 0
	if c.tok.kind != ';' {
		count = c.argumentList()
	}
	c.emit(op, 0, uint32(count))
	c.references = append(c.references, reference{address: len(c.script.Code) - 2, to: callee})
}

// argumentList reads expressions in parentheses, and returns how many there are.
func (c *compiler) argumentList() (count int) {
	c.expect('(')
	if c.accept(')') {
		return 0
	}
	c.expression()
	return 1 + c.moreArguments()
}

func (c *compiler) moreArguments() (count int) {
	for c.accept(',') {
		c.expression()
		count++
	}
	c.expect(')')
	return count
}
