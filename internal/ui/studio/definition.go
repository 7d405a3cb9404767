package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

type definitionPage struct {
	// Place, Title and Fields are those of the copy that the game uses, or of the first if it uses none.
	catalog.Place
	Kind, Title string
	Fields      []catalog.Field
	Card        card
	Copies      []definitionCopy
	// Dropped is set if the game uses no copy, and Displaced if it uses another than the first.
	Dropped, Displaced bool
	// Engine says why, as far as the findings do not.
	Engine   []string
	Findings ownFindings

	Model, Terrain string
	Pictured       bool

	BuiltBy, Builds []tile
	Menu            []drawnPage
	// IsCommander is set if a side starts with it, so that it cannot be removed.
	IsCommander bool
	Computer    *computerVerdict
	// Partial is set if the base game is absent. OfferedTo then has the builders that may be in it.
	Partial   bool
	OfferedTo []catalog.Offer

	// Others offers the names that it can be compared with.
	Others []*catalog.Def

	Needs, NeededBy []refLink
	Pager           pager
}

// definitionCopy is one of the definitions of a name.
type definitionCopy struct {
	catalog.Place
	// First is set for the first of several that the game reads.
	First, Used bool
	// Overridden is set if its whole file loses to another of that path.
	Overridden bool
	// Compare leads to it beside the copy that the page shows.
	Compare string
}

// findDefinition returns the first definition of the name in the address.
func (q *request) findDefinition() (*catalog.Catalog, *catalog.Def, error) {
	c, kind, err := q.catalogKind()
	if err != nil {
		return nil, nil, err
	}
	d, err := c.Named(kind, q.query.Get("name"))
	if err != nil {
		return nil, nil, notFoundError{errors.New(capitalize(err.Error()))}
	}
	return c, d, nil
}

func allCopies(c *catalog.Catalog, first *catalog.Def) []*catalog.Def {
	return append([]*catalog.Def{first}, c.Hidden(first)...)
}

func (q *request) definition() error { return q.showDefinition(func(*card) {}) }

// showDefinition lets tell add the outcome of an edit to the card.
func (q *request) showDefinition(tell func(*card)) error {
	c, first, err := q.findDefinition()
	if err != nil {
		return err
	}
	report, err := q.view.Report()
	if err != nil {
		return err
	}
	row, _ := stats.RowOf(c, first.Kind, first.Name)
	d := row.Def
	findings := report.Index(c).Of(d)
	page := &definitionPage{
		Place:     d.Place(),
		Kind:      string(d.Kind) + "s",
		Title:     d.Title(),
		Fields:    d.Fields(),
		Card:      newCard(c, row),
		Others:    c.Winners(d.Kind),
		Copies:    describeCopies(c, first, d),
		Dropped:   row.Dropped,
		Displaced: d != first,
		Findings:  splitFindings(findings),
		Pictured:  render.PortraitSource(c, first).Usable(),
	}
	tell(&page.Card)
	for _, reason := range d.Engine {
		if !slices.ContainsFunc(findings.Findings, func(f check.Finding) bool { return f.Message == reason }) {
			page.Engine = append(page.Engine, reason)
		}
	}
	page.addNeeds(c, d)
	for _, ref := range c.NeededBy(first.Node()) {
		page.NeededBy = append(page.NeededBy, newRefLink(c, ref.From, ref))
	}
	page.NeededBy, page.Pager = paged(q, page.NeededBy)
	if d.Kind == catalog.Unit {
		page.addMenus(c, d)
		page.Computer = verdictOn(c, d)
		page.IsCommander = slices.ContainsFunc(c.Sides(), func(s *tdf.Section) bool { return names.Equal(game.ReadSide(s).Commander, d.Name) })
	}
	return q.render("definition", cmp.Or(d.Title(), d.Name), page)
}

func describeCopies(c *catalog.Catalog, first, onPage *catalog.Def) (described []definitionCopy) {
	copies := allCopies(c, first)
	shown := slices.Index(copies, onPage)
	for i, d := range copies {
		one := describeCopy(c, d)
		if i != shown {
			one.Compare = link("/copies/"+string(d.Kind)+"s", "name", first.Name, "a", strconv.Itoa(i), "b", strconv.Itoa(shown))
		}
		described = append(described, one)
	}
	return described
}

func describeCopy(c *catalog.Catalog, d *catalog.Def) definitionCopy {
	winner, _ := c.FS.Winner(d.Doc.File.Path())
	return definitionCopy{
		Place:      d.Place(),
		First:      d == c.Find(d.Kind, d.Name) && len(d.Hides) > 0,
		Used:       d == c.Played(d.Kind, d.Name),
		Overridden: winner != d.Doc.File,
	}
}

func (p *definitionPage) addNeeds(c *catalog.Catalog, d *catalog.Def) {
	for _, ref := range c.Needs(d.Node()) {
		p.Needs = append(p.Needs, newRefLink(c, ref.To, ref))
		switch {
		case !ref.To.Usable():
		case ref.To.Kind == catalog.Model:
			p.Model = ref.To.File.Path()
		case ref.To.Kind == catalog.Terrain:
			p.Terrain = ref.To.File.Path()
			for _, feature := range c.Needs(ref.To) {
				feature.Key = "on the terrain"
				p.Needs = append(p.Needs, newRefLink(c, feature.To, feature))
			}
		}
	}
	rank := func(l refLink) int {
		if l.Missing && !l.Optional || l.Dropped {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(p.Needs, func(a, b refLink) int { return rank(a) - rank(b) })
}

func (p *definitionPage) addMenus(c *catalog.Catalog, d *catalog.Def) {
	for _, b := range c.Menus().ButtonsFor(d.Name) {
		builder := newTile(c, b.Builder)
		if !c.Kingdoms() {
			builder.Note = fmt.Sprintf("page %d", b.Page)
		}
		p.BuiltBy = append(p.BuiltBy, builder)
	}
	p.Partial, p.OfferedTo = c.Partial, c.UnknownBuilders(d.Name)
	menu := c.Menus().Of(d.Name)
	if menu == nil {
		return
	}
	p.Menu = drawMenu(c, menu)
	for _, product := range menu.Products() {
		p.Builds = append(p.Builds, newTile(c, product))
	}
}
