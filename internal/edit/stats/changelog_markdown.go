package stats

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/compare"
)

// mostUnits is how many units a line names before it counts the rest.
const mostUnits = 12

var (
	// markup also breaks up what would become a link.
	markup    = memo.Regexp("[\\\\`*_\\[\\]<>&~|@#$]|:/|(?i:www)\\.")
	listStart = memo.Regexp(`^(\d*)([-+.)])`)
)

func escapeMarkdown(text string) string {
	return markup().ReplaceAllStringFunc(names.Printable(text), func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
}

// notes is Markdown in the making. Whatever goes in is taken as text.
type notes struct {
	lines   []string
	heading string
}

// add writes an item under a heading. It has a list of its own unless there is just one phrase.
func (n *notes) add(heading, label, aside string, phrases ...string) {
	if heading != n.heading {
		if len(n.lines) > 0 {
			n.lines = append(n.lines, "")
		}
		n.lines, n.heading = append(n.lines, "## "+heading, ""), heading
	}
	item := "- **" + escapeMarkdown(label) + "**"
	if aside != "" {
		item += ", " + escapeMarkdown(aside)
	}
	if len(phrases) == 1 {
		n.lines = append(n.lines, item+": "+escapeMarkdown(phrases[0]))
		return
	}
	n.lines = append(n.lines, item)
	for _, phrase := range phrases {
		n.lines = append(n.lines, "  - "+listStart().ReplaceAllString(escapeMarkdown(phrase), `$1\$2`))
	}
}

// writer words a changelog for players.
type writer struct {
	*Changelog
	notes notes
	users map[*catalog.Catalog]map[catalog.Kind]map[string]Users
}

// Markdown returns the lines of release notes for players. With rest, the definitions
// are followed by build menus, scripts and art; a file that does not read joins the Problems.
func (log *Changelog) Markdown(ctx context.Context, rest bool) ([]string, error) {
	w := &writer{Changelog: log, users: map[*catalog.Catalog]map[catalog.Kind]map[string]Users{}}
	for _, c := range log.sides {
		w.users[c] = map[catalog.Kind]map[string]Users{catalog.Weapon: UsersOf(c, catalog.Weapon), catalog.Feature: UsersOf(c, catalog.Feature)}
	}
	for _, c := range log.Definitions {
		if phrases := w.phrases(c); len(phrases) > 0 {
			w.notes.add(Heading(c.Kind), c.Label, w.owners(c.pair.latest()), phrases...)
		}
	}
	if !rest {
		return w.notes.lines, nil
	}
	w.menus()
	err := w.files(ctx)
	return w.notes.lines, err
}

func (w *writer) usersOf(r Row) Users { return names.Lookup(w.users[r.cat][r.Def.Kind], r.Name) }

func (w *writer) labelsOf(rows []Row) []string {
	labels := make([]string, len(rows))
	for i, r := range rows {
		labels[i] = w.label(r)
	}
	return labels
}

// owners names the units of a weapon or a wreck.
func (w *writer) owners(r Row) string {
	users, dying := w.usersOf(r), "explosion of "
	if r.Def.Kind == catalog.Feature {
		dying = "wreck of "
	}
	var parts []string
	if len(users.Firing) > 0 {
		parts = append(parts, "fired by "+words.Some(w.labelsOf(users.Firing), mostUnits))
	}
	if len(users.Dying) > 0 {
		parts = append(parts, dying+words.Some(w.labelsOf(users.Dying), mostUnits))
	}
	return strings.Join(parts, "; ")
}

func (w *writer) phrases(c DefChange) []string {
	if c.Change != compare.Changed {
		return []string{c.Change}
	}
	// A weapon may list hundreds of units with one damage, so equal steps share a phrase.
	var phrases, steps []string
	victims := map[string][]string{}
	for _, f := range c.Fields {
		if k := c.pair.after.cat.Keys(c.Kind).Find(f.Key); k != nil && k.Unread && names.Lookup(plainNames[c.Kind], k.Name) == "" {
			continue // no player can tell
		}
		unit, isDamage := cutDamage(f.Key)
		if !isDamage || c.Kind != catalog.Weapon || names.Equal(unit, game.DefaultDamage.Name) {
			phrases = append(phrases, w.phrase(c.pair, f))
			continue
		}
		step := strconv.Itoa(c.pair.before.Def.Damage(unit)) + " → " + strconv.Itoa(c.pair.after.Def.Damage(unit))
		if victims[step] == nil {
			steps = append(steps, step)
		}
		victims[step] = append(victims[step], w.titled(c.pair.after.cat, catalog.Unit, unit))
	}
	for _, step := range steps {
		phrases = append(phrases, fmt.Sprintf("Damage %s against %s", step, words.Some(victims[step], mostUnits)))
	}
	return phrases
}

// titled returns the label of a definition, or the name if there is none.
func (w *writer) titled(c *catalog.Catalog, kind catalog.Kind, name string) string {
	if r, ok := RowOf(c, kind, name); ok {
		return w.label(r)
	}
	return name
}

func (w *writer) phrase(p pair, f FieldChange) string {
	kind := p.after.Def.Kind
	name, before, after, measure := PlainName(kind, f.Key), f.Before, f.After, ""
	k := p.after.cat.Keys(kind).Find(f.Key)
	switch {
	case kind == catalog.Weapon && names.Equal(f.Key, game.DamageSection+"/"+game.DefaultDamage.Name):
		before, after = strconv.Itoa(p.before.Def.Damage("")), strconv.Itoa(p.after.Def.Damage(""))
	case k == nil:
	case k.Name == "YardMap":
		return name + " changed"
	case k.Name == "Category" && kind == catalog.Unit:
		return name + ": " + addedAndRemoved(strings.Fields(before), strings.Fields(after))
	case k.Numeric():
		// The values are those that the game reads, so a key that is absent has its default.
		column := keyColumn(k.Name, k)
		before, after, measure = column.Plain(cellOf(k, p.before.Def.Section)), column.Plain(cellOf(k, p.after.Def.Section)), k.Measure
	case k.Target == catalog.Weapon || k.Target == catalog.Feature:
		before, after = w.titled(p.before.cat, k.Target, before), w.titled(p.after.cat, k.Target, after)
	case k.Localized:
		if language := f.Key[:len(f.Key)-len(k.Name)]; language != "" {
			name = PlainName(kind, k.Name) + " in " + language
		}
		before, after = "“"+before+"”", "“"+after+"”"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s → %s %s", name, orNone(before), orNone(after), measure))
}

// addedAndRemoved words how two lists of names differ, and is empty if they do not.
func addedAndRemoved(before, after []string) string {
	var parts []string
	if added := missingFrom(before, after); len(added) > 0 {
		parts = append(parts, "added "+strings.Join(added, ", "))
	}
	if removed := missingFrom(after, before); len(removed) > 0 {
		parts = append(parts, "removed "+strings.Join(removed, ", "))
	}
	return strings.Join(parts, "; ")
}

func missingFrom(list, wanted []string) (missing []string) {
	have := map[string]bool{}
	for _, name := range list {
		have[names.Fold(name)] = true
	}
	for _, name := range wanted {
		if !have[names.Fold(name)] {
			have[names.Fold(name)], missing = true, append(missing, name)
		}
	}
	return missing
}

// menus says what each builder of both sides has gained and lost.
func (w *writer) menus() {
	// A product goes by one label on both sides, though its title may have changed.
	products := func(r Row) (labels []string) {
		for _, product := range r.Builds() {
			if now, ok := RowOf(w.sides[1], catalog.Unit, product.Name); ok {
				product = now
			}
			labels = append(labels, w.label(product))
		}
		return labels
	}
	for _, p := range w.picked {
		if p.before.Def == nil || p.after.Def == nil || p.after.Def.Kind != catalog.Unit {
			continue
		}
		if change := addedAndRemoved(products(p.before), products(p.after)); change != "" {
			w.notes.add("Build menus", w.label(p.after), "", change)
		}
	}
}
