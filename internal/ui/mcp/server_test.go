package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"net/http/httptest"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

func connect(t *testing.T, s *Server, version string) *mcp.ClientSession {
	server := httptest.NewServer(s.handler())
	t.Cleanup(server.Close)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session := testkit.Must(client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: server.URL}, &mcp.ClientSessionOptions{ProtocolVersion: version}))
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func serving(t *testing.T, game string) *Server {
	scope := new(Scope)
	testkit.Check(scope.AddGame(t.Context(), "ta", install.Spec{Context: config.Context{Path: game, Game: "totala"}}))
	return New(scope, "")
}

func call(t *testing.T, session *mcp.ClientSession, tool string, in map[string]any) *mcp.CallToolResult {
	t.Helper()
	reply := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: in}))
	if size := len(encode(reply)); size > 200_000 {
		t.Errorf("%s replies with %d bytes", tool, size)
	}
	// Some clients read only the structured result, and others only the text.
	for _, content := range reply.Content {
		if text, ok := content.(*mcp.TextContent); ok && !reply.IsError {
			var said any
			if json.Unmarshal([]byte(text.Text), &said) != nil || !reflect.DeepEqual(said, reply.StructuredContent) {
				t.Errorf("%s says only in its text: %.200s", tool, text.Text)
			}
		}
	}
	return reply
}

// madeUp is an operation with no input.
type madeUp struct {
	op.Info
	run func(context.Context) (any, error)
}

func (m madeUp) About() *op.Info  { return &m.Info }
func (madeUp) Fields() []op.Field { return nil }
func (madeUp) NewInput() any      { return nil }

func (m madeUp) RunAny(ctx context.Context, _ op.Host, _ any) (any, error) { return m.run(ctx) }

func TestHintsFollowTheEffect(t *testing.T) {
	t.Parallel()
	type hints struct{ readOnly, destructive, idempotent bool }
	want := map[string]hints{
		"vfs_stat":    {readOnly: true, idempotent: true},
		"mod_new":     {idempotent: true},
		"mods_enable": {destructive: true, idempotent: true},
		"mods_add":    {destructive: true},
	}
	got := map[string]hints{}
	for tool, err := range connect(t, New(new(Scope), ""), "").Tools(t.Context(), nil) {
		testkit.Check(err)
		if _, ok := want[tool.Name]; ok {
			h := tool.Annotations
			got[tool.Name] = hints{readOnly: h.ReadOnlyHint, destructive: !h.ReadOnlyHint && *h.DestructiveHint, idempotent: h.IdempotentHint}
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCancellingOverHTTPStopsTheTool(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"2026-07-28", "2025-11-25", "2025-03-26"} {
		ctx, cancel := context.WithCancel(t.Context())
		stopped := make(chan bool, 1)
		s := New(new(Scope), "")
		s.addOperation(madeUp{Info: op.Info{Tool: "wait"}, run: func(ctx context.Context) (any, error) {
			cancel()
			select {
			case <-ctx.Done():
				stopped <- true
			case <-time.After(time.Minute):
				stopped <- false
			}
			return struct{}{}, nil
		}})
		session := connect(t, s, version)
		if got := session.InitializeResult().ProtocolVersion; got != version {
			t.Errorf("asked for %s, and got %s", version, got)
		}
		if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "wait"}); !errors.Is(err, context.Canceled) || !<-stopped {
			t.Errorf("under %s the tool goes on; the call gives %v", version, err)
		}
	}
}

type bulky struct {
	Done  bool           `json:"done"`
	Text  string         `json:"text,omitempty"`
	Rows  [][]string     `json:"rows,omitempty"`
	Named map[string]int `json:"named,omitempty"`
	image []byte
}

func (b bulky) PNG() []byte { return b.image }

func TestNoReplyPassesTheCap(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("é<\"", 25_000)
	named := map[string]int{}
	for i := range 12_000 {
		named[fmt.Sprint("name", i)] = i
	}
	var picture bytes.Buffer
	testkit.Check(png.Encode(&picture, &image.Gray{Pix: testkit.Noise(1, 500*500), Stride: 500, Rect: image.Rect(0, 0, 500, 500)}))
	cases := map[string]bulky{
		"result.text":       {Text: long},
		"result.rows.":      {Rows: slices.Repeat([][]string{{long[:2000]}}, 40)},
		"result.rows[1][0]": {Rows: [][]string{{"short"}, {long}}},
		"result.named":      {Named: named},
		"the picture":       {image: picture.Bytes()},
		"the message":       {},
	}
	s := New(new(Scope), "")
	var part string
	s.addOperation(madeUp{Info: op.Info{Tool: "bulky"}, run: func(context.Context) (any, error) {
		out := cases[part]
		if out.Done = true; part == "the message" {
			return out, errors.New(long)
		}
		return out, nil
	}})
	session := connect(t, s, "")
	for part = range cases {
		reply := call(t, session, "bulky", nil)
		last := reply.Content[len(reply.Content)-1].(*mcp.TextContent).Text
		if !strings.Contains(last, "INCOMPLETE") || !strings.Contains(last, part) {
			t.Errorf("%s: the reply ends with %.200s", part, last)
		}
		if result := encode(reply.StructuredContent); !reply.IsError && !bytes.Contains(result, []byte(`"done":true`)) {
			t.Errorf("%s: the result is %.200s", part, result)
		}
	}
}

func TestPagesFitWholeAndLoseNothing(t *testing.T) {
	t.Parallel()
	content := strings.Repeat(strings.Repeat("<", 99)+"\n", 400)
	session := connect(t, serving(t, testkit.Folder(t, "a.txt", content)), "")
	for tool, in := range map[string]map[string]any{"vfs_read": {"path": "a.txt", "limit": 131072}, "vfs_grep": {"regex": "<+", "limit": 1000}} {
		seen := 0
		for page := (op.Page{NextOffset: -1}); page.NextOffset != 0; in["offset"] = page.NextOffset {
			reply := call(t, session, tool, in)
			result := encode(reply.StructuredContent)
			if bytes.Contains(encode(reply.Content), []byte("INCOMPLETE")) {
				t.Fatalf("a page of %s is cut", tool)
			}
			page, seen = op.Page{}, seen+bytes.Count(result, []byte(`\u003c`))
			testkit.Check(json.Unmarshal(result, &page))
		}
		if want := strings.Count(content, "<"); seen != want {
			t.Errorf("%s gives %d characters, want %d", tool, seen, want)
		}
	}
}

// Each result is heavier than the list that its tool cuts into pages.
func TestPagingReachesEveryItemOnce(t *testing.T) {
	t.Parallel()
	const items = 1000
	var files []string
	var weapons strings.Builder
	for i := range items {
		files = append(files, fmt.Sprintf("docs/%s-item%04d.txt", strings.Repeat("n", 60), i), "")
		fmt.Fprintf(&weapons, "[%s-item%04d]{ID=1;}\n", strings.Repeat("W", 90), i)
	}
	game := testkit.Folder(t, "a.ufo", testkit.UFO(files...), "b.ufo", testkit.UFO("weapons/w.tdf", weapons.String()))
	archives := t.TempDir()
	for i := range items {
		name, content := fmt.Sprintf("item%04d.ufo", i), testkit.UFO("a", "")
		if i%2 == 0 {
			name, content = strings.Repeat("&", 200)+name, "not an archive"
		}
		testkit.Write(archives, name, content)
	}
	for _, c := range []struct {
		tool, game string
		in         map[string]any
	}{
		{"vfs_find", game, map[string]any{"query": "item", "limit": 1000}},
		{"diff_defs", game, map[string]any{"a": "a.ufo", "b": "b.ufo", "markdown": true, "limit": 1000}},
		// Here only one of its two lists ends early.
		{"vfs_game_data", archives, map[string]any{"limit": 80}},
	} {
		session := connect(t, serving(t, c.game), "")
		seen := map[string]int{}
		for {
			result := string(encode(call(t, session, c.tool, c.in).StructuredContent))
			if strings.Contains(result, "INCOMPLETE") {
				t.Errorf("a page of %s is cut", c.tool)
			}
			onPage := regexp.MustCompile(`item\d{4}`).FindAllString(result, -1)
			slices.Sort(onPage)
			for _, item := range slices.Compact(onPage) {
				seen[item]++
			}
			next := regexp.MustCompile(`"next_offset":(\d+)`).FindStringSubmatch(result)
			if next == nil {
				break
			}
			c.in["offset"] = json.Number(next[1])
		}
		if len(seen) != items || slices.Max(slices.Collect(maps.Values(seen))) != 1 {
			t.Errorf("%s reaches %d of %d items, or some twice", c.tool, len(seen), items)
		}
	}
}

func TestTheEnginesWarningsAreInTheResult(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "totala1.hpi", testkit.UFO("a.txt", ""), "mayhem.gp3", testkit.UFO("unitsM/a.fbi", ""),
		"TotalA.exe", testkit.Executable("rev%s.GP3", "may%s.GP3", "31", "hem", "units", "unitsM"))
	session := connect(t, serving(t, game), "")
	for _, tool := range []string{"vfs_list", "check", "mods_list", "fingerprint"} {
		if result := encode(call(t, session, tool, nil).StructuredContent); !bytes.Contains(result, []byte(`"caveats":["warning: the install is read as`)) {
			t.Errorf("%s gives %.300s", tool, result)
		}
	}
}

func TestCheckIsKeptUntilAFileChanges(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "totala1.hpi", testkit.UFO("weapons/w.tdf", "[W]{ID=1;}"), "mod/weapons/m.tdf", "[M]{ID=2;")
	s := serving(t, game)
	session := connect(t, s, "")
	findings := func(in map[string]any) string { return string(encode(call(t, session, "check", in).StructuredContent)) }
	first := findings(map[string]any{"path": "mod"})
	kept := func() *check.Report {
		return testkit.Must(testkit.Must(s.scope.recent[0].View(t.Context(), true)).Verdict(t.Context()))
	}
	report := kept()
	if ignoring := findings(map[string]any{"path": "mod", "ignore": []string{report.Findings[0].Rule}}); ignoring == first {
		t.Error("ignore does nothing")
	}
	if again := findings(map[string]any{"path": "mod"}); again != first || kept() != report {
		t.Errorf("the check ran again, or gives %s after %s", again, first)
	}
	testkit.Write(game, "mod/weapons/m.tdf", "[M]{ID=1;}\n")
	if after := findings(map[string]any{"path": "mod"}); !strings.Contains(after, "ID 1") {
		t.Errorf("after an edit: %s", after)
	}
}

func TestNoToolRunsGit(t *testing.T) {
	t.Parallel()
	session := connect(t, serving(t, testkit.Folder(t, "mod/readme.txt", "")), "")
	for _, key := range []string{"since", "Since"} {
		result := call(t, session, "diff_defs", map[string]any{"a": "mod", key: "HEAD"})
		if said := string(encode(result.Content)); !result.IsError || !strings.Contains(said, key) {
			t.Errorf("the argument %s is not refused: %s", key, said)
		}
	}
}

func TestManyNotesCrowdOutNoFailure(t *testing.T) {
	t.Parallel()
	h := new(host)
	for i := range 3 * defaultLimit {
		h.Say(op.Note, fmt.Sprint(i))
	}
	h.Say(op.Failure, "a file is lost")
	if want := []string{"note: more of these are left out", "FAILED: a file is lost"}; !slices.Equal(h.caveats[defaultLimit:], want) {
		t.Errorf("the caveats end with %q", h.caveats[defaultLimit:])
	}
}
