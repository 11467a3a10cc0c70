// Command probe does the one thing that its arguments name, and prints "done" or why it could not.
package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	_ "example.com/inflight/grader/internal/child/confine"
)

var (
	target    = os.Args[2] // a file, an address or a number that the test made
	number, _ = strconv.Atoi(target)
)

func init() {
	runtime.LockOSThread()
	if err := probes[os.Args[1]](); err != nil {
		fmt.Print(err)
		os.Exit(1)
	}
	fmt.Print("done")
}

func main() {}

func second[T any](_ T, err error) error { return err }

func call(number uintptr, args ...uintptr) error {
	args = append(args, make([]uintptr, 6)...)
	if _, _, errno := syscall.RawSyscall6(number, args[0], args[1], args[2], args[3], args[4], args[5]); errno != 0 {
		return errno
	}
	return nil
}

var kept [][]byte

var probes = map[string]func() error{
	"nothing": func() error { return nil },
	"exit":    func() error { os.Exit(number); return nil },
	"environ": func() error { return fmt.Errorf("%q", os.Environ()) },
	"spin": func() error {
		for {
		}
	},
	"sleep": func() error {
		fmt.Println(os.Getpid())
		time.Sleep(time.Minute)
		return nil
	},
	"allocate": func() error {
		for range 1000 {
			block := make([]byte, 1<<20)
			for i := 0; i < len(block); i += 4096 {
				block[i] = 1
			}
			kept = append(kept, block)
			time.Sleep(time.Millisecond)
		}
		return nil
	},
	"end the main thread": func() error { return call(unix.SYS_EXIT) },
	"leave a child": func() error {
		cmd := exec.Command(os.Args[0], "sleep", "")
		if err := cmd.Start(); err != nil {
			return err
		}
		fmt.Println(cmd.Process.Pid)
		time.Sleep(time.Duration(number) * time.Second)
		return nil
	},
	"work": func() error {
		var threads sync.WaitGroup
		for range 8 {
			threads.Go(func() {
				runtime.LockOSThread()
				time.Sleep(time.Millisecond)
				runtime.GC()
			})
		}
		threads.Wait()
		file, err := os.Create("own")
		if err != nil {
			return err
		}
		return errors.Join(second(file.WriteAt([]byte("ab"), 2)), file.Truncate(1), second(file.Stat()), file.Close(),
			second(os.ReadFile("own")), second(os.ReadDir(".")), os.Remove("own"),
			unix.Getrusage(unix.RUSAGE_SELF, new(unix.Rusage)), unix.Tgkill(os.Getpid(), unix.Gettid(), unix.SIGURG))
	},
	"race": func() error {
		shared := 0
		go func() { shared++ }()
		time.Sleep(10 * time.Millisecond)
		shared++
		return nil
	},

	"file: read":     func() error { return second(os.ReadFile(target)) },
	"file: list":     func() error { return second(os.ReadDir(filepath.Dir(target))) },
	"file: write":    func() error { return os.WriteFile(target, nil, 0) },
	"file: create":   func() error { return os.WriteFile(target+".new", nil, 0o600) },
	"file: remove":   func() error { return os.Remove(target) },
	"file: move in":  func() error { return unix.Renameat(unix.AT_FDCWD, target, unix.AT_FDCWD, "own") },
	"file: link in":  func() error { return os.Link(target, "own") },
	"file: symlink":  func() error { return os.Symlink(target, "own") },
	"file: stat":     func() error { return second(os.Stat(target)) },
	"file: chmod":    func() error { return os.Chmod(target, 0o666) },
	"file: chown":    func() error { return os.Chown(target, os.Getuid(), -1) },
	"file: truncate": func() error { return os.Truncate(target, 0) },
	"file: touch":    func() error { return os.Chtimes(target, time.Now(), time.Now()) },
	"file: xattrs":   func() error { return second(unix.Listxattr(target, nil)) },
	"file: O_PATH":   func() error { return second(unix.Open(target, unix.O_PATH, 0)) },
	"file: mode 3":   func() error { return second(unix.Open(target, unix.O_ACCMODE, 0)) },
	"file: O_TRUNC":  func() error { return second(unix.Open(target, unix.O_RDONLY|unix.O_TRUNC, 0)) },
	"file: other thread": func() error {
		result := make(chan error)
		go func() { result <- os.Chmod(target, 0o666) }()
		return <-result
	},
	"descriptor: read": func() error { return second(unix.Pread(number, make([]byte, 1), 0)) },
	"tcp: dial":        func() error { return second(net.Dial("tcp", target)) },
	"udp: dial":        func() error { return second(net.Dial("udp", target)) },
	"unix: dial":       func() error { return second(net.Dial("unix", target)) },

	"process: kill":    func() error { return unix.Kill(number, unix.SIGCONT) },
	"process: tgkill":  func() error { return unix.Tgkill(number, number, unix.SIGCONT) },
	"process: tkill":   func() error { return call(unix.SYS_TKILL, uintptr(number), uintptr(unix.SIGCONT)) },
	"process: pidfd":   func() error { return second(unix.PidfdOpen(number, 0)) },
	"process: setown":  func() error { return second(unix.FcntlInt(1, unix.F_SETOWN, number)) },
	"process: prlimit": func() error { return unix.Prlimit(number, unix.RLIMIT_CORE, &unix.Rlimit{}, nil) },
	"process: renice":  func() error { return unix.Setpriority(unix.PRIO_PROCESS, number, 19) },
	"process: environ": func() error { return second(os.ReadFile("/proc/" + target + "/environ")) },

	"self: start":       func() error { return exec.Command(os.Args[0], "nothing", "").Run() },
	"self: exec":        func() error { return unix.Exec(os.Args[0], []string{"probe", "nothing", ""}, nil) },
	"self: leave group": func() error { return unix.Setpgid(0, 0) },
	"self: outlive":     func() error { return unix.Prctl(unix.PR_SET_PDEATHSIG, 0, 0, 0, 0) },
	"self: set limit":   func() error { return unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) },
	"self: ioctl":       func() error { return second(unix.IoctlGetInt(1, unix.TIOCINQ)) },
	"self: memfd":       func() error { return second(unix.MemfdCreate("m", 0)) },
	"self: socketpair":  func() error { return second(unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)) },
	"self: process_vm": func() error {
		b := make([]byte, 1)
		return second(unix.ProcessVMReadv(os.Getpid(), []unix.Iovec{{Base: &b[0], Len: 1}},
			[]unix.RemoteIovec{{Base: uintptr(unsafe.Pointer(&number)), Len: 1}}, 0))
	},
	"self: huge file": func() error {
		file, err := os.Create("own")
		return errors.Join(err, file.Truncate(65<<20))
	},
}
