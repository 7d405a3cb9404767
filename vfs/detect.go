package vfs

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
)

// Detection is what a folder says about the engine that runs in it.
type Detection struct {
	// Profile is retail Total Annihilation's if there is no evidence.
	Profile  *Profile
	Evidence []Clue
}

// Clue is what one file says about the engine.
type Clue struct {
	Kind ClueKind `json:"kind"`
	// File is empty for a clue that several files give together.
	File string `json:"file"`
	Text string `json:"text"`
}

// ClueKind says which part of a profile a [Clue] settles.
type ClueKind string

// The kinds of clue.
const (
	ClueArchives   ClueKind = "archives"   // which of the two games
	ClueExecutable ClueKind = "executable" // the names of archives and folders
	ClueLoader     ClueKind = "loader"     // the same, as changed in memory
	ClueGP3        ClueKind = "gp3"        // the same, inferred for lack of an executable
	ClueSettings   ClueKind = "settings"   // the limits on unit types and weapon IDs
	ClueGates      ClueKind = "gates"      // which units and weapons load
	ClueRemark     ClueKind = "remark"     // nothing
	ClueUnreadable ClueKind = "unreadable" // nothing, but the file might have
)

// Detection returns what the folder says about its engine, whichever profile is in use.
func (f *FS) Detection() Detection {
	return Detection{Profile: f.detection.Profile, Evidence: slices.Clone(f.detection.Evidence)}
}

// Has reports whether there is a clue of any of the kinds.
func (d Detection) Has(kinds ...ClueKind) bool {
	return slices.ContainsFunc(d.Evidence, func(c Clue) bool { return slices.Contains(kinds, c.Kind) })
}

func (d *Detection) notef(kind ClueKind, file, format string, args ...any) {
	d.Evidence = append(d.Evidence, Clue{Kind: kind, File: file, Text: fmt.Sprintf(format, args...)})
}

// choose returns the profile to use, given the caller's or nil. The name of a
// built-in one stands for every version of that engine, and the folder says which is there.
func (d *Detection) choose(given *Profile) *Profile {
	if given == nil {
		return d.Profile
	}
	if given.Name == d.Profile.Name && reflect.DeepEqual(given, profileNamed(given.Name)) {
		return d.Profile
	}
	return given
}

// detect reads the evidence in a survey whose archives have been opened.
func detect(archives []*candidate, s *survey) Detection {
	if s.game != nil {
		// An install says which game it is; a mod may be for the wrong one.
		archives = slices.DeleteFunc(slices.Clone(archives), func(c *candidate) bool { return c.isMod() && !c.replaces })
		for i, c := range archives {
			if c.replaces && c.mod.Replaces != "" {
				archives[i] = new(*c)
				archives[i].name = c.mod.Replaces
			}
		}
	}
	var d Detection
	d.tellTheGamesApart(archives, append([]*disk.Node{s.game}, s.mods...))
	if d.Profile.Engine == TotalAnnihilation {
		d.findPatches(s, archives)
	}
	return d
}

// tellTheGamesApart goes by the archives, or failing that by other names.
func (d *Detection) tellTheGamesApart(archives []*candidate, roots []*disk.Node) {
	votes := map[hpi.Version]int{}
	for _, c := range archives {
		if c.reader != nil {
			votes[c.reader.Version()]++
		}
	}
	d.Profile = profileNamed(string(TotalAnnihilation))
	switch {
	case votes[hpi.V1] > votes[hpi.V2]:
		d.notef(ClueArchives, "", "%s in Total Annihilation's format, %d in Kingdoms'", words.Count(votes[hpi.V1], "archive"), votes[hpi.V2])
	case votes[hpi.V2] > votes[hpi.V1]:
		d.Profile = profileNamed(string(Kingdoms))
		d.notef(ClueArchives, "", "%s in Kingdoms' format, %d in Total Annihilation's", words.Count(votes[hpi.V2], "archive"), votes[hpi.V1])
	default:
		d.findKingdomsMarker(roots)
	}
}

func (d *Detection) findKingdomsMarker(roots []*disk.Node) {
	kingdoms := profileNamed(string(Kingdoms))
	for _, root := range roots {
		for _, marker := range kingdoms.Markers {
			if n := childOf(root, marker); n != nil {
				d.Profile = kingdoms
				d.notef(ClueArchives, n.Name, "only Kingdoms has this")
				return
			}
		}
	}
}

// childOf returns what dir, which may be nil, holds under name.
func childOf(dir *disk.Node, name string) *disk.Node {
	if dir == nil {
		return nil
	}
	for _, n := range dir.Children {
		if names.Equal(n.Name, name) {
			return n
		}
	}
	return nil
}
