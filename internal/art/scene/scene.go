// Package scene reads and writes glTF and OBJ, through one plain form. It knows nothing of the games.
//
// The axes are glTF's: right-handed, with y up and the front toward +z.
package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/game/mesh"
)

// None stands for no node and no material.
const None = -1

// The limits on a scene that is read.
const (
	mostTriangles = 200_000
	mostNodes     = 65_536
	mostMaterials = 65_536
	mostLevels    = 64
)

var (
	errTooLarge         = fmt.Errorf("more than the limit of %d triangles", mostTriangles)
	errTooManyNodes     = fmt.Errorf("more than the limit of %d objects", mostNodes)
	errTooManyMaterials = fmt.Errorf("more than the limit of %d materials", mostMaterials)
)

// Scene is a tree of meshes.
type Scene struct {
	// Nodes lists each node after its parent.
	Nodes     []Node
	Materials []Material
	// Animations are only written.
	Animations []Animation
	// Lost names what a file that was read holds, and a Scene does not.
	Lost []string
}

func (s *Scene) lose(what string) {
	if !slices.Contains(s.Lost, what) {
		s.Lost = append(s.Lost, what)
	}
}

// Node is a mesh with an origin. It is neither turned nor scaled: reading works that into the positions.
type Node struct {
	Name   string
	Parent int
	// Offset counts from the parent's origin, and the other positions from this node's.
	Offset mesh.Vector
	Faces  []Face
	// Line is empty, or the two ends of a loose edge.
	Line []mesh.Vector
	// Original is carried through a file for whoever wrote it.
	Original []byte
}

// Face is a convex polygon. Seen from outside, its corners run anticlockwise.
type Face struct {
	Corners  []Corner
	Material int
}

// Triangles cuts the face into a fan.
func (f Face) Triangles() (fan []Face) {
	for i := 2; i < len(f.Corners); i++ {
		fan = append(fan, Face{Corners: []Corner{f.Corners[0], f.Corners[i-1], f.Corners[i]}, Material: f.Material})
	}
	return fan
}

// Corner is a position, and its place in the material's image: from 0, 0 at the top left to 1, 1.
type Corner struct {
	At mesh.Vector
	UV [2]float64
}

// Material is a colour, which multiplies the image if there is one.
type Material struct {
	Name string
	// Color is red, green and blue in sRGB, and alpha, each from 0 to 1.
	Color [4]float64
	// Image is the bytes of a picture file.
	Image []byte
	// Cutout says that the image has clear pixels.
	Cutout bool
	// Wrap says for each axis what lies outside the image.
	Wrap [2]Wrap
	// Mark is carried through a glTF file for whoever wrote it.
	Mark string
}

// White is the colour that leaves an image as it is.
var White = [4]float64{1, 1, 1, 1}

// Wrap has OpenGL's values. Any other means that the image repeats.
type Wrap int

// The ways to wrap.
const (
	Clamp  Wrap = 33071
	Mirror Wrap = 33648
)

// Apply brings a coordinate into the range from 0 to 1.
func (w Wrap) Apply(v float64) float64 {
	switch w {
	case Clamp:
		return min(max(v, 0), 1)
	case Mirror:
		return math.Abs(v - 2*math.Round(v/2))
	}
	return v - math.Floor(v)
}

// Animation moves the nodes.
type Animation struct {
	Name            string
	FramesPerSecond float64
	// Frames has a placement for each node.
	Frames [][]Placement
}

// Placement is where a node is in one frame.
type Placement struct {
	Offset   mesh.Vector
	Rotation mesh.Rotation
	Hidden   bool
}

// ToLinear turns a level in sRGB into an amount of light, which is what files hold.
func ToLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func fromLinear(v float64) float64 {
	v = min(max(v, 0), 1)
	if v <= 0.0031308 {
		return v * 12.92
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}
