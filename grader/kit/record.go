package kit

// Record adds a value to the run's history, such as a result that a call returned.
// Give each kind of value a type of its own: Records finds them by it.
func (r *Run) Record(value any) { r.records.add(r, value) }

// Entry is a recorded value, and when it was recorded.
type Entry[T any] struct {
	Moment
	Value T
}

// Records lists the recorded values of type T, in order.
func Records[T any](h *History) []Entry[T] {
	var entries []Entry[T]
	for _, entry := range h.records {
		if value, ok := entry.Value.(T); ok {
			entries = append(entries, Entry[T]{entry.Moment, value})
		}
	}
	return entries
}

// Counter counts from any goroutine of a run, unseen by the race detector. The zero Counter is at 0.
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

// log is a linked list, since the race detector would see a slice grow.
type log[T any] struct {
	last *logNode[T]
	size int
}

type logNode[T any] struct {
	Entry[T]
	previous *logNode[T]
}

func (l *log[T]) add(r *Run, value T) {
	node := &logNode[T]{Entry: Entry[T]{Value: value}}
	r.stamp(&node.Moment)
	l.link(node)
}

//go:norace
func (l *log[T]) link(node *logNode[T]) {
	node.previous, l.last = l.last, node
	l.size++
}

//go:norace
func (l *log[T]) all() []Entry[T] {
	entries := make([]Entry[T], l.size)
	for i, node := len(entries)-1, l.last; i >= 0; i, node = i-1, node.previous {
		entries[i] = node.Entry
	}
	return entries
}
