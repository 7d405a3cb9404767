package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/maps/survey"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.MissionList, printCampaigns)
	prints(op.TntInfo, func(a *app, _ op.MapIn, r *describe.MapInfo) {
		a.printFacts(r.Facts(), describe.List{Name: "Features", Items: r.Features})
	})
	shows(op.TntLint, func(ctx context.Context, a *app, in op.TntLintIn, r op.CheckOut) error {
		return a.showSelection(ctx, r.Selection, in.Selecting, false)
	})
	prepares(op.TntLint, func(a *app, in *op.TntLintIn) { a.chooseFormat(&in.Selecting) })
	prints(op.TntBuildmap, printBuildmap)
	prepares(op.TntBuildmap, func(_ *app, in *op.TntBuildmapIn) { in.Save = true })
	prints(op.TntFairness, func(a *app, _ op.TntFairnessIn, f *survey.Fairness) {
		a.notes(f.Notes)
		rows := f.Table()
		a.table(strings.Repeat("r", len(rows[0])), rows)
		a.linef("%s", f.Method())
	})
	runs(op.TntEdit, runMapEdit)

	prints(op.SctList, func(a *app, _ op.SctListIn, r op.SctListOut) {
		for _, s := range r.Sections {
			a.linef("%s", s.Path)
		}
		a.linef("%s", words.Count(len(r.Sections), "section"))
	})
	prints(op.SctInfo, func(a *app, _ op.SctInfoIn, r *op.SctInfoOut) {
		a.printFacts([]describe.Fact{
			{Name: "Version", Value: strconv.Itoa(r.Version)},
			{Name: "Size", Value: fmt.Sprintf("%d x %d squares, %d x %d pixels", r.Width, r.Height, r.Width*tnt.TileSize, r.Height*tnt.TileSize)},
			{Name: "Tiles", Value: strconv.Itoa(r.Tiles)},
			{Name: "Heights", Value: fmt.Sprintf("%d to %d", r.Lowest, r.Highest)},
		})
	})
}

func printBuildmap(a *app, _ op.TntBuildmapIn, r *op.TntBuildmapOut) {
	a.notes(r.Notes)
	var rows [][]string
	for _, shade := range r.Legend {
		rows = append(rows, []string{shade.Color[:len("#rrggbb")], fmt.Sprintf("%.1f%%", 100*float64(shade.Cells)/float64(len(r.Cells))), shade.Meaning})
	}
	a.table("lrl", rows)
	a.linef("Wrote %s (%d x %d), for %s", r.Target, r.Width, r.Height, r.Unit)
}

func runMapEdit(ctx context.Context, a *app, in op.TntEditIn) (err error) {
	var data []byte
	if in.File == op.Stdin {
		data, err = io.ReadAll(a.stdin)
	} else {
		data, err = disk.ReadFile(in.File)
	}
	if err != nil {
		return err
	}
	if err := jsonfile.Unmarshal(data, &in.Commands, true); err != nil {
		return fmt.Errorf("%s: %w", in.File, err)
	}
	return a.runPlainly(ctx, op.TntEdit, &in)
}

func printCampaigns(a *app, _ op.MissionListIn, r op.MissionListOut) {
	for _, c := range r.Campaigns {
		a.linef("%s, for %s: %s in %s%s", c.Name, cmp.Or(c.Side, "no side"), c.Path, c.Source, when(c.Problem != "", "; "+c.Problem))
		var rows [][]string
		for i, m := range c.Missions {
			var units []string
			for _, difficulty := range game.Difficulties {
				if n, has := m.Units[difficulty]; has {
					units = append(units, fmt.Sprintf("%s at %s", words.Count(n, "unit"), difficulty))
				}
			}
			rows = append(rows, []string{"  " + strconv.Itoa(i+1), m.Map, m.Title, cmp.Or(m.Problem, strings.Join(units, ", "))})
		}
		a.table("rlll", rows)
	}
	a.linef("%s", words.Count(len(r.Campaigns), "campaign"))
}
