package bos

import (
	"fmt"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
)

func (c *compiler) program() {
	c.advanceToName()
	for c.tok.kind != endOfFile {
		switch k := c.keyword(); {
		case k == kwPiece:
			c.nameList(c.declarePiece)
		case k == kwStaticVar:
			c.nameList(c.declareStatic)
		case k == kwAsm:
			c.assembly()
		case c.tok.kind == pragma:
			c.pragma()
		case c.tok.kind == ';':
			c.advanceToName()
		case c.tok.kind == '}' && !c.lost:
			c.warnAt(c.tok.at, "the stray } is ignored", "remove it, or add the { that it should close")
			c.advanceToName()
		case c.tok.kind == word && (c.peek() == '(' || c.touches('-') || c.tok.macro != nil):
			c.functionDefinition()
		case c.expandAnyCase():
		default:
			c.skipToDeclaration()
		}
	}
}

func (c *compiler) skipToDeclaration() {
	suggestion := didYouMean(c.tok.text, []string{"piece", "static-var"}, "statements belong in a function: look for a } too many above")
	if c.keyword() == kwVar {
		suggestion = "outside a function, write static-var"
	}
	c.unexpected("piece, static-var or a function", suggestion)
	for depth := 0; c.tok.kind != endOfFile; {
		switch c.tok.kind {
		case '{':
			depth++
		case '}':
			depth--
		}
		ended := depth <= 0 && (c.tok.kind == ';' || c.tok.kind == '}')
		c.advanceToName()
		if ended {
			return
		}
	}
}

// nameList reads the names after piece, static-var or var.
func (c *compiler) nameList(declare func(token)) {
	c.lost = false
	c.advanceToName()
	for c.tok.kind != ';' {
		if c.tok.kind != word {
			c.unexpected("a name", "list names of letters, digits and _, with commas between")
			break
		}
		declare(c.tok)
		c.advance()
		if c.tok.kind != ',' {
			break
		}
		c.advanceToName()
	}
	c.endStatement()
}

// declare gives a name its index in a table. A second declaration still takes a place there, as in the old compilers.
func (c *compiler) declare(what string, t token, as *slot, index int) {
	if *as != 0 {
		c.warnAt(t.at, fmt.Sprintf("the %s %s is declared twice, and the name means the first", what, t.text), "remove or rename one")
		return
	}
	*as = slot(index + 1)
}

func (c *compiler) declarePiece(t token) {
	c.declare("piece", t, &t.name.piece, len(c.script.Pieces))
	c.script.Pieces = append(c.script.Pieces, t.text)
}

func (c *compiler) declareStatic(t token) {
	c.declare("variable", t, &t.name.static, len(c.statics))
	c.statics = append(c.statics, t.text)
}

func (c *compiler) declareLocal(t token) {
	c.declare("variable", t, &t.name.local, len(c.function.locals))
	c.function.locals = append(c.function.locals, t)
	c.emit(bytecode.NewLocal)
}

func (c *compiler) functionDefinition() {
	c.rescanAsName()
	header := c.tok
	c.declare("function", header, &header.name.function, len(c.script.Functions))
	c.script.Functions = append(c.script.Functions, cob.Function{Name: header.text, Entry: c.address()})
	c.lost = false
	c.mark(header.at)
	c.advance()
	c.parameters()
	if c.tok.kind != '{' {
		c.unexpected("the { of the function "+header.text, "write "+header.text+"(…) { … }; a call needs call-script or start-script, inside a function")
		c.skipToDeclaration()
	} else {
		c.endFunction(header, c.block())
	}
	var named []string
	for _, local := range c.function.locals {
		local.name.local = 0
		named = append(named, local.text)
	}
	if c.localNames == nil {
		c.localNames = map[string][]string{}
	}
	c.localNames[header.text] = named
	c.function = function{locals: c.function.locals[:0]}
}

// rescanAsName joins to the current word those that hyphens tie to it.
func (c *compiler) rescanAsName() {
	if c.touches('-') {
		c.frame.offset -= len(c.tok.text)
		c.advanceToName()
	}
}

func (c *compiler) parameters() {
	if c.tok.kind != '(' {
		c.expect('(')
		return
	}
	c.advanceToName()
	for c.tok.kind == word {
		c.declareLocal(c.tok)
		c.advance()
		if c.tok.kind != ',' {
			break
		}
		c.advanceToName()
	}
	c.expect(')')
}

// endFunction adds the final return, unless the dialect leaves it out.
func (c *compiler) endFunction(header token, returns bool) {
	code := c.script.Code
	// The old compilers look only at the last word, which may be in an if, and for Scriptor even in the function before.
	looksDone := len(code) > 0 && code[len(code)-1] == bytecode.Return.Info().Word
	if returns || c.function.fallsThrough {
		return
	}
	isEmpty := c.script.Functions[len(c.script.Functions)-1].Entry == c.address()
	if looksDone && (c.options.Dialect == Scriptor || c.options.Dialect == Cavedog && !isEmpty) {
		return
	}
	if looksDone {
		c.differs(header.at, "Scriptor would leave out the final return of "+header.text+", which would then run on into the next function", "end it with return (0);")
	}
	c.mark(c.previous.at)
	if c.options.Dialect == Scriptor && c.kingdoms() {
		c.emit(bytecode.NewLocal) // as for its return;
	} else {
		c.emitPush(0)
	}
	c.emit(bytecode.Return)
}
