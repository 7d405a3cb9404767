package op_test

import (
	"bytes"
	"context"
	"testing"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/testkit"
)

// diskless serves one install. Asking it for a path on disk panics.
type diskless struct {
	op.Host
	spec install.Spec
}

func (h diskless) Install(context.Context, string) (install.Spec, error) { return h.spec, nil }
func (diskless) Allows(op.PathUse, string) bool                          { return false }
func (diskless) Say(op.Level, string)                                    {}
func (diskless) Expand(typed []string) []string                          { return typed }

func (diskless) Open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error) {
	return loadout.Open(ctx, spec)
}

func TestModelExportHandsBackItsFiles(t *testing.T) {
	t.Parallel()
	var host diskless
	host.spec.Path = t.TempDir()
	testkit.Check(demo.Write(t.Context(), host.spec.Path))
	var files []convert.File
	testkit.Must(op.ModelExport.Run(t.Context(), host, op.ModelExportIn{Path: "badger", Unsaved: func(out *convert.Output) error {
		files = out.Files
		return nil
	}}))
	if len(files) != 1 || files[0].Path != "badger.glb" || !bytes.HasPrefix(files[0].Data, []byte("glTF")) {
		t.Errorf("got %d files, and not badger.glb alone", len(files))
	}
}
