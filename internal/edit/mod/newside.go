package mod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
)

// NewSide adds a copy of a side.
type NewSide struct {
	Name string
	// The rest may be empty. Replace is a side whose place it takes, and which then comes last.
	From, Prefix, Commander, Replace string
}

var (
	sideName   = memo.Regexp(`^[A-Za-z0-9][A-Za-z0-9_-]{0,28}$`)
	sidePrefix = memo.Regexp(`^[A-Za-z0-9]{1,3}$`)
)

// Draft is the operation.
func (o NewSide) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	if c.Kingdoms() {
		return errors.New("only the sides of Total Annihilation are known, and this install is Kingdoms")
	}
	sides := c.All(catalog.Side)
	if len(sides) == 0 {
		return fmt.Errorf("there is no side to copy: %s is absent, or has no [SIDE0]; %s", game.GameData.Path(d.Profile, game.SideData), hint.NameInstall)
	}
	from, err := c.Named(catalog.Side, cmp.Or(o.From, sides[0].Name))
	if err != nil {
		return err
	}
	o.Prefix = strings.ToUpper(cmp.Or(o.Prefix, o.Name[:min(len(o.Name), 3)]))
	if err := o.check(c, sides); err != nil {
		return err
	}
	place := len(sides)
	if o.Replace != "" {
		replaced, err := c.Named(catalog.Side, o.Replace)
		if err != nil {
			return err
		}
		place = slices.Index(sides, replaced)
	}
	if err := o.addSection(d, c, from, place); err != nil {
		return err
	}
	if place >= game.PlayableSides {
		d.Notef("the game's menus offer only the first %d sides; %s makes this one of them", game.PlayableSides, hint.Flag("side new", "replace", "taking another's place"))
	}
	d.Notef("units join it with Side=%s; the computer player builds only what has its builder's side", o.Name)
	if err := o.copyFiles(d, c, game.ReadSide(from.Section)); err != nil || place >= game.PlayableSides {
		return err
	}
	return o.takeCampaigns(d, c, sides[place].Name)
}

func (o NewSide) check(c *catalog.Catalog, sides []*catalog.Def) error {
	switch {
	case !sideName().MatchString(o.Name) || names.Equal(o.Name, game.AnySide):
		return fmt.Errorf("%q cannot be a side's name: use up to 29 letters, digits, _ and -", o.Name)
	case !sidePrefix().MatchString(o.Prefix):
		return fmt.Errorf("%q cannot be a side's prefix: use up to three letters or digits", o.Prefix)
	case c.Find(catalog.Side, o.Name) != nil:
		return fmt.Errorf("there is already a side called %s", o.Name)
	case len(sides) >= game.SideRoom:
		return fmt.Errorf("the game has room for %d sides, and has them all", game.SideRoom)
	}
	for _, s := range sides {
		if names.Equal(game.ReadSide(s.Section).NamePrefix, o.Prefix) {
			return fmt.Errorf("the side %s has the prefix %s; choose another with %s", s.Name, o.Prefix, hint.Flag("side new", "prefix", "the field for it"))
		}
	}
	return nil
}

func (o NewSide) addSection(d *change.Draft, c *catalog.Catalog, from *catalog.Def, place int) error {
	values := [][2]string{{"name", o.Name}, {"nameprefix", o.Prefix}}
	if o.Commander != "" {
		commander, err := findUnit(c, o.Commander)
		if err != nil {
			return fmt.Errorf("the commander: %w", err)
		}
		values = append(values, [2]string{"commander", commander.Name})
	}
	doc, err := d.Edit(from.Doc.File.Path(), "the side "+o.Name)
	if err != nil {
		return err
	}
	numbered := func(n int) string { return "SIDE" + strconv.Itoa(n) }
	last := len(c.Sides())
	if beyond := doc.Root().Child(numbered(last + 1)); beyond != nil {
		return fmt.Errorf("%s has a [%s] after a gap, which a new side would bring into the game; remove or renumber it first", from.Where(), beyond.Name)
	}
	displaced := doc.Root().Child(numbered(place))
	side, err := doc.PasteSection(doc.Root(), doc.SectionBytes(doc.Root().Child(from.Section.Name)))
	if err != nil {
		return err
	}
	errs := []error{doc.RenameSection(side, numbered(place))}
	if displaced != nil {
		errs = append(errs, doc.RenameSection(displaced, numbered(last)))
	}
	for _, pair := range values {
		errs = append(errs, doc.Set(side, pair[0], pair[1]))
	}
	return errors.Join(errs...)
}

// copyFiles copies what the prefix names, and the art of each screen, which the game finds by the screen's name.
func (o NewSide) copyFiles(d *change.Draft, c *catalog.Catalog, from *game.SideInfo) error {
	own := (&game.SideInfo{NamePrefix: o.Prefix}).Files()
	for i, f := range from.Files() {
		source, target := c.FileFor(catalog.Text, f.Folder, f.Name), f.Folder.Path(d.Profile, own[i].Name)
		switch {
		case d.Exists(target):
			d.Notef("%s is there already, and stays as it is", target)
			continue
		case !source.Usable():
			d.Warnf("%s is %s, so the side has no %s", source.Name, c.Absence(source, "missing"), target)
			continue
		}
		data, err := tree.Read(source.File)
		if err != nil {
			return err
		}
		d.Write(target, data, "copied from "+source.Name)
		if f.Folder == game.GUIs {
			if err := o.adaptScreen(d, c, from.NamePrefix, f.Name, own[i].Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// adaptScreen renames the gadgets that the engine finds by the prefix, and gives the screen its art under the new names.
func (o NewSide) adaptScreen(d *change.Draft, c *catalog.Catalog, oldPrefix, oldName, newName string) error {
	doc, err := d.Edit(game.GUIs.Path(d.Profile, newName), "")
	if err != nil {
		return err
	}
	own := c.FileFor(catalog.Animation, game.Anims, oldName)
	art, err := spritesAt(d, own.Name)
	if err != nil {
		return err
	}
	decoded := sprites{}
	for _, section := range doc.Root().Sections {
		g := game.ReadGadget(section)
		for _, ending := range game.PrefixedGadgets {
			if !names.Equal(g.Name, oldPrefix+ending) {
				continue
			}
			if err := doc.Set(g.Common, game.GadgetName.Name, o.Prefix+ending); err != nil {
				return err
			}
			if s := cmp.Or(decoded.find(own, g.Name), decoded.find(c.FileFor(catalog.Animation, game.Anims, game.CommonPictures), g.Name)); s != nil {
				s.Name = o.Prefix + ending
				art.Sequences = append(art.Sequences, *s)
			}
		}
	}
	target := game.Anims.Path(d.Profile, newName)
	if len(art.Sequences) == 0 || d.Exists(target) {
		return nil
	}
	return writeSprites(d, target, art, "the art of "+newName)
}

// takeCampaigns gives the new side those of the side that it displaces, since the game stops for a playable side with none.
func (o NewSide) takeCampaigns(d *change.Draft, c *catalog.Catalog, displaced string) error {
	for _, campaign := range c.Campaigns() {
		if campaign.Side.Value != displaced {
			continue
		}
		doc, err := d.Edit(campaign.Doc.File.Path(), "is now for "+o.Name)
		if err != nil {
			return err
		}
		if err := doc.Set(doc.Root().Child(game.CampaignHeader), campaign.Side.Key, o.Name); err != nil {
			return err
		}
	}
	return nil
}
