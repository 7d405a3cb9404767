package studio

import (
	"cmp"
	"strings"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/script"
)

// compiledScript is the format of a .cob, which is edited as source.
func compiledScript() textFormat {
	return textFormat{
		language: "bos",
		open: func(q *request, path string) (workspace.Draft, error) {
			return workspace.EditScript(q.view.FS, path)
		},
		save: saveScript,
	}
}

func saveScript(q *request, path string, d workspace.Draft) (workspace.Draft, []check.Finding, error) {
	stored, compiled, err := q.project.workspace.SaveScript(q.r.Context(), q.view, path, d)
	if compiled == nil {
		return stored, nil, err
	}
	cat, loadErr := q.view.Catalog()
	if loadErr != nil {
		return stored, nil, cmp.Or(err, loadErr)
	}
	return stored, check.Source(q.r.Context(), cat, q.project.workspace.Mod().Name, path, compiled), err
}

// scriptSource puts a compiled script on its page as the text that the editor would open.
func (q *request) scriptSource(page *filePage) error {
	var text string
	if source, ok := q.view.FS.Winner(page.MadeFrom); ok && q.view.SourceFault() == "" {
		d, err := workspace.Edit(q.view.FS, source.Path())
		if err != nil {
			return err
		}
		text = d.Text
	} else if page.Winner == "" {
		d, err := workspace.EditScript(q.view.FS, page.Path)
		if err != nil {
			return err
		}
		text = d.Text
	} else {
		d, err := script.DecompileLayer(page.File)
		if err != nil {
			return err
		}
		text = d.Text
	}
	q.showLines(page, strings.TrimRight(text, "\x1a"))
	return nil
}
