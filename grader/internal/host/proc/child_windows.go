package proc

import (
	"errors"
	"fmt"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"example.com/inflight/grader/report"
)

const pollInterval = 20 * time.Millisecond

func isolationProblem() error {
	return errors.New("only Linux can isolate a submission; use WSL 2 or a Linux virtual machine")
}

// child is a process in a job, which Windows ends when the grader does.
type child struct {
	job, process windows.Handle
	ended        chan error
}

func launch(cmd *exec.Cmd, _ bool) (*child, error) {
	// In a group of its own it does not get the user's Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c := &child{ended: make(chan error, 1)}
	if err := c.enterJob(cmd.Process.Pid); err != nil && !c.hasEnded() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		c.release()
		return nil, fmt.Errorf("cannot put the process in a job: %w", err)
	}
	go func() { c.ended <- cmd.Wait() }()
	return c, nil
}

func (c *child) enterJob(pid int) (err error) {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_QUERY_INFORMATION |
		windows.PROCESS_VM_READ | windows.SYNCHRONIZE
	if c.process, err = windows.OpenProcess(access, false, uint32(pid)); err != nil {
		return err
	}
	if c.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	// The call takes a bare address, so the limits must not be on a stack that can move.
	if _, err := windows.SetInformationJobObject(c.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&killOnClose)), uint32(unsafe.Sizeof(killOnClose))); err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(c.job, c.process)
}

var killOnClose = windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{
	BasicLimitInformation: windows.JOBOBJECT_BASIC_LIMIT_INFORMATION{
		LimitFlags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
	},
}

func (c *child) hasEnded() bool {
	event, err := windows.WaitForSingleObject(c.process, 0)
	return err == nil && event == windows.WAIT_OBJECT_0
}

func (c *child) kill() { _ = windows.TerminateJobObject(c.job, 1) }

func (c *child) release() {
	_ = windows.CloseHandle(c.process)
	_ = windows.CloseHandle(c.job)
}

func (c *child) isolation() report.Isolation { return report.Unconfined }

var getProcessMemoryInfo = windows.NewLazySystemDLL("psapi.dll").NewProc("GetProcessMemoryInfo")

// usage is zero for a process that has just ended.
func (c *child) usage() usage {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(c.process, &created, &exited, &kernel, &user)
	span := func(t windows.Filetime) time.Duration {
		return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100
	}
	var counters struct { // PROCESS_MEMORY_COUNTERS
		_, _          uint32
		_, workingSet uintptr
		_             [6]uintptr
	}
	_, _, _ = getProcessMemoryInfo.Call(uintptr(c.process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return usage{cpu: span(kernel) + span(user), resident: int64(counters.workingSet)}
}
