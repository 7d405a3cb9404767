package studio_test

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
)

func wantNone(t testing.TB, page string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(page, word) {
			t.Errorf("the page says %q", word)
		}
	}
}

func TestLayeringShowsWhatChanged(t *testing.T) {
	t.Parallel()
	var long, rewritten strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&long, "old %d\n", i)
		fmt.Fprintf(&rewritten, "new %d\n", i)
	}
	s := open(t, testkit.Folder(t,
		"a.ufo", testkit.UFO("f.txt", "same\r\nfirst\r\n", "long.txt", rewritten.String()),
		"b.ufo", testkit.UFO("f.txt", "same\nsecond\n", "long.txt", long.String()),
		"c.ufo", testkit.UFO("f.txt", "same\nthird\n")))
	page := s.get("/file?path=f.txt&tab=layering")
	wantWords(t, page, "Line ends change from LF to CRLF", `removed">-second`)
	wantNone(t, page, "-same")
	wantWords(t, s.get("/file?path=f.txt&tab=layering&source=C.UFO"), `removed">-third`, "first")
	wantWords(t, s.get("/file?path=long.txt&tab=layering&page=2"), "new 1499")
}

func TestArchivesThatDifferOnlyInCaseKeepTheirRows(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	s := open(t, testkit.Folder(t, "TADEMO.ufo", testkit.UFO("upper.txt", "1"), "tademo.ufo", testkit.UFO("lower.txt", "1"),
		"z.ufo", testkit.UFO("upper.txt", "22", "lower.txt", "22")))
	page := s.get("/conflicts?source=tademo.ufo")
	wantWords(t, page, "lower.txt", "adds nothing", "covered by")
	wantNone(t, page, "upper.txt")
}

func TestAnArchivesPageTellsOneStory(t *testing.T) {
	t.Parallel()
	sound := testkit.UFO("bitmaps/x.dat", strings.Repeat("x", 999))
	corrupt := []byte(sound)
	corrupt[len(corrupt)-40] ^= 1
	s := open(t, testkit.Folder(t, "a.ufo", string(corrupt), "b.ufo", sound, "Backup/c.ufo", string(corrupt),
		"w.ufo", testkit.UFO("weapons/w.tdf", "[W] {")))
	page := s.get("/archive?name=a.ufo")
	wantWords(t, page, "archive-corrupt", `<span class="tag error">damaged`)
	wantNone(t, page, "notice good")
	wantWords(t, s.get("/archive?name=b.ufo"), "Keep it: a.ufo hides it but is damaged")
	wantNone(t, s.get("/conflicts"), "adds nothing")
	page = s.get("/archive?name=Backup/c.ufo")
	wantWords(t, page, "does not mount it", "damaged in 1 place")
	wantNone(t, page, "would mount", "notice good")
	wantWords(t, s.get("/archive?name=w.ufo"), "tdf-syntax")
	wantWords(t, s.get("/file?path=weapons/w.tdf"), "tdf-syntax")
	wantWords(t, s.get("/"), `w.ufo</a> <span class="tag error"`)
}

func TestKingdomsPagesSpeakOfKingdoms(t *testing.T) {
	t.Parallel()
	archive := string(testkit.Pack(hpi.Defaults(hpi.V2), "f", ""))
	s := open(t, testkit.Folder(t, "a.hpi", archive, "z.hpi", archive))
	page := s.get("/archive?name=a.hpi")
	wantWords(t, page, "Kingdoms mounts it")
	wantNone(t, page, "3.1c")
	home := s.get("/")
	if wantWords(t, home, "from the bottom up"); strings.Index(home, "z.hpi") > strings.Index(home, "a.hpi") {
		t.Error("the winner is not on top")
	}
}

func TestAFileThatTheEngineNeverReadsDoesNotWin(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "TAESC.gp3", testkit.UFO("guiE/a.gui", ""), "a.ufo", testkit.UFO("guis/a.gui", "1"), "b.ufo", testkit.UFO("guis/a.gui", "22")))
	page := s.get("/file?path=guis/a.gui&tab=layering")
	wantWords(t, page, "never reads guis/", "first, but not used")
	wantNone(t, page, ">wins<")
	wantWords(t, s.get("/conflicts"), "never reads guis/")
	wantWords(t, s.get("/file?path=guiE/a.gui&tab=layering"), ">wins<")
}

func TestHomeFoldsTheBaseGamesFindings(t *testing.T) {
	t.Parallel()
	page := open(t, testkit.Folder(t, "totala1.hpi", testkit.UFO("weapons/w.tdf", "[W]{ID=1;soundstart=lost;[DAMAGE]{default=1;}}"))).get("/")
	wantWords(t, page, "are in the base game")
	wantNone(t, page, "lost", "Nothing is wrong")
}

func TestPalettesSearchAndZIP(t *testing.T) {
	t.Parallel()
	files := []string{"palettes/p.pal", strings.Repeat("\x00", 28) + "\x12\x34\x56" + strings.Repeat("\x00", 993)}
	for i := range 250 {
		files = append(files, fmt.Sprintf("many/n%03d.txt", i), "")
	}
	game := testkit.Folder(t, "a.ufo", testkit.UFO(files...))
	packed := time.Date(2001, 2, 3, 12, 0, 0, 0, time.UTC)
	testkit.Check(os.Chtimes(filepath.Join(game, "a.ufo"), packed, packed))
	s := open(t, game)
	wantWords(t, s.get("/file?path=palettes/p.pal"), "<b>7</b> #123456", `fill="#123456"`, "<b>255</b>")
	wantWords(t, s.get("/files?q=many"), "250 files matching", "1–120 of 250")
	wantWords(t, s.get("/files?q=many&page=9"), "n249.txt")
	data := s.get("/zip?path=palettes")
	if got := testkit.Must(zip.NewReader(strings.NewReader(data), int64(len(data)))).File[0].Modified; !got.Equal(packed) {
		t.Errorf("the entry is dated %v", got)
	}
}

func TestAModelIsExported(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	s := open(t, game)
	file := s.get(s.address(s.get("/file?path=objects3d/badger.3do"), "/gltf"))
	if !strings.HasPrefix(file, "glTF") || !strings.Contains(file, `"turret"`) {
		t.Errorf("the download starts with %.200q", file)
	}
}

func TestSearchingInsideTheFiles(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t,
		"a.ufo", testkit.UFO("docs/many.txt", strings.Repeat("filler\n[Needle]\n", 130), "one.tdf", "x\n<b>[needle]</b>\n", "near.txt", "needle"),
		"b.ufo", testkit.UFO("one.tdf", "[needle] that loses")))
	first := s.get("/files?text=[NEEDLE]")
	wantWords(t, first, "docs/many.txt:240<", "1–120<")
	wantNone(t, first, "many.txt:242", "near.txt")
	second := s.get(s.address(first, "page=2"))
	wantWords(t, second, "docs/many.txt:242<", "121–131 of 131", "&lt;b&gt;[needle]")
	wantNone(t, second, "many.txt:240", "that loses", `rel="next"`)
	line, anchor, _ := strings.Cut(s.address(second, "one.tdf"), "#")
	wantWords(t, s.get(line), `id="`+anchor+`"><a href="#L2" tabindex="-1">2</a>&lt;b&gt;[needle]`)

	wantWords(t, s.get("/files?text=^n.edle&regex=on"), "near.txt:1")
	wantWords(t, s.get("/files?text=filler&pattern=*.tdf"), "No line of the 1 file has it")
	mistyped := s.send(http.StatusUnprocessableEntity, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/files?text=(&regex=on", nil))
	wantWords(t, mistyped.Body.String(), "missing closing )", `value="("`)
}
