package mod

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// sprites reads single sequences of animation files, each file once.
type sprites map[vfs.Layer]*gaf.Reader

// sequence returns the first sequence of a name in l, or nil if it has none.
func (s sprites) sequence(l vfs.Layer, name string) (*gaf.Sequence, error) {
	if s[l] == nil {
		data, err := tree.Read(l)
		if err != nil {
			return nil, err
		}
		r, err := gaf.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return nil, tree.Blame(l, err)
		}
		s[l] = r
	}
	r := s[l]
	i := slices.IndexFunc(r.Sequences, func(h gaf.SequenceHeader) bool { return names.Equal(h.Name, name) })
	if i < 0 {
		return nil, nil
	}
	found := &gaf.Sequence{Name: r.Sequences[i].Name, Loops: r.Sequences[i].Loops}
	for k := range r.Sequences[i].Frames {
		frame, err := r.Frame(i, k)
		if err != nil {
			return nil, tree.Blame(l, fmt.Errorf("%s: %w", name, err))
		}
		found.Frames = append(found.Frames, frame)
	}
	return found, nil
}

// find is [sprites.sequence] where a file that is missing or does not read is no reason to stop. The check names it.
func (s sprites) find(file catalog.Node, name string) *gaf.Sequence {
	if !file.Usable() {
		return nil
	}
	found, _ := s.sequence(file.File, name)
	return found
}

// same reports whether two files hold a sequence of the given names that looks alike. What does not read is unlike all else.
func (s sprites) same(a vfs.Layer, nameA string, b vfs.Layer, nameB string) bool {
	first, err := s.sequence(a, nameA)
	if err != nil || first == nil {
		return false
	}
	second, err := s.sequence(b, nameB)
	if err != nil || second == nil {
		return false
	}
	return slices.EqualFunc(first.Frames, second.Frames, func(x, y gaf.Frame) bool { return x.Ticks == y.Ticks && sameImage(x.Image, y.Image) })
}

func sameImage(a, b *gaf.Image) bool {
	return a.Width == b.Width && a.Height == b.Height && a.Anchor == b.Anchor && a.Format == b.Format && a.Key == b.Key &&
		bytes.Equal(a.Pix, b.Pix) && slices.Equal(a.Clear, b.Clear) && slices.EqualFunc(a.Layers, b.Layers, sameImage)
}
