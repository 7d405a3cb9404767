//go:build !windows

package console

import "os"

// TakeEscapes has nothing to do outside Windows.
func TakeEscapes(*os.File) (restore func(), ok bool) { return func() {}, true }
