// Package ai runs a profile of TA's computer player as the game does, says what it then builds, and changes profiles.
package ai

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// ErrKingdoms is the error for an install whose computer player goes by rules that are not known.
var ErrKingdoms = errors.New("only the computer player of Total Annihilation is known, and this install is Kingdoms")

// Roster is the units that a profile works on.
type Roster struct {
	cat *catalog.Catalog
	// units are in the game's order, which is by name.
	units []*catalog.Def
	// byName and byCategory lead from folded words to indexes into units.
	byName, byCategory map[string][]int
	downloadable       map[*catalog.Def]bool
}

// NewRoster lists the units that the game keeps.
func NewRoster(c *catalog.Catalog) *Roster {
	r := &Roster{cat: c, units: c.AllPlayed(catalog.Unit), byName: map[string][]int{}, byCategory: map[string][]int{}, downloadable: map[*catalog.Def]bool{}}
	slices.SortFunc(r.units, func(a, b *catalog.Def) int { return names.Compare(a.Name, b.Name) })
	for i, d := range r.units {
		r.byName[names.Fold(d.Name)] = []int{i}
		r.downloadable[d] = d.Section.Flag("Downloadable")
		for _, word := range append(d.Unit().Categories(), game.AllUnits) {
			if members := r.byCategory[names.Fold(word)]; len(members) == 0 || members[len(members)-1] != i {
				r.byCategory[names.Fold(word)] = append(members, i)
			}
		}
	}
	for _, doc := range c.Downloads() {
		if entries := doc.Text.Sections; len(entries) > 0 {
			r.downloadable[c.Played(catalog.Unit, entries[0].Value("UNITNAME"))] = true
		}
	}
	return r
}

// match returns the units that a line's subject means, and whether it is one unit's own name.
func (r *Roster) match(subject string) (units []int, isOwn bool) {
	if own := names.Lookup(r.byName, subject); own != nil {
		return own, true
	}
	return names.Lookup(r.byCategory, subject), false
}

// Profile is a file of the game's ai folder.
type Profile struct {
	File     vfs.Layer
	Commands []game.Command
}

// Name returns what a map calls the profile.
func (p Profile) Name() string { return names.Stem(p.File.Name()) }

// Names reports whether a weight or a limit is for a unit or category of that name.
func (p Profile) Names(subject string) bool {
	return slices.ContainsFunc(p.Commands, func(c game.Command) bool { return names.Equal(c.Subject(), subject) })
}

// Read reads a profile. Do not change the result.
func Read(c *catalog.Catalog, l vfs.Layer) (Profile, error) {
	commands, err := filememo.Try(c.Memo, "ai profile", l, func() (commands []game.Command, _ error) {
		err := c.Read(l, func(data []byte) error {
			commands = game.ReadProfile(data)
			return nil
		})
		return commands, err
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", catalog.Where(l), err)
	}
	return Profile{File: l, Commands: commands}, err
}

// Files lists the profiles by name. An empty file counts as missing.
func Files(c *catalog.Catalog) []vfs.Layer {
	files := slices.DeleteFunc(slices.Clone(c.Files(game.AI)), func(l vfs.Layer) bool { return l.Size() == 0 })
	slices.SortFunc(files, func(a, b vfs.Layer) int { return names.Compare(a.Name(), b.Name()) })
	return files
}

// Find returns the profile that a user has named, or whose path that is.
func Find(c *catalog.Catalog, typed string) (vfs.Layer, error) {
	if c.Kingdoms() {
		return vfs.Layer{}, ErrKingdoms
	}
	var known []string
	for _, l := range Files(c) {
		known = append(known, names.Stem(l.Name()))
		if slices.ContainsFunc([]string{names.Stem(l.Name()), l.Name(), l.Path()}, func(name string) bool { return names.Equal(name, names.Clean(typed)) }) {
			return l, nil
		}
	}
	if len(known) == 0 {
		return vfs.Layer{}, fmt.Errorf("there is no profile for the computer player: %s has no .txt file", game.AI.Name(c.FS.Profile()))
	}
	return vfs.Layer{}, fmt.Errorf("no profile is called %q; use one of %s", typed, words.Some(known, 40))
}

// line is a command as it runs.
type line struct {
	game.Command
	file vfs.Layer
	// key is set if the command is the value of a unit's key.
	key string
	// counts is set if the outcome may be another without the line.
	counts bool
	// lockedBy is a line for whose sake it passed over a unit, and replacedBy one that set a limit again.
	lockedBy, replacedBy *line
	// reached is set if it got to any unit that was not locked.
	reached bool
}

// figure is a unit's weight or its limit.
type figure struct {
	value int
	// steps are the lines that have changed it. A unit's own line locks it, and is among them in any case.
	steps []*line
	lock  *line
}

// run is a profile that has been run for one difficulty.
type run struct {
	*Roster
	difficulty      string
	weights, limits []figure
	// lines are those that have run.
	lines []*line
	// skipping is set while the latest plan is for other difficulties.
	skipping bool
}

func (r *Roster) run(p Profile, difficulty string) *run {
	n := &run{
		Roster: r, difficulty: difficulty,
		weights: slices.Repeat([]figure{{value: game.FullWeight}}, len(r.units)), limits: slices.Repeat([]figure{{value: game.NoLimit}}, len(r.units)),
	}
	for _, c := range p.Commands {
		if l := (&line{Command: c, file: p.File}); n.do(l) {
			n.lines = append(n.lines, l)
		}
	}
	n.ownLines()
	return n
}

// ownLines runs the line in each downloadable unit's file: once if its weight is not locked, and again if its limit is not.
func (n *run) ownLines() {
	own := make([]*line, len(n.units))
	for i, d := range n.units {
		if n.downloadable[d] {
			own[i] = lineIn(d, game.OwnLine)
		}
		if own[i] != nil {
			n.lines = append(n.lines, own[i])
		}
	}
	for _, figures := range [][]figure{n.weights, n.limits} {
		n.skipping = false
		for i, l := range own {
			switch lock := figures[i].lock; {
			case l == nil:
			case lock != nil:
				l.lockedBy, lock.counts = lock, true
			default:
				n.do(l)
			}
		}
	}
}

// lineIn returns the command in a key of a unit, or nil.
func lineIn(unit *catalog.Def, key string) *line {
	raw, _ := names.CodePage{}.Encode(game.UnitKeys.Find(key).Text(unit.Section)) // it was decoded from there
	commands := game.ReadProfile([]byte(raw))
	if len(commands) == 0 {
		return nil
	}
	commands[0].Line = unit.LineOf(key)
	return &line{Command: commands[0], file: unit.Doc.File, key: key}
}

// do runs a line, and reports whether it is a weight or a limit that is meant for the difficulty.
func (n *run) do(l *line) bool {
	if l.Is(game.Plan) {
		n.skipping = !slices.Contains(l.Planned(), n.difficulty)
	}
	if n.skipping || l.Subject() == "" {
		return false
	}
	units, isOwn := n.match(l.Subject())
	figures := n.figures(l.Word(0))
	for _, i := range units {
		figures[i].apply(l, isOwn)
	}
	return true
}

func (n *run) figures(verb string) []figure {
	if names.Equal(verb, game.Limit) {
		return n.limits
	}
	return n.weights
}

func (f *figure) apply(l *line, isOwn bool) {
	next := l.Apply(f.value)
	if f.lock != nil {
		l.lockedBy = f.lock
		f.lock.counts = f.lock.counts || next != f.value
		return
	}
	l.reached = true
	if isOwn {
		f.lock = l
	}
	switch {
	case l.Is(game.Limit):
		for _, earlier := range f.steps {
			earlier.replacedBy = l
		}
		f.steps = append(f.steps[:0], l)
	case next != f.value || isOwn:
		f.steps = append(f.steps, l)
		l.counts = l.counts || next != f.value
	}
	f.value = next
}

// decider returns the last line that had a say, or nil.
func (f *figure) decider() *line {
	if len(f.steps) == 0 {
		return nil
	}
	return f.steps[len(f.steps)-1]
}
