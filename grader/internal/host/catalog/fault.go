package catalog

import (
	"errors"
	"fmt"
)

// ErrFault matches every Fault.
var ErrFault = errors.New("the kata has a fault")

// Fault is something wrong with a kata, for which no solution is to blame.
type Fault struct {
	File    string
	Line    int // 0 for the whole file
	Problem string
	// Detail may quote a private suite's source. Error leaves it out, as a candidate may be sent that.
	Detail string
}

func (f *Fault) Error() string { return fmt.Sprintf("%v: %s: %s", ErrFault, f.Place(), f.Problem) }

func (f *Fault) Unwrap() error { return ErrFault }

// Place is the file and line, as an editor takes them.
func (f *Fault) Place() string {
	if f.Line == 0 {
		return f.File
	}
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}
