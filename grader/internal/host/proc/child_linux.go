package proc

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"example.com/inflight/grader/report"
)

const pollInterval = 10 * time.Millisecond

var isolationProblem = sync.OnceValue(func() error {
	if _, err := filterProgram(); err != nil {
		return fmt.Errorf(
			"seccomp is not available (%w); isolation needs a standard Linux kernel on amd64 or arm64", err)
	}
	if err := tryLandlock(); err != nil {
		return fmt.Errorf(
			"this system has no usable Landlock (%w); isolation needs Linux 5.13 or later with it enabled", err)
	}
	return nil
})

type child struct {
	pid   int
	ended chan error
	// receipt is the pipe on which a confined child confirms its filter.
	receipt *os.File
}

func launch(cmd *exec.Cmd, confine bool) (*child, error) {
	c := &child{ended: make(chan error, 1)}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	start := cmd.Start
	if confine && isolationProblem() == nil {
		receipt, childEnd, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer childEnd.Close()
		c.receipt = receipt
		filter, _ := filterProgram() // isolationProblem has seen its error
		cmd.Env = append(cmd.Env, confineVariable+"="+filter)
		start = func() error { return startConfined(cmd, childEnd) }
	}

	started := make(chan error)
	go func() {
		// The child is killed when the thread that started it ends, so that must wait for it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := start()
		started <- err
		if err == nil {
			c.ended <- cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		c.release()
		return nil, err
	}
	c.pid = cmd.Process.Pid
	return c, nil
}

func (c *child) kill() { killGroup(c.pid) }

func (c *child) release() {
	if c.receipt != nil {
		c.receipt.Close()
	}
}

func (c *child) isolation() report.Isolation {
	if c.receipt == nil {
		return report.Unconfined
	}
	if n, _ := c.receipt.Read(make([]byte, 1)); n == 0 {
		return report.NotRun
	}
	return report.Confined
}

// usage is zero for a process that has just ended.
func (c *child) usage() usage {
	const (
		// Fields of /proc/PID/stat, counted from the one after the name.
		state, userTime, systemTime, threads, residentPages = 0, 11, 12, 17, 21

		tick         = 10 * time.Millisecond
		threadMemory = 32 << 10 // the kernel's share, which is not counted as resident
	)
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(c.pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) <= residentPages {
		return usage{}
	}
	if string(fields[state]) == "Z" {
		// Threads that outlived the main one would use memory unseen.
		c.kill()
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(string(fields[field]), 10, 64)
		return n
	}
	return usage{
		cpu:      time.Duration(number(userTime)+number(systemTime)) * tick,
		resident: number(residentPages)*int64(os.Getpagesize()) + number(threads)*threadMemory,
	}
}
