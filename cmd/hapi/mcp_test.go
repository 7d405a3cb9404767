package main

import (
	"context"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/testkit"
)

type args = map[string]any

func TestMCP(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"stdio", "http"} {
		t.Run(transport, func(t *testing.T) {
			u := newUser(t, "work/mod/weapons/w.tdf", "[W] { ID=1; name=Mine; }", "work/zip.ufo", "PK\x03\x04", "secret/s.ufo", testkit.UFO("s", "secret"),
				"game/a/twin.txt", "a", "game/b/twin.txt", "b").withDemo()
			linked := os.Symlink(u.path("secret"), u.path("work/link")) == nil && os.Symlink(u.path("secret/s.ufo"), u.path("game/s.ufo")) == nil
			u.hapi("ctx", "add", "game", "--alias", "saved")
			flags := []string{"mcp", "--game-data", "ta=game", "--mount", "work"}
			var link mcp.Transport = &mcp.CommandTransport{Command: u.command(binary, flags...)}
			if transport == "http" {
				address := u.serve(u.command(binary, append(flags, "--http", "0")...), "http://")
				link = &mcp.StreamableClientTransport{Endpoint: address}
				u.refusesStrangers(address)
			}
			a := u.connect(link)
			session, call := a.session, a.call
			call(true, "hpi_info", args{"path": "zip.ufo"}, "ZIP", "would mount: no")
			call(true, "hpi_info", args{"path": u.path("secret/s.ufo")}, "outside")
			call(true, "hpi_info", args{"path": 5})
			call(true, "vfs_read", args{"path": "../secret/s.ufo"}, "outside")
			call(true, "vfs_read", args{"path": "twin.txt"}, "a/twin.txt, b/twin.txt")
			call(true, "defs", args{"kind": "units", "game_data": "other"}, "can be: ta")
			call(true, "hpi_pack", args{"path": "mod", "output": u.path("game/x.ufo")}, "may write")
			if linked {
				call(true, "hpi_list", args{"path": u.path("work/link/s.ufo")}, "outside")
				call(true, "hpi_pack", args{"path": "mod", "output": "link/x.ufo"}, "may write")
				call(false, "vfs_stat", args{"path": "s"}, `"not_found":true`)
			}
			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := session.CallTool(cancelled, &mcp.CallToolParams{Name: "check"}); err == nil {
				t.Error("a cancelled call succeeds")
			}
			call(false, "hpi_info", args{"path": "homemade.ufo"}, "TA 3.1c would mount: no", `"total_files":1`)
			call(false, "hpi_list", args{"path": "TOTALA1.hpi", "pattern": "*.fbi", "limit": 2, "offset": 1}, "heron.fbi", `"matched":6`, `"next_offset":3`, "would mount: yes")
			call(false, "hpi_extract_file", args{"path": "scouts.ufo", "entry": "stilt.fbi", "output": "out/s.fbi"}, "bytes_written")
			call(true, "hpi_extract_file", args{"path": "scouts.ufo", "entry": "ferret.fbi", "output": "out/s.fbi"}, "overwrite")
			u.want(u.read("work/out/s.fbi"), "STILT")
			call(false, "hpi_pack", args{"path": "mod", "output": "m.ufo", "level": "best"}, `"files":1`)
			call(false, "vfs_game_data", nil, "mount_order", "no Cavedog copyright trailer")
			call(false, "vfs_find", args{"query": "badg"}, `"virtual_path":"units/badger.fbi"`, `"total":5`)
			call(false, "vfs_list", args{"path": "weapons"}, "popgun.tdf")
			call(false, "vfs_stat", args{"path": "badger.fbi"}, `"active_source":"heavy-tanks.ufo"`)
			call(false, "vfs_read", args{"path": "badger.fbi", "offset": 1, "limit": 8}, `"text":"UNITINFO"`, `"next_offset":9`)
			call(false, "vfs_read", args{"path": "mod/weapons/w.tdf"}, "Mine")
			call(false, "vfs_grep", args{"regex": "UnitName", "limit": 1}, `"line":3`, `"next_offset":1`)
			call(false, "vfs_conflicts", nil, `"loser":"totala1.hpi"`)
			call(false, "defs", args{"kind": "units", "name": "stilt"}, "silently drops")
			call(false, "refs", args{"name": "badger"}, "TWIN_CANNON")
			call(false, "check", nil, "unit-copyright")
			call(false, "check", args{"path": "m.ufo"}, "loses ID 1", `"errors":1`)
			call(false, "diff", args{"a": "m.ufo", "b": "mod"}, `"unchanged":1`)
			call(false, "preview", args{"path": "Twin Isles.tnt", "view": "map"}, "image/png", "iVBOR")
			call(false, "preview", args{"path": "palm"}, "iVBOR")
			call(false, "engine", nil, `"kind":"archives"`, `"doubts":[]`)
			call(false, "engine_save", args{"output": "engine.json"}, "3.1c")
			u.callScriptTools(call)
			call(false, "ctx_list", nil, `"alias":"saved"`)
			call(false, "ctx_current", nil, `"game":"totala"`)
		})
	}
	u := newUser(t)
	u.want(u.run(1, binary, "mcp", "--http", "0.0.0.0:0"), "not a loopback address")
}

// refusesStrangers sends our own server the headers that another site's page would cause.
func (u user) refusesStrangers(address string) {
	for header, value := range map[string]string{"Host": "example.test", "Origin": "http://example.test", "Sec-Fetch-Site": "cross-site"} {
		r := testkit.Must(http.NewRequestWithContext(u.Context(), http.MethodPost, address, nil))
		if r.Header.Set(header, value); header == "Host" {
			r.Host = value
		}
		answer, err := http.DefaultClient.Do(r)
		testkit.Check(err)
		if testkit.Check(answer.Body.Close()); answer.StatusCode != http.StatusForbidden {
			u.Errorf("a foreign %s gives %s", header, answer.Status)
		}
	}
}

func TestAnAssistantMendsAnArchive(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/cut.ufo", strings.TrimSuffix(testkit.UFO("a.txt", "a", "b.txt", "b"), "Entertainment"), "secret/s.txt", "classified")
	a := u.assistant("--mount", "work")
	a.call(false, "hpi_repair", args{"path": "cut.ufo", "output": "whole.ufo"}, "restored the trailer")
	a.call(false, "hpi_mv", args{"target": "whole.ufo", "from": "a.txt", "to": "docs/"}, "docs/a.txt")
	a.call(false, "hpi_rm", args{"target": "whole.ufo", "patterns": []string{"b.txt"}}, `"applied":true`)
	a.call(false, "hpi_repack", args{"sources": []string{"whole.ufo"}, "output": "small.ufo", "method": "zlib"})
	a.call(false, "hpi_verify", args{"paths": []string{"small.ufo"}}, `"ok":true`, `"files":1`)
	a.call(false, "hpi_extract", args{"path": "small.ufo", "output": "out"})
	u.want(u.read("work/out/docs/a.txt"), "a")
	if testkit.Symlink(u.path("secret"), u.path("work/out/link")) {
		a.call(true, "hpi_repack", args{"sources": []string{"out"}, "output": "leak.ufo"}, "link")
	}
}
