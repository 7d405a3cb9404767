package convert

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/png"

	"github.com/kovidgoyal/imaging/apng"
)

const pngMark = "\x89PNG\r\n\x1a\n"

// apngFrames returns where each frame of a PNG lies without unpacking it, since package apng has no limit of its own.
func apngFrames(data []byte) (frames []image.Rectangle) {
	const head, checksum, controlSize = 8, 4, 26
	rest, isPNG := bytes.CutPrefix(data, []byte(pngMark))
	word := func(at int) int { return int(binary.BigEndian.Uint32(rest[at:])) }
	for isPNG && len(rest) >= head && string(rest[4:head]) != "IEND" && len(frames) <= mostFrames {
		size := word(0)
		if size < 0 || size > len(rest)-head-checksum {
			break
		}
		if string(rest[4:head]) == "fcTL" && size == controlSize {
			extent, corner := image.Pt(word(head+4), word(head+8)), image.Pt(word(head+12), word(head+16))
			frames = append(frames, image.Rectangle{Min: corner, Max: corner.Add(extent)})
		}
		rest = rest[head+size+checksum:]
	}
	return frames
}

func decodeAPNG(data []byte) (*film, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f, places := &film{bounds: image.Rect(0, 0, config.Width, config.Height)}, apngFrames(data)
	if err := checkFilmSize(config, len(places)); err != nil {
		return nil, err
	}
	for _, place := range places {
		if place.Empty() || !place.In(f.bounds) {
			return nil, errors.New("a frame of the APNG lies outside the picture")
		}
	}
	decoded, err := apng.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f.loops = decoded.LoopCount != 1
	for _, frame := range decoded.Frames {
		if frame.IsDefault {
			continue // it is only for programs that show no animation
		}
		if frame.Image == nil {
			return nil, errors.New("a frame of the APNG has no pixels")
		}
		f.patches = append(f.patches, patch{
			image: frame.Image, place: frame.Image.Bounds().Add(image.Pt(frame.XOffset, frame.YOffset)),
			milliseconds: 1000 * frame.GetDelay(), replaces: frame.BlendOp == apng.BLEND_OP_SOURCE,
			thenClear: frame.DisposeOp == apng.DISPOSE_OP_BACKGROUND, thenRestore: frame.DisposeOp == apng.DISPOSE_OP_PREVIOUS,
		})
	}
	return f, nil
}
