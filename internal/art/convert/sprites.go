package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
)

// How long a frame lasts if nobody says.
const (
	spriteTicks  = 2
	textureTicks = 10
)

// SpriteOptions fills in what a source does not say.
type SpriteOptions struct {
	// Name is that of a sequence made of a file, or of a folder's own pictures. The default follows the target.
	Name string
	// Ticks is a frame's duration in thirtieths of a second. The default is 2, or 10 for textures.
	Ticks int
	// Anchor is the pixel that is put at the sprite's place. The default is the centre.
	Anchor *image.Point
	// Cell cuts each picture into frames of this size, by rows.
	Cell image.Point
	// Textures stores frames raw, as models need them, and makes each picture of a
	// folder a sequence of its own. A target in a textures folder implies it.
	Textures bool
}

var pairPattern = memo.Regexp(`^\s*(-?[0-9]{1,5})\s*[xX×,]\s*(-?[0-9]{1,5})\s*$`)

func parsePair(typed string) (image.Point, bool) {
	match := pairPattern().FindStringSubmatch(typed)
	if match == nil {
		return image.Point{}, false
	}
	x, _ := strconv.Atoi(match[1]) // the pattern allows only what fits
	y, _ := strconv.Atoi(match[2])
	return image.Pt(x, y), true
}

// ParseGeometry sets Cell and Anchor from text such as 64x64 and 32,60. Either may be empty.
func (o *SpriteOptions) ParseGeometry(cell, anchor string) error {
	if cell != "" {
		size, ok := parsePair(cell)
		if !ok || min(size.X, size.Y) < 1 {
			return fmt.Errorf("%q is not a cell's size, such as 64x64", cell)
		}
		o.Cell = size
	}
	if anchor != "" {
		at, ok := parsePair(anchor)
		if !ok {
			return fmt.Errorf("%q is not an anchor, such as 32,60", anchor)
		}
		o.Anchor = &at
	}
	return nil
}

// spriteBuilder gathers a GAF.
type spriteBuilder struct {
	ctx     context.Context
	source  Source
	options SpriteOptions
	mapper  mapper
	format  gaf.Format
	file    gaf.File
	// stored holds what each file of a manifest has given, so that frames share it.
	stored     map[storedKey]*gaf.Image
	pixelsLeft int64
	// leastCells is how many of a sheet's cells are frames even if they are clear.
	leastCells int
	// records counts the frames of tags, which may repeat an image any number of times.
	records int
}

// Sprites makes a GAF or TAF of a folder with a manifest, a bare folder of pictures, a GIF, an APNG, or one picture or sheet.
func (c *Converter) Sprites(ctx context.Context, s Source, target string, o SpriteOptions) (*Output, error) {
	b, err := c.newSpriteBuilder(ctx, s, target, o)
	if err != nil {
		return nil, err
	}
	if err := b.addSource(); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, sequence := range b.file.Sequences {
		if seen[names.Fold(sequence.Name)] {
			c.Notes.Addf("two sequences are called %s, and the game finds only the first", sequence.Name)
		}
		seen[names.Fold(sequence.Name)] = true
	}
	return spriteOutput(&b.file, target)
}

func spriteOutput(file *gaf.File, target string) (*Output, error) {
	data, err := gaf.Encode(file)
	if err != nil {
		return nil, err
	}
	return OneFile(target, summarise(file), data), nil
}

func (c *Converter) newSpriteBuilder(ctx context.Context, s Source, target string, o SpriteOptions) (*spriteBuilder, error) {
	const mostTicks = 1<<16 - 1
	if o.Ticks < 0 || o.Ticks > mostTicks {
		return nil, fmt.Errorf("a frame lasts from 1 to %d ticks", mostTicks)
	}
	o.Textures = o.Textures || names.Equal(folderOf(target), game.Textures.Stock())
	o.Name = cmp.Or(o.Name, sequenceName(target))
	b := &spriteBuilder{ctx: ctx, source: s, mapper: c.newMapper(c.gamePalette(target)), format: gaf.RunLength, pixelsLeft: asset.MaxFilePixels}
	switch {
	case names.Ext(target) == ".taf":
		b.format = gaf.ARGB4444
	case names.Ext(target) != ".gaf":
		return nil, fmt.Errorf("%s must end in .gaf or .taf", target)
	case o.Textures:
		b.format, o.Ticks = gaf.Raw, cmp.Or(o.Ticks, textureTicks)
	}
	o.Ticks = cmp.Or(o.Ticks, spriteTicks)
	b.options = o
	return b, nil
}

// sequenceName is the file's own name, but in a button's file that of the unit.
func sequenceName(target string) string {
	stem := stemOf(target)
	if IsButton(target) {
		return stem[:len(stem)-len(game.GadgetSuffix)]
	}
	return stem
}

// IsButton reports whether a file is named as a unit's build button is.
func IsButton(file string) bool {
	return strings.HasSuffix(names.Fold(stemOf(file)), game.GadgetSuffix)
}

func (b *spriteBuilder) addSource() error {
	if b.source.Name != "" {
		return b.addFile(b.source.Name)
	}
	paths, err := b.source.List()
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(paths, func(p string) bool { return names.Equal(p, ManifestName) }); i >= 0 {
		return b.addFile(paths[i])
	}
	return b.addBareFolder(paths)
}

// addFile adds a manifest, a picture, or a sheet that has Aseprite's JSON, whichever of the two is named.
func (b *spriteBuilder) addFile(name string) error {
	a, described, err := b.atlasOf(name)
	switch {
	case err != nil:
		return err
	case a != nil:
		_, err = b.addAtlas(a, described, b.options.Name)
		return err
	case names.Ext(name) == ".json":
		return b.addManifest(name)
	}
	return b.addSequence(b.options.Name, []string{name})
}

// atlasOf returns the atlas that a file is, or that lies beside it, and its path. There may be none.
func (b *spriteBuilder) atlasOf(name string) (*atlas, string, error) {
	if names.Ext(name) == ".png" && b.options.Cell == (image.Point{}) {
		name = names.WithExt(name, ".json")
	}
	if names.Ext(name) != ".json" {
		return nil, "", nil
	}
	a, err := readAtlas(b.source, name)
	return a, name, err
}

// addBareFolder makes a sequence of each subfolder, of each animated file, and of the folder's other pictures together.
func (b *spriteBuilder) addBareFolder(paths []string) error {
	slices.SortFunc(paths, compareNumbered)
	sheets, err := b.addAtlases(paths)
	if err != nil {
		return err
	}
	var order []string
	sequences := map[string][]string{}
	for _, file := range paths {
		if !IsPicture(file) || sheets[names.Fold(file)] {
			continue
		}
		data, err := b.source.Read(file)
		if err != nil {
			return err
		}
		name := b.nameInFolder(file, b.options.Textures || isFilm(data))
		if sequences[name] == nil {
			order = append(order, name)
		} else if other := sequences[name][0]; path.Dir(other) != path.Dir(file) {
			return fmt.Errorf("%s and %s would both be in the sequence %s; rename a folder, or put them into one", other, file, name)
		}
		sequences[name] = append(sequences[name], file)
	}
	if len(order)+len(sheets) == 0 {
		return fmt.Errorf("the folder has no pictures, and no %s", ManifestName)
	}
	for _, name := range order {
		if err := b.addSequence(name, sequences[name]); err != nil {
			return err
		}
	}
	return nil
}

// addAtlases adds the sheets of a folder that have Aseprite's JSON, and returns their folded paths.
func (b *spriteBuilder) addAtlases(paths []string) (map[string]bool, error) {
	sheets := map[string]bool{}
	for _, file := range paths {
		if names.Ext(file) != ".json" || b.options.Cell != (image.Point{}) {
			continue
		}
		a, err := readAtlas(b.source, file)
		if err != nil {
			return nil, err
		}
		if a == nil {
			continue
		}
		sheet, err := b.addAtlas(a, file, b.nameInFolder(file, true))
		if err != nil {
			return nil, err
		}
		sheets[names.Fold(sheet)] = true
	}
	return sheets, nil
}

// nameInFolder returns the sequence that a file goes into. alone says that it is more than one frame of the folder's own.
func (b *spriteBuilder) nameInFolder(file string, alone bool) string {
	if dir := path.Dir(file); dir != "." {
		return path.Base(dir)
	}
	if alone {
		return stemOf(file)
	}
	return b.options.Name
}

var digits = memo.Regexp(`[0-9]+`)

// compareNumbered puts frame2 before frame10.
func compareNumbered(a, b string) int {
	pad := func(number string) string { return strings.Repeat("0", max(0, 20-len(number))) + number }
	return cmp.Or(names.Compare(digits().ReplaceAllStringFunc(a, pad), digits().ReplaceAllStringFunc(b, pad)), strings.Compare(a, b))
}

func (b *spriteBuilder) addSequence(name string, files []string) error {
	sequence := gaf.Sequence{Name: name, Loops: true}
	for _, file := range files {
		data, err := b.source.Read(file)
		if err != nil {
			return err
		}
		if isFilm(data) && b.options.Cell == (image.Point{}) {
			err = b.addFilm(&sequence, data)
		} else {
			err = b.addSheet(&sequence, data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	b.file.Sequences = append(b.file.Sequences, sequence)
	return nil
}

// addSheet adds a picture's cells, but for the clear ones that fill up the last row.
func (b *spriteBuilder) addSheet(sequence *gaf.Sequence, data []byte) error {
	img, err := ReadPicture(data)
	if err != nil {
		return err
	}
	size := img.Bounds().Size()
	cell := cmp.Or(b.options.Cell, size)
	if min(cell.X, cell.Y) < 1 || size.X%cell.X != 0 || size.Y%cell.Y != 0 {
		return fmt.Errorf("a sheet of %d x %d cannot be cut into cells of %d x %d", size.X, size.Y, cell.X, cell.Y)
	}
	columns := size.X / cell.X
	count := columns * (size.Y / cell.Y)
	if count > mostFrames {
		return fmt.Errorf("%d cells are more than the limit of %d frames", count, mostFrames)
	}
	cellAt := func(i int) image.Image {
		return part(img, image.Rectangle{Max: cell}.Add(image.Pt(i%columns*cell.X, i/columns*cell.Y)))
	}
	for count > max(1, b.leastCells) && drawnPart(cellAt(count-1)).Empty() {
		count--
	}
	for i := range count {
		if err := b.addFrame(sequence, cellAt(i), b.options.Ticks); err != nil {
			return err
		}
	}
	return nil
}

func (b *spriteBuilder) addFrame(sequence *gaf.Sequence, picture image.Image, ticks int) error {
	img, err := b.store(picture, b.format, b.mapper.key())
	if err != nil {
		return err
	}
	img.Anchor = b.defaultAnchor(picture.Bounds().Size())
	sequence.Frames = append(sequence.Frames, gaf.Frame{Image: img, Ticks: uint16(ticks)})
	return nil
}

func (b *spriteBuilder) defaultAnchor(size image.Point) image.Point {
	if b.options.Anchor != nil {
		return *b.options.Anchor
	}
	return size.Div(2)
}

func (b *spriteBuilder) store(picture image.Image, format gaf.Format, key uint8) (*gaf.Image, error) {
	b.pixelsLeft -= int64(picture.Bounds().Dx()) * int64(picture.Bounds().Dy())
	if b.pixelsLeft < 0 {
		return nil, errors.New("all frames together are past the limit of 134 million pixels")
	}
	if err := b.ctx.Err(); err != nil {
		return nil, err
	}
	return b.mapper.gafImage(picture, format, key)
}
