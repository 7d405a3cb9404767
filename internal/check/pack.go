package check

import (
	"context"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// Packed reports those findings on an archive, just packed, that need no install. If files were left out of it,
// source is the folder that it was made from, and otherwise nil.
func Packed(ctx context.Context, archive *catalog.Catalog, source *vfs.FS) ([]Finding, error) {
	r, err := survey(ctx, archive, true)
	if err != nil {
		return nil, err
	}
	r.Ignore(archiveSkipped.ID) // the writer has warned of a missing trailer, and the name may yet change
	if source != nil {
		r.restale(ctx, archive.FS, source)
	}
	return r.Findings, nil
}
