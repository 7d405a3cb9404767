package ai

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Line is a line of a profile, or a key of a unit that holds one.
type Line struct {
	Source string `json:"source"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
}

func (l Line) String() string { return fmt.Sprintf("%s:%d", l.Path, l.Line) }

func (l *line) place() Line {
	text := strings.Join(l.Words, " ")
	if l.key != "" {
		text = l.key + "=" + text
	}
	return Line{Source: l.file.Source.Name, Path: l.file.Path(), Line: l.Line, Text: text}
}

// Unit is what a unit ends up with.
type Unit struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Weight int    `json:"weight"`
	// Limit is -1 for none.
	Limit int `json:"limit"`
	// WeightLines have each had a say in the weight, and the last has decided it.
	WeightLines []Line `json:"weight_lines,omitempty"`
	LimitLine   *Line  `json:"limit_line,omitempty"`
	// BuiltBy lists the builders that can draw it in a skirmish. Never says why there are none. With no base game, both may be empty.
	BuiltBy []string `json:"built_by,omitempty"`
	Never   string   `json:"never,omitempty"`
	// Downloadable is set if the computer player does not build it in a campaign.
	Downloadable bool `json:"downloadable,omitempty"`
}

// WeightLine returns the line that has decided the weight, or nil.
func (u Unit) WeightLine() *Line {
	if len(u.WeightLines) == 0 {
		return nil
	}
	return &u.WeightLines[len(u.WeightLines)-1]
}

// Idle is a line that does nothing.
type Idle struct {
	Line
	Why string `json:"why"`

	subject string
}

// Report is what a profile comes to at one difficulty.
type Report struct {
	Profile    string    `json:"profile"`
	Source     string    `json:"source"`
	Path       string    `json:"path"`
	Difficulty string    `json:"difficulty"`
	Units      []Unit    `json:"units"`
	Builders   []Builder `json:"builders"`
	// Idle has the lines that do nothing at this difficulty, and those for others that never can.
	Idle []Idle `json:"idle"`
	// NotChecked counts the lines that may be for units of a base game that is absent.
	NotChecked int `json:"not_checked"`
}

// Report runs a profile.
func (r *Roster) Report(p Profile, difficulty string) *Report {
	n := r.run(p, difficulty)
	report := &Report{Profile: p.Name(), Source: p.File.Source.Name, Path: p.File.Path(), Difficulty: difficulty, Units: []Unit{}, Builders: []Builder{}, Idle: []Idle{}}
	for i, prospect := range n.prospects() {
		report.Units = append(report.Units, n.describe(i, prospect))
		if d := r.units[i]; len(r.products(d)) > 0 {
			report.Builders = append(report.Builders, Builder{Name: d.Name, Products: n.odds(d)})
		}
	}
	n.findIdle(p, report)
	return report
}

// Narrow keeps only what is about some units.
func (r *Report) Narrow(units []*catalog.Def) {
	wanted := map[string]bool{}
	for _, d := range units {
		wanted[names.Fold(d.Name)] = true
	}
	r.Units = slices.DeleteFunc(r.Units, func(u Unit) bool { return !names.Lookup(wanted, u.Name) })
	r.Builders = slices.DeleteFunc(r.Builders, func(b Builder) bool { return !names.Lookup(wanted, b.Name) })
	r.Idle = slices.DeleteFunc(r.Idle, func(i Idle) bool { return !names.Lookup(wanted, i.subject) })
}

func (n *run) describe(i int, p prospect) Unit {
	d := n.units[i]
	u := Unit{
		Name: d.Name, Title: d.Title(), Weight: n.weights[i].value, Limit: n.limits[i].value,
		BuiltBy: p.builders, Never: n.whyNot(i, p), Downloadable: n.downloadable[d],
	}
	for _, l := range n.weights[i].steps {
		u.WeightLines = append(u.WeightLines, l.place())
	}
	if l := n.limits[i].decider(); l != nil {
		u.LimitLine = new(l.place())
	}
	return u
}

// Unit runs a profile for what one unit ends up with. It reports false if the game has no such unit.
func (r *Roster) Unit(p Profile, difficulty, name string) (Unit, bool) {
	found := names.Lookup(r.byName, name)
	if found == nil {
		return Unit{}, false
	}
	n := r.run(p, difficulty)
	return n.describe(found[0], n.prospects()[found[0]]), true
}

func (n *run) findIdle(p Profile, report *Report) {
	add := func(l *line, why string) {
		if why != "" {
			report.Idle = append(report.Idle, Idle{Line: l.place(), Why: why, subject: l.Subject()})
		}
	}
	for _, limit := range n.limits {
		if l := limit.decider(); l != nil {
			l.counts = true
		}
	}
	planned := game.Difficulties
	for _, c := range p.Commands {
		l := &line{Command: c, file: p.File}
		switch units, _ := n.match(c.Subject()); {
		case c.Is(game.Plan):
			planned = c.Planned()
		case c.Subject() == "":
			add(l, notACommand(c))
		case len(planned) == 0:
			add(l, "the plan above it names no difficulty")
		case len(units) == 0 && n.cat.Partial:
			report.NotChecked++
		case len(units) == 0:
			add(l, n.whyUnknown(c.Subject()))
		}
	}
	for _, l := range n.lines {
		switch units, isOwn := n.match(l.Subject()); {
		case len(units) == 0 && l.key != "" && !n.cat.Partial:
			add(l, cmp.Or(notACommand(l.Command), n.whyUnknown(l.Subject())))
		// A category may have more units in a base game that is absent.
		case len(units) > 0 && (isOwn || !n.cat.Partial):
			add(l, l.whyIdle())
		}
	}
	for _, d := range n.units {
		if l := lineIn(d, game.OwnLine); l != nil && !n.downloadable[d] {
			add(l, "the game runs it only for a unit that is Downloadable")
		}
		if l := lineIn(d, game.UnrunLine); l != nil {
			add(l, "the game never runs "+game.UnrunLine+"; a limit works in "+game.OwnLine)
		}
	}
	inProfile := func(i Idle) bool { return i.Path == p.File.Path() }
	slices.SortStableFunc(report.Idle, func(a, b Idle) int {
		switch {
		case inProfile(a) && inProfile(b):
			return a.Line.Line - b.Line.Line
		case inProfile(a):
			return -1
		case inProfile(b):
			return 1
		}
		return names.Compare(a.Path, b.Path)
	})
}

// notACommand says what is wrong with a line that has no subject, unless it may be meant as a remark or for the console.
func notACommand(c game.Command) string {
	if c.Subject() != "" {
		return ""
	}
	if verb := c.MeantVerb(); verb != "" {
		return fmt.Sprintf("the game knows no command %q; write %s", c.Word(0), verb)
	}
	if c.Is(game.Weight) || c.Is(game.Limit) {
		return "it names nothing"
	}
	return ""
}

func (r *Roster) whyUnknown(subject string) string {
	switch {
	case subject == "":
		return "it is no weight and no limit"
	case r.cat.Find(catalog.Unit, subject) != nil:
		return "the game drops the unit " + subject
	}
	return subject + " is no unit and no category"
}

func (l *line) whyIdle() string {
	switch {
	case l.counts:
		return ""
	case !l.reached && l.lockedBy != nil:
		return fmt.Sprintf("a unit's own line is final, and %s comes first", l.lockedBy.place())
	case !l.reached:
		return "the plan before it is for other difficulties"
	case l.replacedBy != nil:
		return fmt.Sprintf("later lines set each of its limits again, such as %s", l.replacedBy.place())
	case l.Apply(game.FullWeight/2) > game.FullWeight/2:
		return fmt.Sprintf("it changes no weight: none goes above %d, and 0 stays 0", game.FullWeight)
	}
	return "it changes no weight"
}

// ParseDifficulty reads one of [game.Difficulties].
func ParseDifficulty(typed string) (string, error) {
	difficulty := names.Fold(strings.TrimSpace(typed))
	if !slices.Contains(game.Difficulties, difficulty) {
		return "", fmt.Errorf("there is no difficulty %q; use %s", typed, words.Some(game.Difficulties, len(game.Difficulties)))
	}
	return difficulty, nil
}

// ParseDifficulties returns some of [game.Difficulties] in their order, or all if none is typed.
func ParseDifficulties(typed []string) ([]string, error) {
	chosen := map[string]bool{}
	for _, word := range typed {
		difficulty, err := ParseDifficulty(word)
		if err != nil {
			return nil, err
		}
		chosen[difficulty] = true
	}
	return slices.DeleteFunc(slices.Clone(game.Difficulties), func(d string) bool { return len(chosen) > 0 && !chosen[d] }), nil
}

// Summary is a profile in a list of them.
type Summary struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	Path   string `json:"path"`
	// Lines counts its weights and limits, Unknown those that name nothing, and Maps the maps that lead to it.
	Lines   int `json:"lines"`
	Unknown int `json:"unknown"`
	Maps    int `json:"maps"`
}

// List sums up every profile. With no base game, no line counts as unknown.
func (r *Roster) List() ([]Summary, error) {
	maps := map[string]int{}
	for _, d := range r.cat.Winners(catalog.Map) {
		var paths []string
		for _, s := range catalog.Schemas(d.Section) {
			paths = append(paths, r.cat.ProfileOf(s).Name)
		}
		for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
			maps[path]++
		}
	}
	list := []Summary{}
	for _, l := range Files(r.cat) {
		p, err := Read(r.cat, l)
		if err != nil {
			return nil, err
		}
		s := Summary{Name: p.Name(), Source: l.Source.Name, Path: l.Path(), Maps: maps[l.Path()]}
		for _, c := range p.Commands {
			if c.Subject() == "" {
				continue
			}
			s.Lines++
			if units, _ := r.match(c.Subject()); len(units) == 0 && !r.cat.Partial {
				s.Unknown++
			}
		}
		list = append(list, s)
	}
	return list, nil
}
