package studio

import (
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/sim"
)

// duelPage has all of a duel in its address, since the same seed gives the same result.
type duelPage struct {
	Query       url.Values
	Maps, Units []*catalog.Def
	Problem     string
	Caveat      string
	// Fault says why the fight is not that of the saved sources.
	Fault string
	// Changes counts the workspace's files, which the armies fight with.
	Changes int

	Result *duel.Result
	Matrix *duel.Matrix
	Rows   []matrixRow
	// Watch leads to the first runs on the field, and CSV and HeatMap to the matrix's files.
	Watch        []runLink
	CSV, HeatMap string
}

type runLink struct {
	Number int
	Link   string
}

type matrixRow struct {
	Name  string
	Cells []matrixCell
}

type matrixCell struct {
	Text, Counts, Link string
	Heat               int // from −4 to 4
}

func (q *request) duelOptions() (duel.Options, error) {
	in, err := bind(op.Duel, q.query)
	return in.Options(), err
}

func (q *request) duel(c *catalog.Catalog) error {
	page := duelPage{Query: q.query, Maps: byName(c.Winners(catalog.Map)), Units: byName(c.AllPlayed(catalog.Unit)), Caveat: duel.Caveat}
	if err := q.fight(c, &page); err != nil {
		q.status, page.Problem = statusOf(err), err.Error()
	}
	page.Fault, page.Changes = q.view.SourceFault(), len(workspace.Changes(q.view.Written))
	if as := q.query.Get("as"); as != "" && page.Matrix != nil {
		return q.serveMatrix(page.Matrix, as == "png")
	}
	return q.render("duel", "Duel", page)
}

func (q *request) fight(c *catalog.Catalog, page *duelPage) error {
	first, second, armies := q.query.Get("first"), q.query.Get("second"), strings.Fields(q.query.Get("matrix"))
	if first == "" && second == "" && len(armies) == 0 {
		return nil
	}
	options, err := q.duelOptions()
	if err != nil {
		return err
	}
	ctx, in := q.r.Context(), duel.Installs{Plain: sim.NewLibrary(c)}
	if q.query.Has("compare") {
		bare, err := q.openInstalled()
		if err != nil {
			return err
		}
		defer bare.Close()
		without, err := bare.Catalog()
		if err != nil {
			return err
		}
		in = duel.Installs{Plain: sim.NewLibrary(without), Changed: in.Plain}
	}
	if first+second == "" || q.query.Get("play") == "matrix" {
		if page.Matrix, err = duel.RunMatrix(ctx, in, armies, options); err == nil {
			q.layOutMatrix(page)
		}
		return err
	}
	if page.Result, err = duel.Run(ctx, in, first, second, options); err != nil {
		return err
	}
	const watchable = 8
	for run := range min(page.Result.Runs, watchable) {
		page.Watch = append(page.Watch, runLink{Number: run + 1, Link: relink("/field", q.query, "run", strconv.Itoa(run+1))})
	}
	return nil
}

func (q *request) layOutMatrix(page *duelPage) {
	const shades = 4
	m := page.Matrix
	page.CSV, page.HeatMap = relink("/duel", q.query, "as", "csv"), relink("/duel", q.query, "as", "png")
	for i, name := range m.Armies {
		row := matrixRow{Name: name}
		for j := range m.Armies {
			row.Cells = append(row.Cells, matrixCell{
				Text: m.Cell(i, j), Counts: m.Counts(i, j), Heat: int(math.Round(shades * m.Heat(i, j))),
				Link: relink("/duel", q.query, "play", "", "first", m.Armies[min(i, j)], "second", m.Armies[max(i, j)]),
			})
		}
		page.Rows = append(page.Rows, row)
	}
}

func (q *request) serveMatrix(m *duel.Matrix, picture bool) error {
	if picture {
		q.attach("duels.png")
		return q.sendWritten("image/png", m.WriteHeatMap)
	}
	q.attach("duels.csv")
	return q.sendWritten("text/csv; charset=utf-8", m.WriteCSV)
}
