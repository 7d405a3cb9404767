package studio_test

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/ui/studio"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

type site struct {
	testing.TB
	*studio.Server
	work string
}

func open(t testing.TB, game string) site {
	work := t.TempDir()
	return site{t, testkit.Must(studio.New(t.Context(), studio.Options{Spec: install.Spec{Context: config.Context{Path: game}}, Workspace: work})), work}
}

func (s site) send(want int, r *http.Request) *httptest.ResponseRecorder {
	s.Helper()
	w := httptest.NewRecorder()
	if s.ServeHTTP(w, r); w.Code != want {
		s.Errorf("%s gives %d, want %d: %s", r.URL, w.Code, want, regexp.MustCompile(`alert">.*|template.*`).Find(w.Body.Bytes()))
	}
	return w
}

func (s site) get(address string) string {
	s.Helper()
	return s.send(http.StatusOK, httptest.NewRequest(http.MethodGet, address, nil)).Body.String()
}

// post sends a form; a key with a dot in it is the name of a file.
func (s site) post(want int, address string, pairs ...string) string {
	s.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(pairs); i += 2 {
		if strings.Contains(pairs[i], ".") {
			testkit.Must(io.WriteString(testkit.Must(form.CreateFormFile("files", pairs[i])), pairs[i+1]))
		} else {
			testkit.Check(form.WriteField(pairs[i], pairs[i+1]))
		}
	}
	testkit.Check(form.Close())
	r := httptest.NewRequest(http.MethodPost, address, &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return s.send(want, r).Body.String()
}

// localAddresses lists what a page links to and loads. A regular expression would take minutes under the race detector.
func localAddresses(page string) (list []string) {
	for _, attribute := range []string{`href="/`, `src="/`} {
		for _, rest := range strings.Split(page, attribute)[1:] {
			value, _, _ := strings.Cut(rest, `"`)
			address, _, _ := strings.Cut(html.UnescapeString(value), "#")
			list = append(list, "/"+address)
		}
	}
	return list
}

const hostile = `<script>alert(1)<script>"'&#`

func TestEveryLinkLeadsSomewhereAndTextStaysText(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "x.ufo", testkit.UFO(hostile+"/"+hostile+".html", hostile, "features/f.tdf", "["+hostile+"]{description="+hostile+";}"))
	testkit.Check(demo.Write(t.Context(), game))
	s := open(t, game)
	s.post(http.StatusSeeOther, "/workspace/copy?path=units/mole.fbi")
	seen := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		w := s.send(http.StatusOK, httptest.NewRequest(http.MethodGet, queue[0], nil))
		if !strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") {
			continue
		}
		// An alert that is hidden and empty is only a place for a script to write in.
		page := strings.ReplaceAll(w.Body.String(), `role="alert" hidden></`, "")
		if strings.Contains(page, "<script>") || strings.Contains(page, `role="alert"`) || !strings.Contains(w.Header().Get("Content-Security-Policy"), "script-src 'self';") {
			t.Errorf("%s has an inline script, an error, or no policy", queue[0])
		}
		for _, address := range localAddresses(page) {
			if !seen[address] {
				seen[address], queue = true, append(queue, address)
			}
		}
	}
	if len(seen) < 300 {
		t.Errorf("only %d addresses were found", len(seen))
	}
	r := httptest.NewRequest(http.MethodGet, "/raw?path=shot.wav", nil)
	s.send(http.StatusNotFound, r)
	r = httptest.NewRequest(http.MethodGet, "/raw?path=sounds/shot.wav", nil)
	r.Header.Set("Range", "bytes=8-11")
	if got := s.send(http.StatusPartialContent, r).Body.String(); got != "WAVE" {
		t.Errorf("the range is %q", got)
	}
}

func TestACorruptEntrySpoilsOnlyItsPanel(t *testing.T) {
	t.Parallel()
	archive := []byte(testkit.UFO("d/good.txt", "fine", "d/bad.txt", strings.Repeat("x", 999)))
	archive[len(archive)-40] ^= 1
	s := open(t, testkit.Folder(t, "a.ufo", string(archive)))
	testkit.WantError(t, errors.New(s.get("/file?path=d/bad.txt")), "bad checksum", "Layering")
	testkit.WantError(t, errors.New(s.get("/zip?path=d")), "d/good.txt", "FILES LEFT OUT")
	s.send(http.StatusUnprocessableEntity, httptest.NewRequest(http.MethodGet, "/raw?path=d/bad.txt", nil))
}

func TestSaving(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("ansi", "caf\xe9\x81\nold\r\nx\n\x00", "wide", "\xff\xfeo\x00\n\x00")))
	save := func(want int, name, text string, meanwhile ...string) string {
		version := regexp.MustCompile(`name="version" value="(\w+)"`).FindStringSubmatch(s.get("/edit?path=" + name))[1]
		testkit.Write(s.work, meanwhile...)
		return s.post(want, "/edit?path="+name, "version", version, "text", text)
	}
	save(http.StatusSeeOther, "ansi", "café\uf781\r\nold\r\nnew €\r\n")
	save(http.StatusSeeOther, "wide", "я\r\n")
	testkit.WantError(t, errors.New(save(http.StatusUnprocessableEntity, "ansi", "я")), "cannot hold", "я</textarea>")
	testkit.WantError(t, errors.New(save(http.StatusConflict, "raced", "typed", "raced", "theirs")), "changed on disk", "typed</textarea>")
	s.post(http.StatusSeeOther, "/workspace/upload", "folder", `a\b`, "up.pcx", "1")
	s.post(http.StatusConflict, "/workspace/upload", "folder", "A/B", "UP.pcx", "2")
	want := map[string]string{"ansi": "caf\xe9\x81\nold\r\nnew \x80\n\x00", "wide": "\xff\xfe\x4f\x04\n\x00", "raced": "theirs", "a/b/up.pcx": "1"}
	if got := testkit.Contents(os.DirFS(s.work)); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	s.post(http.StatusSeeOther, "/workspace/revert?path=A/b/up.pcx")
	if _, err := os.Stat(filepath.Join(s.work, "a")); err == nil {
		t.Error("revert leaves the file or its folders")
	}
}

func TestNothingLeadsOutOfTheWorkspace(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	game, outside := testkit.Folder(t, "f", "x"), testkit.Folder(t, "secret", "x")
	s := open(t, game)
	testkit.Check(os.Symlink(outside, filepath.Join(s.work, "link")))
	for _, folder := range []string{"link", "../" + filepath.Base(outside)} {
		s.post(http.StatusUnprocessableEntity, "/workspace/upload", "folder", folder, "new.txt", "x")
		s.post(http.StatusUnprocessableEntity, "/workspace/revert?path="+folder+"/secret")
		s.send(http.StatusNotFound, httptest.NewRequest(http.MethodGet, "/raw?path="+folder+"/secret", nil))
	}
	if got := testkit.Contents(os.DirFS(outside)); len(got) != 1 {
		t.Errorf("outside there is %v", got)
	}
	_, err := studio.New(t.Context(), studio.Options{Spec: install.Spec{Context: config.Context{Path: game}}, Workspace: filepath.Join(game, "w")})
	testkit.WantError(t, err, "overlaps", "never written")
}

func BenchmarkPages(b *testing.B) {
	for _, archives := range []int{30, 3000} {
		s := open(b, testkit.LargeInstall(b, archives, 100))
		for name, address := range map[string]string{"folder": "/files?path=anims", "common": "/files?q=file", "rare": "/files?q=file17_42"} {
			b.Run(fmt.Sprint(100*archives, "/", name), func(b *testing.B) {
				s.get(address)
				for b.Loop() {
					s.get(address)
				}
			})
		}
	}
}
