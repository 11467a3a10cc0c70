// A single goroutine waits on all the inputs with reflect.Select and holds one value at most.
//
// Choose: Use this when inputs are few or quiet and you want to take as little as possible ahead of the consumer.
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
			v, _ := got.Interface().(T) // A nil interface gives the zero T.
			select {
			case out <- v:
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}
