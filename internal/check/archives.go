package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/install"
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
		if c.Kingdoms() && s.Kind == vfs.Archive && (verifies || c.alone()) && (s.Reader == nil || !s.Reader.Signed()) {
			c.add(unsigned, s, "", 0, "the archive is unsigned, so Kingdoms drops it while Kingdoms.key is present", "start the game with -disablecavedogverification")
		}
	}
}

// contentFolder returns the folder that the game wants a file of this name in, or "".
func (c *checker) contentFolder(name string) string {
	if folder := game.FolderFor(c.profile, name); folder != nil {
		return folder.Name(c.profile)
	}
	return ""
}

// roots reports a mod none of whose files are where the game looks.
func (c *checker) roots() {
	// For each source: a file out of place, unless one is in place.
	strays, sound := map[*vfs.Source]vfs.Layer{}, map[*vfs.Source]bool{}
	elsewhere := map[*vfs.Source]vfs.Layer{}
	for _, l := range c.FS.List(".", true) {
		if sound[l.Source] && c.contentFolder(l.Name()) != c.profile.Folders.Units {
			continue
		}
		top, below, nested := strings.Cut(l.Path(), "/")
		_, noted := strays[l.Source]
		switch wanted := c.contentFolder(l.Name()); {
		case l.Source.Kind == vfs.Loose:
		case nested && c.IsContentFolder(top):
			sound[l.Source] = true
		case nested && wanted == c.profile.Folders.Units && !strings.Contains(below, "/"):
			elsewhere[l.Source] = l
		case !noted && (wanted != "" || c.innerRoot(l.Path()) != ""):
			strays[l.Source] = l
		}
	}
	for s, l := range strays {
		if _, other := elsewhere[s]; sound[s] || other {
			continue
		}
		fix := fmt.Sprintf("put the files into folders such as %s/, and pack the folder that holds those", c.contentFolder(l.Name()))
		if root := c.innerRoot(l.Path()); root != "" {
			fix = fmt.Sprintf("pack the folder %s itself, not its parent", root)
		}
		c.at(wrongRoot, l, 0, "the game looks for folders such as units/ and maps/ at the top of an archive, so it loads nothing from this one", fix)
	}
	for s, l := range elsewhere {
		if !s.Mod || c.Kingdoms() {
			continue // a patched engine's install holds the stock folders too
		}
		rule := wrongRoot
		if sound[s] {
			rule = rule.as(Note)
		}
		dir := path.Dir(l.Path())
		c.add(rule, s, dir, 0, fmt.Sprintf("%s reads units from %s/ only, so it ignores those in %s/", c.profile.Title, c.profile.Folders.Units, dir),
			"move them there, or "+remedy.NameEngine)
	}
}

// innerRoot returns the part of a path that comes before a folder of the game's, or "".
func (c *checker) innerRoot(name string) string {
	parts := strings.Split(path.Dir(name), "/")
	return strings.Join(parts[:max(0, slices.IndexFunc(parts, c.IsContentFolder))], "/")
}

// overrides reports the files that lose where that is probably not meant.
func (c *checker) overrides() error {
	if len(c.FS.Sources()) < 2 {
		return nil
	}
	isMod := func(l vfs.Layer) bool { return l.Source.Mod || !c.modsOnly && names.Ext(l.Source.Name) == ".ufo" }
	contested := slices.DeleteFunc(c.FS.List(".", true), func(winner vfs.Layer) bool {
		_, differs := install.OtherOrder(c.FS, winner)
		return !differs && !slices.ContainsFunc(c.FS.Layers(winner.Path())[1:], isMod)
	})
	layerings, err := parallel.Map(c.ctx, len(contested), func(i int) *install.Layering { return install.Which(c.ctx, c.FS, contested[i]) })
	if err != nil {
		return err
	}
	for i, winner := range contested {
		if other := layerings[i].OtherOrder; other != "" {
			c.at(orderDiffers, winner, 0, "this copy wins in the order shown, but "+install.OtherOrderNote(c.FS, other),
				"give the copy that should win the newest date, and an archive name that sorts last")
		}
		top, _, _ := strings.Cut(winner.Path(), "/")
		for k, l := range c.FS.Layers(winner.Path())[1:] {
			if !isMod(l) || layerings[i].Layers[k+1].Equal || !l.Source.Mod && (winner.Size() == 0 || winner.Source.Mod || !c.IsContentFolder(top)) {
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
