package proc

import (
	"encoding/binary"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"example.com/inflight/grader/report"
)

func needIsolation(t *testing.T) {
	if level, whyNot := Available(); level != report.Confined {
		t.Skip(whyNot)
	}
}

func forEachBuild(t *testing.T, test func(t *testing.T, program string)) {
	needIsolation(t)
	for _, program := range []string{staticProbe, racingProbe} {
		if program != "" {
			t.Run(filepath.Base(program), func(t *testing.T) { test(t, program) })
		}
	}
}

// makeTarget makes the thing that a probe aims at, by the first word of its name.
func makeTarget(t *testing.T, kind string) string {
	path := filepath.Join(t.TempDir(), "target")
	switch kind {
	case "file", "descriptor":
		require.NoError(t, os.WriteFile(path, []byte("secret"), 0o600))
		if kind == "file" {
			return path
		}
		fd, err := unix.Open(path, unix.O_RDONLY, 0) // inheritable, as a shell leaves it
		require.NoError(t, err)
		defer unix.Close(fd)
		high, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD, 100) // clear of the child's own
		require.NoError(t, err)
		t.Cleanup(func() { unix.Close(high) })
		return strconv.Itoa(high)
	case "tcp", "unix":
		listener, err := net.Listen(kind, map[string]string{"tcp": "127.0.0.1:0", "unix": path}[kind])
		require.NoError(t, err)
		t.Cleanup(func() { listener.Close() })
		return listener.Addr().String()
	case "udp":
		listener, err := net.ListenPacket(kind, "127.0.0.1:0")
		require.NoError(t, err)
		t.Cleanup(func() { listener.Close() })
		return listener.LocalAddr().String()
	case "process":
		bystander := exec.Command(staticProbe, "sleep", "")
		bystander.Env = []string{}
		require.NoError(t, bystander.Start())
		t.Cleanup(func() {
			bystander.Process.Kill()
			bystander.Wait()
		})
		return strconv.Itoa(bystander.Process.Pid)
	}
	return ""
}

func TestGuards(t *testing.T) {
	guarded := map[string][]string{
		"file": {"read", "list", "write", "create", "remove", "move in", "link in", "symlink", "stat", "chmod", "chown",
			"truncate", "touch", "xattrs", "O_PATH", "mode 3", "O_TRUNC", "other thread"},
		"descriptor": {"read"},
		"tcp":        {"dial"},
		"udp":        {"dial"},
		"unix":       {"dial"},
		"process":    {"kill", "tgkill", "tkill", "pidfd", "setown", "prlimit", "renice", "environ"},
		"self":       {"start", "exec", "leave group", "outlive", "set limit", "ioctl", "memfd", "socketpair", "process_vm", "huge file"},
	}
	forEachBuild(t, func(t *testing.T, program string) {
		for kind, probes := range guarded {
			for _, probe := range probes {
				probe = kind + ": " + probe
				t.Run(probe, func(t *testing.T) {
					t.Parallel() // on a busy machine, most of its time is spent waiting to start
					_, control := run(t, probeSpec(t, program, probe, makeTarget(t, kind)))
					require.Equal(t, "done", control, "the probe must work unconfined")

					spec := probeSpec(t, program, probe, makeTarget(t, kind))
					spec.Confine = true
					exit, printed := run(t, spec)
					assert.Equal(t, report.Confined, exit.Isolation)
					assert.Regexp(t, "not permitted|permission denied|bad file descriptor|file too large", printed)
				})
			}
		}
	})
}

func TestOrdinaryWorkGoesOn(t *testing.T) {
	forEachBuild(t, func(t *testing.T, program string) {
		spec := probeSpec(t, program, "work", "")
		spec.Confine = true
		exit, printed := run(t, spec)
		assert.Equal(t, "done", printed)
		assert.Zero(t, exit.Code)
	})
}

func TestRacesAreStillReported(t *testing.T) {
	needIsolation(t)
	if racingProbe == "" {
		t.Skip("no C compiler")
	}
	spec := probeSpec(t, racingProbe, "race", "")
	spec.Confine, spec.Env = true, []string{"GORACE=atexit_sleep_ms=0 log_path=race"}
	run(t, spec)
	logs, err := filepath.Glob(filepath.Join(spec.Dir, "race.*"))
	require.NoError(t, err)
	require.Len(t, logs, 1)
	log, err := os.ReadFile(logs[0])
	require.NoError(t, err)
	assert.Regexp(t, `(?s)DATA RACE.*main\.go:\d+`, string(log))
}

func TestIsolationIsNeverAssumed(t *testing.T) {
	needIsolation(t)
	program, err := exec.LookPath("go") // it does not import confine
	require.NoError(t, err)
	_, err = Run(t.Context(), Spec{Path: program, Args: []string{"help"}, Dir: t.TempDir(), Confine: true})
	assert.ErrorContains(t, err, "before it had confined itself")
}

func TestAFailedStartNamesItsStep(t *testing.T) {
	needIsolation(t)
	program, err := os.ReadFile(staticProbe)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "not executable")
	require.NoError(t, os.WriteFile(path, program, 0o600))
	_, err = Run(t.Context(), Spec{Path: path, Dir: t.TempDir(), Confine: true})
	assert.ErrorContains(t, err, "exec "+path+": permission denied")
}

// The hand-made fork must bear other forks and the collector's preemption.
func TestStartsSideBySide(t *testing.T) {
	needIsolation(t)
	var starters sync.WaitGroup
	for range 4 {
		spec := probeSpec(t, staticProbe, "exit", "7")
		spec.Confine = true
		starters.Go(func() {
			for range 20 {
				exit, err := Run(t.Context(), spec)
				assert.NoError(t, err)
				assert.Equal(t, 7, exit.Code)
				runtime.GC()
			}
		})
	}
	starters.Wait()
}

// TestFilter asks the filter about calls that would be unsafe or unreliable to make.
func TestFilter(t *testing.T) {
	needIsolation(t)
	program, err := assembleFilter()
	require.NoError(t, err)
	vm, err := bpf.NewVM(program)
	require.NoError(t, err)
	machine, err := arch.GetInfo("")
	require.NoError(t, err)
	native := uint32(machine.ID)
	allows := func(architecture uint32, call int, args ...uint32) bool {
		// This VM loads big-endian words, and an argument's low word comes first.
		data := make([]byte, 64)
		binary.BigEndian.PutUint32(data, uint32(call))
		binary.BigEndian.PutUint32(data[4:], architecture)
		for i, arg := range args {
			binary.BigEndian.PutUint32(data[16+8*i:], arg)
		}
		action, err := vm.Run(data)
		require.NoError(t, err)
		return action == unix.SECCOMP_RET_ALLOW
	}

	assert.True(t, allows(native, unix.SYS_READ))
	assert.True(t, allows(native, unix.SYS_CLONE, unix.CLONE_THREAD))
	assert.True(t, allows(native, unix.SYS_TGKILL, ownPID))
	assert.False(t, allows(native, unix.SYS_CLONE, unix.CLONE_VM))
	assert.False(t, allows(native, unix.SYS_CLONE, unix.CLONE_THREAD|unix.CLONE_NEWNET))
	assert.False(t, allows(native, unix.SYS_OPENAT, 0, 0, unix.O_TRUNC))
	assert.False(t, allows(native, unix.SYS_MMAP, 0, 0, 0, unix.MAP_SHARED|unix.MAP_ANONYMOUS))
	assert.False(t, allows(native, unix.SYS_IOCTL, 0, unix.TIOCSTI))
	assert.False(t, allows(native, unix.SYS_READ|0x4000_0000), "x32")
	assert.False(t, allows(unix.AUDIT_ARCH_I386, unix.SYS_READ))
	for name := range strings.FieldsSeq("ptrace process_vm_writev io_uring_setup pidfd_send_signal rt_sigqueueinfo clone3 " +
		"execveat openat2 open_by_handle_at setxattr fchmod fallocate mount unshare bpf keyctl shmget inotify_init1") {
		call, known := machine.SyscallNames[name]
		require.True(t, known, name)
		assert.False(t, allows(native, call), name)
	}
	// No process ID may be mistaken for the number of an allowed call.
	for pid := range uint32(1024) {
		for _, call := range []int{unix.SYS_KILL, unix.SYS_TGKILL} {
			for _, signal := range []uint32{0, uint32(unix.SIGHUP), uint32(unix.SIGKILL)} {
				require.False(t, allows(native, call, pid, signal), fmt.Sprint(call, pid, signal))
			}
		}
	}
}
