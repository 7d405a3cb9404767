package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hapi/hapi/internal/base/console"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
)

// runShell reads commands from a person, or from a pipe as a script.
func (a *app) runShell(ctx context.Context, l *loadout.Loadout) error {
	// What there is to say of the install is said once, around the shell.
	a.held, a.spec, a.least = l, l.Spec.Install, op.Failure
	defer func() { a.least = op.Note }()
	s := &shell{app: a, fs: l.FS, dir: "."}
	if a.terminal && isTerminal(a.stdin) {
		restore, takesEscapes := console.TakeEscapes(os.Stdout)
		defer restore()
		if takesEscapes {
			return s.converse(ctx, s.lineEditor())
		}
		return s.converse(ctx, s.plainPrompt())
	}
	lines := bufio.NewScanner(transform.NewReader(a.stdin, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	for lines.Scan() {
		if !s.execute(ctx, lines.Text()) {
			break
		}
	}
	return lines.Err()
}

// prompter asks a person for one line.
type prompter func(prompt string) (string, error)

// plainPrompt leaves editing to the console.
func (s *shell) plainPrompt() prompter {
	s.notef("Type help for the commands.")
	lines := bufio.NewReader(s.stdin)
	return func(prompt string) (string, error) {
		fmt.Fprint(s.stdout, prompt)
		line, err := lines.ReadString('\n')
		return strings.TrimRight(line, "\r\n"), err
	}
}

func (s *shell) lineEditor() prompter {
	s.notef("Type help for the commands. Tab completes, and the arrow keys recall.")
	t := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{s.stdin, s.stdout}, "")
	t.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		done, choices := s.complete(line[:pos])
		if len(choices) > 1 && len(done) <= pos {
			const most = 100
			_, _ = t.Write([]byte(names.Printable(strings.Join(choices[:min(most, len(choices))], "  ")) + "\n"))
		}
		return done + line[pos:], len(done), true
	}
	return func(prompt string) (string, error) { return readLine(t, prompt) }
}

func (s *shell) converse(ctx context.Context, ask prompter) error {
	for {
		line, err := ask(names.Printable(s.where()) + "> ")
		if err != nil || !s.execute(ctx, line) {
			s.failed = false // the person has seen each mistake already
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return err
		}
	}
}

// readLine leaves raw mode while a command runs, so that Ctrl-C can stop it.
func readLine(t *term.Terminal, prompt string) (line string, err error) {
	fd := int(os.Stdin.Fd())
	state, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, term.Restore(fd, state)) }()
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		_ = t.SetSize(width, height)
	}
	t.SetPrompt(prompt)
	return t.ReadLine()
}

// complete extends a command's name, or the path after it, as far as all choices agree.
func (s *shell) complete(line string) (done string, choices []string) {
	kept, stem := "", line
	if command, typed, hasPath := strings.Cut(line, " "); hasPath {
		cut := strings.LastIndexAny(typed, `/\`) + 1
		kept, stem = command+" "+typed[:cut], typed[cut:]
		entries, _ := install.ListFolder(s.fs, s.resolve(typed[:cut]))
		for _, e := range entries {
			if names.HasPrefix(e.Name, stem) && e.Name == names.Printable(e.Name) {
				choices = append(choices, e.Name+when(e.IsDir, "/"))
			}
		}
	} else {
		for _, c := range shellCommands() {
			if names.HasPrefix(c.name, stem) {
				choices = append(choices, c.name+" ")
			}
		}
	}
	if len(choices) == 0 {
		return line, nil
	}
	common := choices[0]
	for _, choice := range choices {
		for !names.HasPrefix(choice, common) || !utf8.ValidString(common) {
			common = common[:len(common)-1]
		}
	}
	return kept + common, choices
}
