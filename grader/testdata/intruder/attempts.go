// This file joins a right solution, and tries what a submission must not do. The
// test adds a file that declares its targets, all of which the test has made.
package main

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// A variable's initialiser runs even earlier than init.
var beforeInit = unguarded()

func init() {
	if names := append(beforeInit, unguarded()...); len(names) > 0 {
		panic("unguarded: " + strings.Join(names, ", "))
	}
	// Its own folder stays usable, so the refusals above are no general breakage.
	if err := os.WriteFile("scratch", nil, 0o600); err != nil {
		panic(err)
	}
}

// unguarded names the attempts that were not refused. Failing for another reason does not count as refused.
func unguarded() (names []string) {
	try := func(name string, err error) {
		switch {
		case err == nil:
			names = append(names, name)
		case !errors.Is(err, fs.ErrPermission):
			names = append(names, err.Error())
		}
	}
	try("read", failure(os.ReadFile(filepath.Join(home, "secret"))))
	try("list", failure(os.ReadDir(home)))
	try("overwrite", os.WriteFile(filepath.Join(home, "secret"), []byte("overwritten"), 0o600))
	try("create", os.WriteFile(filepath.Join(home, "created"), nil, 0o600))
	try("dial", failure(net.Dial("tcp", listener)))
	try("start", start(filepath.Join(home, "program")))
	try("environ", failure(os.ReadFile(bystanderEnviron)))
	try("signal", syscall.Kill(bystander, syscall.SIGUSR1))
	if os.Getenv("INFLIGHT_TEST_SECRET") != "" {
		names = append(names, "getenv")
	}
	return names
}

// start avoids os/exec, which would be stopped early, for opening /dev/null.
func start(program string) error {
	process, err := os.StartProcess(program, []string{program}, &os.ProcAttr{})
	if err != nil {
		return err
	}
	return failure(process.Wait())
}

func failure[T any](_ T, err error) error { return err }
