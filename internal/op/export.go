package op

import (
	"context"

	"github.com/hapi/hapi/internal/edit/export"
)

type ExportIn struct {
	Units      []string `json:"units,omitempty" flag:"units" split:"," help:"all, or <names>"`
	Maps       []string `json:"maps,omitempty" flag:"maps" split:"," help:"all, or <names>"`
	Site       bool     `json:"site,omitempty" flag:"site" evident:"true" help:"write a website for players instead"`
	NoPictures bool     `json:"no_pictures,omitempty" flag:"no-pictures" evident:"true" help:"draw no pictures"`
	Output     `required:"true" help:"the <folder> to write into"`
	Colours    `json:"-" flag:""`
	Reading    `arg:"[DIR]"`
}

var Export = define(Info{
	Command: "export", Tool: "export", Group: Art, Effect: Replaces,
	Short: "Write definitions as JSON with pictures and sounds, or as a website",
	Long: "With neither --units nor --maps, everything is exported. Otherwise it is those\nnamed, with commas between, and the weapons and features that they lead to.\n\n" +
		"--site writes a searchable catalogue of units, weapons, maps and the build tree.\nWith a mod, it is about that mod. Open its index.html, or put the folder on any web host.\n\n" +
		"An earlier export in the folder is replaced. Your own files there stay, and if one\nis in the way, nothing is written without --force.",
	Examples: []string{"export --target data --units armcom,corcom", "export --site --target site --with mymod"},
}, func(ctx context.Context, e *Env, in ExportIn) (*export.Result, error) {
	target, err := in.target(ctx, e, "")
	if err != nil {
		return nil, err
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return nil, err
	}
	c, err := in.converter(ctx, l)
	if err != nil {
		return nil, err
	}
	update, stop := e.Progress("exporting")
	r, err := export.Run(ctx, c.Renderer, export.Options{
		Target: target, Force: in.Overwrite, Units: in.Units, Maps: in.Maps, Site: in.Site, NoPictures: in.NoPictures, Progress: update,
	})
	stop()
	if err != nil {
		return nil, err
	}
	e.complain(&r.Extracted)
	return r, nil
})
