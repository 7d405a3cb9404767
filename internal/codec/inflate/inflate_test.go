package inflate_test

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/codec/deflate"
	"github.com/hapi/hapi/internal/codec/inflate"
	"github.com/hapi/hapi/internal/testkit"
)

func compress(data []byte, level int) []byte {
	var b bytes.Buffer
	w := testkit.Must(flate.NewWriter(&b, level))
	testkit.Must(w.Write(data))
	testkit.Check(w.Close())
	return b.Bytes()
}

// guarded decodes into the middle of a buffer, to catch a write outside dst.
func guarded(z *inflate.Decoder, stream []byte, size int) (data, rest []byte, err error) {
	const margin = 64
	room := bytes.Repeat([]byte{0xaa}, size+2*margin)
	n, rest, err := z.Decode(room[margin:margin+size], stream)
	if bytes.Count(room[:margin], []byte{0xaa})+bytes.Count(room[margin+size:], []byte{0xaa}) != 2*margin {
		panic("Decode wrote outside its buffer")
	}
	return room[margin : margin+n], rest, err
}

func TestDecodesWhatGoWrites(t *testing.T) {
	t.Parallel()
	var z inflate.Decoder
	testkit.Property(t, func(t *rapid.T) {
		data := testkit.Bytes(1<<17).Draw(t, "data")
		stream := compress(data, rapid.IntRange(-2, 9).Draw(t, "level"))
		after := rapid.SliceOfN(rapid.Byte(), 0, 40).Draw(t, "after")
		if got, rest, err := guarded(&z, slices.Concat(stream, after), len(data)); err != nil || !bytes.Equal(got, data) || !bytes.Equal(rest, after) {
			t.Fatalf("got %d of %d bytes, %d after them, %v", len(got), len(data), len(rest), err)
		}
		if _, _, err := guarded(&z, stream[:rapid.IntRange(0, len(stream)-1).Draw(t, "cut")], len(data)); err == nil {
			t.Fatal("no error for a stream that is cut off")
		}
		if _, _, err := guarded(&z, stream, len(data)/2); len(data) > 0 && !errors.Is(err, inflate.ErrOverrun) {
			t.Fatalf("with too little room: %v", err)
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, level := range []int{-2, 0, 1, 9} {
		f.Add(compress(testkit.Mixed(uint64(level+9), 4000), level))
	}
	f.Add(new(deflate.Encoder).Encode(nil, []byte("fixed codes, fixed codes, and fixed codes once more, for a while"), 0, true))
	var z inflate.Decoder
	f.Fuzz(func(t *testing.T, stream []byte) {
		const most = 1 << 17
		want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(stream)), most))
		got, _, err := guarded(&z, stream, len(want)+len(stream)%2*400)
		if len(want) < most && ((err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want)) {
			t.Fatalf("we give %d bytes and %v, Go %d and %v", len(got), err, len(want), wantErr)
		}
	})
}
