package project

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
)

// Kept is a source that gives nothing until it is edited.
type Kept struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// Adopt fills in f so that the tree, converted strictly and with no file, builds what it ships today. It returns how
// many sources give their scripts, and the sources that it has set aside. In an unpacked archive, no source gives anything new.
// In a folder, art does if nothing else gives its file and isNamed says that a definition needs that.
func (t *Tree) Adopt(ctx context.Context, f *File, unpacked bool, isNamed func(path string) bool) (matched int, kept []Kept, err error) {
	s := t.sources
	// A tree with compiled scripts, and no sign of hapi, is one that was packed as it is.
	asItIs := unpacked || slices.ContainsFunc(s.files, func(f source) bool { return script.IsCompiled(f.path) }) && !slices.Contains(s.left, IgnoreFile)
	fits, err := t.fitAll(ctx, script.Settings{}, nil)
	if err != nil {
		return 0, nil, err
	}
	// Many scripts would fit several settings, and those need not be listed.
	usual := commonest(fits)
	if fits, err = t.fitAll(ctx, usual, fits); err != nil {
		return 0, nil, err
	}
	groups := map[script.Settings][]string{}
	isPart := partsOfOthers(s, t.jobs, t.products)
	for i, j := range t.jobs {
		why := ""
		switch fit := fits[i]; {
		case fit != nil && fit.why == "":
			groups[fit.Settings] = append(groups[fit.Settings], keyOf(j.source))
			matched++
		case fit != nil:
			why = fit.why
		case j.convert != nil && !unpacked && !t.products[i].failed && t.isOnlySourceOf(j) && isNamed(j.target):
		case !isPart[i] || j.convert != nil && asItIs || !t.isIncludedByAMatch(j, fits):
			why = t.whyUnbuilt(j, t.products[i], asItIs, unpacked, isPart[i])
		}
		if why != "" {
			f.Kept[j.source] = t.runner.fingerprint(newProduct(), j.files())
			kept = append(kept, Kept{Path: j.source, Why: why})
		}
	}
	f.setScripts(usual, groups)
	return matched, kept, nil
}

// AdoptAlone adds to f the scripts that fail in t, which was converted with f and no install.
func (t *Tree) AdoptAlone(f *File) {
	for i, j := range t.jobs {
		if _, isPair := t.sources.byFolded[names.Fold(j.target)]; isPair && j.convert == nil && t.products[i].failed {
			f.NeedsGame[j.source] = t.runner.fingerprint(newProduct(), t.runner.partsOf(j))
		}
	}
}

// fit is how a source gives the script beside it, or why it does not.
type fit struct {
	script.Settings
	why string
}

// fitAll returns nil for each job that has no script beside it. Of earlier fits, it looks again at those with other settings.
func (t *Tree) fitAll(ctx context.Context, preferred script.Settings, earlier []*fit) ([]*fit, error) {
	return parallel.Map(ctx, len(t.jobs), func(i int) *fit {
		j := t.jobs[i]
		if earlier != nil && (earlier[i] == nil || earlier[i].why != "" || earlier[i].Settings == preferred) {
			return earlier[i]
		}
		shipped, isPair := t.sources.byFolded[names.Fold(j.target)]
		if j.convert != nil || !isPair {
			return nil
		}
		source, compiled, err := t.runner.readPair(j, newProduct())
		var match script.Match
		if err == nil {
			match, err = t.runner.compiler.Fit(source, compiled, preferred)
		}
		switch {
		case err != nil:
			return &fit{why: "it cannot be held against " + shipped.path + ": " + script.Cause(err)}
		case match.Difference != "":
			return &fit{why: "it does not give " + shipped.path + ": " + match.Difference}
		}
		return &fit{Settings: match.Settings}
	})
}

// commonest leaves the linear scale open, so that a script from elsewhere is never taken for one with other distances.
func commonest(fits []*fit) (usual script.Settings) {
	counts := map[script.Settings]int{}
	for _, fit := range fits {
		if fit == nil || fit.why != "" {
			continue
		}
		s := script.Settings{Dialect: fit.Dialect, AngleScale: fit.AngleScale}
		counts[s]++
		if counts[s] > counts[usual] {
			usual = s
		}
	}
	return usual
}

// isIncludedByAMatch reports whether a source is a part of a script that is still compiled, and so known for a part.
func (t *Tree) isIncludedByAMatch(part *job, fits []*fit) bool {
	onDisk := t.sources.locate(part.source)
	for i, p := range t.products {
		if p.read[onDisk] != nil && fits[i] != nil && fits[i].why == "" {
			return true
		}
	}
	return false
}

// whyUnbuilt says why a source with no script beside it is to give nothing, or returns "".
func (t *Tree) isOnlySourceOf(j *job) bool {
	_, inTree := t.sources.byFolded[names.Fold(j.target)]
	_, inInstall := t.runner.compiler.Install.Winner(j.target)
	return !inTree && !inInstall
}

func (t *Tree) whyUnbuilt(j *job, p *product, asItIs, unpacked, isPart bool) string {
	_, inInstall := t.runner.compiler.Install.Winner(j.target)
	isNeeded := j.standsAlone && !inInstall && !unpacked
	switch {
	case isPart && !asItIs:
		return ""
	case p.failed && !isPart:
		return "it gives nothing: " + p.messages[slices.IndexFunc(p.messages, func(m Message) bool { return m.Severity == check.Error })].Text
	case j.tables != nil && asItIs:
		return "the mod has no " + j.target
	case asItIs && j.convert != nil:
		return "it is packed as it is"
	case asItIs && !isNeeded:
		return "the mod has no " + j.target
	}
	return ""
}

func (f *File) setScripts(usual script.Settings, groups map[script.Settings][]string) {
	if len(groups) == 0 {
		return
	}
	delete(groups, usual)
	largestFirst := slices.SortedFunc(maps.Keys(groups), func(a, b script.Settings) int {
		return cmp.Or(len(groups[b])-len(groups[a]), cmp.Compare(groups[a][0], groups[b][0]))
	})
	for _, s := range append([]script.Settings{usual}, largestFirst...) {
		f.Scripts = append(f.Scripts, Scripts{
			Dialect: dialect{s.Dialect}, AngleScale: s.AngleScale, LinearScale: s.LinearScale, Files: groups[s],
		})
	}
}
