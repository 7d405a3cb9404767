package studio_test

import (
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/testkit"
)

func TestRawSamplesArePlayedAsAWAV(t *testing.T) {
	t.Parallel()
	const samples = "\x80\x90\xa0\x90"
	s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("sounds/honk.wav", samples)))
	if !strings.Contains(s.get("/file?path=sounds/honk.wav"), `src="/sound?`) || s.get("/sound?path=sounds/honk.wav") != string(wav.Encode([]byte(samples), wav.UsualRate)) {
		t.Error("the player does not get a RIFF file")
	}
}
