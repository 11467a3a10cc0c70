//go:build linux || darwin

package confine

import (
	"os"
	"syscall"
)

// variable is set by the parent, to the filter or to nothing, when it wants confinement.
const variable = "INFLIGHT_CONFINE"

func init() {
	filter, asked := syscall.Getenv(variable)
	if !asked {
		return
	}
	err := syscall.Unsetenv(variable)
	if err == nil {
		err = lowerLimits()
	}
	if err == nil && filter != "" {
		err = installFilter(filter)
	}
	if err != nil {
		println("cannot confine the submission:", err.Error())
		os.Exit(1)
	}
}

func lowerLimits() error {
	for resource, most := range map[int]uint64{
		syscall.RLIMIT_FSIZE:  64 << 20,
		syscall.RLIMIT_NOFILE: 256,
		syscall.RLIMIT_CORE:   1, // unlike 0, this also stops a dump that is piped to a handler
	} {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err != nil {
			return err
		}
		most = min(most, limit.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			return err
		}
	}
	return nil
}
