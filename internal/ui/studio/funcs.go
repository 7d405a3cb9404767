package studio

import (
	"html/template"
	"maps"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// link builds an address from a route and pairs of key and value, leaving out the empty values.
func link(route string, pairs ...string) string { return relink(route, url.Values{}, pairs...) }

// relink is link, starting from an existing query.
func relink(route string, query url.Values, pairs ...string) string {
	query = maps.Clone(query)
	for i := 0; i+1 < len(pairs); i += 2 {
		key, value := pairs[i], pairs[i+1]
		if value == "" {
			query.Del(key)
		} else {
			query.Set(key, value)
		}
	}
	return strings.TrimSuffix(route+"?"+query.Encode(), "?")
}

// lineLink leads to a line of one source's copy of a file, or to the source itself if path is empty.
func lineLink(source, path string, line int) string {
	switch {
	case path == "":
		return sourceLink(source)
	case line == 0:
		return link("/file", "path", path, "source", source)
	}
	return link("/file", "path", path, "source", source, "line", strconv.Itoa(line)) + "#L" + strconv.Itoa(line)
}

// editLink opens the editor at a line, or at the top if that is 0.
func editLink(path string, line int) string {
	if line <= 1 {
		return link("/edit", "path", path)
	}
	return link("/edit", "path", path, "line", strconv.Itoa(line))
}

func defLink(kind catalog.Kind, name string) string {
	return link("/def/"+string(kind)+"s", "name", name)
}

func sourceLink(source string) string {
	switch source {
	case workspace.SourceName:
		return "/workspace"
	case vfs.LooseName:
		return "/files"
	}
	return link("/archive", "name", source)
}

// capitalize starts a sentence, unless with a file's name or path, whose spelling matters.
func capitalize(s string) string {
	if first, _, _ := strings.Cut(s, " "); strings.ContainsAny(first, `./\`) {
		return s
	}
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}

// current marks the link to the page that is shown.
func current(is bool) template.HTMLAttr {
	if is {
		return `aria-current="page"`
	}
	return ""
}

func templateFuncs() template.FuncMap {
	return template.FuncMap{
		"link":       link,
		"lineLink":   lineLink,
		"editLink":   editLink,
		"defLink":    defLink,
		"firstPage":  func(list []check.Fault) []check.Fault { return list[:min(pageSize, len(list))] },
		"gather":     check.Gather,
		"apart":      check.Apart,
		"has":        func(counts map[string]int, key string) bool { _, has := counts[key]; return has },
		"join":       strings.Join,
		"sourceLink": sourceLink,
		"current":    current,
		"size":       words.Size,
		"large":      humanize.Comma,
		"bytes":      func(n int64) string { return words.Count(n, "byte") },
		"count":      words.Count[int],
		"ext":        names.Ext,
		"number":     func(n int) string { return humanize.Comma(int64(n)) },
		"visible":    func(name string) bool { return render.KindOf(name).Visible() },
		"pageOf":     pageOf,
		"title":      capitalize,
		"list":       func(items ...string) []string { return items },
	}
}

// pager links to the pages on either side of this one.
type pager struct {
	From, To, Total int
	Previous, Next  string
}

const pageSize = 120

func (q *request) signed(key string) int {
	n, _ := strconv.Atoi(q.query.Get(key)) // 0 serves for anything else
	return n
}

func (q *request) number(key string) int { return max(0, min(q.signed(key), 1<<20)) }

// page returns the bounds of the page asked for, within total items.
func (q *request) page(total, size int) (from, to int, p pager) {
	n := min(max(1, q.number("page")), (total+size-1)/size)
	from, to = max(0, n-1)*size, min(n*size, total)
	p = pager{From: from + 1, To: to, Total: total}
	if n > 1 {
		p.Previous = relink(q.r.URL.Path, q.query, "page", strconv.Itoa(n-1), "line", "")
	}
	if to < total {
		p.Next = relink(q.r.URL.Path, q.query, "page", strconv.Itoa(n+1), "line", "")
	}
	return from, to, p
}

func paged[T any](q *request, items []T) ([]T, pager) {
	from, to, p := q.page(len(items), pageSize)
	return items[from:to], p
}
