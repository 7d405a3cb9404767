package compare

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/store/tree"
)

// FolderHash is the fingerprint of one top folder; "." is the files beside them.
type FolderHash struct {
	Name  string `json:"name"`
	Hash  string `json:"hash"`
	Files int    `json:"files"`
}

// Fingerprinted is the result of [Fingerprint].
type Fingerprinted struct {
	Hash    string       `json:"hash"`
	Files   int          `json:"files"`
	Folders []FolderHash `json:"folders"`
}

// FileHash identifies one file's content.
type FileHash struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Source string `json:"source"`
}

// HashEach hashes the files, and returns them by path.
func HashEach(ctx context.Context, files []tree.File) ([]FileHash, error) {
	hashes := make([]FileHash, len(files))
	err := parallel.Each(ctx, len(files), func(i int) error {
		sum, err := files[i].Sum(ctx)
		hashes[i] = FileHash{Path: files[i].Path, SHA256: sum, Source: files[i].Source}
		return err
	})
	slices.SortFunc(hashes, func(a, b FileHash) int { return names.Compare(a.Path, b.Path) })
	return hashes, err
}

// Fingerprint hashes paths and contents, and nothing of how they are packed.
// Players compare these across releases, so the recipe is fixed: SHA-256 over
// each file's folded path, a NUL and its own SHA-256, in path order.
func Fingerprint(files []FileHash) (*Fingerprinted, error) {
	type record struct {
		path   string
		digest []byte
	}
	records := make([]record, len(files))
	for i, file := range files {
		digest, err := hex.DecodeString(file.SHA256)
		if err != nil {
			return nil, err
		}
		records[i] = record{path: names.Fold(file.Path), digest: digest}
	}
	slices.SortFunc(records, func(a, b record) int { return strings.Compare(a.path, b.path) })
	whole, hashes, counts := sha256.New(), map[string]hash.Hash{}, map[string]int{}
	for _, r := range records {
		top, _, nested := strings.Cut(r.path, "/")
		if !nested {
			top = "."
		}
		counts[top]++
		if hashes[top] == nil {
			hashes[top] = sha256.New()
		}
		line := slices.Concat([]byte(r.path), []byte{0}, r.digest)
		whole.Write(line)
		hashes[top].Write(line)
	}
	result := &Fingerprinted{Hash: hex.EncodeToString(whole.Sum(nil)), Files: len(files), Folders: []FolderHash{}}
	for _, top := range slices.Sorted(maps.Keys(hashes)) {
		result.Folders = append(result.Folders, FolderHash{top, hex.EncodeToString(hashes[top].Sum(nil)), counts[top]})
	}
	return result, nil
}
