//go:build unix && !linux

package engine

import (
	"errors"
	"syscall"
)

// OwnGroup starts a process in a group of its own.
func OwnGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// These systems let no ordinary program into the memory of another.

func (p *process) read(uint32, []byte) error { return errors.ErrUnsupported }

func (p *process) write(uint32, []byte) error { return errors.ErrUnsupported }

func (p *process) mainThreadEnded() bool { return false }
