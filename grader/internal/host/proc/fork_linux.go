package proc

import (
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// A confined child is forked by hand, because os/exec has no hook between fork and
// exec. The race detector reads GORACE from /proc/self/environ, and Landlock can
// grant that one file, rather than all of /proc, only once the process exists.
// Starting a second program to do that would cost more than the child's own start.

// step is a system call for the new process to make. All are prepared beforehand,
// since it has one thread and no working Go runtime.
type step struct {
	name   string
	number uintptr
	args   [6]uintptr
}

type plan struct {
	steps  []step
	pinned runtime.Pinner
}

func (p *plan) add(name string, number uintptr, args ...uintptr) {
	next := step{name: name, number: number}
	copy(next.args[:], args)
	p.steps = append(p.steps, next)
}

func address[T any](p *plan, value *T) uintptr {
	p.pinned.Pin(value)
	return uintptr(unsafe.Pointer(value))
}

func (p *plan) text(s string) uintptr { return address(p, &append([]byte(s), 0)[0]) }

func (p *plan) list(texts []string) uintptr {
	addresses := make([]uintptr, len(texts)+1)
	for i, s := range texts {
		addresses[i] = p.text(s)
	}
	return address(p, &addresses[0])
}

// The child's descriptors are its three streams, the receipt, and then this one.
// It keeps the granted /proc file in the kernel's cache, outside which it would
// be made anew as a file with no grant.
const environFD = 4

// startConfined stands in for cmd.Start. The calling goroutine must be locked to its thread.
func startConfined(cmd *exec.Cmd, receipt *os.File) error {
	ruleset, err := rulesetFor(cmd.Path, cmd.Dir)
	if err != nil {
		return err
	}
	defer ruleset.Close()
	capabilities, err := reducedCapabilities()
	if err != nil {
		return err
	}
	failures, failureEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer failures.Close()
	// Copies above the child's own numbers cannot be overwritten as those are filled.
	copies, err := copyAbove(environFD, cmd.Stdin.(*os.File), cmd.Stdout.(*os.File), cmd.Stderr.(*os.File),
		receipt, ruleset, failureEnd)
	failureEnd.Close()
	if err != nil {
		return err
	}
	rulesetCopy, failureCopy := uintptr(copies[4]), uintptr(copies[5])

	var p plan
	defer p.pinned.Unpin()
	p.add("setpgid", unix.SYS_SETPGID)
	p.add("set the death signal", unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
	p.add("chdir", unix.SYS_CHDIR, p.text(cmd.Dir))
	p.add("capset", unix.SYS_CAPSET, address(&p, &capabilities.header), address(&p, &capabilities.sets))
	p.add("set no_new_privs", unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)

	// Landlock does not cover descriptors that the user's shell left open.
	p.add("close_range", unix.SYS_CLOSE_RANGE, 3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	for to, from := range copies[:environFD] {
		p.add("dup3", unix.SYS_DUP3, uintptr(from), uintptr(to))
	}
	p.add("close_range", unix.SYS_CLOSE_RANGE, environFD, environFD) // now the lowest that is free
	p.add("open "+ownEnviron, unix.SYS_OPENAT, 0, p.text(ownEnviron), unix.O_PATH)
	environ := &landlock.PathBeneathAttr{AllowedAccess: readAccess, ParentFd: environFD}
	p.add("grant "+ownEnviron, unix.SYS_LANDLOCK_ADD_RULE,
		rulesetCopy, landlock.RuleTypePathBeneath, address(&p, environ))
	p.add("apply Landlock", unix.SYS_LANDLOCK_RESTRICT_SELF, rulesetCopy)

	// No signal may preempt the goroutine in a process that has no scheduler.
	var all, usual unix.Sigset_t
	all.Val[0] = ^all.Val[0]
	const sigsetBytes = 8
	p.add("unblock signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, address(&p, &usual), 0, sigsetBytes)
	p.add("exec "+cmd.Path, unix.SYS_EXECVE, p.text(cmd.Path), p.list(cmd.Args), p.list(cmd.Environ()))
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &all, &usual) // fails only for a bad argument
	pid, errno := fork(p.steps, failureCopy)
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &usual, nil)
	closeAll(copies)
	if errno != 0 {
		return os.NewSyscallError("fork", errno)
	}

	cmd.Process, _ = os.FindProcess(int(pid)) // always succeeds on Unix
	var failure [2]byte
	if n, _ := io.ReadFull(failures, failure[:]); n > 0 { // a successful exec closes the pipe
		_ = cmd.Wait()
		return fmt.Errorf("cannot start a confined process: %s: %w",
			p.steps[failure[0]].name, syscall.Errno(failure[1]))
	}
	return nil
}

// fork makes a process that takes the steps, of which the last is exec. If one
// fails, the process writes its index and errno to failures, and exits.
//
//go:nosplit
//go:norace
func fork(steps []step, failures uintptr) (pid uintptr, errno syscall.Errno) {
	pid, _, errno = syscall.RawSyscall6(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0, 0, 0, 0)
	if pid != 0 {
		return pid, errno
	}
	var failure [2]byte
	for i := range steps {
		s := &steps[i]
		_, _, errno := syscall.RawSyscall6(s.number, s.args[0], s.args[1], s.args[2], s.args[3], s.args[4], s.args[5])
		if errno != 0 {
			failure = [2]byte{byte(i), byte(errno)}
			break
		}
	}
	syscall.RawSyscall6(unix.SYS_WRITE, failures, uintptr(unsafe.Pointer(&failure)), uintptr(len(failure)), 0, 0, 0)
	for {
		syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 1, 0, 0, 0, 0, 0)
	}
}

func copyAbove(floor int, files ...*os.File) ([]int, error) {
	var copies []int
	for _, file := range files {
		fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, floor+1)
		if err != nil {
			closeAll(copies)
			return nil, os.NewSyscallError("fcntl", err)
		}
		copies = append(copies, fd)
	}
	return copies, nil
}

func closeAll(fds []int) {
	for _, fd := range fds {
		unix.Close(fd)
	}
}

type capabilities struct {
	header unix.CapUserHeader
	sets   [2]unix.CapUserData
}

// reducedCapabilities disarms root, and no_new_privs keeps it so across exec. Root
// may need to cross another user's folder to reach a grant, so that much stays.
func reducedCapabilities() (*capabilities, error) {
	c := &capabilities{header: unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}}
	err := unix.Capget(&c.header, &c.sets[0])
	kept := c.sets[0].Effective & (1 << unix.CAP_DAC_OVERRIDE)
	c.sets = [2]unix.CapUserData{{Effective: kept, Permitted: kept}}
	return c, os.NewSyscallError("capget", err)
}
