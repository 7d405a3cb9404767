package scene

import (
	"encoding/json"

	"github.com/hapi/hapi/internal/game/mesh"
)

// These types are the part of glTF 2.0's JSON that is in use.

type document struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator,omitempty"`
	} `json:"asset"`
	ExtensionsRequired []string        `json:"extensionsRequired,omitempty"`
	Scene              int             `json:"scene"`
	Scenes             []gltfScene     `json:"scenes,omitempty"`
	Nodes              []gltfNode      `json:"nodes,omitempty"`
	Meshes             []gltfMesh      `json:"meshes,omitempty"`
	Materials          []gltfMaterial  `json:"materials,omitempty"`
	Textures           []gltfTexture   `json:"textures,omitempty"`
	Samplers           []gltfSampler   `json:"samplers,omitempty"`
	Images             []gltfImage     `json:"images,omitempty"`
	Animations         []gltfAnimation `json:"animations,omitempty"`
	Skins              []gltfSkin      `json:"skins,omitempty"`
	Accessors          []accessor      `json:"accessors,omitempty"`
	BufferViews        []bufferView    `json:"bufferViews,omitempty"`
	Buffers            []buffer        `json:"buffers,omitempty"`
}

type gltfScene struct {
	Nodes []int `json:"nodes"`
}

type gltfNode struct {
	Name        string         `json:"name,omitempty"`
	Children    []int          `json:"children,omitempty"`
	Mesh        *int           `json:"mesh,omitempty"`
	Skin        *int           `json:"skin,omitempty"`
	Camera      *int           `json:"camera,omitempty"`
	Translation *[3]float64    `json:"translation,omitempty"`
	Rotation    *mesh.Rotation `json:"rotation,omitempty"`
	Scale       *[3]float64    `json:"scale,omitempty"`
	Matrix      *[16]float64   `json:"matrix,omitempty"`
	Extensions  struct {
		Light *struct{} `json:"KHR_lights_punctual"`
	} `json:"extensions,omitzero"`
	Extras extras `json:"extras,omitzero"`
}

type gltfSkin struct {
	Joints              []int `json:"joints"`
	InverseBindMatrices *int  `json:"inverseBindMatrices"`
	posed               []transform
}

// extras is what hapi keeps in a node or a material. Other programs may put anything there.
type extras struct {
	Original []byte `json:"hapi_original,omitempty"`
	Mark     string `json:"hapi_mark,omitempty"`
}

func (e *extras) UnmarshalJSON(data []byte) error {
	type plain extras
	if json.Unmarshal(data, (*plain)(e)) != nil {
		*e = extras{}
	}
	return nil
}

type gltfMesh struct {
	Name       string      `json:"name,omitempty"`
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]int    `json:"attributes"`
	Indices    *int              `json:"indices,omitempty"`
	Material   *int              `json:"material,omitempty"`
	Mode       *int              `json:"mode,omitempty"`
	Targets    []json.RawMessage `json:"targets,omitempty"`
}

// The modes of a primitive.
const (
	modeLines     = 1
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

type gltfMaterial struct {
	Name string `json:"name,omitempty"`
	PBR  struct {
		BaseColorFactor          *[4]float64  `json:"baseColorFactor,omitempty"`
		BaseColorTexture         *textureInfo `json:"baseColorTexture,omitempty"`
		MetallicFactor           float64      `json:"metallicFactor"`
		MetallicRoughnessTexture *textureInfo `json:"metallicRoughnessTexture,omitempty"`
	} `json:"pbrMetallicRoughness"`
	NormalTexture    *textureInfo `json:"normalTexture,omitempty"`
	OcclusionTexture *textureInfo `json:"occlusionTexture,omitempty"`
	EmissiveTexture  *textureInfo `json:"emissiveTexture,omitempty"`
	AlphaMode        string       `json:"alphaMode,omitempty"`
	Extensions       struct {
		SpecularGlossiness *struct {
			DiffuseFactor  *[4]float64  `json:"diffuseFactor"`
			DiffuseTexture *textureInfo `json:"diffuseTexture"`
			OtherTexture   *textureInfo `json:"specularGlossinessTexture"`
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	} `json:"extensions,omitzero"`
	Extras extras `json:"extras,omitzero"`
}

// baseColor returns the colour and the texture, either of which may be nil.
func (m *gltfMaterial) baseColor() (*[4]float64, *textureInfo) {
	if e := m.Extensions.SpecularGlossiness; e != nil {
		return e.DiffuseFactor, e.DiffuseTexture
	}
	return m.PBR.BaseColorFactor, m.PBR.BaseColorTexture
}

func (m *gltfMaterial) hasOtherTextures() bool {
	if e := m.Extensions.SpecularGlossiness; e != nil && e.OtherTexture != nil {
		return true
	}
	return m.NormalTexture != nil || m.OcclusionTexture != nil || m.EmissiveTexture != nil || m.PBR.MetallicRoughnessTexture != nil
}

type textureInfo struct {
	Index      int `json:"index"`
	TexCoord   int `json:"texCoord,omitempty"`
	Extensions struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type textureTransform struct {
	Offset   [2]float64  `json:"offset"`
	Rotation float64     `json:"rotation"`
	Scale    *[2]float64 `json:"scale"`
	TexCoord *int        `json:"texCoord"`
}

type gltfTexture struct {
	Sampler *int `json:"sampler,omitempty"`
	Source  *int `json:"source,omitempty"`
}

type gltfSampler struct {
	MagFilter int  `json:"magFilter,omitempty"`
	WrapS     Wrap `json:"wrapS,omitempty"`
	WrapT     Wrap `json:"wrapT,omitempty"`
}

type gltfImage struct {
	Name       string `json:"name,omitempty"`
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
	loaded     []byte
}

type gltfAnimation struct {
	Name     string             `json:"name,omitempty"`
	Channels []channel          `json:"channels"`
	Samplers []animationSampler `json:"samplers"`
}

type channel struct {
	Sampler int `json:"sampler"`
	Target  struct {
		Node int    `json:"node"`
		Path string `json:"path"`
	} `json:"target"`
}

type animationSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation"`
}

type accessor struct {
	BufferView    *int            `json:"bufferView,omitempty"`
	ByteOffset    int64           `json:"byteOffset,omitempty"`
	ComponentType int             `json:"componentType"`
	Normalized    bool            `json:"normalized,omitempty"`
	Count         int64           `json:"count"`
	Type          string          `json:"type"`
	Min           []float64       `json:"min,omitempty"`
	Max           []float64       `json:"max,omitempty"`
	Sparse        json.RawMessage `json:"sparse,omitempty"`
}

// The types of an accessor's components.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

// accessorTypes is indexed by the number of components.
var accessorTypes = [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

type bufferView struct {
	Buffer     int   `json:"buffer"`
	ByteOffset int64 `json:"byteOffset,omitempty"`
	ByteLength int64 `json:"byteLength"`
	ByteStride int64 `json:"byteStride,omitempty"`
	Target     int   `json:"target,omitempty"`
}

type buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int64  `json:"byteLength"`
	loaded     []byte
}

// The marks of a binary file and of its chunks.
const (
	glbMagic  = "glTF"
	jsonChunk = "JSON"
	binChunk  = "BIN\x00"
)
