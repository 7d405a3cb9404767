package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/vfs"
)

// art is the pictures and meshes that a page has been given. All pictures lie in one atlas, each in a cell.
type art struct {
	renderer *render.Renderer
	library  *sim.Library
	notes    render.Notes

	side  int
	shelf image.Rectangle // the atlas's row that is being filled, up to the free space
	cells []cell
	// loops are cells that stand for whichever frame of an animation is due.
	loops []loop

	sprites map[spriteKey]*sprite
	meshes  map[*sim.Shape]*mesh
	looks   map[*ground.Feature]featureLook
	weapons map[*sim.Weapon]*weaponLook

	// What the page has yet to get. fresh says that it must first forget all.
	fresh     bool
	pictures  []placedPicture
	newMeshes []*mesh
	// scenery is the world's count of changes to features when they were last sent, and standing its models then.
	scenery  int
	standing []ground.Placed
}

type cell struct {
	area   image.Rectangle
	anchor image.Point // from its corner
}

type placedPicture struct {
	at  image.Point
	img *image.NRGBA
}

// sprite is a run of cells, with the tick at which each ends.
type sprite struct {
	first int
	ends  []int
	// loop is the cell that goes round them, or 0 if none has been made.
	loop int
}

type loop struct {
	cell   int
	sprite *sprite
}

type spriteKey struct {
	file     vfs.Layer
	sequence string
}

func newArt(r *render.Renderer, l *sim.Library, small bool) *art {
	a := &art{
		renderer: r, library: l, side: 4096, fresh: true, scenery: -1,
		sprites: map[spriteKey]*sprite{}, meshes: map[*sim.Shape]*mesh{},
		looks: map[*ground.Feature]featureLook{}, weapons: map[*sim.Weapon]*weaponLook{},
	}
	if small {
		a.side /= 2
	}
	// Cell 0 stands in for whatever finds no room.
	a.add(swatch(color.NRGBA{R: 128, G: 128, B: 128, A: 255}))
	return a
}

func swatch(c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, c)
	return img
}

// add gives a picture, whose anchor is at 0, 0, the next cell.
func (a *art) add(img *image.NRGBA) {
	size := img.Rect.Size()
	if a.shelf.Max.X+size.X > a.side {
		a.shelf = image.Rect(0, a.shelf.Max.Y, 0, a.shelf.Max.Y)
	}
	at := image.Pt(a.shelf.Max.X, a.shelf.Min.Y)
	if size.X > a.side || at.Y+size.Y > a.side {
		a.notes.Addf("the scene has more pictures than the page has room for, so some are grey")
		a.cells = append(a.cells, a.cells[0])
		return
	}
	a.shelf.Max = image.Pt(at.X+size.X, max(a.shelf.Max.Y, at.Y+size.Y))
	a.cells = append(a.cells, cell{area: image.Rectangle{Min: at, Max: at.Add(size)}, anchor: img.Rect.Min.Mul(-1)})
	if !img.Rect.Empty() {
		a.pictures = append(a.pictures, placedPicture{at: at, img: img})
	}
}

// still returns the sprite of one picture, which is asked for only if it is not known yet.
func (a *art) still(key spriteKey, picture func() *image.NRGBA) *sprite {
	if a.sprites[key] == nil {
		img := picture()
		a.sprites[key] = &sprite{first: len(a.cells), ends: []int{1}}
		a.add(img)
	}
	return a.sprites[key]
}

// sequence returns the sprite of an entry of an animation file, or nil.
func (a *art) sequence(file vfs.Layer, name string) *sprite {
	key := spriteKey{file: file, sequence: names.Fold(name)}
	s, known := a.sprites[key]
	if known {
		return s
	}
	if animation, err := a.renderer.Animation(file, name); err == nil && len(animation.Frames) > 0 {
		s = &sprite{first: len(a.cells)}
		end := 0
		for i, frame := range animation.Frames {
			a.add(frame)
			end += max(1, animation.Ticks[i])
			s.ends = append(s.ends, end)
		}
	}
	a.sprites[key] = s
	return s
}

// named is sequence for a file of the anims folder.
func (a *art) named(file, sequence string) *sprite {
	node := a.library.Catalog.FileFor(catalog.Animation, game.Anims, file)
	if file == "" || sequence == "" || !node.Usable() {
		return nil
	}
	return a.sequence(node.File, sequence)
}

// effect returns one of the sprites that the engine itself knows by name, or nil.
func (a *art) effect(sequence string) *sprite { return a.named("fx", sequence) }

func (s *sprite) length() int { return s.ends[len(s.ends)-1] }

// cellAt returns the cell that shows at an age, going round.
func (s *sprite) cellAt(age int) int {
	frame, _ := slices.BinarySearch(s.ends, age%s.length()+1)
	return s.first + frame
}

// looping returns a cell that shows the sprite going round by itself.
func (a *art) looping(s *sprite) int {
	if len(s.ends) == 1 {
		return s.first
	}
	if s.loop == 0 {
		s.loop = len(a.cells)
		a.cells, a.loops = append(a.cells, a.cells[s.first]), append(a.loops, loop{cell: s.loop, sprite: s})
	}
	return s.loop
}

// table lists the cells at a tick: each has its corner and size, then its anchor and two spare numbers.
func (a *art) table(tick int) []float32 {
	for _, l := range a.loops {
		a.cells[l.cell] = a.cells[l.sprite.cellAt(tick)]
	}
	table := make([]float32, 0, 8*len(a.cells))
	for _, c := range a.cells {
		for _, n := range [8]int{c.area.Min.X, c.area.Min.Y, c.area.Dx(), c.area.Dy(), c.anchor.X, c.anchor.Y} {
			table = append(table, float32(n))
		}
	}
	return table
}

// texture returns the cell of a model's texture. If byTeam is set, each side's follows the one before.
func (a *art) texture(name string) (cell int, byTeam bool) {
	c := a.library.Catalog
	node := c.Texture(name)
	var s *sprite
	if node.Found() {
		s = a.sequence(node.File, node.Name)
	}
	if s == nil {
		marker := a.still(spriteKey{sequence: "texture " + name}, func() *image.NRGBA {
			if img, ok := a.renderer.Texture(c, name, &a.notes); ok {
				return img
			}
			return swatch(color.NRGBA{R: 255, B: 255, A: 255})
		})
		return marker.first, false
	}
	if len(s.ends) == game.MaxPlayers && (c.Kingdoms() || names.Equal(node.File.Name(), game.TeamTextures)) {
		return s.first, true
	}
	return a.looping(s), false
}

func (a *art) colour(colours *pal.Palette, index uint8) int {
	c := colours[index]
	return a.still(spriteKey{sequence: fmt.Sprint(c)}, func() *image.NRGBA { return swatch(c) }).first
}

// featureLook is a model, or else a cell.
type featureLook struct {
	mesh *mesh
	cell int
}

func (a *art) feature(f *ground.Feature) featureLook {
	look, known := a.looks[f]
	if known {
		return look
	}
	animation := func() *sprite { return a.named(f.FileName, f.SeqName) }
	switch {
	case f.Model:
		look.mesh = a.model(f.Object)
	case f.Animating && animation() != nil:
		look.cell = a.looping(animation())
	default:
		look.cell = a.still(spriteKey{sequence: "feature " + f.Name}, func() *image.NRGBA { return a.drawFeature(f.Name) }).first
	}
	a.looks[f] = look
	return look
}

func (a *art) drawFeature(name string) *image.NRGBA {
	d := a.library.Catalog.Find(catalog.Feature, name)
	if d == nil {
		return new(image.NRGBA)
	}
	drawn, err := a.renderer.FeatureArt(context.Background(), d)
	if drawn == nil {
		if !errors.Is(err, render.ErrNoPortrait) {
			a.notes.Addf("the feature %s cannot be drawn: %v", name, err)
		}
		return new(image.NRGBA)
	}
	img := image.NewNRGBA(drawn.Rect)
	draw.Draw(img, img.Rect, drawn, drawn.Rect.Min, draw.Src)
	return img
}

// weaponLook is how a weapon's shots look and sound. Whatever the install lacks is nil or empty.
type weaponLook struct {
	model                 *mesh
	sprite, burst, splash *sprite
	lava                  *sprite
	colours               [2]color.NRGBA
	beam, lightning       bool
	start, hit, water     string
}

func (a *art) weapon(w *sim.Weapon) *weaponLook {
	if look := a.weapons[w]; look != nil {
		return look
	}
	s, info := w.Def.Section, w.Def.Weapon()
	explosion := func(prefix string) *sprite {
		return a.named(s.Value(prefix+"explosiongaf"), s.Value(prefix+"explosionart"))
	}
	look := &weaponLook{
		burst: explosion(""), splash: explosion("water"), lava: explosion("lava"),
		start: s.Value("soundstart"), hit: s.Value("soundhit"), water: s.Value("soundwater"),
	}
	colours := a.renderer.PaletteFor(w.Def.Doc.File, new(render.Notes))
	look.colours = [2]color.NRGBA{colours[info.Color], colours[cmp.Or(info.Color2, info.Color)]}
	const line, shell, flame, lightning = 0, 4, 5, 7
	switch kind := info.RenderType; {
	case a.library.Kingdoms:
		look.model = a.model(names.Stem(info.Model))
	case kind == line:
		look.beam = true
	case kind == lightning:
		look.lightning = true
	case kind == flame:
		look.sprite = a.effect("flamestream")
	case kind == shell:
		shells := []string{"cannonshell", "plasmasm", "plasmamd", "ultrashell", "plasmasm"}
		if info.Color < len(shells) {
			look.sprite = a.effect(shells[info.Color])
		}
	default:
		look.model = a.model(info.Model)
	}
	a.weapons[w] = look
	return look
}

// unitSound returns what a unit's sound class has for an event, or "".
func (a *art) unitSound(t *sim.UnitType, event string) string {
	sounds := a.library.Catalog.ClassSection(catalog.SoundClass, t.Def.Section.Value("SoundCategory"))
	return cmp.Or(sounds.Value(event+"1"), sounds.Value(event))
}
