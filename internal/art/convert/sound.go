package convert

import (
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/wav"
)

// Sound makes a sound that the game plays.
func (c *Converter) Sound(data []byte, target string, o wav.Options) (*Output, error) {
	if names.Ext(target) != ".wav" {
		return nil, fmt.Errorf("%s must end in .wav", target)
	}
	from, err := wav.Parse(data)
	if err != nil {
		return nil, err
	}
	data, err = wav.Convert(from, o)
	if err != nil {
		return nil, err
	}
	to, err := wav.Parse(data)
	if err != nil {
		return nil, err
	}
	if why := from.Unplayable(); why != "" {
		c.Notes.Addf("it becomes %s, since %s", to.Layout(), why)
	}
	return OneFile(target, to.Layout(), data), nil
}
