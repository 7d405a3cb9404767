package studio

import (
	"bytes"

	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// sound serves a sound for the page's player, which knows neither raw samples nor DIGI.
func (q *request) sound(l vfs.Layer) error {
	data, err := tree.FromLayer(l).Read()
	if err != nil {
		return err
	}
	return q.sendRanges("audio/wav", bytes.NewReader(wav.Playable(data)))
}
