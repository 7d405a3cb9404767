package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Defs, func(a *app, _ op.DefsIn, r op.DefsOut) {
		if !r.InFull {
			a.printWinners(r.Kind, r.Definitions)
			return
		}
		for _, d := range r.Definitions {
			a.printDefinition(d)
		}
	})
}

func (a *app) printWinners(kind catalog.Kind, defs []catalog.Definition) {
	rows := [][]string{{"NAME", "ID", "TITLE", "SOURCE", "PATH", ""}}
	anyID := false
	for _, d := range defs {
		id := ""
		if d.ID != nil {
			id, anyID = strconv.Itoa(*d.ID), true
		}
		rows = append(rows, []string{d.Name, id, d.Title, d.Source, d.Path, when(len(d.Engine) > 0, "engine: "+strings.Join(d.Engine, "; "))})
	}
	if anyID {
		a.table("lrllll", rows)
	} else {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 1, 2)
		}
		a.table("lllll", rows)
	}
	a.linef("%s", words.Count(len(defs), string(kind)))
}

func (a *app) printDefinition(d catalog.Definition) {
	a.linef("%s: %s:%d in %s", d.Name, d.Path, d.Line, d.Source)
	for _, note := range d.Engine {
		a.linef("engine: %s", note)
	}
	for _, h := range d.Hides {
		a.linef("hides: %s:%d in %s", h.Path, h.Line, h.Source)
	}
	var rows [][]string
	for _, f := range d.Fields {
		rows = append(rows, []string{"  " + f.Key, f.Value})
	}
	a.table("ll", rows)
}
