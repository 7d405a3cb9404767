// Package change is the one way in which a mod or a game's folder is changed. An operation
// drafts a plan and writes nothing; this package shows the plan, checks the install as
// it would be, applies it to a folder or an archive, and undoes it. Whole archives,
// converted files and the moves of add-ons go into the same history.
package change

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/vfs"
)

// Plan is a change to a mod, to be made whole or not at all.
type Plan struct {
	// Title says what the change is, for the history.
	Title string
	Steps []Step
}

// Step is what happens to one file.
type Step struct {
	Path string
	// Expect is the [safefile.Sum] of the mod's own copy, or empty if it should have none.
	Expect string
	Data   []byte
	Remove bool
	// Respell gives a folder's file the letter case of Path's last part.
	Respell bool
	Reason  string
}

// ErrConflict matches a refusal to overwrite what has changed since it was read.
var ErrConflict = errors.New("nothing was overwritten")

// Action is what a step does.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
	Moved   Action = "moved"
)

// Action returns what the step does to the mod.
func (s Step) Action() Action {
	switch {
	case s.Remove:
		return Removed
	case s.Expect == "":
		return Added
	}
	return Changed
}

// ID is equal for two plans only if they do the same.
func (p *Plan) ID() string {
	h := sha256.New()
	for _, s := range p.Steps {
		fmt.Fprintf(h, "%q %q %t %d\n", s.Path, s.Expect, s.Remove, len(s.Data))
		h.Write(s.Data)
	}
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

func (p *Plan) edits() []vfs.Edit {
	edits := make([]vfs.Edit, len(p.Steps))
	for i, s := range p.Steps {
		edits[i] = vfs.Edit{Path: s.Path, Data: s.Data, Remove: s.Remove}
	}
	return edits
}

// CleanPath reads the path of a file in a mod, and refuses one that would not
// be the same file once it is on disk.
func CleanPath(typed string) (string, error) {
	name := names.Compose(strings.ReplaceAll(typed, `\`, "/"))
	for part := range strings.SplitSeq(name, "/") {
		unfit := !names.Plain(part) || names.Litter(part) || part != names.Printable(part)
		if unfit || runtime.GOOS == "windows" && part != names.ForWindows(part) {
			return "", fmt.Errorf("%q cannot be a path in a mod; write one like units/mytank.fbi", typed)
		}
	}
	return name, nil
}

// check refuses a plan whose steps get in each other's way.
func (p *Plan) check() error {
	written := map[string]bool{}
	for _, s := range p.Steps {
		if _, err := CleanPath(s.Path); err != nil {
			return err
		}
		if _, twice := written[names.Fold(s.Path)]; twice {
			return fmt.Errorf("two files would both become %s", s.Path)
		}
		written[names.Fold(s.Path)] = !s.Remove
	}
	for _, s := range p.Steps {
		for i := range len(s.Path) {
			if s.Path[i] == '/' && !s.Remove && written[names.Fold(s.Path[:i])] {
				return fmt.Errorf("%s would be a file, so it cannot hold %s", s.Path[:i], s.Path)
			}
		}
	}
	return nil
}
