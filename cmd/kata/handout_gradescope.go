package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"example.com/inflight/grader"
	"example.com/inflight/internal/gradescope"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/term"
)

// writeAutograder packs the kata command at program, or if that is empty this one.
func writeAutograder(kata grader.Kata, dir, program string) (err error) {
	if err := workspace.CheckEmpty(dir); err != nil {
		return usageError{err}
	}
	const fix = "give --linux-kata the kata from the linux_amd64 archive of make dist"
	if program == "" {
		if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
			return usagef("Gradescope runs linux/amd64, and this kata is built for another system; " + fix)
		}
		if program, err = os.Executable(); err != nil {
			return err
		}
	}
	data, err := os.ReadFile(program)
	if err != nil {
		return usagef("%w; "+fix, err)
	}
	files, err := gradescope.Files(kata, data)
	if errors.Is(err, gradescope.ErrWrongProgram) {
		return usagef("%q %w; "+fix, program, err)
	} else if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	out := term.Open()
	out.Printf("Wrote an autograder for %s: %s, and beside it the files that it holds.\n",
		kata.Name, plain.Line(filepath.Join(dir, gradescope.Zip)))
	out.Say(gradescope.Notice)
	out.Say("Set the assignment's autograder points to 100.")
	return nil
}
