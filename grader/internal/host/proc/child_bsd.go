//go:build unix && !linux

package proc

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"example.com/inflight/grader/report"
)

// pollInterval is long because each poll runs ps.
const pollInterval = 100 * time.Millisecond

func isolationProblem() error {
	return errors.New("only Linux can isolate a submission; use a Linux machine or virtual machine")
}

type child struct {
	pid   int
	ended chan error
}

func launch(cmd *exec.Cmd, _ bool) (*child, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c := &child{pid: cmd.Process.Pid, ended: make(chan error, 1)}
	go func() { c.ended <- cmd.Wait() }()
	return c, nil
}

func (c *child) kill() { killGroup(c.pid) }

func (c *child) release() {}

func (c *child) isolation() report.Isolation { return report.Unconfined }

// usage asks ps, because macOS offers these figures only through C. It is zero
// for a process that has just ended.
func (c *child) usage() usage {
	out, _ := exec.Command("/bin/ps", "-o", "rss=", "-o", "time=", "-p", strconv.Itoa(c.pid)).Output()
	fields := strings.Fields(string(out)) // such as "20480 0:01.25"
	if len(fields) != 2 {
		return usage{}
	}
	kilobytes, _ := strconv.ParseInt(fields[0], 10, 64)
	cpu, _ := time.ParseDuration(strings.NewReplacer(":", "m", ",", ".").Replace(fields[1]) + "s")
	return usage{cpu: cpu, resident: kilobytes << 10}
}
