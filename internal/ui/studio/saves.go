package studio

import (
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/play/savegame"
	"github.com/hapi/hapi/vfs"
)

func (q *request) saves() error {
	listed, err := op.SaveList.Run(q.r.Context(), &host{q: q}, op.SaveListIn{})
	if err != nil {
		return err
	}
	var page struct {
		Rows  []savegame.Row
		Pager pager
	}
	page.Rows, page.Pager = paged(q, listed.Saves)
	return q.render("saves", "Saved games", page)
}

func (q *request) radar(l vfs.Layer) error {
	picture, err := savegame.Radar(q.view.Renderer, l)
	if err != nil {
		return err
	}
	return q.sendWritten("image/png", picture.WritePNG)
}
