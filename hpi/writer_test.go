package hpi_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/charmap"
	"pgregory.net/rapid"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
)

func drawOptions(t *rapid.T) hpi.WriterOptions {
	o := hpi.Defaults(hpi.Version(rapid.IntRange(1, 2).Draw(t, "version")))
	o.Method, o.Level = hpi.Method(rapid.IntRange(0, 2).Draw(t, "method")), hpi.Level(rapid.IntRange(0, 9).Draw(t, "level"))
	if o.Scramble = rapid.Bool().Draw(t, "scramble"); o.Version == hpi.V1 {
		o.Key = rapid.ByteRange(0, 254).Draw(t, "key")
	}
	return o
}

func rewrite(r *hpi.Reader, options hpi.WriterOptions, add func(*hpi.Writer, *hpi.Entry) error) ([]byte, error) {
	var b testkit.Buffer
	w := testkit.Must(hpi.NewWriter(&b, options))
	testkit.Check(r.Walk(func(e *hpi.Entry) error { return add(w, e) }))
	err := w.Close()
	return b, err
}

func copyEntry(w *hpi.Writer, e *hpi.Entry) error  { return w.Copy(e.FullPath(), e) }
func recompress(w *hpi.Writer, e *hpi.Entry) error { return w.Recompress(e.FullPath(), e, false) }

func TestTreesRoundTrip(t *testing.T) {
	t.Parallel()
	sizes := rapid.OneOf(rapid.IntRange(0, 300), rapid.IntRange(0, 300), rapid.SampledFrom([]int{65535, 65536, 65537, 262144, 262145}))
	testkit.Property(t, func(t *rapid.T) {
		files, want := fstest.MapFS{"hollow": {Mode: fs.ModeDir}}, map[string]string{}
		for _, name := range rapid.SliceOfN(rapid.StringMatching(`([a-cé]/){0,3}[a-z €\[]{1,6}\.x`), 0, 5).Draw(t, "names") {
			seed, size := rapid.ByteRange(0, 2).Draw(t, "seed"), sizes.Draw(t, "size")
			data := testkit.Mixed(uint64(seed), size)
			if seed == 0 {
				data = testkit.Noise(0, size)
			}
			files[name], want[name] = &fstest.MapFile{Data: data}, string(data)
		}
		var b testkit.Buffer
		w := testkit.Must(hpi.NewWriter(&b, drawOptions(t)))
		testkit.Check(cmp.Or(w.AddFS(files), w.Close()))
		add := rapid.SampledFrom([]func(*hpi.Writer, *hpi.Entry) error{copyEntry, recompress}).Draw(t, "add")
		for _, archive := range [][]byte{b, testkit.Must(rewrite(testkit.Must(testkit.Open(b)), drawOptions(t), add))} {
			r := testkit.Must(testkit.Open(archive))
			if !maps.Equal(testkit.Contents(r), want) || r.Find("hollow") == nil || !bytes.HasSuffix(archive, []byte(hpi.Trailer)) {
				t.Fatal("the contents differ")
			}
			for name, data := range want {
				quirks, err := r.Find(name).Verify(t.Context())
				if packed := testkit.Must(r.Find(name).Packing()).Size; err != nil || quirks != (hpi.Quirks{}) || packed > int64(len(data)) {
					t.Fatalf("%s: %v, %+v, %d bytes for %d", name, err, quirks, packed, len(data))
				}
			}
		}
	})
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "900000000")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	pairs := []string{"big", string(testkit.Mixed(9, 530_000)), "noise", string(testkit.Noise(1, 270_000))}
	for i := range 12 {
		pairs = append(pairs, fmt.Sprint("f", i), string(testkit.Mixed(uint64(i%9), 30_000)))
	}
	for _, version := range []hpi.Version{hpi.V1, hpi.V2} {
		for _, method := range []hpi.Method{hpi.LZ77, hpi.Zlib} {
			for _, level := range []hpi.Level{hpi.Fast, hpi.Default, hpi.Best} {
				o := hpi.Defaults(version)
				o.Method, o.Level = method, level
				runtime.GOMAXPROCS(1)
				one := testkit.Pack(o, pairs...)
				runtime.GOMAXPROCS(5)
				if !bytes.Equal(one, testkit.Pack(o, pairs...)) || testkit.Contents(testkit.Must(testkit.Open(one)))["big"] != pairs[1] {
					t.Errorf("v%d, %v, level %d differs", version, method, level)
				}
			}
		}
	}
}

func TestEqualFilesAreStoredOnce(t *testing.T) {
	t.Parallel()
	one, three := testkit.Pack(plainV1(), "a", long), testkit.Pack(plainV1(), "a", long, "b", long, "c", long, "nil", "")
	again := testkit.Must(rewrite(testkit.Must(testkit.Open(three)), plainV1(), copyEntry))
	if len(three) > len(one)+100 || !bytes.Equal(again, three) || three[record(three, "nil")+8] != 0 {
		t.Errorf("sizes are %d, %d and %d", len(one), len(three), len(again))
	}
}

func TestCopyKeepsOddNamesAndHiddenFolders(t *testing.T) {
	t.Parallel()
	odd := testkit.Pack(plainV1(), "dirA/dead", "1", "dirB/live", "2", "a_b", "3", "up/x", "4", "q_", "5")
	odd = []byte(strings.NewReplacer("dirB\x00", "DIRa\x00", "a_b\x00", "a\\b\x00", "up\x00", "..\x00", "q_\x00", "q\x81\x00").Replace(string(odd)))
	r := testkit.Must(testkit.Open(odd))
	if again := testkit.Must(rewrite(r, plainV1(), copyEntry)); !bytes.Equal(again, odd) {
		t.Errorf("got\n%q, want\n%q", again, odd)
	}
	if got := testkit.Contents(r); len(got) != 2 || got["DIRa/live"] != "2" {
		t.Errorf("the game can open %v", got)
	}
}

func TestRecompressNeverGrows(t *testing.T) {
	t.Parallel()
	zlib := plainV1()
	zlib.Method = hpi.Zlib
	small := testkit.Pack(zlib, "a", strings.Repeat("x", 600_000), "b", strings.Repeat("y", 900))
	if again := testkit.Must(rewrite(testkit.Must(testkit.Open(small)), plainV1(), recompress)); !bytes.Equal(again, small) {
		t.Errorf("%d bytes became %d", len(small), len(again))
	}
}

func TestCopyRefusesACorruptEntry(t *testing.T) {
	t.Parallel()
	for _, version := range []hpi.Version{hpi.V1, hpi.V2} {
		archive := testkit.Pack(hpi.Defaults(version), "bad", long)
		archive[500] ^= 1
		_, err := rewrite(testkit.Must(testkit.Open(archive)), hpi.Defaults(version), copyEntry)
		testkit.WantError(t, err, "test.ufo: bad: ", "bad checksum")
	}
}

func TestDates(t *testing.T) {
	date := func() int64 {
		var b testkit.Buffer
		w := testkit.Must(hpi.NewWriter(&b, hpi.Defaults(hpi.V2)))
		testkit.Check(cmp.Or(w.AddFS(fstest.MapFS{"f": {ModTime: time.Unix(1e9, 0)}}), w.Close()))
		return testkit.Must(testkit.Open(b)).Find("f").Modified().Unix()
	}
	for epoch, want := range map[string]int64{"": 1e9, "12345": 12345, "0": 1} {
		if t.Setenv("SOURCE_DATE_EPOCH", epoch); date() != want {
			t.Errorf("with %q the date is %d", epoch, date())
		}
	}
	t.Setenv("SOURCE_DATE_EPOCH", "yesterday")
	_, err := hpi.NewWriter(new(testkit.Buffer), hpi.Defaults(hpi.V2))
	testkit.WantError(t, err, "SOURCE_DATE_EPOCH")
}

func TestWriterRefusals(t *testing.T) {
	t.Parallel()
	sized := func(size int64) hpi.Input {
		in := testkit.Input(long + long)
		in.Size = size
		return in
	}
	for _, c := range []struct {
		name string
		in   hpi.Input
		want string
	}{
		{"карта.tnt", testkit.Input(""), "карта.tnt: the name cannot be stored"},
		{`a\b`, testkit.Input(""), "cannot reach"},
		{"../a", testkit.Input(""), "cannot reach"},
		{strings.Repeat("d/", 65) + "f", testkit.Input(""), "64 levels"},
		{strings.Repeat("n", 1025), testkit.Input(""), "1,024 bytes"},
		{"huge", sized(1 << 32), "4 GiB"},
		{"grew", sized(5), "grew: the file changed size"},
		{"shrank", sized(900_000), "shrank: the file changed size"},
	} {
		w := testkit.Must(hpi.NewWriter(new(testkit.Buffer), hpi.Defaults(hpi.V1)))
		testkit.WantError(t, cmp.Or(w.Add(c.name, c.in), w.Close()), c.want)
	}
}

func TestTheLimitOnAllPathsTogether(t *testing.T) {
	t.Parallel()
	// The folder's path counts as 4,001 bytes, and each file's as 4,003.
	const fit = (128<<20 - 4001) / 4003
	folder, out := strings.Repeat("é", 1000), new(testkit.Buffer)
	w := testkit.Must(hpi.NewWriter(out, plainV1()))
	for range fit {
		testkit.Check(w.Add(folder+"/a", testkit.Input("")))
	}
	testkit.WantError(t, w.Add(folder+"/a", testkit.Input("")), "128 MiB")
	testkit.Check(w.Close())
	archive := []byte(*out)
	testkit.Must(testkit.Open(archive))
	_, err := testkit.Open(bytes.ReplaceAll(archive, []byte("a\x00"), []byte("\xe9\x00")))
	testkit.WantError(t, err, "128 MiB")
}

func TestCodePages(t *testing.T) {
	t.Parallel()
	o := hpi.Defaults(hpi.V1)
	if testkit.Must(testkit.Open(testkit.Pack(o, "e\u0301", ""))).Find("é") == nil {
		t.Error("a decomposed accent is not composed")
	}
	o.CodePage = charmap.Windows1251
	if testkit.Must(testkit.Open(testkit.Pack(o, "карта", ""), hpi.WithCodePage(charmap.Windows1251))).Find("карта") == nil {
		t.Error("another code page does not round-trip")
	}
}

// Windows calls a file irregular if a driver supplies its contents, as OneDrive's does.
func TestAddFSTakesIrregularFiles(t *testing.T) {
	var b testkit.Buffer
	w := testkit.Must(hpi.NewWriter(&b, hpi.Defaults(hpi.V1)))
	testkit.WantError(t, w.AddFS(fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}}), "not a regular file")
	testkit.Check(w.AddFS(fstest.MapFS{"synced": {Mode: fs.ModeIrregular, Data: []byte("text")}}))
	testkit.Check(w.Close())
	if got := testkit.Contents(testkit.Must(testkit.Open(b))); !maps.Equal(got, map[string]string{"synced": "text"}) {
		t.Errorf("the archive holds %q", got)
	}
}
