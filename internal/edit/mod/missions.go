package mod

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// removeFromMission takes a type of unit out of a map's header: those that are placed, and the orders and conditions that name it.
func removeFromMission(d *change.Draft, c *catalog.Catalog, doc *tdf.Document, header *tdf.Section, mission, unit string) error {
	var errs []error
	for _, condition := range game.Conditions {
		if parts, on := condition.Read(header); on && slices.Contains(condition.Parts, game.UnitPart) && names.Equal(strings.TrimSpace(parts[0]), unit) {
			d.Warnf("the mission %s loses its condition %s=%s, and so ends in another way", mission, condition.Key, header.Value(condition.Key))
			errs = append(errs, doc.Remove(header, condition.Key))
		}
	}
	for _, schema := range catalog.Schemas(header) {
		// gone has the names that find nobody once the units are removed.
		gone := map[string]bool{names.Fold(unit): true}
		var left []game.PlacedUnit
		for _, u := range c.PlacedUnits(schema) {
			if names.Equal(u.Type, unit) {
				gone[names.Fold(u.Ident)] = true
				errs = append(errs, doc.RemoveSection(u.Section))
			} else {
				left = append(left, u)
			}
		}
		for _, u := range left {
			delete(gone, names.Fold(u.Ident))
		}
		for _, u := range left {
			old := u.Section.Value(game.OrdersKey.Name)
			orders := game.RewriteOrders(old, func(o game.Order) game.Order {
				if name, byIdent := o.Target(); name != "" && (byIdent && names.Lookup(gone, name) || !byIdent && names.Equal(name, unit)) {
					return ""
				}
				return o
			})
			if orders != old {
				errs = append(errs, doc.Set(u.Section, game.OrdersKey.Name, orders))
			}
		}
	}
	return errors.Join(errs...)
}

// checkMissionsCanName refuses a new name that a mission would read only in part.
func checkMissionsCanName(all []catalog.Occurrence, name string) error {
	for _, o := range all {
		switch {
		case o.LettersOnly && !game.CanLead(name):
			return fmt.Errorf("%s names the unit in %s, where the game reads only letters; choose a name of letters alone", catalog.Where(o.File), o.Key)
		case o.Verb != "" && !game.CanName(o.Verb, name):
			return fmt.Errorf("%s names the unit in an order at line %d, where the game would read only a part of %s; choose a name of letters and digits", catalog.Where(o.File), o.Line, name)
		}
	}
	return nil
}

// keepMissionFiles gives another name to each briefing, list of units, picture or profile of an add-on's
// missions whose path a different file has taken. It returns the add-on's files that it has written.
func (c *carrier) keepMissionFiles() (map[vfs.Layer]bool, error) {
	kept, newPaths := map[vfs.Layer]bool{}, map[vfs.Layer]string{}
	for _, it := range c.order {
		if it.node.Kind != catalog.Map || it.fate == shared || len(catalog.MissionSchemas(catalog.Schemas(it.node.Def.Section))) == 0 {
			continue
		}
		for _, ref := range c.from.Needs(it.node) {
			if ref.Key == "" || ref.Folder == nil || !ref.To.Usable() || !c.takes(ref.To.File) {
				continue
			}
			l := ref.To.File
			if _, known := newPaths[l]; !known {
				moved, err := c.putUnderFreeName(l)
				if err != nil {
					return nil, err
				}
				newPaths[l], kept[l] = moved, moved != ""
			}
			if !kept[l] {
				continue
			}
			if err := c.renameInMission(it, ref, path.Base(newPaths[l])); err != nil {
				return nil, err
			}
		}
	}
	return kept, nil
}

// putUnderFreeName writes a file under another name if a different one has its path, and returns the new path or "".
func (c *carrier) putUnderFreeName(l vfs.Layer) (string, error) {
	out, err := c.rewritten(l)
	if err != nil {
		return "", err
	}
	theirs, taken := c.to.FS.Winner(out.path)
	if !taken || c.overrides(out.path) {
		return "", nil
	}
	found, err := compareBytes(out.data, theirs)
	if err != nil || found == same {
		return "", err
	}
	out.path = freePath(c.draft, out.path)
	c.putCopy(out)
	c.draft.Notef("%s becomes %s, since a different file has its name", catalog.Where(l), out.path)
	return out.path, nil
}

func (c *carrier) renameInMission(mission *item, ref catalog.Ref, newName string) error {
	own, err := c.ownFile(mission, mission.node.File)
	if err != nil {
		return err
	}
	doc, err := c.draft.Edit(own.path, "")
	if err != nil {
		return err
	}
	header := doc.Root().Child("GlobalHeader")
	for _, s := range append([]*tdf.Section{header}, header.Sections...) {
		if value := s.Value(ref.Key); names.Equal(ref.Folder.Path(c.from.FS.Profile(), value), ref.To.Name) {
			if err := doc.Set(s, ref.Key, game.Stem(newName)+path.Ext(value)); err != nil {
				return err
			}
		}
	}
	return nil
}
