package child

import (
	"syscall"
	"time"
)

// CPU is the processor time that this process has used.
func CPU() time.Duration {
	self, err := syscall.GetCurrentProcess()
	Must(err)
	var created, exited, kernel, user syscall.Filetime
	Must(syscall.GetProcessTimes(self, &created, &exited, &kernel, &user))
	return span(kernel) + span(user)
}

func span(t syscall.Filetime) time.Duration {
	return time.Duration(uint64(t.HighDateTime)<<32|uint64(t.LowDateTime)) * 100
}
