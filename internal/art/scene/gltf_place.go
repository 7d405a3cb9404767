package scene

import (
	"errors"
	"fmt"

	"github.com/hapi/hapi/internal/game/mesh"
)

// basis is a rotation and a scale: where each axis goes.
type basis [3]mesh.Vector

var identity = basis{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (b basis) apply(v mesh.Vector) mesh.Vector {
	return b[0].Scale(v[0]).Add(b[1].Scale(v[1])).Add(b[2].Scale(v[2]))
}

func (b basis) mirrors() bool { return turn(mesh.Vector{}, b[0], b[1], b[2]) < 0 }

// transform is a basis, and then a move.
type transform struct {
	basis  basis
	offset mesh.Vector
}

func (t transform) apply(v mesh.Vector) mesh.Vector { return t.basis.apply(v).Add(t.offset) }

// after returns the transform that does inner first.
func (t transform) after(inner transform) transform {
	b := basis{t.basis.apply(inner.basis[0]), t.basis.apply(inner.basis[1]), t.basis.apply(inner.basis[2])}
	return transform{basis: b, offset: t.apply(inner.offset)}
}

func fromMatrix(m *[16]float64) transform {
	return transform{basis: basis{mesh.Vector(m[0:3]), mesh.Vector(m[4:7]), mesh.Vector(m[8:11])}, offset: mesh.Vector(m[12:15])}
}

func (n *gltfNode) transform() transform {
	if n.Matrix != nil {
		return fromMatrix(n.Matrix)
	}
	t := transform{basis: identity}
	if q := n.Rotation; q != nil {
		t.basis = basis{q.Apply(identity[0]), q.Apply(identity[1]), q.Apply(identity[2])}
	}
	if n.Scale != nil {
		t.basis = basis{t.basis[0].Scale(n.Scale[0]), t.basis[1].Scale(n.Scale[1]), t.basis[2].Scale(n.Scale[2])}
	}
	if n.Translation != nil {
		t.offset = *n.Translation
	}
	return t
}

// placement says where a mesh's vertices go: by its node's basis, or by the joints of its skin.
type placement struct {
	basis  basis
	joints []transform
}

func (p placement) mirrors() bool {
	if len(p.joints) > 0 {
		return p.joints[0].basis.mirrors()
	}
	return p.basis.mirrors()
}

// inWorld returns the transform of a node that exists, with all those above it.
func (r *reader) inWorld(index int) (transform, error) {
	if r.parents == nil {
		r.parents = map[int]int{}
		for parent := range r.doc.Nodes {
			for _, child := range r.doc.Nodes[parent].Children {
				r.parents[child] = parent
			}
		}
	}
	t := transform{basis: identity}
	for range mostLevels {
		t = r.doc.Nodes[index].transform().after(t)
		parent, ok := r.parents[index]
		if !ok {
			return t, nil
		}
		index = parent
	}
	return t, fmt.Errorf("a joint is in a cycle, or lies deeper than the limit of %d levels", mostLevels)
}

// joints returns where each joint of a skin takes a vertex, in the pose that the file has.
func (r *reader) joints(index int) ([]transform, error) {
	skin, err := item(r.doc.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	if skin.posed != nil {
		return skin.posed, nil
	}
	var bind *column
	if skin.InverseBindMatrices != nil {
		bind, err = r.column(*skin.InverseBindMatrices, 16)
		if err != nil {
			return nil, err
		}
		if bind.Count < int64(len(skin.Joints)) {
			return nil, errors.New("its skin has fewer matrices than joints")
		}
	}
	for i, joint := range skin.Joints {
		if _, err := item(r.doc.Nodes, joint, "node"); err != nil {
			return nil, err
		}
		t, err := r.inWorld(joint)
		if err != nil {
			return nil, err
		}
		if bind != nil {
			var m [16]float64
			for k := range m {
				m[k] = bind.at(int64(i), k)
			}
			t = t.after(fromMatrix(&m))
		}
		skin.posed = append(skin.posed, t)
	}
	return skin.posed, nil
}

// influence gives each vertex four joints, and how much each of them counts.
type influence struct{ joints, weights *column }

func (r *reader) influences(p *primitive, vertices int64) (sets []influence, err error) {
	const mostSets = 16
	for n := 0; ; n++ {
		joints, hasJoints := p.Attributes[fmt.Sprint("JOINTS_", n)]
		weights, hasWeights := p.Attributes[fmt.Sprint("WEIGHTS_", n)]
		if !hasJoints || !hasWeights {
			return sets, nil
		}
		if n == mostSets {
			return nil, fmt.Errorf("a vertex has more than the limit of %d joints", 4*mostSets)
		}
		var set influence
		set.joints, err = r.column(joints, 4)
		if err != nil {
			return nil, err
		}
		set.weights, err = r.column(weights, 4)
		if err != nil {
			return nil, err
		}
		if min(set.joints.Count, set.weights.Count) < vertices {
			return nil, errors.New("some vertices have no joints")
		}
		sets = append(sets, set)
	}
}

// apply places a vertex.
func (p placement) apply(at mesh.Vector, vertex int64, sets []influence) (mesh.Vector, error) {
	var sum mesh.Vector
	total := 0.0
	for _, set := range sets {
		for k := range 4 {
			weight := set.weights.at(vertex, k)
			if weight == 0 {
				continue
			}
			joint, err := item(p.joints, int(set.joints.at(vertex, k)), "joint")
			if err != nil {
				return at, err
			}
			sum, total = sum.Add(joint.apply(at).Scale(weight)), total+weight
		}
	}
	if total == 0 {
		return p.basis.apply(at), nil
	}
	return sum.Scale(1 / total), nil
}
