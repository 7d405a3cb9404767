package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// TakeEscapes makes the terminal f act on escape codes, until restore is called.
// A Windows console prints them as they are unless it is told; one that cannot be told gives false.
func TakeEscapes(f *os.File) (restore func(), ok bool) {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	h := windows.Handle(f.Fd())
	var before uint32
	if windows.GetConsoleMode(h, &before) != nil || windows.SetConsoleMode(h, before|wanted) != nil {
		return func() {}, false
	}
	return func() { _ = windows.SetConsoleMode(h, before) }, true // the console outlives this program
}
