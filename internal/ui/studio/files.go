package studio

import (
	"path"
	"strings"

	"github.com/hapi/hapi/internal/game/install"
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
		if b.More = e.IsDir && len(b.Children) == pageSize; b.More || !e.IsDir {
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

func (q *request) files() (err error) {
	page := struct {
		Dir, Query, View     string
		Crumbs               []crumb
		Tree                 branch
		Entries              []install.DirEntry
		Pager                pager
		ListLink, ThumbsLink string
	}{
		Query: q.query.Get("q"), View: q.query.Get("view"),
		ListLink: relink("/files", q.query, "view", ""), ThumbsLink: relink("/files", q.query, "view", "thumbnails"),
	}
	if page.Dir, err = install.FindFolder(q.view.FS, q.path()); err != nil {
		return notFoundf("The install has no folder called %s.", q.path())
	}
	page.Crumbs, page.Tree = crumbs(page.Dir), q.branch(".", page.Dir)
	if page.Query == "" {
		page.Entries, page.Pager = paged(q, q.view.Folder(page.Dir))
	} else {
		hits, total := q.view.Search(page.Query, max(1, q.number("page"))*pageSize)
		from, to, pages := q.page(total, pageSize)
		page.Entries, page.Pager = hits[from:to], pages
	}
	q.render("files", page.Crumbs[len(page.Crumbs)-1].Name, page)
	return nil
}
