package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
)

const (
	// baselineVersion rises, with a migration, whenever the file's meaning changes.
	baselineVersion = 1
	maxBaseline     = 64 << 20
)

// Baseline is the findings that a mod's author has accepted. A report in JSON reads as one too.
type Baseline struct {
	Version  int        `json:"version"`
	Findings []Accepted `json:"findings"`
}

// Accepted is what identifies a finding while its file is edited and its mod renamed or packed.
type Accepted struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Source is read from a report, only to take it out of the message.
	Source  string `json:"source,omitempty"`
	Path    string `json:"path"`
	Message string `json:"message"`
}

var lineNumber = memo.Regexp(`(\.\w+:|\bline )\d+`)

func (a Accepted) normal() Accepted {
	message := a.Message
	if a.Source != "" {
		message = strings.ReplaceAll(message, a.Source, "its archive")
	}
	message = lineNumber().ReplaceAllString(names.Fold(message), "${1}n")
	return Accepted{Rule: a.Rule, Severity: a.Severity, Path: names.Fold(a.Path), Message: message}
}

func (f Finding) accepted() Accepted {
	return Accepted{Rule: f.Rule, Severity: f.Severity, Source: f.Source, Path: f.Path, Message: f.Message}.normal()
}

// Baseline accepts all of the report but its doubts about the engine.
func (r *Report) Baseline() *Baseline {
	b := &Baseline{Version: baselineVersion, Findings: []Accepted{}}
	for _, f := range r.Findings {
		if !f.IsDoubt() {
			b.Findings = append(b.Findings, f.accepted())
		}
	}
	slices.SortFunc(b.Findings, func(x, y Accepted) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Message, y.Message), cmp.Compare(x.Severity, y.Severity))
	})
	return b
}

// Save writes the baseline. It replaces an earlier one, and no other file.
func (b *Baseline) Save(ctx context.Context, path string) error {
	if _, err := LoadBaseline(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s is there and is no baseline; choose another name", path)
	}
	return safefile.Write(ctx, path, true, func(f *safefile.File) error {
		e := json.NewEncoder(f)
		e.SetIndent("", "  ")
		e.SetEscapeHTML(false)
		return e.Encode(b)
	})
}

// LoadBaseline reads a baseline, or a report in JSON.
func LoadBaseline(path string) (*Baseline, error) {
	b, err := readBaseline(path)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", path, err)
	}
	return b, nil
}

func readBaseline(path string) (*Baseline, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, disk.Cause(err)
	}
	if !disk.IsFile(info) || info.Size() > maxBaseline {
		return nil, errors.New("not a file within the limit of 64 MiB")
	}
	data, err := disk.ReadFile(path)
	if err != nil {
		return nil, disk.Cause(err)
	}
	var b Baseline
	err = jsonfile.Unmarshal(data, &b, false)
	switch {
	case b.Version > baselineVersion:
		return nil, fmt.Errorf("it has version %d, from a newer hapi; upgrade to read it", b.Version)
	case err != nil:
		return nil, err
	case b.Findings == nil:
		return nil, errors.New(`it has no list of "findings"`)
	}
	return &b, nil
}

// tally counts accepted findings, so that a second fault like a known one is new.
type tally map[Accepted]int

func (b *Baseline) counts() tally {
	if b == nil {
		return nil
	}
	t := tally{}
	for _, a := range b.Findings {
		if !(Finding{Rule: a.Rule}).IsDoubt() {
			t[a.normal()]++
		}
	}
	return t
}

// take reports whether f is accepted, and uses up one of its count.
func (t tally) take(f Finding) bool {
	if len(t) == 0 {
		return false
	}
	// To accept a finding is to accept it where it is judged milder, too.
	key := f.accepted()
	for _, key.Severity = range slices.Backward(Severities[:f.Severity.rank()+1]) {
		if t[key] > 0 {
			t[key]--
			return true
		}
	}
	return false
}

func (t tally) total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}
