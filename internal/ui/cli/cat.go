package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/tree"
)

func init() {
	runs(op.Cat, func(ctx context.Context, a *app, in op.CatIn) error {
		in.Use = func(f tree.File) error { return a.cat(ctx, f) }
		return a.runPlainly(ctx, op.Cat, &in)
	})
}

// cat writes the exact bytes, except to a terminal, which gets readable text.
func (a *app) cat(ctx context.Context, f tree.File) error {
	if !a.terminal {
		return f.CopyTo(ctx, a.out)
	}
	data, err := f.Read()
	if err != nil {
		return err
	}
	if !text.Is(data) {
		return fmt.Errorf("%s is not text; redirect it to a file, or try describe", f.Path)
	}
	_, err = fmt.Fprintln(a.out, strings.TrimSuffix(names.PrintableText(text.Decode(data)), "\n"))
	return err
}
