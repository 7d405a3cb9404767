package pal_test

import (
	"image/color"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/testkit"
)

func TestLayout(t *testing.T) {
	t.Parallel()
	var data []byte
	var p pal.Palette
	for i := range p {
		data = append(data, byte(i), 7, byte(255-i), 0)
		p[i] = color.NRGBA{R: byte(i), G: 7, B: byte(255 - i), A: 255}
	}
	encode := func(p *pal.Palette) ([]byte, error) { return pal.Encode(p), nil }
	testkit.Codec[pal.Palette]{Decode: pal.Decode, Encode: encode}.Pin(t, data, &p)
}
