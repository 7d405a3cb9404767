package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// mounting reports the archives that the game does not mount, or mounts late.
func (c *checker) mounting() {
	for _, s := range c.FS.Skipped() {
		rule, fix := archiveSkipped, "run `hapi repair` on it"
		switch {
		case install.IsDisabled(s.Name) && !s.Mod:
			continue
		case s.Stray && !s.Mod && names.Ext(s.Name) == ".gp3" && names.Plain(s.Name):
			rule, fix = rule.as(Note), "nothing, unless it is meant to load: then "+remedy.NameEngine
		case s.Stray && !s.Mod:
			rule, fix = rule.as(Note), "nothing, unless it is meant to load: then put it at the top of the game's folder as a .ufo"
		case s.Stray:
			fix = "rename it " + names.Stem(s.Name) + ".ufo, or " + remedy.NameEngine
		case s.Version != 0 && s.Version != c.profile.Version():
			fix = fmt.Sprintf("remove it if it is for the other game; otherwise convert it with `hapi repack --format v%d`", c.profile.Version())
		case s.Version == 0:
			fix = "replace it with a sound archive; `hapi repair` saves what it can of a damaged one"
		}
		c.add(rule, &vfs.Source{Name: s.Name, Path: s.Path, Mod: s.Mod}, "", 0, "the game silently skips this archive: "+s.Reason, fix)
	}
	for _, problem := range c.FS.Problems() {
		c.add(archiveCorrupt.as(Warning), &vfs.Source{Name: vfs.LooseName}, "", 0, "left out of the check: "+problem.Error(), "make it readable, or remove it")
	}
	_, verifies := c.FS.Winner("Kingdoms.key")
	for _, s := range c.FS.Sources() {
		if s.Kind == vfs.DiscScan && !install.BelongsOnDisc(s) {
			problem, fix := install.SlotAdvice(c.profile, s)
			if install.IsBase(c.profile, s) {
				fix = "rename the add-on .hpi files that sort before it to .ufo"
			}
			c.add(hpiSlot, s, "", 0, "the archive is "+problem+": it loses to all others, and is absent while the game starts", fix)
		}
		if s.Reader == nil {
			continue
		}
		if s.Reader.Size() > archive.GameLimit {
			c.add(limit, s, "", 0, "the archive is larger than 2 GiB, past which the game cannot read", "split it into several")
		}
		if c.Kingdoms() && s.Kind == vfs.Archive && (verifies || c.alone()) && !s.Reader.Signed() {
			c.add(unsigned, s, "", 0, "the archive is unsigned, so Kingdoms drops it while Kingdoms.key is present", "start the game with -disablecavedogverification")
		}
	}
}

// noBase reports whether this is Kingdoms with add-ons alone. Its own archives are signed.
func (c *checker) noBase() bool {
	if !c.Kingdoms() || c.alone() || slices.ContainsFunc(c.FS.Sources(), func(s *vfs.Source) bool { return c.mendable(s) == baseGame }) {
		return false
	}
	// An unpacked or repacked game has no signatures, but has the files that add-ons leave alone.
	return c.GameData(game.SideData) == nil || len(c.Files(game.Ground)) == 0
}

// sayNoBase stands in for the thousands of references that lead to the absent game.
func (c *checker) sayNoBase() {
	c.add(noBaseGame, &vfs.Source{Name: vfs.LooseName, Path: c.FS.Dir()}, "", 0,
		"the base game is absent: the folder has none of Kingdoms' own archives, so what the add-ons need from them is not checked",
		"put the add-ons into the game's folder, or check them against it")
}

// overrides reports the files that lose where that is probably not meant.
func (c *checker) overrides() error {
	isMod := func(l vfs.Layer) bool {
		ext := names.Ext(l.Source.Name)
		return l.Source.Mod || ext == ".ufo" || ext == ".ccx" && c.mendable(l.Source) == addOn
	}
	// Only Kingdoms has a second order. In TA nothing is contested unless a mod lies below another source.
	canLose := func(s *vfs.Source) bool { return s.Priority > 0 && isMod(vfs.Layer{Source: s}) }
	if !c.Kingdoms() && !slices.ContainsFunc(c.FS.Sources(), canLose) {
		return nil
	}
	var contested []vfs.Layer
	for _, winner := range c.files {
		layers := c.FS.Layers(winner.Path())
		if len(layers) < 2 || c.modsOnly && !c.deep(winner) {
			continue
		}
		if _, differs := install.OtherOrder(c.FS, winner); differs || slices.ContainsFunc(layers[1:], isMod) {
			contested = append(contested, winner)
		}
	}
	equal, err := parallel.Map(c.ctx, len(contested), func(i int) map[vfs.Layer]bool { return c.equalCopies(contested[i]) })
	if err != nil {
		return err
	}
	for i, winner := range contested {
		if other, differs := install.OtherOrder(c.FS, winner); differs && !equal[i][other] {
			c.at(orderDiffers, winner, 0, "this copy wins in the order shown, but "+install.OtherOrderNote(c.FS, other.Source.Name),
				"give the copy that should win the newest date, and an archive name that sorts last")
		}
		top, _, _ := strings.Cut(winner.Path(), "/")
		for _, l := range c.FS.Layers(winner.Path())[1:] {
			if !isMod(l) || equal[i][l] || !l.Source.Mod && (winner.Size() == 0 || winner.Source.Mod || !c.IsContentFolder(top)) {
				continue
			}
			fix := "remove one of the two, or rename this archive so that it ranks higher; `hapi mount archives` shows the order"
			if winner.Source.Kind == vfs.Loose {
				fix = "delete the loose file, unless it is meant to override this one"
			}
			c.at(shadowed, l, 0, "the game never loads this file: a different copy in "+winner.Source.Name+" wins", fix)
		}
	}
	return nil
}
