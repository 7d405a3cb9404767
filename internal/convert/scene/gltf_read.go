package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/asset/mesh"
	"github.com/hapi/hapi/internal/base/jsonfile"
)

type reader struct {
	doc    document
	bin    []byte
	open   Open
	loaded map[string][]byte

	scene   Scene
	visited map[int]bool
	// work counts triangles, and primitives that hold none.
	work int64
}

// ReadGLTF reads a .glb or a .gltf. Every face of the result is a triangle.
func ReadGLTF(data []byte, open Open) (*Scene, error) {
	text, bin, err := splitGLB(data)
	if err != nil {
		return nil, err
	}
	r := &reader{bin: bin, open: open, loaded: map[string][]byte{}, visited: map[int]bool{}}
	if err := jsonfile.Unmarshal(text, &r.doc, false); err != nil {
		return nil, fmt.Errorf("not a glTF model: %w", err)
	}
	if !strings.HasPrefix(r.doc.Asset.Version, "2.") {
		return nil, errors.New("not a glTF model of version 2")
	}
	for _, name := range r.doc.ExtensionsRequired {
		if !isHarmless(name) {
			return nil, fmt.Errorf("it needs the extension %s; export it without that, and uncompressed", name)
		}
	}
	for i := range r.doc.Materials {
		if err := r.material(&r.doc.Materials[i]); err != nil {
			return nil, fmt.Errorf("material %q: %w", r.doc.Materials[i].Name, err)
		}
	}
	roots, err := item(r.doc.Scenes, r.doc.Scene, "scene")
	if err != nil {
		return nil, err
	}
	for _, root := range roots.Nodes {
		if err := r.node(root, None, identity, 0); err != nil {
			return nil, err
		}
	}
	if len(r.doc.Animations) > 0 {
		r.scene.lose("animations")
	}
	if len(r.doc.Skins) > 0 {
		r.scene.lose("skinning")
	}
	return &r.scene, nil
}

func isHarmless(extension string) bool {
	return strings.HasPrefix(extension, "KHR_materials_") || slices.Contains([]string{"KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_punctual"}, extension)
}

func readExtras(raw json.RawMessage) (e extras) {
	if json.Unmarshal(raw, &e) != nil {
		return extras{}
	}
	return e
}

func (r *reader) material(m *gltfMaterial) error {
	out := Material{Name: m.Name, Color: White, Mark: readExtras(m.Extras).Mark, Cutout: m.AlphaMode == "MASK" || m.AlphaMode == "BLEND"}
	if f := m.PBR.BaseColorFactor; f != nil {
		out.Color = [4]float64{fromLinear(f[0]), fromLinear(f[1]), fromLinear(f[2]), f[3]}
	}
	if m.NormalTexture != nil || m.OcclusionTexture != nil || m.EmissiveTexture != nil || m.PBR.MetallicRoughnessTexture != nil {
		r.scene.lose("textures other than the base colour")
	}
	if info := m.PBR.BaseColorTexture; info != nil {
		if err := r.texture(&out, info.Index); err != nil {
			return err
		}
	}
	r.scene.Materials = append(r.scene.Materials, out)
	return nil
}

func (r *reader) texture(out *Material, index int) error {
	t, err := item(r.doc.Textures, index, "texture")
	if err != nil {
		return err
	}
	if t.Source == nil {
		return errors.New("its texture is not a PNG or a JPEG")
	}
	if t.Sampler != nil {
		sampler, err := item(r.doc.Samplers, *t.Sampler, "sampler")
		if err != nil {
			return err
		}
		out.Wrap = [2]Wrap{sampler.WrapS, sampler.WrapT}
	}
	img, err := item(r.doc.Images, *t.Source, "image")
	if err != nil {
		return err
	}
	if img.BufferView != nil {
		out.Image, _, err = r.view(*img.BufferView)
	} else {
		out.Image, err = r.load(img.URI)
	}
	return err
}

// basis is a rotation and a scale: where each axis goes.
type basis [3]mesh.Vector

var identity = basis{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (b basis) apply(v mesh.Vector) mesh.Vector {
	return b[0].Scale(v[0]).Add(b[1].Scale(v[1])).Add(b[2].Scale(v[2]))
}

func (b basis) mirrors() bool { return mesh.Normal([]mesh.Vector{{}, b[0], b[1]}).Dot(b[2]) < 0 }

func (n *gltfNode) transform() (b basis, offset mesh.Vector) {
	if m := n.Matrix; m != nil {
		return basis{mesh.Vector(m[0:3]), mesh.Vector(m[4:7]), mesh.Vector(m[8:11])}, mesh.Vector(m[12:15])
	}
	b = identity
	if q := n.Rotation; q != nil {
		x, y, z, w := q[0], q[1], q[2], q[3]
		b = basis{
			{1 - 2*(y*y+z*z), 2 * (x*y + z*w), 2 * (x*z - y*w)},
			{2 * (x*y - z*w), 1 - 2*(x*x+z*z), 2 * (y*z + x*w)},
			{2 * (x*z + y*w), 2 * (y*z - x*w), 1 - 2*(x*x+y*y)},
		}
	}
	if n.Scale != nil {
		b = basis{b[0].Scale(n.Scale[0]), b[1].Scale(n.Scale[1]), b[2].Scale(n.Scale[2])}
	}
	if n.Translation != nil {
		offset = *n.Translation
	}
	return b, offset
}

func (r *reader) node(index, parent int, above basis, depth int) error {
	const deepest = 63
	n, err := item(r.doc.Nodes, index, "node")
	if err != nil {
		return err
	}
	if r.visited[index] || depth > deepest {
		return fmt.Errorf("node %q is in a cycle, has two parents, or lies deeper than the limit of 64 levels", n.Name)
	}
	r.visited[index] = true
	if r.isOnlyForRendering(n) {
		r.scene.lose("cameras and lights")
		return nil
	}
	own, offset := n.transform()
	world := basis{above.apply(own[0]), above.apply(own[1]), above.apply(own[2])}
	out := Node{Name: n.Name, Parent: parent, Offset: above.apply(offset), Original: readExtras(n.Extras).Original}
	if n.Mesh != nil {
		if err := r.mesh(&out, *n.Mesh, world); err != nil {
			return fmt.Errorf("node %q: %w", n.Name, err)
		}
	}
	r.scene.Nodes = append(r.scene.Nodes, out)
	self := len(r.scene.Nodes) - 1
	for _, child := range n.Children {
		if err := r.node(child, self, world, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) isOnlyForRendering(n *gltfNode) bool {
	return n.Mesh == nil && len(n.Children) == 0 && (n.Camera != nil || n.Extensions["KHR_lights_punctual"] != nil)
}

func (r *reader) mesh(out *Node, index int, world basis) error {
	m, err := item(r.doc.Meshes, index, "mesh")
	if err != nil {
		return err
	}
	for i := range m.Primitives {
		if err := r.primitive(out, &m.Primitives[i], world); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) primitive(out *Node, p *primitive, world basis) error {
	if _, ok := p.Attributes["COLOR_0"]; ok {
		r.scene.lose("vertex colours")
	}
	if len(p.Targets) > 0 {
		r.scene.lose("shape keys")
	}
	corners, err := r.corners(p, world)
	if err != nil {
		return err
	}
	material, mode := None, modeTriangles
	if p.Material != nil {
		material = *p.Material
	}
	if p.Mode != nil {
		mode = *p.Mode
	}
	add := func(a, b, c int) {
		if world.mirrors() {
			b, c = c, b
		}
		out.Faces = append(out.Faces, Face{Corners: []Corner{corners[a], corners[b], corners[c]}, Material: material})
		r.work++
	}
	switch {
	case mode == modeLines && len(corners) == 2 && out.Line == nil:
		out.Line = []mesh.Vector{corners[0].At, corners[1].At}
	case mode < modeTriangles || mode > modeFan:
		r.scene.lose("loose edges and points")
		r.work += int64(len(corners))
	}
	for i := 2; i < len(corners); i++ {
		switch {
		case mode == modeTriangles && i%3 == 2:
			add(i-2, i-1, i)
		case mode == modeStrip:
			add(i-2, i-1+i%2, i-i%2)
		case mode == modeFan:
			add(0, i-1, i)
		}
	}
	if len(corners) < 3 {
		r.work++
	}
	if r.work > mostTriangles {
		return errTooLarge
	}
	return nil
}

// corners returns a primitive's vertices in the order of its indices.
func (r *reader) corners(p *primitive, world basis) ([]Corner, error) {
	index, ok := p.Attributes["POSITION"]
	if !ok {
		return nil, errors.New("a primitive has no positions")
	}
	positions, err := r.column(index, 3)
	if err != nil {
		return nil, err
	}
	uvs, transform, err := r.uvs(p)
	if err != nil {
		return nil, err
	}
	count := positions.Count
	var indices *column
	if p.Indices != nil {
		indices, err = r.column(*p.Indices, 1)
		if err != nil {
			return nil, err
		}
		count = indices.Count
	}
	if count > 3*mostTriangles {
		return nil, errTooLarge
	}
	corners := make([]Corner, count)
	for i := range corners {
		v, c := int64(i), &corners[i]
		if indices != nil {
			v = int64(indices.at(v, 0))
		}
		if v < 0 || v >= positions.Count || uvs != nil && v >= uvs.Count {
			return nil, fmt.Errorf("there is no vertex %d", v)
		}
		c.At = world.apply(mesh.Vector{positions.at(v, 0), positions.at(v, 1), positions.at(v, 2)})
		if uvs != nil {
			c.UV = transform.apply(uvs.at(v, 0), uvs.at(v, 1))
		}
	}
	return corners, nil
}

// uvs returns the texture coordinates that the primitive's material uses, or nil.
func (r *reader) uvs(p *primitive) (*column, *textureTransform, error) {
	var info textureInfo
	if p.Material != nil {
		m, err := item(r.doc.Materials, *p.Material, "material")
		if err != nil {
			return nil, nil, err
		}
		if m.PBR.BaseColorTexture != nil {
			info = *m.PBR.BaseColorTexture
		}
	}
	index, ok := p.Attributes[fmt.Sprint("TEXCOORD_", info.TexCoord)]
	if !ok {
		return nil, nil, nil
	}
	uvs, err := r.column(index, 2)
	return uvs, info.Extensions.Transform, err
}

func (t *textureTransform) apply(u, v float64) [2]float64 {
	if t == nil {
		return [2]float64{u, v}
	}
	if t.Scale != nil {
		u, v = u*t.Scale[0], v*t.Scale[1]
	}
	sin, cos := math.Sincos(t.Rotation)
	return [2]float64{t.Offset[0] + cos*u + sin*v, t.Offset[1] - sin*u + cos*v}
}
