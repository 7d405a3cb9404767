package convert_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

// walker is written as the game's scripts are: walk does nothing until StartMoving has run.
const walker = `
piece hull, gun;
static-var moving;
walk() {
	if (moving) { turn gun to x-axis <20> now; hide gun; sleep 200; turn gun to x-axis <-20> now; show gun; sleep 200; }
}
Pace() { while (1) { call-script walk(); if (!moving) { sleep 100; } } }
Create() { start-script Pace(); }
StartMoving() { moving = 1; }
Aim(heading, pitch) { turn gun to y-axis heading now; turn gun to x-axis pitch now; turn gun to z-axis pitch * 2 now; move gun to x-axis 131072 now; move gun to z-axis 65536 now; }
Nothing() { }
`

func withScript(t testing.TB, source string) *convert.Converter {
	compiled := bos.Compile(bos.Source{Name: "tank.bos", Text: source}, bos.Options{})
	testkit.Check(compiled.Err())
	m := tank()
	m.Pieces[1].Name, m.Pieces = "gun", m.Pieces[:2]
	return withModel(t, m, "scripts/tank.cob", string(compiled.Bytes))
}

// channels reads the first animation of a .gltf, by what each channel changes.
func channels(data []byte) map[string][]float32 {
	var doc struct {
		Animations []struct {
			Channels []struct{ Target struct{ Path string } }
			Samplers []struct{ Output int }
		}
		Accessors   []struct{ BufferView int }
		BufferViews []struct{ ByteOffset, ByteLength int }
		Buffers     []struct{ URI string }
	}
	testkit.Check(json.Unmarshal(data, &doc))
	_, encoded, _ := strings.Cut(doc.Buffers[0].URI, ",")
	bin, values := testkit.Must(base64.StdEncoding.DecodeString(encoded)), map[string][]float32{}
	for i, c := range doc.Animations[0].Channels {
		view := doc.BufferViews[doc.Accessors[doc.Animations[0].Samplers[i].Output].BufferView]
		values[c.Target.Path] = make([]float32, view.ByteLength/4)
		testkit.Must(binary.Decode(bin[view.ByteOffset:], binary.LittleEndian, values[c.Target.Path]))
	}
	return values
}

func TestWalkIsOneCycle(t *testing.T) {
	t.Parallel()
	got := channels(export(t, withScript(t, walker), "x.gltf", "Walk")["x.gltf"])
	const ticks = 13 // two sleeps of six, and one for the caller to wake
	scale := got["scale"]
	if len(got["rotation"]) != 4*(ticks+1) || len(scale) != 3*(ticks+1) || scale[0] != scale[3*ticks] || scale[0] == scale[3*(ticks/2+1)] {
		t.Errorf("got %v", got)
	}
}

// Importing a node that is placed as an animation ends must give what the renderer draws for that pose.
func TestAnimationPlacesPiecesAsTheRendererDoes(t *testing.T) {
	t.Parallel()
	c := withScript(t, walker)
	data := export(t, c, "x.gltf", "Aim(8192, 4096)")["x.gltf"]
	got := channels(data)
	var doc map[string]any
	testkit.Check(json.Unmarshal(data, &doc))
	gun := doc["nodes"].([]any)[1].(map[string]any)
	gun["rotation"], gun["translation"] = got["rotation"][len(got["rotation"])-4:], got["translation"][len(got["translation"])-3:]
	placed, _ := imported(t, c, alone("x.gltf", testkit.Must(json.Marshal(doc))))

	pose := mesh.Pose{Move: mesh.Vector{2, 0, 1}, Turn: mesh.Vector{math.Pi / 8, math.Pi / 4, math.Pi / 4}}
	was := tank().Pieces[1]
	for _, v := range was.Vertices {
		want := pose.Apply(mesh.FromModel(v)).Add(mesh.FromModel(was.Offset))
		near := func(v model.Vector) bool {
			return mesh.FromModel(v).Add(mesh.FromModel(placed.Pieces[1].Offset)).Sub(want).Length() < 0.001
		}
		if !slices.ContainsFunc(placed.Pieces[1].Vertices, near) {
			t.Errorf("no vertex is at %v", want)
		}
	}
}

func TestCallsThatCannotBeBaked(t *testing.T) {
	t.Parallel()
	c := withScript(t, walker)
	for call, want := range map[string]string{"Nothing": "moves, shows and hides nothing", "Run": "it has walk, Pace, Create"} {
		_, err := c.ExportModel(t.Context(), layer(c, "tank.3do"), "x.glb", convert.ExportOptions{Animate: []string{call}})
		testkit.WantError(t, err, want)
	}
}

func TestUnitThatDrivesHasNoWalk(t *testing.T) {
	t.Parallel()
	c := withScript(t, "piece hull, gun; StartMoving() { spin gun around y-axis speed <90>; }")
	_, err := c.ExportModel(t.Context(), layer(c, "tank.3do"), "x.glb", convert.ExportOptions{Animate: []string{"walk"}})
	testkit.WantError(t, err, "no such function; it has StartMoving")
}

func TestPhotographShowsTheUnitAsItsScriptLeavesIt(t *testing.T) {
	t.Parallel()
	photograph := func(create string) []byte {
		c := withScript(t, "piece hull, gun; Create() { "+create+" }")
		compiled := testkit.Must(fs.ReadFile(c.Renderer.FS, "scripts/tank.cob"))
		return pngOf(testkit.Must(c.Photograph(t.Context(), layer(c, "tank.3do"), compiled, 30)))
	}
	plain, hidden := photograph(""), photograph("hide gun;")
	if bytes.Equal(plain, hidden) || !bytes.Equal(hidden, photograph("turn gun to y-axis <90> now; sleep 900; hide gun;")) {
		t.Error("the script's pose is not what is drawn")
	}
}
