package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/base/words"
)

func (a *app) describeCommand() *cobra.Command {
	return a.assetCommand(usage{
		use: "describe PATH", short: "Summarise a sprite file, picture, map, model, palette, sound, script or text",
		examples: []string{"describe scripts/armcom.cob", "describe armcom.3do"},
	}, nil, func(_ context.Context, s asset) error { return a.describe(s) })
}

func (a *app) describe(s asset) error {
	r, err := describe.File(s.Renderer, s.file)
	if err != nil {
		return err
	}
	return show(a, r, func() {
		a.linef("%s: %s, %s, from %s", r.Path, r.Kind, words.Count(r.Size, "byte"), r.Source)
		a.printFacts(r.Facts, r.Lists...)
	})
}

func (a *app) printFacts(facts []describe.Fact, lists ...describe.List) {
	var rows [][]string
	for _, f := range facts {
		rows = append(rows, []string{f.Name + ":", f.Value})
	}
	a.table("ll", rows)
	for _, list := range lists {
		a.linef("%s (%d):", list.Name, len(list.Items))
		for _, item := range list.Items {
			a.linef("  %s", item)
		}
	}
}
