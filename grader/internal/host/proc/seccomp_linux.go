package proc

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// ownPID stands in the filter for the child's process ID, which package confine fills in.
const ownPID = 0x5e1f5e1f

// harmlessCalls touch only the process itself, its open files, or paths that
// Landlock checks. What Landlock misses, such as stat, chmod and truncate, is left out.
var harmlessCalls = strings.Fields(`
	futex sched_yield sched_getaffinity nanosleep clock_nanosleep restart_syscall
	read write readv writev pread64 pwrite64 lseek close dup dup3 pipe2
	fstat ftruncate fsync fdatasync getdents64 getcwd unlinkat renameat
	munmap mprotect madvise mremap mincore brk
	rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
	epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 ppoll pselect6
	clock_gettime clock_getres gettimeofday time setitimer timer_create timer_settime timer_delete
	getpid getppid gettid getuid geteuid getgid getegid getrusage getrlimit getrandom
	arch_prctl set_tid_address set_robust_list rseq exit exit_group`)

// guardedCall is allowed when its arguments meet any one set of conditions.
type guardedCall struct {
	name string
	when []seccomp.ArgumentConditions
}

func guardedCalls() []guardedCall {
	type anyOf = []seccomp.ArgumentConditions
	const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	return []guardedCall{
		// Shared anonymous memory can be kept without being resident.
		{"mmap", anyOf{{lacks(3, unix.MAP_SHARED)}, {lacks(3, unix.MAP_ANONYMOUS)}}},
		{"clone", anyOf{{has(0, unix.CLONE_THREAD), lacks(0, namespaces)}}},
		{"tgkill", anyOf{{is(0, ownPID)}}},
		{"kill", anyOf{{is(0, ownPID)}}},
		{"open", checkedOpens(1)},
		{"openat", checkedOpens(2)},
		// Other commands take locks and leases, or have signals sent to other processes.
		{"fcntl", anyOf{
			{is(1, unix.F_GETFL)}, {is(1, unix.F_SETFL), lacks(2, unix.O_ASYNC)},
			{is(1, unix.F_GETFD)}, {is(1, unix.F_SETFD)}, {is(1, unix.F_DUPFD_CLOEXEC)},
		}},
		{"prlimit64", anyOf{{is(0, 0), is(2, 0)}}},
	}
}

// checkedOpens are the ways of opening that every Landlock checks. It passes O_PATH
// and access mode 3, and before Linux 6.2 lets a read-only open truncate.
func checkedOpens(flags uint32) []seccomp.ArgumentConditions {
	return []seccomp.ArgumentConditions{
		{lacks(flags, unix.O_PATH|unix.O_WRONLY|unix.O_RDWR|unix.O_TRUNC)},
		{has(flags, unix.O_WRONLY), lacks(flags, unix.O_PATH|unix.O_RDWR)},
		{has(flags, unix.O_RDWR), lacks(flags, unix.O_PATH|unix.O_WRONLY)},
	}
}

func is(argument uint32, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.Equal, Value: value}
}

func has(argument uint32, bit uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.BitsSet, Value: bit}
}

func lacks(argument uint32, bits uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.BitsNotSet, Value: bits}
}

// filterProgram is the filter as package confine reads it: 16 hex digits an instruction.
var filterProgram = sync.OnceValues(func() (string, error) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return "", errors.New("no filter for " + runtime.GOARCH)
	}
	// A kernel that takes filters gets as far as missing the one it was not given.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, 0)
	if errno != unix.EFAULT {
		return "", errno
	}
	program, err := assembleFilter()
	if err != nil {
		return "", err
	}
	raw, err := bpf.Assemble(program)
	var text strings.Builder
	for _, in := range raw {
		fmt.Fprintf(&text, "%04x%02x%02x%08x", in.Op, in.Jt, in.Jf, in.K)
	}
	return text.String(), err
})

// assembleFilter makes an allow-list, under which any other call fails with EPERM.
func assembleFilter() ([]bpf.Instruction, error) {
	machine, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	missing := func(name string) bool { // arm64 has none of the older calls
		_, found := machine.SyscallNames[name]
		return !found
	}
	groups := []seccomp.SyscallGroup{
		{Action: seccomp.ActionAllow, Names: slices.DeleteFunc(slices.Clone(harmlessCalls), missing)},
		// A filter cannot see clone3's flags. Told that it does not exist, libc uses clone.
		{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
	}
	for _, call := range guardedCalls() {
		if missing(call.name) {
			continue
		}
		group := seccomp.SyscallGroup{Action: seccomp.ActionAllow}
		for _, conditions := range call.when {
			group.NamesWithCondtions = append(group.NamesWithCondtions,
				seccomp.NameWithConditions{Name: call.name, Conditions: conditions})
		}
		groups = append(groups, group)
	}

	// Within one policy the library takes the last argument that it tested for the
	// call's number, so a chosen argument could pass as another call. Each group is
	// therefore a policy of its own, and runs on into the next in place of refusing.
	var program []bpf.Instruction
	var refusal bpf.Instruction
	for _, group := range groups {
		policy := seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{group}}
		part, err := policy.Assemble()
		if err != nil {
			return nil, err
		}
		last := len(part) - 1
		program, refusal = append(program, part[:last]...), part[last]
	}
	return append(program, refusal), nil
}
