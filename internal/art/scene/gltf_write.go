package scene

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/game/mesh"
)

var le = binary.LittleEndian

// GLTF writes the scene as text, with its buffer and its images inside.
func (s *Scene) GLTF() ([]byte, error) {
	w := s.write()
	if len(w.bin) > 0 {
		w.doc.Buffers[0].URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(w.bin)
	}
	return json.MarshalIndent(w.doc, "", " ")
}

// GLB writes the scene as binary glTF.
func (s *Scene) GLB() ([]byte, error) {
	const version = 2
	w := s.write()
	text, err := json.Marshal(w.doc)
	if err != nil {
		return nil, err
	}
	out := append(le.AppendUint32([]byte(glbMagic), version), 0, 0, 0, 0)
	out = appendChunk(out, jsonChunk, padded(text, ' '))
	if len(w.bin) > 0 {
		out = appendChunk(out, binChunk, w.bin)
	}
	le.PutUint32(out[8:], uint32(len(out)))
	return out, nil
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = le.AppendUint32(out, uint32(len(data)))
	return append(append(out, kind...), data...)
}

func padded(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

type writer struct {
	doc document
	bin []byte
}

func (s *Scene) write() *writer {
	w := new(writer)
	w.doc.Asset.Version, w.doc.Asset.Generator = "2.0", "hapi"
	w.doc.Scenes = []gltfScene{{}}
	for _, m := range s.Materials {
		w.material(m)
	}
	for _, n := range s.Nodes {
		w.node(n)
	}
	for _, a := range s.Animations {
		w.animation(a, s.Nodes)
	}
	if len(w.bin) > 0 {
		w.doc.Buffers = []buffer{{ByteLength: int64(len(w.bin))}}
	}
	return w
}

func (w *writer) material(m Material) {
	const nearest = 9728
	out := gltfMaterial{Name: m.Name, Extras: extras{Mark: m.Mark}}
	if m.Color != White {
		out.PBR.BaseColorFactor = &[4]float64{ToLinear(m.Color[0]), ToLinear(m.Color[1]), ToLinear(m.Color[2]), m.Color[3]}
	}
	if m.Cutout || m.Color[3] < 1 {
		out.AlphaMode = "MASK"
	}
	if m.Image != nil {
		out.PBR.BaseColorTexture = &textureInfo{Index: len(w.doc.Textures)}
		w.doc.Textures = append(w.doc.Textures, gltfTexture{Sampler: new(len(w.doc.Samplers)), Source: new(len(w.doc.Images))})
		w.doc.Samplers = append(w.doc.Samplers, gltfSampler{MagFilter: nearest, WrapS: m.Wrap[0], WrapT: m.Wrap[1]})
		w.doc.Images = append(w.doc.Images, gltfImage{Name: m.Name, MimeType: "image/png", BufferView: new(w.view(m.Image, 0))})
	}
	w.doc.Materials = append(w.doc.Materials, out)
}

func (w *writer) node(n Node) {
	index := len(w.doc.Nodes)
	if n.Parent == None {
		w.doc.Scenes[0].Nodes = append(w.doc.Scenes[0].Nodes, index)
	} else {
		w.doc.Nodes[n.Parent].Children = append(w.doc.Nodes[n.Parent].Children, index)
	}
	out := gltfNode{Name: n.Name, Extras: extras{Original: n.Original}}
	if n.Offset != (mesh.Vector{}) {
		out.Translation = (*[3]float64)(&n.Offset)
	}
	if primitives := w.primitives(n); len(primitives) > 0 {
		out.Mesh = new(len(w.doc.Meshes))
		w.doc.Meshes = append(w.doc.Meshes, gltfMesh{Name: n.Name, Primitives: primitives})
	}
	w.doc.Nodes = append(w.doc.Nodes, out)
}

// The targets of a buffer view.
const (
	forVertices = 34962
	forIndices  = 34963
)

// primitives gives each face corners of its own and no normals, for which viewers shade it flat.
func (w *writer) primitives(n Node) (list []primitive) {
	var order []int
	byMaterial := map[int][]Face{}
	for _, f := range n.Faces {
		if byMaterial[f.Material] == nil {
			order = append(order, f.Material)
		}
		byMaterial[f.Material] = append(byMaterial[f.Material], f)
	}
	for _, material := range order {
		var positions, uvs []float64
		var indices []byte
		for _, f := range byMaterial[material] {
			first := len(positions) / 3
			for i, c := range f.Corners {
				positions, uvs = append(positions, c.At[:]...), append(uvs, c.UV[:]...)
				if i >= 2 {
					for _, corner := range []int{first, first + i - 1, first + i} {
						indices = le.AppendUint32(indices, uint32(corner))
					}
				}
			}
		}
		p := primitive{Attributes: map[string]int{"POSITION": w.floats(positions, 3, forVertices)}, Material: &material}
		if slices.Max(uvs) > 0 {
			p.Attributes["TEXCOORD_0"] = w.floats(uvs, 2, forVertices)
		}
		p.Indices = new(w.accessor(accessor{BufferView: new(w.view(indices, forIndices)), ComponentType: typeUint32, Count: int64(len(indices) / 4), Type: "SCALAR"}))
		list = append(list, p)
	}
	if len(n.Line) == 2 {
		ends := w.floats(slices.Concat(n.Line[0][:], n.Line[1][:]), 3, forVertices)
		list = append(list, primitive{Attributes: map[string]int{"POSITION": ends}, Mode: new(modeLines)})
	}
	return list
}

func (w *writer) view(data []byte, target int) int {
	w.doc.BufferViews = append(w.doc.BufferViews, bufferView{ByteOffset: int64(len(w.bin)), ByteLength: int64(len(data)), Target: target})
	w.bin = padded(append(w.bin, data...), 0)
	return len(w.doc.BufferViews) - 1
}

func (w *writer) accessor(a accessor) int {
	w.doc.Accessors = append(w.doc.Accessors, a)
	return len(w.doc.Accessors) - 1
}

func (w *writer) floats(values []float64, components, target int) int {
	a := accessor{
		ComponentType: typeFloat32, Count: int64(len(values) / components), Type: accessorTypes[components],
		Min: slices.Repeat([]float64{math.Inf(1)}, components), Max: slices.Repeat([]float64{math.Inf(-1)}, components),
	}
	var data []byte
	for i, v := range values {
		stored, k := float32(v), i%components
		a.Min[k], a.Max[k] = min(a.Min[k], float64(stored)), max(a.Max[k], float64(stored))
		data = le.AppendUint32(data, math.Float32bits(stored))
	}
	a.BufferView = new(w.view(data, target))
	return w.accessor(a)
}

// animation writes a channel for each property that ever differs from the node at rest. glTF cannot hide a node, so it is scaled to nothing.
func (w *writer) animation(a Animation, nodes []Node) {
	out, clock := gltfAnimation{Name: a.Name}, None
	add := func(node int, path, interpolation string, values, atRest []float64) {
		if slices.Equal(values, slices.Repeat(atRest, len(a.Frames))) {
			return
		}
		if clock == None {
			times := make([]float64, len(a.Frames))
			for i := range times {
				times[i] = float64(i) / a.FramesPerSecond
			}
			clock = w.floats(times, 1, 0)
		}
		c := channel{Sampler: len(out.Samplers)}
		c.Target.Node, c.Target.Path = node, path
		out.Channels = append(out.Channels, c)
		out.Samplers = append(out.Samplers, animationSampler{Input: clock, Output: w.floats(values, len(atRest), 0), Interpolation: interpolation})
	}
	for i, n := range nodes {
		var offsets, rotations, scales []float64
		previous := [4]float64{0, 0, 0, 1}
		for _, frame := range a.Frames {
			previous = nearSide(frame[i].Rotation, previous)
			offsets, rotations = append(offsets, frame[i].Offset[:]...), append(rotations, previous[:]...)
			if frame[i].Hidden {
				scales = append(scales, 0, 0, 0)
			} else {
				scales = append(scales, 1, 1, 1)
			}
		}
		add(i, "translation", "LINEAR", offsets, n.Offset[:])
		add(i, "rotation", "LINEAR", rotations, []float64{0, 0, 0, 1})
		add(i, "scale", "STEP", scales, []float64{1, 1, 1})
	}
	if len(out.Channels) > 0 {
		w.doc.Animations = append(w.doc.Animations, out)
	}
}

// nearSide picks, of the two quaternions for a rotation, the one that no viewer reaches the long way round.
func nearSide(q, previous [4]float64) [4]float64 {
	if q[0]*previous[0]+q[1]*previous[1]+q[2]*previous[2]+q[3]*previous[3] >= 0 {
		return q
	}
	return [4]float64{-q[0], -q[1], -q[2], -q[3]}
}
