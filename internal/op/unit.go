package op

import (
	"cmp"
	"context"
	"strings"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
)

type UnitCloneIn struct {
	Unit     string   `json:"unit" arg:"UNIT"`
	Name     string   `json:"name" arg:"NEW" help:"the new unit's UnitName"`
	Title    string   `json:"title,omitempty" flag:"title" help:"the <name> that players see"`
	Builders []string `json:"builders,omitempty" flag:"builder" split:", " help:"a <unit> that gets a button for it, and gives it its side (default: those that build the original)"`
	Own      bool     `json:"own,omitempty" flag:"own" help:"give it its own weapons and corpse, to be changed for it alone"`
	Changing
}

var UnitClone = define(Info{
	Command: "unit clone", Tool: "unit_clone", Group: Changes, Effect: Replaces,
	Short:    "Make a unit that can be built and plays like another",
	Long:     "It gets its own script, picture, button and [DAMAGE] entries, and shares the\noriginal's model and sounds.",
	Examples: []string{"unit clone corraid cormaul --builder corvp -t mymod", `unit clone armpw armpw2 --own --title "Peewee II" -t mymod.ufo`},
}, func(ctx context.Context, e *Env, in UnitCloneIn) (*change.Result, error) {
	o := mod.Clone{Unit: in.Unit, Name: in.Name, Title: in.Title, Builders: in.Builders, Own: in.Own}
	return in.run(ctx, e, "Clone "+in.Unit+" as "+in.Name, o.Draft)
})

type UnitRenameIn struct {
	Unit string `json:"unit" arg:"UNIT"`
	Name string `json:"name" arg:"NEW" help:"the new UnitName"`
	Changing
}

var UnitRename = define(Info{
	Command: "unit rename", Tool: "unit_rename", Group: Changes, Effect: Replaces,
	Short:    "Give a unit another UnitName, following every reference",
	Examples: []string{"unit rename cormaul corbrute -t mymod"},
}, func(ctx context.Context, e *Env, in UnitRenameIn) (*change.Result, error) {
	o := mod.Rename{Unit: in.Unit, Name: in.Name}
	return in.run(ctx, e, "Rename "+in.Unit+" to "+in.Name, o.Draft)
})

type UnitRemoveIn struct {
	Units []string `json:"units" arg:"UNIT"`
	Changing
}

var UnitRemove = define(Info{
	Command: "unit remove", Tool: "unit_remove", Group: Changes, Effect: Replaces,
	Short:    "Take units out of the game, following every reference",
	Long:     "The mod's own weapons, corpses, models and sounds go too, if nothing else uses\nthem. A unit of the install is hidden by an empty file.",
	Examples: []string{"unit remove cormaul -t mymod"},
}, func(ctx context.Context, e *Env, in UnitRemoveIn) (*change.Result, error) {
	o := mod.Remove{Units: in.Units}
	return in.run(ctx, e, "Remove "+strings.Join(in.Units, ", "), o.Draft)
})

type UnitPortIn struct {
	Units    []string `json:"units" arg:"UNIT" split:", "`
	From     string   `json:"from" flag:"from" required:"true" help:"the <install> that has them: its name, its folder, or an archive"`
	FromGame string   `flag:"from-game" help:"that install's <profile>, if its folder does not tell"`
	Name     string   `json:"name,omitempty" flag:"as" help:"a new <name> for the one unit"`
	Builders []string `json:"builders,omitempty" flag:"builder" split:", " help:"a <unit> that gets a button for each of its side (default: those that build it there)"`
	Changing
}

var UnitPort = define(Info{
	Command: "unit port", Tool: "unit_port", Group: Changes, Effect: Replaces,
	Short: "Carry units from another install or engine, with only what the target lacks",
	Long: "It comes under the target's folder names and free weapon IDs. Where the target has\n" +
		"something different under the same name, the ported one gets a new name.",
	Examples: []string{"unit port armcrabe --from mayhem -C ta -t crab.ufo", "unit port armpw --from mayhem --as armpwm --builder armlab -t mymod"},
}, func(ctx context.Context, e *Env, in UnitPortIn) (_ *change.Result, err error) {
	if in.From == "" {
		return nil, Usagef("name the install to port from")
	}
	o := mod.Port{Units: in.Units, Name: in.Name, Builders: in.Builders}
	o.From, err = e.Other(ctx, in.From)
	if err != nil {
		return nil, err
	}
	o.From.Game = cmp.Or(in.FromGame, o.From.Game)
	return in.run(ctx, e, "Port "+strings.Join(in.Units, ", "), o.Draft)
})
