package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

var buildMenus = newFact(func(p *pass) []*catalog.BuildMenu { return p.Menus().All })

func downloadEntries(p *pass) {
	for _, doc := range p.Downloads() {
		downloadFile(p, doc)
	}
	for _, offer := range p.Offers() {
		offerNames(p, offer)
	}
}

func downloadFile(p *pass, doc *catalog.Doc) {
	if doc.Err == nil && len(doc.Text.Sections) == 0 {
		p.at(badButton.as(Error), doc.File, 0, "the download file has no section, so the game crashes as it loads a battle",
			"delete the file; to hide another copy, write [MENUENTRY1] { UNITMENU="+game.NoUnit+"; } in it").Cause = NoSection
	}
	for _, s := range doc.Text.Sections {
		builder := s.Value("UNITMENU")
		if doc.Err == nil && len(doc.Text.Suspects) == 0 && builder != "" && !game.IsNoBuilder(builder) && s.Value("UNITNAME") == "" {
			p.at(unknownProduct, doc.File, s.Line, fmt.Sprintf("[%s] has no UNITNAME, so it adds nothing to %s", brief(s.Name), brief(builder)),
				"add UNITNAME, with the name of the unit to build").SectionLine = s.Line
		}
	}
}

// onOffer records a finding on a key of a download entry.
func (p *pass) onOffer(rule Rule, offer catalog.Offer, key, message, fix string) {
	line := offer.Line
	if f, ok := offer.Section.Lookup(key); ok {
		line = f.Line
	}
	about := p.at(rule, offer.Doc.File, line, message, fix)
	*about = Topic{Kind: catalog.Unit, Name: offer.Unit, Key: key, SectionLine: offer.Line, Other: Party{Kind: catalog.Unit, Name: offer.Builder}}
}

// offerNames checks the two names of a download entry.
func offerNames(p *pass, offer catalog.Offer) {
	if game.IsNoBuilder(offer.Builder) || misread(offer.Unit) || misread(offer.Builder) {
		return
	}
	product, builder := p.Find(catalog.Unit, offer.Unit), p.Find(catalog.Unit, offer.Builder)
	switch {
	case product != nil || game.IsStockpile(offer.Unit):
	case p.Partial:
		p.notChecked++
	default:
		guess := p.nearest(shelf{kind: catalog.Unit}, offer.Unit)
		p.onOffer(unknownProduct, offer, "UNITNAME", fmt.Sprintf("UNITNAME=%s is no unit, so the game skips this entry", brief(offer.Unit)),
			didYouMean(guess, "add the unit, or delete the entry"))
	}
	if room := game.GadgetName.Length; product != nil && utf8.RuneCountInString(product.Name) > room {
		p.on(oddValue, product, "UnitName", fmt.Sprintf("a build button keeps %d characters of a name, so that of %s names no unit", room, product.Name),
			"give the unit a shorter name, with "+hint.Command("unit rename", "a rename").String())
	}
	switch {
	case builder == nil && p.Partial && offer.Builder != "":
		p.notChecked++
	case builder == nil:
		noSuchBuilder(p, offer)
	case !p.CanBuild(builder):
		p.onOffer(unknownBuilder, offer, "UNITMENU", fmt.Sprintf("UNITMENU=%s is a unit without Builder=1, so it cannot build %s", builder.Name, brief(offer.Unit)),
			"name a builder, or set Builder=1 in "+builder.Doc.File.Path())
	}
}

func noSuchBuilder(p *pass, offer catalog.Offer) {
	guess := p.nearest(shelf{kind: builders}, offer.Builder)
	rule := unknownBuilder
	if guess == "" && len(p.Menus().ButtonsFor(offer.Unit)) > 0 {
		rule = rule.as(Note) // add-ons also offer their units to the builders of other add-ons
	}
	p.onOffer(rule, offer, "UNITMENU", fmt.Sprintf("UNITMENU=%s is no unit, so the game skips this entry for %s", brief(offer.Builder), brief(offer.Unit)),
		didYouMean(guess, "name a builder, or install the add-on that has this one"))
}

// freeSlots hands out a builder's free buttons, each once.
type freeSlots struct {
	menus   *catalog.Menus
	builder string
	left    []catalog.Slot
	listed  bool
}

// propose returns the advice to move a unit to the next free button.
func (f *freeSlots) propose(unit string) string {
	if !f.listed {
		f.left, f.listed = f.menus.Free(f.builder), true
	}
	if len(f.left) == 0 {
		return fmt.Sprintf("%s has no free button left: offer %s on another builder", f.builder, unit)
	}
	slot := f.left[0]
	f.left = f.left[1:]
	return fmt.Sprintf("give %s a free button of %s: MENU=%d; BUTTON=%d;", unit, f.builder, game.MenuOf(slot.Page), slot.Button)
}

func menuSlots(p *pass, menu *catalog.BuildMenu) {
	free := &freeSlots{menus: p.Menus(), builder: menu.Builder.Name}
	for _, offer := range menu.Misplaced {
		misplacedOffer(p, menu, offer, free)
	}
	for b := range menu.Buttons() {
		for i := range b.Covers {
			if covered := &b.Covers[i]; covered.Unit != nil && !names.Equal(covered.Name, b.Name) {
				clash(p, covered, b, free)
			}
		}
	}
}

func misplacedOffer(p *pass, menu *catalog.BuildMenu, offer catalog.Offer, free *freeSlots) {
	key, problem := "BUTTON", fmt.Sprintf("BUTTON=%d is no build button of that page of %s, so %s takes the place of another gadget or does not show", offer.Button, menu.Builder.Name, offer.Unit)
	rule := badButton
	if page := offer.Slot().Page; page < 1 || page > game.MaxPages {
		key = "MENU"
		problem = fmt.Sprintf("MENU=%d is no build page, since those are %d to %d, so %s does not show on %s", offer.Menu, game.MenuOf(1), game.MenuOf(game.MaxPages), offer.Unit, menu.Builder.Name)
	} else if exceeds(game.FirstButton+int(uint8(offer.Button)), p.profile.Limits.GUIGadgets) {
		rule, problem = rule.as(Error), fmt.Sprintf("BUTTON=%d is past all gadgets that a page of %s has room for, so %s overwrites other memory", offer.Button, menu.Builder.Name, offer.Unit)
	}
	p.onOffer(rule, offer, key, problem, free.propose(offer.Unit))
}

func buttonUnits(p *pass) {
	pictured := map[*catalog.Def]bool{}
	for _, menu := range p.Menus().All {
		for b := range menu.Buttons() {
			switch {
			case b.Name == "" || b.Stockpile():
			case b.Unit == nil && p.Partial:
				p.notChecked++
			case b.Unit == nil:
				idleButton(p, b)
			case b.Offered && !pictured[b.Unit]:
				pictured[b.Unit] = true
				offeredPicture(p, b)
			}
		}
	}
}

func idleButton(p *pass, b *catalog.Button) {
	guess := p.nearest(shelf{kind: catalog.Unit}, b.Name)
	about := p.at(unknownProduct, b.Doc.File, b.Line, fmt.Sprintf("the button %s of %s's page %d names no unit, so it builds nothing", brief(b.Name), b.Builder.Name, b.Page),
		didYouMean(guess, "add the unit, or name the button "+game.EmptyButton))
	about.Kind, about.Name, about.Other = catalog.Unit, b.Name, party(b.Builder.Node())
}

// clash reports a button that a download entry has overwritten, on the entry that should move.
func clash(p *pass, covered, shown *catalog.Button, free *freeSlots) {
	moves, stays := shown, covered
	if covered.Offered && p.shouldYield(covered.Doc.File, shown.Doc.File) {
		moves, stays = covered, shown
	}
	message := fmt.Sprintf("%s and %s (%s) are both on button %d of %s's menu %d, so %s cannot be built there",
		moves.Name, stays.Name, catalog.Where(stays.Doc.File), shown.Button, shown.Builder.Name, game.MenuOf(shown.Page), covered.Name)
	if !covered.Offered && p.shouldYield(covered.Doc.File, shown.Doc.File) {
		about := p.at(buildSlot, covered.Doc.File, covered.Line, message, fmt.Sprintf("leave this gadget to the download entry by naming it %s, and put %s on a free one", game.EmptyButton, covered.Name))
		about.Kind, about.Name, about.Other = catalog.Unit, covered.Name, party(shown.Unit.Node())
		return
	}
	about := p.at(buildSlot, moves.Doc.File, moves.Line, message, free.propose(moves.Name))
	*about = Topic{Kind: catalog.Unit, Name: moves.Name, Key: "BUTTON", SectionLine: moves.Line, Other: party(stays.Unit.Node())}
}

func clashesOutside(p *pass) {
	if !p.Partial {
		return
	}
	type place struct {
		builder string
		slot    catalog.Slot
	}
	taken := map[place]catalog.Offer{}
	for _, offer := range p.Offers() {
		if offer.Builder == "" || game.IsNoBuilder(offer.Builder) || p.Find(catalog.Unit, offer.Builder) != nil {
			continue
		}
		at := place{builder: names.Fold(offer.Builder), slot: offer.Slot()}
		switch first, ok := taken[at]; {
		case at.slot.Page < 1 || at.slot.Page > game.MaxPages || at.slot.Button < 0 || at.slot.Button >= mostButtons(p):
			p.onOffer(badButton, offer, "BUTTON", fmt.Sprintf("MENU=%d and BUTTON=%d name no build button, so %s does not show on %s", offer.Menu, offer.Button, brief(offer.Unit), brief(offer.Builder)),
				fmt.Sprintf("write a MENU from %d to %d, and a BUTTON from 0 to %d", game.MenuOf(1), game.MenuOf(game.MaxPages), mostButtons(p)-1))
		case !ok:
			taken[at] = offer
		case !names.Equal(first.Unit, offer.Unit):
			p.onOffer(buildSlot, offer, "", fmt.Sprintf("%s and %s (%s) are both on button %d of %s's menu %d, so only one can be built there",
				brief(offer.Unit), brief(first.Unit), catalog.Where(first.Doc.File), offer.Button, brief(offer.Builder), offer.Menu), "change MENU or BUTTON for one of them")
		}
	}
}

// mostButtons returns how many buttons a page that cannot be seen may have. An engine with pages of its own has larger ones.
func mostButtons(p *pass) int {
	if names.Equal(game.GUIs.Name(p.profile), game.GUIs.Stock()) {
		return game.StockButtons
	}
	return 2 * game.StockButtons
}

// offeredPicture checks the picture that a download entry's button needs.
func offeredPicture(p *pass, b *catalog.Button) {
	file := p.PictureOf(b)
	const effect = "so its build button has no picture"
	switch {
	case !file.Found() && p.Partial:
		p.notChecked++
	case !file.Usable():
		about := p.at(buttonPicture, b.Doc.File, b.Line, fmt.Sprintf("%s is missing or empty for the unit %s, %s", file.Name, b.Unit.Name, effect),
			fmt.Sprintf("add it, with a sequence called %s of three frames, 64 x 64", b.Unit.Name))
		about.Kind, about.Name, about.Other = catalog.Unit, b.Unit.Name, party(file)
	case !p.quick:
		held, err := p.Contents(file.File)
		if err != nil || p.HasSequence(file, b.Name) {
			return
		}
		about := p.at(buttonPicture, file.File, 0, fmt.Sprintf("the file has no sequence called %s, only [%s], %s", b.Unit.Name, brief(strings.Join(held, ", ")), effect),
			"rename the sequence to "+b.Unit.Name)
		about.Kind, about.Name, about.Other = catalog.Unit, b.Unit.Name, party(file)
	}
}

// buildList checks the computer player's list, which download entries join.
func buildList(p *pass, menu *catalog.BuildMenu) {
	var listed []catalog.Product
	for _, entry := range menu.List {
		switch {
		case entry.Unit != nil || p.Partial:
			listed = append(listed, entry)
		case !entry.Offered && !misread(entry.Name):
			guess := p.nearest(shelf{kind: catalog.Unit}, entry.Name)
			about := p.at(unknownProduct, entry.Doc.File, entry.Line, fmt.Sprintf("%s, in the computer player's list for %s, is no unit, so the game skips it", brief(entry.Name), menu.Builder.Name),
				didYouMean(guess, "add the unit, or delete the line and renumber those after it"))
			about.Kind, about.Name, about.Other = catalog.Unit, entry.Name, party(menu.Builder.Node())
		}
	}
	if exceeds(len(listed), p.profile.Limits.BuildList) {
		overfullList(p, menu, listed)
	}
}

func overfullList(p *pass, menu *catalog.BuildMenu, listed []catalog.Product) {
	room := p.profile.Limits.BuildList
	if first := listed[room]; !first.Offered {
		rule := limit
		if p.copyIn(first.Doc.File, p.isWholeMod) && !p.FS.Detection().Has(vfs.ClueExecutable) {
			rule = rule.as(Warning) // its own executable may have more room
		}
		about := p.at(rule, first.Doc.File, first.Line, fmt.Sprintf("[CANBUILD] gives %s more than the %d products that the engine has room for; the rest overwrite other memory", menu.Builder.Name, room),
			fmt.Sprintf("end the list before %s; it is the computer player's, and makes no button", brief(first.Name)))
		about.Kind, about.Name, about.Other, about.Cause = catalog.Unit, first.Name, party(menu.Builder.Node()), TooManyListed
		return
	}
	blamed := listed[room]
	for _, entry := range listed {
		if entry.Offered && p.shouldYield(entry.Doc.File, blamed.Doc.File) {
			blamed = entry
		}
	}
	rule := limit
	if p.copyIn(blamed.Doc.File, p.isWholeMod) {
		rule = rule.as(Warning) // people keep all of their buttons, and such mods are played like that
	}
	about := p.at(rule, blamed.Doc.File, blamed.Line,
		fmt.Sprintf("%s has %d products, counting [CANBUILD] and download entries, and the engine has room for %d; the next is written past the list's end, and the computer player loses any others",
			menu.Builder.Name, len(listed), room),
		fmt.Sprintf("write %d of them, such as %s, into a page in place of a download entry, or offer them on another builder", len(listed)-room, brief(blamed.Name)))
	about.Kind, about.Name, about.Other, about.Cause = catalog.Unit, blamed.Name, party(menu.Builder.Node()), TooManyOffers
}

// orderNames reports the units whose buttons the game takes for orders.
func orderNames(p *pass, d *catalog.Def) {
	for _, b := range p.Menus().ButtonsFor(d.Name) {
		if word := game.OrderWord(b.Name, d.Unit().BMcode); word != "" {
			p.on(oddValue, d, "UnitName", fmt.Sprintf("the name %s holds %s, so the game takes a click on its build button for that order, and builds nothing", b.Name, word),
				"give the unit another name, with "+hint.Command("unit rename", "a rename").String())
			return
		}
	}
}

func withoutButton(p *pass) {
	menus := p.Menus()
	if p.Partial || !slices.ContainsFunc(menus.All, func(m *catalog.BuildMenu) bool { return len(m.Pages) > 0 }) {
		return // without any menu this is no whole game
	}
	given := givenUnits(p)
	for _, d := range p.Winners(catalog.Unit) {
		if len(menus.ButtonsFor(d.Name)) > 0 || d.Doc.Err != nil || game.IsStockpile(d.Name) || d.Unit().Commander || given[names.Fold(d.Name)] {
			continue
		}
		rule, why := unbuildable, "no page or download entry has a button for it"
		fix := "add a download entry for it; " + hint.Command("menu BUILDER", "the builder's menu").String() + " shows the free buttons"
		if offers := p.OffersOf(d.Name); len(offers) > 0 {
			why, fix = "none of its download entries gives it a button that shows", "mend its entries in "+offers[0].Doc.File.Path()
		} else if p.copyIn(d.Doc.File, p.isBase) || p.copyIn(d.Doc.File, p.isWholeMod) {
			rule = rule.as(Note) // whole games keep units for missions and scripts
		}
		p.on(rule, d, "UnitName", fmt.Sprintf("no person can build the unit %s: %s", d.Name, why), fix)
	}
}

// givenUnits returns the folded names of the units that a side starts with or a mission places.
func givenUnits(p *pass) map[string]bool {
	given := map[string]bool{}
	for _, side := range p.Sides() {
		given[names.Fold(side.Value("commander"))] = true
	}
	for _, d := range p.Winners(catalog.Map) {
		for _, schema := range catalog.Schemas(d.Section) {
			for _, placed := range schema.Children(p.UnitList()) {
				given[names.Fold(placed.Value("Unitname"))] = true
			}
		}
	}
	return given
}
