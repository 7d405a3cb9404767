package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/store/tree"
)

// ImportOptions adjusts [Converter.ImportModel].
type ImportOptions struct {
	// Scale is how many map pixels one unit of the source is. The default is 1.
	Scale float64
	// Textures is the GAF that takes new textures. The default is named after the
	// target: in the textures folder if that is in the models' folder, and otherwise beside it.
	Textures string
	// OnDisk says which files on disk may be read: the GAF that Textures adds to, and images at absolute paths.
	// If it is nil, the target and Textures are paths in the install.
	OnDisk func(path string) bool
}

// ImportModel turns glTF or OBJ into a 3DO, and a GAF if it needs new textures.
func (c *Converter) ImportModel(ctx context.Context, source Source, target string, o ImportOptions) (*Output, error) {
	o.Scale = cmp.Or(o.Scale, 1)
	switch {
	case names.Ext(target) != ".3do":
		return nil, fmt.Errorf("%s must end in .3do", target)
	case !IsModel(source.Name):
		return nil, errors.New("the model must be a .glb, a .gltf or an .obj file")
	case !(o.Scale > 0):
		return nil, errors.New("the scale must be above 0")
	}
	data, err := source.Read(source.Name)
	if err != nil {
		return nil, err
	}
	o.Textures = cmp.Or(o.Textures, texturesBeside(target))
	i := &importer{converter: c, target: target, options: o, surfaces: map[int]*surface{}}
	i.skin = skin{
		converter: c, mapper: c.newMapper(c.gamePalette(inInstall(o.Textures))), prefix: texturePrefix(target), kept: i.keptTextures,
		images: map[*byte]*picture{}, byPlace: map[place]string{}, byPixels: map[string]string{},
	}
	out, err := i.run(ctx, source, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	return out, nil
}

// inInstall returns where the game will find a file of textures.
func inInstall(textures string) string { return game.Textures.Stock() + "/" + filepath.Base(textures) }

func texturesBeside(target string) string {
	dir := filepath.Dir(target)
	if names.Equal(folderOf(target), game.Models.Stock()) {
		dir = filepath.Join(filepath.Dir(dir), game.Textures.Stock())
	}
	return filepath.Join(dir, stemOf(target)+".gaf")
}

// texturePrefix leaves room for a number in the 31 characters of a name. All of an install's textures share one space of names.
func texturePrefix(target string) string {
	const longest, ofSum = 25, 4
	stem := []rune(stemOf(target))
	if len(stem) > longest {
		return string(stem[:longest-ofSum]) + safefile.Sum([]byte(string(stem)))[:ofSum] + "_"
	}
	return string(stem) + "_"
}

type importer struct {
	converter *Converter
	target    string
	options   ImportOptions
	scene     *scene.Scene
	skin      skin
	// surfaces holds the materials in use.
	surfaces map[int]*surface
	// rebuilt counts the pieces that were made of their meshes, and triangles their textured faces with three corners.
	rebuilt, triangles int
}

func (i *importer) run(ctx context.Context, source Source, data []byte) (out *Output, err error) {
	open := func(path string) ([]byte, error) { return i.open(source, path) }
	if names.Ext(source.Name) == ".obj" {
		i.scene, err = scene.ReadOBJ(data, open)
	} else {
		i.scene, err = scene.ReadGLTF(data, open)
	}
	if err != nil {
		return nil, err
	}
	if len(i.scene.Nodes) == 0 {
		return nil, errors.New("it holds no model")
	}
	m := new(model.Model)
	for n, node := range i.scene.Nodes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		node.Name = cmp.Or(node.Name, fmt.Sprint("piece", n))
		piece, err := i.piece(node)
		if err != nil {
			return nil, fmt.Errorf("piece %q: %w", node.Name, err)
		}
		m.Pieces = append(m.Pieces, piece)
	}
	i.giveOneRoot(m)
	i.splitLargePieces(m)
	if err := i.report(m); err != nil {
		return nil, err
	}
	data, err = model.Encode(m)
	if err != nil {
		return nil, err
	}
	out = OneFile(i.target, summariseModel(m), data)
	if count := len(i.skin.byPixels); count > 0 {
		data, err = gaf.Encode(&i.skin.textures)
		out.Files = append(out.Files, File{Path: i.options.Textures, Data: data})
		out.Summary += fmt.Sprintf(", %s in %s", words.Count(count, "texture"), i.options.Textures)
	}
	return out, err
}

// open reads a file that the model refers to.
func (i *importer) open(source Source, path string) ([]byte, error) {
	// A longer volume is a server's, and no model may make Windows log in there.
	isLocal := len(filepath.VolumeName(path)) <= len("C:")
	if filepath.IsAbs(path) && isLocal && i.options.OnDisk != nil && i.options.OnDisk(path) {
		return tree.ReadFile(path, path)
	}
	return source.Read(path)
}

// giveOneRoot puts objects that have no parent under a new piece.
func (i *importer) giveOneRoot(m *model.Model) {
	if i.rebuilt == 0 || !slices.ContainsFunc(m.Pieces[1:], func(p model.Piece) bool { return p.Parent == model.None }) {
		return
	}
	root := model.Piece{Name: "base", Parent: model.None, Selection: model.None, Vertices: []model.Vector{{}}}
	for slices.ContainsFunc(m.Pieces, func(p model.Piece) bool { return names.Equal(p.Name, root.Name) }) {
		root.Name += "_root"
	}
	for n := range m.Pieces {
		m.Pieces[n].Parent++
	}
	m.Pieces = slices.Insert(m.Pieces, 0, root)
	i.converter.Notes.Addf("a model has one root, so the objects with no parent are put under a new piece, %s", root.Name)
}

// report says what the game will not get.
func (i *importer) report(m *model.Model) error {
	notes := &i.converter.Notes
	if len(i.scene.Lost) > 0 {
		notes.Addf("a 3DO cannot hold the model's %s", strings.Join(i.scene.Lost, ", "))
	}
	if i.rebuilt == 0 {
		return nil
	}
	if canvas := mesh.Canvas(m); !mesh.Fits(canvas, false) {
		return fmt.Errorf("it covers %d x %d pixels, and the game has room for %d x %[3]d; one unit is one pixel, so scale it down", canvas.X, canvas.Y, mesh.CanvasSide)
	}
	if i.triangles > 0 {
		notes.Addf("%s found no partner, and became quads with one corner doubled", words.Count(i.triangles, "textured triangle"))
	}
	if m.Pieces[0].Selection == model.None {
		notes.Addf("there is no selection face; for a unit, give the root a quad on the ground with a material called %s", selectionMaterial)
	}
	seen := map[string]bool{}
	for _, piece := range m.Pieces {
		if seen[names.Fold(piece.Name)] {
			notes.Addf("two pieces are called %s, and a script reaches only the first", piece.Name)
		}
		seen[names.Fold(piece.Name)] = true
	}
	polygons, err := mesh.Polygons(m, nil)
	reach := 0.0
	for _, p := range polygons {
		for _, v := range p.Corners {
			reach = max(reach, v.Length())
		}
	}
	const speck = 4
	if len(polygons) > 0 && reach < speck {
		notes.Addf("the model reaches only %.1f pixels from its origin, and a tank is about 30 long; one unit is one pixel, so scale it up", reach)
	}
	return err
}

func (i *importer) surface(material int) (*surface, error) {
	if i.surfaces[material] == nil {
		m := scene.Material{Color: [4]float64{0.8, 0.8, 0.8, 1}}
		if material != scene.None {
			m = i.scene.Materials[material]
		}
		s, err := i.skin.surfaceOf(m)
		if err != nil {
			return nil, err
		}
		if s.paint.look != mesh.Selection && (m.Color[3] < 1 || m.Cutout && s.image != nil && s.paint.texture == "" && !s.image.opaque) {
			i.converter.Notes.Addf("TA draws every face opaque, so the transparency of the material %s is lost", m.Name)
		}
		i.surfaces[material] = s
	}
	return i.surfaces[material], nil
}
