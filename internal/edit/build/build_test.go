package build_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

func picture(width, height int, shade uint8) string {
	img := image.NewGray(image.Rect(0, 0, width, height))
	copy(img.Pix, bytes.Repeat([]byte{shade}, len(img.Pix)))
	var b bytes.Buffer
	testkit.Check(png.Encode(&b, img))
	return b.String()
}

// tree has one source of each kind.
func tree(t testing.TB) string {
	return testkit.Folder(t,
		"scripts/a.bos", "piece base;\n#include \"speed.h\"\n#include \"part.bos\"\n",
		"scripts/part.bos", "Create() { spin base around y-axis speed SPEED; }\n",
		"scripts/speed.h", "#define SPEED 5\n",
		"scripts/b.bos", "piece base;\nCreate() { }\n",
		"scripts/B.COB", "stale",
		"unitpics/a.png", picture(10, 20, 50),
		"bitmaps/glamour/end.png", picture(3, 3, 60),
		"anims/a_gadget.png", picture(8, 8, 70),
		"anims/burst.4x4.png", picture(12, 4, 80),
		"anims/smoke/1.png", picture(2, 2, 1), "anims/smoke/2.png", picture(2, 2, 2),
		"anims/buildpic/a.jpg", "kept",
		"textures/steel.png", picture(8, 8, 90),
		"objects3d/a.obj", "mtllib a.mtl\nv 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1 4/1\n",
		"objects3d/a.mtl", "newmtl m\nmap_Kd ../textures/skin.png\n",
		"textures/skin.png", picture(4, 4, 100),
		"ai/one.txt", "the same size", "ai/two.txt", "THE SAME SIZE", "ai/three.txt", "the same size",
		"palettes/palette.pal", string(pal.Encode(render.Grey())),
		".github/ci.yml", "x", "art/a.xcf", "x", "notes.md", "x", project.IgnoreFile, "\xef\xbb\xbf# a comment\r\nart/\r\n*.MD\r\n")
}

func open(t testing.TB, o build.Options) *build.Builder {
	o.Overwrite = true
	b := testkit.Must(build.New(t.Context(), o))
	t.Cleanup(func() { testkit.Check(b.Close()) })
	return b
}

func run(t testing.TB, b *build.Builder) *build.Result {
	t.Helper()
	r, err := b.Build(t.Context())
	if err != nil || r.Archive == nil {
		t.Fatalf("%v, %+v", err, r)
	}
	return r
}

// cold returns the archive that a first build of a tree gives.
func cold(t testing.TB, o build.Options) []byte {
	t.Helper()
	o.Target = filepath.Join(t.TempDir(), "mod.ufo")
	run(t, open(t, o))
	return testkit.Must(os.ReadFile(o.Target))
}

func TestEachSourceBecomesWhatTheGameReads(t *testing.T) {
	t.Parallel()
	files := testkit.Contents(testkit.Must(testkit.Open(cold(t, build.Options{Dir: tree(t)}))))
	want := []string{
		"ai/one.txt", "ai/three.txt", "ai/two.txt", "anims/a_gadget.gaf", "anims/buildpic/a.jpg", "anims/burst.gaf", "anims/smoke.gaf",
		"bitmaps/glamour/end.pcx", "objects3d/a.3do", "palettes/palette.alp", "palettes/palette.lht", "palettes/palette.pal",
		"palettes/palette.shd", "scripts/a.cob", "scripts/b.cob", "scripts/speed.h",
		"textures/a.gaf", "textures/steel.gaf", "unitpics/a.pcx",
	}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) || files["scripts/b.cob"] == "stale" {
		t.Fatalf("got %q", got)
	}
	for name, want := range map[string]string{
		"anims/a_gadget.gaf": "a 3 64 1 70", "anims/burst.gaf": "burst 3 4 1 80", "anims/smoke.gaf": "smoke 2 2 1 1",
		"textures/steel.gaf": "steel 1 8 0 90", "textures/a.gaf": "a_0 1 2 0 100",
	} {
		s := testkit.Must(gaf.Decode([]byte(files[name]))).Sequences[0]
		first := s.Frames[0].Image
		if got := fmt.Sprint(s.Name, " ", len(s.Frames), first.Width, first.Format, first.Pix[0]); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if got := testkit.Must(render.DecodePicture(".pcx", []byte(files["unitpics/a.pcx"]))).Bounds().Size(); got != image.Pt(96, 96) {
		t.Errorf("the unit's picture is %v", got)
	}
}

func TestBytesDoNotDependOnDatesOrPlace(t *testing.T) {
	t.Parallel()
	for _, version := range []hpi.Version{hpi.V1, hpi.V2} {
		first, second := build.Options{Dir: tree(t)}, build.Options{Dir: tree(t)}
		first.Format.Version, second.Format.Version = version, version
		testkit.Check(os.Chtimes(filepath.Join(second.Dir, "ai/one.txt"), time.Time{}, time.Unix(1e9, 0)))
		if !bytes.Equal(cold(t, first), cold(t, second)) {
			t.Errorf("version %d differs", version)
		}
	}
}

func TestRebuildDoesOnlyWhatChangedAndGivesTheColdBytes(t *testing.T) {
	t.Parallel()
	o := build.Options{Dir: tree(t)}
	o.Target = filepath.Join(o.Dir, "mod.ufo")
	b := open(t, o)
	run(t, b)
	other := render.Grey()
	other[90].R++
	for i, step := range []struct {
		path, content string
		converted     int
	}{
		{"ai/two.txt", "the same size", 0},
		{"ai/one.txt", "another one..", 0},
		{"scripts/speed.h", "#define SPEED 6\n", 1},
		{"textures/skin.png", picture(4, 4, 101), 2},
		{"anims/smoke/3.png", picture(2, 2, 3), 2}, // and part.bos, which might have lacked it
		{"anims/smoke/3.png", "", 1},
		{"ai/three.txt", "", 0},
		{"palettes/palette.pal", string(pal.Encode(other)), 9},
	} {
		name := filepath.Join(o.Dir, step.path)
		testkit.Write(o.Dir, step.path, step.content)
		testkit.Check(os.Chtimes(name, time.Time{}, time.Unix(1e9+int64(i), 0)))
		if step.content == "" {
			testkit.Check(os.Remove(name))
		}
		if r := run(t, b); r.Converted != step.converted {
			t.Errorf("after %s, %d were converted", step.path, r.Converted)
		}
		if !bytes.Equal(testkit.Must(os.ReadFile(o.Target)), cold(t, build.Options{Dir: o.Dir, Sources: project.Options{Exclude: []string{"mod.ufo"}}})) {
			t.Errorf("after %s, a cold build differs", step.path)
		}
	}
}

func TestSourceErrorsLeaveTheTargetAlone(t *testing.T) {
	t.Parallel()
	for want, pair := range map[string][2]string{
		"scripts/c.bos:2 ":             {"scripts/c.bos", "piece base;\nCreate() { sleep nap; }"},
		"unitpics/a.png:0 not a PNG":   {"unitpics/a.png", "text"},
		"it gives textures/a.gaf, and": {"textures/a.png", picture(1, 1, 1)},
		"would replace textures/A.gaf": {"textures/A.gaf", "by hand"},
		"outside the source tree":      {"objects3d/a.mtl", "newmtl m\nmap_Kd ../../skin.png"},
	} {
		o := build.Options{Dir: tree(t), Target: filepath.Join(t.TempDir(), "mod.ufo")}
		b := open(t, o)
		run(t, b)
		before := testkit.Must(os.ReadFile(o.Target))
		testkit.Write(o.Dir, pair[0], pair[1])
		r := testkit.Must(b.Build(t.Context()))
		m := r.Messages[0]
		if got := fmt.Sprintf("%s:%d %s", m.Path, m.Line, m.Text); !strings.Contains(got, want) || m.Severity != check.Error || r.Archive != nil {
			t.Errorf("got %s, want %s", got, want)
		}
		if !bytes.Equal(before, testkit.Must(os.ReadFile(o.Target))) {
			t.Errorf("%s: the target has changed", want)
		}
	}
}

func TestCompiledScriptStandsInForABrokenSource(t *testing.T) {
	t.Parallel()
	o := build.Options{Dir: testkit.Folder(t, "scripts/a.bos", "piece", "scripts/A.COB", "old"), Target: filepath.Join(t.TempDir(), "mod.ufo")}
	r := run(t, open(t, o))
	files := testkit.Contents(testkit.Must(testkit.Open(testkit.Must(os.ReadFile(o.Target)))))
	if r.Count(check.Error) != 2 || !maps.Equal(files, map[string]string{"scripts/A.COB": "old"}) {
		t.Errorf("got %+v, %q", r.Messages, files)
	}
}

func TestResultIsCheckedWithoutTheLastBuild(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "totala1.hpi", testkit.UFO("palettes/palette.pal", string(pal.Encode(render.Grey()))))
	o := build.Options{Dir: filepath.Join(t.TempDir(), "pepper"), Target: filepath.Join(game, "pepper.ufo"), Spec: install.Spec{Context: config.Context{Path: game, Game: "totala"}}}
	testkit.Must(build.Start(t.Context(), build.StarterOptions{Dir: o.Dir, Spec: o.Spec}))
	if r := run(t, open(t, o)); r.Check.Errors > 0 || len(r.Messages) > 0 {
		t.Errorf("the starter gives %+v and %+v", r.Messages, r.Check.Findings)
	}
	testkit.Check(os.Remove(filepath.Join(o.Dir, "objects3d/peppergun.gltf")))
	if r := testkit.Must(open(t, o).Build(t.Context())); r.Archive != nil || r.Check.Errors == 0 || !strings.Contains(strings.ToLower(r.Check.Findings[0].Message), "peppergun.3do") {
		t.Errorf("without its model it gives %+v", r.Check.Findings)
	}
	o.Target, o.Overwrite = filepath.Join(game, "totala1.hpi"), true
	_, err := open(t, o).Build(t.Context())
	testkit.WantError(t, err, "base game")
}

// watch starts watching, and returns a function that waits for the next build.
func watch(t testing.TB, b *build.Builder) func() *build.Result {
	ctx, stop := context.WithCancel(context.Background())
	results, done := make(chan *build.Result, 100), make(chan error)
	go func() {
		done <- b.Watch(ctx, func(r *build.Result, _ error) { results <- r })
	}()
	t.Cleanup(func() {
		stop()
		testkit.Check(<-done)
	})
	return func() *build.Result {
		select {
		case r := <-results:
			return r
		case <-time.After(time.Minute):
			t.Fatal("no build came")
			return nil
		}
	}
}

func TestWatchFollowsSavesMistakesAndNewFolders(t *testing.T) {
	t.Parallel()
	dir := tree(t)
	next := watch(t, open(t, build.Options{Dir: dir, Target: filepath.Join(dir, "mod.ufo")}))
	files := next().Archive.Files
	until := func(holds func(*build.Result) bool) {
		for r := next(); r == nil || !holds(r); r = next() {
			t.Log("a build came between two writes")
		}
	}
	testkit.Write(dir, "scripts/b.bos", "piece")
	until(func(r *build.Result) bool { return r.Count(check.Error) > 0 })
	testkit.Write(dir, "scripts/b.bos", "piece base;")
	until(func(r *build.Result) bool { return r.Count(check.Error) == 0 })
	for i := 1; i <= 2; i++ {
		testkit.Write(dir, fmt.Sprint("new/deep/", i), "x")
		until(func(r *build.Result) bool { return r.Archive != nil && r.Archive.Files == files+i })
	}
}

func TestWatchFollowsAMovedFolderAndALinkedSource(t *testing.T) {
	t.Parallel()
	dir, outside := testkit.Folder(t, "ai/one.txt", "1"), testkit.Folder(t, "two.txt", "2")
	if err := os.Symlink(filepath.Join(outside, "two.txt"), filepath.Join(dir, "ai", "two.txt")); err != nil {
		t.Skip(err)
	}
	target := filepath.Join(t.TempDir(), "mod.ufo")
	next := watch(t, open(t, build.Options{Dir: dir, Target: target}))
	until := func(name, want string) {
		for next() == nil || testkit.Contents(testkit.Must(testkit.Open(testkit.Must(os.ReadFile(target)))))[name] != want {
			t.Log("a build came between two writes")
		}
	}
	until("ai/two.txt", "2")
	testkit.Write(outside, "two.txt", "linked")
	until("ai/two.txt", "linked")
	away := filepath.Join(t.TempDir(), "away")
	testkit.Check(os.Rename(dir, away))
	if r := next(); r != nil {
		t.Fatalf("with no folder, got %+v", r)
	}
	testkit.Check(os.Rename(away, dir))
	until("ai/one.txt", "1")
	testkit.Write(dir, "ai/one.txt", "back")
	until("ai/one.txt", "back")
}

func TestWatchIsNotWokenByItsReportsOrByLeftovers(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "ai/one.txt", "1")
	log := testkit.Must(os.Create(filepath.Join(dir, "build.log")))
	defer log.Close()
	o := build.Options{Dir: dir, Target: filepath.Join(dir, "mod.ufo"), Reports: []string{filepath.Join(dir, "report.txt")}, Logs: []*os.File{log}}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	builds := 0
	testkit.Check(open(t, o).Watch(ctx, func(*build.Result, error) {
		builds++
		for _, name := range []string{"report.txt", "build.log", "ai/one.txt.BAK", "ai/one.txt~"} {
			testkit.Write(dir, name, strings.Repeat("x", builds))
		}
		time.AfterFunc(1500*time.Millisecond, stop)
	}))
	if builds != 1 {
		t.Errorf("there were %d builds", builds)
	}
}

func TestConfinedBuildReadsNoIgnoreFileFromOutside(t *testing.T) {
	t.Parallel()
	dir, outside := testkit.Folder(t, "ai/one.txt", "1", "ai/two.txt", "2"), testkit.Folder(t, "list", "two.txt")
	if err := os.Symlink(filepath.Join(outside, "list"), filepath.Join(dir, project.IgnoreFile)); err != nil {
		t.Skip(err)
	}
	o := build.Options{Dir: dir, Target: filepath.Join(t.TempDir(), "mod.ufo")}
	if r := run(t, open(t, o)); r.Archive.Files != 1 {
		t.Errorf("unconfined, it packs %d files", r.Archive.Files)
	}
	o.Confine = true
	_, err := open(t, o).Build(t.Context())
	testkit.WantError(t, err, "leads out of the folder")
}

// modSet returns the corpus's mod with its scripts. HAPI_GAME may name an install to check it against.
func modSet(b *testing.B) build.Options {
	dir := b.TempDir()
	testkit.Check(exec.CommandContext(b.Context(), "tar", "xzf", filepath.Join(testkit.Corpus(b), "bench.tar.gz"), "-C", dir, "mod").Run())
	testkit.Check(exec.CommandContext(b.Context(), "tar", "xzf", filepath.Join(testkit.Corpus(b), "scripts.tar.gz"), "-C", filepath.Join(dir, "mod")).Run())
	// A file that was written just now is never taken to be unchanged.
	testkit.Check(filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(name, time.Time{}, time.Unix(1e9, 0))
	}))
	return build.Options{Dir: filepath.Join(dir, "mod"), Target: filepath.Join(dir, "mod.ufo"), Spec: install.Spec{Context: config.Context{Path: os.Getenv("HAPI_GAME")}}}
}

func BenchmarkColdBuild(b *testing.B) {
	o := modSet(b)
	for b.Loop() {
		run(b, open(b, o))
	}
}

// BenchmarkWatch times from the save of a script to the report of its build.
func BenchmarkWatch(b *testing.B) {
	o := modSet(b)
	name := testkit.Must(filepath.Glob(filepath.Join(o.Dir, "scripts", "*.bos")))[0]
	text := testkit.Must(os.ReadFile(name))
	next := watch(b, open(b, o))
	next()
	for i := 0; b.Loop(); i++ {
		testkit.Check(os.WriteFile(name, fmt.Appendf(text, "\nAdded() { sleep %d; }\n", i), 0o666))
		if r := next(); r.Archive == nil || r.Converted == 0 {
			b.Fatalf("got %+v", r)
		}
	}
}
