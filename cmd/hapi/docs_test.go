//go:build linux

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/testkit"
)

// shell runs a line of a manual. A server is started, and stopped when the test ends.
func (u user) shell(line string) {
	u.Helper()
	switch {
	case strings.HasPrefix(line, "hapi studio"):
		u.serve(u.command("sh", "-c", "exec "+strings.Replace(line, "studio", "studio --no-open", 1)), "http://")
	case strings.Contains(line, " --http "):
		u.serve(u.command("sh", "-c", "exec "+line), "http://")
	case strings.HasSuffix(line, "# exits with 1"):
		u.run(1, "sh", "-c", line)
	default:
		u.run(0, "sh", "-c", line)
	}
}

func manual() []string {
	return slices.Concat(testkit.Must(filepath.Glob("../../*.md")), testkit.Must(filepath.Glob("../../docs/*.md")), testkit.Must(filepath.Glob("../../docs/guides/*.md")))
}

func TestLinksInTheDocs(t *testing.T) {
	t.Parallel()
	notInAnchors := regexp.MustCompile(`[^a-z0-9#\n -]`)
	for _, page := range manual() {
		for _, link := range regexp.MustCompile(`\]\(([^):]+)\)`).FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			text, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page))))
			headings := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(string(text)), ""), " ", "-")
			if err != nil || anchor != "" && !strings.Contains(headings, "#-"+anchor+"\n") {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			}
		}
	}
}

// Each page's commands run in order, beside the example mod and the demo install.
func TestCommandsInTheDocs(t *testing.T) {
	t.Parallel()
	var ran atomic.Int32
	t.Cleanup(func() {
		if ran.Load() < 40 {
			t.Errorf("only %d commands were found", ran.Load())
		}
	})
	for _, page := range manual() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			u := newUser(t).withDemo()
			testkit.Check(os.CopyFS(u.path("examples"), os.DirFS("../../examples")))
			for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(testkit.Must(os.ReadFile(page)), -1) {
				for line := range strings.Lines(strings.ReplaceAll(string(block[1]), "go run ./cmd/hapi", "hapi")) {
					if line = strings.TrimSpace(line); strings.HasPrefix(line, "cd ") {
						u.dir = u.path(line[len("cd "):])
					} else if line != "" && !strings.HasPrefix(line, "go ") {
						u.shell(line)
						ran.Add(1)
					}
				}
			}
		})
	}
}

// The format's description, which lies beside the corpus, shows kbot's command lines.
func TestKbotCommandLines(t *testing.T) {
	t.Parallel()
	description := string(testkit.Must(os.ReadFile(filepath.Join(testkit.Corpus(t), "../spec/format.txt"))))
	v1 := testkit.UFO("units/ARMCOM.fbi", "[UNITINFO]{}", "scripts/a.bos", "x", "anims/armfark_gadget.gaf", string(sample.GAF()))
	v2 := string(testkit.Pack(hpi.Defaults(hpi.V2), "sounds/Yo.wav", "x"))
	lines := regexp.MustCompile(`(?m)^kbot (hpi [a-z]+ |ctx |mount  |gaf ).*`).FindAllString(description, -1)
	u := newUser(t, "totala1.hpi", v1, "AFark.ufo", v1, "path/to/aflakker.ufo", v1, "games/takingdoms/data.hpi", v2, "path/to/tak/Jersey.hpi", v2)
	for _, line := range lines {
		if strings.HasPrefix(line, "kbot ctx add") {
			u.home = t.TempDir() // two separate examples use one alias
		}
		u.shell(strings.NewReplacer("kbot", "hapi", "~/", "", " /path", " path").Replace(line))
	}
	if len(lines) != 19 {
		t.Errorf("%d lines were found", len(lines))
	}
}

func TestEveryCommandIsDocumented(t *testing.T) {
	t.Parallel()
	u, reference := newUser(t), string(testkit.Must(os.ReadFile("../../docs/reference.md")))
	var visit func(path ...string)
	visit = func(path ...string) {
		if len(path) > 0 && !slices.Contains([]string{"hpi", "help", "completion"}, path[0]) {
			u.want(reference, strings.Join(path, " "))
		}
		u.want(u.hapi(append(path, "--help")...), "Examples:\n  hapi ")
		for line := range strings.Lines(u.hapi(slices.Concat([]string{"__complete"}, path, []string{""})...)) {
			if name, _, ok := strings.Cut(line, "\t"); ok && (len(path) == 0 || path[0] != "help") {
				visit(append(path, name)...)
			}
		}
	}
	visit()
	pages := string(testkit.Must(os.ReadFile("../../docs/check.md")))
	for _, rule := range check.Rules() {
		u.want(pages, "| `"+rule.ID+"` | "+string(rule.Severity)+" |")
	}
}
