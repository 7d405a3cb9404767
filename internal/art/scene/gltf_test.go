package scene_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/testkit"
)

// buffer holds the accessors of gltf, in their order.
var buffer = string(testkit.Must(binary.Append(nil, binary.LittleEndian, struct {
	Positions [12]float32
	UVs       [8]float32
	Joints    [16]uint8
	Weights   [16]uint8
	Binds     [32]float32
}{
	Positions: [12]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
	UVs:       [8]float32{0, 0, 1, 0, 0, 1, 1, 1},
	Joints:    [16]uint8{0, 9, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0},
	Weights:   [16]uint8{255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0, 255},
	Binds:     [32]float32{0: 1, 5: 1, 10: 1, 15: 1, 16: 1, 21: 1, 26: 1, 28: -10, 31: 1},
})))

// gltf returns a file whose scene is node 0, and whose mesh is one triangle. Its further keys replace those.
func gltf(keys string) string {
	return `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
	"buffers": [{"uri": "my%20data.bin"}], "bufferViews": [{"byteLength": 240}],
	"images": [{"uri": "data:image/png;base64,aW1hZ2U="}], "textures": [{"source": 0}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
		{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
		{"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 4, "type": "VEC4"},
		{"bufferView": 0, "byteOffset": 96, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
		{"bufferView": 0, "byteOffset": 112, "componentType": 5126, "count": 2, "type": "MAT4"}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
	` + keys + "}"
}

var beside = folder{"my data.bin": buffer}

func readGLTF(t *testing.T, keys string) *scene.Scene {
	t.Helper()
	s, err := scene.ReadGLTF([]byte(gltf(keys)), beside.open)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestGLTFTransformsAreWorkedIn(t *testing.T) {
	t.Parallel()
	for nodes, want := range map[string]string{
		`{"children": [1, 2], "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [2, 2, 2]}, {"mesh": 0, "translation": [3, 0, 0]}, {"camera": 0}`: "^-1@[0 0 0]; ^0@[0 6 0] [0 0 0][0 2 0][-2 0 0]",
		`{"mesh": 0, "matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 4,5,6,1]}`:                                                                               "^-1@[4 5 6] [0 0 0][0 1 0][-1 0 0]",
	} {
		if got := outline(readGLTF(t, `"nodes": [`+nodes+`]`)); got != want {
			t.Errorf("%s: got %s", nodes, got)
		}
	}
}

func TestSkinnedMeshFollowsOnlyItsJoints(t *testing.T) {
	t.Parallel()
	s := readGLTF(t, `"skins": [{"joints": [3, 4], "inverseBindMatrices": 4}], "nodes": [
		{"name": "rig", "children": [1, 3], "translation": [0, 0, 7]},
		{"name": "body", "mesh": 0, "skin": 0, "children": [2], "translation": [100, 0, 0], "scale": [-5, 5, 5]},
		{"name": "hat", "translation": [0, 1, 0]},
		{"name": "hip", "children": [4]},
		{"name": "knee", "translation": [20, 0, 0]}]`)
	const want = "rig^-1@[0 0 7]; body^0@[0 0 -7] [0 0 7][11 0 7][8 1 7]; hat^1@[100 5 7]; hip^0@[0 0 0]; knee^3@[20 0 0]"
	if got := outline(s); got != want || fmt.Sprint(s.Lost) != "[skinning]" {
		t.Errorf("got %s, less %s", got, s.Lost)
	}
}

func TestGLTFStripsAndFans(t *testing.T) {
	t.Parallel()
	for mode, second := range map[int]string{5: "[1 0 0][1 1 0][0 1 0]", 6: "[0 0 0][0 1 0][1 1 0]"} {
		got := outline(readGLTF(t, fmt.Sprintf(`"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": %d}]}]`, mode)))
		if got != "^-1@[0 0 0] [0 0 0][1 0 0][0 1 0] "+second {
			t.Errorf("mode %d: got %s", mode, got)
		}
	}
}

func TestBothKindsOfMaterialGiveTheirColourAndImage(t *testing.T) {
	t.Parallel()
	const color, texture = `[0.214041, 0, 1, 1]`, `{"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "scale": [2, 3], "offset": [1, 0]}}}`
	for _, material := range []string{
		`"pbrMetallicRoughness": {"baseColorFactor": ` + color + `, "baseColorTexture": ` + texture + `}`,
		`"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": ` + color + `, "diffuseTexture": ` + texture + `}}`,
	} {
		s := readGLTF(t, `"extensionsRequired": ["KHR_materials_pbrSpecularGlossiness", "KHR_texture_transform"], "materials": [{`+material+`}],
			"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 1}, "material": 0}]}]`)
		m := s.Materials[0]
		if got := rounded(m.Color[:]...) + string(m.Image) + uvsOf(s.Nodes[0].Faces[0]); got != "[0.5 0 1 1]image[1 0][3 0][1 3]" {
			t.Errorf("%s: got %s", material, got)
		}
	}
}

func TestBadGLTFIsRefused(t *testing.T) {
	t.Parallel()
	list := func(key string, count int) string { return `"` + key + `": [{}` + strings.Repeat(",{}", count-1) + "]" }
	const skinned = `"nodes": [{"mesh": 0, "skin": 0}, {"children": [1]}], "skins": `
	for want, keys := range map[string]string{
		"extension KHR_materials_future": `"extensionsRequired": ["KHR_materials_unlit", "KHR_materials_future"]`,
		"two parents":                    `"nodes": [{"children": [1, 1]}, {}]`,
		"there is no mesh 1":             `"nodes": [{"mesh": 1}]`,
		"there is no skin 0":             skinned + `[]`,
		"there is no node 2":             skinned + `[{"joints": [2]}]`,
		"there is no joint 1":            skinned + `[{"joints": [0]}]`,
		"a joint is in a cycle":          skinned + `[{"joints": [1]}]`,
		"fewer matrices":                 skinned + `[{"joints": [0, 0, 0], "inverseBindMatrices": 4}]`,
		"has the wrong type":             skinned + `[{"joints": [0], "inverseBindMatrices": 0}]`,
		"outside its buffer":             `"nodes": [{"mesh": 0}], "bufferViews": [{"byteLength": 241}]`,
		"65536 objects":                  list("nodes", 65_537),
		"65536 materials":                list("materials", 65_537),
		"a million values":               list("accessors", 1_000_001),
	} {
		_, err := scene.ReadGLTF([]byte(gltf(keys)), beside.open)
		testkit.WantError(t, err, want)
	}
}
