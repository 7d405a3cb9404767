package engine

import (
	"bytes"
	"fmt"
	"io"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/hapi/hapi/internal/base/disk"
)

// OwnGroup starts a process in a group of its own, and has it die with us.
func OwnGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func (p *process) read(address uint32, into []byte) error {
	return p.transfer(unix.ProcessVMReadv, address, into)
}

func (p *process) write(address uint32, data []byte) error {
	return p.transfer(unix.ProcessVMWritev, address, data)
}

func (p *process) transfer(call func(int, []unix.Iovec, []unix.RemoteIovec, uint) (int, error), address uint32, b []byte) error {
	ours := unix.Iovec{Base: &b[0]}
	ours.SetLen(len(b))
	n, err := call(p.pid, []unix.Iovec{ours}, []unix.RemoteIovec{{Base: uintptr(address), Len: len(b)}}, 0)
	if err == nil && n < len(b) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// mainThreadEnded finds a stack overflow, which leaves the game's other threads alive.
func (p *process) mainThreadEnded() bool {
	status, err := disk.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	return err == nil && bytes.Contains(status, []byte("\nState:\tZ"))
}
