package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/testkit"
)

const threeCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"

func readOBJ(t *testing.T, text string, files folder) *scene.Scene {
	t.Helper()
	s, err := scene.ReadOBJ([]byte(text), files.open)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// painted returns a triangle in the material m of a library.
func painted(t *testing.T, statements string, files folder) *scene.Scene {
	t.Helper()
	files["x.mtl"] = "newmtl unused\nmap_Kd missing.png\nnewmtl m\n" + statements
	return readOBJ(t, "mtllib x.mtl\n"+threeCorners+"usemtl m\nf 1/1/1 2/2/1 3/3/1\n", files)
}

func TestOBJGroupsAreNodesOnlyWithoutObjects(t *testing.T) {
	t.Parallel()
	for statements, want := range map[string]string{
		"o hull|g top|g hull_red|f|g off|f|o flare|o gun|g off|f": "hull:2 flare:0 gun:1 ",
		"g default|g hull|f|g default|g gun|f|g hull|f":           "hull:2 gun:1 ",
		"f|g flare|p 1": ":1 flare:0 ",
	} {
		text := strings.ReplaceAll(strings.ReplaceAll(statements+"|", "f|", "f 1 2 3|"), "|", "\r\n")
		got := ""
		for _, n := range readOBJ(t, threeCorners+text, nil).Nodes {
			got += fmt.Sprintf("%s:%d ", n.Name, len(n.Faces))
		}
		if got != want {
			t.Errorf("%s: got %s", statements, got)
		}
	}
}

func TestOBJColoursAreLinear(t *testing.T) {
	t.Parallel()
	for statements, want := range map[string]string{"Kd 0.214041 0 1\nd 0.25": "[0.5 0 1 0.25]", "Kd\t0.214041": "[0.5 0.5 0.5 1]"} {
		if got := rounded(painted(t, statements, folder{}).Materials[0].Color[:]...); got != want {
			t.Errorf("%q: got %s", statements, got)
		}
	}
	_, library := (&scene.Scene{Materials: []scene.Material{{Color: [4]float64{0.5, 0, 1, 1}}}}).OBJ("x.mtl", nil)
	if !strings.Contains(string(library), "Kd 0.21404") {
		t.Errorf("wrote %s", library)
	}
}

func TestOBJTextureOptions(t *testing.T) {
	t.Parallel()
	for options, want := range map[string]string{
		"":                                    "[0 1][1 1][0 0]",
		"-s 2 2 1":                            "[0 1][2 1][0 -1]",
		"-o 0.25 0.5 0 -s 2 -bm 1 -blendu on": "[0.25 0.5][2.25 0.5][0.25 -0.5]",
		"-clamp on -mm 0 1":                   "[0 1][1 1][0 0]",
	} {
		s := painted(t, "map_Kd "+options+" my  skin.png\nKd 0.8 0.8 0.8", folder{"my  skin.png": "image"})
		m, got := s.Materials[0], uvsOf(s.Nodes[0].Faces[0])
		if got != want || string(m.Image) != "image" || m.Color != scene.White || (m.Wrap[1] == scene.Clamp) != strings.Contains(options, "clamp") {
			t.Errorf("%q: got %s and %+v", options, got, m)
		}
	}
}

func TestAbsolutePathIsLookedForNearTheModel(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{`C:\Users\Zoë\art\x.png`, "/home/zoe/art/x.png", `\\server\share\art\x.png`} {
		for _, place := range []string{"x.png", "art/x.png", "../art/x.png"} {
			if got := painted(t, "map_Kd "+typed, folder{place: "image"}).Materials[0].Image; string(got) != "image" {
				t.Errorf("%s at %s: got %q", typed, place, got)
			}
		}
	}
	if got := painted(t, "map_Kd /art/x.png", folder{"/art/x.png": "named", "x.png": "near"}).Materials[0].Image; string(got) != "named" {
		t.Errorf("got %q", got)
	}
}

func TestOBJEmptyMaterialSlot(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"", "(null)", "None"} {
		text := "mtllib x.mtl\n" + threeCorners + "usemtl m\nf 1 2 3\nusemtl " + name + "\nf -3 -2 -1\n"
		if faces := readOBJ(t, text, folder{"x.mtl": "newmtl m"}).Nodes[0].Faces; faces[0].Material != 0 || faces[1].Material != scene.None {
			t.Errorf("%q: got %+v", name, faces)
		}
	}
}

func TestConcaveFaceIsCutWithinItsOutline(t *testing.T) {
	t.Parallel()
	for area, corners := range map[float64][]string{
		3: {"2 1", "1 1", "1 2", "0 2", "0 0", "2 0"},
		4: {"4 0", "1 1", "0 4", "0 0"},
		7: {"0 0", "3 0", "3 3", "2 3", "2 1", "1 1", "1 3", "0 3", "0 2"},
	} {
		for start := range corners {
			vertices, face := "", "f"
			for i := range corners {
				vertices, face = vertices+"v "+corners[(start+i)%len(corners)]+" 5\n", fmt.Sprint(face, " ", i+1)
			}
			total := 0.0
			for _, f := range readOBJ(t, vertices+face, nil).Nodes[0].Faces {
				total += facing(f)[2]
				if len(f.Corners) != 3 || facing(f)[2] < 0 {
					t.Errorf("%v from %d: got %+v", corners, start, f)
				}
			}
			if total != area {
				t.Errorf("%v from %d: the area is %g", corners, start, total)
			}
		}
	}
}

func TestExportedOBJKeepsItsTreeAndQuads(t *testing.T) {
	t.Parallel()
	const text = "o a\n#origin 1 0 0 parent -1\no b\n#origin 1 2 0 parent 0\nv 5 2 0\nv 2 3 0\nv 1 6 0\nv 1 2 0\nf 1 2 3 4\n"
	if got := outline(readOBJ(t, text, nil)); got != "a^-1@[1 0 0]; b^0@[0 2 0] [4 0 0][1 1 0][0 4 0][0 0 0]" {
		t.Errorf("got %s", got)
	}
}

func TestRepeatedLibraryIsReadOnce(t *testing.T) {
	t.Parallel()
	reads := 0
	s := testkit.Must(scene.ReadOBJ([]byte(strings.Repeat("mtllib x.mtl\nusemtl m\n", 1000)), func(string) ([]byte, error) {
		reads++
		return []byte("newmtl m\nmap_Kd x.png"), nil
	}))
	if reads != 2 || len(s.Materials) != 1 {
		t.Errorf("%d reads, %d materials", reads, len(s.Materials))
	}
}

func numbered(format string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestBadOBJIsRefused(t *testing.T) {
	t.Parallel()
	files := folder{"many.mtl": numbered("newmtl %d\n", 65_537), "empty.mtl": "", "far.mtl": "newmtl m\nmap_Kd D:/art/x.png", "bare.mtl": "map_Kd -s 1 1"}
	zigzag := numbered("v %d 0 0\nv %[1]d.5 1 0\n", 200) + "v 0 9 0\nf" + numbered(" %d", 402)[2:]
	for want, text := range map[string]string{
		`line 1: "1,5" is not a number`:       "v 1,5 0 0",
		"it needs 3 numbers":                  "v 1 2",
		`no vertex or texture coordinate "4"`: threeCorners + "f 1 2 4",
		`defines the material "red"`:          "usemtl red",
		"put x.png with the model":            "mtllib far.mtl\nusemtl m",
		"names no file":                       "mtllib bare.mtl",
		"only a file's path":                  "mtllib https://example.invalid/x.mtl",
		"parent N":                            "o a\n#origin 0 0 0 parent 0",
		"65536 objects":                       strings.Repeat("o\n", 65_537),
		"65536 materials":                     "mtllib many.mtl",
		"1000000 vertices":                    strings.Repeat("vt 0 0\n", 1_000_001),
		"200000 triangles":                    threeCorners + "f" + strings.Repeat(" 1", 200_003),
		"256 corners":                         zigzag,
		"256 MiB":                             numbered("mtllib %d/../empty.mtl\n", 65_537),
	} {
		_, err := scene.ReadOBJ([]byte(text), files.open)
		testkit.WantError(t, err, want)
	}
}
