package mcp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
)

func (s *Server) addStatsTools() {
	addViewTool(s, "table", "List units, weapons, features or maps with their values as the game reads them, and figures that follow from those.", table)
	addTool(s, "table_import", replaces, "Apply the cells of a CSV table that differ from the install, or of an export those that were edited. If any cell is bad, nothing is written.", s.importTable)
	addTool(s, "set", writes, "Set or scale values in one definition or in many.", s.set)
	addTool(s, "diff_defs", reads, "Compare the definitions of two archives, folders or installs by name, as a changelog. Formatting does not count.", s.diffDefs)
	addViewTool(s, "menu", "Show a builder's pages of build buttons, and the free ones; with no builder, list all builders.", menu)
}

// RowArgs picks definitions.
type RowArgs struct {
	Kind  string   `json:"kind" jsonschema:"units, weapons, features or maps"`
	Names []string `json:"names,omitempty" jsonschema:"names, titles, or patterns with * and ?; the default is all"`
	Where string   `json:"where,omitempty" jsonschema:"conditions that must all hold, as in Side=CORE,Category~TANK,dps>50; the operators are = != ~ !~ < <= > >=, and | separates choices"`
}

func (in RowArgs) selection() stats.Selection {
	return stats.Selection{Names: in.Names, Where: in.Where}
}

type tableArgs struct {
	RowArgs
	Keys []string `json:"keys,omitempty" jsonschema:"the columns: keys such as MaxDamage or DAMAGE/default, all, source, path, dropped; for units dps, range, speed, turn_speed, build_seconds, built_by, health_per_metal, dps_per_metal, energy_per_metal; for weapons dps, reload_seconds"`
	Sort []string `json:"sort,omitempty" jsonschema:"columns to sort by; with - in front, the largest comes first"`
	Game
	Paging
}

type tableResult struct {
	stats.Data
	Total int `json:"total"`
	Page
}

func table(_ context.Context, v *loadout.Loadout, in tableArgs) (out tableResult, err error) {
	kind, err := catalog.ParseKind(in.Kind)
	if err != nil {
		return out, err
	}
	c, err := v.Catalog()
	if err != nil {
		return out, err
	}
	t, err := stats.NewTable(c, stats.Query{Kind: kind, Selection: in.selection(), Keys: in.Keys, Sort: in.Sort})
	if err != nil {
		return out, err
	}
	out.Data, out.Total = t.Data(), len(t.Rows)
	out.Warnings = few(out.Warnings)
	out.Page, err = cut(&out.Rows, in.Paging)
	return out, err
}

type importArgs struct {
	CSV       string `json:"csv,omitempty" jsonschema:"the table itself, with a header that has a column called name"`
	Path      string `json:"path,omitempty" jsonschema:"a CSV file, in place of csv"`
	Kind      string `json:"kind,omitempty" jsonschema:"units, weapons, features or maps; the default is to tell by the names and columns"`
	SheetWins bool   `json:"sheet_wins,omitempty" jsonschema:"let the sheet win where a cell conflicts with a later change to the mod"`
	ChangeArgs
}

func (s *Server) importTable(ctx context.Context, in importArgs) (out ChangeResult, err error) {
	var kind catalog.Kind
	if in.Kind != "" {
		if kind, err = catalog.ParseKind(in.Kind); err != nil {
			return out, err
		}
	}
	sheet, err := s.readSheet(ctx, in)
	if err != nil {
		return out, err
	}
	title := "import a table"
	if in.Path != "" {
		title = "import " + filepath.Base(in.Path)
	}
	return s.change(ctx, in.ChangeArgs, title, stats.Import(sheet, stats.ImportOptions{Kind: kind, SheetWins: in.SheetWins}))
}

func (s *Server) readSheet(ctx context.Context, in importArgs) (*stats.Sheet, error) {
	if (in.CSV == "") == (in.Path == "") {
		return nil, errors.New("give one of csv and path")
	}
	if in.CSV != "" {
		return stats.ReadSheet(strings.NewReader(in.CSV))
	}
	path, err := s.scope.onDisk(ctx, in.Game, in.Path)
	if err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return stats.ReadSheet(f)
}

type setArgs struct {
	RowArgs
	Assignments []string `json:"assignments" jsonschema:"such as MaxDamage*=1.1 or Side=CORE, with = += -= *= or /=; an empty value removes the key, and DAMAGE/all is every damage of a weapon"`
	ChangeArgs
}

func (s *Server) set(ctx context.Context, in setArgs) (ChangeResult, error) {
	kind, err := catalog.ParseKind(in.Kind)
	if err != nil {
		return ChangeResult{}, err
	}
	assignments, err := stats.ParseAssignments(in.Assignments)
	if err != nil {
		return ChangeResult{}, err
	}
	return s.change(ctx, in.ChangeArgs, stats.SetTitle(kind, in.selection(), in.Assignments), stats.Set(kind, in.selection(), assignments))
}

type diffDefsArgs struct {
	DiffSides
	Markdown bool `json:"markdown,omitempty" jsonschema:"also give this page of the changelog as Markdown"`
	Paging
}

type diffDefsResult struct {
	stats.Changelog
	Text string `json:"markdown,omitempty"`
	Page
}

func (s *Server) diffDefs(ctx context.Context, in diffDefsArgs) (out diffDefsResult, err error) {
	specs, err := s.sides(ctx, in.DiffSides)
	if err != nil {
		return out, err
	}
	log, err := stats.Diff(ctx, specs[0], specs[1], in.Patterns...)
	if err != nil {
		return out, err
	}
	out.Changelog = *log
	out.Problems = few(out.Problems)
	out.Page, err = cut(&out.Definitions, in.Paging)
	if in.Markdown {
		out.Text = strings.Join(out.Markdown(), "\n")
	}
	return out, err
}

type menuArgs struct {
	Builder string `json:"builder,omitempty" jsonschema:"a unit's name or title, or a pattern"`
	Game
	Paging
}

type menuResult struct {
	catalog.MenuReport
	Page
}

func menu(_ context.Context, v *loadout.Loadout, in menuArgs) (out menuResult, err error) {
	c, err := v.Catalog()
	if err != nil {
		return out, err
	}
	if out.MenuReport, err = c.ReportMenus(in.Builder); err != nil {
		return out, err
	}
	out.Page, err = cut(&out.Builders, in.Paging)
	return out, err
}
