package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// usedProfiles has the computer player's profiles that some map leads to.
var usedProfiles = newFact(func(p *pass) map[vfs.Layer]bool {
	used := map[vfs.Layer]bool{p.FileFor(catalog.Text, game.AI, game.DefaultProfile).File: true}
	for _, d := range p.Winners(catalog.Map) {
		for _, s := range catalog.Schemas(d.Section) {
			used[p.ProfileOf(s).File] = true
		}
	}
	return used
})

// profileSubjects has the folded names that a weight or a limit can be for: units and categories.
var profileSubjects = newFact(func(p *pass) map[string]bool {
	subjects := map[string]bool{names.Fold(game.AllUnits): true}
	for _, d := range p.Winners(catalog.Unit) {
		subjects[names.Fold(d.Name)] = true
		for word := range strings.FieldsSeq(names.Fold(d.Unit().Category)) {
			subjects[word] = true
		}
	}
	return subjects
})

// profileFacts is what a profile's own text settles.
type profileFacts struct {
	long, odd []game.Command
	// firsts has the first sound line for each subject, and subjects the folded names in all lines.
	firsts   []game.Command
	subjects map[string]bool
}

func readProfile(p *pass, l vfs.Layer) (profileFacts, error) {
	return inspected(p, "profile", l, func(data []byte) profileFacts {
		facts, listed := profileFacts{subjects: map[string]bool{}}, map[string]bool{}
		for _, c := range game.ReadProfile(data) {
			name := names.Fold(c.Subject())
			facts.subjects[name] = true
			switch problem, _ := oddCommand(c); {
			case c.Length() > game.LongestCommand:
				facts.long = append(facts.long, c)
			case problem != "":
				facts.odd = append(facts.odd, c)
			case name != "" && !listed[name]:
				facts.firsts, listed[name] = append(facts.firsts, c), true
			}
		}
		return facts
	})
}

func computerProfiles(p *pass) {
	subjects := profileSubjects.of(p)
	inParts(p, p.Files(game.AI), func(p *pass, l vfs.Layer) {
		facts, err := readProfile(p, l)
		if err != nil && !isCorruption(err) {
			p.at(profileOdd, l, 0, "the file is not checked: "+err.Error(), "make it a readable text of a usual size")
		}
		for _, c := range facts.long {
			longCommand(p, l, c)
		}
		for _, c := range facts.odd {
			problem, fix := oddCommand(c)
			p.at(profileOdd, l, c.Line, problem, fix)
		}
		var unknown []game.Command
		for _, c := range facts.firsts {
			if !names.Lookup(subjects, c.Subject()) {
				unknown = append(unknown, c)
			}
		}
		if p.Partial {
			p.notChecked += len(unknown)
		} else {
			unknownSubjects(p, l, unknown)
		}
	})
}

func longCommand(p *pass, l vfs.Layer, c game.Command) {
	rule, message := profileBroken, fmt.Sprintf("the line has more than %d characters, so the game crashes as a battle starts", game.LongestCommand)
	if !p.Partial && !usedProfiles.of(p)[l] {
		rule, message = rule.as(Warning), message+"; no map names this profile yet"
	}
	p.at(rule, l, c.Line, message, "shorten it, or start a comment with # in place of //; a CR alone ends no line")
}

// oddCommand says what is wrong with a line, whatever units there are.
func oddCommand(c game.Command) (problem, fix string) {
	switch verb, number := c.Words[0], c.Word(2); {
	case c.Is(game.Plan) && len(c.Planned()) == 0:
		return "the plan names no difficulty, so the game skips the lines up to the next plan", "write any, or some of easy, medium and hard"
	case c.Is(game.Weight) || c.Is(game.Limit):
		if tdf.ParseFloat(number) == 0 && !strings.HasPrefix(strings.TrimLeft(number, "+-."), "0") {
			return fmt.Sprintf("no number follows %q, so the game takes 0", brief(verb+" "+c.Word(1))), "write one name and then one number"
		}
	case c.MeantVerb() != "":
		return fmt.Sprintf("the game knows no command %q, and skips the line", brief(verb)), "write " + c.MeantVerb()
	}
	return "", ""
}

// mostSlips is how many unknown names in one profile may be slips. With more, it is written for other units.
const mostSlips = 5

// unknownSubjects reports each slip once. The other names, which come by the hundred, share one note.
func unknownSubjects(p *pass, l vfs.Layer, commands []game.Command) {
	var slips []game.Command
	var leftovers []string
	for _, c := range commands {
		if isShipped(p, l, c.Subject()) {
			leftovers = append(leftovers, brief(c.Subject()))
		} else {
			slips = append(slips, c)
		}
	}
	for _, c := range slips {
		if len(slips) > mostSlips {
			leftovers = append(leftovers, brief(c.Subject()))
			continue
		}
		p.at(profileOdd, l, c.Line, brief(c.Subject())+" is no unit and no category, so the lines for it do nothing",
			didYouMean(p.nearest(shelf{kind: catalog.Unit}, c.Subject()), "remove them"))
	}
	if len(leftovers) > 0 {
		p.at(profileOdd.as(Note), l, 0, "some lines name no unit and no category, and do nothing", "correct or remove those for "+words.Some(leftovers, 10))
	}
}

// isShipped reports whether the base game's or a whole mod's copy of a profile has a line for a name.
func isShipped(p *pass, l vfs.Layer, name string) bool {
	return slices.ContainsFunc(p.FS.Layers(l.Path()), func(other vfs.Layer) bool {
		if !p.isBase(other.Source) && !p.isWholeMod(other.Source) {
			return false
		}
		facts, _ := readProfile(p, other) // a copy that does not read excuses nothing
		return names.Lookup(facts.subjects, name)
	})
}
