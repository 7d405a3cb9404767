package studio

import (
	"net/http"

	"github.com/hapi/hapi/internal/op"
)

// build shows the form for building a source tree and, once that is posted, how it went.
func (q *request) build() error {
	var page struct {
		In      op.BuildIn
		Out     op.BuildOut
		Said    []remark
		Problem error
	}
	page.In, page.Problem = bind(op.Build, q.form())
	if q.r.Method == http.MethodPost && page.Problem == nil && page.In.Dir != "" {
		h := &host{q: q}
		page.Out, page.Problem = op.Build.Run(q.r.Context(), h, page.In)
		page.Said = h.said
	}
	q.status = statusOf(page.Problem)
	return q.render("build", "Build a source tree", page)
}
