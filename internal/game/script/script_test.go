package script_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

const gun = "piece base, gun;\nCreate()\n{\n\tturn gun to y-axis <-90> speed <300>;\n\tif (1 OR 2 AND 3) sleep 16380;\n}\nStop() {}\n"

func compile(text string, options bos.Options) *bos.Result {
	r := bos.Compile(bos.Source{Name: "u.bos", Text: text}, options)
	testkit.Check(r.Err())
	return r
}

// withFile gives a file of a new folder as a layer.
func withFile(t *testing.T, name, content string, use func(vfs.Layer)) {
	t.Helper()
	path := filepath.Join(testkit.Folder(t, name, content), name)
	testkit.Check(loadout.ScriptFinder{}.Each(t.Context(), []string{path}, func(g script.Group) error {
		use(g.Files[0])
		return nil
	}))
}

func TestSourcesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	commented := "// Türm\n" + gun
	for name, content := range map[string]string{
		"CRLF and Ctrl-Z": strings.ReplaceAll(commented, "\n", "\r\n") + "\x1a",
		"bare CR":         strings.ReplaceAll(commented, "\n", "\r"),
		"UTF-8's mark":    "\ufeff" + commented,
		"Windows-1252":    "// T\xfcrm\n" + strings.ReplaceAll(gun, " ", "\xa0"),
		"UTF-16":          testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(commented)),
	} {
		r := new(script.Compiler).Source(testkit.Must(script.ReadSource(filepath.Join(testkit.Folder(t, "u.bos", content), "u.bos"))))
		if !bytes.Equal(r.Bytes, compile(gun, bos.Options{}).Bytes) {
			t.Errorf("%s: %v", name, r.Diagnostics)
		}
	}
}

func TestCompare(t *testing.T) {
	t.Parallel()
	edited := func(before, after string) *bos.Result {
		return compile(strings.Replace(gun, before, after, 1), bos.Options{})
	}
	withFile(t, "u.bos", gun, func(source vfs.Layer) {
		for _, c := range []struct {
			compiled *bos.Result
			want     string
		}{
			{compile(gun, bos.Options{}), ""},
			{compile(gun, bos.Options{Dialect: bos.Scriptor}), ""},
			{compile(gun, bos.Options{Dialect: bos.Scriptor, AngleScale: 182.0444}), ""},
			{edited("}\n", "}\n#pragma banner \"Build by\"\n"), ""},
			{edited("<300>", "<300.2>"), "they first differ at line 4 of u.bos"},
			{edited("16380", "16383"), "they first differ at line 5 of u.bos"},
			{edited("sleep", "signal 1; sleep"), "they first differ at line 5 of u.bos"},
			{edited("gun;", "gun, more;"), "they have different pieces"},
			{edited("Stop", "stop"), "they have different functions"},
		} {
			if got := testkit.Must(new(script.Compiler).Compare(source, c.compiled.Script)); got.Difference != c.want {
				t.Errorf("got %q, want %q", got.Difference, c.want)
			}
		}
	})
}

func TestFit(t *testing.T) {
	t.Parallel()
	const moves = gun + "Lift() { move gun to y-axis -[2] speed [30.5]; turn gun to x-axis -<7> speed <2000>; }\n"
	fit := func(text string, shipped []byte, preferred script.Settings) script.Match {
		return testkit.Must(new(script.Compiler).Fit(bos.Source{Name: "u.bos", Text: text}, shipped, preferred))
	}
	for _, want := range []script.Settings{
		{Dialect: bos.Scriptor},
		{Dialect: bos.Scriptor, AngleScale: 182.0444, LinearScale: 81920},
		{Dialect: bos.Scriptor, AngleScale: 182.031},
		{Dialect: bos.Cavedog, LinearScale: 65536},
	} {
		shipped := compile(moves, bos.Options{Dialect: want.Dialect, AngleScale: want.AngleScale, LinearScale: want.LinearScale}).Bytes
		if got := fit(moves, shipped, script.Settings{}); !got.Exact || got.Settings != want || !bytes.Equal(got.Bytes, shipped) {
			t.Errorf("got %v (exact: %v), want %v", got.Settings, got.Exact, want)
		}
	}

	shipped := compile(moves, bos.Options{}).Bytes
	if got := fit(moves, shipped, script.Settings{Dialect: bos.Safe}); !got.Exact || got.Dialect != bos.Safe {
		t.Errorf("the preferred dialect gives way to %v", got.Settings)
	}
	if got := fit(strings.Replace(moves, "[2]", "[4]", 1), shipped, script.Settings{}); got.Exact || got.Difference != "they first differ at line 8 of u.bos" {
		t.Errorf("an edit gives %v and %q", got.Settings, got.Difference)
	}
	bannered := strings.Replace(moves, "}\n", "}\n#pragma banner \"Build by\"\n", 1)
	shipped = compile(bannered, bos.Options{}).Bytes
	if got := fit(moves, shipped, script.Settings{}); got.Exact || got.Difference != "" {
		t.Errorf("a banner gives %v and %q", got.Exact, got.Difference)
	}
	if got := fit(bannered, shipped, script.Settings{}); !got.Exact {
		t.Errorf("a source that has the banner gives %q", got.Difference)
	}
}

func TestAnUnusualLayoutIsSaid(t *testing.T) {
	t.Parallel()
	data := compile(gun, bos.Options{}).Bytes
	data[0x28]++
	if d := testkit.Must(script.Decompile("u.cob", data)); d.Exact || !strings.Contains(d.Text, "<300>") {
		t.Errorf("got %+v", d)
	}
}

func TestRunWithAModel(t *testing.T) {
	t.Parallel()
	// In a model, the front is toward -z, and a quarter turn points it west.
	shape := &model.Model{Pieces: []model.Piece{
		{Name: "Base", Parent: model.None, Vertices: make([]model.Vector, 3)},
		{Name: "flare", Offset: model.Vector{0, 2 * model.Unit, -10 * model.Unit}, Vertices: make([]model.Vector, 2)},
	}}
	const text = "piece flare, base; Where() { return get PIECE_XZ(flare); } Height() { turn base to y-axis <90> now; return get PIECE_Y(flare); }"
	withFile(t, "u.bos", text, func(l vfs.Layer) {
		calls := testkit.Must(script.ParseCalls([]string{"2: Where", "0:Where()", "Height", "9:Where"}))
		r := testkit.Must(testkit.Must(new(script.Compiler).Load(l)).Run(t.Context(), script.RunOptions{Calls: calls, Ticks: 2, Model: shape}))
		got := fmt.Sprint(r.Pieces[0].Visible, r.Pieces[1].Visible, r.Calls, r.Notes)
		want := "false true [{0 Where [] returned -10} {1 Height [] returned 131072} {2 Where [] returned -655360} {9 Where [] skipped 0}] [Where at tick 9 is skipped: the run ends at tick 2]"
		if got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})
}

func TestAFaultInACompiledScriptHasItsLine(t *testing.T) {
	t.Parallel()
	data := compile("Create() { sleep 1; while (1) {} }", bos.Options{}).Bytes
	withFile(t, "u.cob", string(data), func(l vfs.Layer) {
		r := testkit.Must(testkit.Must(new(script.Compiler).Load(l)).Run(t.Context(), script.RunOptions{Ticks: 9}))
		line := strings.Split(testkit.Must(script.Decompile("u.cob", data)).Text, "\n")[8]
		if !strings.HasPrefix(r.Fault, "u.cob (decompiled):9: in Create at tick 1") || line != "\twhile (TRUE)" || r.Ticks != 1 {
			t.Errorf("the fault is %q, and line 9 is %q", r.Fault, line)
		}
	})
}
