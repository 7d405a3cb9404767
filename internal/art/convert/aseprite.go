package convert

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
)

// atlas is the JSON that Aseprite writes with a sheet.
type atlas struct {
	Frames atlasFrames `json:"frames"`
	Meta   struct {
		Image string     `json:"image"`
		Size  *box       `json:"size"`
		Tags  []atlasTag `json:"frameTags"`
	} `json:"meta"`
}

type box struct{ X, Y, W, H int32 }

func (b box) size() image.Point { return image.Pt(int(b.W), int(b.H)) }

func (b box) corner() image.Point { return image.Pt(int(b.X), int(b.Y)) }

type atlasFrame struct {
	InSheet box  `json:"frame"`
	Rotated bool `json:"rotated"`
	// InCanvas is the part of the canvas that trimming has left.
	InCanvas     box     `json:"spriteSourceSize"`
	Canvas       box     `json:"sourceSize"`
	Milliseconds float64 `json:"duration"`
}

type atlasTag struct {
	Name      string      `json:"name"`
	From      int         `json:"from"`
	To        int         `json:"to"`
	Direction string      `json:"direction"`
	Repeat    json.Number `json:"repeat"`
}

// atlasFrames is an array, or an object whose order counts.
type atlasFrames []atlasFrame

func (frames *atlasFrames) UnmarshalJSON(data []byte) error {
	d := json.NewDecoder(bytes.NewReader(data))
	opening, err := d.Token()
	if err != nil || opening != json.Delim('{') && opening != json.Delim('[') {
		return err
	}
	for d.More() {
		if opening == json.Delim('{') {
			if _, err := d.Token(); err != nil {
				return err
			}
		}
		var frame atlasFrame
		if err := d.Decode(&frame); err != nil {
			// Not wrapped, since its offset does not count from the file's start.
			return fmt.Errorf("frame %d: %s", len(*frames), err.Error())
		}
		*frames = append(*frames, frame)
	}
	return nil
}

// readAtlas returns nil if there is no such file, or it is JSON of another kind.
func readAtlas(s Source, name string) (*atlas, error) {
	data, err := s.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	a, err := parseAtlas(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

func parseAtlas(data []byte) (*atlas, error) {
	if err := jsonfile.CheckSize(data); err != nil {
		return nil, err
	}
	var text json.RawMessage
	if err := jsonfile.Unmarshal(data, &text, false); err != nil {
		return nil, err
	}
	var keys struct{ Frames json.RawMessage }
	if isAtlas := json.Unmarshal(text, &keys) == nil && keys.Frames != nil; !isAtlas {
		return nil, nil
	}
	a := new(atlas)
	return a, jsonfile.Unmarshal(data, a, false)
}

// sheetOf reads the picture of the atlas called name. One of its own name comes first, since the two may have been renamed.
func (a *atlas) sheetOf(s Source, name string) (file string, img image.Image, err error) {
	candidates := []string{names.WithExt(name, ".png")}
	if stated := reference(a.Meta.Image); a.Meta.Image != "" {
		candidates = append(candidates, path.Join(path.Dir(name), stated), path.Join(path.Dir(name), path.Base(stated)))
	}
	for _, file = range candidates {
		img, err = readPicture(s, file)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err == nil && a.Meta.Size != nil && a.Meta.Size.size() != img.Bounds().Size() {
		err = fmt.Errorf("it is for a sheet of %d x %d, which %s is not; export the two again", a.Meta.Size.W, a.Meta.Size.H, file)
	}
	return file, img, err
}

// order lists the frames as Aseprite plays them: one cycle if they loop, and otherwise all.
func (t atlasTag) order(frames int) (order []int, loops bool, err error) {
	if t.From < 0 || t.From > t.To || t.To >= frames {
		return nil, false, fmt.Errorf("it has the frames %d to %d of %d; export the sheet with its empty frames", t.From, t.To, frames)
	}
	passes, err := cmp.Or(t.Repeat, "0").Int64()
	if err != nil || passes < 0 || passes > mostFrames/int64(t.To-t.From+1) {
		return nil, false, fmt.Errorf("it cannot be played %s times within the limit of %d frames", t.Repeat, mostFrames)
	}
	if !slices.Contains([]string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}, t.Direction) {
		return nil, false, fmt.Errorf("unknown direction %q", t.Direction)
	}
	for i := t.From; i <= t.To; i++ {
		order = append(order, i)
	}
	if strings.HasSuffix(t.Direction, "reverse") {
		slices.Reverse(order)
	}
	if !strings.HasPrefix(t.Direction, "pingpong") || len(order) == 1 {
		return slices.Repeat(order, max(1, int(passes))), passes == 0, nil
	}
	// Each turn shows the frame at its end only once.
	pass := slices.Clone(order)
	for range cmp.Or(passes, 2) - 1 {
		slices.Reverse(pass)
		order = append(order, pass[1:]...)
	}
	if passes == 0 {
		order = order[:len(order)-1]
	}
	return order, passes == 0, nil
}

// addAtlas adds a sequence for each tag, and one called untagged for the other frames. It returns the sheet's path.
func (b *spriteBuilder) addAtlas(a *atlas, name, untagged string) (string, error) {
	file, sheet, err := a.sheetOf(b.source, name)
	if err == nil {
		err = b.addTags(a, sheet, untagged)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

func (b *spriteBuilder) addTags(a *atlas, sheet image.Image, untagged string) (err error) {
	if len(a.Frames) == 0 || len(a.Frames) > mostFrames {
		return fmt.Errorf("a sheet has from 1 to %d frames", mostFrames)
	}
	images := make([]*gaf.Image, len(a.Frames))
	for i, frame := range a.Frames {
		images[i], err = b.cutOut(sheet, frame)
		if err != nil {
			return fmt.Errorf("frame %d: %w", i, err)
		}
	}
	tagged := make([]bool, len(images))
	add := func(name string, order []int, loops bool) {
		sequence, time := gaf.Sequence{Name: name, Loops: loops}, clock{}
		for _, i := range order {
			sequence.Frames = append(sequence.Frames, gaf.Frame{Image: images[i], Ticks: uint16(time.ticks(a.Frames[i].Milliseconds, b.options.Ticks))})
			tagged[i] = true
		}
		b.file.Sequences = append(b.file.Sequences, sequence)
	}
	for _, tag := range a.Meta.Tags {
		order, loops, err := tag.order(len(images))
		if err != nil {
			return fmt.Errorf("tag %q: %w", tag.Name, err)
		}
		b.records += len(order)
		if b.records > mostRecords {
			return errTooManyRecords
		}
		add(tag.Name, order, loops)
	}
	var rest []int
	for i := range tagged {
		if !tagged[i] {
			rest = append(rest, i)
		}
	}
	if len(rest) > 0 {
		add(untagged, rest, true)
	}
	if len(rest) > 0 && len(a.Meta.Tags) > 0 {
		b.mapper.converter.Notes.Addf("the sequence %s holds %s with no tag", untagged, words.Count(len(rest), "frame"))
	}
	return nil
}

// cutOut stores a frame. Its anchor is a pixel of the whole canvas, so trimming moves nothing.
func (b *spriteBuilder) cutOut(sheet image.Image, f atlasFrame) (*gaf.Image, error) {
	place := image.Rectangle{Max: f.InSheet.size()}.Add(f.InSheet.corner())
	if f.Rotated {
		return nil, errors.New("it is rotated; pack the sheet without rotation")
	}
	if place.Empty() || !place.In(image.Rectangle{Max: sheet.Bounds().Size()}) {
		return nil, errors.New("it is not a part of the sheet")
	}
	img, err := b.store(part(sheet, place), b.format, b.mapper.key())
	if err != nil {
		return nil, err
	}
	// Inner padding lies around what is left of the canvas.
	padding := place.Size().Sub(cmp.Or(f.InCanvas.size(), place.Size())).Div(2)
	img.Anchor = b.defaultAnchor(cmp.Or(f.Canvas.size(), place.Size())).Sub(f.InCanvas.corner()).Add(padding)
	return img, nil
}
