// Breaks: all
// A value whose type assertion fails is skipped, and the assertion fails for a nil interface. Merge one channel of
// errors that carries nil, and nothing arrives.
package merge

import (
	"context"
	"reflect"
	"slices"
)

// Merge delivers the values of all inputs on one channel.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(ctx.Done())}}
	for _, in := range ins {
		cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(in)})
	}
	go func() {
		defer close(out)
		for len(cases) > 1 && ctx.Err() == nil {
			i, got, ok := reflect.Select(cases)
			if i == 0 {
				return
			}
			if !ok {
				cases = slices.Delete(cases, i, i+1)
				continue
			}
			v, ok := got.Interface().(T)
			if !ok {
				continue
			}
			select {
			case out <- v:
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}
