package convert

import (
	"errors"
	"fmt"
	"image"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/render"
)

type storedKey struct {
	file   string
	format gaf.Format
	key    uint8
}

func (b *spriteBuilder) addManifest(name string) error {
	data, err := b.source.Read(name)
	if err != nil {
		return err
	}
	m, err := parseManifest(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if c := b.mapper.converter; m.Palette != "" && c.Renderer.Palette == nil {
		data, err := b.source.Read(reference(m.Palette))
		if err != nil {
			return fmt.Errorf("%s: its palette: %w", name, err)
		}
		colors, err := render.ParseAnyPalette(data)
		if err != nil {
			return fmt.Errorf("%s: %w", m.Palette, err)
		}
		b.mapper = c.newMapper(colors)
	}
	b.stored = map[storedKey]*gaf.Image{}
	for _, s := range m.Sequences {
		sequence := gaf.Sequence{Name: s.Name, Loops: s.Loops == nil || *s.Loops}
		for i, described := range s.Frames {
			img, err := b.manifestImage(described)
			if err != nil {
				return fmt.Errorf("%s: sequence %q, frame %d: %w", name, s.Name, i, err)
			}
			frame := gaf.Frame{Image: img, Ticks: uint16(b.options.Ticks)}
			if described.Ticks != nil {
				frame.Ticks = *described.Ticks
			}
			sequence.Frames = append(sequence.Frames, frame)
		}
		b.file.Sequences = append(b.file.Sequences, sequence)
	}
	return nil
}

func (b *spriteBuilder) manifestImage(m manifestImage) (img *gaf.Image, err error) {
	img = &gaf.Image{Format: b.format, Key: b.mapper.key()}
	if m.Format != "" {
		img.Format, err = parseFormat(m.Format)
		if err != nil {
			return nil, err
		}
	}
	if m.Key != nil {
		img.Key = *m.Key
	}
	switch {
	case m.File != "" && (len(m.Layers) > 0 || m.Size != nil):
		return nil, errors.New("with a file there can be no layers and no size")
	case m.File != "":
		img, err = b.storeFile(storedKey{reference(m.File), img.Format, img.Key})
	case m.Size == nil && len(m.Layers) == 0:
		return nil, errors.New("it has no file and no layers")
	default:
		err = b.addLayers(img, m)
	}
	if err != nil {
		return nil, err
	}
	img.Blend = m.Blend
	if m.Anchor != nil {
		img.Anchor = image.Pt(m.Anchor[0], m.Anchor[1])
	} else if len(m.Layers) == 0 {
		img.Anchor = b.defaultAnchor(image.Pt(img.Width, img.Height))
	}
	return img, nil
}

func (b *spriteBuilder) addLayers(img *gaf.Image, m manifestImage) error {
	for _, described := range m.Layers {
		layer, err := b.manifestImage(described)
		if err != nil {
			return err
		}
		img.Layers = append(img.Layers, layer)
	}
	bounds := img.Bounds()
	img.Width, img.Height, img.Anchor = bounds.Dx(), bounds.Dy(), bounds.Min.Mul(-1)
	if m.Size != nil {
		img.Width, img.Height = m.Size[0], m.Size[1]
	}
	return nil
}

func (b *spriteBuilder) storeFile(key storedKey) (*gaf.Image, error) {
	if b.stored[key] == nil {
		picture, err := readPicture(b.source, key.file)
		if err != nil {
			return nil, err
		}
		b.stored[key], err = b.store(picture, key.format, key.key)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key.file, err)
		}
	}
	return new(*b.stored[key]), nil
}
