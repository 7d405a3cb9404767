package mcp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/tree"
)

// host is one call of a tool, as an [op.Host].
type host struct {
	scope   *Scope
	caveats []string
	// said counts the caveats of each level, so that many notes crowd out no failure.
	said map[op.Level]int
}

func (c *host) MayStartGame() bool { return c.scope.MayPlay }

func (c *host) Install(_ context.Context, name string) (install.Spec, error) {
	g, err := c.scope.game(name)
	if err != nil {
		return c.scope.alone(""), err
	}
	return g.Spec, nil
}

func (c *host) Other(ctx context.Context, typed string) (install.Spec, error) {
	if g, err := c.scope.game(typed); err == nil && typed != "" {
		return g.Spec, nil
	}
	path, err := c.scope.onDisk(ctx, "", typed)
	return c.scope.alone(path), err
}

func (c *host) Served() (installs, writable []string) {
	for _, g := range c.scope.games {
		installs = append(installs, g.name)
	}
	return installs, c.scope.writable
}

func (c *host) Open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error) {
	return c.scope.live(spec).View(ctx, true)
}

func (*host) Target(spec install.Spec, path string) change.Target {
	return change.Target{Path: path, Spec: spec, Confine: true}
}

func (c *host) Path(ctx context.Context, game string, use op.PathUse, typed string) (string, error) {
	switch use {
	case op.Write:
		return c.scope.toWrite(typed)
	case op.Change:
		return c.scope.toChange(typed)
	case op.Rearrange:
		// Serving an install means only reading it, so moving its files takes a second consent.
		if !inAny(c.scope.writable, typed) {
			return "", fmt.Errorf("this server may only read %s; set dry_run, or restart it with --mount for that folder", typed)
		}
		return typed, nil
	}
	return c.scope.onDisk(ctx, game, typed)
}

func (*host) Expand(typed []string) []string { return typed }

func (c *host) Allows(use op.PathUse, path string) bool {
	if use == op.Read {
		return c.scope.mayRead(path)
	}
	_, err := c.Path(context.Background(), "", use, path)
	return err == nil
}

func (c *host) Say(level op.Level, text string) {
	prefix := map[op.Level]string{op.Note: "note: ", op.Warning: "warning: ", op.Failure: "FAILED: "}[level]
	if c.said[level] > defaultLimit || slices.Contains(c.caveats, prefix+text) {
		return
	}
	if c.said == nil {
		c.said = map[op.Level]int{}
	}
	if c.said[level]++; c.said[level] > defaultLimit {
		text = "more of these are left out"
	}
	c.caveats = append(c.caveats, prefix+text)
}

func (*host) Progress(string) (tree.Progress, func()) { return nil, func() {} }

// live returns a loadout that stays open: a served install, or one of the latest few with mods.
// So paging through a result works nothing out again, and an edit has only the changed files read.
func (s *Scope) live(spec loadout.Spec) *loadout.Live {
	const most = 4
	for _, g := range s.games {
		if g.Spec == spec.Install && len(spec.Mods) == 0 {
			return &g.Live
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	found := &loadout.Live{Spec: spec.Install, Mods: spec.Mods}
	i := slices.IndexFunc(s.recent, func(l *loadout.Live) bool { return l.Spec == spec.Install && reflect.DeepEqual(l.Mods, spec.Mods) })
	if i >= 0 {
		found = s.recent[i]
		s.recent = slices.Delete(s.recent, i, i+1)
	}
	s.recent = append(s.recent[max(0, len(s.recent)+1-most):], found)
	return found
}

func (c *host) CodePage() *charmap.Charmap { return c.scope.Like.CodePage }
func (*host) Stdin() io.Reader             { return strings.NewReader("") }

// No tool can change how the server was started, so the advice for that names the user's flags.
var phrases = map[hint.Hint]string{
	hint.Overwrite:   "choose another name, or set overwrite",
	hint.Force:       "set force if the user is sure",
	hint.SheetWins:   "set sheet_wins",
	hint.Recompile:   "set recompile",
	hint.NameInstall: "start the server with --game-data PATH",
	hint.SaveInstall: "save one with: hapi ctx add DIR --alias NAME",
	hint.NameEngine:  "name the engine that it is for with --game",
	hint.Archives:    "the tool vfs_game_data",
}

// WordHint names the argument or the tool, if there is one.
func WordHint(h hint.Hint) string {
	for _, o := range op.All {
		info := o.About()
		if info.Tool == "" || info.Command == "" || !strings.HasPrefix(h.Command+" ", info.Command+" ") {
			continue
		}
		if h.Flag == "" {
			return "the tool " + info.Tool
		}
		for _, f := range o.Fields() {
			if f.Flag == h.Flag && f.Key != "" {
				return "the argument " + f.Key
			}
		}
	}
	return cmp.Or(phrases[h], h.Plain)
}
