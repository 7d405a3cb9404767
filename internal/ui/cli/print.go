package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/tree"
)

func isTerminal[T any](stream T) bool {
	f, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// linef prints one line of results. Nothing in it can act on a terminal.
func (a *app) linef(format string, args ...any) {
	fmt.Fprintln(a.out, names.Printable(fmt.Sprintf(format, args...)))
}

// notef prints one line on stderr, after the results so far.
func (a *app) notef(format string, args ...any) {
	_ = a.out.Flush() // the error sticks, and Run reports it
	fmt.Fprintln(a.stderr, names.Printable(fmt.Sprintf(format, args...)))
}

// errorf reports a failure that does not stop the command.
func (a *app) errorf(format string, args ...any) {
	a.failed = true
	a.notef("hapi: "+format, args...)
}

// printNotes prints notes that are a part of the result.
func (a *app) printNotes(notes []string) {
	for _, note := range notes {
		a.linef("note: %s", note)
	}
}

func (a *app) warn(warnings ...string) {
	for _, w := range warnings {
		a.notef("warning: %s", w)
	}
}

func (a *app) fail(failures []tree.Failure) {
	for _, f := range failures {
		a.errorf("%s", f.Error)
	}
}

// show prints result as JSON if that was asked for, and otherwise calls plain.
func show[T any](a *app, result T, plain func()) error {
	if !a.json {
		plain()
		return nil
	}
	return writeJSON(a.out, result)
}

func writeJSON[T any](w io.Writer, result T) error {
	e := json.NewEncoder(controlEscaper{w})
	e.SetIndent("", "  ")
	e.SetEscapeHTML(false)
	return e.Encode(result)
}

// controlEscaper escapes DEL and the C1 controls, which the JSON encoder lets through and terminals act on.
// The encoder writes a value in one call, so no character is split.
type controlEscaper struct{ w io.Writer }

func (c controlEscaper) Write(p []byte) (int, error) {
	for rest := p; ; {
		i := bytes.IndexFunc(rest, func(r rune) bool { return r >= 0x7f && r <= 0x9f })
		if i < 0 {
			_, err := c.w.Write(rest)
			return len(p), err
		}
		r, size := utf8.DecodeRune(rest[i:])
		fmt.Fprintf(c.w, `%s\u%04x`, rest[:i], r)
		rest = rest[i+size:]
	}
}

// The colours, as terminals number them.
const (
	red    = 31
	yellow = 33
	cyan   = 36
)

func (a *app) hasColour() bool {
	// The old Windows console shows escape codes as they are.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
	return a.terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !oldConsole
}

// paint colours a word of our own.
func (a *app) paint(colour int, word string) string {
	if !a.hasColour() {
		return word
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", colour, word)
}

// table prints rows in columns. align has an "l" or an "r" for each column.
func (a *app) table(align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i := range row {
			row[i] = names.Printable(row[i])
			// One very long cell should not push every other row apart.
			const widest = 60
			widths[i] = max(widths[i], min(widest, utf8.RuneCountInString(row[i])))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if align[i] == 'r' {
				fmt.Fprintf(&line, "%*s  ", widths[i], cell)
			} else {
				fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
			}
		}
		fmt.Fprintln(a.out, strings.TrimRight(line.String(), " "))
	}
}

func number[N int | int64](n N) string { return humanize.Comma(int64(n)) }

func when(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}
