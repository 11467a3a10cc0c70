//go:build unix

package proc

import "syscall"

func killGroup(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGKILL) // fails only when nothing is left
}
