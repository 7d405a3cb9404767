package mod

import (
	"context"
	"errors"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check/lint"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/tree"
)

// Port carries units from another install, with what they need and the target lacks.
type Port struct {
	From  install.Spec
	Units []string
	// Name, if set, is a new name for the one unit.
	Name string
	// Builders get a button for each of their side. If there are none, those that build it in From do, if the target has them.
	Builders []string
}

// Draft is the operation.
func (o Port) Draft(ctx context.Context, d *change.Draft) error {
	if len(o.Units) == 0 || o.Name != "" && len(o.Units) > 1 {
		return errors.New("name at least one unit, and only one if it is to get a new name")
	}
	if d.Target.Spec.Path == "" {
		return install.ErrNone
	}
	v, err := loadout.Open(ctx, loadout.Spec{Install: o.From})
	if err != nil {
		return err
	}
	defer v.Close()
	for _, doubt := range v.Doubts() {
		d.Notef("%s: %s", o.From.Path, doubt)
	}
	from, err := v.Catalog()
	if err != nil {
		return err
	}
	to, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	c, err := newCarrier(d, from, to, "ported", "")
	if err != nil {
		return err
	}
	units, err := o.decide(ctx, c)
	if err != nil {
		return err
	}
	c.dropKingdomsMenus()
	if err := c.write(); err != nil {
		return err
	}
	o.explain(c, units)
	return o.finish(ctx, c)
}

func (o Port) decide(ctx context.Context, c *carrier) (units []*item, _ error) {
	var defs []*catalog.Def
	for _, typed := range o.Units {
		unit, err := findUnit(c.from, typed)
		if err != nil {
			return nil, err
		}
		defs = append(defs, unit)
	}
	if err := c.mapSoundClasses(ctx, defs); err != nil {
		return nil, err
	}
	for _, unit := range defs {
		if err := c.gather(unit.Node()); err != nil {
			return nil, err
		}
		units = append(units, c.items[thingCalled(catalog.Unit, unit.Name)])
	}
	if !c.from.Kingdoms() {
		c.categories = &translator{from: usageOf(c.from), to: usageOf(c.to)}
		for _, it := range units {
			c.categories.carried = append(c.categories.carried, it.node.Def.Unit().Categories()...)
		}
	}
	if err := c.shareOut(units, o.Builders); err != nil {
		return nil, err
	}
	if o.Name != "" {
		if err := CheckUnitName(c.to, o.Name); err != nil {
			return nil, err
		}
		c.force(catalog.Unit, units[0].name, o.Name)
		if err := c.checkFilesAreFree(units[0].name); err != nil {
			return nil, err
		}
	}
	err := c.decideAll()
	c.stem = names.Fold(units[0].newName)
	return units, err
}

func (o Port) explain(c *carrier, units []*item) {
	c.noteRenames("ported", o.Name)
	for _, it := range units {
		if it.fate == shared {
			c.draft.Notef("%s is there already, as %s", it.name, it.newName)
			continue
		}
		class := it.node.Def.Section.Value("MovementClass")
		ours, theirs := c.from.ClassSection(catalog.MovementClass, class), c.to.ClassSection(catalog.MovementClass, class)
		switch {
		case ours != nil && theirs == nil && !c.from.Kingdoms():
			c.draft.Notef("%s now has the figures of its movement class %s in its own file, since the target lacks that class", it.newName, class)
		case ours != nil && !c.sameSection(catalog.MovementClass, ours, theirs, plainValue):
			c.draft.Notef("%s takes the target's movement class %s, which differs from the one that it had", it.newName, class)
		}
		if s, ok := c.standIns[it.node.Def]; ok {
			c.draft.Notef("%s takes the target's sound class %s, %s", it.newName, s.class, s.why)
		}
		c.notePorts(it)
	}
}

func (o Port) finish(ctx context.Context, c *carrier) error {
	now, err := c.draft.Catalog(ctx)
	if err != nil {
		return err
	}
	if err := c.emptyUnknownButtons(now); err != nil {
		return err
	}
	if now, err = c.draft.Catalog(ctx); err != nil {
		return err
	}
	if err := c.restorePagePictures(now); err != nil {
		return err
	}
	if err := c.restore(now, false); err != nil {
		return err
	}
	if err := restoreAllProfiles(ctx, c.draft, now, c); err != nil {
		return err
	}
	return mendWritten(ctx, c.draft, c.written)
}

// notePorts warns of a script that asks for what only a patched engine knows.
func (c *carrier) notePorts(unit *item) {
	file := c.from.FileFor(catalog.Script, game.Scripts, unit.name)
	if !file.Usable() {
		return
	}
	script, err := tree.Decode(file.File, cob.Decode)
	if err != nil {
		return // the check of the result names it
	}
	var ports []string
	for _, port := range lint.PatchedPorts(script) {
		ports = append(ports, port.Name)
	}
	if len(ports) > 0 {
		c.draft.Warnf("the script of %s needs a patched engine for %s; unpatched TA answers 0", unit.newName, strings.Join(ports, ", "))
	}
}
