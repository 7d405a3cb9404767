package catalog

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/game"
)

// MenuReport is the result of [Catalog.ReportMenus].
type MenuReport struct {
	Builders []BuilderReport `json:"builders"`
}

// BuilderReport is one unit's menu as it is shown.
type BuilderReport struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Products counts the units that a person can build from it.
	Products  int `json:"products"`
	PageCount int `json:"page_count"`
	// FreeCount counts the empty buttons on the pages that exist.
	FreeCount int `json:"free_count"`

	// The rest is left out of a list of all builders.
	Pages []PageReport `json:"pages,omitempty"`
	// Free lists the slots that a download entry can take, best first, with those of the first page that it would add.
	Free []FreeSlot `json:"free,omitempty"`
	// ComputerOnly lists what the computer player builds and no button offers.
	ComputerOnly []string `json:"computer_only,omitempty"`
	Warnings     []string `json:"warnings,omitempty"`
}

// FreeSlot is a free button, with the MENU that a download entry needs for it.
type FreeSlot struct {
	Slot
	Menu    int  `json:"menu"`
	NewPage bool `json:"new_page"`
}

// PageReport is one page of a menu.
type PageReport struct {
	Page int `json:"page"`
	Menu int `json:"menu"`
	// Path and Source are empty if the install has neither the page nor its side's template.
	Path    string         `json:"path"`
	Source  string         `json:"source"`
	Buttons []ButtonReport `json:"buttons"`
}

// ButtonReport is one button. Its Name is empty if it is free.
type ButtonReport struct {
	Button int    `json:"button"`
	Name   string `json:"name"`
	Title  string `json:"title"`
	// Path and Source name the download file that put it there, if one did.
	Path   string `json:"path,omitempty"`
	Source string `json:"source,omitempty"`
	// Problem says why a click builds nothing.
	Problem string `json:"problem,omitempty"`
	// Covers names what was on the button before.
	Covers []string `json:"covers,omitempty"`
}

// ReportMenus describes the menus of the units that typed means; see [Catalog.Match]. For "" it lists all builders in brief.
func (c *Catalog) ReportMenus(typed string) (MenuReport, error) {
	out := MenuReport{Builders: []BuilderReport{}}
	if typed == "" {
		for _, menu := range c.Menus().All {
			out.Builders = append(out.Builders, c.briefMenu(menu))
		}
		return out, nil
	}
	units, err := c.Match(Unit, typed)
	if err != nil {
		return out, err
	}
	for _, d := range units {
		if menu := c.Menus().Of(d.Name); menu != nil {
			out.Builders = append(out.Builders, c.reportMenu(menu))
		}
	}
	if len(out.Builders) == 0 {
		return out, fmt.Errorf("%s is no builder and has no menu; %s lists the units that have one", typed, hint.Command("menu", "the table of menus"))
	}
	return out, nil
}

func (c *Catalog) briefMenu(menu *BuildMenu) BuilderReport {
	r := BuilderReport{Name: menu.Builder.Name, Title: menu.Builder.Title(), Products: len(menu.Products()), PageCount: len(menu.Pages)}
	for _, slot := range c.Menus().Free(r.Name) {
		if slot.Page <= len(menu.Pages) {
			r.FreeCount++
		}
	}
	return r
}

func (c *Catalog) reportMenu(menu *BuildMenu) BuilderReport {
	r := c.briefMenu(menu)
	for _, page := range menu.Pages {
		r.Pages = append(r.Pages, c.reportPage(page))
		if page.Doc != nil && page.Doc.Err != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %v", Where(page.Doc.File), page.Doc.Err))
		}
	}
	for _, slot := range c.Menus().Free(r.Name) {
		if slot.Page <= len(menu.Pages)+1 {
			r.Free = append(r.Free, FreeSlot{Slot: slot, Menu: game.MenuOf(slot.Page), NewPage: slot.Page > len(menu.Pages)})
		}
	}
	products := menu.Products()
	for _, p := range menu.List {
		if p.Unit != nil && !slices.Contains(products, p.Unit) {
			products = append(products, p.Unit)
			r.ComputerOnly = append(r.ComputerOnly, p.Unit.Name)
		}
	}
	if !c.CanBuild(menu.Builder) {
		r.Warnings = append(r.Warnings, r.Name+" lacks Builder=1, so it builds no unit")
	}
	if c.Played(Unit, r.Name) == nil {
		r.Warnings = append(r.Warnings, "the game drops "+r.Name+"; "+hint.Check.String()+" says why")
	}
	for _, offer := range menu.Misplaced {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s asks for MENU=%d, BUTTON=%d, which is no build button (%s)",
			offer.Unit, offer.Menu, offer.Button, Where(offer.Doc.File)))
	}
	return r
}

func (c *Catalog) reportPage(page Page) PageReport {
	r := PageReport{Page: page.Number, Menu: game.MenuOf(page.Number), Buttons: []ButtonReport{}}
	if page.Doc != nil {
		r.Path, r.Source = page.Doc.File.Path(), page.Doc.File.Source.Name
	}
	for _, b := range page.Buttons {
		button := ButtonReport{Button: b.Button, Name: b.Name}
		if b.Unit != nil {
			button.Title = b.Unit.Title()
		}
		if b.Doc != page.Doc && b.Doc != nil {
			button.Path, button.Source = b.Doc.File.Path(), b.Doc.File.Source.Name
		}
		switch {
		case b.Name == "" || b.Stockpile():
		case b.Unit == nil && c.Partial:
			button.Problem = Outside
		case b.Unit == nil:
			button.Problem = "no unit has this name"
		case c.Played(Unit, b.Name) == nil:
			button.Problem = "the game drops this unit"
		}
		for _, covered := range b.Covers {
			button.Covers = append(button.Covers, covered.Name)
		}
		r.Buttons = append(r.Buttons, button)
	}
	return r
}
