package engine

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/text"
)

// Kind is a way in which the game stops.
type Kind string

const (
	// Message is a message box, after which the game exits.
	Message Kind = "message"
	// Refusal is a message on one of the game's own screens, which it outlives.
	Refusal Kind = "refusal"
	// Crash is an exception of the processor.
	Crash Kind = "crash"
	// Hang is a game that makes no progress.
	Hang Kind = "hang"
	// Exit is an end with no sign of a cause, as when the player quits.
	Exit Kind = "exit"
)

// Stop says why the game goes no further.
type Stop struct {
	Kind Kind
	// Text is the message, or a crash's kind of exception.
	Text string
	// Address is that of the instruction that crashed, or 0 if it is unknown.
	Address uint32
}

func (s *Stop) Error() string {
	switch s.Kind {
	case Crash:
		message := "the game crashed"
		if s.Address != 0 {
			message += fmt.Sprintf(" at 0x%X", s.Address)
		}
		if s.Text != "" {
			message += " (" + s.Text + ")"
		}
		return message
	case Hang:
		return "the game hangs"
	case Exit:
		return "the game has ended"
	}
	return fmt.Sprintf("the game says %q", s.Text)
}

// Stopped returns nil while the game runs. Only [Game.Wait] can tell a hang.
func (g *Game) Stopped() *Stop {
	// This comes first, so that all that the game wrote before its end is read below.
	ended := g.ended()
	report, _ := disk.ReadFile(g.folder.Path(crashReport)) // absent until there is a crash
	if stop := ParseCrashReport(report); stop != nil {
		return stop
	}
	if message, ok := g.process.messageBox(); ok {
		return &Stop{Kind: Message, Text: oneLine(message)}
	}
	if ended {
		if code, address, ok := g.process.exception(); ok {
			return &Stop{Kind: Crash, Text: exceptionName(code), Address: address}
		}
		return &Stop{Kind: Exit}
	}
	if strings.HasPrefix(g.Screen(), "MSGBOX") {
		if message := oneLine(g.labels()); message != "" {
			return &Stop{Kind: Refusal, Text: message}
		}
	}
	return nil
}

func (g *Game) ended() bool {
	select {
	case <-g.exited:
		return true
	default:
		return g.process.mainThreadEnded()
	}
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

var crashLine = memo.Regexp(`caused an (.+) in\s+module .* at [0-9a-f]{4}:([0-9a-f]{8})\.`)

// ParseCrashReport returns the last crash in the text of an ErrorLog.txt, or nil if it has none.
func ParseCrashReport(report []byte) *Stop {
	crashes := crashLine().FindAllStringSubmatch(text.Decode(report), -1)
	if len(crashes) == 0 {
		return nil
	}
	last := crashes[len(crashes)-1]
	return &Stop{Kind: Crash, Text: last[1], Address: hex32(last[2])}
}

// hex32 reads what a pattern has matched as at most eight hexadecimal digits.
func hex32(digits string) uint32 {
	n, _ := strconv.ParseUint(digits, 16, 32)
	return uint32(n)
}

// exceptionName has the report's words for those exceptions that can keep the game from writing one.
func exceptionName(code uint32) string {
	switch code {
	case 0xC0000005:
		return "Access Violation"
	case 0xC00000FD:
		return "Stack Overflow"
	}
	return fmt.Sprintf("exception 0x%X", code)
}
