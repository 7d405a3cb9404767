package ai

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Setting is a weight or a limit that a profile is to give.
type Setting struct {
	// Verb is [game.Weight] or [game.Limit].
	Verb    string
	Subject string
	// Value is what a unit ends up with. The weight of a category is the percentage that its line multiplies by.
	Value        int
	Difficulties []string
}

// Subject returns the unit or category that a user means, as a line must spell it.
func (r *Roster) Subject(typed string) (string, error) {
	if units, isOwn := r.match(typed); isOwn {
		return r.units[units[0]].Name, nil
	} else if len(units) > 0 {
		return strings.ToUpper(typed), nil
	}
	d, err := r.cat.MatchOne(catalog.Unit, typed)
	if err != nil {
		return "", fmt.Errorf("%q is no category, and %w", typed, err)
	}
	if r.cat.Played(catalog.Unit, d.Name) == nil {
		return "", fmt.Errorf("the game drops %s, so a line for it would do nothing", d.Name)
	}
	return d.Name, nil
}

// Set returns the text of a profile with a setting made. All other lines stay as they are.
func (r *Roster) Set(text []byte, s Setting) ([]byte, error) {
	_, isOwn := r.match(s.Subject)
	if isOwn && s.Verb == game.Weight && s.Value > game.FullWeight {
		return nil, fmt.Errorf("a unit's weight is at most %d; to favour it, lower those of the others", game.FullWeight)
	}
	name, err := names.CodePage{}.Encode(s.Subject)
	if err != nil {
		return nil, err
	}
	if len(strings.Fields(name)) != 1 || strings.Contains(name, "#") {
		return nil, fmt.Errorf("a profile cannot name %q, since it is not one word", s.Subject)
	}
	// Difficulties that need the same change share it. Each change moves the lines, so the rest are worked out anew.
	for left := slices.Clone(s.Difficulties); len(left) > 0; {
		commands := game.ReadProfile(text)
		first := r.changeFor(commands, s, left[0])
		var alike []string
		left = slices.DeleteFunc(left, func(difficulty string) bool {
			isAlike := r.changeFor(commands, s, difficulty) == first
			if isAlike {
				alike = append(alike, difficulty)
			}
			return isAlike
		})
		if first.number != "" {
			text = first.make(text, commands, s.Verb+" "+name, alike)
		}
	}
	return text, nil
}

// change is what is done to a profile for one difficulty. With no number it is nothing.
type change struct {
	// at is the index of the command that gets the number if inPlace is set, and otherwise of the one before which a line is added.
	at      int
	inPlace bool
	number  string
}

func (r *Roster) changeFor(commands []game.Command, s Setting, difficulty string) change {
	units, isOwn := r.match(s.Subject)
	// weight is the unit's before the command at c.at.
	c, weight, firstCut := change{at: len(commands)}, game.FullWeight, 0
	planned := game.Difficulties
	for i, command := range commands {
		if command.Is(game.Plan) {
			planned = command.Planned()
		}
		if !slices.Contains(planned, difficulty) || !command.Is(game.Plan) && command.Subject() == "" {
			continue
		}
		if !c.inPlace {
			c.at = i + 1
		}
		if !command.Is(s.Verb) {
			continue
		}
		if names.Equal(command.Subject(), s.Subject) {
			c.at, c.inPlace = i, true
			if isOwn {
				break
			}
		} else if members, _ := r.match(command.Subject()); isOwn && slices.Contains(members, units[0]) {
			if weight == game.FullWeight {
				firstCut = i
			}
			weight = command.Apply(weight)
		}
	}
	switch {
	case s.Verb == game.Limit:
		c.number = strconv.Itoa(s.Value)
	case !isOwn:
		c.number = strconv.FormatFloat(float64(s.Value)/game.FullWeight, 'f', -1, 64)
	case c.inPlace && commands[c.at].Apply(weight) == s.Value:
	case weight == 0 && s.Value > 0:
		return change{at: firstCut, number: factor(game.FullWeight, s.Value)}
	default:
		c.number = factor(weight, s.Value)
	}
	if c.inPlace && commands[c.at].Word(2) == c.number {
		c.number = ""
	}
	return c
}

// factor returns the shortest number that takes one weight to another.
func factor(from, to int) string {
	if to == 0 {
		return "0"
	}
	for decimals := 0; ; decimals++ {
		// The game rounds down, so the exact quotient may fall short.
		for _, aim := range []float64{float64(to), float64(to) + 0.5} {
			text := strconv.FormatFloat(aim/float64(from), 'f', decimals, 64)
			if (game.Command{Words: []string{game.Weight, "", text}}).Apply(from) == to {
				return text
			}
		}
	}
}

// make carries the change out for some difficulties. start is a new line without its number.
func (c change) make(text []byte, commands []game.Command, start string, difficulties []string) []byte {
	planned := game.Difficulties
	for _, command := range commands[:c.at] {
		if command.Is(game.Plan) {
			planned = command.Planned()
		}
	}
	end := lineEnd(text)
	plan := func(difficulties []string) string {
		if len(difficulties) == len(game.Difficulties) {
			return game.Plan + " " + game.AnyDifficulty + end
		}
		return strings.Join(append([]string{game.Plan}, difficulties...), " ") + end
	}
	others := slices.DeleteFunc(slices.Clone(planned), func(difficulty string) bool { return slices.Contains(difficulties, difficulty) })
	isPlanned := len(others) == 0 && len(planned) == len(difficulties)
	if c.inPlace && isPlanned && len(commands[c.at].Words) > 2 {
		number := commands[c.at].Spans[2]
		return slices.Concat(text[:number.Start], []byte(c.number), text[number.End:])
	}
	from, to := 0, 0
	if c.inPlace {
		from, to = commands[c.at].Whole.Start, commands[c.at].Whole.End
	} else if c.at > 0 {
		from, to = commands[c.at-1].Whole.End, commands[c.at-1].Whole.End
	}
	lines := start + " " + c.number + end
	if !isPlanned {
		lines = plan(difficulties) + lines
		if c.inPlace {
			lines = plan(others) + string(ended(text[from:to], end)) + lines
		}
		if !startsAnew(commands, to) {
			lines += plan(planned)
		}
	}
	return slices.Concat(ended(text[:from], end), []byte(lines), text[to:])
}

// startsAnew reports whether no weight or limit comes between an offset and the next plan.
func startsAnew(commands []game.Command, offset int) bool {
	i := slices.IndexFunc(commands, func(c game.Command) bool { return c.Whole.Start >= offset && (c.Is(game.Plan) || c.Subject() != "") })
	return i < 0 || commands[i].Is(game.Plan)
}

func lineEnd(text []byte) string {
	if i := bytes.IndexByte(text, '\n'); i == 0 || i > 0 && text[i-1] != '\r' {
		return "\n"
	}
	return "\r\n"
}

// ended returns text with a line end after its last line.
func ended(text []byte, end string) []byte {
	if len(text) == 0 || text[len(text)-1] == '\n' {
		return text
	}
	return append(slices.Clip(text), end...)
}

// CopyLines returns the text of a profile in which each line for a unit is followed by the same for another.
func CopyLines(text []byte, unit, other string) []byte {
	var out []byte
	done, end := 0, lineEnd(text)
	for _, c := range game.ReadProfile(text) {
		if names.Equal(c.Subject(), unit) {
			out = ended(append(out, text[done:c.Whole.End]...), end)
			out = slices.Concat(out, text[c.Whole.Start:c.Spans[1].Start], []byte(other), text[c.Spans[1].End:c.Spans[len(c.Spans)-1].End], []byte(end))
			done = c.Whole.End
		}
	}
	return append(out, text[done:]...)
}

// OwnSettings returns the figures that a profile's own lines for a unit have settled.
func (r *Roster) OwnSettings(p Profile, unit string) (settings []Setting) {
	found := names.Lookup(r.byName, unit)
	if found == nil {
		return nil
	}
	for _, difficulty := range game.Difficulties {
		n := r.run(p, difficulty)
		for _, verb := range []string{game.Weight, game.Limit} {
			f := n.figures(verb)[found[0]]
			if f.lock == nil || f.lock.key != "" {
				continue
			}
			i := slices.IndexFunc(settings, func(s Setting) bool { return s.Verb == verb && s.Value == f.value })
			if i < 0 {
				i, settings = len(settings), append(settings, Setting{Verb: verb, Subject: unit, Value: f.value})
			}
			settings[i].Difficulties = append(settings[i].Difficulties, difficulty)
		}
	}
	return settings
}
