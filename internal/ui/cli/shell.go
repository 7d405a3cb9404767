package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/vfs"
)

// shell is the state of `hapi mount`.
type shell struct {
	*app
	fs  *vfs.FS
	dir string
}

type shellCommand struct {
	name, args, help string
	run              func(s *shell, ctx context.Context, args []string) error
}

var errExit = errors.New("exit")

func shellCommands() []shellCommand {
	return []shellCommand{
		{"ls", "[PATH]", "list a folder, with each file's source", (*shell).ls},
		{"cd", "[PATH]", "change folder", (*shell).cd},
		{"pwd", "", "print the folder", func(s *shell, _ context.Context, _ []string) error { s.linef("%s", s.where()); return nil }},
		{"cat", "PATH", "print a file", func(s *shell, ctx context.Context, args []string) error {
			return perform(ctx, s.app, op.Cat, op.CatIn{Path: s.file(args)})
		}},
		{"describe", "PATH", "summarise a file", func(s *shell, ctx context.Context, args []string) error {
			return perform(ctx, s.app, op.Describe, op.FileIn{Path: s.file(args)})
		}},
		{"which", "PATH", "show every copy of a file", func(s *shell, ctx context.Context, args []string) error {
			return perform(ctx, s.app, op.Which, op.WhichIn{Path: s.file(args)})
		}},
		{"find", "PATTERN", "find files by name", func(s *shell, ctx context.Context, args []string) error {
			return perform(ctx, s.app, op.Find, op.FindIn{Query: s.pattern(strings.Join(args, " "))})
		}},
		{"extract", "PATTERN [DIR]", "write files to disk", (*shell).extract},
		{"archives", "", "show the mount order", func(s *shell, ctx context.Context, _ []string) error {
			return perform(ctx, s.app, op.MountArchives, op.InstallIn{})
		}},
		{"stats", "", "show the mount order with totals", func(s *shell, ctx context.Context, _ []string) error {
			return perform(ctx, s.app, op.MountStats, op.InstallIn{})
		}},
		{"help", "", "show this list", (*shell).help},
		{"exit", "", "leave", func(*shell, context.Context, []string) error { return errExit }},
	}
}

// execute runs one line, and reports whether the shell should go on.
func (s *shell) execute(ctx context.Context, line string) bool {
	words := splitWords(line)
	if len(words) == 0 || strings.HasPrefix(words[0], "#") {
		return true
	}
	name := names.Fold(words[0])
	name = cmp.Or(map[string]string{"?": "help", "quit": "exit", "q": "exit", "dir": "ls"}[name], name)
	commands := shellCommands()
	var err error
	switch i := slices.IndexFunc(commands, func(c shellCommand) bool { return c.name == name }); {
	case i < 0:
		err = fmt.Errorf("unknown command %q; type help", words[0])
	case len(words) == 1 && strings.HasPrefix(commands[i].args, "P"):
		err = fmt.Errorf("usage: %s %s", name, commands[i].args)
	default:
		err = commands[i].run(s, ctx, words[1:])
	}
	if err != nil && !errors.Is(err, errExit) {
		s.errorf("%v", err)
	}
	return s.out.Flush() == nil && !errors.Is(err, errExit) && ctx.Err() == nil
}

// splitWords splits at spaces outside double quotes. Backslashes are path
// separators and apostrophes occur in map names, so neither is special.
func splitWords(line string) (words []string) {
	quoted := false
	for _, word := range strings.FieldsFunc(line, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && (r == ' ' || r == '\t' || r == '\r')
	}) {
		words = append(words, strings.ReplaceAll(word, `"`, ""))
	}
	return words
}

func (s *shell) where() string { return path.Join("/", s.dir) }

// resolve returns the path that typed means from the current folder.
func (s *shell) resolve(typed string) string {
	if strings.IndexAny(typed, `/\`) != 0 {
		typed = s.dir + "/" + typed
	}
	return names.Compose(names.Clean(typed))
}

func (s *shell) pattern(typed string) string {
	if _, err := s.fs.Stat(s.resolve(typed)); err == nil || strings.ContainsAny(typed, `/\`) {
		return "/" + s.resolve(typed)
	}
	if s.dir != "." && strings.ContainsAny(typed, "*?") {
		return "/" + s.dir + "/**/" + typed
	}
	return typed
}

// file returns the path of a file in the current folder, or else what was typed, for an operation to find.
func (s *shell) file(args []string) string {
	typed := strings.Join(args, " ")
	if l, ok := s.fs.Winner(s.resolve(typed)); ok {
		return l.Path()
	}
	return typed
}

func (s *shell) ls(ctx context.Context, args []string) error {
	r, err := op.Folder.Run(ctx, s.app, op.FolderIn{Path: s.resolve(strings.Join(args, " "))})
	if err != nil {
		return err
	}
	return show(s.app, r.Entries, func() {
		var rows [][]string
		for _, e := range r.Entries {
			rows = append(rows, []string{e.Name + when(e.IsDir, "/"), when(!e.IsDir, number(e.Size)), e.Source})
		}
		s.table("lrl", rows)
	})
}

func (s *shell) cd(_ context.Context, args []string) error {
	dir, err := install.FindFolder(s.fs, s.resolve(cmp.Or(strings.Join(args, " "), "/")))
	if err == nil {
		s.dir = dir
	}
	return err
}

func (s *shell) extract(ctx context.Context, args []string) error {
	if len(args) > 2 {
		return errors.New("usage: extract PATTERN [DIR]; put double quotes around a name with spaces")
	}
	in := op.ExtractLoaded.New()
	if p := s.pattern(args[0]); p != "/." {
		in.Pattern = p
	}
	if len(args) == 2 {
		in.Output.Output = args[1]
	}
	r, err := op.ExtractLoaded.Run(ctx, s.app, *in)
	if err != nil {
		return err
	}
	s.warn(r.Warnings...) // the shell hears only an operation's failures
	return show(s.app, r, func() { s.printExtracted(r) })
}

func (s *shell) help(context.Context, []string) error {
	var rows [][]string
	for _, c := range shellCommands() {
		rows = append(rows, []string{c.name + " " + c.args, c.help})
	}
	s.table("ll", rows)
	return nil
}
