package studio

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// listed splits what was typed into a box for several names.
func listed(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r == ' ' })
}

// action previews an operation on the workspace, or applies what was previewed.
func (q *request) action() error {
	switch q.r.PathValue("name") {
	case "fix":
		return q.fixAction()
	case "merge":
		return q.mergeAction()
	case "clone":
		return q.cloneAction()
	case "port":
		return q.portAction()
	case "rename":
		return q.renameAction()
	case "remove":
		return q.removeAction()
	}
	return notFoundf("There is no such page.")
}

func (q *request) fixAction() error {
	fields := q.fields("finding")
	o := &mod.Fix{One: fields.Get("finding")}
	return q.propose(proposal{
		title: o.Describe(), operation: o.Draft, over: o.Over, fields: fields, back: "/check", next: "/check",
		report: func() (lines []string) {
			unsure := 0
			for _, l := range o.Left {
				if l.Blocked || l.Severity == check.Error {
					lines = append(lines, fmt.Sprintf("%s: %s. Left, because %s.", l.Where(), l.Message, l.Why))
				} else {
					unsure++
				}
			}
			if n := o.ErrorsLeft(); n > 0 {
				lines = append(lines, fmt.Sprintf("Errors left: %d.", n))
			}
			if unsure > 0 {
				lines = append(lines, fmt.Sprintf("Findings with no one sure repair, which Check goes on showing: %d.", unsure))
			}
			return lines
		},
	})
}

func (q *request) cloneAction() error {
	fields := q.fields("unit", "name", "title", "builders", "own")
	o := mod.Clone{
		Unit: fields.Get("unit"), Name: strings.TrimSpace(fields.Get("name")), Title: fields.Get("title"),
		Builders: listed(fields.Get("builders")), Own: fields.Get("own") != "",
	}
	return q.propose(proposal{title: o.Describe(), operation: o.Draft, fields: fields, back: defLink(catalog.Unit, o.Unit), next: defLink(catalog.Unit, o.Name)})
}

func (q *request) renameAction() error {
	fields := q.fields("unit", "name")
	o := mod.Rename{Unit: fields.Get("unit"), Name: strings.TrimSpace(fields.Get("name"))}
	return q.propose(proposal{title: o.Describe(), operation: o.Draft, fields: fields, back: defLink(catalog.Unit, o.Unit), next: defLink(catalog.Unit, o.Name)})
}

func (q *request) removeAction() error {
	fields := q.fields("unit")
	o := mod.Remove{Units: fields["unit"]}
	return q.propose(proposal{title: o.Describe(), operation: o.Draft, fields: fields, back: defLink(catalog.Unit, fields.Get("unit"))})
}

func (q *request) portAction() error {
	fields := q.fields("from", "units", "name", "builders")
	o := mod.Port{Units: listed(fields.Get("units")), Name: strings.TrimSpace(fields.Get("name")), Builders: listed(fields.Get("builders"))}
	from := strings.Trim(fields.Get("from"), `" `)
	if from == "" {
		return errors.New("name the install to port from")
	}
	var err error
	if o.From, err = (install.Spec{Context: config.Context{Path: from}, CodePage: q.project.Spec.CodePage}).Resolve(); err != nil {
		return err
	}
	return q.propose(proposal{title: o.Describe(), operation: o.Draft, fields: fields, back: "/actions"})
}

func (q *request) mergeAction() error {
	fields := q.fields("source")
	var o mod.Merge
	addOns := mod.AddOns(q.view.FS)
	for _, name := range fields["source"] {
		i := slices.IndexFunc(addOns, func(s *vfs.Source) bool { return s.Name == name })
		if i < 0 {
			return notFoundf("The install has no add-on called %s.", name)
		}
		o.Sources = append(o.Sources, addOns[i].Path)
	}
	return q.propose(proposal{title: o.Describe(), operation: o.Draft, over: o.Over, fields: fields, back: "/actions"})
}

// actions shows the changes that are about no one unit.
func (q *request) actions() error {
	page := struct {
		AddOns   []*vfs.Source
		Installs []config.Named
	}{AddOns: mod.AddOns(q.view.FS)}
	if saved, err := config.Load(); err == nil { // without them the box only lacks suggestions
		page.Installs = saved.List().Contexts
	}
	q.render("actions", "Fix, merge and port", page)
	return nil
}
