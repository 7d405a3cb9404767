package studio_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func (s site) read(name string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join(s.work, name))))
}

func (s site) wantFile(name, want string) {
	s.Helper()
	if got := s.read(name); got != want {
		s.Errorf("%s holds %q, want %q", name, got, want)
	}
}

// shows checks that a page has the words, whatever the spacing.
func (s site) shows(page string, words ...string) {
	s.Helper()
	_, page, _ = strings.Cut(strings.Join(strings.Fields(page), " "), "<main")
	testkit.WantError(s, errors.New(page), words...)
}

func (s site) lacks(page string, words ...string) {
	s.Helper()
	for _, word := range words {
		if strings.Contains(page, word) {
			s.Errorf("the page has %q", word)
		}
	}
}

// field returns the value of a form's field or button.
func field(page, name string) string {
	found := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(page)
	if found == nil {
		return ""
	}
	return found[1]
}

func TestADoubleSaveIsNoConflict(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "old\r\n")))
	version := field(s.get("/edit?path=d/f.txt"), "version")
	for range 2 {
		s.post(http.StatusSeeOther, "/edit?path=d/f.txt", "version", version, "text", "new\n")
	}
	s.post(http.StatusConflict, "/edit?path=d/f.txt", "version", version, "text", "newer\n")
	s.wantFile("d/f.txt", "new\r\n")
}

func TestTheWaysOutOfAConflictHoldOnlyForTheFileThatWasShown(t *testing.T) {
	t.Parallel()
	const address, base = "/edit?path=d/f.txt", "a\nb\nc\n"
	s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", base)))
	form := []string{"version", field(s.get(address), "version"), "base", base, "text", "mine\nb\nc\n"}
	testkit.Write(s.work, "d/f.txt", "a\nb\ntheirs\n")
	page := s.post(http.StatusConflict, address, form...)
	s.shows(page, `"removed">-theirs`, `"added">&#43;mine`, "Keep both")

	testkit.Write(s.work, "d/f.txt", "later\nb\ntheirs\n")
	s.post(http.StatusConflict, address, append(form, "merge", field(page, "merge"))...)
	page = s.post(http.StatusConflict, address, append(form, "over", field(page, "over"))...)
	s.lacks(page, "Keep both")
	s.wantFile("d/f.txt", "later\nb\ntheirs\n")

	s.post(http.StatusSeeOther, address, append(form, "over", field(page, "over"))...)
	s.wantFile("d/f.txt", "mine\nb\nc\n")
}

func TestAPageOfAnotherWorkspaceSavesNothing(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "old"))
	page := open(t, game).get("/edit?path=d/f.txt")
	s := open(t, game)
	answer := s.post(http.StatusUnprocessableEntity, "/edit?path=d/f.txt",
		"workspace", field(page, "workspace"), "version", field(page, "version"), "text", "typed")
	s.shows(answer, "belongs to the workspace", "typed</textarea>")
}

func TestEncodingsAreExplainedAndConverted(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		stored, explained, typed string
		ticked                   bool
	}{
		"mark":  {"\xef\xbb\xbfCafé\r\n", "byte order mark", "Café\nthé\n", true},
		"utf16": {"\xff\xfeC\x00a\x00f\x00\xe9\x00\r\x00\n\x00", "UTF-16", "Café\nthé\n", true},
		"utf8":  {"Café\r\n", "looks like UTF-8", "CafÃ©\nthé\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", test.stored)))
			s.shows(s.get("/file?path=d/f.txt"), test.explained)
			page := s.get("/edit?path=d/f.txt")
			s.shows(page, test.explained)
			if ticked := strings.Contains(page, `value="1" checked`); ticked != test.ticked {
				t.Errorf("ticked is %v", ticked)
			}
			page = s.post(http.StatusOK, "/edit?path=d/f.txt", "version", field(page, "version"), "text", test.typed, "recode", "1", "stay", "1")
			s.wantFile("d/f.txt", "Caf\xe9\r\nth\xe9\r\n")
			s.lacks(page, test.explained)
		})
	}
}
