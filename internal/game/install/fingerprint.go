package install

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/vfs"
)

const (
	// fileListVersion rises, with a migration, whenever the file's meaning changes.
	fileListVersion = 1
	maxFileList     = 256 << 20
)

// FileList is what one player sends another. It holds no path of their computer.
type FileList struct {
	Version int    `json:"version"`
	Engine  string `json:"engine"`
	// Hash is the fingerprint of Files, which shows whether the list arrived whole.
	Hash  string             `json:"hash"`
	Files []compare.FileHash `json:"files"`
}

// Fingerprint hashes what the game would load.
func Fingerprint(ctx context.Context, f *vfs.FS) (*compare.Fingerprinted, *FileList, error) {
	files, err := compare.HashEach(ctx, Content(f))
	if err != nil {
		return nil, nil, err
	}
	hashed, err := compare.Fingerprint(files)
	if err != nil {
		return nil, nil, err
	}
	return hashed, &FileList{Version: fileListVersion, Engine: f.Detection().Profile.Title, Hash: hashed.Hash, Files: files}, nil
}

// Write writes the list as JSON.
func (l *FileList) Write(w io.Writer) error {
	e := json.NewEncoder(w)
	e.SetIndent("", " ")
	return e.Encode(l)
}

// Save writes the list into a file.
func (l *FileList) Save(ctx context.Context, path string, overwrite bool) error {
	return safefile.Write(ctx, path, overwrite, func(f *safefile.File) error { return l.Write(f) })
}

// LoadFileList reads a saved list.
func LoadFileList(path string) (*FileList, error) {
	file, err := disk.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, disk.Cause(err))
	}
	defer file.Close()
	return ReadFileList(path, file)
}

// ReadFileList reads a saved list, which errors call name.
func ReadFileList(name string, r io.Reader) (*FileList, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileList+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	l, err := parseFileList(data)
	if err != nil {
		return nil, fmt.Errorf("%s is no saved fingerprint that can be read: %w", name, err)
	}
	return l, nil
}

func parseFileList(data []byte) (*FileList, error) {
	if len(data) > maxFileList {
		return nil, errors.New("it is over the limit of 256 MiB")
	}
	var l FileList
	err := jsonfile.Unmarshal(data, &l, false)
	switch {
	case l.Version > fileListVersion:
		return nil, fmt.Errorf("it has version %d, from a newer hapi; upgrade to read it", l.Version)
	case l.Version == 0 && l.Hash != "" && len(l.Files) == 0:
		return nil, errors.New("it holds only the totals; ask the other player to save the whole list")
	case err != nil:
		return nil, err
	case l.Version == 0:
		return nil, errors.New(`it has no "version"`)
	}
	if hashed, err := compare.Fingerprint(l.Files); err != nil || hashed.Hash != l.Hash {
		return nil, errors.New("its files do not add up to its hash, so it has been changed on the way")
	}
	return &l, nil
}

// Mismatch says how two players' copies of a path differ.
type Mismatch string

// The kinds of mismatch.
const (
	Differs    Mismatch = "differs"
	OnlyMine   Mismatch = "only_mine"
	OnlyTheirs Mismatch = "only_theirs"
)

// InWords is the mismatch as a player reads it.
func (m Mismatch) InWords() string {
	return map[Mismatch]string{Differs: "differs", OnlyMine: "only yours", OnlyTheirs: "only theirs"}[m]
}

// Origin says from where each player loads a file.
type Origin struct {
	Status Mismatch `json:"status"`
	Mine   string   `json:"my_source,omitempty"`
	Theirs string   `json:"their_source,omitempty"`
}

// Sources names the archives concerned.
func (o Origin) Sources() string {
	if o.Status == Differs && o.Mine != o.Theirs {
		return "your " + o.Mine + ", their " + o.Theirs
	}
	return cmp.Or(o.Mine, o.Theirs)
}

// Difference is a path on which two players differ.
type Difference struct {
	Path string `json:"path"`
	Origin
}

// Cause counts the differences of one origin, which is what a player has to add, remove or replace.
type Cause struct {
	Origin
	Files int `json:"files"`
}

// Match is the result of [FileList.Compare].
type Match struct {
	Same        bool         `json:"same"`
	Equal       int          `json:"equal"`
	Differences []Difference `json:"differences"`
	Causes      []Cause      `json:"causes"`
	Notes       []string     `json:"notes"`
}

// Compare names the files that differ from another player's, by path.
func (l *FileList) Compare(theirs *FileList) *Match {
	m := &Match{Differences: []Difference{}, Notes: []string{}}
	left := map[string]compare.FileHash{}
	for _, file := range theirs.Files {
		left[names.Fold(file.Path)] = file
	}
	for _, mine := range l.Files {
		other, shared := left[names.Fold(mine.Path)]
		delete(left, names.Fold(mine.Path))
		switch {
		case !shared:
			m.Differences = append(m.Differences, Difference{Path: mine.Path, Origin: Origin{Status: OnlyMine, Mine: mine.Source}})
		case !names.Equal(other.SHA256, mine.SHA256):
			m.Differences = append(m.Differences, Difference{Path: mine.Path, Origin: Origin{Status: Differs, Mine: mine.Source, Theirs: other.Source}})
		default:
			m.Equal++
		}
	}
	for _, other := range left {
		m.Differences = append(m.Differences, Difference{Path: other.Path, Origin: Origin{Status: OnlyTheirs, Theirs: other.Source}})
	}
	slices.SortFunc(m.Differences, func(a, b Difference) int { return names.Compare(a.Path, b.Path) })
	m.Same, m.Causes = len(m.Differences) == 0, causes(m.Differences)
	if l.Engine != theirs.Engine {
		m.Notes = append(m.Notes, fmt.Sprintf("your folder points to %s, and theirs to %s", l.Engine, theirs.Engine))
	}
	return m
}

func causes(differences []Difference) []Cause {
	counts := map[Origin]int{}
	for _, d := range differences {
		counts[d.Origin]++
	}
	list := []Cause{}
	for origin, files := range counts {
		list = append(list, Cause{Origin: origin, Files: files})
	}
	slices.SortFunc(list, func(a, b Cause) int {
		return cmp.Or(b.Files-a.Files, cmp.Compare(a.Sources(), b.Sources()), cmp.Compare(a.Status, b.Status))
	})
	return list
}
