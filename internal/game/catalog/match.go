package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/words"
)

// Wildcard returns a test for whole texts, in which * stands for anything, ? for one character, and letter case does not count.
// Unlike a pattern for paths it takes slashes and brackets as they are, since titles hold those.
func Wildcard(typed string) func(string) bool {
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(typed, "?")))
	compiled, err := regexp.Compile("(?is)^" + expression + "$")
	if err != nil { // it is too long to be any name
		return func(string) bool { return false }
	}
	return compiled.MatchString
}

// Match returns the winning definitions that a user means: the one of that name, else those
// whose names match as a [Wildcard], else those whose titles do.
func (c *Catalog) Match(kind Kind, typed string) ([]*Def, error) {
	if d := c.Find(kind, typed); d != nil {
		return []*Def{d}, nil
	}
	matches := Wildcard(typed)
	found := slices.DeleteFunc(slices.Clone(c.Winners(kind)), func(d *Def) bool { return !matches(d.Name) })
	if len(found) == 0 && typed != "" {
		found = slices.DeleteFunc(slices.Clone(c.Winners(kind)), func(d *Def) bool { return !matches(d.Title()) })
	}
	if len(found) > 0 {
		return found, nil
	}
	if guess := c.didYouMean(typed, kind); guess != "" {
		return nil, fmt.Errorf("no %s is called %q%s", kind, typed, guess)
	}
	if c.Partial {
		return nil, fmt.Errorf("no %s is called %q; it is %s", kind, typed, Outside)
	}
	list := hint.Command("defs "+words.Plural(kind), "the table of "+words.Plural(kind))
	return nil, fmt.Errorf("no %s is called %q; %s lists them, and %s says why one may be missing", kind, typed, list, hint.Check)
}

// MatchOne is [Catalog.Match] where only one will do.
func (c *Catalog) MatchOne(kind Kind, typed string) (*Def, error) {
	found, err := c.Match(kind, typed)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("%q names more than one %s, such as %s and %s", typed, kind, found[0].Name, found[1].Name)
	}
	return found[0], nil
}

// Named is [Catalog.MatchOne] without patterns, for a name or a title that a change is aimed at.
func (c *Catalog) Named(kind Kind, typed string) (*Def, error) {
	if strings.ContainsAny(typed, "*?") && c.Find(kind, typed) == nil {
		return nil, fmt.Errorf("no %s is called %q; name one, without * or ?", kind, typed)
	}
	return c.MatchOne(kind, typed)
}

func (c *Catalog) didYouMean(typed string, kinds ...Kind) string {
	var known []string
	for _, kind := range kinds {
		for _, d := range c.Winners(kind) {
			known = append(known, d.Name, d.Title())
		}
	}
	return words.DidYouMean(typed, known)
}

// Unreadable names each file of a kind that does not read or parse, and so may define more than is known.
func (c *Catalog) Unreadable(kind Kind) []string {
	var list []string
	for _, doc := range c.Docs(kind) {
		if doc.Err != nil {
			list = append(list, fmt.Sprintf("%s: %v", Where(doc.File), doc.Err))
		}
	}
	return list
}
