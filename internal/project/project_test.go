package project_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color/palette"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

func load(t *testing.T, text string) (*project.File, error) {
	return project.Load(vfs.Mod{Path: testkit.Folder(t, project.FileName, text)})
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"archiv = 'a.ufo'":                    `:2: unknown key "archiv"; did you mean archive?`,
		"colour = 1":                          `:2: unknown key "colour"; use accept, archive,`,
		"[[scripts]]\nangle-scale = 182":      `:3: unknown key "angle-scale"; did you mean angle_scale?`,
		"[[scripts]]\nengine = 'totala'":      ":3: engine belongs at the top",
		"archive = 'out/a.ufo'":               `:2: "out/a.ufo" is no name for an archive`,
		"archive = '../../a.ufo'":             `:2: "../../a.ufo" is no name for an archive`,
		"archive = a.ufo":                     ":2: ",
		"method = 'zip'":                      `:2: unknown method "zip"`,
		"engine = 'spring'":                   `:2: unknown engine "spring"`,
		"exclude = '*.md'":                    ":2: exclude takes a list",
		"scripts = 5":                         ":2: write [[scripts]]",
		"[[scripts]]\n\ndialect = 'c'":        `:4: unknown dialect "c"`,
		"[[scripts]]\nlinear_scale = -1":      ":3: the linear scale -1 is not between",
		"[[scripts]]\nangle_scale = '182,04'": ":3: angle_scale takes a number",
		"[[scripts]]\n[[scripts]]":            ":3: only one [[scripts]] may go without files",
		"[[scripts]]\nfiles = ['a']\n[[scripts]]\nfiles = ['A.bos']": ":4: the script A.bos is listed twice",
		"[[accept]]\nrule = 'missing'":                               `:3: unknown rule "missing"`,
		"[[accept]]\nnames = ['a']":                                  ":2: this [[accept]] names no rule",
	} {
		if _, err := load(t, "version = 1\n"+text+"\n"); err == nil || !strings.Contains(err.Error(), project.FileName+want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	_, err := load(t, "version = 2\nnovelty = true\n")
	testkit.WantError(t, err, "version 2, from a newer hapi")
}

func TestTheFileReadsAsWindowsSavesIt(t *testing.T) {
	t.Parallel()
	const text = "archive = 'Mod.UFO'\r\nengine = \"TotalA\"\r\n"
	wide := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, saved := range []string{text, "\xef\xbb\xbf" + text, wide} {
		if f, err := load(t, saved); err != nil || f.ArchiveName() != "Mod.UFO" || f.Engine.Value != "totala" {
			t.Errorf("%q gives %+v, %v", saved, f, err)
		}
	}
}

func TestFollowChangesOnlyTheNames(t *testing.T) {
	t.Parallel()
	const text = "# 'a'\nreason = 'a'\nfiles = ['b', 'A', 'aa']\n[kept]\n'scripts/a.bos' = '12'\n"
	for want, got := range map[string]string{
		"files = ['b', 'c', 'aa']\n[kept]\n'scripts/c.bos' = '12'\n":                              project.Follow(text, "Scripts/A.bos", "scripts/c.bos", false),
		"files = ['b', 'c', 'A', 'aa']\n[kept]\n'scripts/c.bos' = '12'\n'scripts/a.bos' = '12'\n": project.Follow(text, "scripts/a.bos", "scripts/c.bos", true),
		"files = ['b', 'aa']\n[kept]\n":                                                           project.Follow(text, "scripts/a.bos", "", false),
	} {
		if want = "# 'a'\nreason = 'a'\n" + want; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func open(t *testing.T, game, dir string) *loadout.Loadout {
	v := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{}.At(game), Mods: install.Mods([]string{dir}, true)}))
	t.Cleanup(v.Close)
	return v
}

func scriptIn(v *loadout.Loadout, name string) string {
	l, ok := v.FS.Winner("scripts/" + name + ".cob")
	if !ok {
		return ""
	}
	return string(testkit.Must(tree.Read(l)))
}

func compiled(text string) string {
	return string(new(script.Compiler).Source(bos.Source{Name: "a.bos", Text: text}).Bytes)
}

func TestAnUnwrittenHeaderCountsAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "scripts/a.bos", "#include \"time.h\"\nCreate() { sleep TIME; }", "scripts/time.h", "#define TIME 1\n")
	v := open(t, "", dir)
	for _, time := range []string{"2", "3", ""} {
		mod := vfs.Mod{Path: dir}
		if time != "" {
			mod.Edits = []vfs.Edit{{Path: "scripts/time.h", Data: []byte("#define TIME " + time + "\n")}}
		}
		want := compiled("Create() { sleep " + cmp.Or(time, "1") + "; }")
		if scriptIn(testkit.Must(v.With(t.Context(), []vfs.Mod{mod})), "a") != want {
			t.Errorf("with the time %q, the script is another", time)
		}
	}
}

func TestASaveThatKeepsTheSizeAndTimeIsSeen(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "scripts/a.bos", "Create() { sleep 1; }")
	name, soon := filepath.Join(dir, "scripts", "a.bos"), time.Now().Add(time.Hour)
	live := &loadout.Live{Mods: install.Mods([]string{dir}, true)}
	for _, text := range []string{"Create() { sleep 1; }", "Create() { sleep 2; }"} {
		testkit.Write(dir, "scripts/a.bos", text)
		testkit.Check(os.Chtimes(name, soon, soon))
		if scriptIn(testkit.Must(live.Refresh(t.Context())), "a") != compiled(text) {
			t.Errorf("the script is not that of %s", text)
		}
	}
}

func TestASourceThatIsOnlyIncludedIsNoScript(t *testing.T) {
	t.Parallel()
	const part = "Extra() { sleep 1; }"
	v := open(t, "", testkit.Folder(t,
		"scripts/a.bos", "#include \"part.bos\"\n#include \"b.bos\"\n", "scripts/part.bos", part, "scripts/b.bos", "Create() { }", "units/b.fbi", "[UNITINFO]{}"))
	if scriptIn(v, "a") == "" || scriptIn(v, "b") == "" || scriptIn(v, "part") != "" {
		t.Errorf("the mod has %v", v.Trees[0].Edits)
	}
}

func TestAScriptThatNeedsTheGameIsKeptWithoutItUntilEdited(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "totala1.hpi", testkit.UFO("scripts/game.h", "#define TIME 1\n"))
	shipped := compiled("Create() { sleep 1 + 1; }")
	dir := testkit.Folder(t, "scripts/a.bos", "#include \"game.h\"\n#include \"own.h\"\nCreate() { sleep TIME + MORE; }", "scripts/own.h", "#define MORE 1\n", "scripts/a.cob", shipped)
	if r := testkit.Must(build.Adopt(t.Context(), build.AdoptOptions{Dir: dir, Spec: install.Spec{}.At(game)})); r.Scripts != 1 {
		t.Fatalf("got %+v", r)
	}
	if v := open(t, "", dir); v.Trees[0].Incomplete || scriptIn(v, "a") != shipped {
		t.Errorf("unedited, it gives %+v", v.Trees[0].Messages)
	}
	testkit.Write(dir, "scripts/own.h", "#define MORE 22\n")
	if !open(t, "", dir).Trees[0].Incomplete {
		t.Error("with no game, an edit goes unseen")
	}
	if scriptIn(open(t, game, dir), "a") == shipped {
		t.Error("with the game, an edit goes unseen")
	}
}

func TestAcceptingHidesNoOtherNameAndNoWorseFinding(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, project.FileName, "[[accept]]\nrule = 'missing-asset'\nnames = ['Sounds\\Old.wav']\n[[accept]]\nrule = 'script-source'\nseverity = 'error'\n")
	own := open(t, "", dir).Trees[0]
	missing := func(name string, severity check.Severity) check.Finding {
		return check.Finding{Rule: "missing-asset", Severity: severity, About: check.Topic{Name: "A", Other: check.Party{Name: name}}}
	}
	got := fmt.Sprint(
		own.Accepts(missing("sounds/old.wav", check.Warning)), own.Accepts(missing("sounds/old.wav", check.Note)),
		own.Accepts(missing("sounds/old.wav", check.Error)), own.Accepts(missing("sounds/new.wav", check.Warning)),
		own.Accepts(check.Finding{Rule: "script-source", Severity: check.Warning}), own.Accepts(check.Finding{Rule: "script-source", Severity: check.Error}))
	if got != "true true false false true false" {
		t.Error(got)
	}
}

func TestAChangeToAFileThatIsMadeIsRefused(t *testing.T) {
	t.Parallel()
	target := change.Target{Path: testkit.Folder(t, project.FileName, "", "scripts/a.bos", "Create() { }")}
	_, err := change.Run(t.Context(), target, change.Options{DryRun: true}, func(_ context.Context, d *change.Draft) error {
		d.Write("scripts/a.cob", []byte(compiled("Killed() { }")), "")
		return nil
	})
	testkit.WantError(t, err, "scripts/a.cob is made from scripts/a.bos")
}

// Each archive of the corpus, and its large mod, builds with the scripts that it shipped.
func TestCorpusIsAdoptedAsItIs(t *testing.T) {
	archives := testkit.Must(filepath.Glob(filepath.Join(testkit.Corpus(t), "archives", "*")))
	large := testkit.ModSet(t)
	testkit.Check(exec.CommandContext(t.Context(), "tar", "xzf", filepath.Join(testkit.Corpus(t), "scripts.tar.gz"), "-C", large).Run())
	for _, shipped := range append(archives, "") {
		dir, before := large, scriptsOf(os.DirFS(large))
		if shipped != "" {
			dir, before = filepath.Join(t.TempDir(), "mod"), scriptsOf(openArchive(shipped))
		}
		adopted := testkit.Must(build.Adopt(t.Context(), build.AdoptOptions{Dir: dir, Archive: shipped}))
		b := testkit.Must(build.New(t.Context(), build.Options{Dir: dir, Target: filepath.Join(dir, adopted.Archive)}))
		r, err := b.Build(t.Context())
		testkit.Check(b.Close())
		if err != nil || r.Archive == nil || r.Count(check.Error)+len(r.Check.Findings) > 0 {
			t.Fatalf("%s: %v, %+v", shipped, err, r)
		}
		if !maps.Equal(before, scriptsOf(openArchive(r.Archive.Target))) {
			t.Errorf("%s: the scripts differ", shipped)
		}
	}
}

func openArchive(name string) fs.FS {
	return testkit.Must(testkit.Open(testkit.Must(os.ReadFile(name))))
}

func scriptsOf(files fs.FS) map[string]string {
	scripts := map[string]string{}
	for _, name := range testkit.Must(fs.Glob(files, "*/*.[cC][oO][bB]")) {
		scripts[strings.ToLower(name)] = string(testkit.Must(fs.ReadFile(files, name)))
	}
	return scripts
}

func TestAPackedFileThatKeepsItsSizeAndTimeGetsAnotherVersion(t *testing.T) {
	t.Parallel()
	// A time ahead of the clock stays young however slowly the test runs.
	dir, saved := t.TempDir(), time.Now().Add(time.Hour)
	versionOf := func(text string) string {
		testkit.Write(dir, "ai/default.txt", text)
		if err := os.Chtimes(filepath.Join(dir, "ai", "default.txt"), saved, saved); err != nil {
			t.Fatal(err)
		}
		files, _, err := open(t, "", dir).Trees[0].Files()
		if err != nil {
			t.Fatal(err)
		}
		return files[0].Version
	}
	if first := versionOf("limit A 1"); first == versionOf("limit A 2") {
		t.Errorf("both have the version %s", first)
	}
}

func TestAdoptingAFolderKeepsBuildingTheArtThatAUnitNeeds(t *testing.T) {
	t.Parallel()
	var picture bytes.Buffer
	testkit.Check(png.Encode(&picture, image.NewPaletted(image.Rect(0, 0, 96, 96), palette.Plan9)))
	dir := testkit.Folder(t, "units/a.fbi", "[UNITINFO]{UnitName=A;}", "scripts/a.cob", compiled("Create() { }"),
		"unitpics/a.png", picture.String(), "unitpics/sketch.png", picture.String())
	r := testkit.Must(build.Adopt(t.Context(), build.AdoptOptions{Dir: dir}))
	if len(r.Kept) != 1 || r.Kept[0].Path != "unitpics/sketch.png" {
		t.Errorf("set aside: %+v", r.Kept)
	}
}
