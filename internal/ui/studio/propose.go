package studio

import (
	"maps"
	"net/url"
	"slices"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/op"
)

// proposal is an operation on the workspace, as a form has asked for it.
type proposal struct {
	// run drafts the change, and applies it if it has the given plan. It may fill in more of the page.
	run func(plan string, page *proposalPage) (*change.Result, error)
	// fields are those of the form, which the preview sends again to the same address.
	fields url.Values
	// back is the page that it came from, and next the one to go on to, if not the workspace.
	back, next string
	// pictures, if set, shows art before and after.
	pictures *comparison
}

type proposalPage struct {
	*change.Result
	Action, Back string
	Fields       url.Values
	Files        []proposedFile
	// Hidden counts the files that are not shown.
	Hidden int
	Said   []remark
	// Left lists what a fix leaves that the user has to mend, and Unsure counts the rest.
	Left     []mod.Left
	Unsure   int
	Pictures *comparison
	Problem  error
}

type proposedFile struct {
	change.Change
	Lines []line
}

// propose is [request.propose] for an operation whose input comes from the form. adjust may be nil.
func propose[In, Out any](q *request, o *op.Op[In, Out], p proposal, adjust func(*In) error) error {
	if p.fields == nil {
		p.fields = q.form()
		p.fields.Del("plan")
	}
	p.run = func(plan string, page *proposalPage) (*change.Result, error) {
		in, err := bind(o, p.fields)
		if err == nil && adjust != nil {
			err = adjust(&in)
		}
		if err != nil {
			return nil, err
		}
		*any(&in).(interface{ Change() *op.Changing }).Change() = op.Changing{Target: q.project.workspace.Dir, DryRun: plan == "", Plan: plan}
		h := &host{q: q}
		out, err := o.Run(q.r.Context(), h, in)
		page.Said = h.said
		if fixed, ok := any(out).(op.FixOut); ok {
			page.Left = slices.DeleteFunc(slices.Clone(fixed.Left), func(l mod.Left) bool { return !l.Blocked && l.Severity != check.Error })
			page.Unsure = len(fixed.Left) - len(page.Left)
			return fixed.Result, err
		}
		return any(out).(*change.Result), err
	}
	return q.propose(p)
}

// propose shows what an operation would do. When that page is posted back with
// its plan, it makes that very change, or refuses and shows the new one.
func (q *request) propose(p proposal) (err error) {
	page := proposalPage{Action: q.r.URL.Path, Back: p.back, Fields: p.fields, Pictures: p.pictures}
	if plan := q.r.PostFormValue("plan"); plan != "" {
		_, page.Problem = p.run(plan, &page)
		if page.Problem == nil {
			return q.proceed(p.next)
		}
		q.status = statusOf(page.Problem)
	}
	page.Result, err = p.run("", &page)
	if err != nil {
		return err
	}
	const most = 200
	for _, c := range page.Changes[:min(most, len(page.Changes))] {
		page.Files = append(page.Files, proposedFile{Change: c, Lines: patchLines(c.Diff)})
	}
	page.Hidden = len(page.Changes) - len(page.Files)
	return q.render("proposal", page.Title, page)
}

func (q *request) proceed(next string) error {
	if next == "" {
		return q.changed(nil)
	}
	if err := q.refresh(); err != nil {
		return err
	}
	return q.redirect(next)
}

// fields returns the named fields of the form, whether it is in the address or was posted.
func (q *request) fields(keys ...string) url.Values {
	values := q.form()
	maps.DeleteFunc(values, func(key string, _ []string) bool { return !slices.Contains(keys, key) })
	return values
}
