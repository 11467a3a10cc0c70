package grader

import (
	"context"
	"errors"
	"path/filepath"

	"example.com/inflight/grader/internal/host/exportdir"
)

// ErrFolderTaken marks a folder that is neither empty nor an untouched earlier export.
var ErrFolderTaken = exportdir.ErrTaken

// Exported holds two commands, as argument lists, that work from any folder.
// Neither confines the solution, as a grading does.
type Exported struct {
	// Run plays the run with the solution's prints. If the rule is broken, it says how and exits with 1.
	Run []string
	// Debug plays it under Delve, which stops on the solution's lines.
	Debug []string
	// Notice is empty, or must be shown with them: a private kata's export is for its owner alone.
	Notice string
}

// Export is Kata.Export for the built-in kata that the submission names.
func Export(ctx context.Context, sub Submission, token, dir string, opts Options) (Exported, error) {
	return Kata{Name: sub.Kata}.Export(ctx, sub, token, dir, opts)
}

// Export writes the run that a failed check's Replay token names into dir, for a debugger.
// If dir exists, it must be empty or an earlier export. The other errors are those of Replay.
func (k Kata) Export(ctx context.Context, sub Submission, token, dir string, opts Options) (Exported, error) {
	if dir == "" {
		return Exported{}, errors.New("an export needs the name of a folder")
	}
	if err := exportdir.Check(dir); err != nil {
		return Exported{}, err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Exported{}, err
	}
	program, err := k.buildValid(ctx, sub, opts)
	if err != nil {
		return Exported{}, err
	}
	defer program.Close()
	exported, err := program.Export(ctx, token, dir)
	if err != nil {
		return Exported{}, err
	}
	return Exported(exported), nil
}
