package convert

import (
	"bytes"
	"image"
	"image/gif"
)

func decodeGIF(data []byte) (*film, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkFilmSize(config, countGIFFrames(data)); err != nil {
		return nil, err
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f := &film{bounds: image.Rect(0, 0, config.Width, config.Height), loops: g.LoopCount >= 0 || len(g.Image) == 1}
	for i, frame := range g.Image {
		f.patches = append(f.patches, patch{
			image: frame, place: frame.Rect, milliseconds: float64(10 * g.Delay[i]),
			thenClear: g.Disposal[i] == gif.DisposalBackground, thenRestore: g.Disposal[i] == gif.DisposalPrevious,
		})
	}
	return f, nil
}

// countGIFFrames walks a GIF's blocks without unpacking them, since package gif has no limit of its own.
func countGIFFrames(data []byte) (frames int) {
	const screenSize, descriptorSize, extension, descriptor = 13, 10, 0x21, 0x2c
	paletteSize := func(flags byte) int { return int(flags>>7) * 3 * (2 << (flags & 7)) }
	if len(data) < screenSize {
		return 0
	}
	at := screenSize + paletteSize(data[10])
	for at+descriptorSize < len(data) {
		switch data[at] {
		case extension:
			at += 2
		case descriptor:
			frames++
			at += descriptorSize + paletteSize(data[at+descriptorSize-1]) + 1
		default:
			return frames
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		at++
	}
	return frames
}
