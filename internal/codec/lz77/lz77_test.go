package lz77_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/codec/lz77"
	"github.com/hapi/hapi/internal/testkit"
)

var efforts = map[string]lz77.Effort{"fast": lz77.Fast, "default": lz77.Default, "best": lz77.Best}

func viaRing(stream []byte) ([]byte, error) {
	return io.ReadAll(lz77.NewReader(bytes.NewReader(stream)))
}

// guarded decodes into the middle of a buffer, to catch a write outside dst. It holds Measure to the same result.
func guarded(stream []byte, size int) ([]byte, error) {
	const margin = 64
	room := bytes.Repeat([]byte{0xaa}, size+2*margin)
	n, err := lz77.Decode(room[margin:margin+size], stream)
	if bytes.Count(room[:margin], []byte{0xaa})+bytes.Count(room[margin+size:], []byte{0xaa}) != 2*margin {
		panic("Decode wrote outside its buffer")
	}
	if measured, verdict := lz77.Measure(make([]byte, size), stream); measured != n || !errors.Is(verdict, err) {
		panic(fmt.Sprintf("Measure gives %d and %v, Decode %d and %v", measured, verdict, n, err))
	}
	return room[margin : margin+n], err
}

func TestStreams(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ stream, want string }{
		"a run through fresh bytes": {"\x0c\x41\x42\x14\x00\x00\x00", "ABABABAB"},
		"Cavedog's junk byte":       {"\x02x\x00\x00\x99", "x"},
		"an end mark with a length": {"\x02x\x0f\x00", "x"},
		"the ring's first zeros":    {"\x03\x01\x80\x00\x00", "\x00\x00\x00"},
	} {
		got, err := guarded([]byte(c.stream), 8)
		if ring, _ := viaRing([]byte(c.stream)); err != nil || string(got) != c.want || string(ring) != c.want {
			t.Errorf("%s: got %q and %q, %v", name, got, ring, err)
		}
	}
	_, err := guarded([]byte("\x00abcdefgh"), 8)
	testkit.WantError(t, err, "no end mark")
	_, err = guarded([]byte("\x0c\x41\x42\x14\x00\x00\x00"), 7)
	testkit.WantError(t, err, "longer")
}

// An encoder writes only some of the possible streams. These have matches of every length
// at every short distance, from before the output too, and run past 65,536 bytes.
func TestAnyStreamDecodesAsTheRingDoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		farthest := []int{3, 20, lz77.Window}[seed%3]
		var stream []byte
		for size := 0; size < 70_000; {
			tag := byte(random.Uint32() & random.Uint32())
			stream = append(stream, tag)
			for item := range 8 {
				if tag>>item&1 == 0 {
					stream = append(stream, byte(random.Uint32()))
					size++
					continue
				}
				slot, extra := max(1, (size-random.IntN(farthest))&(lz77.Window-1)), random.IntN(16)
				stream = binary.LittleEndian.AppendUint16(stream, uint16(slot<<4|extra))
				size += extra + 2
			}
		}
		// The end mark comes in the middle of a group, with enough after it for the quick loop.
		stream = append(append(stream, 0x02, 'x', 0, 0), make([]byte, 64)...)
		want := testkit.Must(viaRing(stream))
		if got, err := guarded(stream, len(want)+200); err != nil || !bytes.Equal(got, want) {
			t.Errorf("seed %d: %d bytes for %d, or others: %v", seed, len(got), len(want), err)
		}
	}
}

func TestMeasureFindsWhatDamageDoes(t *testing.T) {
	t.Parallel()
	data := testkit.Mixed(3, 3000)
	sound := new(lz77.Encoder).Encode(nil, data, 0, lz77.Default)
	refused := 0
	for at := range len(sound) - 1 {
		// Where a match starts, the first is an end mark, and the others only just miss being one.
		for _, damage := range []string{"\x0f\x00", "\x10\x00", "\x00\x80"} {
			stream := bytes.Clone(sound)
			copy(stream[at:], damage)
			if got, err := guarded(stream, len(data)); err != nil || len(got) < len(data) {
				refused++
			}
		}
	}
	if refused < len(sound)/2 {
		t.Errorf("only %d of the damaged streams are refused", refused)
	}
}

func roundTrip(z *lz77.Encoder, data []byte) error {
	sizes := map[lz77.Effort]int{}
	for name, effort := range efforts {
		stream := z.Encode(nil, data, 0, effort)
		sizes[effort] = len(stream)
		quick, err1 := guarded(stream, len(data))
		plain, err2 := viaRing(stream)
		if err1 != nil || err2 != nil || !bytes.Equal(quick, data) || !bytes.Equal(plain, data) {
			return fmt.Errorf("%s does not round-trip: %w", name, errors.Join(err1, err2))
		}
		if !bytes.Equal(stream, new(lz77.Encoder).Encode(nil, data, 0, effort)) {
			return fmt.Errorf("%s depends on what the encoder did before", name)
		}
	}
	if sizes[lz77.Best] > min(sizes[lz77.Fast], sizes[lz77.Default]) {
		return fmt.Errorf("best is not the smallest: %v", sizes)
	}
	return nil
}

func TestRoundTrip(t *testing.T) {
	t.Parallel()
	var z lz77.Encoder
	testkit.Property(t, func(t *rapid.T) {
		if err := roundTrip(&z, testkit.Bytes(1<<16).Draw(t, "data")); err != nil {
			t.Fatal(err)
		}
	})
}

func TestDefaultAgreesWithPortableGo(t *testing.T) {
	t.Parallel()
	var z lz77.Encoder
	testkit.Property(t, func(t *rapid.T) {
		data := testkit.Bytes(1<<16).Draw(t, "data")
		start := rapid.IntRange(0, len(data)).Draw(t, "start")
		if !bytes.Equal(z.Encode(nil, data, start, lz77.Default), lz77.EncodePortable(data, start)) {
			t.Fatal("the two differ")
		}
	})
}

// shortest tries every source and length that the format allows.
func shortest(data []byte) int {
	bits := make([]int, len(data)+1)
	for p := len(data) - 1; p >= 0; p-- {
		bits[p] = 9 + bits[p+1]
		for from := max(0, p-4095); from < p; from++ {
			for n := 0; from%4096 != 4095 && n < 17 && p+n < len(data) && data[from+n] == data[p+n]; n++ {
				if n > 0 {
					bits[p] = min(bits[p], 17+bits[p+n+1])
				}
			}
		}
	}
	return (bits[0] + 17 + 7) / 8
}

func TestBestIsTheShortestPossible(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		data := testkit.Mixed(seed, 8500)
		if got, want := len(new(lz77.Encoder).Encode(nil, data, 0, lz77.Best)), shortest(data); got != want {
			t.Errorf("seed %d: %d bytes, but %d are possible", seed, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(new(lz77.Encoder).Encode(nil, testkit.Mixed(1, 6000), 0, lz77.Default))
	f.Add(testkit.Noise(1, 300))
	f.Fuzz(func(t *testing.T, stream []byte) {
		want, wantErr := viaRing(stream)
		for _, spare := range []int{0, 200} {
			if got, err := guarded(stream, len(want)+spare); (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
				t.Fatalf("Decode gives %d bytes and %v, the ring %d and %v", len(got), err, len(want), wantErr)
			}
		}
		if _, err := guarded(stream, len(want)/2); err == nil && len(want) > 0 {
			t.Fatal("no error for too little room")
		}
	})
}

func FuzzEncode(f *testing.F) {
	f.Add(testkit.Mixed(2, 9000))
	f.Add(make([]byte, 4200))
	var z lz77.Encoder
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := roundTrip(&z, data); err != nil {
			t.Fatal(err)
		}
	})
}
