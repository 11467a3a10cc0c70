package build

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// newestFit is the newest Go that the patch is known to fit. The script .ci/run tests it.
var newestFit = "go1.27.3"

// errMisfit marks a runtime that the patch cannot be applied to, or that does not compile with it.
var errMisfit = errors.New("the scheduler does not fit")

// isKnownMisfit spares later gradings from finding that out again.
func (tc toolchain) isKnownMisfit() bool {
	_, err := os.Stat(tc.memoFile("misfit"))
	return err == nil
}

// fallBack has the go command fetch a Go that fits, unless it has it, and makes that the suite's toolchain.
func (s *Suite) fallBack(ctx context.Context) error {
	fitting, err := findToolchain(ctx, s.module.dir, "GOTOOLCHAIN="+newestFit)
	if err != nil {
		return fmt.Errorf("%w %s yet, and %s could not be fetched (%w); connect to the network, "+
			"or install %[3]s from https://go.dev/dl and put it on PATH",
			errMisfit, s.GoVersion(), newestFit, cause(err))
	}
	if !s.tools.isKnownMisfit() {
		_ = writeWhole(s.tools.memoFile("misfit"), nil) // without it, the misfit is only found again
	}
	s.misfit, s.tools = s.GoVersion(), fitting
	return nil
}

// cause drops the advice around an error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
