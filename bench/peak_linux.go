package main

import (
	"os"
	"syscall"
)

func peakMemory(p *os.ProcessState) int64 {
	return int64(p.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // It is narrower on 32-bit systems.
}

// forgetPeak resets this process's own peak, which Linux counts towards that of each process that it starts.
func forgetPeak() { check(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) }
