package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/catalog"
)

// references reports what is named and not there.
func (c *checker) references() error {
	var roots []catalog.Node
	for _, d := range slices.Concat(c.All(catalog.Unit), c.All(catalog.Weapon), c.Winners(catalog.Map)) {
		// What a file that does not parse seems to lack may come after the mistake.
		if d.Doc.Err == nil && (d.Kind != catalog.Weapon || !d.Doc.File.Dropped(c.profile)) {
			roots = append(roots, d.Node())
		}
	}
	seen := map[catalog.Node]bool{}
	if err := c.follow(roots, seen, true); err != nil {
		return err
	}
	// The game compiles a feature only once something names it.
	return c.follow(c.Roots(catalog.Feature), seen, false)
}

func (c *checker) follow(roots []catalog.Node, seen map[catalog.Node]bool, loaded bool) error {
	var texts []catalog.Node
	var binaries []catalog.Node
	w := catalog.Walker{Catalog: c.Catalog, Seen: seen, Follow: func(n catalog.Node) bool { return !c.quick || n.Def != nil }, Visit: func(ref *catalog.Ref) {
		switch {
		case !ref.To.Usable():
			c.missing(ref, loaded)
		case ref.To.Kind == catalog.Menu || ref.To.Kind == catalog.Text && names.HasPrefix(ref.To.Name, "camps/useonly/"):
			texts = append(texts, ref.To)
		case !c.quick && (ref.To.Kind == catalog.Model || ref.To.Kind == catalog.Terrain):
			binaries = append(binaries, ref.To)
		}
	}}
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
		if c.syntax(doc); texts[i].Kind == catalog.Menu && exceeds(len(doc.Text.Sections), c.profile.Limits.GUIGadgets) {
			c.at(limit, doc.File, 0, fmt.Sprintf("the menu has %d gadgets and the engine has room for %d", len(doc.Text.Sections), c.profile.Limits.GUIGadgets), "remove gadgets")
		}
	}
	return nil
}

// consequence gives the rule for a reference that leads nowhere, and what the game then does.
func (c *checker) consequence(ref *catalog.Ref, loaded bool) (rule Rule, effect string) {
	switch ref.To.Kind {
	case catalog.Model:
		rule, effect = missingModel, "the game exits with an error"
	case catalog.Script:
		rule, effect = missingScript, "the game crashes when the unit is first built"
	case catalog.Feature:
		rule, effect = missingFeature, "the game exits with an error"
	case catalog.Terrain:
		rule, effect = missingTerrain, "the game exits when the map is chosen"
	case catalog.Weapon:
		rule, effect = missingWeapon, "the game silently uses no weapon"
	case catalog.Texture:
		rule, effect = missingAsset, "the game draws those faces in a flat colour"
	case catalog.Picture:
		rule, effect = missingAsset, "the game shows a blank picture"
	case catalog.Sound:
		rule, effect = missingAsset, "the game stays silent"
	case catalog.SoundClass:
		rule, effect = missingAsset, "the game uses the first sound class"
	default:
		if rule, effect = missingAsset, "the game draws nothing"; ref.To.Kind == catalog.Animation && ref.From.Kind == catalog.Weapon {
			effect = "the game exits with an error"
		}
	}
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

func (c *checker) missing(ref *catalog.Ref, loaded bool) {
	rule, effect := c.consequence(ref, loaded)
	state, fix := "is missing", "add it, or correct the name"
	switch {
	case ref.Optional, ref.To.Found() && rule.ID == missingAsset.ID: // an empty file hides an asset on purpose
		return
	case strings.ContainsAny(ref.To.Name, "=\n"): // a misread line, which is reported as such
		if c.alone() {
			return
		}
		fix = "add the ; that this line lacks"
	case ref.To.Found():
		state, fix = "is an empty file in "+ref.To.File.Source.Name, "replace or remove the empty file"
	case ref.Within.Source != nil:
		state, fix = "is not in "+catalog.Where(ref.Within), "correct the name; `hapi gaf list` shows the sequences"
	case c.alone():
		c.notChecked++
		return
	case slices.Contains(catalog.Kinds, ref.To.Kind):
		state, fix = "is not defined", "define it, install the pack that does, or correct the name"
	}
	subject := fmt.Sprintf("the %s %s", ref.To.Kind, strings.Join(strings.Fields(ref.To.Name), " "))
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
}

func (c *checker) readable(n catalog.Node, loaded bool) {
	_, err := c.Contents(n.File)
	if _, inArchive := errors.AsType[*hpi.Error](err); err != nil && !inArchive && !errors.Is(err, catalog.ErrTooLarge) {
		rule, _ := c.consequence(&catalog.Ref{To: n}, loaded)
		c.at(rule, n.File, 0, fmt.Sprintf("the %s is damaged, and the game will crash on it: %v", n.Kind, err), "save it again from its editor")
	}
}
