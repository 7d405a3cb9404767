package screen

import (
	"bytes"
	"image"
	"image/color"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
)

// lettering draws the characters of Windows-1252.
type lettering interface {
	width(text []byte) int
	height() int
	draw(letter byte, corner image.Point)
}

func encode(text string) []byte {
	raw, _ := names.CodePage{}.Encode(text) // it was decoded from there
	return []byte(raw)
}

// write stops before the first character that would not fit.
func write(l lettering, text []byte, at image.Point, room int) {
	for i, letter := range text {
		width := l.width(text[i : i+1])
		if room -= width; room < 0 {
			return
		}
		l.draw(letter, at)
		at.X += width
	}
}

// wrap breaks a label's text at spaces, if its box is more than two lines high.
func wrap(l lettering, text []byte, box image.Point) (lines [][]byte) {
	if box.Y <= 2*l.height() {
		return [][]byte{text}
	}
	for word := range bytes.SplitAfterSeq(text, []byte(" ")) {
		if last := len(lines) - 1; last >= 0 && l.width(lines[last])+l.width(bytes.TrimSpace(word)) <= box.X {
			lines[last] = append(lines[last], word...)
		} else {
			lines = append(lines, bytes.Clone(word))
		}
	}
	return lines
}

// spriteLetters has a frame for each character.
type spriteLetters struct {
	p      *painter
	frames frames
}

func (p *painter) spriteLetters(file string) lettering {
	if sequences := p.file(file).Sequences; len(sequences) > 0 && len(sequences[0].Frames) > 'I' {
		return spriteLetters{p: p, frames: sequences[0].Frames}
	}
	n := p.cat.FileFor(catalog.Animation, game.Anims, file)
	p.notes.Addf("%s is %s, so a plain lettering stands in for it", n.Name, p.cat.Absence(n, "missing or incomplete"))
	return plainLetters{p}
}

func (s spriteLetters) width(text []byte) (width int) {
	for _, letter := range text {
		if frame := s.frames.at(int(letter)); frame != nil && letter >= ' ' {
			width += frame.Width
		}
	}
	return width
}

func (s spriteLetters) height() int { return s.frames.at('I').Height + 2 }

// draw goes by the frames' anchors, which lie on the baseline.
func (s spriteLetters) draw(letter byte, corner image.Point) {
	if frame := s.frames.at(int(letter)); frame != nil && letter > ' ' {
		s.p.putAnchored(frame, corner.Add(image.Pt(0, s.frames.at('I').Height)))
	}
}

// plainLetters serves an install that lacks the game's.
type plainLetters struct{ p *painter }

func (plainLetters) width(text []byte) int { return len(text) * basicfont.Face7x13.Advance }
func (plainLetters) height() int           { return basicfont.Face7x13.Height }

func (l plainLetters) draw(letter byte, corner image.Point) {
	d := font.Drawer{Dst: l.p.img, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(corner.X, corner.Y+basicfont.Face7x13.Ascent)}
	d.DrawString(names.CodePage{}.Decode(string([]byte{letter})))
}

// fontLetters is a font in one colour.
type fontLetters struct {
	p    *painter
	font *fnt.Font
	ink  color.Color
}

// fontOf returns the font of the font gadget that a gadget's fontnumber counts to, or nil.
func (p *painter) fontOf(g game.Gadget) *fnt.Font {
	number := g.Common.Int("fontnumber", 0)
	for _, other := range p.gadgets {
		if other.Kind != game.FontGadget {
			continue
		}
		if number != 0 {
			number--
			continue
		}
		file := p.cat.FileFor(catalog.Text, game.Fonts, other.Section.Value("filename"))
		if !file.Usable() {
			p.notes.Addf("line %d: the font %s is %s", other.Section.Line, file.Name, p.cat.Absence(file, "missing"))
			return nil
		}
		font, err := tree.Decode(file.File, fnt.Decode)
		if err != nil {
			p.notes.Addf("%v", err)
		}
		return font
	}
	return nil
}

func (f fontLetters) width(text []byte) (width int) {
	for _, letter := range text {
		if g := f.font.Glyphs[letter]; g != nil {
			width += int(g.Width)
		}
	}
	return width
}

func (f fontLetters) height() int { return int(f.font.Height) }

func (f fontLetters) draw(letter byte, corner image.Point) {
	g, raised := f.font.Glyphs[letter], int(f.font.Reserved[1])
	for i := 0; g != nil && i < len(g.Ink); i++ {
		if g.Ink[i] {
			f.p.img.Set(corner.X+i%int(g.Width), corner.Y+i/int(g.Width)-raised, f.ink)
		}
	}
}
