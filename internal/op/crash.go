package op

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

type CrashIn struct {
	Report string `json:"report,omitempty" arg:"[ERRORLOG|TEXT]" help:"an ErrorLog.txt, an address, or the text of the game's message (default: the install's log)"`
	Reading
}

var Crash = define(Info{
	Command: "crash", Tool: "crash", Group: Play,
	Short:    "Explain why the game has crashed or stopped, and what in the install fits",
	Long:     "It knows the stops that were recorded in TA 3.1, and guesses at no other.",
	Examples: []string{"crash", "crash ErrorLog.txt -C ta", `crash 'Record "ARMPW_DEAD" missing from feature files'`},
}, func(ctx context.Context, e *Env, in CrashIn) (*crash.Explanation, error) {
	l, err := in.openOptional(ctx, e)
	if err != nil {
		return nil, err
	}
	stop, err := in.stop(ctx, e, l.FS.Dir())
	if err != nil {
		return nil, err
	}
	if len(l.FS.Sources()) == 0 {
		e.warn("with no install, nothing was looked for that fits")
		return crash.Explain(stop, nil), nil
	}
	if l.FS.Profile().Engine == vfs.Kingdoms {
		return nil, errors.New("only the crashes of Total Annihilation are on record, and this install is Kingdoms")
	}
	report, err := l.Report()
	if err != nil {
		return nil, err
	}
	return crash.Explain(stop, report.Findings), nil
})

func (in CrashIn) stop(ctx context.Context, e *Env, install string) (*engine.Stop, error) {
	var log string
	if in.Report == "" {
		if log, _ = crash.LatestLog(install); log == "" {
			return nil, fmt.Errorf("the install has no %s; give one, or the text of the game's message", crash.LogName)
		}
	} else if path, err := e.Path(ctx, Read, in.Report); err == nil && isOnDisk(path) {
		log = path
	} else if names.Ext(in.Report) == ".txt" && !strings.Contains(in.Report, " from file ") {
		return nil, fmt.Errorf("%s: %w", in.Report, fs.ErrNotExist)
	} else {
		return crash.Read([]byte(in.Report)), nil
	}
	data, err := tree.ReadFile(log, log)
	if err != nil {
		return nil, err
	}
	const longestMessage = 2000
	stop := crash.Read(data)
	if stop.Kind != engine.Crash && (len(data) > longestMessage || stop.Text == "") {
		return nil, fmt.Errorf("%s holds no report of a crash", log)
	}
	return stop, nil
}
