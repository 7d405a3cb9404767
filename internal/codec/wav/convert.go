package wav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// The rates that a sound may have. Below the first and above the last, the game's sound library refuses a buffer on some systems.
const (
	LeastRate = 100
	MostRate  = 100_000
	// bestRate is what a sound above MostRate comes down to.
	bestRate = 44100
)

// Unplayable says why the game would play a sound as noise or not at all, or is empty.
func (s *Sound) Unplayable() string {
	if s.cut {
		return cmp.Or(s.wrongKind(), "it has fewer samples than its header says")
	}
	return s.wrongKind()
}

// HeadSize is how much of a file [NeedsConverting] wants. Recorders put a few thousand bytes of labels before the samples.
const HeadSize = 16 << 10

// NeedsConverting reports whether the start of a file is that of a sound which the game plays only once it is converted.
func NeedsConverting(head []byte) bool {
	s, err := Parse(head)
	return err == nil && s.wrongKind() != "" && s.Convertible()
}

func (s *Sound) wrongKind() string {
	switch {
	case s.Format == Float:
		return "its samples are floating-point, and the game takes all for plain PCM"
	case s.Format != PCM:
		return fmt.Sprintf("its samples are in format %d, and the game takes all for plain PCM", s.Format)
	case s.Bits != 8 && s.Bits != 16:
		return fmt.Sprintf("its samples have %d bits, and the game plays 8 or 16", s.Bits)
	case s.Channels != 1 && s.Channels != 2:
		return fmt.Sprintf("it has %d channels, and the game plays one or two", s.Channels)
	case s.Rate < LeastRate || s.Rate > MostRate:
		return fmt.Sprintf("its rate is %d Hz, and the game plays from %d to %d", s.Rate, LeastRate, MostRate)
	}
	return s.misread
}

// Convertible reports whether [Convert] can read the samples.
func (s *Sound) Convertible() bool {
	isRead := s.Format == PCM && s.Bits > 0 && s.Bits <= 32 || s.Format == Float && (s.Bits == 32 || s.Bits == 64)
	return isRead && s.Channels > 0 && s.Rate >= LeastRate && len(s.samples) >= s.frameSize()
}

func (s *Sound) frameSize() int { return s.Channels * ((s.Bits + 7) / 8) }

// Options says what [Convert] makes. A zero keeps what the sound has, as far as the game plays that.
type Options struct {
	Rate, Bits int
	Mono       bool
}

// Convert returns a PCM or floating-point sound as a file that the game plays.
func Convert(s *Sound, o Options) ([]byte, error) {
	switch {
	case o.Bits != 0 && o.Bits != 8 && o.Bits != 16:
		return nil, fmt.Errorf("the game plays 8 or 16 bits, and not %d", o.Bits)
	case o.Rate != 0 && (o.Rate < LeastRate || o.Rate > MostRate):
		return nil, fmt.Errorf("the rate must be from %d to %d Hz; the game's own sounds have %d", LeastRate, MostRate, UsualRate)
	case s.Format != PCM && s.Format != Float:
		return nil, fmt.Errorf("the sound is compressed (format %d); save it from a sound editor as a PCM WAV", s.Format)
	case !s.Convertible():
		return nil, errIncomplete
	}
	to := Sound{Channels: s.Channels, Rate: cmp.Or(o.Rate, s.Rate), Bits: cmp.Or(o.Bits, min(16, (s.Bits+7)/8*8))}
	if o.Mono || to.Channels > 2 {
		to.Channels = 1
	}
	if to.Rate > MostRate {
		to.Rate = bestRate
	}
	const mostBytes = 256 << 20
	frames := int64(len(s.samples)/s.frameSize()) * int64(to.Rate) / int64(s.Rate)
	if frames*int64(to.frameSize()) > mostBytes {
		return nil, errors.New("the sound would be larger than the limit of 256 MiB")
	}
	to.samples = make([]byte, int(max(1, frames))*to.frameSize())
	for channel := range to.Channels {
		to.store(channel, resample(s.levels(channel, to.Channels == 1), s.Rate, to.Rate))
	}
	return to.encode(), nil
}

// levels returns one channel, or the mean of all, from -1 to 1.
func (s *Sound) levels(channel int, mixed bool) []float32 {
	size := s.frameSize() / s.Channels
	from, to := channel, channel+1
	if mixed {
		from, to = 0, s.Channels
	}
	levels := make([]float32, len(s.samples)/s.frameSize())
	for i := range levels {
		sum := 0.0
		for c := from; c < to; c++ {
			sum += s.level(s.samples[i*s.frameSize()+c*size:][:size])
		}
		levels[i] = float32(sum / float64(to-from))
	}
	return levels
}

func (s *Sound) level(sample []byte) (level float64) {
	switch {
	case s.Format == Float && len(sample) == 4:
		level = float64(math.Float32frombits(le.Uint32(sample)))
	case s.Format == Float:
		level = math.Float64frombits(le.Uint64(sample))
	case len(sample) == 1:
		level = float64(int(sample[0])-128) / 128
	default:
		var word [4]byte
		copy(word[4-len(sample):], sample)
		level = float64(int32(le.Uint32(word[:]))) / (1 << 31)
	}
	if math.IsNaN(level) {
		return 0
	}
	return max(-1, min(level, 1))
}

func (s *Sound) store(channel int, levels []float32) {
	full := float64(int(1) << (s.Bits - 1))
	for i, level := range levels {
		n := int(max(-full, min(math.Round(float64(level)*full), full-1)))
		if s.Bits == 8 {
			s.samples[i*s.Channels+channel] = byte(n + 128)
		} else {
			le.PutUint16(s.samples[2*(i*s.Channels+channel):], uint16(n))
		}
	}
}

// resample changes the rate with a Lanczos filter, which also takes out the tones that the new rate cannot hold.
func resample(levels []float32, from, to int) []float32 {
	if from == to {
		return levels
	}
	const lobes, steps = 16, 512
	kernel := make([]float64, lobes*steps+1)
	kernel[0] = 1
	for i := 1; i < len(kernel); i++ {
		x := math.Pi * float64(i) / steps
		kernel[i] = lobes * math.Sin(x) * math.Sin(x/lobes) / (x * x)
	}
	stretch := max(1, float64(from)/float64(to))
	out := make([]float32, max(1, int64(len(levels))*int64(to)/int64(from)))
	for i := range out {
		centre := float64(i) * float64(from) / float64(to)
		first, last := max(0, int(math.Ceil(centre-lobes*stretch))), min(len(levels)-1, int(centre+lobes*stretch))
		var sum, weights float64
		for j := first; j <= last; j++ {
			weight := kernel[min(int(math.Abs(float64(j)-centre)/stretch*steps+0.5), len(kernel)-1)]
			sum += float64(weight * float64(levels[j])) // the conversion keeps a processor from fusing the two steps
			weights += weight
		}
		out[i] = float32(sum / weights)
	}
	return out
}
