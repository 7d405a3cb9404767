package deflate_test

import (
	"bytes"
	stdflate "compress/flate"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/klauspost/compress/flate"
	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/codec/deflate"
	"github.com/hapi/hapi/internal/testkit"
)

type encoder interface {
	Encode(dst, src []byte, start int, last bool) []byte
}

func encoders() []encoder { return []encoder{new(deflate.Encoder), new(deflate.Quick)} }

func roundTrip(all []encoder, data []byte) error {
	for _, z := range all {
		if err := checkStream(z.Encode(nil, data, 0, true), data); err != nil {
			return fmt.Errorf("%T: %w", z, err)
		}
	}
	return nil
}

func checkStream(stream, data []byte) error {
	for name, r := range map[string]io.Reader{"Go": stdflate.NewReader(bytes.NewReader(stream)), "klauspost": flate.NewReader(bytes.NewReader(stream))} {
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
			return errors.Join(fmt.Errorf("%s's decoder does not get the input back", name), err)
		}
	}
	if most := len(data) + 5*(len(data)/65535+1) + len(data)/500; len(stream) > most {
		return fmt.Errorf("%d bytes became %d", len(data), len(stream))
	}
	return nil
}

// skewed has counts like the Fibonacci numbers, whose plain Huffman code is too long.
func skewed() (data []byte) {
	for c, a, b := 0, 1, 2; c < 21; c, a, b = c+1, b, a+b {
		for range a {
			data = append(data, byte(c), byte(128+len(data)*7%127))
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(data), func(i, j int) { data[i], data[j] = data[j], data[i] })
	return data
}

var edges = [][]byte{nil, {7}, make([]byte, 1<<16), testkit.Noise(1, 70000), skewed(), bytes.Repeat(testkit.Noise(2, 32768), 2)}

func TestRoundTrip(t *testing.T) {
	t.Parallel()
	all := encoders()
	for i, data := range edges {
		if err := roundTrip(all, data); err != nil {
			t.Errorf("edge %d: %v", i, err)
		}
	}
	testkit.Property(t, func(t *rapid.T) {
		if err := roundTrip(all, testkit.Bytes(1<<16).Draw(t, "data")); err != nil {
			t.Fatal(err)
		}
	})
}

// Python's zlib module is C zlib, which is what the games link.
func TestCZlibAccepts(t *testing.T) {
	t.Parallel()
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("python3 is not installed")
	}
	all := encoders()
	var in, want bytes.Buffer
	add := func(data []byte) {
		for _, z := range all {
			fmt.Fprintf(&in, "%x\n", z.Encode(nil, data, 0, true))
			want.Write(data)
		}
	}
	for _, data := range edges {
		add(data)
	}
	testkit.Property(t, func(t *rapid.T) { add(testkit.Bytes(1<<16).Draw(t, "data")) })
	cmd := exec.Command(python, "-c", "import sys, zlib\nfor line in sys.stdin: sys.stdout.buffer.write(zlib.decompress(bytes.fromhex(line), -15))")
	cmd.Stdin, cmd.Stderr = &in, t.Output()
	if got, err := cmd.Output(); err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Fatalf("C zlib gives %d bytes, want %d: %v", len(got), want.Len(), err)
	}
}

func TestSmallerThanLevelNine(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		data := testkit.Mixed(seed, 1<<16)
		var usual bytes.Buffer
		w := testkit.Must(stdflate.NewWriter(&usual, 9))
		testkit.Must(w.Write(data))
		testkit.Check(w.Close())
		if got := len(new(deflate.Encoder).Encode(nil, data, 0, true)); got >= usual.Len() {
			t.Errorf("seed %d: %d bytes against %d", seed, got, usual.Len())
		}
	}
}

// The rows of a picture with wide borders: the long matches start inside runs, where the nearest match is a short one.
func TestRepeatedRowsCostNextToNothing(t *testing.T) {
	t.Parallel()
	row := append(append(make([]byte, 200), testkit.Noise(1, 7)...), bytes.Repeat([]byte{9}, 300)...)
	data := bytes.Repeat(row, 120)
	stream := new(deflate.Encoder).Encode(nil, data, 0, true)
	if err := checkStream(stream, data); err != nil {
		t.Fatal(err)
	}
	// The longest match covers 258 bytes, and at this distance takes under 12 bits.
	if most := len(data) / 258 * 12 / 8; len(stream) > most {
		t.Errorf("%d bytes, want at most %d", len(stream), most)
	}
}

func TestQuickCutsAMatchIntoThePadding(t *testing.T) {
	t.Parallel()
	// The input ends on the start of an earlier stretch, which goes on in zeros as the padding does.
	for kept := range 8 {
		data := append(append(testkit.Noise(1, 8)[:kept:kept], make([]byte, 300)...), testkit.Mixed(1, 2000)...)
		data = append(data, data[:kept]...)
		if err := checkStream(new(deflate.Quick).Encode(nil, data, 0, true), data); err != nil {
			t.Errorf("%d bytes: %v", kept, err)
		}
	}
}

func TestQuickStartsABlockWhereTheDataChanges(t *testing.T) {
	t.Parallel()
	low, high := testkit.Noise(1, 1<<15), testkit.Noise(2, 1<<15)
	for i := range low {
		low[i], high[i] = low[i]&63, high[i]|192
	}
	// Each half takes six bits a byte under a code of its own, and seven under one for both.
	if got, most := len(new(deflate.Quick).Encode(nil, append(low, high...), 0, true)), 1<<16*65/80; got > most {
		t.Errorf("%d bytes, want at most %d", got, most)
	}
}

func FuzzEncode(f *testing.F) {
	f.Add(testkit.Mixed(1, 3000))
	f.Add(make([]byte, 600))
	all := encoders()
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := roundTrip(all, data[:min(len(data), 1<<16)]); err != nil {
			t.Fatal(err)
		}
	})
}
