//go:build !windows

package console

import "os"

func takeEscapes(*os.File) (restore func(), ok bool) { return func() {}, true }
