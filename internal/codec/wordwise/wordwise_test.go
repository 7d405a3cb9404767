package wordwise_test

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/codec/wordwise"
	"github.com/hapi/hapi/internal/testkit"
)

func TestAgreesWithByteLoops(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		data := rapid.OneOf(testkit.Bytes(5000), rapid.Just(bytes.Repeat([]byte{0xff}, 1<<20+77))).Draw(t, "data")
		pos, key := rapid.Int64Range(0, 1<<33).Draw(t, "pos"), rapid.Byte().Draw(t, "key")
		ciphered, scrambled := bytes.Clone(data), bytes.Clone(data)
		wordwise.Position(ciphered, pos, key)
		wordwise.Scramble(scrambled, pos)
		var sum uint32
		var lanes [4]byte
		for k, b := range data {
			i := byte(pos + int64(k))
			if ciphered[k] != b^i^key || scrambled[k] != (b^i)+i {
				t.Fatalf("byte %d is ciphered wrongly", k)
			}
			sum += uint32(b)
			lanes = [4]byte{lanes[0] + b, lanes[1] ^ b, lanes[2] + (b ^ i), lanes[3] ^ (b + i)}
		}
		if wordwise.Unscramble(scrambled, pos); !bytes.Equal(scrambled, data) {
			t.Fatal("Unscramble does not undo Scramble")
		}
		cut := rapid.IntRange(0, len(data)).Draw(t, "cut")
		got := [3]uint32{
			wordwise.Sum(data),
			wordwise.FileSum(wordwise.FileSum(0, data[:cut], pos), data[cut:], pos+int64(cut)),
			wordwise.Adler32(wordwise.Adler32(1, data[:cut]), data[cut:]),
		}
		if want := [3]uint32{sum, binary.LittleEndian.Uint32(lanes[:]), adler32.Checksum(data)}; got != want {
			t.Fatalf("sums are %x, want %x", got, want)
		}
	})
}

func TestFileSumVector(t *testing.T) {
	t.Parallel()
	if got := wordwise.FileSum(0, []byte("HAPI"), 0); got != 0x14241022 {
		t.Errorf("got %#x", got)
	}
}

func Benchmark(b *testing.B) {
	data := testkit.Noise(1, 1<<16)
	for name, run := range map[string]func(){
		"Position":   func() { wordwise.Position(data, 3, 0xfe) },
		"Unscramble": func() { wordwise.Unscramble(data, 0) },
		"Sum":        func() { wordwise.Sum(data) },
		"FileSum":    func() { wordwise.FileSum(0, data, 0) },
		"Adler32":    func() { wordwise.Adler32(1, data) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				run()
			}
		})
	}
}
