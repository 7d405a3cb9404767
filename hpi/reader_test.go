package hpi_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/codec/sqsh"
	"github.com/hapi/hapi/internal/testkit"
)

func plainV1() hpi.WriterOptions {
	o := hpi.Defaults(hpi.V1)
	o.Key, o.Scramble = 0, false
	return o
}

// record returns the offset of the record that follows a name in an unciphered version 1 archive.
func record(archive []byte, name string) int {
	return bytes.Index(archive, []byte(name+"\x00")) + len(name) + 1
}

func patched(archive []byte, at int, value uint32) []byte {
	archive = bytes.Clone(archive)
	le.PutUint32(archive[at:], value)
	return archive
}

var long = string(testkit.Mixed(1, 200_000))

func TestFS(t *testing.T) {
	t.Parallel()
	for _, version := range []hpi.Version{hpi.V1, hpi.V2} {
		pairs := []string{"Units/A.fbi", "first", "units/a.FBI", "last", "empty", "", "a/b/c/café.txt", long[:70_000]}
		for i := range 40 {
			pairs = append(pairs, fmt.Sprintf("many/F%d", i), "x")
		}
		r := testkit.Must(testkit.Open(testkit.Pack(hpi.Defaults(version), pairs...)))
		if err := fstest.TestFS(r, "Units/a.FBI", "empty", "a/b/c/café.txt", "many/F39"); err != nil {
			t.Error(err)
		}
		for name, want := range map[string]string{"UNITS/A.FBI": "last", "MANY/f7": "x"} {
			if got, err := fs.ReadFile(r, name); string(got) != want {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
		both := slices.Collect(r.Find("units").Children())
		if first := testkit.Must(io.ReadAll(testkit.Must(both[0].Open()))); !both[0].Hidden() || both[1].Hidden() || string(first) != "first" {
			t.Errorf("the earlier duplicate reads %q", first)
		}
		if r.Find("a/b/c/CAFÉ.txt") != nil || r.Find("a/b/c/café.TXT").RawName != "caf\xe9.txt" {
			t.Error("only ASCII letters fold, and names are stored as Windows-1252")
		}
	}
}

type countingReader struct {
	io.ReaderAt
	read atomic.Int64
}

func (c *countingReader) ReadAt(p []byte, off int64) (int, error) {
	c.read.Add(int64(len(p)))
	return c.ReaderAt.ReadAt(p, off)
}

func TestReadsOnlyWhatIsNeeded(t *testing.T) {
	t.Parallel()
	data := testkit.Mixed(3, 2<<20)
	archive := testkit.Pack(hpi.Defaults(hpi.V1), "big", string(data))
	src := &countingReader{ReaderAt: bytes.NewReader(archive)}
	r := testkit.Must(hpi.NewReader(src, int64(len(archive))))
	if n := src.read.Load(); n > 100 {
		t.Errorf("opening read %d bytes", n)
	}
	got := make([]byte, 10)
	testkit.Must(testkit.Must(r.Find("big").Open()).ReadAt(got, 1<<20))
	if n := src.read.Load(); n > 1<<16 || !bytes.Equal(got, data[1<<20:][:10]) {
		t.Errorf("ten bytes took %d", n)
	}
}

func TestConcurrentRandomAccess(t *testing.T) {
	t.Parallel()
	data := testkit.Mixed(4, 4<<20+1000) // past what version 2 holds whole
	for _, version := range []hpi.Version{hpi.V1, hpi.V2} {
		options := hpi.Defaults(version)
		options.Level = hpi.Fast
		f := testkit.Must(testkit.Must(testkit.Open(testkit.Pack(options, "big", string(data)))).Find("big").Open())
		var readers sync.WaitGroup
		for _, off := range []int{len(data) - 70_000, 0, 65_535, 1 << 20} {
			readers.Go(func() {
				got := make([]byte, 70_000)
				if _, err := f.ReadAt(got, int64(off)); err != nil || !bytes.Equal(got, data[off:][:len(got)]) {
					t.Errorf("v%d at %d: %v", version, off, err)
				}
			})
		}
		readers.Wait()
	}
}

func TestTolerances(t *testing.T) {
	t.Parallel()
	base := testkit.Pack(plainV1(), "one", long, "nil", "", "two", "stored")
	one, empty := record(base, "one"), record(base, "nil")
	lying := bytes.Clone(base)
	lying[one+8], lying[empty+8] = 2, 1
	withKey := hpi.Defaults(hpi.V1)
	withKey.Method = hpi.Store
	for name, archive := range map[string][]byte{
		"key 255 is no cipher":                   patched(base, 12, 0xff),
		"only the key's low byte counts":         patched(base, 12, 0xabcdef00),
		"methods that the chunks do not bear":    lying,
		"an empty file at offset 0":              patched(base, empty, 0),
		"stored files under the position cipher": testkit.Pack(withKey, "one", long, "nil", "", "two", "stored"),
	} {
		if got := testkit.Contents(testkit.Must(testkit.Open(archive))); !maps.Equal(got, map[string]string{"one": long, "nil": "", "two": "stored"}) {
			t.Errorf("%s: the contents differ", name)
		}
	}
	if got := testkit.Contents(testkit.Must(testkit.Open(patched(base, 20, 0xffffffff)))); len(got) != 0 {
		t.Errorf("a negative count gives %d files", len(got))
	}
}

// farApart is a file with a hole in it.
type farApart struct {
	head, tail []byte
	at         int64
}

func (f farApart) ReadAt(p []byte, off int64) (int, error) {
	if off >= f.at {
		return bytes.NewReader(f.tail).ReadAt(p, off-f.at)
	}
	return bytes.NewReader(f.head).ReadAt(p, off)
}

func TestDataAboveTwoGiB(t *testing.T) {
	t.Parallel()
	base := testkit.Pack(plainV1(), "far", long)
	src := farApart{patched(base, record(base, "far"), 3<<30), base[le.Uint32(base[8:]):], 3 << 30}
	if got := testkit.Contents(testkit.Must(hpi.NewReader(src, src.at+int64(len(src.tail))))); got["far"] != long {
		t.Error("the contents differ")
	}
	_, err := hpi.NewReader(src, 1<<32)
	testkit.WantError(t, err, "4 GiB")
}

// nested is levels of folders, each of which lists the next one fan times.
func nested(levels, fan int) []byte {
	b := append([]byte("HAPI\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x16\x00\x00\x00"), "a\x00"...)
	for range levels {
		next := len(b) + 8 + 9*fan
		b = le.AppendUint32(le.AppendUint32(b, uint32(fan)), uint32(len(b)+8))
		for range fan {
			b = append(le.AppendUint32(le.AppendUint32(b, 20), uint32(next)), 1)
		}
	}
	return patched(append(b, make([]byte, 8)...), 8, uint32(len(b)+8))
}

func TestArchivesThatDoNotOpen(t *testing.T) {
	t.Parallel()
	base, v2 := testkit.Pack(plainV1(), "dir/file", long), testkit.Pack(hpi.Defaults(hpi.V2), "a", "", "b", "", "c", "", "d", "")
	for _, c := range []struct {
		archive []byte
		kind    error
		want    string
	}{
		{nil, hpi.ErrFormat, "empty"},
		{[]byte("PK\x03\x04rest"), hpi.ErrFormat, "ZIP"},
		{[]byte("Rar!\x1a\x07"), hpi.ErrFormat, "RAR"},
		{[]byte("HAPIBANK and the rest of a header"), hpi.ErrFormat, "saved game"},
		{base[:10], hpi.ErrFormat, "cut off"},
		{base[:40], hpi.ErrFormat, "cut off"},
		{v2[:50], hpi.ErrFormat, "cut off"},
		{patched(base, 4, 0x30000), hpi.ErrFormat, "version"},
		{patched(base, 16, 1<<31), hpi.ErrFormat, "out of range"},
		{patched(base, 20, 1<<30), hpi.ErrFormat, "out of range"},
		{patched(base, 28, 1<<20), hpi.ErrFormat, "name's offset"},
		{patched(base, 32, 20), hpi.ErrFormat, "folder dir: a directory cycle"},
		{nested(12, 2), hpi.ErrFormat, "share their records"},
		{nested(40, 2), hpi.ErrLimit, "1,000,000 entries"},
		{nested(65, 1), hpi.ErrLimit, "64 levels"},
		{patched(v2, int(le.Uint32(v2[8:]))+11, 1<<29), hpi.ErrLimit, "256 MiB"},
	} {
		_, err := testkit.Open(c.archive)
		if testkit.WantError(t, err, "test.ufo", c.want); !errors.Is(err, c.kind) {
			t.Errorf("%v is not %v", err, c.kind)
		}
	}
	if _, err := testkit.Open(nested(64, 1)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func TestOneBadEntrySparesTheRest(t *testing.T) {
	t.Parallel()
	base := testkit.Pack(plainV1(), "good", long[:900], "dir/bad", long)
	bad := record(base, "bad")
	table := int(le.Uint32(base[bad:]))
	chunk := table + 16
	for want, archive := range map[string][]byte{
		"cut off":               base[:len(base)-500],
		"lies in the header":    patched(base, bad, 0),
		"out of range":          patched(base, bad+4, 0xffffffff),
		"chunk 1: bad checksum": patched(base, chunk+30, 0x12345678),
		"no SQSH mark":          patched(base, chunk, 0),
		"does not fit":          patched(base, chunk+7, 1<<31),
		"chunk 4: wrong length": patched(base, bad+4, uint32(len(long)+1)),
		"chunk 2: wrong length": patched(base, table+4, 3),
	} {
		r := testkit.Must(testkit.Open(archive))
		f, err := r.Open("dir/bad")
		if err == nil {
			_, err = io.Copy(io.Discard, f)
		}
		testkit.WantError(t, err, "test.ufo: dir/bad: ", want)
		if got, err := fs.ReadFile(r, "good"); string(got) != long[:900] {
			t.Errorf("%s: the good file gives %v", want, err)
		}
	}
	r := testkit.Must(testkit.Open(patched(base, record(base, "dir"), 1<<30), hpi.WithSalvage()))
	if len(r.Damage()) != 1 || len(testkit.Contents(r)) != 1 || r.Mountable(hpi.TotalAnnihilation) == nil {
		t.Errorf("salvage reports %v", r.Damage())
	}
}

func TestOnlyVerifyTestsTheFileChecksum(t *testing.T) {
	t.Parallel()
	archive := testkit.Pack(hpi.Defaults(hpi.V2), "f", "plain")
	archive[32] = 'P'
	r := testkit.Must(testkit.Open(archive))
	_, err := r.Find("f").Verify(t.Context())
	if testkit.WantError(t, err, "f: bad checksum"); testkit.Contents(r)["f"] != "Plain" {
		t.Error("an ordinary read should succeed")
	}
}

func TestMountable(t *testing.T) {
	t.Parallel()
	v1, v2 := testkit.UFO("a", "b"), string(testkit.Pack(hpi.Defaults(hpi.V2), "a", "b"))
	for _, c := range []struct {
		archive string
		game    hpi.Game
		want    string
	}{
		{v1, hpi.TotalAnnihilation, "<nil>"},
		{strings.Replace(v1, "1997", "????", 1), hpi.TotalAnnihilation, "<nil>"},
		{strings.Replace(v1, "Cavedog", "cavedog", 1), hpi.TotalAnnihilation, "no Cavedog"},
		{v1 + "\r\n", hpi.TotalAnnihilation, "2 bytes follow"},
		{v2, hpi.TotalAnnihilation, "version 2"},
		{v1, hpi.Kingdoms, "version 1"},
		{v2, hpi.Kingdoms, "<nil>"},
		{strings.TrimSuffix(v2, hpi.Trailer), hpi.Kingdoms, "no Cavedog"},
	} {
		if got := fmt.Sprint(testkit.Must(testkit.Open([]byte(c.archive))).Mountable(c.game)); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// fuzzReader checks that whatever verifies reads at its stated size and survives a copy.
func fuzzReader(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		r, err := testkit.Open(archive, hpi.WithSalvage())
		if err != nil {
			return
		}
		var copied testkit.Buffer
		w := testkit.Must(hpi.NewWriter(&copied, hpi.Defaults(r.Version())))
		err = r.Walk(func(e *hpi.Entry) error {
			if !e.IsDir {
				_, _ = e.Packing()
				if _, err := e.Verify(t.Context()); err != nil {
					return fs.SkipDir
				}
				if data, err := io.ReadAll(testkit.Must(e.Open())); err != nil || int64(len(data)) != e.Size {
					t.Fatalf("%s verifies, but gives %d of %d bytes: %v", e.FullPath(), len(data), e.Size, err)
				}
			}
			return w.Copy(e.FullPath(), e)
		})
		if err = cmp.Or(err, w.Close()); err != nil {
			t.Fatal(err)
		}
		testkit.Contents(testkit.Must(testkit.Open(copied)))
	})
}

func FuzzV1(f *testing.F) {
	fuzzReader(f, testkit.Pack(plainV1(), "a/b", long[:300], "a/B", "stored", "c", strings.Repeat("x", 70_000)), nested(3, 1))
}

func FuzzV2(f *testing.F) {
	// Raw blocks, which the fuzzer can change without meeting a sum.
	chunk := testkit.Must((&sqsh.Encoder{Method: sqsh.Zlib, Level: 1}).AppendChunk(nil, []byte(long[:200]), false))
	raw := []byte("HAPI")
	for _, field := range []int{0x20000, 32, 88, 120, 7, 32, 0, 0, 20, 1, 40, 1, 1, 0, 0, 64, 1, 3, 127, 400, 2 * len(chunk), 0, 0, 5, 127, 9, 0, 0, 0} {
		raw = le.AppendUint32(raw, uint32(field))
	}
	raw = slices.Concat(raw, []byte("\x00d\x00f\x00g\x00"), chunk, chunk)
	if got := testkit.Contents(testkit.Must(testkit.Open(raw))); got["f"] != long[:200]+long[:200] {
		f.Fatal("two chunks in a row do not read as one file")
	}
	fuzzReader(f, raw, testkit.Pack(hpi.Defaults(hpi.V2), "a/b", long[:300], "c", "stored"))
}
