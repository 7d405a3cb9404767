package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Refs, func(a *app, _ op.RefsIn, r op.RefsOut) { a.printTree(r.Tree) })
	prints(op.Unused, func(a *app, _ op.UnusedIn, r op.UnusedOut) {
		var rows [][]string
		for _, hit := range r.Hits {
			rows = append(rows, []string{hit.Path, words.Size(hit.Size), hit.Source})
		}
		a.table("lrl", rows)
		a.notef("%s that no definition names; the engine may still open some by itself", words.Count(r.Total, "file"))
	})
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

// deepestDrawn is the last level that is indented. A chain of thousands would otherwise fill the screen with spaces.
const deepestDrawn = 12

func (a *app) printTree(t catalog.Tree) {
	branches, elsewhere := t.Once()
	// last[i] is set if no sibling follows branch i.
	last := make([]bool, len(branches))
	var followed []bool
	for i, b := range slices.Backward(branches) {
		last[i] = b.Depth >= len(followed) || !followed[b.Depth]
		for len(followed) <= b.Depth {
			followed = append(followed, false)
		}
		followed = append(followed[:b.Depth], true)
	}
	var indents [deepestDrawn + 1]string
	for i, b := range branches {
		var lead string
		switch {
		case b.Depth > deepestDrawn:
			lead = fmt.Sprintf("%s(level %d) ", indents[deepestDrawn], b.Depth)
		case b.Depth > 0:
			item, below := branch(last[i])
			lead, indents[b.Depth] = indents[b.Depth-1]+item, indents[b.Depth-1]+below
		}
		a.linef("%s%s%s", lead, describeBranch(b), when(elsewhere[i] > 0, fmt.Sprintf("  (+%d shown elsewhere)", elsewhere[i])))
	}
}

func describeBranch(b catalog.Branch) string {
	where := when(b.Path != b.Name, b.Path+" in ") + b.Source
	if b.Unknown {
		where = catalog.Outside
	} else if b.Missing {
		where = cmp.Or(when(b.Optional, "absent, and optional"), "MISSING")
	}
	return fmt.Sprintf("%s %s  [%s]", b.Kind, b.Name, where) +
		when(b.Key != "", "  "+when(b.Builds, "builds it: ")+b.Key) +
		when(b.Cut > 0, fmt.Sprintf("  (+%d deeper)", b.Cut))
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
