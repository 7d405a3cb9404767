package studio

import (
	"net/http"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/workspace"
	projects "github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/vfs"
)

// mendProject answers every request while hapi.toml does not read: only its editor works.
func mendProject(q *request) error {
	if q.r.URL.Path != "/edit" || !names.Equal(q.path(), projects.FileName) {
		q.status = http.StatusUnprocessableEntity
		return q.render("unopened", "The project does not open", q.project.workspace.ProjectProblem())
	}
	if q.r.Method == http.MethodPost {
		return q.save()
	}
	return q.edit()
}

// madeFrom returns the workspace's source that l is made from, or "".
func (q *request) madeFrom(l vfs.Layer) string {
	if !workspace.Holds(l) {
		return ""
	}
	return workspace.MadeFrom(q.view, l.Path())
}

// madeFiles lists the files that the workspace's sources give, by their source.
func (q *request) madeFiles() map[string][]string {
	made := map[string][]string{}
	for _, c := range workspace.Changes(q.view.FS) {
		if source := q.madeFrom(c.File); source != "" {
			made[source] = append(made[source], c.File.Path())
		}
	}
	return made
}
