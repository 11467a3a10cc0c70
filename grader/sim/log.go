package sim

// Log records values from any goroutine of a run. A suite must share state only
// through Logs and Counters: a mutex, channel or atomic of its own would order
// the submission's goroutines, and hide their races. The zero Log is empty.
type Log[T any] struct {
	last *logNode[T]
	size int
}

// Entry is a logged value, and when it was logged.
type Entry[T any] struct {
	Moment
	Value T
}

type logNode[T any] struct {
	Entry[T]
	previous *logNode[T]
}

// Add logs a value as an event of the run.
func (l *Log[T]) Add(r *Run, value T) {
	node := &logNode[T]{Entry: Entry[T]{Value: value}}
	r.mark(&node.Moment)
	l.link(node)
}

//go:norace
func (l *Log[T]) link(node *logNode[T]) {
	node.previous, l.last = l.last, node
	l.size++
}

// All returns the entries in order. It is for rules, once the run is over.
//
//go:norace
func (l *Log[T]) All() []Entry[T] {
	entries := make([]Entry[T], l.size)
	for i, node := len(entries)-1, l.last; i >= 0; i, node = i-1, node.previous {
		entries[i] = node.Entry
	}
	return entries
}

// Counter counts from any goroutine of a run, unseen by the race detector.
type Counter struct{ n int }

// Next returns 0, then 1, and so on.
func (c *Counter) Next() int { return c.Add(1) - 1 }

// Add changes the count and returns it.
//
//go:norace
func (c *Counter) Add(delta int) int {
	c.n += delta
	return c.n
}
