package loadout

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// FlatArchive is the name of the archive in a playable flat tree.
const FlatArchive = "definitions.ufo"

// FlattenOptions adjusts [Loadout.Flatten].
type FlattenOptions struct {
	Target string
	Force  bool
	// Verify reads the flat tree back and compares it with the install.
	Verify bool
	// Playable packs the files that TA drops when loose into one archive.
	Playable bool
	Progress tree.Progress
}

// Flattened is the result of [Loadout.Flatten].
type Flattened struct {
	extract.Extracted
	// Archive is the one made by [FlattenOptions.Playable], and Packed its count of files.
	Archive  string `json:"archive,omitempty"`
	Packed   int    `json:"packed"`
	Verified int    `json:"verified"`
}

// Flatten writes the winning copy of every file into one folder.
func (v *Loadout) Flatten(ctx context.Context, o FlattenOptions) (*Flattened, error) {
	f := v.FS
	if err := install.RefuseInside(f, o.Target); err != nil {
		return nil, err
	}
	var loose, definitions []tree.File
	dropped := 0
	for _, l := range f.List(".", true) {
		if f.Profile().DropsLoose(l.Path()) && !l.Dropped(f.Profile()) {
			dropped++
			if o.Playable {
				definitions = append(definitions, tree.FromLayer(l))
				continue
			}
		}
		loose = append(loose, tree.FromLayer(l))
	}
	extracted, err := extract.To(ctx, tree.Listing{Files: loose}, o.Target, extract.Options{Force: o.Force, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	out := &Flattened{Extracted: *extracted}
	if len(definitions) > 0 {
		out.Archive = filepath.Join(o.Target, FlatArchive)
		err := archive.Generate(ctx, out.Archive, o.Force, definitions, archive.Format{})
		switch {
		case errors.Is(err, safefile.ErrExists):
			out.Skipped += len(definitions)
		case err != nil:
			return nil, err
		default:
			out.Packed = len(definitions)
		}
	} else if dropped > 0 {
		out.Warnings = append(out.Warnings, fmt.Sprintf("TA drops loose unit and weapon files (%d here), so this folder will not play; %s packs them into a .ufo",
			dropped, hint.Flag("mount flatten", "playable", "a playable flat tree")))
	}
	if out.Skipped > 0 && !o.Verify {
		out.Warnings = append(out.Warnings, fmt.Sprintf("%s already there may differ from the install; %s compares and %s replaces",
			words.Count(out.Skipped, "file"), hint.Flag("mount flatten", "verify", "verifying"), hint.Flag("mount flatten", "force", "overwriting")))
	}
	if o.Verify {
		err = out.verify(ctx, f, loose, definitions)
	}
	return out, err
}

func (out *Flattened) verify(ctx context.Context, f *vfs.FS, loose, definitions []tree.File) error {
	flat, err := Open(ctx, Spec{Install: install.Spec{}.At(out.Target), Profile: f.Profile()})
	if err != nil {
		return err
	}
	defer flat.Close()
	files := append(loose, definitions...)
	errs, err := parallel.Map(ctx, len(files), func(i int) error {
		var written tree.File
		if l, ok := flat.FS.Winner(files[i].Path); ok {
			written = tree.FromLayer(l)
		} else if i < len(loose) && out.OnDisk[i] != "" { // renamed for this disk, or an archive itself
			name := filepath.Join(out.Target, out.OnDisk[i])
			info, err := os.Stat(name)
			if err != nil {
				return err
			}
			written = tree.FromDisk(files[i].Path, name, info)
		} else {
			return fmt.Errorf("%s is missing from the flat tree", files[i].Path)
		}
		same, err := compare.Equal(ctx, files[i], written)
		if err == nil && !same {
			err = fmt.Errorf("%s differs in the flat tree; %s", files[i].Path, hint.Overwrite)
		}
		return err
	})
	failures := tree.Failures(errs, func(i int) string { return files[i].Path })
	out.Verified, out.Failures = len(files)-len(failures), append(out.Failures, failures...)
	return err
}
