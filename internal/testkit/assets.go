package testkit

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/sample"
)

// Words returns little-endian 32-bit values, for spelling out a file.
func Words(values ...uint32) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, v)
	}
	return b
}

// Patched returns a copy of data with one 32-bit value replaced.
func Patched(data []byte, at int, value uint32) []byte {
	data = bytes.Clone(data)
	binary.LittleEndian.PutUint32(data[at:], value)
	return data
}

// Codec is the pair of functions that a package under asset/ has.
type Codec[T any] struct {
	Decode func([]byte) (*T, error)
	Encode func(*T) ([]byte, error)
}

// Pin tests that data and value are each other's image, and that no start of data decodes.
func (c Codec[T]) Pin(t *testing.T, data []byte, value *T) {
	t.Helper()
	if got, err := c.Decode(data); err != nil || !reflect.DeepEqual(got, value) {
		t.Errorf("decoded %+v, %v; want %+v", got, err, value)
	}
	if got, err := c.Encode(value); err != nil || !bytes.Equal(got, data) {
		t.Errorf("encoded %x, %v; want %x", got, err, data)
	}
	_, err := c.Decode(nil)
	WantError(t, err, "empty")
	if _, err := c.Decode(data[:len(data)/2]); err == nil {
		t.Error("half of the file decodes")
	}
}

// RoundTrip tests that whatever data decodes to survives encoding. It returns
// whether the bytes come back too, or else why data does not decode.
func (c Codec[T]) RoundTrip(t testing.TB, name string, data []byte) (sameBytes bool, err error) {
	t.Helper()
	first, err := c.Decode(data)
	if err != nil {
		return false, err
	}
	encoded, err := c.Encode(first)
	if err != nil {
		t.Fatalf("%s decodes, and does not encode: %v", name, err)
	}
	if second, err := c.Decode(encoded); err != nil || !reflect.DeepEqual(first, second) {
		t.Fatalf("%s comes back changed (error: %v)", name, err)
	}
	return bytes.Equal(data, encoded), nil
}

// Fuzz runs [Codec.RoundTrip] on the seeds and what is made of them.
func (c Codec[T]) Fuzz(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		_, _ = c.RoundTrip(t, "the input", data)
		if !bytes.Equal(data, before) {
			t.Error("the decoder changed its input")
		}
	})
}

// Model encodes a 3DO whose first box is the root, and the others its children.
func Model(boxes ...sample.Box) []byte {
	var m model.Model
	for _, b := range boxes {
		m.Pieces = append(m.Pieces, b.Piece())
	}
	m.Pieces[0].Parent = model.None
	return Must(model.Encode(&m))
}
