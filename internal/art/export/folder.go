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
}

// writeFolder puts files in the place of an earlier export's. What is the user's, or has been edited since, stays.
func writeFolder(ctx context.Context, files []tree.File, o Options) (*extract.Extracted, error) {
	if err := os.MkdirAll(o.Target, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(o.Target)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	earlier, err := readManifest(root)
	if err != nil && !o.Force {
		return nil, fmt.Errorf("%s: %w; %s", filepath.Join(o.Target, manifestFile), err, hint.Overwrite)
	}
	sums := map[string]string{}
	for _, f := range files {
		sums[f.Path], _ = f.Sum(ctx) // writing it reports what cannot be read
	}
	if foreign := inTheWay(root, sums, earlier); len(foreign) > 0 && !o.Force {
		return nil, fmt.Errorf("%s would be lost, as no export is known to have written it as it is (%s in all); %s",
			filepath.Join(o.Target, foreign[0]), words.Count(len(foreign), "file"), hint.Overwrite)
	}
	written, err := extract.To(ctx, tree.Listing{Files: files}, o.Target, extract.Options{Force: true, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	now := manifest{Version: manifestVersion, Files: map[string]string{}}
	for i, name := range written.OnDisk {
		if name != "" {
			now.Files[name] = sums[files[i].Path]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(earlier.Files)) {
		if now.Files[name] != "" || !earlier.holds(root, name) {
			continue
		}
		// One that is still wanted has failed to be replaced, or now has another letter case.
		if _, wanted := sums[names.Fold(name)]; !wanted {
			err := root.Remove(name)
			if err == nil {
				continue
			}
			written.Warnings = append(written.Warnings, fmt.Sprintf("a file of the earlier export is left: %v", err))
		}
		now.Files[name] = earlier.Files[name]
	}
	return written, now.write(ctx, o.Target)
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

// holds reports whether a file on disk is as the export wrote it.
func (m manifest) holds(root *os.Root, name string) bool {
	return m.Files[name] != "" && m.Files[name] == sumOnDisk(root, name)
}

// inTheWay lists the files whose content would be lost by writing those of sums, whose paths are in lower case and at most one folder deep.
func inTheWay(root *os.Root, sums map[string]string, earlier manifest) (foreign []string) {
	top, _ := fs.Glob(root.FS(), "*") // the patterns are sound
	below, _ := fs.Glob(root.FS(), "*/*")
	for _, name := range append(top, below...) {
		sum, wanted := sums[names.Fold(name)]
		if wanted && !earlier.holds(root, name) && sumOnDisk(root, name) != sum {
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
