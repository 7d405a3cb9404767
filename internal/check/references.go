package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

func brokenReferences(p *pass) {
	const together = 256
	inParts(p, slices.Collect(slices.Chunk(reached.of(p).broken, together)), func(own *pass, links []*link) {
		for _, l := range links {
			brokenReference(own, &l.ref, l.loaded)
		}
	})
}

func framelessArt(p *pass) {
	for _, ref := range reached.of(p).frameless {
		message := fmt.Sprintf("the %s %s has no frames, so the game crashes when it draws it for the %s %s", ref.To.Kind, oneLine(ref.To.Name), ref.From.Kind, ref.From.Name)
		p.at(damagedFile, ref.To.File, 0, message, "give it a picture, or remove it").Other = party(ref.From)
	}
}

func unreadableTables(p *pass) {
	for file, err := range unreadFiles.of(p) {
		unreadable(p, reached.of(p).of(file), err)
	}
}

func namedTexts(p *pass) {
	texts := reached.of(p).texts
	docs := inParallel(p, texts, func(n catalog.Node) *catalog.Doc { return p.Doc(n.File) })
	for i, doc := range docs {
		syntax(p, doc)
		if gadgets, room := len(doc.Text.Sections), p.profile.Limits.GUIGadgets; texts[i].Kind == catalog.Menu && exceeds(gadgets, room) {
			p.at(limit, doc.File, 0, fmt.Sprintf("the menu has %d gadgets and the engine has room for %d", gadgets, room), "remove gadgets")
		}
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
	switch {
	case ref.From.Kind != catalog.Weapon:
	case ref.To.Kind == catalog.Animation:
		return missingAsset.as(Error), exits
	case ref.To.Kind == catalog.Sequence:
		return missingAsset.as(Error), "the game crashes as it loads a battle"
	}
	return missingAsset, "the game draws nothing"
}

// consequence is outcome, made milder where the fault cannot strike or its effect is not known.
func consequence(p *pass, ref *catalog.Ref, loaded bool) (Rule, string) {
	rule, effect := outcome(ref)
	switch {
	case p.Kingdoms() && !loaded:
		return rule.as(Note), "nothing uses the feature yet"
	case p.Kingdoms():
		return rule.as(Warning), "how Kingdoms takes that is not known"
	case !loaded:
		return rule.as(Note), "nothing uses the feature yet, but once something does, " + effect
	}
	return rule, effect
}

// harmless reports whether the game does as well without what a reference names.
func harmless(p *pass, ref *catalog.Ref, rule Rule) bool {
	switch {
	case ref.To.Kind == catalog.MovementClass:
		return p.Kingdoms() || len(p.ClassFiles(catalog.MovementClass)) == 0 && !p.Partial
	case ref.From.Kind == catalog.Unit && game.IsStockpile(ref.From.Name) && (ref.To.Kind == catalog.Script || ref.To.Kind == catalog.Picture):
		return true
	case ref.To.Kind == catalog.SoundClass && names.Equal(ref.To.Name, "none"):
		return true // Cavedog's own walls say so
	case ref.To.Found() && rule.ID == missingAsset.ID && rule.Severity != Error:
		return true // an empty file hides an asset on purpose
	}
	return ref.Optional
}

func brokenReference(p *pass, ref *catalog.Ref, loaded bool) {
	rule, effect := consequence(p, ref, loaded)
	if harmless(p, ref, rule) {
		return
	}
	var state, fix string
	switch to := ref.To; {
	case strings.ContainsAny(to.Name, "=\n"):
		if p.Partial {
			return // the misread line is reported as such
		}
		state, fix = "is missing", "add the ; that this line lacks"
	case to.Found():
		state, fix = "is an empty file in "+to.File.Source.Name, "replace or remove the empty file"
	case ref.Within.Source != nil:
		held, _ := p.Contents(ref.Within)
		guess := near.Among(to.Name, held)
		state, fix = "is not in "+catalog.Where(ref.Within), didYouMean(guess, "correct the name; "+hint.Command("gaf list", "the file's list of contents").String()+" shows the sequences")
	case p.Unknown(to):
		p.notChecked++
		return
	case to.Kind == catalog.Terrain && p.copyIn(ref.From.File, p.isWholeMod):
		// Whole mods retune the popular maps, whether or not a player has them.
		rule, state, fix = rule.as(Warning), "is missing", "install the map, or do not choose it"
	default:
		state, fix = adviseOn(p, ref)
	}
	subject := "the " + string(ref.To.Kind) + " " + oneLine(ref.To.Name)
	if ref.Key != "" {
		subject += " (" + ref.Key + ")"
	}
	if ref.From.Def != nil || ref.From.Kind == catalog.SoundClass {
		subject += " of the " + string(ref.From.Kind) + " " + ref.From.Name
	}
	about := p.at(rule, ref.From.File, ref.Line, subject+" "+state+"; "+effect, fix)
	about.Kind, about.Name, about.Other = ref.From.Kind, ref.From.Name, party(ref.To)
	if ref.From.Def != nil {
		about.set(ref.From.Def, ref.Key)
	}
}

// adviseOn says what to do about a thing that the install lacks.
func adviseOn(p *pass, ref *catalog.Ref) (state, fix string) {
	to := ref.To
	if ref.Folder == nil {
		guess := p.nearest(shelf{kind: to.Kind}, to.Name)
		if names.Equal(guess, ref.From.Name) && to.Kind == ref.From.Kind {
			guess = ""
		}
		if slices.Contains(catalog.Kinds, to.Kind) {
			return "is not defined", didYouMean(guess, "define it, install the pack that does, or correct the name")
		}
		return "is missing", didYouMean(guess, "add it, or correct the name")
	}
	if stray, ok := straysByName.of(p)[names.Fold(path.Base(to.Name))]; ok {
		return "is missing", fmt.Sprintf("move %s there", catalog.Where(stray))
	}
	stem := names.Stem(to.Name)
	if to.Kind == catalog.Script {
		if source := p.FileFor(catalog.Text, game.ScriptSources, stem); source.Usable() {
			return "is missing", fmt.Sprintf("compile %s with %s: the game reads only the .cob", source.Name, hint.Command("cob compile", "the script compiler"))
		}
	}
	if ref.Key == "" {
		return "is missing", "add it; its name must be that of the " + string(ref.From.Kind)
	}
	return "is missing", didYouMean(p.nearest(shelf{folder: ref.Folder}, stem), "add it, or correct the name")
}

func unreadable(p *pass, u usedFile, err error) {
	n := u.node
	rule, _ := consequence(p, &catalog.Ref{To: n}, u.use == loadedByGame)
	about := p.at(rule, n.File, 0, fmt.Sprintf("the %s is damaged, and the game will crash on it: %v", n.Kind, err), "save it again from its editor")
	about.Kind, about.Name, about.Other = u.by.Kind, u.by.Name, party(n)
	if n.Kind == catalog.Terrain {
		about.Kind, about.Name = catalog.Map, names.Stem(n.Name)
	}
}
