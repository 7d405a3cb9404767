package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
)

const (
	manifestFile    = ".hapi-export.json"
	manifestVersion = 1
)

// manifest lists what an export wrote, so that the next can tell those files from the user's.
type manifest struct {
	Version int `json:"version"`
	// Files has each SHA-256, by the path on disk.
	Files map[string]string `json:"files"`
	// Drawings goes by recipe; see [painter.recipe].
	Drawings map[string]drawing `json:"drawings,omitempty"`
}

// drawing is a picture of an earlier export.
type drawing struct {
	Path string `json:"path"`
	// Sum is the picture's own, since the file of that path may have failed to be replaced.
	Sum   string   `json:"sum"`
	Notes []string `json:"notes,omitempty"`
}

// folder is the target, with what an earlier export has left there.
type folder struct {
	root    *os.Root
	earlier manifest
}

// openFolder makes the target if it is absent. Close its root.
func openFolder(o Options) (*folder, error) {
	if err := os.MkdirAll(o.Target, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(o.Target)
	if err != nil {
		return nil, err
	}
	earlier, err := readManifest(root)
	if err != nil && !o.Force {
		root.Close()
		return nil, fmt.Errorf("%s: %w; %s", filepath.Join(o.Target, manifestFile), err, hint.Overwrite)
	}
	return &folder{root: root, earlier: earlier}, nil
}

// picture returns what the earlier export drew from the same recipe, if that is still as it was written.
func (t *folder) picture(recipe string) (picture, bool) {
	old, ok := t.earlier.Drawings[recipe]
	if !ok {
		return picture{}, false
	}
	data, err := t.root.ReadFile(old.Path)
	if err != nil {
		return picture{}, false
	}
	return picture{png: data, notes: old.Notes}, safefile.Sum(data) == old.Sum
}

// write puts files in the place of the earlier export's. What is the user's, or has been edited since, stays.
// A file that is there already is not written again, and counts as unchanged.
func (t *folder) write(ctx context.Context, files []tree.File, drawings map[string]drawing, o Options) (*Result, error) {
	sums, err := parallel.Map(ctx, len(files), func(i int) string {
		sum, _ := files[i].Sum(ctx) // writing it reports what cannot be read
		return sum
	})
	if err != nil {
		return nil, err
	}
	wanted := map[string]string{}
	for i, f := range files {
		wanted[f.Path] = sums[i]
	}
	found, err := t.find(ctx, wanted)
	if err != nil {
		return nil, err
	}
	if foreign := t.inTheWay(found, wanted); len(foreign) > 0 && !o.Force {
		return nil, fmt.Errorf("%s would be lost, as no export is known to have written it as it is (%s in all); %s",
			filepath.Join(o.Target, foreign[0]), words.Count(len(foreign), "file"), hint.Overwrite)
	}
	for recipe, d := range drawings {
		d.Sum = wanted[d.Path]
		drawings[recipe] = d
	}
	now := manifest{Version: manifestVersion, Files: map[string]string{}, Drawings: drawings}
	var changed []tree.File
	for i, f := range files {
		if sums[i] != "" && found[f.Path] == sums[i] {
			now.Files[f.Path] = sums[i]
		} else {
			changed = append(changed, f)
		}
	}
	written, err := extract.To(ctx, tree.Listing{Files: changed}, o.Target, extract.Options{Force: true, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	for i, name := range written.OnDisk {
		if name != "" {
			now.Files[name] = wanted[changed[i].Path]
		}
	}
	written.Warnings = append(written.Warnings, t.removeRest(now, wanted)...)
	return &Result{Extracted: *written, Unchanged: len(files) - len(changed)}, now.write(ctx, o.Target)
}

// removeRest removes the earlier export's files that are no longer wanted. Those that stay join now.
func (t *folder) removeRest(now manifest, wanted map[string]string) (warnings []string) {
	for _, name := range slices.Sorted(maps.Keys(t.earlier.Files)) {
		sum := t.earlier.Files[name]
		if now.Files[name] != "" || sum == "" || sum != sumOnDisk(t.root, name) {
			continue
		}
		// One that is still wanted has failed to be replaced, or now has another letter case.
		if _, isWanted := wanted[names.Fold(name)]; !isWanted {
			err := t.root.Remove(name)
			if err == nil {
				continue
			}
			warnings = append(warnings, fmt.Sprintf("a file of the earlier export is left: %v", err))
		}
		now.Files[name] = sum
	}
	return warnings
}

func readManifest(root *os.Root) (m manifest, err error) {
	data, err := root.ReadFile(manifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return m, err
	}
	if err := jsonfile.Unmarshal(data, &m, false); err != nil {
		return manifest{}, err
	}
	if m.Version != manifestVersion {
		return manifest{}, fmt.Errorf("it has version %d, and this program reads %d", m.Version, manifestVersion)
	}
	return m, nil
}

func (m manifest) write(ctx context.Context, target string) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	list := tree.Listing{Files: []tree.File{tree.FromBytes(manifestFile, append(data, '\n'))}}
	written, err := extract.To(ctx, list, target, extract.Options{Force: true})
	if err == nil && len(written.Failures) > 0 {
		return errors.New(written.Failures[0].Error)
	}
	return err
}

// find returns the sums of the files on disk that have a wanted path, in any letter case. Those are in lower case and at most one folder deep.
func (t *folder) find(ctx context.Context, wanted map[string]string) (map[string]string, error) {
	top, _ := fs.Glob(t.root.FS(), "*") // the patterns are sound
	below, _ := fs.Glob(t.root.FS(), "*/*")
	paths := slices.DeleteFunc(append(top, below...), func(name string) bool {
		_, isWanted := wanted[names.Fold(name)]
		return !isWanted
	})
	sums, err := parallel.Map(ctx, len(paths), func(i int) string { return sumOnDisk(t.root, paths[i]) })
	found := make(map[string]string, len(sums))
	for i, sum := range sums {
		found[paths[i]] = sum
	}
	return found, err
}

// inTheWay lists the files found whose content would be lost.
func (t *folder) inTheWay(found, wanted map[string]string) (foreign []string) {
	for _, name := range slices.Sorted(maps.Keys(found)) {
		isOurs := found[name] != "" && found[name] == t.earlier.Files[name]
		if !isOurs && found[name] != wanted[names.Fold(name)] {
			foreign = append(foreign, name)
		}
	}
	return foreign
}

// sumOnDisk returns "" for what cannot be read.
func sumOnDisk(root *os.Root, name string) string {
	f, err := root.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	sum, err := safefile.SumOf(f)
	if err != nil {
		return ""
	}
	return sum
}
