package catalog

import (
	"cmp"
	"context"
	"image"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// Slot is a place on a builder's menu. A download entry names it with
// MENU=game.MenuOf(Page) and BUTTON=Button.
type Slot struct {
	Page   int `json:"page"`   // from 1
	Button int `json:"button"` // from 0; less on a page that lacks the usual first gadgets
}

// Button is a build button, in use or not.
type Button struct {
	Slot
	Builder *Def
	// Name is what the button builds, or "" if it is empty.
	Name string
	// Unit is nil if no unit has that name.
	Unit *Def
	// Bounds is where the page draws it. It is empty in Kingdoms.
	Bounds image.Rectangle
	// Doc and Line say where it is written: in a page, or in a download file. Doc is nil if nowhere.
	Doc  *Doc
	Line int
	// Offered is set if a download entry put it there.
	Offered bool
	// Covers holds the buttons that it has replaced, the earliest first.
	Covers []Button
}

// Stockpile reports whether the button makes ammunition and not a unit.
func (b *Button) Stockpile() bool { return game.IsStockpile(b.Name) }

// Page is one page of a builder's menu.
type Page struct {
	Number int
	// Doc is the page's file or its side's template, or nil if the install has neither.
	Doc      *Doc
	Template bool
	Buttons  []Button
}

// Product is an entry of the list from which the computer player builds.
type Product struct {
	Name string
	Unit *Def // nil if no unit has that name, and then the game skips it
	Doc  *Doc
	Line int
	// Offered is set if it comes from a download entry.
	Offered bool
}

// BuildMenu is what one unit can build.
type BuildMenu struct {
	Builder *Def
	// Pages is what a person sees.
	Pages []Page
	// List is the computer player's: [CANBUILD], then the download entries. It makes no button.
	List []Product
	// Misplaced holds the download entries whose page or button does not exist.
	Misplaced []Offer
}

// Menus holds all build menus. Do not change anything in it.
type Menus struct {
	// All holds a menu for each unit that is a builder, or has pages or entries, in the game's order.
	All []*BuildMenu

	cat       *Catalog
	byBuilder map[string]*BuildMenu
	byProduct map[string][]*Button
}

// Menus returns who builds what.
func (c *Catalog) Menus() *Menus { return c.menus() }

// Of returns a unit's menu, or nil.
func (m *Menus) Of(builder string) *BuildMenu { return names.Lookup(m.byBuilder, builder) }

// ButtonsFor returns the buttons with which a person can build a unit: those that show, on units that can build.
func (m *Menus) ButtonsFor(unit string) []*Button { return names.Lookup(m.byProduct, unit) }

// Buttons yields the buttons of all pages, in use or not.
func (m *BuildMenu) Buttons() iter.Seq[*Button] {
	return func(yield func(*Button) bool) {
		for _, page := range m.Pages {
			for i := range page.Buttons {
				if !yield(&page.Buttons[i]) {
					return
				}
			}
		}
	}
}

// Products returns the units that a person can build from the menu, each once, in the order of their buttons.
func (m *BuildMenu) Products() (units []*Def) {
	seen := map[*Def]bool{}
	for b := range m.Buttons() {
		if b.Unit != nil && !b.Stockpile() && !seen[b.Unit] {
			seen[b.Unit] = true
			units = append(units, b.Unit)
		}
	}
	return units
}

// Listed counts the entries of the computer player's list that take up room in it.
func (m *BuildMenu) Listed() (n int) {
	for _, p := range m.List {
		if p.Unit != nil {
			n++
		}
	}
	return n
}

// At returns the button at a slot, or nil if the menu has none there.
func (m *BuildMenu) At(slot Slot) *Button {
	if slot.Page < 1 || slot.Page > len(m.Pages) {
		return nil
	}
	buttons := m.Pages[slot.Page-1].Buttons
	if i := slices.IndexFunc(buttons, func(b Button) bool { return b.Slot == slot }); i >= 0 {
		return &buttons[i]
	}
	return nil
}

// Free returns the slots that a new download entry can take, best first: the
// empty buttons of the builder's pages, then those of the pages that an entry
// would add. Kingdoms has no slots.
func (m *Menus) Free(builder string) (free []Slot) {
	menu := m.Of(builder)
	if menu == nil || m.cat.Kingdoms() {
		return nil
	}
	for n := 1; n <= game.MaxPages; n++ {
		var page Page
		if n <= len(menu.Pages) {
			page = menu.Pages[n-1]
		} else {
			page = m.cat.page(menu.Builder, n)
		}
		for _, b := range page.Buttons {
			if b.Name == "" && b.Button >= 0 {
				free = append(free, b.Slot)
			}
		}
	}
	return free
}

// CanBuild reports whether the game lets a unit use its menu.
func (c *Catalog) CanBuild(d *Def) bool { return c.Kingdoms() || d.Section.Flag("Builder") }

// MenusOf is [Catalog.Menus] for some builders alone, and costs no more than their pages.
func (c *Catalog) MenusOf(builders []*Def) *Menus {
	read := c.totalaMenus
	if c.Kingdoms() {
		read = c.kingdomsMenus
	}
	m := &Menus{All: read(builders), cat: c, byBuilder: map[string]*BuildMenu{}, byProduct: map[string][]*Button{}}
	for _, menu := range m.All {
		m.byBuilder[names.Fold(menu.Builder.Name)] = menu
		if !c.CanBuild(menu.Builder) {
			continue
		}
		for b := range menu.Buttons() {
			if b.Name != "" {
				m.byProduct[names.Fold(b.Name)] = append(m.byProduct[names.Fold(b.Name)], b)
			}
		}
	}
	return m
}

func (c *Catalog) totalaMenus(units []*Def) []*BuildMenu {
	offers := map[string][]Offer{}
	for _, offer := range c.Offers() {
		offers[names.Fold(offer.Builder)] = append(offers[names.Fold(offer.Builder)], offer)
	}
	lists := c.buildLists()
	menus, _ := parallel.Map(context.Background(), len(units), func(i int) *BuildMenu {
		d := units[i]
		menu := &BuildMenu{Builder: d, List: c.productsIn(names.Lookup(lists, d.Name))}
		for c.FileFor(Menu, game.GUIs, game.PageName(d.Name, len(menu.Pages)+1)).Usable() {
			menu.Pages = append(menu.Pages, c.page(d, len(menu.Pages)+1))
		}
		for _, offer := range names.Lookup(offers, d.Name) {
			c.place(menu, offer)
		}
		if !c.CanBuild(d) && len(menu.Pages) == 0 && len(menu.List) == 0 {
			return nil
		}
		return menu
	})
	return slices.DeleteFunc(menus, func(m *BuildMenu) bool { return m == nil })
}

// buildLists finds the sections of [CANBUILD], by the builders' folded names.
func (c *Catalog) buildLists() map[string]*tdf.Section {
	lists := map[string]*tdf.Section{}
	doc := c.GameData(game.SideData)
	if doc == nil || doc.Text.Child(game.BuildLists) == nil {
		return lists
	}
	for _, builder := range slices.Backward(doc.Text.Child(game.BuildLists).Sections) {
		lists[names.Fold(builder.Name)] = builder
	}
	return lists
}

// productsIn reads one of [Catalog.buildLists], which may be nil.
func (c *Catalog) productsIn(builder *tdf.Section) (list []Product) {
	if builder == nil {
		return nil
	}
	doc := c.GameData(game.SideData)
	for _, f := range BuildList(builder) {
		list = append(list, Product{Name: f.Value, Unit: c.Find(Unit, f.Value), Doc: doc, Line: f.Line})
	}
	return list
}

// BuildList returns the entries that the game reads from a builder's section of [CANBUILD]: those before the first gap.
func BuildList(builder *tdf.Section) (list []tdf.Field) {
	fields := map[string]tdf.Field{}
	for _, f := range builder.Fields {
		fields[names.Fold(f.Key)] = f
	}
	for {
		f := fields[game.BuildListKey+strconv.Itoa(len(list)+1)]
		if f.Value == "" {
			return list
		}
		list = append(list, f)
	}
}

// place applies a download entry, which silently replaces what is on its button.
func (c *Catalog) place(menu *BuildMenu, offer Offer) {
	unit := c.Find(Unit, offer.Unit)
	menu.List = append(menu.List, Product{Name: offer.Unit, Unit: unit, Doc: offer.Doc, Line: offer.Line, Offered: true})
	if unit == nil {
		return
	}
	slot := offer.Slot()
	for slot.Page <= game.MaxPages && len(menu.Pages) < slot.Page {
		menu.Pages = append(menu.Pages, c.page(menu.Builder, len(menu.Pages)+1))
	}
	b := menu.At(slot)
	if b == nil || slot.Button < 0 {
		menu.Misplaced = append(menu.Misplaced, offer)
		return
	}
	if b.Name != "" {
		covered := *b
		covered.Covers = nil
		b.Covers = append(b.Covers, covered)
	}
	b.Name, b.Unit, b.Doc, b.Line, b.Offered = offer.Unit, unit, offer.Doc, offer.Line, true
}

// page reads one of a builder's pages as it is before any download entry.
func (c *Catalog) page(builder *Def, number int) Page {
	page := Page{Number: number}
	file := c.FileFor(Menu, game.GUIs, game.PageName(builder.Name, number))
	if !file.Usable() {
		page.Template = true
		file = c.Template(builder)
	}
	if !file.Usable() {
		for i := range game.StockButtons {
			page.Buttons = append(page.Buttons, Button{Slot: Slot{Page: number, Button: i}, Builder: builder, Bounds: game.StockButton(i)})
		}
		return page
	}
	page.Doc = c.Doc(file.File)
	for i, gadget := range gadgetsOf(page.Doc) {
		if b, ok := c.button(gadget); ok {
			b.Slot, b.Builder, b.Doc = Slot{Page: number, Button: i - game.FirstButton}, builder, page.Doc
			page.Buttons = append(page.Buttons, b)
		}
	}
	return page
}

// Template finds the page that stands in for those of a builder that have no file.
func (c *Catalog) Template(builder *Def) Node {
	return c.FileFor(Menu, game.GUIs, game.TemplateName(c.namePrefix(builder)))
}

// gadget is what makes a part of a page a build button.
type gadget struct {
	name                                  string
	line                                  int
	bounds                                image.Rectangle
	isGreyed, looksLikeButton, isPictured bool
}

func readGadget(s *tdf.Section) gadget {
	common := s.Child(game.GadgetSection)
	name, _ := common.Lookup(game.GadgetName.Name)
	corner := image.Pt(int(common.Int("xpos", 0)), int(common.Int("ypos", 0)))
	size := image.Pt(int(common.Int("width", 0)), int(common.Int("height", 0)))
	return gadget{
		name: game.GadgetName.Text(common), line: name.Line, bounds: image.Rectangle{Min: corner, Max: corner.Add(size)},
		isGreyed: game.IsGreyed(s), looksLikeButton: game.LooksLikeButton(common), isPictured: game.IsPictured(common),
	}
}

func gadgetsOf(page *Doc) []gadget {
	return FromText(page, "gadgets", func() []gadget {
		list := make([]gadget, len(page.Text.Sections))
		for i, s := range page.Text.Sections {
			list[i] = readGadget(s)
		}
		return list
	})
}

// button reports whether a gadget is a build button. Mods lay out their pages as they like.
func (c *Catalog) button(g gadget) (Button, bool) {
	b := Button{Name: g.name, Line: g.line, Bounds: g.bounds}
	if names.Equal(b.Name, game.EmptyButton) {
		b.Name = ""
		return b, true
	}
	// A name alone does not tell: the tab that turns to CORE's build pages has that of the unit CORBUILD.
	b.Unit = c.Find(Unit, b.Name)
	if b.Unit == nil && !b.Stockpile() && !c.Partial && g.isGreyed && g.looksLikeButton {
		b.Name = "" // a filler, which mods call what they like
		return b, true
	}
	return b, b.Name != "" && (b.Stockpile() || g.looksLikeButton || b.Unit != nil && g.isPictured)
}

// Sides returns the [SIDEn] sections of the side data, up to the first gap.
func (c *Catalog) Sides() []*tdf.Section { return sidesIn(c.GameData(game.SideData)) }

func sidesIn(doc *Doc) (sides []*tdf.Section) {
	if doc == nil {
		return nil
	}
	for len(sides) < game.MaxSides {
		side := doc.Text.Child("SIDE" + strconv.Itoa(len(sides)))
		if side == nil {
			break
		}
		sides = append(sides, side)
	}
	return sides
}

// namePrefix returns what the files of a unit's side start with.
func (c *Catalog) namePrefix(d *Def) string {
	own := d.Section.Value("Side")
	for _, side := range c.Sides() {
		if names.Equal(side.Value("name"), own) {
			return game.ReadSide(side).NamePrefix
		}
	}
	return own
}

// kingdomsMenus reads canbuild/BUILDER/UNIT.tdf, and orders each builder's one page by priority.
func (c *Catalog) kingdomsMenus(builders []*Def) (menus []*BuildMenu) {
	buttons := map[*Def][]Button{}
	for _, l := range c.Files(game.CanBuild) {
		parts := strings.Split(l.Path(), "/")
		if builder := c.Find(Unit, parts[1]); builder != nil && len(parts) == 3 && l.Size() > 0 {
			name := names.Stem(l.Name())
			buttons[builder] = append(buttons[builder], Button{Builder: builder, Name: name, Unit: c.Find(Unit, name), Doc: c.Doc(l), Line: 1})
		}
	}
	priority := func(b Button) float64 { return b.Doc.Text.Child("Menu").Float("Priority", 0) }
	for _, builder := range builders {
		own := buttons[builder]
		if len(own) == 0 {
			continue
		}
		slices.SortStableFunc(own, func(a, b Button) int { return cmp.Compare(priority(a), priority(b)) })
		for i := range own {
			own[i].Slot = Slot{Page: 1, Button: i}
		}
		menus = append(menus, &BuildMenu{Builder: builder, Pages: []Page{{Number: 1, Buttons: own}}})
	}
	return menus
}

// PictureOf finds the animation file that should hold a button's picture, as a sequence of the button's name.
// In Kingdoms it is a picture file.
func (c *Catalog) PictureOf(b *Button) Node {
	switch {
	case c.Kingdoms():
		return c.FileFor(Picture, game.BuildPictures, b.Name)
	case b.Offered:
		return c.ButtonPicture(b.Name)
	}
	own := c.FileFor(Animation, game.Anims, game.PageName(b.Builder.Name, b.Page))
	if common := c.FileFor(Animation, game.Anims, game.CommonPictures); !c.HasSequence(own, b.Name) && c.HasSequence(common, b.Name) {
		return common
	}
	return own
}

// HasSequence reports whether an animation file is there, reads, and has a sequence of that name.
func (c *Catalog) HasSequence(file Node, name string) bool {
	return file.Usable() && c.look(file.File).has(name)
}
