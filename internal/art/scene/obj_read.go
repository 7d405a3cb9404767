package scene

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game/mesh"
)

// mostVertices is the limit on positions, and on texture coordinates.
const mostVertices = 1_000_000

type objReader struct {
	files     *files
	scene     Scene
	vertices  []mesh.Vector
	uvs       [][2]float64
	origins   []mesh.Vector
	libraries map[string]bool
	materials map[string]*objMaterial
	material  *objMaterial
	// These count toward the limits.
	triangles, definitions int

	// Until an object begins, each group that has faces is a node. After that, groups are only parts of their objects.
	hasObjects bool
	group      string
	groups     map[string]int
	// exported is set in a file of [Scene.OBJ], whose faces are to come back uncut.
	exported bool
}

// ReadOBJ reads a Wavefront model. Every face of the result is a triangle or a quad.
func ReadOBJ(data []byte, open Open) (*Scene, error) {
	r := objReader{
		files: newFiles(open), libraries: map[string]bool{}, groups: map[string]int{},
		materials: map[string]*objMaterial{}, material: &objMaterial{index: None},
	}
	if err := eachStatement(data, r.statement); err != nil {
		return nil, err
	}
	return &r.scene, nil
}

func eachStatement(data []byte, do func(keyword, rest string) error) error {
	n := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ").Replace(text.DecodeUTF8(data))) {
		n++
		if err := do(cutWord(strings.TrimSpace(line))); err != nil {
			return fmt.Errorf("line %d: %w", n, err)
		}
	}
	return nil
}

func cutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimLeft(line, " "), " ")
	return word, strings.TrimLeft(rest, " ")
}

func parseNumbers(rest string, into []float64) (err error) {
	for i := range into {
		var word string
		word, rest = cutWord(rest)
		if word == "" {
			return fmt.Errorf("it needs %d numbers", len(into))
		}
		into[i], err = strconv.ParseFloat(word, 64)
		if err != nil {
			return fmt.Errorf("%.200q is not a number", word)
		}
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
		r.uvs = append(r.uvs, [2]float64{v[0], v[1]})
	case "o":
		r.hasObjects = true
		err = r.begin(rest)
	case "g":
		r.group = rest
	case originComment, originalComment, "f", "l", "p":
		err = r.addToNode(keyword, rest)
	case "usemtl":
		err = r.use(rest)
	case "mtllib":
		err = r.library(rest)
	}
	if max(len(r.vertices), len(r.uvs)) > mostVertices {
		return fmt.Errorf("more than the limit of %d vertices", mostVertices)
	}
	return err
}

func (r *objReader) begin(name string) error {
	if len(r.scene.Nodes) == mostNodes {
		return errTooManyNodes
	}
	r.scene.Nodes = append(r.scene.Nodes, Node{Name: name, Parent: None})
	r.origins = append(r.origins, mesh.Vector{})
	return nil
}

// current returns the index of the node that is being read.
func (r *objReader) current() (int, error) {
	if r.hasObjects {
		return len(r.scene.Nodes) - 1, nil
	}
	if index, ok := r.groups[r.group]; ok {
		return index, nil
	}
	r.groups[r.group] = len(r.scene.Nodes)
	return r.groups[r.group], r.begin(r.group)
}

func (r *objReader) addToNode(keyword, rest string) error {
	index, err := r.current()
	if err != nil {
		return err
	}
	switch n := &r.scene.Nodes[index]; keyword {
	case originComment:
		err = r.origin(index, rest)
	case originalComment:
		n.Original, err = base64.StdEncoding.AppendDecode(n.Original, []byte(rest))
	case "f", "l":
		err = r.element(index, keyword, rest)
	}
	return err
}

func (r *objReader) origin(index int, rest string) error {
	r.exported = true
	n, origin := &r.scene.Nodes[index], &r.origins[index]
	_, err := fmt.Sscanf(rest, "%g %g %g parent %d", &origin[0], &origin[1], &origin[2], &n.Parent)
	if err != nil || n.Parent < None || n.Parent >= index {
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
		return value, fmt.Errorf("there is no vertex or texture coordinate %.200q", typed)
	}
	return list[n-1], nil
}

func (r *objReader) corner(field string, origin mesh.Vector) (Corner, error) {
	vertex, rest, _ := strings.Cut(field, "/")
	coordinate, _, _ := strings.Cut(rest, "/")
	at, err := pick(r.vertices, vertex)
	if err != nil || coordinate == "" {
		return Corner{At: at.Sub(origin)}, err
	}
	uv, err := pick(r.uvs, coordinate)
	return Corner{At: at.Sub(origin), UV: r.material.texture.apply(uv)}, err
}

func (r *objReader) element(index int, keyword, rest string) error {
	n, face := &r.scene.Nodes[index], Face{Material: r.material.index}
	for field := range strings.FieldsSeq(rest) {
		corner, err := r.corner(field, r.origins[index])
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
	case !r.exported && !face.isConvex():
		triangles, err := face.clipEars()
		n.Faces = append(n.Faces, triangles...)
		return err
	case len(face.Corners) == 4:
		n.Faces = append(n.Faces, face)
	default:
		n.Faces = append(n.Faces, face.Triangles()...)
	}
	return nil
}
