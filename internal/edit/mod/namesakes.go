package mod

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// namesakes extends a unit's renaming to the mod's files that are only called after it,
// such as objects3d/armpw_dead.3do and download/armpw.tdf.
type namesakes struct {
	draft         *change.Draft
	cat           *catalog.Catalog
	unit, newName string
	// renames and found are those of the renaming so far, and grow.
	renames renames
	found   []catalog.Occurrence
}

// carries reports whether a file's stem is a name, alone or with an ending such as _dead.
func carries(stem, name string) bool {
	return names.HasPrefix(stem, name) && (len(stem) == len(name) || strings.ContainsRune("_-. ", rune(stem[len(name)])))
}

func (n *namesakes) gather(ctx context.Context) error {
	own := n.draft.Target.Files(n.cat.FS)
	for _, l := range own {
		// A source goes with the file that it makes, and a model's textures with the model.
		isOfModel := game.Textures.Holds(n.draft.Profile, l.Path()) && n.cat.SourceOf(l) != ""
		if catalog.IsBlank(n.draft.Profile, l) || !n.cat.IsShipped(l) || isOfModel || !n.isNamesake(l) {
			continue
		}
		obstacle, err := n.add(ctx, l)
		if err != nil {
			return err
		}
		if obstacle != "" {
			n.draft.Notef("%s keeps its name, since %s", l.Path(), obstacle)
		}
	}
	if source := n.cat.FileFor(catalog.Script, game.ScriptSources, n.unit); source.Usable() && n.draft.Owns(source.File) {
		return n.addIncludes(own)
	}
	return nil
}

// isNamesake passes over the files that move already, and those of a unit with a longer name.
func (n *namesakes) isNamesake(l vfs.Layer) bool {
	stem := names.Stem(l.Name())
	moves := func(o catalog.Occurrence) bool { return o.File == l && o.Form == catalog.InPath }
	isCloser := func(other *catalog.Def) bool { return len(other.Name) > len(n.unit) && carries(stem, other.Name) }
	return carries(stem, n.unit) && !slices.ContainsFunc(n.found, moves) && !slices.ContainsFunc(n.cat.Winners(catalog.Unit), isCloser)
}

// add takes one file along, or says what is in the way.
func (n *namesakes) add(ctx context.Context, l vfs.Layer) (obstacle string, _ error) {
	p, start := n.draft.Profile, len(l.Path())-len(l.Name())
	if path := l.Path()[:start] + n.newName + l.Name()[len(n.unit):]; n.isTaken(path) {
		return "there is a file called " + path, nil
	}
	for kind, folder := range namedFiles {
		// Kingdoms also names sounds and animations in files whose layout is not established.
		if folder.Holds(p, l.Path()) && (kind == catalog.Model || !n.cat.Kingdoms()) {
			return n.addNamed(ctx, kind, l)
		}
	}
	for _, folder := range []*game.Folder{game.Downloads, game.Weapons, game.Features, game.Textures} {
		if !folder.Holds(p, l.Path()) {
			continue
		}
		if rival, ok := n.rivalOf(folder, l); ok {
			return "its place in the game's order decides between it and " + catalog.Where(rival), nil
		}
		span := tdf.Span{Start: start, End: start + len(n.unit)}
		n.found = append(n.found, catalog.Occurrence{Kind: catalog.Unit, Name: n.unit, Form: catalog.InPath, File: l, Span: span})
		return "", nil
	}
	return "it is not known what refers to it", nil
}

// isTaken allows for the blank file that an earlier renaming has left.
func (n *namesakes) isTaken(path string) bool {
	l, ok := n.cat.FS.Winner(path)
	return ok && !catalog.IsBlank(n.draft.Profile, l)
}

// addNamed takes along a file that definitions name, with each of those.
func (n *namesakes) addNamed(ctx context.Context, kind catalog.Kind, l vfs.Layer) (obstacle string, _ error) {
	stem := names.Stem(l.Name())
	newStem := n.newName + stem[len(n.unit):]
	if len(newStem) > longestName {
		return fmt.Sprintf("the game keeps %d characters of %s", longestName, newStem), nil
	}
	found, err := occurrences(ctx, n.cat, kind, stem)
	if err != nil {
		return "", err
	}
	for _, o := range found {
		isRewritten := func(other catalog.Occurrence) bool { return other.File == o.File }
		if !n.draft.Owns(o.File) && !slices.ContainsFunc(n.found, isRewritten) {
			return catalog.Where(o.File) + " uses it", nil
		}
	}
	// The engine opens some animation files by names of its own, and others for a page of that name.
	isNamed := slices.ContainsFunc(found, func(o catalog.Occurrence) bool { return o.Role == catalog.Refers })
	if kind == catalog.Animation && n.cat.SourceOf(l) != "" {
		return "its sequences are named after " + n.cat.SourceOf(l), nil
	}
	if kind == catalog.Animation && (!isNamed || len(n.cat.FS.Layers(l.Path())) > 1 || n.cat.FileFor(catalog.Menu, game.GUIs, stem).Usable()) {
		return "the game may open it by that name", nil
	}
	n.renames[thingCalled(kind, stem)] = newStem
	n.found = append(n.found, found...)
	return "", nil
}

// rivalOf returns another file that claims something of l's. Which of them the game takes goes by their names.
func (n *namesakes) rivalOf(folder *game.Folder, l vfs.Layer) (vfs.Layer, bool) {
	if below := n.cat.FS.Layers(l.Path())[1:]; folder == game.Textures && len(below) > 0 {
		return below[0], true
	}
	claimed := map[string]bool{}
	for _, claim := range n.claims(folder, l) {
		claimed[names.Fold(claim)] = true
	}
	for _, other := range n.cat.Files(folder) {
		if other != l && slices.ContainsFunc(n.claims(folder, other), func(claim string) bool { return names.Lookup(claimed, claim) }) {
			return other, true
		}
	}
	return vfs.Layer{}, false
}

// claims lists the names, weapon IDs or buttons that a file fills.
func (n *namesakes) claims(folder *game.Folder, l vfs.Layer) (list []string) {
	if folder == game.Textures {
		list, _ = n.cat.Contents(l) // the game gets no texture from a file that does not read
		return list
	}
	for _, s := range n.cat.Doc(l).Text.Sections {
		switch folder {
		case game.Downloads:
			list = append(list, fmt.Sprintf("%s;%d;%d", s.Value("UNITMENU"), s.Int("MENU", 0), s.Int("BUTTON", 0)))
		case game.Weapons:
			list = append(list, s.Name, fmt.Sprintf("ID;%d", s.Int("ID", -1)))
		default:
			list = append(list, s.Name)
		}
	}
	return list
}

// addIncludes finds where other scripts include the unit's source, which moves.
func (n *namesakes) addIncludes(own []vfs.Layer) error {
	include := regexp.MustCompile(`(?i)#[ \t]*include[ \t]*["<](?:\.[/\\]+|[^">\n]*scripts[/\\]+)?(` + regexp.QuoteMeta(n.unit) + `)\.bos[">]`)
	for _, l := range own {
		if ext := names.Ext(l.Name()); ext != ".bos" && ext != ".h" {
			continue
		}
		data, err := tree.Read(l)
		if err != nil {
			return err
		}
		for _, at := range include.FindAllSubmatchIndex(data, -1) {
			span := tdf.Span{Start: at[2], End: at[3]}
			n.found = append(n.found, catalog.Occurrence{Kind: catalog.Unit, Name: n.unit, Form: catalog.InText, File: l, Span: span})
		}
	}
	return nil
}
