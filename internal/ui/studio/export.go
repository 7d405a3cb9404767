package studio

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"
	"slices"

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
	// Sources has the mistakes in the sources, if those are the Problem.
	Sources []check.Finding
}

// exportCookie names the cookie that holds the name under which this workspace was last downloaded.
func (q *request) exportCookie() string {
	return fmt.Sprintf("hapi-export-%x", crc32.ChecksumIEEE([]byte(q.project.workspace.Dir)))
}

// exportName returns the name in the address, or else the last download's unless hapi.toml has one. It may be empty.
func (q *request) exportName() (string, error) {
	if typed := q.query.Get("name"); typed != "" {
		return workspace.ExportName(q.view, typed, q.query.Get("extension"))
	}
	if cookie, err := q.r.Cookie(q.exportCookie()); err == nil && workspace.ArchiveName(q.view) == "" {
		// A name that no longer suits the install is forgotten.
		last, _ := url.QueryUnescape(cookie.Value)
		name, _ := workspace.ExportName(q.view, last, "")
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
	if failed, ok := errors.AsType[*workspace.SourceError](err); ok {
		return landing{Problem: err, Sources: failed.Findings}
	}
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
	LeftOut         []string
	Landing         landing
}

func (q *request) forecast() error {
	page := exportPage{Stem: q.query.Get("name"), Extension: q.query.Get("extension"), Extensions: workspace.Extensions(q.view.FS.Profile())}
	changes := workspace.Changes(q.view.Written)
	for _, c := range changes {
		if workspace.IsLeftOut(q.view, c.File.Path()) {
			page.LeftOut = append(page.LeftOut, c.File.Path())
		}
	}
	page.Empty = len(changes) == len(page.LeftOut)
	if !page.Empty {
		page.Landing = q.landing()
	}
	q.status = statusOf(page.Landing.Problem)
	name := workspace.ArchiveName(q.view)
	if f := page.Landing.Forecast; f != nil {
		name = f.Name
	} else if page.Stem != "" {
		name = "" // what was typed stays
	}
	if name != "" {
		page.Stem, page.Extension = names.Stem(name), names.Ext(name)
		if !slices.Contains(page.Extensions, page.Extension) {
			page.Extensions = append(page.Extensions, page.Extension)
		}
	}
	return q.render("export", "Export mod", page)
}

func (q *request) export() error {
	name, err := workspace.ExportName(q.view, q.query.Get("name"), q.query.Get("extension"))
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
	size, err := q.project.workspace.Export(q.r.Context(), q.view, name, f)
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
