package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
)

func (a *app) menuCommand() *cobra.Command {
	return a.command(usage{
		use: "menu [BUILDER]", short: "Show a builder's pages of buttons, and which are free",
		long:     "BUILDER is a unit's name or title, or a pattern. Without one, list all builders.",
		examples: []string{"menu corvp", "menu"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		typed := strings.Join(args, "")
		return a.withCatalog(ctx, func(c *catalog.Catalog) error {
			r, err := c.ReportMenus(typed)
			if err != nil {
				return err
			}
			return show(a, r, func() {
				if typed == "" {
					a.printBuilders(r.Builders)
					return
				}
				for _, b := range r.Builders {
					a.printMenu(b, c.Kingdoms())
				}
			})
		})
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
