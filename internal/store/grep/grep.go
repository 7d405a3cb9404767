// Package grep searches inside a set of files.
package grep

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"regexp/syntax"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/store/tree"
)

// Match is a line that a search found. A binary file gives one, with no text.
type Match struct {
	Path   string `json:"path"`
	Source string `json:"source,omitempty"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Binary bool   `json:"binary,omitempty"`
}

// Searched is the result of a whole search.
type Searched struct {
	Matches  []Match        `json:"matches"`
	Failures []tree.Failure `json:"failures"`
}

// Search is a compiled regular expression, to match line by line.
type Search struct {
	re *regexp.Regexp
	// Every match contains one of these, in either case if fold is set. Finding
	// them is many times quicker than running the expression on each line.
	needles []needle
	fold    bool
	// Most, unless 0, ends the search of a file after so many matches.
	Most int
}

// Compile compiles expr, in the syntax of package regexp.
func Compile(expr string, ignoreCase bool) (*Search, error) {
	if ignoreCase {
		expr = "(?i)" + expr
	}
	re, err := regexp.Compile(expr)
	if err != nil {
		return nil, err
	}
	parsed, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	s := &Search{re: re}
	for _, text := range s.required(parsed) {
		s.needles = append(s.needles, needle{text: text, fold: s.fold})
	}
	return s, nil
}

// required returns ASCII strings of which every match of re holds one, or none if it knows of none.
func (s *Search) required(re *syntax.Regexp) (best []string) {
	shortest := func(list []string) int {
		if len(list) == 0 {
			return 0
		}
		return len(slices.MinFunc(list, func(a, b string) int { return len(a) - len(b) }))
	}
	switch re.Op {
	case syntax.OpLiteral:
		s.fold = s.fold || re.Flags&syntax.FoldCase != 0
		if runs := strings.FieldsFunc(string(re.Rune), func(r rune) bool { return r >= utf8.RuneSelf }); len(runs) > 0 {
			return runs[:1]
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		for _, sub := range re.Sub {
			if list := s.required(sub); shortest(list) > shortest(best) {
				best = list
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			list := s.required(sub)
			if list == nil {
				return nil
			}
			best = append(best, list...)
		}
	}
	return best
}

// Run searches the files on all cores and reports matches in the files' order.
// An error from found ends the search and is returned.
func (s *Search) Run(ctx context.Context, files []tree.File, found func(Match) error) ([]tree.Failure, error) {
	errs := make([]error, len(files))
	workers := runtime.GOMAXPROCS(0)
	err := parallel.Ordered(ctx, len(files), workers, 256*workers, func(i int) ([]Match, error) {
		room := rooms.Get().(*lineRoom)
		defer rooms.Put(room)
		scan := scanner{search: s, file: &files[i], partial: room[:0]}
		err := files[i].CopyTo(ctx, &scan)
		if err == nil {
			err = scan.finish()
		}
		if !errors.Is(err, errEnough) {
			errs[i] = err
		}
		return scan.matches, nil
	}, func(_ int, matches []Match) error {
		for _, m := range matches {
			if err := found(m); err != nil {
				return err
			}
		}
		return nil
	})
	return tree.Failures(errs, func(i int) string { return files[i].Path }), err
}

var errEnough = errors.New("enough matches")

// A line that is longer is searched in overlapping parts.
const longestLine, overlap = 1 << 20, 4 << 10

// lineRoom holds an unfinished line. Pictures have very long ones, and a slice that grew anew for each would cost more than the search.
type lineRoom [longestLine + len(tree.Buffer{})]byte

var rooms = sync.Pool{New: func() any { return new(lineRoom) }}

// scanner searches a file as it is written.
type scanner struct {
	search          *Search
	file            *tree.File
	started, binary bool
	decoder         io.WriteCloser // for a file with a byte order mark; it gives scan UTF-8
	line            int
	partial         []byte
	matches         []Match
}

func (s *scanner) Write(p []byte) (int, error) {
	if !s.started {
		s.started, s.binary = true, !text.Is(p)
		if text.Mark(p) != nil {
			s.decoder = text.NewDecoder(writerFunc(s.scan))
		} else if int64(len(p)) == s.file.Size {
			return len(p), s.lines(p) // most files come whole, so no line is unfinished
		}
	}
	if s.decoder != nil {
		return s.decoder.Write(p)
	}
	return s.scan(p)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (s *scanner) finish() error {
	if s.decoder != nil {
		if err := s.decoder.Close(); err != nil {
			return err
		}
	}
	return s.lines(s.partial)
}

func (s *scanner) scan(p []byte) (int, error) {
	n := len(p)
	if end := bytes.IndexByte(p, '\n') + 1; len(s.partial) > 0 && end > 0 {
		if err := s.lines(append(s.partial, p[:end]...)); err != nil {
			return 0, err
		}
		s.partial, p = s.partial[:0], p[end:]
	}
	end := lastLineStart(p)
	if err := s.lines(p[:end]); err != nil {
		return 0, err
	}
	if s.partial = append(s.partial, p[end:]...); len(s.partial) > longestLine {
		if err := s.lines(s.partial); err != nil {
			return 0, err
		}
		s.partial = append(s.partial[:0], s.partial[len(s.partial)-overlap:]...)
	}
	return n, nil
}

// lastLineStart returns the place after the last line feed, or 0. A picture may
// have none for pages, and bytes.IndexByte passes those far quicker than bytes.LastIndexByte.
func lastLineStart(p []byte) int {
	const window = 256
	for len(p) > window && bytes.IndexByte(p[len(p)-window:], '\n') < 0 {
		p = p[:len(p)-window]
	}
	return bytes.LastIndexByte(p, '\n') + 1
}

func (s *scanner) lines(block []byte) error {
	next := slices.Repeat([]int{-1}, len(s.search.needles)) // where each needle next occurs
	counted := 0
	for at := 0; at < len(block); {
		hit := at
		for i, needle := range s.search.needles {
			if next[i] < at {
				next[i] = at + needle.index(block[at:])
			}
		}
		if len(next) > 0 {
			if hit = slices.Min(next); hit == len(block) {
				break
			}
		}
		start := at + lastLineStart(block[at:hit])
		line, _, _ := bytes.Cut(block[start:], []byte("\n"))
		at = start + len(line) + 1
		s.line, counted = s.line+bytes.Count(block[counted:start], []byte("\n")), start
		if err := s.try(line); err != nil {
			return err
		}
	}
	if !s.binary {
		s.line += bytes.Count(block[counted:], []byte("\n"))
	}
	return nil
}

func (s *scanner) try(raw []byte) error {
	line := string(bytes.TrimSuffix(raw, []byte("\r")))
	if s.decoder == nil {
		line = names.CodePage{}.Decode(line)
	}
	if !s.search.re.MatchString(line) {
		return nil
	}
	m := Match{Path: s.file.Path, Source: s.file.Source, Binary: s.binary}
	if !s.binary {
		m.Line, m.Text = s.line+1, line
	}
	s.matches = append(s.matches, m)
	if s.binary || len(s.matches) == s.search.Most {
		return errEnough
	}
	return nil
}
