package check

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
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
	ShortenList Repair = "shorten-list" // write a builder's last download entries into its pages, or cut its [CANBUILD]
	NamePicture Repair = "name-picture" // give the file's one sequence the unit's name
)

// Key identifies a finding that has a repair, under whatever name its mod is checked.
func (f Finding) Key() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q %q", f.Rule, names.Fold(f.Path), f.Line, f.About.Name, f.About.Other.Name)))
}

// markRepairs gives each finding its repair, if it has one and is in something that a user can mend.
func markRepairs(p *pass) {
	sources := map[string]*vfs.Source{}
	for _, s := range p.FS.Sources() {
		sources[s.Name] = s
	}
	for _, f := range p.findings {
		if s := sources[f.Source]; s != nil && p.mendable(s) >= addOn && f.Path != "" {
			f.Repair = repairOf(p, *f, s)
		}
	}
}

// repairByCause holds the repairs that do not depend on the rule.
var repairByCause = map[Cause]Repair{
	ByteOrderMark: RecodeText, UTF16: RecodeText, BareCR: RecodeText, FinalCtrlZ: RecodeText,
	EmptyValue: RemoveKey, OneWord: PassGate, NoSection: DropFile, TooManySections: SplitFile, TooManyOffers: ShortenList, TooManyListed: ShortenList,
}

func repairOf(p *pass, f Finding, s *vfs.Source) Repair {
	if repair, ok := repairByCause[f.About.Cause]; ok && f.Severity != Note {
		return repair
	}
	switch f.Rule {
	case weaponID.ID:
		return FreeID
	case unitCopyright.ID, unitVersion.ID:
		return PassGate
	case stalePatch.ID:
		if !names.Equal(f.Path, PatchFile) {
			return RedoPatch
		}
	case wrongRoot.ID, misplacedFile.ID:
		if f.About.Proposed.Path != "" && f.Severity != Note && s.Kind != vfs.Loose && isSurelyMisplaced(p, f) {
			return MoveFile
		}
	case buildSlot.ID, badButton.ID:
		// Add-ons put a unit that has a button elsewhere on no page on purpose, for the computer player or for Spring.
		isHidden := f.Rule == badButton.ID && f.About.Key == "MENU" && len(p.Menus().ButtonsFor(f.About.Name)) > 0
		if f.About.SectionLine > 0 && !isHidden {
			return FreeButton
		}
	default:
		if l, ok := p.FS.Winner(f.Path); ok && l.Source == s {
			return repairIn(p, f, l)
		}
	}
	return ""
}

// isSurelyMisplaced tells a slip from a file that was put aside on purpose, and from a heap that cannot all be sorted.
func isSurelyMisplaced(p *pass, f Finding) bool {
	belongs := f.About.Proposed.Path
	if f.Rule == wrongRoot.ID {
		return strings.HasSuffix(f.Path, "/"+belongs) || names.Plain(belongs)
	}
	top, rest, _ := strings.Cut(f.Path, "/")
	if !p.IsContentFolder(top) && rest != "" {
		return true // the folder is misspelt
	}
	_, taken := p.FS.Winner(belongs)
	return !taken && !strings.Contains(rest, "/")
}

// repairIn finds the repairs that depend on what is in the file.
func repairIn(p *pass, f Finding, l vfs.Layer) Repair {
	switch f.Rule {
	case unitInfo.ID:
		if text := p.Doc(l).Text; len(text.Sections)+len(text.Fields) == 0 {
			return DropFile
		}
	case tdfSuspect.ID:
		if doc := p.Doc(l); doc.Err == nil && hasUnendedValue(&doc.Text.Section, f.Line) {
			return EndValue
		}
	case buttonPicture.ID:
		if !game.Anims.Holds(p.profile, f.Path) {
			return ""
		}
		if held, err := p.Contents(l); err == nil && len(held) == 1 {
			return NamePicture
		}
	}
	return ""
}

var unended = memo.Regexp(`^([^\r\n=]*[^\s=])[ \t]*[\r\n]\s*\w+[ \t]*=`)

// UnendedValue returns what a field was meant to hold, if it lacks its semicolon and has swallowed the next line's key.
func UnendedValue(f tdf.Field) (string, bool) {
	match := unended().FindStringSubmatch(f.Value)
	if match == nil {
		return "", false
	}
	return match[1], true
}

func hasUnendedValue(s *tdf.Section, line int) bool {
	isUnended := func(f tdf.Field) bool {
		if f.Line != line {
			return false
		}
		_, ok := UnendedValue(f)
		return ok
	}
	return slices.ContainsFunc(s.Fields, isUnended) || slices.ContainsFunc(s.Sections, func(child *tdf.Section) bool { return hasUnendedValue(child, line) })
}
