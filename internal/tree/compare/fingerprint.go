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
	"github.com/hapi/hapi/internal/tree"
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

// Fingerprint hashes paths and contents, and nothing of how they are packed.
// Players compare these across releases, so the recipe is fixed: SHA-256 over
// each file's folded path, a NUL and its own SHA-256, in path order.
func Fingerprint(ctx context.Context, files []tree.File) (*Fingerprinted, error) {
	type record struct {
		path   string
		digest []byte
	}
	records := make([]record, len(files))
	err := parallel.Each(ctx, len(files), func(i int) error {
		h := sha256.New()
		err := files[i].CopyTo(ctx, h)
		records[i] = record{names.Fold(files[i].Path), h.Sum(nil)}
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(records, func(a, b record) int { return strings.Compare(a.path, b.path) })
	whole, hashes, counts := sha256.New(), map[string]hash.Hash{}, map[string]int{}
	for _, r := range records {
		top, _, nested := strings.Cut(r.path, "/")
		if !nested {
			top = "."
		}
		if counts[top]++; hashes[top] == nil {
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
