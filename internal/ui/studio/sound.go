package studio

import (
	"bytes"
	"net/http"
	"time"

	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/store/tree"
)

// sound serves a sound for the page's player, which knows neither raw samples nor DIGI.
func (q *request) sound() error {
	l, err := q.layer(q.query.Get("source"))
	if err != nil {
		return err
	}
	data, err := tree.FromLayer(l).Read()
	if err != nil {
		return err
	}
	q.w.Header().Set("Content-Type", "audio/wav")
	http.ServeContent(q.w, q.r, "", time.Time{}, bytes.NewReader(wav.Playable(data)))
	return nil
}
