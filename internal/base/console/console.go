// Package console prepares a terminal for escape codes.
package console

import "os"

// TakeEscapes makes the terminal f act on escape codes, until restore is called.
// A Windows console prints them as they are unless it is told; one that cannot be told gives false.
func TakeEscapes(f *os.File) (restore func(), ok bool) { return takeEscapes(f) }
