package op

import (
	"context"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/store/tree"
)

type WavConvertIn struct {
	Path string `json:"path" arg:"FILE"`
	Rate int    `json:"rate,omitempty" flag:"rate" help:"samples a second, in <Hz>; the game's own effects have 11025"`
	Bits int    `json:"bits,omitempty" flag:"bits" help:"8 or 16"`
	Mono bool   `json:"mono,omitempty" flag:"mono" help:"mix stereo into one channel"`
	Output
	Reading
}

var WavConvert = define(Info{
	Command: "wav convert", Tool: "wav_convert", Group: Art, Effect: Replaces,
	Short:    "Convert a PCM or floating-point WAV to one that the game plays",
	Long:     "It keeps the rate, the depth and the channels as far as the game plays them.",
	Examples: []string{"wav convert take3.wav --target mymod/sounds/boom.wav", "wav convert take3.wav -t boom.wav --rate 11025 --bits 8 --mono"},
}, func(ctx context.Context, e *Env, in WavConvertIn) (*Written, error) {
	s, err := in.asset(ctx, e, in.Path, ".wav")
	if err != nil {
		return nil, err
	}
	return Converting{Output: in.Output}.convert(ctx, e, s.Loadout, s.named("-game.wav"), func(c *convert.Converter, target string) (*convert.Output, error) {
		return tree.Decode(s.file, func(data []byte) (*convert.Output, error) {
			return c.Sound(data, target, wav.Options{Rate: in.Rate, Bits: in.Bits, Mono: in.Mono})
		})
	})
})
