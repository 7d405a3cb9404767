package mod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// Fix ends the findings that have one sure repair. The target takes the mended
// copies of other add-ons' files, and so becomes a patch.
type Fix struct {
	// OwnOnly mends the target's own files, and no others.
	OwnOnly bool
	// Rules, if any, are the only ones whose findings are mended.
	Rules []string
	// One, if set, is the [check.Finding.Key] of the only finding to mend.
	One string
	// Source and Severity, if set, are those that a finding must have. inSource has the folded paths of that source's findings.
	Source   string
	Severity check.Severity
	inSource map[string]bool

	// Left is what the latest draft could not mend, with every error, but no other finding of the base game's or of another rule.
	Left []Left
}

// Left is a finding that is still there.
type Left struct {
	check.Finding
	Why string `json:"why"`
	// Blocked is set if it has a sure repair, which could not be made.
	Blocked bool `json:"blocked"`
}

// Describe says what the change is.
func (o *Fix) Describe() string {
	if o.One != "" {
		return "Fix a finding"
	}
	return "Fix what has a sure repair"
}

// Draft is the operation.
func (o *Fix) Draft(ctx context.Context, d *change.Draft) error {
	if err := check.CheckRuleNames(o.Rules); err != nil {
		return err
	}
	if !o.OwnOnly && d.Target.Spec.Path == "" {
		return install.ErrNone
	}
	// What looks wrong under the wrong profile may be right.
	for _, doubt := range d.Loadout.Doubts() {
		if doubt.Grave {
			return errors.New(doubt.String())
		}
	}
	o.inSource = map[string]bool{}
	m := &mender{draft: d, load: d.Landed, survey: check.Survey, wants: o.wants}
	m.mayChange = func(l vfs.Layer) bool { return !o.OwnOnly || d.Owns(l) }
	var err error
	if m.patch, err = readPatchList(d); err != nil {
		return err
	}
	report, err := m.run(ctx)
	if err != nil {
		return err
	}
	if o.One != "" && !m.met {
		return errors.New("that finding is no longer there, or only arises where the exported mod lands")
	}
	// The rounds leave binary files unread, but what is left must be all that a check would show.
	switch {
	case o.One != "":
	case o.OwnOnly:
		report, err = d.Verdict(ctx)
	default:
		report, err = check.Install(ctx, m.cat)
	}
	if err != nil {
		return err
	}
	o.Left = []Left{}
	var inBase int64
	for _, f := range report.Findings {
		isError := f.Severity == check.Error
		switch {
		case o.OwnOnly && f.Source != d.SourceIn(m.cat).Name, !o.wants(f) && (!isError || o.One != ""):
		case !o.wants(f):
			o.Left = append(o.Left, Left{Finding: f, Why: "it is not among those asked for"})
		case m.inFoundation(f) && isError:
			o.Left = append(o.Left, Left{Finding: f, Why: "the base game and the engine's own archive are never changed"})
		case m.inFoundation(f):
			inBase++
		default:
			o.Left = append(o.Left, m.left(f))
		}
	}
	if inBase > 0 {
		d.Notef("the base game and the engine's own archive are never changed, and keep %s", words.Count(inBase, "finding"))
	}
	return nil
}

// ErrorsLeft counts the errors among [Fix.Left]. With any, the work is not done.
func (o *Fix) ErrorsLeft() (n int) {
	for _, l := range o.Left {
		if l.Severity == check.Error {
			n++
		}
	}
	return n
}

func (o *Fix) wants(f check.Finding) bool {
	// A file that has been mended once is the target's, and may need more.
	if f.Source == o.Source {
		o.inSource[names.Fold(f.Path)] = true
	}
	if o.Source != "" && !o.inSource[names.Fold(f.Path)] || o.Severity != "" && f.Severity != o.Severity {
		return false
	}
	return (o.One == "" || f.Key() == o.One) && (len(o.Rules) == 0 || slices.Contains(o.Rules, f.Rule))
}

// mendWritten mends what an operation has just written, as far as that keeps its units out of the game or off their menus.
func mendWritten(ctx context.Context, d *change.Draft, written map[string]bool) error {
	m := &mender{draft: d, load: d.Catalog, survey: check.Gates}
	m.mayChange = func(l vfs.Layer) bool { return written[names.Fold(l.Path())] }
	m.wants = func(f check.Finding) bool {
		return written[names.Fold(f.Path)] && slices.Contains([]check.Repair{check.FreeButton, check.PassGate, check.ShortenList}, f.Repair)
	}
	_, err := m.run(ctx)
	return err
}

// A mender checks and repairs in rounds, since one repair can bring the next finding to light.
type mender struct {
	draft     *change.Draft
	load      func(context.Context) (*catalog.Catalog, error)
	survey    func(context.Context, *catalog.Catalog) (*check.Report, error)
	wants     func(check.Finding) bool
	mayChange func(vfs.Layer) bool
	// patch is nil if only the target's own files can change.
	patch *patchList

	// met is set once a wanted finding with a repair has come up.
	met bool
	// obstacles holds, by finding, why its repair was not made.
	obstacles map[string]string
	// advice holds, by an archive's name, how the target could beat it.
	advice map[string]string

	// The rest are those of one round.
	cat     *catalog.Catalog
	ids     *catalog.WeaponIDs
	buttons *buttons
	// moved holds the sections that have been given another ID or button.
	moved map[string]bool
}

// obstacle is a reason why a repair cannot be made, which does not stop the others.
type obstacle struct{ error }

func obstaclef(format string, args ...any) error { return obstacle{fmt.Errorf(format, args...)} }

func isObstacle(err error) bool {
	_, is := errors.AsType[obstacle](err)
	return is
}

// mostRounds is far more than real installs take, and ends a repair that does not end its finding.
const mostRounds = 16

// run returns the check of the mended install.
func (m *mender) run(ctx context.Context) (*check.Report, error) {
	m.advice = map[string]string{}
	for round := 1; ; round++ {
		var err error
		if m.cat, err = m.load(ctx); err != nil {
			return nil, err
		}
		report, err := m.survey(ctx, m.cat)
		if err != nil || round > mostRounds {
			return report, err
		}
		m.obstacles, m.moved = map[string]string{}, map[string]bool{}
		m.ids, m.buttons = nil, newButtons(m.draft, m.cat)
		progress, err := m.repairFirstStage(ctx, report)
		if err != nil || !progress {
			return report, err
		}
		if m.patch != nil {
			if err := m.patch.write(); err != nil {
				return nil, err
			}
		}
	}
}

// repairFirstStage stops after the first stage that changes something, since the report is then out of date for the others.
func (m *mender) repairFirstStage(ctx context.Context, report *check.Report) (bool, error) {
	for s := range stages {
		progress, err := m.repairAll(ctx, report, s)
		if progress || err != nil {
			return progress, err
		}
	}
	return false, nil
}

func (m *mender) repairAll(ctx context.Context, report *check.Report, s stage) (progress bool, _ error) {
	for _, f := range report.Findings {
		repair, ok := repairs[f.Repair]
		if !ok || repair.stage != s || !m.wants(f) {
			continue
		}
		m.met = true
		err := repair.make(m, ctx, f)
		if o, blocked := errors.AsType[obstacle](err); blocked {
			m.obstacles[f.Key()] = o.Error()
		} else if err != nil {
			return false, err
		} else {
			progress = true
		}
	}
	return progress, nil
}

func (m *mender) left(f check.Finding) Left {
	l := Left{Finding: f, Why: "it has no one sure repair", Blocked: f.Repair != ""}
	if l.Blocked {
		l.Why = cmp.Or(m.obstacles[f.Key()], "its repair does not end it")
	}
	return l
}

func (m *mender) inFoundation(f check.Finding) bool {
	return slices.ContainsFunc(m.cat.FS.Sources(), func(s *vfs.Source) bool { return s.Name == f.Source && install.IsFoundation(m.draft.Profile, s) })
}

// reach says why the target cannot put another copy in the place of l, if it cannot.
func (m *mender) reach(ctx context.Context, l vfs.Layer) error {
	switch {
	case m.draft.Owns(l):
	case install.IsFoundation(m.draft.Profile, l.Source):
		return obstaclef("%s is part of the base game or the engine, which is never changed", catalog.Where(l))
	case !m.beats(l):
		advice, err := m.adviceAgainst(ctx, l)
		if err != nil {
			return err
		}
		return obstaclef("the target cannot beat %s; %s", catalog.Where(l), advice)
	}
	if !m.mayChange(l) {
		return obstaclef("%s is not the mod's own", catalog.Where(l))
	}
	return m.patch.note(l.Path(), l)
}

// adviceAgainst asks once for each archive, since the answer takes several mounts.
func (m *mender) adviceAgainst(ctx context.Context, l vfs.Layer) (string, error) {
	if advice, known := m.advice[l.Source.Name]; known && l.Source.Kind != vfs.Loose {
		return advice, nil
	}
	advice, err := m.draft.AdviseName(ctx, l.Path())
	m.advice[l.Source.Name] = advice
	return advice, err
}

// beats reports whether a new file of the target would win over l. Going by date, it is the newest.
func (m *mender) beats(l vfs.Layer) bool {
	byDate := m.cat.FS.Order() == vfs.Date && l.Source.Kind != vfs.Loose
	return byDate || m.draft.SourceIn(m.cat).Priority < l.Source.Priority
}
