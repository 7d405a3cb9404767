package scene

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hapi/hapi/internal/asset/mesh"
	"github.com/hapi/hapi/internal/base/text"
)

// OBJ has no tree and no origins, so a comment after each object's name gives them.
const originComment = "#origin"

// oneLine keeps a name from ending its line.
func oneLine(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '_'
		}
		return r
	}, name)
}

func number(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }

func triple(v mesh.Vector) string { return number(v[0]) + " " + number(v[1]) + " " + number(v[2]) }

// OBJ writes the scene and its library of materials. imagePath names the file of a material's image.
func (s *Scene) OBJ(libraryPath string, imagePath func(material int) string) (obj, library []byte) {
	var b, m bytes.Buffer
	for i, material := range s.Materials {
		fmt.Fprintf(&m, "newmtl %s\nKd %s\nKs 0 0 0\nd %s\n", oneLine(material.Name), triple(mesh.Vector(material.Color[:3])), number(material.Color[3]))
		if material.Image != nil {
			fmt.Fprintf(&m, "map_Kd %s\n", imagePath(i))
		}
	}
	fmt.Fprintf(&b, "mtllib %s\nvt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\n", libraryPath)
	origins, vertices := make([]mesh.Vector, len(s.Nodes)), 0
	for i, n := range s.Nodes {
		origins[i] = n.Offset
		if n.Parent != None {
			origins[i] = origins[n.Parent].Add(n.Offset)
		}
		fmt.Fprintf(&b, "o %s\n%s %s parent %d\n", oneLine(n.Name), originComment, triple(origins[i]), n.Parent)
		numbers := map[mesh.Vector]int{}
		vertex := func(at mesh.Vector) int {
			if numbers[at] == 0 {
				vertices++
				numbers[at] = vertices
				fmt.Fprintf(&b, "v %s\n", triple(origins[i].Add(at)))
			}
			return numbers[at]
		}
		var elements strings.Builder
		for _, f := range n.Faces {
			fmt.Fprintf(&elements, "usemtl %s\nf", oneLine(s.Materials[f.Material].Name))
			for _, c := range f.Corners {
				fmt.Fprintf(&elements, " %d/%d", vertex(c.At), 1+slices.Index(WholeImage[:], c.UV))
			}
			elements.WriteString("\n")
		}
		if len(n.Line) == 2 {
			fmt.Fprintf(&elements, "l %d %d\n", vertex(n.Line[0]), vertex(n.Line[1]))
		}
		if len(numbers) == 0 {
			fmt.Fprintf(&elements, "p %d\n", vertex(mesh.Vector{}))
		}
		b.WriteString(elements.String())
	}
	return b.Bytes(), m.Bytes()
}

// WholeImage is an image's corners, clockwise from the top left. [Scene.OBJ] can write no other coordinates.
var WholeImage = [4][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}}

type objReader struct {
	open      Open
	scene     Scene
	vertices  []mesh.Vector
	uvs       [][2]float64
	origins   []mesh.Vector
	materials map[string]int
	images    map[string][]byte
	material  int
	triangles int
}

// ReadOBJ reads a Wavefront model. Every face of the result is a triangle or a quad.
func ReadOBJ(data []byte, open Open) (*Scene, error) {
	r := objReader{open: open, materials: map[string]int{}, images: map[string][]byte{}, material: None}
	if err := eachStatement(data, r.statement); err != nil {
		return nil, err
	}
	return &r.scene, nil
}

func eachStatement(data []byte, do func(keyword, rest string) error) error {
	n := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ").Replace(text.DecodeUTF8(data))) {
		n++
		keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := do(keyword, strings.TrimSpace(rest)); err != nil {
			return fmt.Errorf("line %d: %w", n, err)
		}
	}
	return nil
}

func parseNumbers(rest string, into []float64) error {
	fields := strings.Fields(rest)
	if len(fields) < len(into) {
		return fmt.Errorf("it needs %d numbers", len(into))
	}
	for i := range into {
		v, err := strconv.ParseFloat(fields[i], 64)
		if err != nil {
			return fmt.Errorf("%q is not a number", fields[i])
		}
		into[i] = v
	}
	return nil
}

func (r *objReader) statement(keyword, rest string) (err error) {
	var v mesh.Vector
	switch keyword {
	case "v":
		err = parseNumbers(rest, v[:])
		r.vertices = append(r.vertices, v)
	case "vt":
		err = parseNumbers(rest, v[:2])
		r.uvs = append(r.uvs, [2]float64{v[0], 1 - v[1]})
	case "o", "g":
		r.begin(rest)
	case originComment:
		err = r.origin(rest)
	case "f", "l":
		err = r.element(keyword, rest)
	case "usemtl":
		index, ok := r.materials[rest]
		if !ok {
			return fmt.Errorf("no library defines the material %q", rest)
		}
		r.material = index
	case "mtllib":
		err = r.library(rest)
	}
	return err
}

func (r *objReader) begin(name string) {
	r.scene.Nodes = append(r.scene.Nodes, Node{Name: name, Parent: None})
	r.origins = append(r.origins, mesh.Vector{})
}

// current returns the object that is being read, and its origin.
func (r *objReader) current() (*Node, *mesh.Vector) {
	if len(r.scene.Nodes) == 0 {
		r.begin("")
	}
	last := len(r.scene.Nodes) - 1
	return &r.scene.Nodes[last], &r.origins[last]
}

func (r *objReader) origin(rest string) error {
	n, origin := r.current()
	_, err := fmt.Sscanf(rest, "%g %g %g parent %d", &origin[0], &origin[1], &origin[2], &n.Parent)
	if err != nil || n.Parent < None || n.Parent >= len(r.scene.Nodes)-1 {
		return errors.New("write " + originComment + " X Y Z parent N, where N counts an earlier object from 0, or is -1")
	}
	n.Offset = *origin
	if n.Parent != None {
		n.Offset = origin.Sub(r.origins[n.Parent])
	}
	return nil
}

// pick follows an OBJ index, which counts from 1, or back from the end.
func pick[T any](list []T, typed string) (value T, err error) {
	n, err := strconv.Atoi(typed)
	if n < 0 {
		n += len(list) + 1
	}
	if err != nil || n < 1 || n > len(list) {
		return value, fmt.Errorf("there is no vertex or texture coordinate %q", typed)
	}
	return list[n-1], nil
}

func (r *objReader) element(keyword, rest string) error {
	n, origin := r.current()
	face := Face{Material: r.material}
	for field := range strings.FieldsSeq(rest) {
		parts := strings.Split(field, "/")
		at, err := pick(r.vertices, parts[0])
		corner := Corner{At: at.Sub(*origin)}
		if err == nil && len(parts) > 1 && parts[1] != "" {
			corner.UV, err = pick(r.uvs, parts[1])
		}
		if err != nil {
			return err
		}
		face.Corners = append(face.Corners, corner)
		if r.triangles+len(face.Corners)-2 > mostTriangles {
			return errTooLarge
		}
	}
	r.triangles += max(0, len(face.Corners)-2)
	switch {
	case keyword == "l" && len(face.Corners) == 2 && n.Line == nil:
		n.Line = []mesh.Vector{face.Corners[0].At, face.Corners[1].At}
	case keyword == "l":
		r.scene.lose("loose edges and points")
	case len(face.Corners) == 4:
		n.Faces = append(n.Faces, face)
	default:
		n.Faces = append(n.Faces, face.Triangles()...)
	}
	return nil
}

func (r *objReader) library(name string) error {
	data, err := openRelative(r.open, name)
	if err != nil {
		return err
	}
	current := new(Material)
	err = eachStatement(data, func(keyword, rest string) (err error) {
		switch keyword {
		case "newmtl":
			r.materials[rest] = len(r.scene.Materials)
			r.scene.Materials = append(r.scene.Materials, Material{Name: rest, Color: White})
			current = &r.scene.Materials[len(r.scene.Materials)-1]
		case "Kd":
			if current.Image == nil {
				err = parseNumbers(rest, current.Color[:3])
			}
		case "map_Kd":
			if r.images[rest] == nil {
				r.images[rest], err = openRelative(r.open, rest)
			}
			// Exporters leave a grey Kd beside an image, and mean nothing by it.
			current.Image, current.Color = r.images[rest], White
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
