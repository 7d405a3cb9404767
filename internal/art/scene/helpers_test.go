package scene_test

import (
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/game/mesh"
)

// folder holds the files that a model refers to.
type folder map[string]string

func (f folder) open(path string) ([]byte, error) {
	content, ok := f[path]
	if !ok {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	return []byte(content), nil
}

func rounded(values ...float64) string {
	var out []float64
	for _, v := range values {
		out = append(out, math.Round(v*1000)/1000+0)
	}
	return fmt.Sprint(out)
}

// outline spells out each node: its name, parent and offset, and the positions of each face.
func outline(s *scene.Scene) string {
	var nodes []string
	for _, n := range s.Nodes {
		text := fmt.Sprintf("%s^%d@%s", n.Name, n.Parent, rounded(n.Offset[:]...))
		for _, f := range n.Faces {
			text += " "
			for _, c := range f.Corners {
				text += rounded(c.At[:]...)
			}
		}
		nodes = append(nodes, text)
	}
	return strings.Join(nodes, "; ")
}

func uvsOf(f scene.Face) (text string) {
	for _, c := range f.Corners {
		text += rounded(c.UV[:]...)
	}
	return text
}

// facing returns the normal of a face, as long as its area.
func facing(f scene.Face) mesh.Vector {
	var positions []mesh.Vector
	for _, c := range f.Corners {
		positions = append(positions, c.At)
	}
	return mesh.Normal(positions).Scale(0.5)
}
