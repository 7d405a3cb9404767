package stats

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/compare"
)

// phrases words each part of a change, with the text from the files passed through escape.
func (c DefChange) phrases(escape func(string) string) []string {
	if c.Change != compare.Changed {
		return []string{c.Change}
	}
	list := make([]string, len(c.Fields))
	for i, f := range c.Fields {
		list[i] = fmt.Sprintf("%s %s → %s", escape(f.Key), orNone(escape(f.Before)), orNone(escape(f.After)))
	}
	return list
}

// heading returns the title of the kind that starts with the definition at i, or "" if none starts there.
func (log *Changelog) heading(i int) string {
	kind := log.Definitions[i].Kind
	if i > 0 && kind == log.Definitions[i-1].Kind {
		return ""
	}
	return strings.ToUpper(string(kind[:1])) + string(kind[1:]) + "s"
}

// Lines returns the changelog as plain text. Each line stands by itself, so that it can be searched for.
func (log *Changelog) Lines() []string {
	var lines []string
	for i, c := range log.Definitions {
		if heading := log.heading(i); heading != "" {
			lines = append(lines, "", heading)
		}
		for _, phrase := range c.phrases(names.Printable) {
			lines = append(lines, "  "+names.Printable(c.Label)+": "+phrase)
		}
	}
	return lines[min(1, len(lines)):]
}

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|@#$]")

func escapeMarkdown(text string) string { return markup.ReplaceAllString(names.Printable(text), `\$0`) }

// Markdown returns the changelog's lines for a forum or a release page.
func (log *Changelog) Markdown() []string {
	var lines []string
	for i, c := range log.Definitions {
		if heading := log.heading(i); heading != "" {
			lines = append(lines, "", "## "+heading, "")
		}
		label, phrases := "- **"+escapeMarkdown(c.Label)+"**", c.phrases(escapeMarkdown)
		if len(phrases) == 1 {
			lines = append(lines, label+": "+phrases[0])
			continue
		}
		lines = append(lines, label)
		for _, phrase := range phrases {
			lines = append(lines, "  - "+phrase)
		}
	}
	return lines[min(1, len(lines)):]
}
