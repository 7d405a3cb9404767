package convert_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/testkit"
)

// tank has every kind of face and of piece.
func tank() *model.Model {
	hull := sample.Box{Name: "hull", Texture: "Steel", Low: [3]int{-4, 0, -6}, High: [3]int{5, 3, 7}, Taper: 1}.Piece()
	hull.Parent, hull.Selection, hull.Offset = model.None, 5, model.Vector{1, 2, 3}
	hull.Faces[0].Texture = "lost"
	gun := sample.Box{Name: "gün", Color: 10, Low: [3]int{-1, 0, -9}, High: [3]int{1, 1, 0}}.Piece()
	gun.Offset = model.Vector{model.Unit, 3 * model.Unit, -2 * model.Unit}
	gun.Faces[1].Corners = gun.Faces[1].Corners[:3]
	flare := model.Piece{Name: "flare", Parent: 1, Selection: model.None, Offset: model.Vector{0, 0, -9 * model.Unit}, Vertices: []model.Vector{{}}}
	wake := model.Piece{Name: "wake", Selection: model.None, Vertices: []model.Vector{{}, {0, 0, 4 * model.Unit}}}
	return &model.Model{Pieces: []model.Piece{hull, gun, flare, wake}}
}

var steel = string(sample.GAF(sample.Sequence{Name: "steel", Frames: []sample.Frame{
	{Image: &image.Paletted{Pix: []byte{red, green, blue, white}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}},
}}))

func withModel(t testing.TB, m *model.Model, pairs ...string) *convert.Converter {
	return inGame(t, append(pairs, "objects3d/tank.3do", string(testkit.Must(model.Encode(m))), "textures/a.gaf", steel)...)
}

func export(t testing.TB, c *convert.Converter, target string, animate ...string) folder {
	t.Helper()
	out, err := c.ExportModel(t.Context(), layer(c, "tank.3do"), target, convert.ExportOptions{Animate: animate})
	if err != nil {
		t.Fatal(err)
	}
	return filesOf(out)
}

// imported returns the model, and its new textures or nil.
func imported(t testing.TB, c *convert.Converter, s convert.Source) (*model.Model, *gaf.File) {
	t.Helper()
	out, err := c.ImportModel(t.Context(), s, "objects3d/new.3do", convert.ImportOptions{})
	if err != nil {
		t.Fatal(err)
	}
	m := testkit.Must(model.Decode(out.Files[0].Data))
	if len(out.Files) == 1 {
		return m, nil
	}
	if want := filepath.Join("textures", "new.gaf"); out.Files[1].Path != want {
		t.Errorf("the textures are in %s", out.Files[1].Path)
	}
	return m, testkit.Must(gaf.Decode(out.Files[1].Data))
}

// shape describes what the game makes of a model, whatever the order of its vertices and faces.
func shape(m *model.Model) string {
	var lines []string
	for _, piece := range m.Pieces {
		var faces []string
		for i, f := range piece.Faces {
			var corners []string
			for _, n := range f.Corners {
				corners = append(corners, fmt.Sprint(piece.Vertices[n]))
			}
			look := mesh.LookOf(&piece, i)
			if look != mesh.Textured {
				first := slices.Index(corners, slices.Min(corners))
				corners, f.Texture = slices.Concat(corners[first:], corners[:first]), ""
			}
			faces = append(faces, fmt.Sprint(look, f.Texture, f.Color, corners))
		}
		slices.Sort(faces)
		if len(faces) == 0 {
			faces = []string{fmt.Sprint(piece.Vertices)}
		}
		lines = append(lines, fmt.Sprint(piece.Name, piece.Parent, piece.Offset, "\n  ", strings.Join(faces, "\n  ")))
	}
	return strings.Join(lines, "\n")
}

// withoutExtras is a .gltf as an editor that keeps nothing of hapi's would save it.
func withoutExtras(data []byte) []byte {
	return regexp.MustCompile(`"hapi_(original|mark)"`).ReplaceAll(data, []byte(`"other"`))
}

func TestExportedModelComesBackWhole(t *testing.T) {
	t.Parallel()
	want := tank()
	want.Pieces[1].Vertices = append(want.Pieces[1].Vertices, model.Vector{1<<30 + 1, 5, 5})
	want.Pieces[1].Faces = append(want.Pieces[1].Faces,
		model.Face{Corners: []uint16{0, 1, 8}, Flags: model.Colored}, model.Face{Corners: []uint16{0, 1, 2}, Texture: "steel"}, model.Face{Corners: []uint16{3}})
	// An OBJ's image is known for the game's only by the install.
	for target, into := range map[string]*convert.Converter{"x.glb": mount(t, t.TempDir()), "x.gltf": mount(t, t.TempDir()), "x.obj": withModel(t, want)} {
		got, textures := imported(t, into, export(t, withModel(t, want), target).source(target))
		if !reflect.DeepEqual(got, want) || textures != nil {
			t.Errorf("%s: got %+v, %v", target, got, textures)
		}
	}
}

func TestMeshAloneGivesTheSameShape(t *testing.T) {
	t.Parallel()
	c := withModel(t, tank())
	gltf := export(t, c, "x.gltf")
	gltf["x.gltf"] = withoutExtras(gltf["x.gltf"])
	obj := export(t, c, "x.obj")
	obj["x.obj"] = bytes.ReplaceAll(obj["x.obj"], []byte("#hapi_original"), []byte("#"))
	for name, files := range map[string]folder{"x.gltf": gltf, "x.obj": obj} {
		if got, textures := imported(t, c, files.source(name)); shape(got) != shape(tank()) || textures != nil {
			t.Errorf("%s: got\n%s\nwant\n%s", name, shape(got), shape(tank()))
		}
	}
}

func TestEditsWinOverWhatWasStored(t *testing.T) {
	t.Parallel()
	c := withModel(t, tank())
	text := string(export(t, c, "x.gltf")["x.gltf"])
	edited := func(pattern, with string) *model.Model {
		m, _ := imported(t, c, alone("x.gltf", []byte(regexp.MustCompile(pattern).ReplaceAllString(text, with))))
		return m
	}
	m := edited(`"name": "gün",(\s+"children")`, `"name": "gun", "scale": [2, 2, 2],$1`)
	if !slices.Contains(m.Pieces[1].Vertices, model.Vector{2 * model.Unit, 0, -18 * model.Unit}) || m.Pieces[2].Offset[2] != -18*model.Unit {
		t.Errorf("after scaling: %s", shape(m))
	}
	m = edited(`("color_10",\s+"pbrMetallicRoughness": \{\s+"baseColorFactor": \[\s+)0`, `${1}1`)
	if m.Pieces[1].Faces[0].Color != red {
		t.Errorf("after painting: %s", shape(m))
	}
}

func TestRepaintedTextureBecomesANewOne(t *testing.T) {
	t.Parallel()
	c := withModel(t, tank())
	files := export(t, c, "x.obj")
	picture := toImage(files["x_Steel.png"])
	picture.Set(0, 0, color.Black)
	files["x_Steel.png"] = pngOf(picture)
	m, textures := imported(t, c, files.source("x.obj"))
	if got := outline(textures); got != fmt.Sprintf("new_0: 10[ 0 %d %d %d ]; ", green, blue, white) || !strings.Contains(shape(m), "new_0") {
		t.Errorf("got %s", got)
	}
}

func TestSecondImportLosesNoTexture(t *testing.T) {
	t.Parallel()
	plain := func(name string, index byte) sample.Sequence {
		return sample.Sequence{Name: name, Frames: []sample.Frame{{Image: &image.Paletted{Pix: bytes.Repeat([]byte{index}, 4), Stride: 2, Rect: image.Rect(0, 0, 2, 2)}}}}
	}
	m := tank()
	m.Pieces[0].Faces[0].Texture = "new_7"
	c := withModel(t, m, "textures/new.gaf", string(sample.GAF(plain("new_7", red), plain("rust", blue))))
	got, textures := imported(t, c, export(t, c, "x.glb").source("x.glb"))
	if want := "new_7: 0[ 196 196 196 196 ]; rust: 0[ 21 21 21 21 ]; new_0: 10[ 196 196 196 196 ]; "; outline(textures) != want || got.Pieces[0].Faces[0].Texture != "new_0" {
		t.Errorf("got %s and %s", outline(textures), shape(got))
	}
}

func TestImportAddsToTheTexturesOnDisk(t *testing.T) {
	t.Parallel()
	plain := func(name string) sample.Sequence {
		return sample.Sequence{Name: name, Frames: []sample.Frame{{Image: indexedRow(nil, 1), Packed: true}}}
	}
	using := func(textures ...string) string {
		var boxes []sample.Box
		for _, name := range textures {
			boxes = append(boxes, sample.Box{Texture: name, High: [3]int{1, 1, 1}})
		}
		return string(testkit.Model(boxes...))
	}
	old := sample.GAF(plain("rust"), plain("new_0"), plain("NEW_1"), plain("new_2"), plain("new_3"))
	dir := testkit.Folder(t, "textures/new.gaf", string(old),
		"objects3d/new.3do", using("rust", "new_0", "new_1", "new_3"), "objects3d/wreck.3do", using("new_1"))
	c := inGame(t, "objects3d/heap.3do", using("new_3"))
	target, options := filepath.Join(dir, "objects3d", "new.3do"), convert.ImportOptions{OnDisk: convert.Anywhere}
	was := testkit.Must(gaf.Decode(old)).Sequences
	for range 2 {
		out := testkit.Must(c.ImportModel(t.Context(), atlas().source("x.obj"), target, options))
		got := testkit.Must(gaf.Decode(out.Files[1].Data)).Sequences
		if want := []gaf.Sequence{was[0], was[2], was[3], was[4]}; len(got) != 7 || !reflect.DeepEqual(got[:4], want) {
			t.Fatalf("got %s", outline(&gaf.File{Sequences: got}))
		}
		if used := testkit.Must(model.Textures(out.Files[0].Data)); fmt.Sprint(used) != "[new_0 new_4 new_5]" {
			t.Errorf("the model uses %s", used)
		}
		testkit.Write(dir, "objects3d/new.3do", string(out.Files[0].Data), "textures/new.gaf", string(out.Files[1].Data))
	}
	testkit.Write(dir, "textures/new.gaf", "damaged")
	_, err := c.ImportModel(t.Context(), atlas().source("x.obj"), target, options)
	testkit.WantError(t, err, "new.gaf cannot be kept")
}

func toImage(data []byte) *image.RGBA { return testkit.Must(convert.ReadPicture(data)).(*image.RGBA) }

// atlas is a model as an artist would make it: two squares side by side that face the front, in triangles,
// and one triangle more, all mapped onto one image of 4 x 2.
func atlas() folder {
	img := image.NewPaletted(image.Rect(0, 0, 4, 2), colors.Colors())
	img.Pix = []byte{red, green, 9, 20, blue, white, 21, 22}
	return folder{
		"skin.png": pngOf(img),
		"a b.mtl":  []byte("newmtl skin\r\nKd 0.8 0.8 0.8\r\nmap_Kd skin.png\r\n"),
		"x.obj": []byte(`mtllib a b.mtl
v 0 0 0
v 10 0 0
v 20 0 0
v 0 10 0
v 10 10 0
v 20 10 0
vt 0 0
vt 0.5 0
vt 1 0
vt 0 1
vt 0.5 1
vt 1 1
usemtl skin
o wall
f 1/1 2/2 5/5
f 2/2 3/3 6/6
f 1/1 5/5 4/4
f 2/2 6/6 5/5
o fin
f -6/1 -5/2 -2/5
`),
	}
}

func TestTooManyTexturesAreRefusedAsSuch(t *testing.T) {
	t.Parallel()
	const side = 190
	noise := image.NewPaletted(image.Rect(0, 0, side+1, side+1), colors.Colors())
	noise.Pix = testkit.Noise(1, len(noise.Pix))
	var obj strings.Builder
	obj.WriteString("mtllib x.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n")
	for i := range side * side {
		u, v, step := float64(i%side)/(side+1), float64(i/side)/(side+1), 2.0/(side+1)
		fmt.Fprintf(&obj, "vt %g %g\nvt %g %[2]g\nvt %[3]g %g\nvt %[1]g %[4]g\nf 1/-4 2/-3 3/-2 4/-1\n", u, v, u+step, v+step)
	}
	files := folder{"x.obj": []byte(obj.String()), "x.mtl": []byte("newmtl skin\nmap_Kd skin.png\n"), "skin.png": pngOf(noise)}
	_, err := inGame(t).ImportModel(t.Context(), files.source("x.obj"), "objects3d/new.3do", convert.ImportOptions{})
	testkit.WantError(t, err, "more textures than a GAF's limit of 32767")
}

func TestTrianglesAreJoinedAndTheImageIsCut(t *testing.T) {
	t.Parallel()
	c := inGame(t)
	m, textures := imported(t, c, atlas().source("x.obj"))
	if got, want := outline(textures), fmt.Sprintf("new_0: 10[ %d %d %d %d ]; new_1: 10[ 9 20 21 22 ]; ", red, green, blue, white); !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	var got []string
	for _, p := range testkit.Must(mesh.Polygons(m, nil)) {
		got = append(got, fmt.Sprint(p.Texture, p.Corners))
	}
	// Each starts at the top left, and runs clockwise as seen from the front.
	want := []string{
		"new_0[[0 10 0] [10 10 0] [10 0 0] [0 0 0]]", "new_1[[10 10 0] [20 10 0] [20 0 0] [10 0 0]]", "new_2[[10 10 0] [10 0 0] [0 0 0] [0 0 0]]",
	}
	if !slices.Equal(got, want) || m.Pieces[0].Name != "base" || m.Pieces[2].Parent != 0 {
		t.Errorf("got %q in %+v", got, m.Pieces)
	}
	for _, note := range []string{"1 textured triangle found no partner", "under a new piece", "no selection face"} {
		if !strings.Contains(strings.Join(c.Notes, "\n"), note) {
			t.Errorf("%q lacks %q", c.Notes, note)
		}
	}
}

func TestBentAndHollowPairsStayTriangles(t *testing.T) {
	t.Parallel()
	for fourth, faces := range map[string]int{"0 10 0": 1, "0 10 9": 2, "-9 -5 0": 2} {
		obj := "v 0 0 0\nv 10 0 0\nv 10 10 0\nv " + fourth + "\nf 1 2 3\nf 1 3 4\n"
		if m, _ := imported(t, inGame(t), alone("x.obj", []byte(obj))); len(m.Pieces[0].Faces) != faces {
			t.Errorf("with %s: %s", fourth, shape(m))
		}
	}
}

func TestOBJOfTheFirstReleaseKeepsItsColours(t *testing.T) {
	t.Parallel()
	const obj = "mtllib x.mtl\no a\n#origin 0 0 0 parent -1\nv 0 0 0\nv 9 0 0\nv 0 9 0\nusemtl %s\nf 1 2 3\n"
	const tan, light = 16 + 3*36 + 2*6 + 1, 16 + 4*36 + 3*6 + 2
	for name, want := range map[string]uint32{fmt.Sprint("color_", tan): tan, "paint": light} {
		files := folder{"x.obj": fmt.Appendf(nil, obj, name), "x.mtl": []byte("newmtl " + name + "\nKd 0.6 0.4 0.2\nKs 0 0 0\nd 1\n")}
		if m, _ := imported(t, inGame(t), files.source("x.obj")); m.Pieces[0].Faces[0].Color != want {
			t.Errorf("%s: got %s, want %d", name, shape(m), want)
		}
	}
}

func TestAbsoluteImagePathIsReadOnlyWhereAllowed(t *testing.T) {
	t.Parallel()
	files := atlas()
	elsewhere := filepath.Join(testkit.Folder(t, "far.png", string(files["skin.png"])), "far.png")
	files["a b.mtl"] = []byte("newmtl skin\nmap_Kd " + elsewhere)
	try := func(allowed func(string) bool) error {
		_, err := inGame(t).ImportModel(t.Context(), files.source("x.obj"), filepath.Join(t.TempDir(), "x.3do"), convert.ImportOptions{OnDisk: allowed})
		return err
	}
	if err := try(convert.Anywhere); err != nil {
		t.Error(err)
	}
	testkit.WantError(t, try(nil), "put far.png with the model")
	testkit.WantError(t, try(func(path string) bool { return filepath.Base(path) != "far.png" }), "put far.png with the model")
}

func TestBadModelsAreRefused(t *testing.T) {
	t.Parallel()
	c := withModel(t, tank())
	good := string(export(t, c, "x.gltf")["x.gltf"])
	spoil := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(good, with) }
	for want, text := range map[string]string{
		"not a glTF":            "<html>",
		"cut short":             string(export(t, c, "x.glb")["x.glb"][:500]),
		"KHR_draco":             spoil(`"scene": 0`, `"extensionsRequired": ["KHR_draco_mesh_compression"]`),
		"cycle":                 spoil(`"name": "flare"`, `"children": [0]`),
		"outside its buffer":    spoil(`"count": 6`, `"count": 4000000000`),
		"only a file's path":    spoil(`"data:[^"]*"`, `"https://example.invalid/x.bin"`),
		"x.bin: file does not":  spoil(`"data:[^"]*"`, `"x.bin"`),
		"past the limit of 327": spoil(`"name": "hull",(\s+"children")`, `"scale": [1e9, 1, 1],$1`),
	} {
		_, err := c.ImportModel(t.Context(), alone("x.gltf", []byte(text)), "a.3do", convert.ImportOptions{})
		testkit.WantError(t, err, want)
	}
}

func FuzzImport(f *testing.F) {
	c := withModel(f, tank())
	f.Add(withoutExtras(export(f, c, "x.gltf")["x.gltf"]), false)
	f.Add(export(f, c, "x.glb")["x.glb"], false)
	f.Add(atlas()["x.obj"], true)
	f.Fuzz(func(t *testing.T, data []byte, isOBJ bool) {
		files, name := atlas(), "x.glb"
		if isOBJ {
			name = "x.obj"
		}
		files[name] = data
		fresh := &convert.Converter{Renderer: c.Renderer}
		if out, err := fresh.ImportModel(t.Context(), files.source(name), "a.3do", convert.ImportOptions{}); err == nil {
			testkit.Must(model.Decode(out.Files[0].Data))
		}
	})
}

// validate runs Khronos's validator on a folder, and wants neither errors nor warnings.
func validate(t *testing.T, files folder) {
	t.Helper()
	validator := testkit.Must(filepath.Abs("../../../.ci/js/node_modules/gltf-validator"))
	if _, err := os.Stat(validator); err != nil {
		t.Skip("the glTF validator is not installed; .ci/lint-js does that")
	}
	dir := t.TempDir()
	for name, data := range files {
		testkit.Write(dir, name, string(data))
	}
	out, err := exec.CommandContext(t.Context(), "node", "testdata/validate.cjs", validator, dir).CombinedOutput()
	var faults map[string][]string
	if err != nil || json.Unmarshal(out, &faults) != nil || len(faults) != len(files) {
		t.Fatalf("%v: %s", err, out)
	}
	for name, list := range faults {
		if len(list) > 0 {
			t.Errorf("%s: %q", name, list)
		}
	}
}

func TestValidatorPassesExports(t *testing.T) {
	t.Parallel()
	c := withScript(t, walker)
	files := export(t, c, "x.glb", "walk", "Aim(<90>,<30>)")
	files["x.gltf"] = export(t, c, "x.gltf")["x.gltf"]
	files["point.glb"] = export(t, withModel(t, &model.Model{Pieces: []model.Piece{{Parent: model.None}}}), "point.glb")["point.glb"]
	validate(t, files)
}

func TestCorpusModelsAreValidAndComeBack(t *testing.T) {
	t.Parallel()
	var pairs []string
	want := map[string][]byte{}
	testkit.CorpusFiles(t, []string{".3do", ".gaf"}, func(name string, data []byte) {
		file := fmt.Sprint(len(pairs), "-", filepath.Base(name))
		if strings.EqualFold(filepath.Ext(name), ".3do") {
			pairs, want[file] = append(pairs, file, string(data)), data
		} else if strings.Contains(strings.ToLower(name), "/textures/") {
			pairs = append(pairs, "textures/"+file, string(data))
		}
	})
	c, exported := inGame(t, pairs...), folder{}
	for name, data := range want {
		c.Notes = nil
		out := testkit.Must(c.ExportModel(t.Context(), layer(c, name), "x.glb", convert.ExportOptions{}))
		got, textures := imported(t, c, filesOf(out).source("x.glb"))
		if !reflect.DeepEqual(got, testkit.Must(model.Decode(data))) || textures != nil {
			t.Errorf("%s comes back changed", name)
		}
		exported[name+".glb"] = bytes.Clone(out.Files[0].Data)
	}
	if len(exported) != 931 {
		t.Errorf("%d models", len(exported))
	}
	validate(t, exported)
}

func TestImportKeepsWithinTheGamesBuffers(t *testing.T) {
	t.Parallel()
	const side, corners = 56, 40
	var obj strings.Builder
	obj.WriteString("o hull\n")
	for n := range side * side {
		fmt.Fprintf(&obj, "v %d 0 %d\n", n%side, n/side)
	}
	for n := range side * (side - 1) {
		if n%side < side-1 {
			fmt.Fprintf(&obj, "f %d %d %d %d\n", n+1, n+2, n+side+2, n+side+1)
		}
	}
	obj.WriteString("o hull_2\n")
	round := "f"
	for n := range corners {
		x, z := math.Sincos(2 * math.Pi * float64(n) / corners)
		fmt.Fprintf(&obj, "v %f 9 %f\n", 20*x, 20*z)
		round += fmt.Sprint(" ", side*side+n+1)
	}
	c := withModel(t, tank())
	m, _ := imported(t, c, alone("x.obj", []byte(obj.String()+round+"\n")))
	area, taken := 0.0, map[string]bool{}
	for _, piece := range m.Pieces {
		isLong := func(f model.Face) bool { return len(f.Corners) > mesh.MaxCorners }
		if len(piece.Vertices) > mesh.MaxVertices || slices.ContainsFunc(piece.Faces, isLong) || taken[piece.Name] {
			t.Errorf("%s is too large with %d vertices, or is named twice", piece.Name, len(piece.Vertices))
		}
		taken[piece.Name] = true
	}
	for _, p := range testkit.Must(mesh.Polygons(m, nil)) {
		area += mesh.Normal(p.Corners).Length() / 2
	}
	if want := (side-1)*(side-1) + corners*200*math.Sin(2*math.Pi/corners); math.Abs(area-want) > 0.1 {
		t.Errorf("the faces cover %f, and should %f", area, want)
	}
	_, err := c.ImportModel(t.Context(), alone("x.obj", []byte(obj.String())), "a.3do", convert.ImportOptions{Scale: 12})
	testkit.WantError(t, err, "scale it down")
}
