package studio

import (
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/workspace"
)

// landing is how the mod would fare in the game, as the Export and Workspace pages show it.
type landing struct {
	*workspace.Forecast
	// Problem is why there can be no such archive. There is then no Forecast.
	Problem error
}

// exportCookie names the cookie that holds the name under which this workspace was last downloaded.
func (q *request) exportCookie() string {
	return fmt.Sprintf("hapi-export-%x", crc32.ChecksumIEEE([]byte(q.project.workspace.Dir)))
}

// exportName returns the name in the address, or else the last download's. It is empty if there is neither.
func (q *request) exportName() (string, error) {
	if typed := q.query.Get("name"); typed != "" {
		return workspace.ExportName(q.view.FS, typed, q.query.Get("extension"))
	}
	if cookie, err := q.r.Cookie(q.exportCookie()); err == nil {
		// A name that no longer suits the install is forgotten.
		last, _ := url.QueryUnescape(cookie.Value)
		name, _ := workspace.ExportName(q.view.FS, last, "")
		return name, nil
	}
	return "", nil
}

func (q *request) landing() landing {
	name, err := q.exportName()
	if err != nil {
		return landing{Problem: err}
	}
	forecast, err := q.project.workspace.Forecast(q.r.Context(), q.view, name)
	if err != nil {
		return landing{Problem: err}
	}
	q.keepRepairsInReach(forecast.Report.Findings, forecast.Inherited)
	return landing{Forecast: forecast}
}

// keepRepairsInReach takes the Fix button off the findings that arise only where the mod
// lands. A repair is drafted with the workspace on top, and would not find those.
func (q *request) keepRepairsInReach(lists ...[]check.Finding) {
	onTop := map[string]bool{}
	if report, err := q.view.Report(); err == nil {
		for _, f := range report.Findings {
			onTop[f.Key()] = true
		}
	}
	for _, list := range lists {
		for i, f := range list {
			if !onTop[f.Key()] {
				list[i].Repair = ""
			}
		}
	}
}

type exportPage struct {
	Empty           bool
	Stem, Extension string
	Extensions      []string
	Backups         []string
	Landing         landing
}

func (q *request) forecast() error {
	page := exportPage{Stem: q.query.Get("name"), Extension: q.query.Get("extension"), Extensions: workspace.Extensions(q.view.FS.Profile())}
	changes := workspace.Changes(q.view.FS)
	for _, c := range changes {
		if workspace.IsBackup(c.File.Path()) {
			page.Backups = append(page.Backups, c.File.Path())
		}
	}
	page.Empty = len(changes) == len(page.Backups)
	if !page.Empty {
		page.Landing = q.landing()
	}
	q.status = statusOf(page.Landing.Problem)
	if f := page.Landing.Forecast; f != nil {
		page.Stem, page.Extension = names.Stem(f.Name), names.Ext(f.Name)
		if f.Patched {
			page.Extensions = append(page.Extensions, page.Extension)
		}
	}
	return q.render("export", "Export mod", page)
}

func (q *request) export() error {
	name, err := workspace.ExportName(q.view.FS, q.query.Get("name"), q.query.Get("extension"))
	if err != nil {
		return err
	}
	// The form says which name its forecast was for. Another add-on's name is not given out unseen.
	replaced := workspace.Replaces(q.view.FS, name)
	if q.query.Has("seen") && q.query.Get("seen") != name && replaced != nil && len(replaced.Gone) > 0 {
		return q.redirect(link("/export", "name", name))
	}
	f, done, err := safefile.Scratch()
	if err != nil {
		return err
	}
	defer done()
	size, err := q.project.workspace.Export(q.r.Context(), q.view.FS, name, f)
	if err != nil {
		return err
	}
	const aYear = 365 * 24 * 60 * 60
	http.SetCookie(q.w, &http.Cookie{
		Name: q.exportCookie(), Value: url.QueryEscape(name), Path: "/", MaxAge: aYear, HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
	q.attach(name)
	return q.sendRanges(binaryType, io.NewSectionReader(f, 0, size))
}
