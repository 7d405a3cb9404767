package sqsh_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/codec/sqsh"
	"github.com/hapi/hapi/internal/testkit"
)

// decode expands a chunk both ways, and insists that they agree.
func decode(chunk []byte) (data []byte, adler sqsh.Adler, err error) {
	h, err := sqsh.ParseHeader(chunk, int64(len(chunk)))
	if err != nil {
		return nil, sqsh.AdlerSound, err
	}
	payload := chunk[sqsh.HeaderSize:][:h.Packed]
	r := sqsh.NewReader(h, bytes.NewReader(payload))
	streamed, streamErr := io.ReadAll(r)
	data = make([]byte, h.Size)
	adler, err = sqsh.Decode(data, h, bytes.Clone(payload))
	if err == nil && streamErr == nil && (!bytes.Equal(data, streamed) || adler != r.Adler) || (err == nil) != (streamErr == nil) {
		panic(fmt.Sprintf("Decode (%v) and Reader (%v) disagree", err, streamErr))
	}
	return data, adler, err
}

func seal(method byte, size int, payload []byte) []byte {
	h, chunk := sqsh.Header{Method: method, Size: uint32(size)}, slices.Concat(make([]byte, sqsh.HeaderSize), payload)
	h.Seal(chunk[sqsh.HeaderSize:])
	h.Put(chunk)
	return chunk
}

func TestSegmentsJoinIntoOneChunk(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		data := testkit.Mixed(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 2*sqsh.History+9).Draw(t, "size")*rapid.IntRange(1, 2).Draw(t, "times"))
		z := sqsh.Encoder{Method: rapid.ByteRange(1, 2).Draw(t, "method"), Level: rapid.IntRange(1, sqsh.BestLevel).Draw(t, "level")}
		j := sqsh.Joiner{Header: sqsh.Header{Method: z.Method, Scrambled: rapid.Bool().Draw(t, "scrambled")}}
		chunk := make([]byte, sqsh.HeaderSize)
		for at := 0; at < len(data); at += sqsh.History {
			from, to := max(0, at-sqsh.History), min(len(data), at+sqsh.History)
			chunk = j.Append(chunk, testkit.Must(z.AppendSegment(nil, data[from:to], at-from, to == len(data))), data[at:to], to == len(data))
		}
		j.Header.Put(chunk)
		if got, adler, err := decode(chunk); err != nil || adler != sqsh.AdlerSound || !bytes.Equal(got, data) {
			t.Fatalf("the chunk does not decode: %v", err)
		}
	})
}

func TestZlibStreams(t *testing.T) {
	t.Parallel()
	data := testkit.Mixed(1, 5000)
	clean := testkit.Must((&sqsh.Encoder{Method: sqsh.Zlib, Level: 6}).AppendChunk(nil, data, false))[sqsh.HeaderSize:]
	end := len(clean) - 4
	if got, adler, err := decode(seal(sqsh.Zlib, len(data), clean[:end])); err != nil || adler != sqsh.AdlerMissing || !bytes.Equal(got, data) {
		t.Errorf("without an Adler-32: %v, %v", adler, err)
	}
	if _, adler, err := decode(seal(sqsh.Zlib, len(data), slices.Concat(clean, []byte("slack")))); err != nil || adler != sqsh.AdlerSound {
		t.Errorf("with bytes after the stream: %v, %v", adler, err)
	}
	if got, adler, err := decode(seal(sqsh.Zlib, len(data), slices.Concat(clean[:end], []byte("nope")))); err != nil || adler != sqsh.AdlerWrong || !bytes.Equal(got, data) {
		t.Errorf("with a wrong Adler-32: %v, %v", adler, err)
	}
	for want, chunk := range map[string][]byte{
		"bad header":         seal(sqsh.Zlib, len(data), clean[2:]),
		"broken zlib stream": seal(sqsh.Zlib, len(data), clean[:end/2]),
		"is longer":          seal(sqsh.Zlib, len(data)-1, clean),
		"gives 5000 bytes":   seal(sqsh.Zlib, len(data)+1, clean),
		"method 3":           seal(3, len(data), clean),
		"cannot hold":        seal(sqsh.Zlib, 1<<30, clean),
	} {
		_, _, err := decode(chunk)
		testkit.WantError(t, err, want)
	}
}

// The fuzzer could never guess a sum, so the chunk is sealed around its bytes.
func FuzzChunk(f *testing.F) {
	for method := byte(sqsh.LZ77); method <= sqsh.Zlib; method++ {
		chunk := testkit.Must((&sqsh.Encoder{Method: method, Level: 6}).AppendChunk(nil, testkit.Mixed(1, 900), false))
		f.Add(method, uint16(900), chunk[sqsh.HeaderSize:])
		f.Add(method, uint16(900), chunk)
	}
	f.Fuzz(func(t *testing.T, method byte, size uint16, payload []byte) {
		if len(payload) < 1<<12 {
			_, _, _ = decode(payload)
		}
		if data, _, err := decode(seal(method, int(size), payload)); err == nil && len(data) != int(size) {
			t.Fatalf("got %d bytes, want %d", len(data), size)
		}
	})
}

func Benchmark(b *testing.B) {
	data := testkit.Mixed(7, 1<<16)
	for method, name := range map[byte]string{sqsh.LZ77: "lz77", sqsh.Zlib: "zlib"} {
		var chunk []byte
		for _, level := range []int{1, sqsh.DefaultLevel, sqsh.BestLevel} {
			z := sqsh.Encoder{Method: method, Level: level}
			chunk = testkit.Must(z.AppendChunk(nil, data, false))
			b.Run(fmt.Sprintf("%s/encode/%d", name, level), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					testkit.Must(z.AppendChunk(chunk[:0], data, false))
				}
				b.ReportMetric(float64(len(chunk)), "bytes")
			})
		}
		b.Run(name+"/decode", func(b *testing.B) {
			h, dst := testkit.Must(sqsh.ParseHeader(chunk, int64(len(chunk)))), make([]byte, len(data))
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				testkit.Must(sqsh.Decode(dst, h, chunk[sqsh.HeaderSize:]))
			}
		})
	}
}
