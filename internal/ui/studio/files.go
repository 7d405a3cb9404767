package studio

import (
	"path"
	"regexp"
	"strings"

	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
)

// branch is a folder in the tree beside a listing. Only the folders on the way to the current one are open.
type branch struct {
	Name, Path string
	Current    bool
	Children   []branch
	More       bool
}

func (q *request) branch(dir, current string) branch {
	b := branch{Name: path.Base(dir), Path: dir, Current: dir == current}
	if dir != "." && !strings.HasPrefix(current+"/", dir+"/") {
		return b
	}
	for _, e := range q.view.Folder(dir) {
		if !e.IsDir || len(b.Children) == pageSize {
			b.More = e.IsDir
			break
		}
		b.Children = append(b.Children, q.branch(e.Path, current))
	}
	return b
}

type crumb struct{ Name, Path string }

// crumbs lists the folders down to dir.
func crumbs(dir string) []crumb {
	if dir == "." {
		return []crumb{{"Files", "."}}
	}
	return append(crumbs(path.Dir(dir)), crumb{path.Base(dir), dir})
}

type fileRow struct {
	install.DirEntry
	// MadeFrom is the workspace's source of the file, if it has one.
	MadeFrom string
}

func (q *request) files() (err error) {
	page := struct {
		Dir, Query, View     string
		Crumbs               []crumb
		Tree                 branch
		Entries              []fileRow
		Pager                pager
		ListLink, ThumbsLink string
		Inside               insideSearch
	}{
		Query: q.query.Get("q"), View: q.query.Get("view"),
		ListLink: relink("/files", q.query, "view", ""), ThumbsLink: relink("/files", q.query, "view", "thumbnails"),
	}
	if page.Dir, err = install.FindFolder(q.view.FS, q.path()); err != nil {
		return notFoundf("The install has no folder called %s.", q.path())
	}
	page.Crumbs, page.Tree = crumbs(page.Dir), q.branch(".", page.Dir)
	var entries []install.DirEntry
	switch {
	case q.query.Get("text") != "":
		page.Inside, page.Pager = q.searchInside()
	case page.Query == "":
		entries, page.Pager = paged(q, q.view.Folder(page.Dir))
	default:
		hits, total := q.view.Search(page.Query, max(1, q.number("page"))*pageSize)
		from, to, pages := q.page(total, pageSize)
		entries, page.Pager = hits[from:to], pages
	}
	for _, e := range entries {
		row := fileRow{DirEntry: e}
		if e.Source == workspace.SourceName {
			row.MadeFrom = workspace.MadeFrom(q.view, e.Path)
		}
		page.Entries = append(page.Entries, row)
	}
	return q.render("files", page.Crumbs[len(page.Crumbs)-1].Name, page)
}

// insideSearch is a search inside the files, and a page of what it has found.
type insideSearch struct {
	Text, Pattern string
	IsRegex       bool
	op.GrepOut
	Said    []remark
	Problem error
}

func (q *request) searchInside() (insideSearch, pager) {
	s := insideSearch{Text: q.query.Get("text"), Pattern: strings.TrimSpace(q.query.Get("pattern")), IsRegex: q.query.Has("regex")}
	in := op.GrepIn{Regex: s.Text, IgnoreCase: true}
	if !s.IsRegex {
		in.Regex = regexp.QuoteMeta(s.Text)
	}
	in.Pattern, in.Limit, in.Offset = s.Pattern, pageSize, max(0, q.number("page")-1)*pageSize
	h := &host{q: q}
	s.GrepOut, s.Problem = op.Grep.Run(q.r.Context(), h, in)
	s.Said = h.said
	q.status = statusOf(s.Problem)
	_, _, pages := q.page(s.Found, pageSize)
	if s.NextOffset > 0 {
		pages.Total = 0 // the search has stopped at the end of the page
	}
	return s, pages
}
