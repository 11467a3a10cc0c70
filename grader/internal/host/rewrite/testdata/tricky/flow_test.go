// Package tricky is syntax that a rewriter could break. Its tests must pass as written and as rewritten.
package tricky

import (
	"fmt"
	"iter"
	"runtime"
	"sync/atomic"
	"testing"
)

func same[T comparable](t *testing.T, want, got T) {
	t.Helper()
	if want != got {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLabelsAndGoto(t *testing.T) {
	n := 0
outer:
	for i := range 5 {
	inner:
		switch {
		case i == 1:
			continue outer
		case i == 2:
			break inner
		case i == 3:
			break outer
		}
		n += 10
	}
again:
	if n++; n%4 != 0 {
		goto again
	}
	for range 2 {
		goto next
	next:
	}
	same(t, 24, n)
}

func classify(n int) (s string) {
	switch n {
	case 0:
		s += "a"
		fallthrough
	case 1:
		fallthrough
	default:
		return s + "b"
	case 2:
	}
	for {
	}
}

func kind(v any) string {
	switch v := v.(type) {
	case nil:
		panic("nil")
	case int, uint:
		return fmt.Sprint("number ", v)
	default:
		select {}
	}
}

func TestSwitches(t *testing.T) {
	same(t, "ab", classify(0))
	same(t, "b", classify(1))
	same(t, "number 3", kind(3))
}

func upTo[N ~int](n N) iter.Seq[N] {
	return func(yield func(N) bool) {
		for i := N(0); i < n && yield(i); i++ {
		}
	}
}

func deferredInRange() (s string) {
	for i := range upTo(9) { if i == 3 { return "r" }; defer func() { s += fmt.Sprint(i) }()}
	return "never"
}

func TestRangeOverFunctions(t *testing.T) { same(t, "r210", deferredInRange()) }

func recovered() (got any) {
	defer func() { got = recover() }()
	defer func() {}()
	panic("boom")
}

func TestRecover(t *testing.T) { same[any](t, "boom", recovered()) }

type flag bool

type loader struct{}

func (loader) Load() flag      { return true }
func (loader) LoadAll() []byte { return nil }

func TestLoadsKeepTheirTypes(t *testing.T) {
	var n atomic.Int32
	var raw int64 = 4
	n.Store((n.Load()) + 1<<n.Load() + int32(atomic.LoadInt64(&raw)*2))
	same(t, 9, n.Load())
	same(t, true, loader{}.Load() && loader{}.LoadAll() == nil)
}

func TestShadowedNames(t *testing.T) {
	_pause, _pause_, sync := 1, 2, 3
	same(t, 6, _pause+_pause_+sync)
}

func TestLinesStayTrue(t *testing.T) {
	text := `two
lines`; _, _, line, _ := runtime.Caller(0)
	same(t, 121, line)
	same(t, "two\nlines", text)
}
