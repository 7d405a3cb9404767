package cob_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/testkit"
)

func file(text string, words ...uint32) []byte {
	return append(testkit.Must(binary.Append(nil, binary.LittleEndian, words)), text...)
}

func patched(data []byte, offset int, word uint32) []byte {
	data = bytes.Clone(data)
	binary.LittleEndian.PutUint32(data[offset:], word)
	return data
}

var (
	ta       = file("Create\x00base\x00t\xfcr\x00", 4, 1, 2, 2, 3, 0, 52, 56, 60, 44, 68, 111, 222, 1, 68, 75, 80)
	kingdoms = file("Go\x00hip\x00roar\x00end", 6, 1, 1, 1, 0, 9, 56, 60, 64, 52, 68, 68, 1, 111, 0, 72, 75, 79)
)

func TestLayout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		data []byte
		want cob.Script
	}{
		{ta, cob.Script{Version: 4, Code: []uint32{111, 222}, Functions: []cob.Function{{Name: "Create", Entry: 1}}, Pieces: []string{"base", "tür"}, Statics: 3}},
		{kingdoms, cob.Script{
			Version: 6, Code: []uint32{111}, Functions: []cob.Function{{Name: "Go"}}, Pieces: []string{"hip"}, Sounds: []string{"roar"},
			Reserved: 9, PointsAtSounds: true, Trailer: []byte("end"),
		}},
	} {
		if got := testkit.Must(cob.Decode(c.data)); !reflect.DeepEqual(*got, c.want) {
			t.Errorf("decoded %+v, want %+v", *got, c.want)
		}
		if got := testkit.Must(cob.Encode(&c.want)); !bytes.Equal(got, c.data) {
			t.Errorf("encoded %q, want %q", got, c.data)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	t.Parallel()
	for want, data := range map[string][]byte{
		"empty":                            nil,
		"the COB header":                   ta[:40],
		"the code at offset 44":            patched(ta, 0x0c, 1<<30),
		"the table of script names":        patched(ta, 0x04, 1<<30),
		"the table of entry points":        patched(ta, 0x18, 1<<31),
		"the table of sound names":         patched(kingdoms, 0x30, 99),
		"a name at offset 999":             patched(ta, 60, 999),
		"cut short in the name of piece 1": ta[:len(ta)-1],
		"longer than the limit":            append(bytes.Clone(ta[:len(ta)-1]), strings.Repeat("x", 300)...),
	} {
		_, err := cob.Decode(data)
		testkit.WantError(t, err, want)
	}
}

func TestEncodeRefusesWhatWouldBeLost(t *testing.T) {
	t.Parallel()
	for want, s := range map[string]cob.Script{
		"cannot hold sounds": {Version: cob.VersionTA, Sounds: []string{"roar"}},
		"cannot hold 'ж'":    {Pieces: []string{"ж"}},
		"holds a NUL":        {Pieces: []string{"a\x00b"}},
		"limit of 255":       {Pieces: []string{strings.Repeat("x", 256)}},
	} {
		_, err := cob.Encode(&s)
		testkit.WantError(t, err, want)
	}
}

func TestCorpusEncodesToTheSameBytes(t *testing.T) {
	t.Parallel()
	scripts := testkit.CorpusScripts(t)
	for name, data := range scripts {
		s, err := cob.Decode(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !bytes.Equal(testkit.Must(cob.Encode(s)), data) {
			t.Errorf("%s changed", name)
		}
	}
	if len(scripts) != 595 {
		t.Errorf("%d scripts, want 595", len(scripts))
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(ta)
	f.Add(kingdoms)
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := cob.Decode(data)
		if err != nil {
			return
		}
		again := testkit.Must(cob.Decode(testkit.Must(cob.Encode(s))))
		if !reflect.DeepEqual(s, again) {
			t.Errorf("%+v became %+v", s, again)
		}
	})
}
