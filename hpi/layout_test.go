package hpi_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/codec/sqsh"
	"github.com/hapi/hapi/internal/testkit"
)

var le = binary.LittleEndian

func unhex(s string) []byte {
	return testkit.Must(hex.DecodeString(strings.Join(strings.Fields(s), "")))
}

// Cavedog's AFark.ufo is not ours to ship, but its first bytes are published.
// Files of the same names and sizes must give the same header and directory.
func TestLayoutOfAFark(t *testing.T) {
	t.Parallel()
	var pairs []string
	for i, f := range []struct {
		name string
		size int
	}{
		{"anims/armfark_gadget.gaf", 18504}, {"download/ARMFARK.TDF", 84}, {"features/corpses/armfark_dead.tdf", 619},
		{"objects3d/armfark.3do", 7337}, {"objects3d/armfark_dead.3do", 3551}, {"scripts/ARMFARK.COB", 18988},
		{"unitpics/ARMFARK.PCX", 8728}, {"units/ARMFARK.FBI", 1466}, {"weapons/armfark_weapon.tdf", 430},
	} {
		pairs = append(pairs, f.name, strings.Repeat(strconv.Itoa(i), f.size))
	}
	options := hpi.Defaults(hpi.V1)
	options.Key = 0xa6
	got := testkit.Pack(options, pairs...)
	for i := 0x14; i < 0x240; i++ {
		got[i] ^= byte(i) ^ 0x9a
	}
	want := unhex(`48 41 50 49 00 00 01 00 24 02 00 00 a6 00 00 00
		14 00 00 00 08 00 00 00 1c 00 00 00 64 00 00 00
		6a 00 00 00 01 97 00 00 00 a0 00 00 00 01 c6 00
		00 00 cf 00 00 00 01 13 01 00 00 1d 01 00 00 01
		66 01 00 00 6e 01 00 00 01 94 01 00 00 9d 01 00
		00 01 c3 01 00 00 c9 01 00 00 01 ef 01 00 00 f7
		01 00 00 01 61 6e 69 6d 73 00 01 00 00 00 72 00
		00 00 7b 00 00 00 8e 00 00 00 00 61 72 6d 66 61
		72 6b 5f 67 61 64 67 65 74 2e 67 61 66 00 24 02
		00 00 48 48 00 00 01`)
	if !bytes.HasPrefix(got, want) {
		t.Errorf("got\n%swant\n%s", hex.Dump(got[:len(want)]), hex.Dump(want))
	}
	if chunk := got[0x228:0x22f]; string(chunk) != "SQSH\x02\x01\x01" {
		t.Errorf("the first chunk starts % x", chunk)
	}
}

// The same goes for Jersey.hpi, whose name block claims to overlap its directory.
func TestLayoutOfJersey(t *testing.T) {
	t.Parallel()
	const names = "\x00sounds\x00Whodied.wav\x00Sure.wav\x00WhoahPally.wav\x00Forgetaboutit.wav\x00Yo.wav\x00Igotcher.wav\x00"
	var pairs, want []string
	for i, size := range []int{56474, 15248, 24826, 24826, 19368, 35980} {
		name := "sounds/" + strings.Split(names, "\x00")[2+i]
		pairs, want = append(pairs, name, strings.Repeat(strconv.Itoa(i), size)), append(want, fmt.Sprint(name, size))
	}
	ours := testkit.Pack(hpi.Defaults(hpi.V2), pairs...)
	block := func(field int) []byte {
		b := bytes.Clone(ours[le.Uint32(ours[field:]):][:le.Uint32(ours[field+4:])])
		h, err := sqsh.ParseHeader(b, int64(len(b)))
		if err != nil {
			return b
		}
		out := make([]byte, h.Size)
		testkit.Must(sqsh.Decode(out, h, b[sqsh.HeaderSize:]))
		return out
	}
	directory := block(8)
	folders := unhex("00000000 14000000 01000000 00000000 00000000  01000000 00000000 00000000 28000000 06000000")
	if string(block(16)) != names || len(directory) != 0xb8 || !bytes.HasPrefix(directory, folders) {
		t.Fatalf("names %q, directory\n%s", block(16), hex.Dump(directory))
	}

	jersey := make([]byte, 0x1073f+42)
	copy(jersey, ours)
	copy(jersey, unhex("48 41 50 49 00 00 02 00 92 06 01 00 ad 00 00 00 40 06 01 00 5b 00 00 00 20 00 00 00 3f 07 01 00"))
	copy(jersey[0x10640:], names)
	copy(jersey[0x10692:], ours[le.Uint32(ours[8:]):][:le.Uint32(ours[12:])])
	r := testkit.Must(testkit.Open(append(jersey, hpi.Trailer...)))
	var got []string
	for e := range r.Find("sounds").Children() {
		testkit.Must(e.Verify(t.Context()))
		got = append(got, fmt.Sprint(e.FullPath(), e.Size))
	}
	header := hpi.Header{Version: hpi.V2, DirectoryOffset: 0x10692, DirectorySize: 173, NamesOffset: 0x10640, NamesSize: 0x5b, SignatureOffset: 0x1073f}
	if !slices.Equal(got, want) || r.Header() != header || !r.Signed() || r.Mountable(hpi.Kingdoms) != nil {
		t.Errorf("got %v, %+v", got, r.Header())
	}
}

func TestCorpusMatchesItsManifest(t *testing.T) {
	t.Parallel()
	want := map[string][]string{}
	lines := strings.Split(strings.TrimSpace(string(testkit.Must(os.ReadFile(filepath.Join(testkit.Corpus(t), "manifest.tsv"))))), "\n")
	for _, line := range lines[1:] {
		archive, rest, _ := strings.Cut(line, "\t")
		want[archive] = append(want[archive], rest)
	}
	for _, name := range testkit.CorpusArchives(t) {
		r := testkit.Must(hpi.OpenReader(name))
		var got []string
		testkit.Check(r.Walk(func(e *hpi.Entry) (err error) {
			if !e.IsDir {
				got = append(got, fmt.Sprintf("%s\t%d\t%x", e.FullPath(), e.Size, sha256.Sum256(testkit.Must(io.ReadAll(testkit.Must(e.Open()))))))
				_, err = e.Verify(t.Context())
			}
			return err
		}))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want[filepath.Base(name)]))) {
			t.Errorf("%s differs from the manifest", name)
		}
		delete(want, filepath.Base(name))
		testkit.Check(r.Close())
	}
	if len(want) > 0 {
		t.Errorf("%d archives of the manifest are missing", len(want))
	}
}
