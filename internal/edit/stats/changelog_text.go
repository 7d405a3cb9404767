package stats

import (
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/compare"
)

// phrases words each part of a change.
func (c DefChange) phrases() []string {
	if c.Change != compare.Changed {
		return []string{c.Change}
	}
	list := make([]string, len(c.Fields))
	for i, f := range c.Fields {
		list[i] = fmt.Sprintf("%s %s → %s", f.Key, orNone(f.Before), orNone(f.After))
	}
	return list
}

// heading returns the title of the kind that starts with the definition at i, or "" if none starts there.
func (log *Changelog) heading(i int) string {
	kind := log.Definitions[i].Kind
	if i > 0 && kind == log.Definitions[i-1].Kind {
		return ""
	}
	return Heading(kind)
}

// Lines returns the changelog as plain text. Each line stands by itself, so that it can be searched for.
func (log *Changelog) Lines() []string {
	var lines []string
	for i, c := range log.Definitions {
		if heading := log.heading(i); heading != "" {
			if i > 0 {
				lines = append(lines, "")
			}
			lines = append(lines, heading)
		}
		for _, phrase := range c.phrases() {
			lines = append(lines, "  "+names.Printable(c.Label+": "+phrase))
		}
	}
	return lines
}
