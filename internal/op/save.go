package op

// The operations on saved games.

import (
	"context"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/savegame"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

type SaveListIn struct {
	Reading
	Paging
}

type SaveListOut struct {
	savegame.Listed
	Page
}

var SaveList = define(Info{
	Command: "save list", Tool: "save_list", Group: Play,
	Short:    "List the install's saved games, the newest first, and whether it has their maps",
	Examples: []string{"save list"},
}, reading(func(ctx context.Context, e *Env, l *loadout.Loadout, in SaveListIn) (out SaveListOut, err error) {
	var outside []vfs.Layer
	for _, dir := range install.WrittenFolders(l.FS.Dir())[1:] {
		if l.FS.Dir() != "" && isOnDisk(dir) && e.mayRead(dir) {
			store, err := l.Derive(ctx, loadout.Spec{Install: l.Spec.Install.At(dir)})
			if err != nil {
				return out, err
			}
			outside = store.FS.List(".", true)
		}
	}
	out.Listed, err = savegame.List(ctx, l.Renderer, outside...)
	out.Page = cut(&out.Saves, in.Paging)
	for _, row := range out.Saves {
		if row.Problem != "" {
			e.Say(Failure, row.Problem)
		}
	}
	return out, err
}))

type SaveInfoIn struct {
	FileIn `arg:"SAVE"`
	Radar  bool `json:"radar,omitempty" help:"also give the radar picture"`
	Paging
}

type SaveInfoOut struct {
	*savegame.Info
	Page
	Notes []string `json:"notes,omitempty"`
	shown
}

var SaveInfo = define(Info{
	Command: "save info", Tool: "save_info", Group: Play,
	Short:    "Summarise a saved game and its accounts, and say whether the install has its map",
	Long:     "SAVE is a file on disk or in the install. --json gives each account in full.",
	Examples: []string{"save info battle.sav"},
}, func(ctx context.Context, e *Env, in SaveInfoIn) (out SaveInfoOut, err error) {
	s, err := in.asset(ctx, e, in.Path, savegame.Extension)
	if err != nil {
		return out, err
	}
	out.Info, err = savegame.Describe(s.Renderer, s.file)
	if err != nil {
		return out, err
	}
	out.Page = cut(&out.Accounts, in.Paging)
	if !in.Radar {
		return out, nil
	}
	picture, err := savegame.Radar(s.Renderer, s.file)
	if err != nil {
		return out, err
	}
	out.Notes = picture.Notes
	err = out.show(picture.Image)
	return out, err
})

type SaveIn struct {
	FileIn `arg:"SAVE"`
}

var SaveAccounts = define(Info{
	Command: "save dump", Group: Play,
	Short:    "Print every account of a saved game as JSON, or write them with the boxes as files",
	Long:     "With --target, the folder gets accounts.json, and each box as ACCOUNT/BOX.bin.",
	Examples: []string{"save dump battle.sav"},
}, func(ctx context.Context, e *Env, in SaveIn) (*savegame.Bank, error) {
	s, err := in.asset(ctx, e, in.Path, savegame.Extension)
	if err != nil {
		return nil, err
	}
	return tree.Decode(s.file, savegame.Decode)
})

type SaveDumpIn struct {
	SaveIn
	Output `help:"the <folder> to write into"`
}

var SaveDump = define(Info{
	Command: "save dump --target", Tool: "save_dump", Group: Play, Effect: Replaces,
	Short:    "Write a saved game's accounts as JSON, and its boxes as files",
	Examples: []string{"save dump battle.sav --target battle"},
}, func(ctx context.Context, e *Env, in SaveDumpIn) (*extract.Extracted, error) {
	target, err := in.target(ctx, e, "")
	if err != nil {
		return nil, err
	}
	bank, err := SaveAccounts.run(ctx, e, in.SaveIn)
	if err != nil {
		return nil, err
	}
	r, err := bank.Dump(ctx, target, in.Overwrite)
	if err != nil {
		return nil, err
	}
	e.complain(r)
	return r, nil
})

type SaveRadarIn struct {
	Path       string `json:"path" arg:"SAVE"`
	Converting `help:"the picture <file> to write, such as NAME.png"`
}

var SaveRadar = define(Info{
	Command: "save radar", Tool: "save_radar", Group: Play, Effect: Replaces,
	Short:    "Write a saved game's radar picture",
	Examples: []string{"save radar battle.sav --target battle.png"},
}, func(ctx context.Context, e *Env, in SaveRadarIn) (*Written, error) {
	return in.drawFile(ctx, e, in.Path, savegame.Extension, ".png", savegame.Radar)
})
