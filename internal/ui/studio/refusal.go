package studio

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// refusal is a form or a link that was refused, for the page that it was on.
type refusal struct {
	Message string
	// Action is the path that it was sent to, and Fields what it held, as in an address.
	Action, Fields string
	status         int
}

type refusalKey struct{}

func (q *request) refusal() *refusal {
	r, _ := q.r.Context().Value(refusalKey{}).(*refusal)
	return r
}

// sendBack answers with the page that the request came from, and the reason at its form. It reports whether there is such a page.
func (q *request) sendBack(err error) bool {
	from, badAddress := url.Parse(q.r.Referer())
	isGone := q.r.Method == http.MethodGet && statusOf(err) == http.StatusNotFound && !strings.HasPrefix(q.r.URL.Path, "/action/")
	if badAddress != nil || from.Host != q.r.Host || q.r.Header.Get("Sec-Fetch-Dest") != "document" || isGone || q.refusal() != nil {
		return false
	}
	r := &refusal{Message: capitalize(strings.TrimSuffix(err.Error(), ".")) + ".", Action: q.r.URL.Path, Fields: q.form().Encode(), status: statusOf(err)}
	again, badAddress := http.NewRequestWithContext(context.WithValue(q.r.Context(), refusalKey{}, r), http.MethodGet, from.RequestURI(), nil)
	if badAddress != nil {
		return false
	}
	q.server.mux.ServeHTTP(q.w, again)
	return true
}

// stamp is another whenever the install or the workspace has changed.
func (q *request) stamp() string { return strconv.FormatInt(q.view.Mounted.UnixNano(), 16) }
