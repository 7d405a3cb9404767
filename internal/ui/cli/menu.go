package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Menu, func(a *app, in op.MenuIn, r op.MenuOut) {
		if in.Builder == "" {
			a.printBuilders(r.Builders)
			return
		}
		for _, b := range r.Builders {
			a.printMenu(b, r.Kingdoms)
		}
	})
}

func (a *app) printBuilders(builders []catalog.BuilderReport) {
	rows := [][]string{{"NAME", "TITLE", "UNITS", "PAGES", "FREE"}}
	for _, b := range builders {
		rows = append(rows, []string{b.Name, b.Title, number(b.Products), number(b.PageCount), number(b.FreeCount)})
	}
	a.table("llrrr", rows)
	a.linef("%s", words.Count(len(builders), "builder"))
}

func (a *app) printMenu(b catalog.BuilderReport, kingdoms bool) {
	a.linef("%s%s builds %s", b.Name, when(b.Title != "", " ("+b.Title+")"), words.Count(b.Products, "unit"))
	for _, page := range b.Pages {
		if !kingdoms {
			a.linef("page %d (MENU=%d)%s", page.Page, page.Menu, when(page.Path != "", "  ["+page.Path+" in "+page.Source+"]"))
		}
		var rows [][]string
		for _, button := range page.Buttons {
			rows = append(rows, buttonRow(button))
		}
		a.table("llll", rows)
	}
	for free := b.Free; len(free) > 0; {
		page := free[0]
		var buttons []string
		for len(free) > 0 && free[0].Page == page.Page {
			buttons = append(buttons, strconv.Itoa(free[0].Button))
			free = free[1:]
		}
		a.linef("free: MENU=%d with BUTTON=%s%s", page.Menu, strings.Join(buttons, ", "), when(page.NewPage, "  (a new page)"))
	}
	if len(b.Free) == 0 && !kingdoms {
		a.linef("no button is free")
	}
	if len(b.ComputerOnly) > 0 {
		a.linef("only the computer player builds: %s", strings.Join(b.ComputerOnly, ", "))
	}
	a.warn(b.Warnings...)
}

func buttonRow(b catalog.ButtonReport) []string {
	place := fmt.Sprintf("  %2d", b.Button)
	if b.Name == "" {
		return []string{place, "(free)"}
	}
	remarks := when(b.Path != "", "["+b.Path+" in "+b.Source+"]  ") +
		when(len(b.Covers) > 0, "covers "+strings.Join(b.Covers, ", ")+"  ") + b.Problem
	return []string{place, b.Name, b.Title, remarks}
}
