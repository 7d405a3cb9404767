package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// references reports what is named and not there.
func (c *checker) references() error {
	roots := loadedRoots(c.Catalog)
	seen := make(map[catalog.Node]bool, 2*len(roots))
	if err := c.follow(roots, seen, true); err != nil {
		return err
	}
	// The game compiles a feature only once something names it.
	return c.follow(c.Roots(catalog.Feature), seen, false)
}

// follow checks all that the roots lead to. loaded says whether the game loads them.
func (c *checker) follow(roots []catalog.Node, seen map[catalog.Node]bool, loaded bool) error {
	var texts, binaries []catalog.Node
	visit := func(ref *catalog.Ref) {
		to := ref.To
		if !to.Usable() {
			c.missing(ref, loaded)
			return
		}
		if to.Def != nil {
			return
		}
		if loaded {
			c.noteLoaded(to.File, ref.From)
		}
		switch {
		case to.Kind == catalog.Menu, to.Kind == catalog.Text && game.UnitLists.Holds(c.profile, to.Name):
			texts = append(texts, to)
		case c.quick:
		case to.Kind == catalog.Terrain, to.Kind == catalog.Model && (c.flawed[to.File] != nil || !c.deep(to.File)):
			binaries = append(binaries, to)
		}
	}
	w := catalog.Walker{Catalog: c.Catalog, Seen: seen, Visit: visit, Follow: func(n catalog.Node) bool { return !c.quick || n.Def != nil }}
	if err := w.Walk(c.ctx, roots); err != nil {
		return err
	}
	for _, n := range binaries {
		c.readable(n, loaded)
	}
	docs, err := parallel.Map(c.ctx, len(texts), func(i int) *catalog.Doc { return c.Doc(texts[i].File) })
	if err != nil {
		return err
	}
	for i, doc := range docs {
		c.syntax(doc)
		if gadgets, room := len(doc.Text.Sections), c.profile.Limits.GUIGadgets; texts[i].Kind == catalog.Menu && exceeds(gadgets, room) {
			c.at(limit, doc.File, 0, fmt.Sprintf("the menu has %d gadgets and the engine has room for %d", gadgets, room), "remove gadgets")
		}
	}
	return nil
}

// noteLoaded remembers who names a damaged file. References come in no set order, so of several it keeps the first by name.
func (c *checker) noteLoaded(file vfs.Layer, by catalog.Node) {
	if d := c.flawed[file]; d != nil && (d.user.Kind == "" || by.Name < d.user.Name) {
		d.user = Party{Kind: by.Kind, Name: by.Name}
	}
}

// outcome gives the rule for a reference that leads nowhere, and what TA then does.
func outcome(ref *catalog.Ref) (Rule, string) {
	const exits = "the game exits with an error"
	switch ref.To.Kind {
	case catalog.Model:
		return missingModel, exits
	case catalog.Script:
		return missingScript, "the game crashes when the unit is first built"
	case catalog.Feature:
		return missingFeature, exits
	case catalog.Terrain:
		return missingTerrain, "the game exits when the map is chosen"
	case catalog.Weapon:
		return missingWeapon, "the game silently uses no weapon"
	case catalog.MovementClass:
		return unknownClass, "the game takes the footprint, slopes and depths from the unit's own keys"
	case catalog.Texture:
		return missingAsset, "the game draws those faces in a flat colour"
	case catalog.Picture:
		return missingAsset, "the game shows a blank picture"
	case catalog.Sound:
		return missingAsset, "the game stays silent"
	case catalog.SoundClass:
		return missingAsset, "the game uses the first sound class"
	}
	if ref.To.Kind == catalog.Animation && ref.From.Kind == catalog.Weapon {
		return missingAsset.as(Error), exits
	}
	return missingAsset, "the game draws nothing"
}

// consequence is outcome, made milder where the fault cannot strike or its effect is not known.
func (c *checker) consequence(ref *catalog.Ref, loaded bool) (Rule, string) {
	rule, effect := outcome(ref)
	switch {
	case c.Kingdoms() && !loaded:
		return rule.as(Note), "nothing uses the feature yet"
	case c.Kingdoms():
		return rule.as(Warning), "how Kingdoms takes that is not known"
	case !loaded:
		return rule.as(Note), "nothing uses the feature yet, but once something does, " + effect
	}
	return rule, effect
}

// harmless reports whether the game does as well without what a reference names.
func (c *checker) harmless(ref *catalog.Ref, rule Rule) bool {
	switch {
	case ref.To.Kind == catalog.MovementClass:
		return c.Kingdoms() || len(c.ClassFiles(catalog.MovementClass)) == 0 && !c.alone()
	case ref.From.Kind == catalog.Unit && game.IsStockpile(ref.From.Name) && (ref.To.Kind == catalog.Script || ref.To.Kind == catalog.Picture):
		return true
	case ref.To.Found() && rule.ID == missingAsset.ID && rule.Severity != Error:
		return true // an empty file hides an asset on purpose
	}
	return ref.Optional
}

func (c *checker) missing(ref *catalog.Ref, loaded bool) {
	rule, effect := c.consequence(ref, loaded)
	if c.harmless(ref, rule) {
		return
	}
	var state, fix, guess string
	switch to := ref.To; {
	case strings.ContainsAny(to.Name, "=\n"):
		if c.partial() {
			return // the misread line is reported as such
		}
		state, fix = "is missing", "add the ; that this line lacks"
	case to.Found():
		state, fix = "is an empty file in "+to.File.Source.Name, "replace or remove the empty file"
	case ref.Within.Source != nil:
		held, _ := c.Contents(ref.Within)
		guess = near.Among(to.Name, held)
		state, fix = "is not in "+catalog.Where(ref.Within), didYouMean(guess, "correct the name; `hapi gaf list` shows the sequences")
	case c.partial():
		c.notChecked++
		return
	case to.Kind == catalog.Terrain && c.mendable(ref.From.File.Source) == enginesOwn:
		// Whole mods retune the popular maps, whether or not a player has them.
		rule, state, fix = rule.as(Warning), "is missing", "install the map, or do not choose it"
	default:
		state, fix, guess = c.adviseOn(ref)
	}
	subject := fmt.Sprintf("the %s %s", ref.To.Kind, oneLine(ref.To.Name))
	if ref.Key != "" {
		subject += " (" + ref.Key + ")"
	}
	if ref.From.Def != nil || ref.From.Kind == catalog.SoundClass {
		subject += fmt.Sprintf(" of the %s %s", ref.From.Kind, ref.From.Name)
	}
	about := c.at(rule, ref.From.File, ref.Line, fmt.Sprintf("%s %s; %s", subject, state, effect), fix)
	about.Kind, about.Name, about.Other = ref.From.Kind, ref.From.Name, party(ref.To)
	if ref.From.Def != nil {
		about.set(ref.From.Def, ref.Key)
	}
	if ref.Key != "" {
		about.Proposed.Value = guess
	}
}

// adviseOn says what to do about a thing that the install lacks, and gives the nearest name that it has.
func (c *checker) adviseOn(ref *catalog.Ref) (state, fix, guess string) {
	to := ref.To
	if ref.Folder == nil {
		guess = c.nearest(shelf{kind: to.Kind}, to.Name)
		if names.Equal(guess, ref.From.Name) && to.Kind == ref.From.Kind {
			guess = ""
		}
		if slices.Contains(catalog.Kinds, to.Kind) {
			return "is not defined", didYouMean(guess, "define it, install the pack that does, or correct the name"), guess
		}
		return "is missing", didYouMean(guess, "add it, or correct the name"), guess
	}
	if stray, ok := c.strayCopy(to.Name); ok {
		return "is missing", fmt.Sprintf("move %s there", catalog.Where(stray)), ""
	}
	stem := names.Stem(to.Name)
	if source := c.FileFor(catalog.Text, game.ScriptSources, stem); to.Kind == catalog.Script && source.Usable() {
		return "is missing", fmt.Sprintf("compile %s with `hapi cob compile`: the game reads only the .cob", source.Name), ""
	}
	if ref.Key == "" {
		return "is missing", "add it; its name must be that of the " + string(ref.From.Kind), ""
	}
	guess = c.nearest(shelf{folder: ref.Folder}, stem)
	return "is missing", didYouMean(guess, "add it, or correct the name"), guess
}

// readable reports a model or terrain whose table of names does not read.
func (c *checker) readable(n catalog.Node, loaded bool) {
	_, err := c.Contents(n.File)
	if err != nil && !isCorruption(err) && !errors.Is(err, catalog.ErrTooLarge) {
		c.unreadable(n, loaded, err)
	}
}

func (c *checker) unreadable(n catalog.Node, loaded bool, err error) {
	if c.reported[n.File] {
		return
	}
	c.reported[n.File] = true
	rule, _ := c.consequence(&catalog.Ref{To: n}, loaded)
	about := c.at(rule, n.File, 0, fmt.Sprintf("the %s is damaged, and the game will crash on it: %v", n.Kind, err), "save it again from its editor")
	about.Other = party(n)
	if n.Kind == catalog.Terrain {
		about.Kind, about.Name = catalog.Map, names.Stem(n.Name)
	} else if d := c.flawed[n.File]; d != nil {
		about.Kind, about.Name = d.user.Kind, d.user.Name
	}
}
