package mcp

import (
	"bytes"
	"context"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/savegame"
	"github.com/hapi/hapi/vfs"
)

func (s *Server) addSaveTools() {
	addViewTool(s, "save_list", "List the install's saved games, the newest first, and say whether it has each one's map.", listSaves)
	addTool(s, "save_info", reads, "Read a saved game: its summary, whether the install has its map, and its accounts.", s.saveInfo)
}

type saveListArgs struct {
	Game
	Paging
}

type saveListResult struct {
	savegame.Listed
	Page
}

func listSaves(ctx context.Context, v *loadout.Loadout, in saveListArgs) (out saveListResult, err error) {
	if out.Listed, err = savegame.List(ctx, v.Renderer); err != nil {
		return out, err
	}
	out.Page, err = cut(&out.Saves, in.Paging)
	return out, err
}

type saveInfoArgs struct {
	Path  string `json:"path" jsonschema:"a saved game in the install or on disk, or a bare name"`
	Radar bool   `json:"radar,omitempty" jsonschema:"also give the radar picture"`
	Game
	Paging
}

type saveInfoResult struct {
	savegame.Info
	Page
	Notes []string `json:"notes,omitempty"`
	radar []byte
}

func (r saveInfoResult) png() []byte { return r.radar }

func (s *Server) saveInfo(ctx context.Context, in saveInfoArgs) (out saveInfoResult, err error) {
	err = s.scope.withFile(ctx, in.Game, in.Path, func(p *render.Renderer, l vfs.Layer) error {
		info, err := savegame.Describe(p, l)
		if err != nil {
			return err
		}
		out.Info = *info
		if !in.Radar {
			return nil
		}
		picture, err := savegame.Radar(p, l)
		if err != nil {
			return err
		}
		var b bytes.Buffer
		err = picture.WritePNG(&b)
		out.radar, out.Notes = b.Bytes(), picture.Notes
		return err
	})
	if err != nil {
		return out, err
	}
	out.Page, err = cut(&out.Accounts, in.Paging)
	return out, err
}
