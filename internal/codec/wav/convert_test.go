package wav_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/testkit"
)

// recording has a chunk of labels, and a sample for each level in each channel.
func recording(format, channels, rate, bits int, label string, levels []float64) []byte {
	var samples []byte
	for _, level := range levels {
		for range channels {
			switch {
			case format != wav.Float:
				samples = append(samples, binary.LittleEndian.AppendUint32(nil, uint32(int32(level*(1<<31))))[4-bits/8:]...)
			case bits == 32:
				samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(level)))
			default:
				samples = binary.LittleEndian.AppendUint64(samples, math.Float64bits(level))
			}
		}
	}
	frame := uint32(channels * bits / 8)
	layout := testkit.Words(uint32(channels<<16|format), uint32(rate), uint32(rate)*frame, uint32(bits)<<16|frame)
	if format == 0xfffe {
		layout = append(layout, testkit.Words(22, 0, wav.PCM, 0, 0, 0)...)
	}
	chunk := func(kind string, body []byte) []byte {
		return slices.Concat([]byte(kind), testkit.Words(uint32(len(body))), body, make([]byte, len(body)%2))
	}
	return chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("fmt ", layout), chunk("LIST", []byte(label)), chunk("data", samples)))
}

func tone(hertz float64, rate int) []float64 {
	levels := make([]float64, rate/10)
	for i := range levels {
		levels[i] = 0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate))
	}
	return levels
}

// worstError compares the first channel of a converted sound with a tone, away from its ends.
func worstError(data []byte, channels int, want []float64) (worst float64) {
	for i := 100; i < len(want)-100; i++ {
		level := float64(int16(binary.LittleEndian.Uint16(data[44+2*channels*i:]))) / (1 << 15)
		worst = max(worst, math.Abs(level-want[i]))
	}
	return worst
}

func TestConvertKeepsTheTone(t *testing.T) {
	for _, test := range []struct {
		format, channels, rate, bits int
		label, why, want             string
	}{
		{wav.Float, 2, 48000, 32, "", "floating-point", "48000 Hz, 16-bit, 2 channels"},
		{wav.Float, 1, 8000, 64, "", "floating-point", "8000 Hz, 16-bit, 1 channel"},
		{wav.PCM, 1, 44100, 24, "", "24 bits", "44100 Hz, 16-bit, 1 channel"},
		{0xfffe, 6, 22050, 32, "", "32 bits", "22050 Hz, 16-bit, 1 channel"},
		{wav.PCM, 2, 192000, 16, "", "192000 Hz", "44100 Hz, 16-bit, 2 channels"},
		{wav.PCM, 1, 11025, 16, "odd", "odd length", "11025 Hz, 16-bit, 1 channel"},
	} {
		data := recording(test.format, test.channels, test.rate, test.bits, test.label, tone(440, test.rate))
		s := testkit.Must(wav.Parse(data))
		if !strings.Contains(s.Unplayable(), test.why) || !wav.NeedsConverting(data[:200]) {
			t.Errorf("%+v is unplayable since %q", test, s.Unplayable())
		}
		data = testkit.Must(wav.Convert(s, wav.Options{}))
		got := testkit.Must(wav.Parse(data))
		if off := worstError(data, got.Channels, tone(440, got.Rate)); got.Layout() != test.want || got.Unplayable() != "" || off > 0.002 {
			t.Errorf("%+v becomes %s, off by %v, and %q", test, got.Layout(), off, got.Unplayable())
		}
	}
}

func TestConvertDropsWhatTheRateCannotHold(t *testing.T) {
	s := testkit.Must(wav.Parse(recording(wav.PCM, 1, 44100, 16, "", tone(9000, 44100))))
	if off := worstError(testkit.Must(wav.Convert(s, wav.Options{Rate: 11025})), 1, make([]float64, 1102)); off > 0.002 {
		t.Errorf("a tone of 9 kHz comes through at %v", off)
	}
}

func TestConvertRefuses(t *testing.T) {
	plain := recording(wav.PCM, 1, 11025, 16, "", tone(440, 11025))
	if wav.NeedsConverting(plain) || wav.NeedsConverting(plain[:100]) {
		t.Error("a plain sound needs converting")
	}
	for words, o := range map[string]wav.Options{"8 or 16": {Bits: 24}, "the rate must be": {Rate: 5}} {
		_, err := wav.Convert(testkit.Must(wav.Parse(plain)), o)
		testkit.WantError(t, err, words)
	}
	_, err := wav.Convert(testkit.Must(wav.Parse(recording(2, 1, 11025, 16, "", tone(440, 11025)))), wav.Options{})
	testkit.WantError(t, err, "compressed (format 2)")
}
