package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/game/mesh"
)

type reader struct {
	doc   document
	bin   []byte
	files *files

	scene   Scene
	visited map[int]bool
	// parents is filled in once a skin needs it.
	parents map[int]int
	// work counts triangles, and primitives that hold none.
	work int64
}

// ReadGLTF reads a .glb or a .gltf. Every face of the result is a triangle.
func ReadGLTF(data []byte, open Open) (*Scene, error) {
	text, bin, err := splitGLB(data)
	if err != nil {
		return nil, err
	}
	if err := jsonfile.CheckSize(text); err != nil {
		return nil, err
	}
	r := &reader{bin: bin, files: newFiles(open), visited: map[int]bool{}}
	if err := jsonfile.Unmarshal(text, &r.doc, false); err != nil {
		return nil, fmt.Errorf("not a glTF model: %w", err)
	}
	switch {
	case !strings.HasPrefix(r.doc.Asset.Version, "2."):
		return nil, errors.New("not a glTF model of version 2")
	case len(r.doc.Nodes) > mostNodes:
		return nil, errTooManyNodes
	case len(r.doc.Materials) > mostMaterials:
		return nil, errTooManyMaterials
	}
	for _, name := range r.doc.ExtensionsRequired {
		if !slices.Contains(knownExtensions, name) {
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
		if err := r.node(root, above{node: None, world: transform{basis: identity}}); err != nil {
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

// knownExtensions are read, or change nothing that a Scene holds.
var knownExtensions = []string{
	"KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_punctual", "KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission", "KHR_materials_dispersion",
	"KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular",
	"KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants", "KHR_materials_volume",
}

func (r *reader) material(m *gltfMaterial) error {
	out := Material{Name: m.Name, Color: White, Mark: m.Extras.Mark, Cutout: m.AlphaMode == "MASK" || m.AlphaMode == "BLEND"}
	f, info := m.baseColor()
	if f != nil {
		out.Color = [4]float64{fromLinear(f[0]), fromLinear(f[1]), fromLinear(f[2]), f[3]}
	}
	if m.hasOtherTextures() {
		r.scene.lose("textures other than the base colour")
	}
	if info != nil {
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
		out.Image, err = r.load(img.URI, &img.loaded)
	}
	return err
}

// above is what a node has from its parent.
type above struct {
	node, depth int
	world       transform
	// shift leads from the parent's origin in the scene to its origin in the file. They differ for a skinned mesh.
	shift mesh.Vector
}

func (r *reader) node(index int, parent above) error {
	n, err := item(r.doc.Nodes, index, "node")
	if err != nil {
		return err
	}
	if r.visited[index] || parent.depth == mostLevels {
		return fmt.Errorf("node %q is in a cycle, has two parents, or lies deeper than the limit of %d levels", n.Name, mostLevels)
	}
	r.visited[index] = true
	if n.isOnlyForRendering() {
		r.scene.lose("cameras and lights")
		return nil
	}
	own := n.transform()
	self := above{node: len(r.scene.Nodes), depth: parent.depth + 1, world: parent.world.after(own)}
	offset := parent.shift.Add(parent.world.basis.apply(own.offset))
	out := Node{Name: n.Name, Parent: parent.node, Offset: offset, Original: n.Extras.Original}
	place := placement{basis: self.world.basis}
	if n.Skin != nil && n.Mesh != nil {
		// Only its joints move a skinned mesh. Its node's transform still holds for the children.
		out.Offset, self.shift = parent.shift.Sub(parent.world.offset), self.world.offset
		place.basis = identity
		place.joints, err = r.joints(*n.Skin)
	}
	if err == nil && n.Mesh != nil {
		err = r.mesh(&out, *n.Mesh, place)
	}
	if err != nil {
		return fmt.Errorf("node %q: %w", n.Name, err)
	}
	r.scene.Nodes = append(r.scene.Nodes, out)
	for _, child := range n.Children {
		if err := r.node(child, self); err != nil {
			return err
		}
	}
	return nil
}

func (n *gltfNode) isOnlyForRendering() bool {
	return n.Mesh == nil && len(n.Children) == 0 && (n.Camera != nil || n.Extensions.Light != nil)
}

func (r *reader) mesh(out *Node, index int, place placement) error {
	m, err := item(r.doc.Meshes, index, "mesh")
	if err != nil {
		return err
	}
	for i := range m.Primitives {
		if err := r.primitive(out, &m.Primitives[i], place); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) primitive(out *Node, p *primitive, place placement) error {
	if _, ok := p.Attributes["COLOR_0"]; ok {
		r.scene.lose("vertex colours")
	}
	if len(p.Targets) > 0 {
		r.scene.lose("shape keys")
	}
	corners, err := r.corners(p, place)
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
		if place.mirrors() {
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
func (r *reader) corners(p *primitive, place placement) ([]Corner, error) {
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
	var sets []influence
	if place.joints != nil {
		sets, err = r.influences(p, positions.Count)
		if err != nil {
			return nil, err
		}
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
		c.At, err = place.apply(mesh.Vector{positions.at(v, 0), positions.at(v, 1), positions.at(v, 2)}, v, sets)
		if err != nil {
			return nil, err
		}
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
		if _, texture := m.baseColor(); texture != nil {
			info = *texture
		}
	}
	if t := info.Extensions.Transform; t != nil && t.TexCoord != nil {
		info.TexCoord = *t.TexCoord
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
