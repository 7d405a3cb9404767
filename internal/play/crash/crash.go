// Package crash explains why the game has stopped, by what it did in the conformance cases.
package crash

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/play/engine"
)

// Explanation is what is known of a stop.
type Explanation struct {
	// Address is empty unless the game has crashed at a known place in memory.
	Address string `json:"address"`
	// Known is false if no such stop is on record. There are then no suspects.
	Known bool   `json:"known"`
	Cause string `json:"cause"`
	// Suspects are the things in the install that would stop the game in that way.
	Suspects []Suspect `json:"suspects"`
}

// Suspect is a definition, or a file with the kind "file".
type Suspect struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Source  string `json:"source"`
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message,omitempty"`
	Fix     string `json:"fix,omitempty"`
}

// SuspectIn returns the thing that a finding is about.
func SuspectIn(f check.Finding) Suspect {
	s := Suspect{Kind: string(f.About.Kind), Name: f.About.Name, Source: f.Source, Path: f.Path, Line: f.Line, Message: f.Message, Fix: f.Fix}
	if s.Name == "" {
		s.Kind, s.Name = "file", cmp.Or(f.Path, f.Source)
	}
	return s
}

var bareAddress = memo.Regexp(`(?i)^(?:0x|[0-9a-f]{4}:)?([0-9a-f]{6,8})$`)

// Read takes an ErrorLog.txt, of which the last crash counts, or an address, or the text of a message box.
func Read(data []byte) *engine.Stop {
	if stop := engine.ParseCrashReport(data); stop != nil {
		return stop
	}
	typed := strings.Join(strings.Fields(text.DecodeSaved(data)), " ")
	if digits := bareAddress().FindStringSubmatch(typed); digits != nil {
		address, _ := strconv.ParseUint(digits[1], 16, 32) // the pattern allows no more than fits
		return &engine.Stop{Kind: engine.Crash, Address: uint32(address)}
	}
	return &engine.Stop{Kind: engine.Message, Text: typed}
}

// Explain says what the game was doing, and picks the findings that fit. findings may be nil.
func Explain(stop *engine.Stop, findings []check.Finding) *Explanation {
	e := &Explanation{Suspects: []Suspect{}}
	if stop.Address != 0 {
		e.Address = fmt.Sprintf("0x%X", stop.Address)
	}
	site, subject := siteOf(stop)
	if site == nil {
		e.Cause = stop.Error() + ", and no such stop is on record"
		return e
	}
	e.Known, e.Cause = true, site.doing
	for _, f := range findings {
		if f.Severity == check.Error && site.fits(f) && concerns(f, subject) {
			e.Suspects = append(e.Suspects, SuspectIn(f))
		}
	}
	return e
}

// siteOf also returns the file or the name that a message speaks of, if any.
func siteOf(stop *engine.Stop) (*site, string) {
	for i, s := range sites {
		switch {
		case stop.Kind == engine.Crash && slices.Contains(s.addresses, stop.Address), stop.Kind == engine.Hang && s.hangs:
			return &sites[i], ""
		case s.message == "" || stop.Kind != engine.Message && stop.Kind != engine.Refusal:
			continue
		}
		if groups := regexp.MustCompile("(?i)" + s.message).FindStringSubmatch(stop.Text); groups != nil {
			return &sites[i], strings.ReplaceAll(strings.Join(groups[1:], ""), `\`, "/")
		}
	}
	return nil, ""
}

func concerns(f check.Finding, subject string) bool {
	mentions := func(text string) bool { return strings.Contains(names.Fold(text), names.Fold(subject)) }
	return mentions(f.Path) || mentions(f.Message) || mentions(f.About.Other.Name)
}
