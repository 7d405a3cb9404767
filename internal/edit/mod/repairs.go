package mod

import (
	"context"
	"fmt"
	"strconv"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

type repair struct {
	make  func(*mender, context.Context, check.Finding) error
	stage stage
}

// A stage is the repairs that can be made from one report without getting in each other's way.
type stage int

const (
	patches stage = iota
	places
	wholeFiles
	entries
	keys
	lists
	stages // their number
)

var repairs = map[check.Repair]repair{
	check.RedoPatch:   {make: (*mender).startOver, stage: patches},
	check.MoveFile:    {make: (*mender).moveFile, stage: places},
	check.DropFile:    {make: (*mender).dropFile, stage: wholeFiles},
	check.RecodeText:  {make: (*mender).recodeText, stage: wholeFiles},
	check.EndValue:    {make: (*mender).endValues, stage: wholeFiles},
	check.NamePicture: {make: (*mender).namePicture, stage: wholeFiles},
	check.SplitFile:   {make: (*mender).splitFile, stage: entries},
	check.FreeID:      {make: (*mender).freeID, stage: keys},
	check.FreeButton:  {make: (*mender).freeButton, stage: keys},
	check.PassGate:    {make: (*mender).setValue, stage: keys},
	check.ShortenList: {make: (*mender).shortenList, stage: lists},
	check.RemoveKey:   {make: (*mender).removeKey, stage: keys},
}

// edit opens a top-level section of the round's catalogue, if the target can replace its file.
func (m *mender) edit(ctx context.Context, parsed *catalog.Doc, s *tdf.Section, reason string) (*tdf.Document, *tdf.Section, error) {
	if err := m.reach(ctx, parsed.File); err != nil {
		return nil, nil, err
	}
	if parsed.Err != nil {
		return nil, nil, obstaclef("%s must first be made to parse", catalog.Where(parsed.File))
	}
	return editSection(m.draft, parsed, s, reason)
}

// definition returns the one that a finding is about.
func (m *mender) definition(f check.Finding) (*catalog.Def, error) {
	for _, d := range m.cat.Called(f.About.Kind, f.About.Name) {
		if d.Line() == f.About.SectionLine && d.Name == f.About.Name && d.Doc.File.Source.Name == f.Source && d.Doc.File.Path() == f.Path {
			return d, nil
		}
	}
	return nil, obstaclef("%s is not defined there", f.About.Name)
}

func (m *mender) setValue(ctx context.Context, f check.Finding) error {
	d, err := m.definition(f)
	if err != nil {
		return err
	}
	doc, s, err := m.edit(ctx, d.Doc, d.Section, f.About.Key+" as the game wants it")
	if err != nil {
		return err
	}
	if err := doc.Set(s, f.About.Key, f.About.Proposed.Value); err != nil {
		return obstacle{err}
	}
	return nil
}

func (m *mender) removeKey(ctx context.Context, f check.Finding) error {
	d, err := m.definition(f)
	if err != nil {
		return err
	}
	doc, s, err := m.edit(ctx, d.Doc, d.Section, "without the empty "+f.About.Key)
	if err != nil {
		return err
	}
	return doc.Remove(s, f.About.Key)
}

func (m *mender) needInstall(what string) error {
	if catalog.IsPartial(m.draft.Before) {
		return obstaclef("which %s are free depends on the game; %s", what, hint.NameInstall)
	}
	return nil
}

// either makes the first repair or, if something is in its way, the second. The first obstacle is the one to tell.
func either(first, second func() error) error {
	err := first()
	if !isObstacle(err) {
		return err
	}
	otherErr := second()
	if isObstacle(otherErr) {
		return err
	}
	return otherErr
}

func (m *mender) freeID(ctx context.Context, f check.Finding) error {
	if err := m.needInstall("IDs"); err != nil {
		return err
	}
	weapon, err := m.definition(f)
	if err != nil {
		return err
	}
	rival := f.About.Other
	if m.moved[weaponKey(weapon.Name, weapon)] || m.moved[weaponKey(rival.Name, weapon)] {
		return nil
	}
	return either(func() error { return m.renumber(ctx, weapon.Name, weapon) }, func() error { return m.renumber(ctx, rival.Name, weapon) })
}

// weaponKey identifies the weapons of a name that ask for the same ID as like.
func weaponKey(name string, like *catalog.Def) string {
	id, ok := like.WeaponID()
	return fmt.Sprintf("weapon %s %d %t", names.Fold(name), id, ok)
}

// renumber gives one free ID to the weapons of a name that ask for the same ID as like. Add-ons often ship copies of one.
func (m *mender) renumber(ctx context.Context, name string, like *catalog.Def) error {
	var copies []*catalog.Def
	for _, d := range m.cat.Called(catalog.Weapon, name) {
		if weaponKey(name, d) == weaponKey(name, like) {
			copies = append(copies, d)
		}
	}
	if len(copies) == 0 {
		return obstaclef("there is no other weapon to renumber")
	}
	if base := baseCopy(m.cat, copies[0].Node()); base.Found() && weaponKey(name, base.Def) == weaponKey(name, like) {
		return obstaclef("%s has that ID in the base game, which is never renumbered", name)
	}
	if err := m.reach(ctx, copies[0].Doc.File); err != nil {
		return err
	}
	id, err := m.lowestID()
	if err != nil {
		return err
	}
	for i, d := range copies {
		doc, s, err := m.edit(ctx, d.Doc, d.Section, fmt.Sprintf("%s gets ID %d", d.Name, id))
		if isObstacle(err) && i > 0 {
			continue
		}
		if err != nil {
			return err
		}
		if err := doc.Set(s, "ID", strconv.Itoa(id)); err != nil {
			return err
		}
	}
	m.moved[weaponKey(name, like)] = true
	return nil
}

func (m *mender) lowestID() (int, error) {
	if m.ids == nil {
		m.ids = m.cat.UnusedWeaponIDs()
	}
	id, ok := m.ids.Lowest()
	if !ok {
		return 0, obstaclef("no ID is free: %s has %d; remove some weapons, or use an engine that has more", m.draft.Profile.Title, m.draft.Profile.Limits.WeaponIDs)
	}
	return id, nil
}

func (m *mender) freeButton(ctx context.Context, f check.Finding) error {
	if err := m.needInstall("buttons"); err != nil {
		return err
	}
	var own, rival *catalog.Offer
	for _, o := range m.cat.OffersOf(f.About.Name) {
		// Of several entries on one line, the one at fault has no button that shows, or shares it.
		if o.Line == f.About.SectionLine && o.Doc.File.Path() == f.Path && (own == nil || m.isContested(o)) {
			own = &o
		}
	}
	if own == nil {
		return obstaclef("%s has no download entry there", f.About.Name)
	}
	for _, o := range m.cat.OffersOf(f.About.Other.Name) {
		if names.Equal(o.Builder, own.Builder) && o.Slot() == own.Slot() {
			rival = &o
		}
	}
	if m.moved[offerKey(own)] || rival != nil && m.moved[offerKey(rival)] {
		return nil
	}
	if rival == nil {
		return m.moveOffer(ctx, own)
	}
	return either(func() error { return m.moveOffer(ctx, own) }, func() error { return m.moveOffer(ctx, rival) })
}

func (m *mender) isContested(o catalog.Offer) bool {
	menu := m.cat.Menus().Of(o.Builder)
	if menu == nil {
		return false
	}
	button := menu.At(o.Slot())
	return button == nil || len(button.Covers) > 0
}

func offerKey(o *catalog.Offer) string {
	return fmt.Sprintf("offer %s %s %v", names.Fold(o.Unit), names.Fold(o.Builder), o.Slot())
}

func (m *mender) moveOffer(ctx context.Context, o *catalog.Offer) error {
	if err := m.reach(ctx, o.Doc.File); err != nil {
		return err
	}
	slot, err := m.buttons.take(o.Builder, catalog.Slot{})
	if err != nil {
		return obstacle{err}
	}
	doc, entry, err := m.edit(ctx, o.Doc, o.Section, fmt.Sprintf("%s gets button %d of %s's page %d", o.Unit, slot.Button, o.Builder, slot.Page))
	if err != nil {
		return err
	}
	m.moved[offerKey(o)] = true
	return setSlot(doc, entry, slot)
}
