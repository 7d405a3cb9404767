//go:build unix

package engine

import (
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"

	"github.com/hapi/hapi/internal/base/memo"
)

// process is the game under Wine, which logs its message boxes and exceptions.
type process struct {
	pid int
	log *os.File
}

// ErrNoWine is the error for a system that cannot run the game.
var ErrNoWine = errors.New("the game is a Windows program, and Wine, which would run it here, is not on the PATH")

func commandFor(executable string) (*exec.Cmd, error) {
	wine, err := exec.LookPath("wine")
	if err != nil {
		return nil, ErrNoWine
	}
	return exec.Command(wine, executable), nil
}

func startProcess(command *exec.Cmd) (*process, error) {
	log, err := os.CreateTemp("", "hapi-wine-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(log.Name()) // it lasts while it is open
	command.Stderr = log
	// Mods patch the game through a dsound.dll of their own. Wine's debugger would keep a crashed game open.
	command.Env = append(command.Env, "WINEDEBUG=-all,+seh,+msgbox", "WINEDLLOVERRIDES=mscoree,mshtml=;dsound=n,b;winedbg.exe=")
	command.SysProcAttr = OwnGroup()
	if err := command.Start(); err != nil {
		log.Close()
		return nil, err
	}
	return &process{pid: command.Process.Pid, log: log}, nil
}

func (p *process) kill() { _ = syscall.Kill(-p.pid, syscall.SIGKILL) }

func (p *process) release() { p.log.Close() }

// lastLogged returns the groups of the last match near the log's end.
func (p *process) lastLogged(pattern *regexp.Regexp) []string {
	const tail = 64 << 10
	info, err := p.log.Stat()
	if err != nil {
		return nil
	}
	text, _ := io.ReadAll(io.NewSectionReader(p.log, max(0, info.Size()-tail), math.MaxInt32))
	matches := pattern.FindAllStringSubmatch(string(text), -1)
	if len(matches) == 0 {
		return nil
	}
	return matches[len(matches)-1][1:]
}

var (
	messageLine   = memo.Regexp(`MSGBOX_OnInit L(".*")`)
	wideEscape    = memo.Regexp(`\\(\\|[0-9a-f]{4})`)
	exceptionLine = memo.Regexp(`dispatch_exception code=(c[0-9a-f]{7}) flags=\w+ addr=(?:0x)?([0-9a-fA-F]{1,8})\b`)
)

func (p *process) messageBox() (string, bool) {
	match := p.lastLogged(messageLine())
	if match == nil {
		return "", false
	}
	// Wine quotes as Go does, but for the u before a character's number.
	quoted := wideEscape().ReplaceAllStringFunc(match[0], func(escape string) string {
		if escape == `\\` {
			return escape
		}
		return `\u` + escape[1:]
	})
	if message, err := strconv.Unquote(quoted); err == nil {
		return message, true
	}
	return match[0], true
}

func (p *process) exception() (code, address uint32, ok bool) {
	match := p.lastLogged(exceptionLine())
	if match == nil {
		return 0, 0, false
	}
	return hex32(match[0]), hex32(match[1]), true
}
