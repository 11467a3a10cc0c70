package child

import (
	"runtime"

	"example.com/inflight/grader/internal/child/sched"
)

// LiveHeap is the number of bytes that are reachable.
func LiveHeap() int {
	sched.DropPools()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
