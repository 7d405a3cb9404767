package build

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// fileDate is that of every file in an archive that stores dates. A checkout's own would make
// each build differ, and Kingdoms prefers the newest copy, so it is later than the game's.
var fileDate = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// contents is what goes into the archive.
type contents struct {
	files []archive.Versioned
	// edits turn the source tree into the same files.
	edits    []vfs.Edit
	messages []Message
	// incomplete says that something is lacking for an error.
	incomplete bool
}

// assemble puts what the jobs have made in the place of what they have read.
func assemble(s *sources, jobs []*job, products []*product) *contents {
	m := new(contents)
	dropped := usedByOthers(s, jobs, products)
	madeBy, consumed := map[string]*job{}, map[string]bool{}
	for i, j := range jobs {
		if dropped[i] {
			continue
		}
		m.messages = append(m.messages, products[i].messages...)
		if products[i].failed {
			m.standIn(s, j)
		}
		for onDisk := range products[i].read {
			// A header stays, for those who build on the mod.
			consumed[onDisk] = consumed[onDisk] || j.convert != nil || script.IsSource(onDisk)
		}
		for _, f := range products[i].files {
			if other := madeBy[names.Fold(f.path)]; other != nil {
				m.incomplete = true
				m.messages = append(m.messages, Message{Severity: check.Error, Path: j.source, Text: fmt.Sprintf("it gives %s, and so does %s; rename one", f.path, other.source)})
			}
			if plain, ok := s.byFolded[names.Fold(f.path)]; ok && f.path != j.target {
				m.incomplete = true
				m.messages = append(m.messages, Message{Severity: check.Error, Path: j.source, Text: fmt.Sprintf("its textures would replace %s; rename that", plain.path)})
			}
			madeBy[names.Fold(f.path)] = j
			m.files = append(m.files, archive.Versioned{File: tree.FromBytes(f.path, f.data), Version: f.sum})
			m.edits = append(m.edits, vfs.Edit{Path: f.path, Data: f.data, Modified: fileDate})
		}
	}
	removed := slices.Clone(s.left)
	var outdated []string
	for _, f := range s.files {
		switch {
		case madeBy[names.Fold(f.path)] != nil:
			outdated = append(outdated, f.path)
		case consumed[f.Path]:
			removed = append(removed, f.path)
		default:
			m.addPlain(f, s.stamps[f.Path])
		}
	}
	if len(outdated) > 0 {
		text := fmt.Sprintf("it is left out, since its source gives a new one; that goes for %s in all", words.Count(len(outdated), "file"))
		m.messages = append(m.messages, Message{Severity: check.Note, Path: outdated[0], Text: text})
	}
	var removals []vfs.Edit
	for _, name := range removed {
		removals = append(removals, vfs.Edit{Path: name, Remove: true})
	}
	m.edits = append(removals, m.edits...)
	for i := range m.files {
		m.files[i].Modified = fileDate
	}
	slices.SortFunc(m.files, func(a, b archive.Versioned) int { return names.Compare(a.Path, b.Path) })
	return m
}

// standIn lets a compiled script beside a source that fails take its place. Old mods have such pairs.
func (m *contents) standIn(s *sources, j *job) {
	compiled, ok := s.byFolded[names.Fold(j.target)]
	if !ok || j.convert != nil {
		m.incomplete = true
		return
	}
	text := fmt.Sprintf("it does not compile, so %s is packed as it is; mend the source, or name it in %s", compiled.path, IgnoreFile)
	m.messages = append(m.messages, Message{Severity: check.Error, Path: j.source, Text: text})
}

func (m *contents) addPlain(f source, version stamp) {
	if note := strayNote(f.path); note != "" {
		m.messages = append(m.messages, Message{Severity: check.Note, Path: f.path, Text: note})
	}
	file := tree.File{Path: f.path, Size: f.Size, Source: f.Path, Open: func() (fs.File, error) { return os.Open(f.Path) }}
	m.files = append(m.files, archive.Versioned{File: file, Version: fmt.Sprint(version)})
}

// usedByOthers marks the jobs whose source is only a part of another's: a model's
// image, or a script that is included and does not compile by itself.
func usedByOthers(s *sources, jobs []*job, products []*product) []bool {
	readers := map[string]int{}
	for _, p := range products {
		for onDisk := range p.read {
			readers[onDisk]++
		}
	}
	dropped := make([]bool, len(jobs))
	for i, j := range jobs {
		f, isFile := s.byFolded[names.Fold(j.source)]
		dropped[i] = isFile && readers[f.Path] > 1 && (j.convert != nil || products[i].failed)
	}
	return dropped
}
