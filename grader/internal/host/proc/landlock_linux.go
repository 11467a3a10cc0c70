package proc

import (
	"debug/elf"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const ownEnviron = "/proc/self/environ"

// grant allows some access to a file, or to everything below a folder.
type grant struct {
	path   string
	access uint64
}

const (
	readAccess = landlock.AccessFSReadFile
	runAccess  = landlock.AccessFSReadFile | landlock.AccessFSExecute
	// Plain files only: a folder could be made in a way that resists removal.
	scratchAccess = landlock.AccessFSReadFile | landlock.AccessFSReadDir | landlock.AccessFSWriteFile |
		landlock.AccessFSMakeReg | landlock.AccessFSRemoveFile | landlock.AccessFSTruncate
)

// grantsFor lists all that a program may reach: itself, its scratch folder and,
// if it is dynamic, the loader with the C library that lies beside it.
func grantsFor(program, scratch string) ([]grant, error) {
	grants := []grant{{program, runAccess}, {scratch, scratchAccess}}
	loader, err := loaderOf(program)
	if err != nil || loader == "" {
		return grants, err
	}
	grants = append(grants, grant{loader, runAccess}, grant{filepath.Dir(loader), readAccess})
	const libraryIndex = "/etc/ld.so.cache"
	if _, err := os.Stat(libraryIndex); err == nil {
		grants = append(grants, grant{libraryIndex, readAccess})
	}
	return grants, nil
}

func loaderOf(program string) (string, error) {
	file, err := elf.Open(program)
	if err != nil {
		return "", err
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			name, err := io.ReadAll(segment.Open())
			if err != nil {
				return "", err
			}
			return filepath.EvalSymlinks(strings.TrimRight(string(name), "\x00"))
		}
	}
	return "", nil
}

// rulesetFor makes the Landlock ruleset that a program is to run under.
func rulesetFor(program, scratch string) (*os.File, error) {
	grants, err := grantsFor(program, scratch)
	if err != nil {
		return nil, err
	}
	ruleset, err := newRuleset(grants)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(ruleset), "ruleset"), nil
}

func newRuleset(grants []grant) (int, error) {
	abi, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return 0, err
	}
	handled := handledBy(abi)
	ruleset, err := landlock.LandlockCreateRuleset(&handled, 0)
	if err != nil {
		return 0, fmt.Errorf("making a Landlock ruleset: %w", err)
	}
	for _, g := range grants {
		if err := addRule(ruleset, g.path, g.access&handled.HandledAccessFS); err != nil {
			unix.Close(ruleset)
			return 0, fmt.Errorf("granting access to %s: %w", g.path, err)
		}
	}
	return ruleset, nil
}

// tryLandlock makes real calls, since a container may hide what the kernel has.
func tryLandlock() error {
	ruleset, err := newRuleset([]grant{{ownEnviron, readAccess}})
	if err != nil {
		return err
	}
	return os.NewSyscallError("close_range", unix.CloseRange(uint(ruleset), uint(ruleset), 0))
}

// handledBy forbids all that a kernel can. The filter covers what an older one cannot.
func handledBy(abi int) landlock.RulesetAttr {
	handled := landlock.RulesetAttr{HandledAccessFS: landlock.AccessFSMakeSym<<1 - 1}
	if abi >= 3 {
		handled.HandledAccessFS |= landlock.AccessFSTruncate
	}
	if abi >= 4 {
		handled.HandledAccessNet = landlock.AccessNetBindTCP | landlock.AccessNetConnectTCP
	}
	if abi >= 6 {
		handled.Scoped = landlock.ScopeAbstractUnixSocket | landlock.ScopeSignal
	}
	return handled
}

func addRule(ruleset int, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	rule := &landlock.PathBeneathAttr{AllowedAccess: access, ParentFd: fd}
	return landlock.LandlockAddPathBeneathRule(ruleset, rule, 0)
}
