package scene

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hapi/hapi/internal/game/mesh"
)

// OBJ has no tree and no origins, so a comment after each object's name gives them.
const originComment = "#origin"

// originalComment starts each line of a node's Original, in base64.
const originalComment = "#hapi_original"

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
		linear := mesh.Vector{ToLinear(material.Color[0]), ToLinear(material.Color[1]), ToLinear(material.Color[2])}
		fmt.Fprintf(&m, "newmtl %s\nKd %s\nKs 0 0 0\nd %s\n", oneLine(material.Name), triple(linear), number(material.Color[3]))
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
		const perLine = 96 // some readers have no room for a long line
		for part := range slices.Chunk(n.Original, perLine) {
			fmt.Fprintln(&b, originalComment, base64.StdEncoding.EncodeToString(part))
		}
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
