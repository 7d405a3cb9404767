package screen

import (
	"bytes"
	"image"
	"strconv"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// lineGap is the pixels between two lines of text.
const lineGap = 2

// gadget draws one if it is active, and returns where it is. Its art may have changed its size.
func (p *painter) gadget(g game.Gadget) image.Rectangle {
	if g.Kind == game.ButtonGadget {
		return p.button(g)
	}
	if !g.Active {
		return g.Bounds
	}
	switch g.Kind {
	case game.ListGadget:
		g.Bounds.Max.Y -= g.Bounds.Dy() % (p.buttons.height() + lineGap) // it holds whole rows
		if !p.hasBackground {
			const rim = 3
			p.tile(p.common("LISTBOX"), g.Bounds.Inset(-rim))
		}
	case game.TextBoxGadget:
		p.fill(g.Bounds, p.guiColor(shadow))
	case game.SliderGadget:
		return p.slider(g)
	case game.LabelGadget:
		return p.label(g)
	case game.PictureGadget:
		frame := p.art(g.Name).at(0)
		if frame == nil {
			p.notes.Addf("line %d: the picture %s is not there; the engine may supply it", g.Section.Line, g.Name)
			break
		}
		p.put(frame, g.Bounds.Min)
		return sized(g.Bounds.Min, frame)
	}
	return g.Bounds
}

func sized(corner image.Point, frame *gaf.Image) image.Rectangle {
	return image.Rect(0, 0, frame.Width, frame.Height).Add(corner)
}

func stagesOf(g game.Gadget) int { return int(uint8(g.Section.Int("stages", 0))) }

// buttonArt returns a button's frames, and the first of the four that it uses if several sizes share them.
func (p *painter) buttonArt(g game.Gadget) (art frames, first int) {
	if g.Common.Flag("gaffile") {
		return p.sequence(g.Name+game.GadgetSuffix, g.Name), 0
	}
	if own := p.art(g.Name); own != nil {
		return own, 0
	}
	const mostStages, perSize = 4, 4
	switch stages := stagesOf(g); {
	case g.Has(game.CheckBox):
		art = p.common("CHECKBOX")
	case stages == 0:
		art = p.common("BUTTONS0")
	case g.Text == "Off|On" || g.Has(game.OnOff):
		art = p.common("stagebuttn1")
	default:
		art = p.common("stagebuttn" + strconv.Itoa(min(stages, mostStages)))
	}
	misfit := func(frame *gaf.Image) int {
		dx, dy := frame.Width-g.Bounds.Dx(), frame.Height-g.Bounds.Dy()
		return max(dx, -dx) + max(dy, -dy)
	}
	for i := perSize; i < len(art); i += perSize {
		if misfit(art.at(i)) < misfit(art.at(first)) {
			first = i
		}
	}
	return art, first
}

func (p *painter) button(g game.Gadget) image.Rectangle {
	art, frame := p.buttonArt(g)
	if art.at(frame) != nil {
		g.Bounds = sized(g.Bounds.Min, art.at(frame))
	}
	text, key := encode(g.Text), p.quickKey(g)
	if !g.Active {
		return g.Bounds
	}
	stages, status, greyed := stagesOf(g), int(g.Section.Int("status", 0)), game.IsGreyed(g.Section)
	switch {
	case greyed && g.Has(game.LastIsGrey):
		frame, greyed = len(art)-1, false
	case stages > 0 && (greyed || status == 0):
		frame = 0
	case stages > 0:
		frame = len(art) - 2
	case greyed:
		frame += min(status+2, len(art)-1)
	default:
		frame += status
	}
	if art == nil {
		p.bevel(g.Bounds)
	}
	p.put(art.at(frame), g.Bounds.Min)
	if stages > 0 {
		text, _, _ = bytes.Cut(text, []byte("|"))
		g.Attribs = game.AlignLeft
	}
	if greyed {
		key = 0
	}
	p.caption(g, text, key, min(max(status, 0), 1))
	if greyed && !g.Has(game.CheckBox) {
		p.grey(g.Bounds)
	}
	return g.Bounds
}

// quickKey returns the character that presses a button. Unless told not to, the game picks the first that no other button has.
func (p *painter) quickKey(g game.Gadget) (key byte) {
	stated := func(g game.Gadget) byte {
		value := g.Section.Value("quickkey")
		if value == "" || tdf.IsNumber(value) {
			return byte(tdf.ParseInt(value))
		}
		return encode(value)[0]
	}
	lower := func(key byte) byte { return names.AppendFolded(nil, []byte{key})[0] }
	taken := map[byte]bool{' ': true}
	for _, other := range p.gadgets {
		if settled, ok := p.quickKeys[other.Section]; ok {
			taken[lower(settled)] = true
		} else if other.Kind == game.ButtonGadget && other.Section != g.Section {
			taken[lower(stated(other))] = true
		}
	}
	switch {
	case g.Has(game.FixedKey), stagesOf(g) == 0 && g.Text == "":
		key = stated(g)
	case stagesOf(g) == 0:
		for _, letter := range encode(g.Text) {
			if key == 0 && !taken[lower(letter)] {
				key = letter
			}
		}
	}
	p.quickKeys[g.Section] = key
	return key
}

// caption writes on a button. One that is pressed has it so many pixels down and to the right.
func (p *painter) caption(g game.Gadget, text []byte, key byte, pressed int) {
	const margin = 3
	letters := p.buttons
	if g.Has(game.SmallLetters) {
		letters = p.labels
	}
	box, width := g.Bounds, letters.width(text)
	at := image.Pt(box.Min.X+(box.Dx()-1-width)/2+1+pressed, box.Min.Y+(box.Dy()-1-letters.height())/2+pressed)
	switch {
	case g.Has(game.AlignLeft):
		at.X, key = box.Min.X+margin+pressed, 0
	case g.Has(game.AlignRight):
		at.X, key = max(box.Min.X, box.Max.X-1-width-margin), 0
	case g.Has(game.AlignCentre):
	case g.Has(game.AlignBottom):
		at.Y, key = box.Max.Y-1-letters.height()-margin-1+pressed, 0
	default:
		return
	}
	write(letters, text, at, box.Dx())
	if i := bytes.IndexByte(text, key); i >= 0 {
		left, ink := at.X+letters.width(text[:i]), p.guiColor(underline)
		if pressed > 0 {
			ink = p.guiColor(shadow)
		}
		p.fill(image.Rect(left, at.Y+letters.height()-1, left+letters.width(text[i:i+1]), at.Y+letters.height()), ink)
	}
}

func (p *painter) label(g game.Gadget) image.Rectangle {
	text, letters := encode(g.Text), p.labels
	width := letters.width(text)
	if g.Bounds.Min.X == -1 {
		g.Bounds = g.Bounds.Add(image.Pt((p.img.Rect.Dx()-width)/2+1, 0))
	}
	if behind := uint8(g.Common.Int("colorb", 0)); behind != 0 {
		p.fill(g.Bounds, p.guiColor(behind))
	}
	at := g.Bounds.Min
	if g.Has(game.AlignRight) {
		at.X = g.Bounds.Max.X - width
	} else if g.Has(game.AlignCentre) {
		at.X += g.Bounds.Dx()/2 - width/2
	}
	font := p.fontOf(g)
	if font == nil {
		for _, line := range wrap(letters, text, g.Bounds.Size()) {
			write(letters, line, at, g.Bounds.Dx())
			at.Y += letters.height() + lineGap
		}
		return g.Bounds
	}
	if g.Has(game.Shadowed) {
		write(fontLetters{p, font, p.guiColor(shadow)}, text, at.Add(image.Pt(1, 3)), p.img.Rect.Dx())
	}
	write(fontLetters{p, font, p.colors[uint8(g.Common.Int("colorf", 0))]}, text, at, p.img.Rect.Dx())
	return g.Bounds
}

// slider draws the track, an arrow at each end of it, and the knob at its start.
func (p *painter) slider(g game.Gadget) image.Rectangle {
	const start, middle, end, knob, back, forth, lying = 0, 1, 2, 3, 6, 8, 10
	art, along, length := p.art("SLIDERS"), image.Pt(0, 1), g.Bounds.Dy()
	extent := func(frame int) int { return art.at(frame).Height }
	if len(art) < 2*lying {
		p.bevel(g.Bounds)
		return g.Bounds
	}
	if g.Bounds.Dx() > g.Bounds.Dy() {
		art, along, length = art[lying:], image.Pt(1, 0), g.Bounds.Dx()
		extent = func(frame int) int { return art.at(frame).Width }
	}
	put := func(frame, at int) { p.put(art.at(frame), g.Bounds.Min.Add(along.Mul(at))) }
	from, to := extent(back), length-extent(back)
	for at := from + extent(start); at+extent(middle) <= to; at += max(1, extent(middle)) {
		put(middle, at)
	}
	put(start, from)
	put(end, to-extent(end))
	put(back, 0)
	put(forth, to)
	const gap = 3
	corner := g.Bounds.Min.Add(along.Mul(from)).Add(image.Pt(gap, gap))
	p.put(art.at(knob), corner)
	if along.Y == 1 { // such a knob has a start, a middle and an end too
		size := min(int(g.Section.Int("knobsize", 0)), to-from)
		for at := extent(knob); at < size-extent(knob+end); at += max(1, extent(knob+middle)) {
			p.put(art.at(knob+middle), corner.Add(along.Mul(at)))
		}
		p.put(art.at(knob+end), corner.Add(along.Mul(size-extent(knob+end))))
	}
	return g.Bounds
}
