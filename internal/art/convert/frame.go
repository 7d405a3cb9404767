package convert

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/render"
)

// gafImage stores a picture in a format. A raw image gets another key if its drawn pixels use the one asked for.
func (m mapper) gafImage(picture image.Image, format gaf.Format, key uint8) (*gaf.Image, error) {
	img := &gaf.Image{Width: picture.Bounds().Dx(), Height: picture.Bounds().Dy(), Format: format, Key: key}
	if !format.Indexed() {
		img.Pix = packTrueColor(picture, format)
		return img, nil
	}
	mapped, err := m.index(picture)
	if err != nil {
		return nil, err
	}
	if mapped.translucent {
		m.converter.Notes.Addf("a GAF's pixel is drawn or not, so those that are at least half opaque are drawn in full and the others left out")
	}
	img.Pix = mapped.pix
	if format == gaf.RunLength {
		img.Clear = mapped.clear
	} else {
		img.Key = m.chooseKey(mapped, key)
	}
	for i, isClear := range mapped.clear {
		if isClear {
			img.Pix[i] = img.Key
		}
	}
	return img, nil
}

// key returns the index for clear pixels: the palette's own transparent one, if it has any.
func (m mapper) key() uint8 {
	if m.matcher != nil {
		if i := slices.IndexFunc(m.matcher.colors[:], func(c color.NRGBA) bool { return c.A == 0 }); i >= 0 {
			return uint8(i)
		}
	}
	return render.UsualKey
}

// chooseKey returns an index that no drawn pixel has. If all 256 are in use,
// it frees the preferred one by giving its pixels the nearest other colour.
func (m mapper) chooseKey(picture *indexed, preferred uint8) uint8 {
	key, ok := freeIndex(picture.pix, func(i int) bool { return picture.clear != nil && picture.clear[i] }, preferred)
	if ok {
		return key
	}
	instead := preferred + 1
	if m.matcher != nil {
		others := *m.matcher.colors
		others[preferred] = color.NRGBA{}
		instead = newMatcher(&others).index(m.matcher.colors[preferred])
	}
	for i, index := range picture.pix {
		if index == preferred {
			picture.pix[i] = instead
		}
	}
	m.converter.Notes.Addf("a raw frame uses all 256 colours and needs one to mean clear, so colour %d has become %d", preferred, instead)
	return preferred
}

func packTrueColor(picture image.Image, format gaf.Format) []byte {
	narrow := func(level uint8, most uint16) uint16 { return (uint16(level)*most + 127) / 255 }
	pix := make([]byte, 0, 2*picture.Bounds().Dx()*picture.Bounds().Dy())
	for y := range picture.Bounds().Dy() {
		src := rowOf(picture, y)
		for x := src.Rect.Min.X; x < src.Rect.Max.X; x++ {
			c := src.NRGBAAt(x, src.Rect.Min.Y)
			v := narrow(c.A, 1)<<15 | narrow(c.R, 31)<<10 | narrow(c.G, 31)<<5 | narrow(c.B, 31)
			if format == gaf.ARGB4444 {
				v = narrow(c.A, 15)<<12 | narrow(c.R, 15)<<8 | narrow(c.G, 15)<<4 | narrow(c.B, 15)
			}
			pix = binary.LittleEndian.AppendUint16(pix, v)
		}
	}
	return pix
}
