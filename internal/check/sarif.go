package check

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
)

// SARIF is a report in SARIF 2.1.0, which code hosts show beside the lines concerned.
type SARIF struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version,omitempty"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Results []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

// sarifEscaper doubles the braces that would be placeholders, and breaks what would be a link.
var sarifEscaper = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func plainText(text string) sarifText { return sarifText{Text: sarifEscaper.Replace(text)} }

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	Default          struct {
		Level Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	Level        Severity          `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    [1]sarifLocation  `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

var consequences = map[Severity]string{
	Error:   "The game stops, or something is lost.",
	Warning: "The game runs, but not as meant.",
	Note:    "It does no harm as things stand.",
}

// SARIF converts the report. A code host drops a result that is not on a file
// of the repository, so each is put on one: an entry on its archive, and a
// finding in the install on the mod that causes it.
func (r *Report) SARIF(version string) SARIF {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name, run.Tool.Driver.Version = "hapi", version
	run.Tool.Driver.Rules = r.sarifRules()
	places := newPlaces(r.subject.mods)
	seen := fingerprints{}
	for _, f := range r.Findings {
		file, exact := places.fileFor(f.location)
		result := sarifResult{RuleID: f.Rule, Level: f.Severity, Fingerprints: map[string]string{"hapiFinding/v1": seen.next(f)}}
		text := f.Message + ". Fix: " + f.Fix
		place := &result.Locations[0].Physical
		place.Artifact.URI, place.Region.StartLine = places.uri(file), 1
		if exact {
			place.Region.StartLine = max(1, f.Line)
		} else {
			text = f.Where() + ": " + text
		}
		result.Message = plainText(text)
		run.Results = append(run.Results, result)
	}
	return SARIF{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

// fingerprints counts the findings that are alike.
type fingerprints map[Accepted]int

// next returns what a code host knows a finding by. It is what a baseline knows it by, and so holds no line.
func (seen fingerprints) next(f Finding) string {
	a := f.accepted()
	a.Severity = ""
	seen[a]++
	sum := sha256.Sum256([]byte(a.Rule + "\x00" + a.Path + "\x00" + a.Message))
	return fmt.Sprintf("%x:%d", sum[:12], seen[a])
}

// Where names the finding's source, and its file and line if it has them.
func (f Finding) Where() string {
	where := f.Source
	if f.Path != "" {
		where += ": " + f.Path
	}
	if f.Line > 0 {
		where += fmt.Sprintf(":%d", f.Line)
	}
	return where
}

func (r *Report) sarifRules() []sarifRule {
	example := map[string]string{}
	for _, f := range r.Findings {
		if example[f.Rule] == "" {
			example[f.Rule] = " For example: " + f.Fix + "."
		}
	}
	var rules []sarifRule
	for _, rule := range Rules() {
		full := rule.Summary + ". " + consequences[rule.Severity]
		described := sarifRule{
			ID:               rule.ID,
			ShortDescription: plainText(rule.Summary),
			FullDescription:  plainText(full),
			Help:             plainText(full + " Each result ends with its fix." + example[rule.ID]),
		}
		described.Default.Level = rule.Severity
		rules = append(rules, described)
	}
	return rules
}

// places finds files of the repository for findings.
type places struct {
	root string
	mods []string
}

// newPlaces takes the Git repository around the working folder, or else that folder.
func newPlaces(mods []string) places {
	here := resolved(".")
	p := places{root: here}
	for dir := here; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			p.root = dir
			break
		}
	}
	for _, mod := range mods {
		p.mods = append(p.mods, resolved(mod))
	}
	return p
}

// resolved is the real path of name, or of the nearest thing above it that exists.
func resolved(name string) string {
	for {
		found, err := disk.Resolve(name)
		if err == nil {
			return found
		}
		if filepath.Dir(name) == name {
			return name
		}
		name = filepath.Dir(name)
	}
}

// fileFor returns a file that exists, and whether that is the very one at location.
func (p places) fileFor(location string) (file string, exact bool) {
	file = resolved(location)
	if !disk.Inside(p.root, file) && len(p.mods) > 0 && !p.inMod(file) || location == "" && len(p.mods) > 0 {
		return firstFile(p.mods[0]), false
	}
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		return file, true
	}
	return firstFile(file), false
}

func (p places) inMod(file string) bool {
	return slices.ContainsFunc(p.mods, func(mod string) bool { return disk.Inside(mod, file) })
}

// firstFile returns name if it is a file or an empty folder, and otherwise a file below it.
func firstFile(name string) string {
	found := name
	_ = filepath.WalkDir(name, func(below string, d fs.DirEntry, err error) error { // the function returns no error of its own
		switch {
		case err != nil:
			return fs.SkipDir
		case below != name && (names.Litter(d.Name()) || strings.HasPrefix(d.Name(), ".")):
			if d.IsDir() {
				return fs.SkipDir
			}
		case !d.IsDir():
			found = below
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func (p places) uri(file string) string {
	if rel, err := filepath.Rel(p.root, file); err == nil && filepath.IsLocal(rel) {
		return (&url.URL{Path: filepath.ToSlash(rel)}).String()
	}
	return (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(file))}).String()
}
