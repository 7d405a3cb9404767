package studio

// A request as an [op.Host]. The workspace lies over every loadout of the open install.

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/tree"
)

// host gathers what an operation says.
type host struct {
	q    *request
	said []remark
}

type remark struct{ Class, Text string }

func (h *host) Install(context.Context, string) (install.Spec, error) { return h.q.project.Spec, nil }

func (h *host) Other(_ context.Context, typed string) (install.Spec, error) {
	return h.q.project.Spec.At(unquoted(typed)).Resolve()
}

func (h *host) Open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error) {
	switch {
	case spec.Install != h.q.project.Spec:
		return loadout.Open(ctx, spec)
	case len(spec.Mods) == 0:
		return h.q.view, nil
	}
	return h.q.view.With(ctx, slices.Concat(spec.Mods, h.q.project.Mods))
}

func (h *host) Target(spec install.Spec, path string) change.Target {
	if w := h.q.project.workspace; path == w.Dir {
		return w.Target()
	}
	return change.Target{Path: path, Spec: spec}
}

// unquoted takes off what Explorer's "Copy as path" puts around one.
func unquoted(typed string) string { return strings.Trim(typed, `" `) }

func (h *host) Path(_ context.Context, _ string, use op.PathUse, typed string) (string, error) {
	if use == op.Read || use == op.Rearrange {
		return unquoted(typed), nil
	}
	return unquoted(typed), change.Protect(h.q.project.Spec, unquoted(typed))
}

func (h *host) CodePage() *charmap.Charmap   { return h.q.project.Spec.CodePage }
func (*host) Stdin() io.Reader               { return strings.NewReader("") }
func (*host) Expand(typed []string) []string { return typed }

// Allows takes no relative path for one on disk, since the studio's working folder means nothing to its user.
func (h *host) Allows(use op.PathUse, path string) bool {
	return filepath.IsAbs(path) && (use == op.Read || change.Protect(h.q.project.Spec, path) == nil)
}

func (h *host) Say(level op.Level, text string) {
	// Every page has the install's doubts in a banner.
	if !slices.ContainsFunc(h.q.view.Doubts(), func(d install.Doubt) bool { return d.String() == text }) {
		h.said = append(h.said, remark{Class: map[op.Level]string{op.Warning: "warning", op.Failure: "error"}[level], Text: text})
	}
}

func (*host) Progress(string) (tree.Progress, func()) { return nil, func() {} }

// form returns the fields of the form, whether it is in the address or was posted.
func (q *request) form() url.Values {
	if q.r.Method == http.MethodPost {
		q.r.PostFormValue("") // it parses either kind of form
	}
	values := maps.Clone(q.query)
	maps.Copy(values, q.r.PostForm)
	return values
}

// bind reads an operation's input from a form. A field that is left empty keeps its default.
func bind[In, Out any](o *op.Op[In, Out], form url.Values) (In, error) {
	in := o.New()
	for _, f := range o.Fields() {
		for _, text := range form[f.Key] {
			text = strings.TrimSpace(text)
			if f.IsSwitch() && text == "on" {
				text = "true"
			}
			if text == "" || f.Key == "" {
				continue
			}
			if err := f.Set(in, text); err != nil {
				return *in, fmt.Errorf("%s is %q: %w", f.Key, text, err)
			}
		}
	}
	return *in, nil
}
