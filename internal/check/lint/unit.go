package lint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/script/std"
)

const mostNamed = 12

// PiecesPastTheModel returns the finding for a script that uses a piece far past those that TA has room for.
// The game gives a unit as many as its model has, whatever their names.
func (a *Analysis) PiecesPastTheModel(model string, count int) []Finding {
	// Mods that people play reach a little way past, and get only the warning of [Analysis.MissingPieces].
	const livedWith = 16
	var past []uint32
	for n := range a.pieceUses {
		if n >= uint32(count+livedWith) {
			past = append(past, n)
		}
	}
	if past == nil {
		return nil
	}
	n := slices.Min(past)
	piece := fmt.Sprint("piece ", int32(n))
	if n < uint32(len(a.pieces)) {
		piece = fmt.Sprintf("%s, its piece number %d,", a.pieces[n], n+1)
	}
	message := fmt.Sprintf("the script uses %s and the model %s has only %s, so the game crashes or overwrites other memory", piece, model, words.Count(count, "piece"))
	return []Finding{{Rule: Piece, Severity: Error, Message: message, Fix: "remove the pieces that the model lacks from the script, or add them to the model", InCode: true, Address: a.pieceUses[n]}}
}

// farthest is the longest level move, in pixels, that the game was seen to live through. One of 5,000 crashed it.
const farthest = 2400

// FarMoves returns the finding for a mobile unit's script that moves a piece farther. drawn has the folded names of those that show.
func (a *Analysis) FarMoves(drawn map[string]bool) []Finding {
	for _, n := range slices.Sorted(maps.Keys(a.farMoves)) {
		if names.Lookup(drawn, a.pieces[n]) {
			message := fmt.Sprintf("the script moves %s by more than %d pixels, so the unit's picture is too large and overwrites other memory", a.pieces[n], farthest)
			return []Finding{{Rule: Piece, Severity: Error, Message: message, Fix: "move it less far; hiding it does not help", InCode: true, Address: a.farMoves[n]}}
		}
	}
	return nil
}

// MissingPieces returns the finding for the pieces that a model lacks, if there are any.
func (a *Analysis) MissingPieces(model string, pieces []string) []Finding {
	has := make(map[string]bool, len(pieces))
	for _, name := range pieces {
		has[names.Fold(name)] = true
	}
	finding := Finding{Rule: Piece, Severity: Warning, Fix: "correct the names in the script, or add the pieces to the model"}
	var missing []string
	for i, name := range a.pieces {
		if names.Lookup(has, name) {
			continue
		}
		missing = append(missing, name)
		if address, used := a.pieceUses[uint32(i)]; used && !finding.InCode {
			finding.InCode, finding.Address = true, address
		}
	}
	if len(missing) == 0 {
		return nil
	}
	finding.Message = fmt.Sprintf("the script names pieces that the model %s lacks: %s", model, words.Some(missing, mostNamed))
	unnamed := slices.DeleteFunc(slices.Clone(pieces), func(piece string) bool {
		return slices.ContainsFunc(a.pieces[:min(len(a.pieces), 256)], func(name string) bool { return names.Equal(name, piece) })
	})
	if meant := near.Among(missing[0], unnamed); meant != "" {
		finding.Fix += fmt.Sprintf("; the model has %s, which is near %s", meant, missing[0])
	}
	return []Finding{finding}
}

// Armament is what one of a TA unit's weapons needs of its script.
type Armament struct {
	Slot int // from 0
	Name string
	// Aimed says that the game calls the Aim function, and Dropped that it never calls the Fire one.
	Aimed, Dropped bool
	// Harmless says that it does no damage, and OnSensor that it is the only one of a radar, sonar or jammer that does not fire at will.
	Harmless, OnSensor bool
}

// isDummy reports whether a weapon is plainly not meant to fire. Mods add one to draw a range ring,
// to keep a unit at a distance, or to learn that an enemy is near.
func (a *Analysis) isDummy(w Armament) bool {
	ending := std.Weapons[w.Slot]
	aim, aims := a.functions["Aim"+ending]
	_, fires := a.functions["Fire"+ending]
	_, hasMuzzle := a.functions["Query"+ending]
	if aims {
		return w.Aimed && aim.neverTrue && !aim.turns && !fires && (w.OnSensor || w.Harmless || !hasMuzzle)
	}
	return w.Harmless || w.Aimed && w.OnSensor && !fires && !hasMuzzle
}

// Weapons returns what the script lacks for a unit's weapons.
func (a *Analysis) Weapons(weapons []Armament) []Finding {
	var findings []Finding
	for _, w := range weapons {
		if a.isDummy(w) {
			continue
		}
		ending := std.Weapons[w.Slot]
		lacks := func(function string, severity Severity, effect string) {
			if _, has := a.functions[function]; !has {
				message := fmt.Sprintf("the script has no %s for Weapon%d (%s), %s", function, w.Slot+1, w.Name, effect)
				findings = append(findings, Finding{Rule: Weapon, Severity: severity, Message: message, Fix: "add the function, or remove the weapon from the unit"})
			}
		}
		if w.Aimed {
			lacks("Aim"+ending, Warning, "which therefore never fires")
			findings = append(findings, a.aim(ending)...)
		}
		if w.Harmless {
			continue // where its shot leaves from does not matter
		}
		lacks("Query"+ending, Warning, "whose shots therefore leave from the script's first piece")
		if !w.Dropped {
			lacks("Fire"+ending, Note, "so nothing shows on the unit when it fires")
		}
	}
	return findings
}

// AnyWeapon is [Analysis.Weapons] for a script whose unit is not known: each Aim function is taken to have a weapon.
func (a *Analysis) AnyWeapon() []Finding {
	var findings []Finding
	for _, ending := range std.Weapons {
		findings = append(findings, a.aim(ending)...)
	}
	return findings
}

func (a *Analysis) aim(ending string) []Finding {
	f := a.functions["Aim"+ending]
	if !f.neverTrue {
		return nil
	}
	message := "Aim" + ending + " can never return true, so its weapon never fires"
	return []Finding{{Rule: Aim, Severity: Warning, Message: message, Fix: "end it with return (TRUE);", InCode: true, Address: f.entry}}
}

func (a *Analysis) portFindings(setting Setting) []Finding {
	var lacking []string
	finding := Finding{Rule: Port, InCode: true}
	for _, use := range a.ports {
		if setting.Patched && std.PortName(use.port, false) != "" {
			continue
		}
		if lacking == nil {
			finding.Address = use.address
		}
		lacking = append(lacking, fmt.Sprintf("%s (in %s)", portName(use.port), use.function))
	}
	switch {
	case lacking == nil:
		return nil
	case setting.Patched:
		finding.Severity, finding.Fix = Note, "make sure that this engine has them; one that it lacks reads as 0"
		finding.Message = "the script uses ports that patched engines are not known to have: " + words.Some(lacking, mostNamed)
	default:
		finding.Severity, finding.Fix = Warning, "play it on a patched engine, or do without them"
		finding.Message = "the script uses ports that TA 3.1c lacks, and reads as 0: " + words.Some(lacking, mostNamed)
	}
	return []Finding{finding}
}
