package filememo_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func mount(t *testing.T, dir string, reuse *vfs.FS) *vfs.FS {
	f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{Reuse: reuse}))
	t.Cleanup(func() { _ = f.Close() }) // mounts share their archives
	return f
}

func file(f *vfs.FS, name string) vfs.Layer { return f.Layers(name)[0] }

// computes reports whether the store has to do a job.
func computes(s *filememo.Store, job string, l vfs.Layer) (computed bool) {
	filememo.Get(s, job, l, func() int {
		computed = true
		return 1
	})
	return computed
}

func TestWhatOutlivesAMount(t *testing.T) {
	t.Parallel()
	old, young := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	dir := testkit.Folder(t, "a.ufo", testkit.UFO("packed.txt", "one"))
	write := func(name, content string, modified time.Time) {
		testkit.Write(dir, name, content)
		testkit.Check(os.Chtimes(filepath.Join(dir, name), modified, modified))
	}
	changed := map[string]bool{"packed.txt": false, "same.txt": false, "longer.txt": true, "later.txt": true, "young.txt": true}
	write("same.txt", "one", old)
	write("longer.txt", "one", old)
	write("later.txt", "one", old)
	write("young.txt", "one", young)
	var s filememo.Store
	first := mount(t, dir, nil)
	for name := range changed {
		if !computes(&s, "a", file(first, name)) || !computes(&s, "b", file(first, name)) || computes(&s, "a", file(first, name)) {
			t.Errorf("%s: each job should be done once", name)
		}
	}

	write("longer.txt", "three", old)
	write("later.txt", "two", old.Add(time.Minute))
	write("young.txt", "two", young) // as within one step of a coarse clock
	second := mount(t, dir, first)
	s.Keep(second)
	for name, want := range changed {
		if got := computes(&s, "a", file(second, name)); got != want {
			t.Errorf("%s: worked out again is %v, want %v", name, got, want)
		}
	}

	s.Keep(mount(t, t.TempDir(), nil))
	for name := range changed {
		if !computes(&s, "a", file(second, name)) {
			t.Errorf("%s is remembered after it has gone", name)
		}
	}
}

func TestAFailureIsTriedAgain(t *testing.T) {
	t.Parallel()
	l := file(mount(t, testkit.Folder(t, "a.txt", "one"), nil), "a.txt")
	var s filememo.Store
	errBusy := errors.New("busy")
	if _, err := filememo.Try(&s, "read", l, func() (int, error) {
		computes(&s, "other", l)
		return 0, errBusy
	}); !errors.Is(err, errBusy) {
		t.Fatalf("got %v", err)
	}
	for _, value := range []int{1, 2} {
		if got, err := filememo.Try(&s, "read", l, func() (int, error) { return value, nil }); got != 1 || err != nil {
			t.Errorf("got %d, %v; want the first success", got, err)
		}
	}
	if computes(&s, "other", l) {
		t.Error("another job was forgotten with the failure")
	}
}

func TestCallersShareOneComputation(t *testing.T) {
	t.Parallel()
	l := file(mount(t, testkit.Folder(t, "a.txt", "one"), nil), "a.txt")
	var s filememo.Store
	var runs atomic.Int32
	var callers sync.WaitGroup
	for range 16 {
		callers.Go(func() {
			if got := filememo.Get(&s, "count", l, func() int32 { return runs.Add(1) }); got != 1 {
				t.Errorf("a caller got the result of run %d", got)
			}
		})
	}
	callers.Wait()
}

func TestOnlyAPassIsRemembered(t *testing.T) {
	t.Parallel()
	var s filememo.Store
	options := hpi.Defaults(hpi.V1)
	options.Key = 0
	whole := string(testkit.Pack(options, "a.txt", strings.Repeat("text", 99)))
	for archive, want := range map[string]bool{whole: true, strings.Replace(whole, "SQSH", "SQSh", 1): false} {
		l := file(mount(t, testkit.Folder(t, "a.ufo", archive), nil), "a.txt")
		if s.Sound(l.Entry()) {
			t.Error("an entry is sound before any test")
		}
		if err := s.Verify(t.Context(), l.Source.Reader, l.Entry()); (err == nil) != want || s.Sound(l.Entry()) != want {
			t.Errorf("got %v, and sound is %v; want sound to be %v", err, s.Sound(l.Entry()), want)
		}
	}
}

func TestAReadTestsOnlyVersion1(t *testing.T) {
	t.Parallel()
	var s filememo.Store
	for version, game := range map[hpi.Version]string{hpi.V1: "totala", hpi.V2: "takingdoms"} {
		dir := testkit.Folder(t, "a.hpi", string(testkit.Pack(hpi.Defaults(version), "a.txt", "some text")))
		f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{Profile: testkit.Must(vfs.LoadProfile(game))}))
		t.Cleanup(func() { testkit.Check(f.Close()) })
		l := file(f, "a.txt")
		s.WasRead(l)
		if s.Sound(l.Entry()) != (version == hpi.V1) {
			t.Errorf("%v: sound is %v after a read", version, s.Sound(l.Entry()))
		}
	}
}
