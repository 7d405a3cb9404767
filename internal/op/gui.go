package op

import (
	"context"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/screen"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/vfs"
)

type GuiRenderIn struct {
	Path       string `json:"path" arg:"FILE"`
	Converting `help:"the picture <file> to write, such as NAME.png"`
}

type GuiRenderOut struct {
	*Written
	Gadgets []screen.Gadget `json:"gadgets"`
}

var GuiRender = define(Info{
	Command: "gui render", Tool: "gui_render", Group: Art, Effect: Replaces,
	Short:    "Draw a screen or a panel of the game with its own art and fonts",
	Long:     "Lists, figures and whatever else the engine fills in are left empty.",
	Examples: []string{"gui render mainmenu", "gui render guis/armgen.gui --target orders.png"},
}, func(ctx context.Context, e *Env, in GuiRenderIn) (out GuiRenderOut, err error) {
	out.Written, err = in.drawFile(ctx, e, in.Path, ".gui", ".png", func(r *render.Renderer, file vfs.Layer) (*render.Picture, error) {
		drawn, err := screen.Draw(r, file)
		if err != nil {
			return nil, err
		}
		out.Gadgets = drawn.Gadgets
		return &drawn.Picture, nil
	})
	return out, err
})

type SideNewIn struct {
	Name      string `json:"name" arg:"NAME" help:"what its units will have as their Side"`
	From      string `json:"from,omitempty" flag:"from" help:"the <side> to copy (default: the first)"`
	Prefix    string `json:"prefix,omitempty" flag:"prefix" help:"the three <letters> that its files start with (default: from the name)"`
	Commander string `json:"commander,omitempty" flag:"commander" help:"the <unit> that it starts with (default: the copied side's)"`
	Replace   string `json:"replace,omitempty" flag:"replace" help:"take the place of this <side>, which moves to the end: the game's menus offer only the first two"`
	Changing
}

var SideNew = define(Info{
	Command: "side new", Tool: "side_new", Group: Changes, Effect: Replaces,
	Short:    "Add a side, as a copy of another with all the files that its prefix names",
	Examples: []string{"side new Swarm --from core -t mymod", "side new Swarm --commander swmcom --replace core -t mymod"},
}, func(ctx context.Context, e *Env, in SideNewIn) (*change.Result, error) {
	o := mod.NewSide{Name: in.Name, From: in.From, Prefix: in.Prefix, Commander: in.Commander, Replace: in.Replace}
	return in.run(ctx, e, "Add the side "+in.Name, o.Draft)
})
