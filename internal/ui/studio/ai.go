package studio

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/vfs"
)

type computerPage struct {
	*ai.Report
	Profiles []ai.Summary
	// Unit is what the lists are narrowed to.
	Unit    string
	Problem error
}

func (q *request) computerPlayer() error {
	h := &host{q: q}
	listed, err := op.AI.Run(q.r.Context(), h, *op.AI.New())
	page := computerPage{Profiles: listed.Profiles, Unit: q.query.Get("unit"), Problem: err}
	if err != nil {
		return q.render("ai", "Computer player", page)
	}
	in, err := bind(op.AI, q.fields("profile", "difficulty", "unit"))
	if err != nil {
		return err
	}
	if in.Profile == "" {
		isDefault := func(s ai.Summary) bool { return names.Equal(s.Name, game.DefaultProfile) }
		in.Profile = page.Profiles[max(0, slices.IndexFunc(page.Profiles, isDefault))].Name
	}
	out, err := op.AI.Run(q.r.Context(), h, in)
	if err != nil && in.Unit != "" {
		page.Problem, in.Unit = err, ""
		out, err = op.AI.Run(q.r.Context(), h, in)
	}
	if err != nil {
		return err
	}
	page.Report = out.Report
	return q.render("ai", "Computer player", page)
}

// computerVerdict says whether the computer player builds a unit.
type computerVerdict struct {
	Name string
	// Rows has one for each profile, with a cell for each difficulty. Built counts the cells in which it does, of All.
	Rows       []verdictRow
	Built, All int
	// Reasons are those for the others, each once.
	Reasons []string
	// Unread has the errors of the profiles that are not among the rows.
	Unread                []error
	Downloadable, Partial bool
}

type verdictRow struct {
	Profile string
	Cells   []ai.Unit
}

// verdictOn returns nil where the game has no such unit, or no profile.
func verdictOn(c *catalog.Catalog, d *catalog.Def) *computerVerdict {
	if c.Kingdoms() || c.Played(catalog.Unit, d.Name) == nil || len(ai.Files(c)) == 0 {
		return nil
	}
	roster, v := ai.NewRoster(c), &computerVerdict{Name: d.Name, Partial: c.Partial}
	for _, l := range ai.Files(c) {
		profile, err := ai.Read(c, l)
		if err != nil {
			v.Unread = append(v.Unread, err)
			continue
		}
		row := verdictRow{Profile: profile.Name()}
		for _, difficulty := range game.Difficulties {
			u, _ := roster.Unit(profile, difficulty, d.Name)
			row.Cells, v.Downloadable = append(row.Cells, u), u.Downloadable
			v.All++
			reason, _, _ := strings.Cut(u.Never, ", by ") // the cells name the lines
			if len(u.BuiltBy) > 0 {
				v.Built++
			} else if reason != "" && !slices.Contains(v.Reasons, reason) {
				v.Reasons = append(v.Reasons, reason)
			}
		}
		v.Rows = append(v.Rows, row)
	}
	const most = 3
	v.Reasons = v.Reasons[:min(len(v.Reasons), most)]
	return v
}

// chooseBalance opens the install again with one of Kingdoms' two sets of units.
func (q *request) chooseBalance() error {
	spec := q.project.Spec
	spec.Crusades = q.r.PostFormValue("balance") == "crusades"
	if spec.Crusades && q.view.FS.Profile().Engine != vfs.Kingdoms {
		return errors.New("only Kingdoms has a second balance")
	}
	if err := q.server.open(q.r.Context(), spec); err != nil {
		return err
	}
	back, err := url.Parse(q.r.PostFormValue("back"))
	if err != nil || !slices.Contains([]string{"/def/units", "/defs/units", "/defs/weapons"}, back.Path) {
		return q.redirect("/defs/units")
	}
	if back.Path == "/def/units" {
		if c, err := q.view.Catalog(); err != nil || c.OtherBalance() == nil || c.OtherBalance().Find(catalog.Unit, back.Query().Get("name")) == nil {
			return q.redirect("/defs/units")
		}
	}
	return q.redirect(relink(back.Path, back.Query()))
}
