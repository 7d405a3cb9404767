package convert

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// IsModel reports whether a file's name is that of a model which can be imported and exported.
func IsModel(name string) bool {
	return slices.Contains([]string{".glb", ".gltf", ".obj"}, names.Ext(name))
}

// flip turns the game's left-handed axes into glTF's, and back.
func flip(v mesh.Vector) mesh.Vector { return mesh.Vector{v[0], v[1], 0 - v[2]} }

// paint is what a face is covered with.
type paint struct {
	look    mesh.Look
	texture string
	color   uint8
}

// The materials that are not textures go by their names, which survive any editor.
const (
	selectionMaterial = "selection"
	colorMaterial     = "color_%d"
)

// missingColor marks the material of a texture that the install lacks.
var missingColor = [4]float64{1, 0, 1, 1}

// sceneFaces returns the faces of a piece that an editor can show. material numbers a paint.
func sceneFaces(piece *model.Piece, material func(paint) int) (faces []scene.Face, err error) {
	for i, f := range piece.Faces {
		p := paint{look: mesh.LookOf(piece, i)}
		err := mesh.CheckCorners(piece, i)
		if err != nil && p.look.Drawn() {
			return nil, err
		}
		if err != nil || len(f.Corners) < 3 {
			continue
		}
		switch p.look {
		case mesh.Textured:
			p.texture = f.Texture
		case mesh.Colored:
			p.color = uint8(f.Color)
		case mesh.Selection:
		default:
			continue
		}
		face := scene.Face{Material: material(p)}
		for k, n := range f.Corners {
			corner := scene.Corner{At: flip(mesh.FromModel(piece.Vertices[n]))}
			if p.look == mesh.Textured {
				corner.UV = scene.WholeImage[k]
			}
			face.Corners = append(face.Corners, corner)
		}
		slices.Reverse(face.Corners[1:])
		faces = append(faces, face)
	}
	return faces, nil
}

// ExportOptions adjusts [Converter.ExportModel].
type ExportOptions struct {
	// Animate lists calls of the unit's script, such as walk or AimPrimary(<45>, 0). Each becomes an animation.
	Animate []string
	// Script is the compiled script to run. The default is that of a unit which has the model.
	Script []byte
}

// ExportModel turns a 3DO into glTF or OBJ, as the target's extension says.
func (c *Converter) ExportModel(ctx context.Context, l vfs.Layer, target string, o ExportOptions) (*Output, error) {
	if !IsModel(target) {
		return nil, fmt.Errorf("%s must end in .glb, .gltf or .obj", target)
	}
	m, err := tree.Decode(l, model.Decode)
	if err != nil {
		return nil, err
	}
	s, err := c.sceneOf(l, m)
	if err != nil {
		return nil, tree.Blame(l, err)
	}
	out := &Output{Target: target, Summary: summariseModel(m)}
	if len(o.Animate) > 0 {
		if names.Ext(target) == ".obj" {
			return nil, fmt.Errorf("OBJ has no animation; name a .glb or a .gltf in place of %s", target)
		}
		s.Animations, err = c.animations(ctx, l, m, o)
		if err != nil {
			return nil, err
		}
		out.Summary += ", " + words.Count(len(s.Animations), "animation")
	}
	var data []byte
	switch names.Ext(target) {
	case ".obj":
		c.Notes.Addf("OBJ has no tree of pieces and no origins; they are in comments that only hapi reads")
		out.Files = objFiles(s, target)
		return out, nil
	case ".glb":
		data, err = s.GLB()
	default:
		data, err = s.GLTF()
	}
	out.Files = []File{{Path: target, Data: data}}
	return out, err
}

func summariseModel(m *model.Model) string {
	faces := 0
	for _, piece := range m.Pieces {
		faces += len(piece.Faces)
	}
	return words.Count(len(m.Pieces), "piece") + ", " + words.Count(faces, "face")
}

func objFiles(s *scene.Scene, target string) []File {
	dir, taken := filepath.Dir(target), map[string]bool{}
	library := freeName(taken, stemOf(target), ".mtl")
	var images []File
	obj, materials := s.OBJ(library, func(i int) string {
		name := freeName(taken, stemOf(target)+"_"+s.Materials[i].Name, ".png")
		images = append(images, File{Path: filepath.Join(dir, name), Data: s.Materials[i].Image})
		return name
	})
	return append([]File{{Path: target, Data: obj}, {Path: filepath.Join(dir, library), Data: materials}}, images...)
}

func (c *Converter) sceneOf(l vfs.Layer, m *model.Model) (*scene.Scene, error) {
	// This holds the model to the limits on faces.
	if _, err := mesh.Polygons(m, nil); err != nil {
		return nil, err
	}
	if n := mesh.Count(m, mesh.NotQuad); n > 0 {
		c.Notes.Addf("%s, so an editor will not show them either", render.NotQuadNote(n))
	}
	s, numbers := new(scene.Scene), map[paint]int{}
	var paints []paint
	number := func(p paint) int {
		if _, known := numbers[p]; !known {
			numbers[p] = len(paints)
			paints = append(paints, p)
		}
		return numbers[p]
	}
	for _, piece := range m.Pieces {
		node, err := nodeOf(piece, number)
		if err != nil {
			return nil, err
		}
		s.Nodes = append(s.Nodes, node)
	}
	colors := sync.OnceValue(func() *pal.Palette { return c.Renderer.PaletteFor(l, &c.Notes) })
	for _, p := range paints {
		material, err := c.materialOf(p, colors)
		if err != nil {
			return nil, err
		}
		s.Materials = append(s.Materials, material)
	}
	return s, nil
}

// nodeOf also stores the piece whole, with the vertices, faces and order that a mesh cannot keep.
func nodeOf(piece model.Piece, material func(paint) int) (node scene.Node, err error) {
	node = scene.Node{Name: piece.Name, Parent: piece.Parent, Offset: flip(mesh.FromModel(piece.Offset))}
	node.Faces, err = sceneFaces(&piece, material)
	if err != nil {
		return node, err
	}
	if len(piece.Vertices) == 2 && len(node.Faces) == 0 {
		node.Line = []mesh.Vector{flip(mesh.FromModel(piece.Vertices[0])), flip(mesh.FromModel(piece.Vertices[1]))}
	}
	piece.Parent = model.None
	node.Original, err = model.Encode(&model.Model{Pieces: []model.Piece{piece}})
	return node, err
}

func (c *Converter) materialOf(p paint, colors func() *pal.Palette) (scene.Material, error) {
	switch p.look {
	case mesh.Selection:
		return scene.Material{Name: selectionMaterial, Color: [4]float64{0, 1, 0, 0}}, nil
	case mesh.Colored:
		return scene.Material{Name: fmt.Sprintf(colorMaterial, p.color), Color: levelsOf(colors()[p.color])}, nil
	}
	defs, err := c.Renderer.Catalog()
	if err != nil {
		return scene.Material{}, err
	}
	img, ok := c.Renderer.Texture(defs, p.texture, &c.Notes)
	if !ok {
		return scene.Material{Name: p.texture, Color: missingColor}, nil
	}
	var b bytes.Buffer
	err = png.Encode(&b, img)
	return scene.Material{
		Name: p.texture, Color: scene.White, Image: b.Bytes(), Cutout: !img.Opaque(),
		Wrap: [2]scene.Wrap{scene.Clamp, scene.Clamp}, Mark: markOf(p.texture, b.Bytes()),
	}, err
}

// markOf tells on import that a texture's material has been neither renamed nor repainted.
func markOf(name string, image []byte) string { return safefile.Sum(append([]byte(name), image...)) }

func levelsOf(c color.NRGBA) [4]float64 {
	return [4]float64{float64(c.R) / 0xff, float64(c.G) / 0xff, float64(c.B) / 0xff, 1}
}

func colorOf(levels [4]float64) color.NRGBA {
	level := func(v float64) uint8 { return uint8(math.Round(0xff * min(max(v, 0), 1))) }
	return color.NRGBA{level(levels[0]), level(levels[1]), level(levels[2]), 0xff}
}
