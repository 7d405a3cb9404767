package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// hasInterface is whether the install has most of the art that the game loads by name. Otherwise
// it is only some of a game's data, and nothing follows from the lack of one more such file.
var hasInterface = newFact(func(p *pass) bool {
	lead := 0
	for _, f := range game.EngineFiles() {
		switch {
		case f.Folder == game.GUIs: // an engine may rename that folder
		case p.FileFor(catalog.Text, f.Folder, f.Name).Found():
			lead++
		default:
			lead--
		}
	}
	return lead > 0 && !p.Partial
})

func engineFiles(p *pass) {
	for _, f := range game.EngineFiles() {
		switch file := p.FileFor(catalog.Text, f.Folder, f.Name); {
		case !file.Usable() && hasFallback(p, f):
		case file.Found():
			engineFile(p, f, file.File)
		case !f.Optional && hasInterface.of(p):
			missingEngineFile(p, f, file.Name)
		}
	}
}

func hasFallback(p *pass, f game.EngineFile) bool {
	l, found := p.FS.Winner(f.Fallback)
	return found && l.Size() > 0
}

// missingEngineFile blames the source that should have had the file: the lowest with any of its kind.
func missingEngineFile(p *pass, f game.EngineFile, path string) {
	holders := map[*vfs.Source]bool{}
	for _, other := range game.EngineFiles() {
		if other.Folder == f.Folder {
			for _, l := range p.FS.Layers(other.Folder.Path(p.profile, other.Name)) {
				holders[l.Source] = true
			}
		}
	}
	sources := p.FS.Sources()
	owner := sources[len(sources)-1]
	for _, s := range sources {
		if holders[s] {
			owner = s
		}
	}
	if p.isBase(owner) {
		p.add(interfaceFile.as(Warning), owner, path, 0, "the install lacks this file of the game's, and stops when it wants it "+f.When, "restore it from the game's own archives")
		return
	}
	p.add(interfaceFile, owner, path, 0, "the file is missing, and the game stops when it wants it "+f.When, "add it, as a copy of the game's own")
}

func engineFile(p *pass, f game.EngineFile, l vfs.Layer) {
	switch {
	case l.Size() == 0 && !f.Optional:
		p.at(interfaceFile, l, 0, "the file is empty, and the game stops when it wants it "+f.When, "delete it, so that the game's own copy shows again")
	case l.Size() == 0:
	case f.Folder == game.GUIs:
		screen(p, f, p.Doc(l))
	case len(f.Needs)+len(f.Uses) > 0 && !p.quick && (p.Partial || hasInterface.of(p)):
		const fix = "start from a copy of the game's own file, since this one replaces all of it"
		if absent := absentSequences(p, l, f.Needs); absent != "" {
			p.at(interfaceFile, l, 0, "the file has no "+absent+", so the game crashes", fix)
		}
		if absent := absentSequences(p, l, f.Uses); absent != "" {
			p.at(interfaceFile.as(Warning), l, 0, "the file has no "+absent+", and the game may crash once it has that to draw", fix)
		}
	}
}

// absentSequences words those that an animation file lacks. A file that does not read is another rule's.
func absentSequences(p *pass, l vfs.Layer, wanted []string) string {
	held, err := p.Contents(l)
	if err != nil {
		return ""
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return slices.ContainsFunc(held, func(sequence string) bool { return names.Equal(sequence, name) })
	}), ", ")
}

func screen(p *pass, f game.EngineFile, doc *catalog.Doc) {
	syntax(p, doc)
	if doc.Err != nil {
		return
	}
	gadgets := doc.Text.Sections
	if room := p.profile.Limits.GUIGadgets; exceeds(len(gadgets), room) {
		p.at(limit, doc.File, 0, fmt.Sprintf("the screen has %d gadgets and the engine has room for %d", len(gadgets), room), "remove gadgets")
	}
	if len(gadgets) == 0 {
		p.at(interfaceFile.as(Warning), doc.File, 0, "the file has no gadgets, so the screen is blank", "delete it, so that the game's own copy shows again")
	} else if window, most := gadgets[0].Child(game.GadgetSection), f.Display(); int(window.Int("width", 0)) > most.X || int(window.Int("height", 0)) > most.Y {
		p.at(interfaceFile, doc.File, window.Line, fmt.Sprintf("the window is larger than a display of %d by %d pixels, so the game crashes as it opens it", most.X, most.Y),
			"lower its width or height")
	}
	for _, name := range f.Needs {
		if !slices.ContainsFunc(gadgets, func(g *tdf.Section) bool { return game.GadgetName.Text(g.Child(game.GadgetSection)) == name }) {
			p.at(interfaceFile, doc.File, 0, fmt.Sprintf("the screen has no gadget called %s, so the game stops as it opens the screen", name),
				"copy that gadget from the game's own file, and keep the letter case of its name")
		}
	}
}

// isEngineFile reports whether the game loads a file by a name of its own.
func isEngineFile(p *pass, l vfs.Layer) bool {
	if game.Bitmaps.Holds(p.profile, l.Path()) && names.HasPrefix(l.Name(), game.BriefingBackground) {
		return true
	}
	return slices.ContainsFunc(game.EngineFiles(), func(f game.EngineFile) bool { return names.Equal(f.Folder.Path(p.profile, f.Name), l.Path()) })
}

// asEngineFile weighs a flaw by what the game does when it loads the file by name.
func asEngineFile(p *pass, l vfs.Layer, f flaw) flaw {
	switch {
	case game.Palettes.Holds(p.profile, l.Path()) && f.severity == Error:
		f.severity = Warning // it reads on past the end, and shows wrong colours
	case game.Bitmaps.Holds(p.profile, l.Path()) && isEngineFile(p, l):
		if refused, _ := inspected(p, "background", l, game.RefusesPicture); refused {
			f.severity, f.problem = Error, f.problem+"; it exits without this background"
		}
	}
	return f
}

func colourTables(p *pass) {
	for _, table := range game.ColourTables {
		if l, ok := p.FS.Winner(table.Path); ok && 0 < l.Size() && l.Size() < table.Size() {
			p.at(interfaceFile.as(Warning), l, 0, fmt.Sprintf("the table is shorter than %d bytes, so the game takes colours from other memory", table.Size()),
				"get the file again, or leave it empty for the game to work out")
		}
	}
}
