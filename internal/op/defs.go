package op

import (
	"context"

	"github.com/hapi/hapi/internal/game/catalog"
)

type DefsIn struct {
	Kind
	Name string `json:"name,omitempty" arg:"[NAME|PATTERN]" help:"a definition's name, the title that players see, or a pattern with * and ?"`
	Reading
	Paging
}

type DefsOut struct {
	catalog.Listed
	Page
	Kind catalog.Kind `json:"-"`
}

var Defs = define(Info{
	Command: "defs", Tool: "defs", Group: Definitions,
	Short:    "Show which definition of each name wins; with a name, its fields and what it hides",
	Examples: []string{"defs units", `defs weapons "arm*"`, "defs features CarScar05"},
}, func(ctx context.Context, e *Env, in DefsIn) (out DefsOut, err error) {
	out.Kind = in.kind()
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	e.warn(c.Unreadable(out.Kind)...)
	out.Listed, err = c.Report(out.Kind, in.Name)
	out.Page = cut(&out.Definitions, in.Paging)
	return out, err
})

// catalog opens the loadout, and reads its definitions.
func (r Reading) catalog(ctx context.Context, e *Env) (*catalog.Catalog, error) {
	l, err := r.open(ctx, e)
	if err != nil {
		return nil, err
	}
	return l.Catalog()
}
