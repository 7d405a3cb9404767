package project

import (
	"fmt"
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

// assemble puts what the jobs have made in the place of what they have read.
func (t *Tree) assemble() {
	s, jobs := t.sources, t.jobs
	t.done, t.unshipped = map[string]*job{}, map[string]bool{FileName: true}
	for _, name := range s.left {
		t.Edits = append(t.Edits, vfs.Edit{Path: name, Remove: true})
	}
	isPart := partsOfOthers(s, jobs, t.products)
	for i, j := range jobs {
		if !isPart[i] {
			t.take(j, t.products[i])
		}
	}
	var outdated []string
	for _, f := range t.made {
		t.Edits = append(t.Edits, vfs.Edit{Path: f.path, Data: f.data, Modified: fileDate})
		delete(t.unshipped, names.Fold(f.path))
		if old, ok := s.byFolded[names.Fold(f.path)]; ok && old.path != t.done[names.Fold(f.path)].source {
			outdated = append(outdated, old.path)
		}
	}
	if len(outdated) > 0 {
		t.say(check.Note, outdated[0], "it is left out, since its source gives a new one; that goes for %s in all", words.Count(len(outdated), "file"))
	}
	t.sayUnknownNames()
	t.Messages = distinct(t.Messages)
	slices.SortStableFunc(t.Messages, func(a, b Message) int {
		return slices.Index(check.Severities, a.Severity) - slices.Index(check.Severities, b.Severity)
	})
}

func (t *Tree) say(severity check.Severity, path, format string, args ...any) {
	t.Messages = append(t.Messages, Message{Severity: severity, Path: path, Text: fmt.Sprintf(format, args...)})
}

func (t *Tree) take(j *job, p *product) {
	s := t.sources
	if p.kept && j.convert != nil {
		return // such art is packed as it is
	}
	t.Messages = append(t.Messages, p.messages...)
	if p.failed {
		t.standIn(j)
	}
	for onDisk := range p.read {
		// A header stays, for those who build on the mod.
		if f, ok := s.byOnDisk[onDisk]; ok && j.tables == nil && (j.convert != nil || script.IsSource(onDisk)) {
			t.unshipped[names.Fold(f.path)] = true
		}
	}
	for _, f := range p.files {
		if other := t.done[names.Fold(f.path)]; other != nil {
			t.Incomplete = true
			t.say(check.Error, j.source, "it gives %s, and so does %s; rename one", f.path, other.source)
		}
		if plain, ok := s.byFolded[names.Fold(f.path)]; ok && f.path != j.target {
			t.Incomplete = true
			t.say(check.Error, j.source, "its textures would replace %s; rename that", plain.path)
		}
		t.done[names.Fold(f.path)], t.made = j, append(t.made, f)
	}
	if t.done[names.Fold(j.target)] == nil {
		t.done[names.Fold(j.target)] = j
	}
}

// sayUnknownNames reports the scripts in hapi.toml that the tree lacks, since a misspelt one would get other settings.
func (t *Tree) sayUnknownNames() {
	if t.File == nil {
		return
	}
	known := map[string]bool{}
	for _, j := range t.jobs {
		known[keyOf(j.source)] = true
	}
	for _, group := range t.File.Scripts {
		for _, name := range group.Files {
			if !known[keyOf(name)] {
				t.say(check.Warning, FileName, "[[scripts]] names %s, and the mod has no such source", name)
			}
		}
	}
}

// distinct drops the repeats of a mistake in a header that many scripts include.
func distinct(messages []Message) []Message {
	seen := map[string]bool{}
	return slices.DeleteFunc(append([]Message{}, messages...), func(m Message) bool {
		key := fmt.Sprint(m.Path, m.Line, m.Text)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// standIn lets a compiled script beside a source that fails take its place. Old mods have such pairs.
func (t *Tree) standIn(j *job) {
	compiled, ok := t.sources.byFolded[names.Fold(j.target)]
	// In a project, a source that fails was edited, and the script beside it is out of date.
	if !ok || j.convert != nil || t.File != nil {
		t.Incomplete = true
		return
	}
	t.say(check.Error, j.source, "it does not compile, so %s is packed as it is; mend the source, or name it in %s", compiled.path, IgnoreFile)
}

// partsOfOthers marks the jobs whose source is only a part of another's: a model's image, or a script that is only included.
func partsOfOthers(s *sources, jobs []*job, products []*product) []bool {
	readers := map[string]int{}
	for _, p := range products {
		for onDisk := range p.read {
			readers[onDisk]++
		}
	}
	isPart := make([]bool, len(jobs))
	for i, j := range jobs {
		f, isFile := s.byFolded[names.Fold(j.source)]
		isPart[i] = isFile && readers[f.onDisk] > 1 && !j.standsAlone
	}
	return isPart
}

// Files returns what goes into the mod's archive, and notes on art that goes in as it is.
func (t *Tree) Files() (files []archive.Versioned, notes []Message, _ error) {
	s, isMade := t.sources, map[string]bool{}
	if s.problem != nil {
		return nil, nil, s.problem
	}
	for _, f := range t.made {
		isMade[names.Fold(f.path)] = true
		files = append(files, archive.Versioned{File: tree.FromBytes(f.path, f.data), Version: f.sum})
	}
	for _, f := range s.files {
		if copies := s.own.Layers(f.path); len(copies) > 1 {
			return nil, nil, fmt.Errorf("%s and %s differ only in case, and the game would read one of them; remove the other", copies[0].DiskPath(), copies[1].DiskPath())
		}
		if names.Lookup(isMade, f.path) || !t.IsShipped(f.path) {
			continue
		}
		if note := strayNote(f.path); note != "" {
			notes = append(notes, Message{Severity: check.Note, Path: f.path, Text: note})
		}
		files = append(files, archive.Versioned{File: tree.FromLayer(f.layer), Version: fmt.Sprint(s.stateOf(f.onDisk))})
	}
	for i := range files {
		files[i].Modified = fileDate
	}
	slices.SortFunc(files, func(a, b archive.Versioned) int { return names.Compare(a.Path, b.Path) })
	return files, notes, nil
}
