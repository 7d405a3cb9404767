package op

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

const kindsHelp = "KIND is units, weapons, features, maps, movement-classes, sound-classes or sides."

const conditionsHelp = `A condition is a key or a figure, one of = != ~ (holds) !~ < <= > >=, and a value.
All conditions must hold. A value may use * and ?, and | between choices.
unit=armpw and unit.Side=CORE pick weapons or classes by the units that have them.`

// Conditions is a list of conditions. Each that is typed adds to it.
type Conditions string

// UnmarshalText adds conditions.
func (c *Conditions) UnmarshalText(text []byte) error {
	*c = Conditions(strings.TrimPrefix(string(*c)+","+string(text), ","))
	return nil
}

// KindName is a kind of definition, which users may type in the plural.
type KindName catalog.Kind

// UnmarshalText reads one.
func (k *KindName) UnmarshalText(text []byte) error {
	kind, err := catalog.ParseAnyKind(string(text))
	*k = KindName(kind)
	return err
}

// Kind names a kind of definition.
type Kind struct {
	Kind KindName `json:"kind" arg:"KIND" help:"units, weapons, features, maps, movement-classes, sound-classes or sides"`
}

// Balance picks Kingdoms' second set of units. The command line has a flag for that on every command.
type Balance struct {
	Crusades bool `json:"crusades,omitempty" help:"use Kingdoms' unitscb folder"`
}

func (b Balance) isCrusades() bool { return b.Crusades }

// sayBalance tells of the units that a list leaves out.
func (e *Env) sayBalance(c *catalog.Catalog, kind catalog.Kind) {
	if other := c.OtherBalance(); other != nil && (kind == catalog.Unit || kind == catalog.Weapon) {
		e.notef("this is %s; %s has %s of its own; %s chooses", c.Balance, other.Balance, words.Count(len(other.Winners(catalog.Unit)), "unit"), hint.Flag("table", "crusades", "the list of units"))
	}
}

func (k Kind) kind() catalog.Kind { return catalog.Kind(k.Kind) }

// Rows picks definitions.
type Rows struct {
	Names []string   `json:"names,omitempty" arg:"[NAME]" help:"names, titles, or patterns with * and ? (default: all)"`
	Where Conditions `json:"where,omitempty" flag:"where" help:"keep the rows for which these <conditions> hold, as in Side=CORE,Category~TANK,dps>50; also != !~ <= >=, | between choices, and unit=armpw for what a unit has"`
}

func (r Rows) selection() stats.Selection {
	return stats.Selection{Names: r.Names, Where: string(r.Where)}
}

type TableIn struct {
	Kind
	Rows
	Keys []string `json:"keys,omitempty" flag:"keys" split:"," help:"the <columns>: keys such as MaxDamage or DAMAGE/default, all, source, path, dropped; for units dps, range, speed, turn_speed, build_seconds, built_by, health_per_metal, dps_per_metal, energy_per_metal; for weapons dps, reload_seconds"`
	Sort []string `json:"sort,omitempty" flag:"sort" split:"," help:"the <columns> to sort by; with - in front, the largest comes first"`
	CSV  bool     `flag:"csv" help:"print CSV, for a spreadsheet"`
	Balance
	Reading
	Paging
}

type TableOut struct {
	stats.Data
	Page
	Table *stats.Table `json:"-"`
}

var Table = define(Info{
	Command: "table", Tool: "table", Group: Definitions,
	Short: "List definitions with their values as the game reads them, and figures that follow from those",
	Long:  kindsHelp + "\n\n" + conditionsHelp,
	Examples: []string{
		`table units --where "Side=CORE,Category~TANK" --sort -dps`, `table weapons "arm*" --keys range,damage,dps`,
		"table units --keys all --csv > units.csv",
	},
}, func(ctx context.Context, e *Env, in TableIn) (out TableOut, err error) {
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	e.sayBalance(c, in.kind())
	out.Table, err = stats.NewTable(c, stats.Query{Kind: in.kind(), Selection: in.selection(), Keys: in.Keys, Sort: in.Sort})
	if err != nil {
		return out, err
	}
	out.Page = cut(&out.Table.Rows, in.Paging)
	out.Data = out.Table.Data()
	return out, nil
})

type ImportIn struct {
	Path      string `json:"path,omitempty" arg:"FILE" path:"read" help:"a CSV file, in place of csv"`
	CSV       string `json:"csv,omitempty" help:"the table itself, with a header that has a column called name"`
	Kind      string `json:"kind,omitempty" flag:"kind" help:"the <kind> that it holds, such as units (default: tell by its names and columns)"`
	SheetWins bool   `json:"sheet_wins,omitempty" flag:"sheet-wins" help:"apply the cells that conflict with later changes to the mod"`
	Balance
	Changing
	// From, if set, is read in place of Path.
	From io.Reader
}

var Import = define(Info{
	Command: "table import", Tool: "table_import", Group: Definitions, Effect: Replaces,
	Short: "Apply the edited cells of a CSV table; if any cell is bad, nothing is written",
	Long: "FILE needs a column called name, and - is stdin. An export's column #exported tells which cells\n" +
		"were edited; without it, those that differ are applied.",
	Examples: []string{"table import units.csv --target mymod --dry-run"},
}, func(ctx context.Context, e *Env, in ImportIn) (_ *change.Result, err error) {
	o := stats.ImportOptions{SheetWins: in.SheetWins}
	if in.Kind != "" {
		o.Kind, err = catalog.ParseAnyKind(in.Kind)
		if err != nil {
			return nil, usage(err)
		}
	}
	name, from := in.Path, in.From
	switch {
	case from != nil:
	case name == Stdin:
		from = e.Stdin()
	case (in.CSV == "") == (in.Path == ""):
		return nil, Usagef("give one of csv and path")
	case in.CSV != "":
		name, from = "a table", strings.NewReader(in.CSV)
	default:
		f, err := disk.Open(in.Path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		from = f
	}
	sheet, err := stats.ReadSheet(from)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return in.run(ctx, e, "import "+filepath.Base(name), stats.Import(sheet, o))
})

type SetIn struct {
	Kind
	Rows
	Assignments []string `json:"assignments" arg:"KEY=VALUE" help:"such as MaxDamage*=1.1 or Side=CORE, with = += -= *= or /=; Category+=WORD adds a word, an empty value removes the key, and DAMAGE/all is every damage of a weapon"`
	Balance
	Changing
}

var Set = define(Info{
	Command: "set", Tool: "set", Group: Changes, Effect: Writes,
	Short: "Set or scale values in one definition or in many",
	Long: kindsHelp + "\n\nBesides =, numbers take += -= *= and /=, and integers round to the nearest. Category takes\n" +
		"+= and -= with words. An empty value removes the key.\n\n" + conditionsHelp,
	Examples: []string{
		`set units "MaxDamage*=1.1" --where "Side=CORE,Category~TANK" -t mymod`, "set units armpw BuildCostMetal=45 -t mymod.ufo",
		`set weapons emg "DAMAGE/all*=2" -t mymod --dry-run`, `set weapons "range+=20" --where unit=armpw -t mymod`,
		"set units armpw Category+=SCOUT -t mymod", "set movement-classes tanksh2 MaxSlope=20 -t mymod",
	},
}, func(ctx context.Context, e *Env, in SetIn) (*change.Result, error) {
	kind := in.kind()
	assignments, err := stats.ParseAssignments(in.Assignments)
	if err != nil {
		return nil, usage(err)
	}
	return in.run(ctx, e, stats.SetTitle(kind, in.selection(), in.Assignments), stats.Set(kind, in.selection(), assignments))
})

type DefsIn struct {
	Kind
	Name string `json:"name,omitempty" arg:"[NAME|PATTERN]" help:"a definition's name, the title that players see, or a pattern with * and ?"`
	Balance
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
	Long:     kindsHelp,
	Examples: []string{"defs units", `defs weapons "arm*"`, "defs features CarScar05"},
}, func(ctx context.Context, e *Env, in DefsIn) (out DefsOut, err error) {
	out.Kind = in.kind()
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	e.warn(c.Unreadable(out.Kind)...)
	e.sayBalance(c, out.Kind)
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
