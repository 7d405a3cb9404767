package op

import (
	"context"
	"errors"
	"strings"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/grep"
)

type GrepIn struct {
	Regex string `json:"regex" arg:"REGEX" help:"a regular expression (RE2), matched line by line"`
	Picking
	IgnoreCase bool `json:"ignore_case,omitempty" flag:"ignore-case,i" help:"match in any letter case"`
	NamesOnly  bool `flag:"files-with-matches,l" help:"print only the files' paths"`
	Reading
	Paging
	// Each, if set, gets the matches as they are found, and the result has none.
	Each func(grep.Match) error
}

// GrepOut is the result of [Grep]. The search ends with the page, so there is no total.
type GrepOut struct {
	grep.Searched
	NextOffset int `json:"next_offset,omitempty"`
	// Files counts those that the patterns pick, and Found the matches that were come to.
	Files, Found int `json:"-"`
}

var Grep = define(Info{
	Command: "grep", Tool: "vfs_grep", Group: Installs,
	Short:    "Search inside the files that the install loads",
	Examples: []string{`grep -i "corpse=armcom" "*.fbi"`},
}, func(ctx context.Context, e *Env, in GrepIn) (out GrepOut, err error) {
	search, err := grep.Compile(in.Regex, in.IgnoreCase)
	if err != nil {
		return out, usage(err)
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	files, err := install.Select(l.FS, in.all()...)
	if err != nil {
		return out, err
	}
	if in.NamesOnly {
		search.Most = 1
	} else if in.Limit > 0 {
		search.Most = min(in.Offset, 1<<30) + in.Limit + 1
	}
	out.Files, out.Matches = len(files), []grep.Match{}
	out.Failures, err = search.Run(ctx, files, func(m grep.Match) error { return out.take(in, m) })
	if err != nil && !errors.Is(err, errPageFull) {
		return out, err
	}
	e.fail(out.Failures)
	return out, nil
})

var errPageFull = errors.New("the page is full")

func (out *GrepOut) take(in GrepIn, m grep.Match) error {
	const longestLine = 500
	out.Found++
	switch {
	case in.Each != nil:
		return in.Each(m)
	case in.Limit > 0 && len(out.Matches) == in.Limit:
		out.NextOffset = in.Offset + in.Limit
		return errPageFull
	case out.Found > in.Offset:
		m.Text = in.shorten(m.Text, longestLine)
		out.Matches = append(out.Matches, m)
	}
	return nil
}

// shorten cuts a text that is to go on a page, and says so.
func (p Paging) shorten(text string, most int) string {
	if p.Limit <= 0 || len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + " (cut short)"
}
