package wav_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/testkit"
)

var (
	samples = bytes.Repeat([]byte{0x80}, 2205)
	digi    = append([]byte("DIGI\x00\x00\x08\xc5HSHD\x00\x00\x00\x18\x00\x00\x80\x80\xff\xff\x11\x2b\x00\x00\x00\x00\x00\x00\x00\x00SDAT\x00\x00\x08\xa5"), samples...)
	riff    = append([]byte("RIFF\xc1\x08\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x11\x2b\x00\x00\x11\x2b\x00\x00\x01\x00\x08\x00data\x9d\x08\x00\x00"), samples...)
)

func TestEachContainerHoldsTheSameSound(t *testing.T) {
	t.Parallel()
	for container, data := range map[wav.Container][]byte{wav.RIFF: riff, wav.DIGI: digi, wav.Raw: samples} {
		s := testkit.Must(wav.Parse(data))
		if s.Container != container || s.Rate != 11025 || s.Bits != 8 || s.Channels != 1 || s.Duration != 200*time.Millisecond {
			t.Errorf("%s: got %+v", container, s)
		}
		if !bytes.Equal(wav.Playable(data), riff) {
			t.Errorf("%s is not made playable", container)
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for data, want := range map[string]string{"": "empty", string(riff[:20]): "no samples", string(digi[:30]): "no samples", "OggS...": "an Ogg file"} {
		_, err := wav.Parse([]byte(data))
		testkit.WantError(t, err, want)
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(riff[:50])
	f.Add(digi[:50])
	f.Fuzz(func(t *testing.T, data []byte) {
		before, err := wav.Parse(data)
		if err != nil {
			return
		}
		if after, err := wav.Parse(wav.Playable(data)); err != nil || after.Duration != before.Duration {
			t.Errorf("%+v became %+v, %v", before, after, err)
		}
	})
}
