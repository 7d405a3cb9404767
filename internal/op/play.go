package op

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/launch"
	"github.com/hapi/hapi/internal/play/sandbox"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Launching names what the real game is to get.
type Launching struct {
	Mods []string `json:"mods,omitempty" arg:"[MOD]" path:"read" project:"true" help:"archives or folders to play as if installed"`
	Set  string   `json:"set,omitempty" flag:"set" help:"play with this saved <set> of add-ons, and move none"`
	Game
}

// Choosing picks units and a map.
type Choosing struct {
	Units   []string `json:"units,omitempty" flag:"unit" split:"," help:"the <units> to have (default: the mods')"`
	Map     string   `json:"map,omitempty" flag:"map" help:"the <map> (default: flat land and sea)"`
	Mission string   `json:"mission,omitempty" flag:"mission" help:"the <mission>, by the name of its map"`
}

// open opens the loadout, and says the errors of its check, which do not keep the game from being tried.
func (l Launching) open(ctx context.Context, e *Env) (*loadout.Loadout, *catalog.Catalog, error) {
	if starter, ok := e.Host.(Starter); !ok || !starter.MayStartGame() {
		return nil, nil, errors.New("the game may not be started from here")
	}
	v, err := l.mount(ctx, e)
	if err != nil {
		return nil, nil, err
	}
	if v.FS.Dir() == "" {
		return nil, nil, fmt.Errorf("%s is an archive; the game needs its folder", v.Spec.Install.Path)
	}
	report, err := v.Verdict(ctx)
	if err != nil {
		return nil, nil, err
	}
	const most = 10
	faults := check.Gather(slices.DeleteFunc(slices.Clone(report.Findings), func(f check.Finding) bool { return f.Severity != check.Error }))
	for _, f := range faults[:min(most, len(faults))] {
		e.warn(fmt.Sprintf("%s: %s", f.Where(), f.Message))
	}
	if len(faults) > most {
		e.warn(fmt.Sprintf("%s has %d more errors", hint.Command("check", "the check"), len(faults)-most))
	}
	if err := e.warnOfLosses(ctx, v); err != nil {
		return nil, nil, err
	}
	c, err := v.Catalog()
	return v, c, err
}

func (l Launching) mount(ctx context.Context, e *Env) (*loadout.Loadout, error) {
	in, err := e.Install(ctx, l.GameData)
	if err != nil {
		return nil, err
	}
	mods := install.Mods(l.Mods, true)
	if l.Set == "" {
		return e.open(ctx, loadout.Spec{Install: in, Mods: mods})
	}
	plain, err := e.open(ctx, loadout.Spec{Install: in})
	if err != nil {
		return nil, err
	}
	spec, notes, err := addon.WithSet(plain, l.Set)
	if err != nil {
		return nil, err
	}
	e.warn(notes...)
	spec.Mods = append(spec.Mods, mods...)
	return plain.Derive(ctx, spec)
}

func isMod(s *vfs.Source) bool { return s.Mod }

func findAll(c *catalog.Catalog, kind catalog.Kind, typed ...string) (found []*catalog.Def, _ error) {
	for _, name := range typed {
		if name == "" {
			continue
		}
		d := c.Played(kind, name)
		if d == nil && kind == catalog.Map {
			d = c.Played(kind, names.Stem(name))
		}
		if d == nil {
			return nil, fmt.Errorf("the game would have no %s called %q%s", kind, name, words.DidYouMean(name, c.Names(kind)))
		}
		found = append(found, d)
	}
	return found, nil
}

// inSession gives run the game, and afterwards puts everything back. It returns the saved games that were kept.
func inSession(ctx context.Context, v *loadout.Loadout, unseen bool, run func(*launch.Session) error) ([]string, error) {
	v.Close() // Windows removes no link to an open file
	s, err := launch.Begin(ctx, unseen)
	if err != nil {
		return nil, err
	}
	err = run(s)
	v.Close()
	err = errors.Join(err, s.End(ctx))
	if err != nil && len(s.Saves) > 0 {
		err = fmt.Errorf("%w; the saved games are kept as %s", err, strings.Join(s.Saves, ", "))
	}
	return s.Saves, err
}

type PlayIn struct {
	Launching
	Choosing
	Against []string `json:"against,omitempty" flag:"against" split:"," help:"<units> for the computer"`
	Scene   string   `json:"scene,omitempty" flag:"scene" path:"read" help:"stage this scene <file> of the sandbox"`
	// Staged is a scene that has no file.
	Staged *sandbox.Scene
}

var PlayGame = define(Info{
	Command: "play", Group: Play, Effect: Creates,
	Short: "Start the real game with mods in it, straight in a battle",
	Long: "The game runs in a scratch folder, so the install, your settings and your saves stay as\n" +
		"they are. With no mod and no flag it opens at its menu. The exit code is 1 if it crashes.",
	Examples: []string{"play mymod", "play --unit armpw,armham --against corak", "play mymod --map 'Great Divide'"},
}, func(ctx context.Context, e *Env, in PlayIn) (result *launch.Result, err error) {
	v, c, err := in.open(ctx, e)
	if err != nil {
		return nil, err
	}
	request, err := in.request(e, c)
	if err != nil {
		return nil, err
	}
	saves, err := inSession(ctx, v, false, func(s *launch.Session) (err error) {
		result, err = s.Play(ctx, v, request, func(text string) { e.Say(Note, text) })
		if ctx.Err() != nil {
			result, err = launch.Ended(), nil // that is one way to end a game
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	result.Saves = saves
	return result, nil
})

func (in PlayIn) request(e *Env, c *catalog.Catalog) (r launch.Request, err error) {
	hasUnits := len(in.Units)+len(in.Against) > 0
	if (in.Mission != "" || in.Scene != "") && (hasUnits || in.Map != "") || in.Mission != "" && in.Scene != "" {
		return r, Usagef("a mission and a scene each have their own map and units")
	}
	r = launch.Request{Mission: in.Mission != "", Scene: in.Staged}
	if in.Scene != "" {
		data, err := tree.ReadFile(in.Scene, in.Scene)
		if err != nil {
			return r, err
		}
		scene, err := sandbox.ReadScene(bytes.NewReader(data))
		r.Scene = &scene
		return r, err
	}
	maps, mapErr := findAll(c, catalog.Map, in.Map, in.Mission)
	r.Units, err = findAll(c, catalog.Unit, in.Units...)
	if err = errors.Join(mapErr, err); err != nil {
		return r, err
	}
	if len(maps) > 0 {
		r.Map = maps[0]
	}
	if len(r.Units) == 0 && r.Map == nil && r.Scene == nil {
		const most = 60
		if r.Units = launch.Touched(c, catalog.Unit, isMod); len(r.Units) > most {
			e.notef("the battle has the first %d of the %d units; %s chooses", most, len(r.Units), hint.Flag("play", "unit", "a unit's own page"))
			r.Units = r.Units[:most]
		}
	}
	r.Against, err = findAll(c, catalog.Unit, in.Against...)
	return r, err
}

// Testing is the input of the runs that need nobody at the keyboard.
type Testing struct {
	Launching
	Minutes float64 `json:"minutes,omitempty" flag:"minutes" default:"30" help:"the time limit"`
	Picture string  `json:"picture,omitempty" flag:"picture" path:"write" help:"the PNG <file> for the last frame before a stop (default: a temporary one)"`
}

// TestOut is the result of [PlayTest] and [PlayBisect].
type TestOut struct {
	*launch.Tested
	Picture string `json:"picture,omitempty"`
}

func (t Testing) run(ctx context.Context, e *Env, v *loadout.Loadout, test func(context.Context, *launch.Session, launch.Progress) (*launch.Tested, error)) (out TestOut, err error) {
	switch {
	case v.FS.Profile().Engine == vfs.Kingdoms:
		return out, errors.New("only Total Annihilation can be played with nobody at the keyboard, and this install is Kingdoms")
	case !(t.Minutes > 0 && t.Minutes < 1e6):
		return out, Usagef("the time limit must be above 0 minutes")
	}
	saves, err := inSession(ctx, v, true, func(s *launch.Session) (err error) {
		limited, cancel := context.WithTimeout(ctx, time.Duration(t.Minutes*float64(time.Minute)))
		defer cancel()
		out.Tested, err = test(limited, s, func(doing string) { e.Say(Note, doing) })
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return out, fmt.Errorf("the time ran out before the cause was found; allow more with %s", hint.Flag("play --test", "minutes", "a longer limit"))
	}
	if err != nil {
		return out, err
	}
	out.Saves = saves
	if out.Frame != nil {
		out.Picture, err = t.savePicture(ctx, out.Frame)
	}
	return out, err
}

func (t Testing) savePicture(ctx context.Context, frame image.Image) (string, error) {
	name := t.Picture
	if name == "" {
		dir, err := os.MkdirTemp("", "hapi-frame-")
		if err != nil {
			return "", err
		}
		name = filepath.Join(dir, "last-frame.png")
	}
	return name, safefile.Write(ctx, name, names.Ext(name) == ".png", func(f *safefile.File) error { return png.Encode(f, frame) })
}

type PlayTestIn struct {
	Testing
	Choosing
}

var PlayTest = define(Info{
	Command: "play --test", Tool: "play_test", Group: Play, Effect: Replaces, StartsGame: true,
	Short:    "Try every unit and map of the mods in the real game, and name what stops it",
	Examples: []string{"play mymod --test"},
}, func(ctx context.Context, e *Env, in PlayTestIn) (out TestOut, err error) {
	v, c, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	units, unitErr := findAll(c, catalog.Unit, in.Units...)
	maps, err := findAll(c, catalog.Map, in.Map, in.Mission)
	if err = errors.Join(unitErr, err); err != nil {
		return out, err
	}
	uncovered, err := v.LossWarnings(ctx)
	if err != nil {
		return out, err
	}
	if len(units)+len(maps) == 0 {
		from := func(s *vfs.Source) bool { return s.Mod || len(in.Mods) == 0 && !install.IsBase(c.FS.Profile(), s) }
		units, maps = launch.Touched(c, catalog.Unit, from), launch.Touched(c, catalog.Map, from)
		var absent []string
		if maps, absent = launch.WithTerrain(c, maps); len(absent) > 0 {
			uncovered = append(uncovered, "these maps were not tried, since they have no terrain: "+words.Some(absent, 5))
		}
	}
	out, err = in.run(ctx, e, v, func(ctx context.Context, s *launch.Session, progress launch.Progress) (*launch.Tested, error) {
		return s.Test(ctx, v, units, maps, progress)
	})
	if err == nil {
		out.Uncovered = append(out.Uncovered, uncovered...)
	}
	return out, err
})

var PlayBisect = define(Info{
	Command: "play --bisect", Tool: "play_bisect", Group: Play, Effect: Replaces, StartsGame: true,
	Short:    "Find the add-on, or the pair, that stops the real game",
	Examples: []string{"play --bisect"},
}, func(ctx context.Context, e *Env, in Testing) (out TestOut, err error) {
	v, _, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	return in.run(ctx, e, v, func(ctx context.Context, s *launch.Session, progress launch.Progress) (*launch.Tested, error) {
		return s.Bisect(ctx, v, progress)
	})
})
