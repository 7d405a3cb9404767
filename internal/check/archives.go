package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

func skippedArchives(p *pass) {
	for _, s := range p.FS.Skipped() {
		rule, fix := archiveSkipped, fmt.Sprintf("run %s on it", hint.Repair)
		switch {
		case install.IsDisabled(s.Name) && !s.Mod:
			continue
		case s.Stray && s.Version == p.profile.Version() && p.profile.MatchesShortName(s.Name):
			p.add(rule.as(Warning), &vfs.Source{Name: s.Name, Path: s.Path, Mod: s.Mod}, "", 0, "this archive is left out of the check: "+s.Reason,
				"rename it "+names.Stem(s.Name)+".ufo if it is meant to load, and otherwise move it to a subfolder")
			continue
		case s.Stray && !s.Mod && names.Ext(s.Name) == ".gp3" && names.Plain(s.Name):
			rule, fix = rule.as(Note), "nothing, unless it is meant to load: then "+hint.NameEngine.String()
		case s.Stray && !s.Mod:
			rule, fix = rule.as(Note), "nothing, unless it is meant to load: then put it at the top of the game's folder as a .ufo"
		case s.Stray:
			fix = "rename it " + names.Stem(s.Name) + ".ufo, or " + hint.NameEngine.String()
		case s.Version != 0 && s.Version != p.profile.Version():
			repack := hint.Command(fmt.Sprint("repack --format v", p.profile.Version()), "a repack")
			fix = fmt.Sprintf("remove it if it is for the other game; otherwise convert it to version %d with %s", p.profile.Version(), repack)
		case s.Version == 0:
			fix = fmt.Sprintf("replace it with a sound archive; %s saves what it can of a damaged one", hint.Repair)
		}
		p.add(rule, &vfs.Source{Name: s.Name, Path: s.Path, Mod: s.Mod}, "", 0, "the game silently skips this archive: "+s.Reason, fix)
	}
	for _, problem := range p.FS.Problems() {
		p.add(archiveCorrupt.as(Warning), &vfs.Source{Name: vfs.LooseName}, "", 0, "left out of the check: "+problem.Error(), "make it readable, or remove it")
	}
}

func mountedArchives(p *pass) {
	_, verifies := p.FS.Winner("Kingdoms.key")
	for _, s := range p.FS.Sources() {
		if s.Kind == vfs.DiscScan && !install.BelongsOnDisc(s) {
			problem, fix := slotAdvice(p, s)
			p.add(hpiSlot, s, "", 0, "the archive is "+problem+": it loses to all others, and is absent while the game starts", fix)
		}
		if s.Reader == nil {
			continue
		}
		if s.Reader.Size() > archive.GameLimit {
			p.add(limit, s, "", 0, "the archive is larger than 2 GiB, past which the game cannot read", "split it into several")
		}
		if p.Kingdoms() && s.Kind == vfs.Archive && (verifies || p.alone()) && !s.Reader.Signed() {
			p.add(unsigned, s, "", 0, "the archive is unsigned, so Kingdoms drops it while Kingdoms.key is present", "start the game with -disablecavedogverification")
		}
	}
}

func slotAdvice(p *pass, s *vfs.Source) (problem, fix string) {
	problem, fix = install.SlotAdvice(p.profile, s)
	if install.IsBase(p.profile, s) {
		fix = "rename the add-on .hpi files that sort before it to .ufo"
	}
	return problem, fix
}

// sayNoBase stands in for the thousands of references that lead to the absent game.
func sayNoBase(p *pass) {
	if !p.Partial || p.alone() {
		return
	}
	p.add(noBaseGame, &vfs.Source{Name: vfs.LooseName, Path: p.FS.Dir()}, "", 0,
		"the base game is absent: the folder has none of the game's own archives, so what the add-ons need from them is not checked",
		"put the add-ons into the game's folder, or check them against it")
}

func overrides(p *pass) {
	isMod := func(l vfs.Layer) bool {
		ext := names.Ext(l.Source.Name)
		return l.Source.Mod || ext == ".ufo" || ext == ".ccx" && p.mendable(l.Source) == addOn
	}
	// Only Kingdoms has a second order. In TA nothing is contested unless a mod lies below another source.
	canLose := func(s *vfs.Source) bool { return s.Priority > 0 && isMod(vfs.Layer{Source: s}) }
	if !p.Kingdoms() && !slices.ContainsFunc(p.FS.Sources(), canLose) {
		return
	}
	var contested []vfs.Layer
	lowest := len(p.FS.Sources()) - 1
	for _, winner := range winningFiles.of(p) {
		if winner.Source.Priority == lowest && p.FS.Order() != vfs.Date {
			continue // it hides nothing, and most files are such
		}
		layers := p.FS.Layers(winner.Path())
		if len(layers) < 2 || !p.touched(winner) {
			continue
		}
		if _, differs := install.OtherOrder(p.FS, winner); differs || slices.ContainsFunc(layers[1:], isMod) {
			contested = append(contested, winner)
		}
	}
	verdicts := inParallel(p, contested, func(winner vfs.Layer) map[vfs.Layer]bool { return equalCopies(p, winner) })
	for i, equal := range verdicts {
		winner := contested[i]
		if other, differs := install.OtherOrder(p.FS, winner); differs && !equal[other] {
			p.at(orderDiffers, winner, 0, "this copy wins in the order shown, but "+install.OtherOrderNote(p.FS, other.Source.Name, hint.Plainly),
				fmt.Sprintf("give the copy that should win the newest date, and an archive name that sorts last; %s shows the other", hint.Flag("check", "order", "a change of order")))
		}
		top, _, _ := strings.Cut(winner.Path(), "/")
		for _, l := range p.FS.Layers(winner.Path())[1:] {
			if !isMod(l) || equal[l] || !l.Source.Mod && (catalog.IsBlank(p.profile, winner) || winner.Source.Mod || !p.IsContentFolder(top)) {
				continue
			}
			fix := "remove one of the two, or rename this archive so that it ranks higher; " + hint.Archives.String() + " shows the order"
			if winner.Source.Kind == vfs.Loose {
				fix = "delete the loose file, unless it is meant to override this one"
			}
			p.at(shadowed, l, 0, "the game never loads this file: a different copy in "+winner.Source.Name+" wins", fix)
		}
	}
}

// equalCopies tells for each copy of a file whether it has the winner's bytes.
func equalCopies(p *pass, winner vfs.Layer) map[vfs.Layer]bool {
	equal := map[vfs.Layer]bool{}
	for _, l := range p.FS.Layers(winner.Path())[1:] {
		equal[l] = p.Memo.SameAsWinner(p.ctx, winner, l)
	}
	return equal
}
