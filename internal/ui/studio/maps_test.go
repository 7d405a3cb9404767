package studio_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

func (s site) askMap(want int, method, address, body string) string {
	s.Helper()
	return s.send(want, httptest.NewRequest(method, "/api/map"+address, strings.NewReader(strings.ReplaceAll(body, "'", `"`)))).Body.String()
}

func revisionOf(answer string) int64 {
	var state struct{ Revision int64 }
	testkit.Check(json.Unmarshal([]byte(answer), &state))
	return state.Revision
}

func TestMapRoutesRefuseClearly(t *testing.T) {
	t.Parallel()
	s := open(t, maptest.Game(t, "maps/cut.tnt", "\x00\x20").Path)
	t.Cleanup(func() { testkit.Check(s.Close()) })
	blank := []string{"name", "Lawn", "width", "2", "height", "2", "players", "2", "world", "green"}
	s.post(http.StatusSeeOther, "/mapping/new", blank...)
	if page := s.post(http.StatusUnprocessableEntity, "/mapping/new", blank...); !strings.Contains(page, "already a map called Lawn") {
		t.Error("a second map took the name")
	}
	revision := revisionOf(s.askMap(http.StatusOK, "GET", "?name=lawn&since=0", ""))
	command := func(text string) string { return fmt.Sprintf("{'revision':%d,'command':%s}", revision, text) }
	for _, c := range []struct {
		status                      int
		method, address, body, want string
	}{
		{409, "PATCH", "?name=lawn", "{'revision':1,'undo':true}", `"stale":true`},
		{422, "PATCH", "?name=lawn", command("{'stamp':{'section':'broken','at':[{}]}}"), "broken.sct"},
		{422, "PATCH", "?name=lawn", command("{'brush':{'mode':'raise','at':[{}],'radius':99999}}"), "from 8 to 1024"},
		{422, "PATCH", "?name=lawn", command("{'paint':{}}"), "unknown field"},
		{422, "POST", "/save?name=lawn", "{'as':'../x'}", "cannot be a map's name"},
		{422, "GET", "?name=cut&since=0", "", "cut.tnt"},
		{422, "GET", "/section?path=sections/green/hills/broken.sct", "", "broken.sct"},
		{404, "GET", "/section", "", "Nothing has been copied"},
		{422, "GET", "/picture?name=lawn&level=9&width=1&height=1", "", "from 0 to 5"},
		{422, "GET", "/overlay?name=lawn&schema=3", "", "no schema 3"},
		{200, "GET", "/obstacle?name=lawn&feature=tree&x=-1&z=5", "", "edge"},
	} {
		if got := s.askMap(c.status, c.method, c.address, c.body); !strings.Contains(got, c.want) {
			t.Errorf("%s %s gives %s", c.address, c.body, got)
		}
	}
	var state desk.State
	testkit.Check(json.Unmarshal([]byte(s.askMap(http.StatusOK, "GET", fmt.Sprintf("?name=lawn&since=%d", revision), "")), &state))
	if state.Revision != revision || len(state.Blocks) != 0 {
		t.Error("a refusal changed the map")
	}
}

// BenchmarkLargeMap times the editor's requests. The peak is all memory that the process has taken so far, for making the map too.
func BenchmarkLargeMap(b *testing.B) {
	game := maptest.Game(b)
	l := maptest.Library(b, game)
	large := maptest.Large(b, l)
	terrain, _, err := l.Encode(large)
	testkit.Check(err)
	testkit.Write(game.Path, "large.ufo", testkit.UFO("maps/Large.tnt", string(terrain), "maps/Large.ota", string(large.OTA)))
	runtime.GC()

	openMap := func(b *testing.B) (site, int64) {
		s := open(b, game.Path)
		revision := revisionOf(s.askMap(http.StatusOK, "GET", "?name=Large&since=0", ""))
		s.askMap(http.StatusOK, "GET", "/library", "")
		// The first view shows the whole map.
		s.askMap(http.StatusOK, "GET", "/picture?name=Large&width=640&height=640&level=4", "")
		return s, revision
	}
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s, _ := openMap(b)
			b.StopTimer()
			testkit.Check(s.Close())
			b.StartTimer()
		}
	})
	s, revision := openMap(b)
	defer s.Close()
	n := 0
	// send spreads strokes over the map. A format gets a place in pixels and the same in squares.
	send := func(format string) {
		n++
		x, z := 500+n*731%19000, 500+n*1291%19000
		command := strings.NewReplacer("PIXELS", fmt.Sprintf("{'x':%d,'z':%d},{'x':%d,'z':%d}", x, z, x+80, z), "SQUARE", fmt.Sprintf("{'x':%d,'z':%d}", x/32, z/32)).Replace(format)
		revision = revisionOf(s.askMap(http.StatusOK, "PATCH", "?name=Large", fmt.Sprintf("{'revision':%d,'command':%s}", revision, command)))
	}
	const raise = "{'brush':{'mode':'raise','at':[PIXELS],'radius':256},'symmetry':'quarters'}"
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"brush", func() { send(raise) }},
		{"stamp", func() { send("{'stamp':{'section':'sections/green/hills/ramp.sct','at':[SQUARE]}}") }},
		{"scatter", func() { send("{'scatter':{'features':['rock'],'at':[PIXELS],'radius':160,'density':5}}") }},
		{"picture", func() {
			s.askMap(http.StatusOK, "GET", "/picture?name=Large&x=100&z=100&width=32&height=32&level=1", "")
		}},
		{"findings", func() { s.askMap(http.StatusOK, "GET", "/check?name=Large", "") }},
		{"save", func() {
			send(raise)
			s.askMap(http.StatusOK, "POST", "/save?name=Large", fmt.Sprintf("{'revision':%d}", revision))
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}
