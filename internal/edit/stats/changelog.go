package stats

import (
	"context"
	"io/fs"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/vfs"
)

// DefChange is a definition that is added, removed or changed.
type DefChange struct {
	Kind catalog.Kind `json:"kind"`
	Name string       `json:"name"`
	// Label is the title that players see, with the name if the title alone does not tell.
	Label  string `json:"label"`
	Change string `json:"change"` // as in [compare.Change]
	// Fields is empty unless the definition is on both sides.
	Fields []FieldChange `json:"fields"`

	pair pair
}

// Changelog is how the definitions of two installs differ, by kind and name.
type Changelog struct {
	Definitions []DefChange `json:"definitions"`
	Added       int         `json:"added"`
	Removed     int         `json:"removed"`
	Changed     int         `json:"changed"`
	Unchanged   int         `json:"unchanged"`
	// Problems says what could not be read, whose definitions may wrongly count as added or removed.
	Problems []string `json:"problems"`

	sides [2]*catalog.Catalog
	// picked holds all that the patterns pick, changed or not. whole is set if there were no patterns.
	picked []pair
	whole  bool
	labels map[catalog.Kind]func(Row) string
}

// Diff compares the definitions of two loadouts, each read as its own engine would.
// Patterns, if any, pick definitions by their names or by their files' paths.
func Diff(ctx context.Context, before, after *loadout.Loadout, patterns ...string) (*Changelog, error) {
	var sides [2]*catalog.Catalog
	var problems []string
	for i, side := range []*loadout.Loadout{before, after} {
		v, err := asMeant(ctx, side)
		if err != nil {
			return nil, err
		}
		defer v.Close()
		if sides[i], err = v.Catalog(); err != nil {
			return nil, err
		}
		for _, problem := range v.FS.Problems() {
			problems = append(problems, problem.Error())
		}
		for _, doubt := range v.Doubts() {
			if doubt.Grave {
				problems = append(problems, v.Spec.Install.Path+": "+doubt.Problem)
			}
		}
	}
	log, err := NewChangelog(sides[0], sides[1], patterns...)
	if err != nil {
		return nil, err
	}
	log.Problems = append(log.Problems, problems...)
	return log, nil
}

// asMeant returns the loadout to read for one side of a comparison. A mod by itself has no program to say which engine it is for,
// so where the usual folder of units, weapons, pictures or menus holds none, a folder of a like name stands in.
func asMeant(ctx context.Context, v *loadout.Loadout) (*loadout.Loadout, error) {
	if v.FS.Profile().Engine == vfs.Kingdoms || install.HoldsGame(v.FS.Dir()) {
		return v, nil
	}
	profile := *v.FS.Profile()
	profile.Folders.Units = folderInUse(v.FS, game.Units, "unit")
	profile.Folders.Weapons = folderInUse(v.FS, game.Weapons, "weapon")
	profile.Folders.UnitPics = folderInUse(v.FS, game.UnitPics, "unitpic")
	profile.Folders.GUIs = folderInUse(v.FS, game.GUIs, "gui")
	profile.Folders.Download = folderInUse(v.FS, game.Downloads, "download")
	if profile.Folders == v.FS.Profile().Folders {
		return v, nil
	}
	spec := v.Spec
	spec.Install.Game, spec.Profile = "", &profile
	return v.Derive(ctx, spec)
}

func folderInUse(f *vfs.FS, folder *game.Folder, prefix string) string {
	usual := folder.Name(f.Profile())
	holdsAny := func(dir string) bool {
		return slices.ContainsFunc(f.List(dir, false), func(l vfs.Layer) bool { return names.Ext(l.Name()) == folder.Ext(f.Profile()) })
	}
	if holdsAny(usual) {
		return usual
	}
	tops, _ := fs.ReadDir(f, ".") // an install's top can always be listed
	for _, top := range tops {
		if top.IsDir() && names.HasPrefix(top.Name(), prefix) && holdsAny(top.Name()) {
			return top.Name()
		}
	}
	return usual
}

// pair is the two sides of one name. A side that lacks it has no Def.
type pair struct{ before, after Row }

func (p pair) latest() Row {
	if p.after.Def != nil {
		return p.after
	}
	return p.before
}

func (p pair) matches(wanted pattern.Pattern) bool {
	return slices.ContainsFunc([]Row{p.before, p.after}, func(r Row) bool {
		return r.Def != nil && (wanted.Match(r.Def.Doc.File.Path()) || wanted.Match(r.Name))
	})
}

func pairs(before, after *catalog.Catalog, kind catalog.Kind) []pair {
	var list []pair
	for _, r := range Rows(after, kind) {
		old, _ := RowOf(before, kind, r.Name)
		list = append(list, pair{before: old, after: r})
	}
	for _, r := range Rows(before, kind) {
		if after.Find(kind, r.Name) == nil {
			list = append(list, pair{before: r})
		}
	}
	slices.SortFunc(list, func(a, b pair) int { return names.Compare(a.latest().Name, b.latest().Name) })
	return list
}

// NewChangelog is [Diff] for definitions that are loaded.
func NewChangelog(before, after *catalog.Catalog, patterns ...string) (*Changelog, error) {
	log := &Changelog{
		Definitions: []DefChange{}, Problems: []string{},
		sides: [2]*catalog.Catalog{before, after}, whole: len(patterns) == 0, labels: map[catalog.Kind]func(Row) string{},
	}
	var all []pair
	for _, kind := range catalog.Kinds {
		var rows []Row
		for _, p := range pairs(before, after, kind) {
			all, rows = append(all, p), append(rows, p.latest())
		}
		log.labels[kind] = Labels(rows)
		log.Problems = slices.Concat(log.Problems, before.Unreadable(kind), after.Unreadable(kind))
	}
	slices.Sort(log.Problems)
	log.Problems = append([]string{}, slices.Compact(log.Problems)...)
	var err error
	if log.picked, err = pick(all, patterns); err != nil {
		return nil, err
	}
	for _, p := range log.picked {
		log.add(p)
	}
	return log, nil
}

func pick(all []pair, patterns []string) ([]pair, error) {
	if len(patterns) == 0 {
		return all, nil
	}
	var wanted []pattern.Pattern
	for _, typed := range patterns {
		one := pattern.New(typed)
		if !slices.ContainsFunc(all, func(p pair) bool { return p.matches(one) }) {
			return nil, &pattern.NoMatchError{Pattern: typed}
		}
		wanted = append(wanted, one)
	}
	return slices.DeleteFunc(slices.Clone(all), func(p pair) bool { return !slices.ContainsFunc(wanted, p.matches) }), nil
}

func (log *Changelog) label(r Row) string { return log.labels[r.Def.Kind](r) }

func (log *Changelog) add(p pair) {
	r := p.latest()
	c := DefChange{Kind: r.Def.Kind, Name: r.Name, Label: log.label(r), Fields: []FieldChange{}, pair: p}
	switch {
	case p.before.Def == nil:
		c.Change = compare.Added
		log.Added++
	case p.after.Def == nil:
		c.Change = compare.Removed
		log.Removed++
	default:
		c.Change, c.Fields = compare.Changed, Compare(p.before, p.after)
		if len(c.Fields) == 0 {
			log.Unchanged++
			return
		}
		log.Changed++
	}
	log.Definitions = append(log.Definitions, c)
}
