package mod

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// rewritten is a file with names changed in it.
type rewritten struct {
	from vfs.Layer
	path string
	data []byte
}

// rewrite gives the occurrences, all of the file l, their new names. Nothing else in a text file changes.
func rewrite(l vfs.Layer, occurrences []catalog.Occurrence, r renames) (rewritten, error) {
	out := rewritten{from: l, path: l.Path()}
	var inPath, inText []catalog.Occurrence
	inTable := map[string]string{}
	for _, o := range occurrences {
		renamed, ok := r[thingCalled(o.Kind, o.Name)]
		switch {
		case !ok:
		case o.Form == catalog.InPath:
			inPath = append(inPath, o)
		case o.Form == catalog.InText:
			inText = append(inText, o)
		default:
			inTable[names.Fold(o.Name)] = renamed
		}
	}
	slices.SortFunc(inPath, func(a, b catalog.Occurrence) int { return b.Span.Start - a.Span.Start })
	for _, o := range inPath {
		out.path = out.path[:o.Span.Start] + r.of(o.Kind, o.Name) + out.path[o.Span.End:]
	}
	data, err := tree.Read(l)
	if err != nil {
		return out, err
	}
	if len(inTable) > 0 {
		out.data, err = renameInTable(l.Name(), data, inTable)
	} else {
		out.data, err = renameInText(data, inText, r)
	}
	return out, tree.Blame(l, err)
}

func renameInText(data []byte, occurrences []catalog.Occurrence, r renames) ([]byte, error) {
	var out []byte
	done := 0
	for _, o := range occurrences {
		raw, err := names.CodePage{}.Encode(r.of(o.Kind, o.Name))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", o.Line, err)
		}
		out = append(append(out, data[done:o.Span.Start]...), raw...)
		done = o.Span.End
	}
	return append(out, data[done:]...), nil
}

// renameInTable renames a model's textures, a terrain's features or an animation file's sequences.
func renameInTable(file string, data []byte, byFolded map[string]string) ([]byte, error) {
	rename := func(name *string) {
		if renamed, ok := byFolded[names.Fold(*name)]; ok {
			*name = renamed
		}
	}
	switch names.Ext(file) {
	case ".3do":
		m, err := model.Decode(data)
		if err != nil {
			return nil, err
		}
		for _, piece := range m.Pieces {
			for i := range piece.Faces {
				rename(&piece.Faces[i].Texture)
			}
		}
		return model.Encode(m)
	case ".tnt":
		m, err := tnt.Decode(data)
		if err != nil {
			return nil, err
		}
		for i := range m.Features {
			rename(&m.Features[i])
		}
		return tnt.Encode(m)
	}
	f, err := gaf.Decode(data)
	if err != nil {
		return nil, err
	}
	for i := range f.Sequences {
		rename(&f.Sequences[i].Name)
	}
	return gaf.Encode(f)
}

// groupBy splits a list into the parts that have one key, in the order met.
func groupBy[T any, K comparable](list []T, keyOf func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, element := range list {
		i, known := index[keyOf(element)]
		if !known {
			i = len(groups)
			index[keyOf(element)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], element)
	}
	return groups
}

func byFile(list []catalog.Occurrence) [][]catalog.Occurrence {
	return groupBy(list, func(o catalog.Occurrence) vfs.Layer { return o.File })
}
