package kit

import (
	"reflect"
	"slices"
	"time"
)

// shortList is the longest list whose items are simplified one by one. A longer one is only cut.
const shortList = 12

// smaller lists simpler scenarios, boldest first, for the grader to try in place of one that fails.
// An oddity that is left in a report suggests that it matters. The list is always the same.
func (s Scenario[C, A]) smaller() []Scenario[C, A] {
	var all []Scenario[C, A]
	with := func(config C, actors []Actor[A]) {
		// Arguments must stay as valid as they were, or the scenario would test something else.
		if next := (Scenario[C, A]{config, actors, s.Stall}); next.invalid() == s.invalid() {
			all = append(all, next)
		}
	}
	for _, actors := range fewer(s.Actors) {
		with(s.Config, actors)
	}
	for _, config := range simpler(s.Config) {
		with(config, s.Actors)
	}
	for _, actors := range slices.Concat(oneChanged(s.Actors, Actor[A].simpler), plainerTimes(s.Actors)) {
		with(s.Config, actors)
	}
	return all
}

// simpler leaves the actor's times to plainerTimes, which keeps their ties.
func (a Actor[A]) simpler() []Actor[A] {
	var all []Actor[A]
	changed := a
	for _, changed.Cancel = range a.Cancel.simpler() {
		all = append(all, changed)
	}
	changed = a
	for _, changed.Script = range a.Script.simpler() {
		all = append(all, changed)
	}
	changed = a
	for _, changed.Action = range simpler(a.Action) {
		all = append(all, changed)
	}
	return all
}

func (c Cancel) simpler() []Cancel {
	switch c.Kind {
	case Never:
		return nil
	case WithCause, AheadOfDeadline:
		return []Cancel{{}, {Kind: ByCancel, At: c.At}}
	}
	return []Cancel{{}}
}

func (s Script) simpler() []Script {
	var all []Script
	if s.Err != nil || s.Panic != nil || s.CancelsCaller {
		all = append(all, Script{Takes: s.Takes, OnCancel: s.OnCancel, Cleanup: s.Cleanup})
	}
	if s.OnCancel != ReturnCtxErr || s.Cleanup > 0 {
		s.OnCancel, s.Cleanup = ReturnCtxErr, 0
		all = append(all, s)
	}
	return all
}

// fewer lists shorter versions of a list, boldest first.
func fewer[T any](items []T) [][]T {
	const mostToTryEach = 16
	var all [][]T
	for cut := len(items) / 2; cut > 1; cut /= 2 {
		// Full slice expressions keep the shared arrays safe from append.
		keep := len(items) - cut
		all = append(all, items[:keep:keep], items[cut:])
	}
	for i := range slices.Backward(items) {
		if len(items) <= mostToTryEach || i == 0 || i == len(items)-1 {
			all = append(all, slices.Concat(items[:i], items[i+1:]))
		}
	}
	return all
}

// oneChanged lists versions of a short list with one item replaced by one of its simpler forms.
func oneChanged[T any](items []T, simpler func(T) []T) [][]T {
	if len(items) > shortList {
		return nil
	}
	var all [][]T
	for i, item := range items {
		for _, replacement := range simpler(item) {
			changed := slices.Clone(items)
			changed[i] = replacement
			all = append(all, changed)
		}
	}
	return all
}

// simpler lists simpler forms of a Config or an Action, by the rules in the package's comment.
func simpler[T any](part T) []T {
	forms := simplerValues(reflect.ValueOf(&part).Elem())
	all := make([]T, len(forms))
	for i, form := range forms {
		reflect.ValueOf(&all[i]).Elem().Set(form)
	}
	return all
}

func simplerValues(v reflect.Value) []reflect.Value {
	if v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
		return nil
	}
	// A method that comes from an embedded field has another type, and is found when that field is reached.
	if method := v.MethodByName("Simpler"); method.IsValid() && method.Type().NumIn() == 0 &&
		method.Type().NumOut() == 1 && method.Type().Out(0) == reflect.SliceOf(v.Type()) {
		return elements(method.Call(nil)[0])
	}
	if v.IsZero() {
		return nil
	}
	switch part := v.Interface().(type) {
	case time.Duration:
		return elements(reflect.ValueOf(append([]time.Duration{0}, plainer(part)...)))
	case Cancel:
		all := part.simpler()
		for _, part.At = range plainer(part.At) {
			all = append(all, part)
		}
		return elements(reflect.ValueOf(all))
	case Script:
		all := part.simpler()
		for _, part.Takes = range plainer(part.Takes) {
			all = append(all, part)
		}
		return elements(reflect.ValueOf(all))
	}
	switch v.Kind() {
	case reflect.Bool, reflect.Uint8:
		return []reflect.Value{reflect.Zero(v.Type())}
	case reflect.Int, reflect.Int64:
		return lowerCounts(v)
	case reflect.Slice:
		return simplerSlices(v)
	case reflect.Struct:
		return simplerStructs(v)
	}
	return nil
}

func elements(slice reflect.Value) []reflect.Value {
	all := make([]reflect.Value, slice.Len())
	for i := range all {
		all[i] = slice.Index(i)
	}
	return all
}

func lowerCounts(v reflect.Value) (all []reflect.Value) {
	// A greater number is there for being extreme, and would take for ever to count down.
	const mostToCountDown = 1 << 20
	n, lower := v.Int(), []int64{1, 2}
	if n <= mostToCountDown {
		lower = append(lower, n/2, n-1)
	}
	slices.Sort(lower)
	for _, m := range slices.Compact(lower) {
		if 1 <= m && m < n {
			all = append(all, reflect.ValueOf(m).Convert(v.Type()))
		}
	}
	return all
}

func simplerSlices(v reflect.Value) (all []reflect.Value) {
	items := elements(v)
	for _, changed := range slices.Concat(fewer(items), oneChanged(items, simplerValues)) {
		if len(changed) > 0 {
			all = append(all, reflect.Append(reflect.Zero(v.Type()), changed...))
		}
	}
	return all
}

func simplerStructs(v reflect.Value) (all []reflect.Value) {
	for i := range v.NumField() {
		if !v.Type().Field(i).IsExported() {
			continue
		}
		for _, field := range simplerValues(v.Field(i)) {
			changed := reflect.New(v.Type()).Elem()
			changed.Set(v)
			changed.Field(i).Set(field)
			all = append(all, changed)
		}
	}
	return all
}
