package engine

import (
	"errors"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// process is the game in a job, which Windows ends when we do.
type process struct {
	pid         uint32
	handle, job windows.Handle
}

func commandFor(executable string) (*exec.Cmd, error) { return exec.Command(executable), nil }

func startProcess(command *exec.Cmd) (*process, error) {
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{pid: uint32(command.Process.Pid)}
	if err := p.adopt(); err != nil {
		p.release()
		err = errors.Join(err, command.Process.Kill())
		_ = command.Wait() // it was killed
		return nil, err
	}
	return p, nil
}

func (p *process) adopt() (err error) {
	const rights = windows.PROCESS_VM_READ | windows.PROCESS_VM_WRITE | windows.PROCESS_VM_OPERATION |
		windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE
	if p.handle, err = windows.OpenProcess(rights, false, p.pid); err != nil {
		return err
	}
	if p.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	// Windows wants the structure padded to eight bytes, which Go does not do on 386.
	var limits struct {
		basic windows.JOBOBJECT_BASIC_LIMIT_INFORMATION
		_     [96]byte
	}
	limits.basic.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	size := (unsafe.Sizeof(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{}) + 7) &^ 7
	if _, err := windows.SetInformationJobObject(p.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(size)); err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(p.job, p.handle)
}

func (p *process) kill() { _ = windows.TerminateJobObject(p.job, 1) }

func (p *process) release() {
	_ = windows.CloseHandle(p.job)
	_ = windows.CloseHandle(p.handle)
}

func (p *process) read(address uint32, into []byte) error {
	return windows.ReadProcessMemory(p.handle, uintptr(address), &into[0], uintptr(len(into)), nil)
}

func (p *process) write(address uint32, data []byte) error {
	return windows.WriteProcessMemory(p.handle, uintptr(address), &data[0], uintptr(len(data)), nil)
}

// mainThreadEnded is never so on Windows, where an exception ends every thread.
func (p *process) mainThreadEnded() bool { return false }

// exception reads the exit code, which does not tell the address.
func (p *process) exception() (code, address uint32, ok bool) {
	err := windows.GetExitCodeProcess(p.handle, &code)
	return code, 0, err == nil && code>>28 == 0xC
}

var (
	user32        = windows.NewLazySystemDLL("user32.dll")
	findWindowEx  = user32.NewProc("FindWindowExW")
	getDlgItem    = user32.NewProc("GetDlgItem")
	getWindowText = user32.NewProc("InternalGetWindowText")
)

func (p *process) messageBox() (string, bool) {
	const dialogClass, textItem = 0x8002, 0xFFFF
	var dialog uintptr
	for {
		dialog, _, _ = findWindowEx.Call(0, dialog, dialogClass, 0)
		if dialog == 0 {
			return "", false
		}
		var owner uint32
		if _, err := windows.GetWindowThreadProcessId(windows.HWND(dialog), &owner); err != nil || owner != p.pid {
			continue
		}
		label, _, _ := getDlgItem.Call(dialog, textItem)
		var message [1024]uint16
		// This call sends the window no message, so a game that hangs cannot hold it up.
		if n, _, _ := getWindowText.Call(label, uintptr(unsafe.Pointer(&message[0])), uintptr(len(message))); n > 0 {
			return windows.UTF16ToString(message[:]), true
		}
	}
}
