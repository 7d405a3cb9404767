package studio

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

// card is the figures with which a definition's page leads.
type card struct {
	Description string
	Figures     []cardFigure
	ArmColumns  []labelled
	Arms        []cardArm

	// The rest tells of the edit just made.
	Saved   bool
	Notes   []string
	Problem error
}

type cardFigure struct {
	labelled
	Value string
	// Typed is what the field holds: the value, or what the user could not save.
	Typed string
	// InPlay is what the value comes to in the game.
	InPlay string
}

type cardArm struct {
	refLink
	Title   string
	Figures []string
}

func newCard(c *catalog.Catalog, row stats.Row) card {
	schema := stats.SchemaOf(c, row.Def.Kind)
	text := func(name string) (value, measure string) {
		column, err := schema.Column(name)
		if err != nil {
			return "", "" // the install's game has no such figure
		}
		return labelled{Column: column}.Shown(row), column.Measure
	}
	var made card
	for _, column := range resolve(schema, cardLabels(row.Def.Kind)) {
		figure := cardFigure{labelled: column, Value: column.Shown(row)}
		if column.Editable {
			figure.Value = column.Plain(column.Of(row))
		}
		figure.Typed = figure.Value
		if value, measure := text(inPlay(column.Name)); value != "" && value != "?" {
			figure.InPlay = value + " " + measure
		}
		if builder, _ := text("built_by"); builder != "" && builder != "?" && figure.InPlay != "" && column.Name == "BuildTime" {
			figure.InPlay += " by " + builder
		}
		made.Figures = append(made.Figures, figure)
	}
	if row.Def.Kind == catalog.Unit {
		made.Description, _ = text("Description")
		made.addArms(c, row)
	}
	return made
}

func (made *card) addArms(c *catalog.Catalog, unit stats.Row) {
	made.ArmColumns = resolve(stats.SchemaOf(c, catalog.Weapon), armLabels())
	for _, arm := range unit.Arms() {
		shown := cardArm{refLink: newRefLink(c, arm.Def.Node(), catalog.Ref{Key: arm.Key}), Title: arm.Def.Title()}
		for _, column := range made.ArmColumns {
			shown.Figures = append(shown.Figures, column.Shown(arm.Row))
		}
		made.Arms = append(made.Arms, shown)
	}
	for _, ref := range unit.LostArms() {
		made.Arms = append(made.Arms, cardArm{refLink: newRefLink(c, ref.To, ref)})
	}
}

// setFigures saves the card's fields that the user has changed.
func (q *request) setFigures() error {
	c, first, err := q.findDefinition()
	if err != nil {
		return err
	}
	var edits []stats.SeenEdit
	var keys []string
	for _, column := range resolve(stats.SchemaOf(c, first.Kind), cardLabels(first.Kind)) {
		edit := stats.SeenEdit{Key: column.Name, Seen: q.r.PostFormValue("was:" + column.Name), Value: q.r.PostFormValue(column.Name)}
		if q.r.PostForm.Has(column.Name) && edit.Value != edit.Seen {
			edits, keys = append(edits, edit), append(keys, edit.Key)
		}
	}
	address := defLink(first.Kind, first.Name)
	if len(edits) == 0 {
		return q.redirect(address)
	}
	options := change.Options{Title: "Set " + strings.Join(keys, ", ") + " of " + first.Name}
	result, problem := change.Run(q.r.Context(), q.project.workspace.Target(), options, stats.SetSeen(first.Kind, first.Name, edits))
	if err := q.refresh(); err != nil {
		return err
	}
	return q.showDefinition(func(shown *card) {
		if problem == nil {
			// The first note counts what matched, which here is the one definition.
			shown.Saved, shown.Notes = true, append(result.Notes[min(1, len(result.Notes)):], result.Warnings...)
			return
		}
		q.status, shown.Problem = statusOf(problem), problem
		for i, figure := range shown.Figures {
			if slices.Contains(keys, figure.Name) {
				shown.Figures[i].Typed = q.r.PostFormValue(figure.Name)
			}
		}
	})
}
