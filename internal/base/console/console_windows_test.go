package console_test

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/hapi/hapi/internal/base/console"
	"github.com/hapi/hapi/internal/testkit"
)

func TestTakeEscapesSetsTheModeAndPutsItBack(t *testing.T) {
	// This fails, and does no harm, if the test has a console already.
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("AllocConsole").Call()
	screen, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there is no console:", err)
	}
	defer screen.Close()
	h := windows.Handle(screen.Fd())
	mode := func() (mode uint32) {
		testkit.Check(windows.GetConsoleMode(h, &mode))
		return mode
	}
	defer func(first uint32) { _ = windows.SetConsoleMode(h, first) }(mode())
	testkit.Check(windows.SetConsoleMode(h, windows.ENABLE_PROCESSED_OUTPUT))
	restore, ok := console.TakeEscapes(screen)
	if !ok || mode()&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 {
		t.Errorf("got %v, and the mode %#x", ok, mode())
	}
	if restore(); mode() != windows.ENABLE_PROCESSED_OUTPUT {
		t.Errorf("the mode is left at %#x", mode())
	}
}

func TestAFileTakesNoEscapes(t *testing.T) {
	f := testkit.Must(os.Open("console.go"))
	defer f.Close()
	if _, ok := console.TakeEscapes(f); ok {
		t.Error("a file is taken for a console")
	}
}
