package catalog

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Form says how a name is stored, and so how to change it.
type Form string

// The forms.
const (
	InText Form = "text" // Span is of the file's bytes
	InPath Form = "path" // Span is of the file's Path
	// InTable is an entry of a binary file, and has no span: a sequence of an
	// animation file, a feature of a terrain, or a texture of a model.
	InTable Form = "table"
)

// Role says what an occurrence does.
type Role string

// The roles.
const (
	Defines    Role = "defines"     // UnitName, a section's name, or the file that is the thing itself
	Owned      Role = "owned"       // a file or sequence that the game finds by the unit's name
	Refers     Role = "refers"      // any key that names it
	DamageTo   Role = "damage"      // a key of a weapon's [DAMAGE]
	Built      Role = "built"       // a product: of a download entry, a page or [CANBUILD]
	Builds     Role = "builds"      // the builder: of a download entry or [CANBUILD]
	Weighted   Role = "ai"          // a line for the computer player
	Ordered    Role = "order"       // in the orders of a mission's unit
	Labels     Role = "ident"       // a placed unit's Ident, which orders take for a type of the same name
	Allowed    Role = "allowed"     // a section of a mission's list of units
	PageButton Role = "page-button" // its picture among those of a builder's page
)

// Occurrence is one place where a name stands.
type Occurrence struct {
	Kind Kind
	Name string // as it is written; for a file, without folder and extension
	Role Role
	Form Form
	File vfs.Layer
	Span tdf.Span
	Line int
	// Section is the top-level section that it is in, and Key the key, if any.
	Section, Key string
	// LettersOnly is set where the game reads a name only as far as its letters go.
	LettersOnly bool
	// Verb is that of the order which it is in, if any.
	Verb string
}

// Occurrences is the result of [Catalog.Occurrences].
type Occurrences struct {
	List []Occurrence
	// Unread holds an error for each file that may hold the name and does not read or parse.
	Unread []error
}

// Occurrences finds every place where the winning files of the install name a
// thing, whether or not it exists: all that a rename must change. They come by
// file, and in a text file in the order of their spans. A thing that is a file,
// such as a model, goes by its name without folder and extension.
func (c *Catalog) Occurrences(ctx context.Context, kind Kind, name string) (Occurrences, error) {
	type result struct {
		list []Occurrence
		err  error
	}
	files := c.FS.List(".", true)
	results, err := parallel.Map(ctx, len(files), func(i int) result {
		list, err := c.occurrencesIn(files[i], kind, name)
		return result{list: list, err: err}
	})
	var found Occurrences
	if err != nil {
		return found, err
	}
	for _, r := range results {
		for _, o := range r.list {
			if o.Kind == kind && names.Equal(o.Name, name) {
				found.List = append(found.List, o)
			}
		}
		if r.err != nil {
			found.Unread = append(found.Unread, r.err)
		}
	}
	return found, nil
}

// OccurrencesIn lists all the names in one file and in its path. The file need not win.
func (c *Catalog) OccurrencesIn(l vfs.Layer) ([]Occurrence, error) { return c.occurrencesIn(l, "", "") }

// occurrencesIn may pass over what cannot be of the given kind and name, unless those are empty.
func (c *Catalog) occurrencesIn(l vfs.Layer, kind Kind, name string) ([]Occurrence, error) {
	if IsBlank(c.FS.Profile(), l) {
		return nil, nil
	}
	list := c.inPath(l)
	inside, err := c.inTable(l, kind)
	if scan := c.scannerFor(l); scan != nil {
		err = c.Read(l, func(data []byte) (err error) {
			if mayHold(data, name) {
				inside, err = scan(data)
			}
			return err
		})
	}
	if err != nil {
		return list, fmt.Errorf("%s: %w", Where(l), err)
	}
	for i := range inside {
		inside[i].File = l
	}
	slices.SortStableFunc(inside, func(a, b Occurrence) int { return a.Span.Start - b.Span.Start })
	return append(list, inside...), nil
}

func mayHold(data []byte, name string) bool {
	raw, err := names.CodePage{}.Encode(names.Fold(name))
	return err == nil && bytes.Contains(names.AppendFolded(make([]byte, 0, len(data)), data), []byte(raw))
}

// PageOwner returns the builder whose page a file of this stem would be, or "".
func (c *Catalog) PageOwner(stem string) string {
	last := len(stem) - 1
	if last < 1 || stem[last] < '0' || stem[last] > '9' || c.Kingdoms() || c.Find(Unit, stem[:last]) == nil {
		return ""
	}
	return stem[:last]
}

// buttonOwner returns the unit whose button's picture a file of this stem would hold, or "".
func buttonOwner(stem string) string {
	if cut := len(stem) - len(game.GadgetSuffix); cut > 0 && names.Equal(stem[cut:], game.GadgetSuffix) {
		return stem[:cut]
	}
	return ""
}

// inPath lists the names by which the game finds a file.
func (c *Catalog) inPath(l vfs.Layer) (list []Occurrence) {
	p, path, stem := c.FS.Profile(), l.Path(), names.Stem(l.Name())
	start := len(path) - len(l.Name())
	add := func(kind Kind, role Role, name string) {
		if name != "" {
			list = append(list, Occurrence{Kind: kind, Name: name, Role: role, Form: InPath, File: l, Span: tdf.Span{Start: start, End: start + len(name)}})
		}
	}
	switch {
	case c.IsUnitFile(path), game.Scripts.Holds(p, path), game.ScriptSources.Holds(p, path),
		game.UnitPics.Holds(p, path), game.BuildPictures.Holds(p, path):
		add(Unit, Owned, stem)
	case game.Models.Holds(p, path):
		add(Model, Defines, stem)
		if d := c.Find(Unit, stem); d != nil && !d.NamesModel() {
			add(Unit, Owned, stem)
		}
	case game.GUIs.Holds(p, path):
		add(Unit, Owned, c.PageOwner(stem))
	case game.Anims.Holds(p, path):
		add(Animation, Defines, stem)
		add(Unit, Owned, buttonOwner(stem))
		if c.FileFor(Menu, game.GUIs, stem).Usable() {
			add(Unit, Owned, c.PageOwner(stem))
		}
	case game.Sounds.Holds(p, path):
		add(Sound, Defines, stem)
	case game.Maps.Holds(p, path), game.Terrains.Holds(p, path):
		add(Map, Defines, stem)
	case game.CanBuild.Holds(p, path):
		add(Unit, Built, stem)
		if builder := len(game.CanBuild.Stock()) + 1; builder < start {
			name := path[builder : start-1]
			start = builder
			add(Unit, Builds, name)
		}
	}
	return list
}

// inTable lists the names in a binary file, if they can be of the wanted kind.
func (c *Catalog) inTable(l vfs.Layer, wanted Kind) (list []Occurrence, err error) {
	p, path, stem := c.FS.Profile(), l.Path(), names.Stem(l.Name())
	entry := Occurrence{Form: InTable, Role: Refers}
	switch {
	case game.Terrains.Holds(p, path), game.KingdomsTerrains.Holds(p, path):
		entry.Kind = Feature
	case game.Models.Holds(p, path):
		entry.Kind = Texture
	case game.Textures.Holds(p, path):
		entry.Kind, entry.Role = Texture, Defines
	case game.Anims.Holds(p, path) && buttonOwner(stem) != "":
		entry.Kind, entry.Role = Unit, Owned
	case game.Anims.Holds(p, path) && c.PageOwner(stem) != "" && c.FileFor(Menu, game.GUIs, stem).Usable(),
		game.Anims.Holds(p, path) && names.Equal(stem, game.CommonPictures):
		entry.Kind, entry.Role = Unit, PageButton
	}
	if entry.Kind == "" || wanted != "" && wanted != entry.Kind {
		return nil, nil
	}
	held, err := c.Contents(l)
	for _, name := range held {
		if c.isOccurrence(entry.Role, stem, name) {
			entry.Name = name
			list = append(list, entry)
		}
	}
	return list, err
}

// isOccurrence reports whether an entry of a binary file stands for the thing of its name. An animation file holds other art too.
func (c *Catalog) isOccurrence(role Role, stem, name string) bool {
	switch {
	case role == Owned:
		return names.Equal(name, buttonOwner(stem))
	case role == PageButton && names.Equal(stem, game.CommonPictures):
		return slices.ContainsFunc(c.Menus().ButtonsFor(name), func(b *Button) bool { return !b.Offered })
	}
	return true
}
