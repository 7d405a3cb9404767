package studio

import (
	"context"
	"net/http"
	"net/url"

	"github.com/hapi/hapi/internal/edit/change"
)

// proposal is an operation on the workspace, as a form has asked for it.
type proposal struct {
	title     string
	operation change.Operation
	// over, if set, adjusts the target for the operation.
	over func(context.Context, change.Target) change.Target
	// fields are those of the form, which the preview sends again to the same address.
	fields url.Values
	// back is the page that it came from, and next the one to go on to, if not the workspace.
	back, next string
	// report, if set, says more about a preview than its result does.
	report func() []string
	// pictures, if set, shows art before and after.
	pictures *comparison
}

type proposalPage struct {
	*change.Result
	Action, Back string
	Fields       url.Values
	Files        []proposedFile
	// Hidden counts the files that are not shown.
	Hidden   int
	Report   []string
	Pictures *comparison
	Problem  error
}

type proposedFile struct {
	change.Change
	Lines []line
}

// propose shows what an operation would do. When that page is posted back with
// its plan, it makes that very change, or refuses and shows the new one.
func (q *request) propose(p proposal) error {
	ctx, target := q.r.Context(), q.project.workspace.Target()
	if p.over != nil {
		target = p.over(ctx, target)
	}
	page := proposalPage{Action: q.r.URL.Path, Back: p.back, Fields: p.fields, Pictures: p.pictures}
	if plan := q.r.PostFormValue("plan"); plan != "" {
		_, page.Problem = change.Run(ctx, target, change.Options{Title: p.title, Only: plan}, p.operation)
		if page.Problem == nil {
			return q.proceed(p.next)
		}
		q.status = statusOf(page.Problem)
	}
	var err error
	if page.Result, err = change.Run(ctx, target, change.Options{Title: p.title, DryRun: true, Diff: true}, p.operation); err != nil {
		return err
	}
	if p.report != nil {
		page.Report = p.report()
	}
	const most = 200
	for _, c := range page.Changes[:min(most, len(page.Changes))] {
		page.Files = append(page.Files, proposedFile{Change: c, Lines: patchLines(c.Diff)})
	}
	page.Hidden = len(page.Changes) - len(page.Files)
	q.render("proposal", p.title, page)
	return nil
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
	if q.r.Method == http.MethodPost {
		q.r.PostFormValue("") // it parses either kind of form
	}
	values := url.Values{}
	for _, key := range keys {
		values[key] = q.query[key]
		if q.r.PostForm.Has(key) {
			values[key] = q.r.PostForm[key]
		}
	}
	return values
}
