package check

import (
	"path/filepath"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// IsDoubt reports whether the finding says that the install may be misread.
// Such a finding qualifies all others, so it comes first and no filter hides it.
func (f Finding) IsDoubt() bool { return isDoubt(f.Rule) }

func isDoubt(rule string) bool { return rule == engineMismatch.ID || rule == modUnread.ID }

// AddDoubts adds those about a mount that the report lacks.
func (r *Report) AddDoubts(f *vfs.FS) {
	var added []Finding
	for _, doubt := range install.Doubts(f) {
		rule := modUnread
		if doubt.Kind == install.Contradiction {
			rule = engineMismatch
		}
		if !doubt.Grave {
			rule = rule.as(Warning)
		}
		added = append(added, Finding{
			Rule: rule.ID, Severity: rule.Severity, Source: doubt.Source, Message: doubt.Problem, Fix: doubt.Remedy,
			location: filepath.Join(f.Dir(), doubt.Source),
		})
	}
	if len(added) > 0 {
		r.set(append(pointersTo(r.Findings), pointersTo(added)...))
	}
}
