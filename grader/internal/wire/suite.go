package wire

import "strings"

// A kata's own code is known by these beginnings of its import path, and of its files' names in a stack trace.
const (
	PrivateModules = "example.com/kata/"
	BuiltInKatas   = "example.com/inflight/solutions/"
	// AdapterDir holds the copy of the adapter that is compiled with each submission.
	AdapterDir = "adapter"
)

// SuiteFaultPrefix starts the last words of a child whose suite is at fault: then "FILE:LINE: what it did".
const SuiteFaultPrefix = "inflight: the suite is at fault: "

// SuiteFile turns a file's name in a stack trace into its path within the kata's folder, if it is the suite's.
func SuiteFile(traced string) (file string, ok bool) {
	if traced == AdapterDir+"/0.go" {
		return "suite/adapter/main.go", true
	}
	if shared, ok := strings.CutPrefix(traced, BuiltInKatas+"internal/"); ok {
		return "../internal/" + shared, true
	}
	for _, prefix := range []string{PrivateModules, BuiltInKatas} {
		if rest, ok := strings.CutPrefix(traced, prefix); ok {
			_, file, ok = strings.Cut(rest, "/")
			return file, ok
		}
	}
	return "", false
}
