// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/codec/sqsh"
)

// Corpus returns the folder of real archives that HAPI_CORPUS names, or skips the test.
func Corpus(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("HAPI_CORPUS")
	if dir == "" {
		t.Skip("HAPI_CORPUS is not set")
	}
	return dir
}

// CorpusArchives lists the corpus's archives.
func CorpusArchives(t testing.TB) []string {
	t.Helper()
	list := Must(filepath.Glob(filepath.Join(Corpus(t), "archives", "*")))
	if len(list) == 0 {
		t.Fatal("HAPI_CORPUS holds no archives")
	}
	return list
}

// Must panics on an error in a test's own preparations.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Check is [Must] without a value.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// WantError fails the test unless err mentions all the words.
func WantError(t testing.TB, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("error %q lacks %q", err, word)
		}
	}
}

// Property checks a property with a fixed seed, unless -rapid.seed gives another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	seedProperties()
	rapid.Check(t, property)
}

// seedProperties runs once, as the flags are shared by tests that run in parallel.
var seedProperties = sync.OnceFunc(func() {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		Check(flag.Set("rapid.seed", "1997"))
	}
	Check(flag.Set("rapid.nofailfile", "true"))
})

// Mixed returns n bytes of noise, runs and repeats from near and far.
func Mixed(seed uint64, n int) []byte {
	r := rand.New(rand.NewPCG(seed, 1))
	b := make([]byte, 0, n+600)
	for alphabet := 2 << r.IntN(8); len(b) < n; {
		length := 1 + r.IntN(2<<r.IntN(9))
		if len(b) == 0 || r.IntN(3) == 0 {
			for range min(length, 40) {
				b = append(b, byte(r.IntN(1+r.IntN(alphabet))))
			}
			continue
		}
		for back := 1 + r.IntN(min(len(b), 1<<r.IntN(17))); length > 0; length-- {
			b = append(b, b[len(b)-back])
		}
	}
	return b[:n]
}

// Noise returns n bytes that do not compress.
func Noise(seed byte, n int) []byte {
	b := make([]byte, n)
	Must(rand.NewChaCha8([32]byte{seed}).Read(b))
	return b
}

// Bytes generates inputs for coders, of up to most bytes.
func Bytes(most int) *rapid.Generator[[]byte] {
	return rapid.OneOf(rapid.SliceOfN(rapid.Byte(), 0, 64), rapid.Custom(func(t *rapid.T) []byte {
		return Mixed(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, most).Draw(t, "size"))
	}))
}

// Buffer is an [io.WriterAt] in memory.
type Buffer []byte

// WriteAt grows the buffer as needed.
func (b *Buffer) WriteAt(p []byte, off int64) (int, error) {
	*b = append(*b, make([]byte, max(0, int(off)+len(p)-len(*b)))...)
	return copy((*b)[off:], p), nil
}

// Input returns content as the writer takes it, with no way to seek.
func Input(content string) hpi.Input {
	return hpi.Input{Size: int64(len(content)), Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
}

// WithWrongAdler returns an archive of one file, whose first stream has all but its Adler-32 right.
func WithWrongAdler(version hpi.Version, path, data string) string {
	options := hpi.Defaults(version)
	options.Method, options.Key, options.Scramble = hpi.Zlib, 0, false
	b := Pack(options, path, data)
	chunk := b[bytes.Index(b, []byte("SQSH")):]
	h := Must(sqsh.ParseHeader(chunk, int64(len(chunk))))
	payload := chunk[sqsh.HeaderSize:][:h.Packed]
	payload[len(payload)-1]++
	h.Packed, h.Sum = 0, 0
	h.Seal(payload)
	h.Put(chunk)
	return string(b)
}

// Pack makes an archive of pairs of path and content, in that order.
func Pack(options hpi.WriterOptions, pairs ...string) []byte {
	var b Buffer
	w := Must(hpi.NewWriter(&b, options))
	for i := 0; i < len(pairs); i += 2 {
		Check(w.Add(pairs[i], Input(pairs[i+1])))
	}
	Check(w.Close())
	return b
}

// UFO is [Pack] with the defaults for TA, as a string to hand to [Folder].
func UFO(pairs ...string) string { return string(Pack(hpi.Defaults(hpi.V1), pairs...)) }

// Open reads an archive in memory, which errors call test.ufo.
func Open(archive []byte, options ...hpi.Option) (*hpi.Reader, error) {
	return hpi.NewReader(bytes.NewReader(archive), int64(len(archive)), append(options, hpi.WithName("test.ufo"))...)
}

// Folder makes a temporary folder of pairs of path and content.
func Folder(t testing.TB, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	Write(dir, pairs...)
	return dir
}

// Write adds pairs of path and content to dir.
func Write(dir string, pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		name := filepath.Join(dir, pairs[i])
		Check(os.MkdirAll(filepath.Dir(name), 0o777))
		Check(os.WriteFile(name, []byte(pairs[i+1]), 0o666))
	}
}

// Contents reads every file of fsys.
func Contents(fsys fs.FS) map[string]string {
	all := map[string]string{}
	Check(fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			all[name] = string(Must(fs.ReadFile(fsys, name)))
		}
		return err
	}))
	return all
}

// NeedLinux skips a test that needs symbolic links, signals or names that differ only in case.
func NeedLinux(t testing.TB) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux")
	}
}

// LargeInstall makes a folder of archives with so many files each, all with different paths.
func LargeInstall(t testing.TB, archives, each int) string {
	dir := t.TempDir()
	for i := range archives {
		var pairs []string
		for k := range each {
			pairs = append(pairs, fmt.Sprintf("%s/File%d_%d.dat", []string{"anims", "sounds", "scripts", "objects3d"}[k%4], i, k), "")
		}
		Write(dir, fmt.Sprintf("mod%d.ufo", i), UFO(pairs...))
	}
	return dir
}

// Symlink reports whether it could make the link. Windows asks for a privilege, and Wine 8 only claims to have made one.
func Symlink(target, link string) bool {
	if os.Symlink(target, link) != nil {
		return false
	}
	_, err := os.Readlink(link)
	return err == nil
}
