package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/play/savegame"
	"github.com/hapi/hapi/vfs"
)

func (a *app) saveCommand() *cobra.Command {
	radar := a.pictureCommand(usage{
		use: "radar SAVE", short: "Write a saved game's radar picture", examples: []string{"save radar battle.sav --target battle.png"},
	}, []string{savegame.Extension}, ".png", func(_ context.Context, s asset) (*render.Picture, error) {
		return savegame.Radar(s.Renderer, s.file)
	})
	return group("save", "Read saved games", "save info battle.sav", a.saveListCommand(), a.saveInfoCommand(), a.saveDumpCommand(), radar)
}

func (a *app) saveListCommand() *cobra.Command {
	return a.command(usage{
		use: "list", short: "List the install's saved games, the newest first", examples: []string{"save list"},
	}, func(ctx context.Context, _ []string) error {
		return a.withInstall(ctx, nil, func(f *vfs.FS) error {
			listed, err := savegame.List(ctx, render.New(ctx, f))
			if err != nil {
				return err
			}
			rows := [][]string{{"FILE", "SAVED", "GAME TIME", "MAP", "DESCRIPTION"}}
			for _, row := range listed.Saves {
				if row.Problem != "" {
					a.errorf("%s", row.Problem)
					continue
				}
				rows = append(rows, []string{row.Path, row.Modified.Format(time.DateTime), row.Summary.GameTime, mapWithState(row.Summary), row.Summary.Description})
			}
			return show(a, listed, func() {
				if len(listed.Saves) == 0 {
					a.linef("The install has no saved games")
				} else {
					a.table("llrll", rows)
				}
			})
		})
	})
}

func mapWithState(s savegame.Summary) string {
	return when(s.Map != "", fmt.Sprintf("%s (%s)", s.Map, s.MapState))
}

func (a *app) saveInfoCommand() *cobra.Command {
	return a.assetCommand(usage{
		use: "info SAVE", short: "Summarise a saved game, and say whether the install has its map",
		long:     "SAVE is a file on disk or in the install. --json gives every account too.",
		examples: []string{"save info battle.sav"},
	}, []string{savegame.Extension}, func(_ context.Context, s asset) error {
		info, err := savegame.Describe(s.Renderer, s.file)
		if err != nil {
			return err
		}
		return show(a, info, func() { a.printSave(info) })
	})
}

func (a *app) printSave(info *savegame.Info) {
	s := info.Summary
	var facts [][]string
	for _, fact := range [][]string{
		{"Tag:", info.Tag},
		{"Description:", s.Description},
		{"Type:", cmp.Or(when(s.BetweenMissions, "campaign, between missions"), s.Type)},
		{"Campaign:", s.Campaign},
		{"Mission:", s.Mission},
		{"Map:", mapWithState(s)},
		{"Players:", when(s.Players != 0, fmt.Sprint(s.Players))},
		{"Game time:", s.GameTime},
	} {
		if fact[1] != "" {
			facts = append(facts, fact)
		}
	}
	a.table("ll", facts)
	a.linef("")
	rows := [][]string{{"ACCOUNT", "INTEGERS", "DOUBLES", "STRINGS", "BOXES", "IN BOXES"}}
	for _, account := range info.Accounts {
		var size int64
		for _, box := range account.Boxes {
			size += int64(box.Size)
		}
		rows = append(rows, []string{
			account.Name, number(len(account.Integers)), number(len(account.Doubles)), number(len(account.Strings)), number(len(account.Boxes)), words.Size(size),
		})
	}
	a.table("lrrrrr", rows)
}

func (a *app) saveDumpCommand() *cobra.Command {
	var to output
	cmd := a.assetCommand(usage{
		use: "dump SAVE", short: "Print every account of a saved game as JSON, or write them with the boxes as files",
		long:     "With --target, the folder gets accounts.json, and each box as ACCOUNT/BOX.bin.",
		examples: []string{"save dump battle.sav", "save dump battle.sav --target battle"},
	}, []string{savegame.Extension}, func(ctx context.Context, s asset) error {
		bank, err := render.Decode(s.file, savegame.Decode)
		if err != nil {
			return err
		}
		if to.target == "" {
			return writeJSON(a.out, bank)
		}
		result, err := bank.Dump(ctx, to.target, to.force)
		if err != nil {
			return err
		}
		return show(a, a.complain(result), func() { a.printExtracted(result) })
	})
	to.flags(cmd, "the `folder` to write into")
	return cmd
}
