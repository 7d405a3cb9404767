package change

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
)

// recordVersion 2 has all that 1 had, and adds Moves, Folder, Source, Kept, Was and stamps.
const recordVersion = 2

// Entry is a change that was made.
type Entry struct {
	ID      int       `json:"id"`
	Time    time.Time `json:"time"`
	Title   string    `json:"title"`
	Changes []Change  `json:"changes"`
	// Moves is set if the change turned add-ons on or off.
	Moves []Move `json:"moves,omitempty"`
	// Replaces names the install's archives that the mod takes the place of from then on, as after a merge.
	Replaces []string `json:"replaces,omitempty"`
	// Repeats counts the later packs of the same folder, which count as part of this one.
	Repeats int `json:"repeats,omitempty"`
}

// Stamp tells the entry from any other, even one that took its ID after it was undone.
func (e Entry) Stamp() string {
	return safefile.Sum(fmt.Appendf(nil, "%d %d %q %v", e.ID, e.Time.Unix(), e.Title, e.Changes))[:16]
}

// record is the stored form of a change.
type record struct {
	Version int `json:"version"`
	Entry
	Target     string `json:"target"`
	MadeTarget bool   `json:"made_target"`
	// Folder is a folder's [disk.Identity].
	Folder string `json:"folder,omitempty"`
	// Source is the folder that an archive was packed from.
	Source string   `json:"source,omitempty"`
	Files  []onDisk `json:"files"`

	// repeated holds the stamps that the latest of the Repeats has left.
	repeated []string
	// isRedone is set for a change that was undone before. Any other ends all redoing.
	isRedone bool
}

// onDisk is what a change does to a file of a folder, or to an archive.
type onDisk struct {
	Name string `json:"name"`
	// Was is the name that it had, if that was in another letter case.
	Was string `json:"was,omitempty"`
	// Before and After are sums, and empty for no file. After a pack, which has no time for a sum, it is a stamp.
	Before   string    `json:"before"`
	After    string    `json:"after"`
	Modified time.Time `json:"modified,omitzero"`
	Kept     keeping   `json:"kept,omitempty"`

	// next is the new content, if the old one may be kept as its difference from that.
	next *io.SectionReader
	// enciphered says that next is an archive under the position cipher.
	enciphered bool
}

// reversed describes the change that takes this one back, but for the content that it replaces.
func (f onDisk) reversed() onDisk {
	if f.Was != "" {
		return onDisk{Name: f.Was, Was: f.Name, After: f.Before}
	}
	return onDisk{Name: f.Name, After: f.Before}
}

func (s *session) newRecord(e Entry, files []onDisk) *record {
	e.Time = time.Now().Truncate(time.Second)
	r := &record{Version: recordVersion, Entry: e, MadeTarget: s.store.isNew(), Files: files}
	r.Target, _ = filepath.Abs(s.target.Path) // only for a person who looks into the journal
	if _, isFolder := s.store.(*folderStore); isFolder {
		r.Folder = disk.Identify(s.target.Path).Folder
	}
	return r
}

// stampOf tells one state of a file from another without reading it.
func stampOf(info fs.FileInfo) string {
	return fmt.Sprintf("%d@%d", info.Size(), info.ModTime().UnixNano())
}

// holds reports whether a file on disk is as a sum or a stamp says.
func holds(s store, name, state string) (bool, error) {
	f, err := s.open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return state == "", nil
	}
	if err != nil {
		return false, err
	}
	defer f.Close()
	if state == "" {
		return false, nil
	}
	if strings.Contains(state, "@") {
		info, err := f.Stat()
		return err == nil && stampOf(info) == state, err
	}
	sum, err := safefile.SumOf(f)
	return sum == state, err
}

// left reports whether a file is as the change, or a repeat of it, left it.
func (r *record) left(s store, file onDisk) (bool, error) {
	if info, err := s.lstat(file.Name); err == nil && slices.Contains(r.repeated, stampOf(info)) {
		return true, nil
	}
	return holds(s, file.Name, file.After)
}

// isMade reports whether the change is in the mod. It is there whole or not at all, so the first file
// that nobody has edited since tells. If none does, the record may hold the only copy of something.
func (r *record) isMade(s store) (bool, error) {
	if len(r.Moves) > 0 {
		return movesAreMade(s, r.Moves), nil
	}
	differs := false
	for _, file := range r.Files {
		if file.Before == file.After {
			continue
		}
		differs = true
		if made, err := r.left(s, file); made || err != nil {
			return made, err
		}
		if unmade, err := holds(s, file.Name, file.Before); unmade || err != nil {
			return false, err
		}
	}
	return differs, nil
}
