package cli

import (
	"cmp"

	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/config"
)

func init() {
	prints(op.CtxList, printContexts)
	prints(op.CtxPath, func(a *app, _ op.CtxPathIn, named config.Named) { a.linef("%s", named.Path) })
	printsContext(op.CtxAdd, "Added")
	printsContext(op.CtxUse, "Using")
	printsContext(op.CtxHere, "Using")
	printsContext(op.CtxDetect, "Updated")
	printsContext(op.CtxDelete, "Deleted")
	prepares(op.CtxAdd, func(a *app, _ *op.CtxAddIn) { a.least = op.Warning })
	prepares(op.CtxDetect, func(a *app, in *op.CtxDetectIn) { in.Alias = cmp.Or(in.Alias, a.spec.Path) })
}

func printsContext[In any](o *op.Op[In, config.Named], verb string) {
	prints(o, func(a *app, _ In, named config.Named) {
		a.linef("%s %s: %s (%s)", verb, named.Alias, named.Path, cmp.Or(named.Game, "engine told from the folder"))
	})
}

func printContexts(a *app, _ struct{}, r config.Listed) {
	if len(r.Contexts) == 0 {
		a.notef("no contexts yet; add one with: hapi ctx add DIR --alias NAME")
		return
	}
	rows := [][]string{{"", "ALIAS", "GAME", "VERSION", "PATH"}}
	for _, named := range r.Contexts {
		rows = append(rows, []string{when(named.Current, "*"), named.Alias, named.Game, named.Version, named.Path})
	}
	a.table("lllll", rows)
}
