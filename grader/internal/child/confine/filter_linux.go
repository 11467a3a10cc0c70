package confine

import (
	"errors"
	"runtime"
	"strconv"
	"syscall"
	"unsafe"
)

// These are agreed with package proc, which the child cannot import.
const (
	ownPID    = 0x5e1f5e1f // stands for this process in the filter
	receiptFD = 3
	digits    = 16 // for each instruction
)

// installFilter puts the parent's seccomp filter on every thread, and tells the parent so.
func installFilter(text string) error {
	var filter []syscall.SockFilter
	for ; len(text) >= digits; text = text[digits:] {
		word, err := strconv.ParseUint(text[:digits], 16, 64)
		if err != nil {
			return err
		}
		in := syscall.SockFilter{
			Code: uint16(word >> 48), Jt: uint8(word >> 40), Jf: uint8(word >> 32), K: uint32(word),
		}
		if in.K == ownPID {
			in.K = uint32(syscall.Getpid())
		}
		filter = append(filter, in)
	}

	// Package syscall has no name for seccomp on amd64.
	call, known := map[string]uintptr{"amd64": 317, "arm64": 277}[runtime.GOARCH]
	if !known {
		return errors.ErrUnsupported
	}
	const setModeFilter, allThreads = 1, 1
	program := syscall.SockFprog{Len: uint16(len(filter)), Filter: unsafe.SliceData(filter)}
	straggler, _, errno := syscall.Syscall(call, setModeFilter, allThreads, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	if straggler != 0 {
		return errors.New("a thread would not take the filter")
	}

	if _, err := syscall.Write(receiptFD, []byte{1}); err != nil {
		return err
	}
	return syscall.Close(receiptFD)
}
