package studio

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// action previews an operation on the workspace, or applies what was previewed.
func (q *request) action() error {
	form := q.form()
	unitPage := func(key string) string { return defLink(catalog.Unit, strings.TrimSpace(form.Get(key))) }
	switch q.r.PathValue("name") {
	case "fix":
		page := link("/check", "source", form.Get("source"), "severity", form.Get("severity"), "rule", form.Get("rules"))
		return propose(q, op.Fix, proposal{back: page, next: page}, func(in *op.FixIn) error {
			in.Finding, in.Source, in.Severity = form.Get("finding"), form.Get("source"), check.Severity(form.Get("severity"))
			return nil
		})
	case "merge":
		return propose(q, op.Merge, proposal{back: "/actions"}, q.findAddOns)
	case "set":
		return propose(q, op.Set, proposal{back: "/actions"}, func(in *op.SetIn) error {
			// The form has one box, in which ; ends each as it does in a definition.
			in.Assignments = strings.FieldsFunc(strings.TrimSpace(form.Get("assignments")), func(r rune) bool { return r == ';' })
			return nil
		})
	case "clone":
		return propose(q, op.UnitClone, proposal{back: unitPage("unit"), next: unitPage("name")}, nil)
	case "port":
		return propose(q, op.UnitPort, proposal{back: "/actions"}, nil)
	case "rename":
		return propose(q, op.UnitRename, proposal{back: unitPage("unit"), next: unitPage("name")}, nil)
	case "side":
		return propose(q, op.SideNew, proposal{back: "/actions"}, nil)
	case "tables":
		return propose(q, op.PalTables, proposal{back: "/actions"}, nil)
	case "ai":
		page := link("/ai", "profile", form.Get("shown"), "difficulty", form.Get("difficulty"), "unit", form.Get("unit"))
		return propose(q, op.AISet, proposal{back: page, next: page}, nil)
	case "mission":
		return propose(q, op.MissionNew, proposal{back: "/campaigns", next: link("/map", "name", strings.TrimSpace(form.Get("name"))) + "#tab=mission"}, nil)
	case "campaign":
		return propose(q, op.MissionOrder, proposal{back: "/campaigns", next: "/campaigns"}, nil)
	case "remove":
		return propose(q, op.UnitRemove, proposal{back: unitPage("units")}, nil)
	}
	return notFoundf("There is no such page.")
}

// findAddOns turns the names of a merge's sources into their paths.
func (q *request) findAddOns(in *op.MergeIn) error {
	addOns := mod.AddOns(q.view.FS)
	for at, name := range in.Sources {
		i := slices.IndexFunc(addOns, func(s *vfs.Source) bool { return s.Name == name })
		if i < 0 {
			return notFoundf("The install has no add-on called %s.", name)
		}
		in.Sources[at] = addOns[i].Path
	}
	return nil
}

// actions shows the changes that are about no one unit.
func (q *request) actions(c *catalog.Catalog) error {
	page := struct {
		AddOns   []*vfs.Source
		Installs []config.Named
		Sides    []*catalog.Def
		Kingdoms bool
	}{AddOns: mod.AddOns(q.view.FS), Sides: c.Winners(catalog.Side), Kingdoms: c.Kingdoms()}
	if saved, err := config.Load(); err == nil { // without them the box only lacks suggestions
		page.Installs = saved.List().Contexts
	}
	return q.render("actions", "Fix, merge and port", page)
}
