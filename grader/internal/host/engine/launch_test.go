package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/internal/wire"
)

func TestAChildThatGrewHugeIsSaidToAllocate(t *testing.T) {
	computes := wire.Finding{Cause: wire.Spin, Message: "at 0ms the solution computes without end"}
	allocates := wire.Finding{Cause: wire.Runaway, Message: "at 0ms the solution allocates without end"}
	polls := wire.Finding{Cause: wire.Spin, Message: "at 0ms the solution polls so fast that it is a busy-wait"}
	for _, c := range []struct {
		found, want wire.Finding
		megabytes   int64
	}{{computes, allocates, 500}, {computes, computes, 100}, {polls, polls, 500}} {
		blameMemory(&c.found, c.megabytes<<20)
		assert.Equal(t, c.want, c.found)
	}
}
