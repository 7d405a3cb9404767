//go:build !linux

package safefile

import "os"

func startFlush(*os.File, int64, int) {}
