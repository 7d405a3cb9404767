package check

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Repair is the one sure way to end a finding: it makes the game do what the
// files plainly mean. A guess at a misspelt name, or at a value, is none.
type Repair string

// The repairs. A finding's [Topic] says what they apply to.
const (
	FreeID      Repair = "free-id"      // give the weapon, or its rival, a free ID
	FreeButton  Repair = "free-button"  // move the download entry, or its rival, to a free button
	PassGate    Repair = "pass-gate"    // set the key to the proposed value, which only decides whether the unit loads
	RemoveKey   Repair = "remove-key"   // remove the key, which is empty
	SplitFile   Repair = "split-file"   // spread a download file's entries over several
	MoveFile    Repair = "move-file"    // put the file, and those that lie as it does, at the proposed path
	DropFile    Repair = "drop-file"    // remove the file, which holds nothing
	RecodeText  Repair = "recode-text"  // save the text with the encoding and line ends that the game reads
	EndValue    Repair = "end-value"    // put the semicolon after a value that swallows the next line's key
	RedoPatch   Repair = "redo-patch"   // make the patch again
	NamePicture Repair = "name-picture" // give the file's one sequence the unit's name
)

// Key tells a finding from the others of its report, and is the same in the next unless the finding has changed.
func (f Finding) Key() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d %q", f.Rule, f.Source, f.Path, f.Line, f.Message)))
}

// markRepairs gives each finding its repair, if it has one and is in something that a user can mend.
func (c *checker) markRepairs() {
	sources := map[string]*vfs.Source{}
	for _, s := range c.FS.Sources() {
		sources[s.Name] = s
	}
	for i, f := range c.findings {
		if s := sources[f.Source]; s != nil && c.mendable(s) >= addOn && f.Path != "" {
			c.findings[i].Repair = c.repairOf(f, s)
		}
	}
}

func (c *checker) repairOf(f Finding, s *vfs.Source) Repair {
	switch f.Rule {
	case weaponID.ID:
		return FreeID
	case stalePatch.ID:
		if !names.Equal(f.Path, PatchFile) {
			return RedoPatch
		}
	case unitCopyright.ID, unitVersion.ID:
		return PassGate
	case wrongRoot.ID, "misplaced-file":
		if f.About.Proposed.Path != "" && f.Severity != Note {
			return MoveFile
		}
	case buildSlot.ID, "bad-button":
		if f.About.SectionLine > 0 {
			return FreeButton
		}
	}
	i := slices.IndexFunc(c.FS.Layers(f.Path), func(l vfs.Layer) bool { return l.Source == s })
	if i < 0 {
		return ""
	}
	return c.repairIn(f, c.FS.Layers(f.Path)[i])
}

// repairIn finds the repairs that depend on what is in the file.
func (c *checker) repairIn(f Finding, l vfs.Layer) Repair {
	switch f.Rule {
	case tdfSyntax.ID, tdfSuspect.ID, unitInfo.ID, "bad-button":
		doc := c.Doc(l)
		switch {
		case f.Severity != Note && isMisencoded(l):
			return RecodeText
		case f.Severity == Error && doc.Err == nil && len(doc.Text.Sections)+len(doc.Text.Fields) == 0:
			return DropFile
		case f.Rule == tdfSuspect.ID && doc.Err == nil && hasUnendedValue(&doc.Text.Section, f.Line):
			return EndValue
		}
	case limit.ID:
		room := c.profile.Limits.DownloadSections
		if game.Downloads.Holds(c.profile, f.Path) && f.About.Name == "" && exceeds(len(c.Doc(l).Text.Sections), room) {
			return SplitFile
		}
	case "fatal-value":
		if unit := c.Find(catalog.Unit, f.About.Name); unit != nil && f.About.Kind == catalog.Unit {
			field, present := unit.Section.Lookup(f.About.Key)
			if key := c.Keys(catalog.Unit).Find(f.About.Key); present && field.Value == "" && key != nil && key.Target != "" {
				return RemoveKey
			}
		}
	case "button-picture":
		if held, err := c.Contents(l); err == nil && len(held) == 1 && game.Anims.Holds(c.profile, f.Path) {
			return NamePicture
		}
	}
	return ""
}

// isMisencoded reports whether a text file has a byte order mark, or ends all its lines with a lone CR.
func isMisencoded(l vfs.Layer) bool {
	const enough = 64 << 10
	start, err := tree.FromLayer(l).ReadRange(0, enough)
	return err == nil && (text.Mark(start) != nil || bytes.Contains(start, []byte("\r")) && !bytes.Contains(start, []byte("\n")))
}

var unended = regexp.MustCompile(`^([^\r\n=]*[^\s=])[ \t]*[\r\n]\s*\w+[ \t]*=`)

// UnendedValue returns what a field was meant to hold, if it lacks its semicolon and has swallowed the next line's key.
func UnendedValue(f tdf.Field) (string, bool) {
	match := unended.FindStringSubmatch(f.Value)
	if match == nil {
		return "", false
	}
	return match[1], true
}

func hasUnendedValue(s *tdf.Section, line int) bool {
	isUnended := func(f tdf.Field) bool {
		_, ok := UnendedValue(f)
		return ok && f.Line == line
	}
	return slices.ContainsFunc(s.Fields, isUnended) || slices.ContainsFunc(s.Sections, func(child *tdf.Section) bool { return hasUnendedValue(child, line) })
}
