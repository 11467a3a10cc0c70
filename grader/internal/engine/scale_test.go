package engine

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/wire"
)

const twoMoreScenarios = `package pool

import (
	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/fanout"
)

func init() {
	for _, tasks := range []int{1000, 10_000} {
		scenarios = append(scenarios, sim.Named[fanout.Scenario]{Large: true, Scenario: fanout.Scenario{Limit: 8, Tasks: fanout.Many(tasks, 10*ms)}})
	}
}
`

// BenchmarkTenTimesTheTasks reports the time that running and judging 10,000 tasks takes, as a multiple of 1,000.
func BenchmarkTenTimesTheTasks(b *testing.B) {
	sources := b.TempDir()
	require.NoError(b, os.CopyFS(sources, os.DirFS("../../../solutions")))
	require.NoError(b, os.WriteFile(filepath.Join(sources, "pool", "suite", "scale.go"), []byte(twoMoreScenarios), 0o600))
	p := buildSolution(b, os.DirFS(sources), "pool", "pool.go")
	// A survey that starts at the last units runs only those, as the large scenarios come last.
	run := func(worker, from int) (units int, took time.Duration) {
		start := time.Now()
		t, err := p.launch(b.Context(), wire.Request{Survey: &wire.Survey{Effort: 1, Worker: worker, From: from, Units: 1}})
		require.NoError(b, err)
		require.Empty(b, t.findings)
		return t.hello.Units, time.Since(start)
	}
	only := func(unit int) (took time.Duration) {
		for worker := range wire.Workers {
			_, spent := run(worker, unit)
			took += spent
		}
		return took
	}
	units, _ := run(0, math.MaxInt)
	var small, large time.Duration
	for b.Loop() {
		// Each worker runs one unit, so the first of these runs both scenarios, and the second only the last.
		both, last, none := only(units-2), only(units-1), only(units)
		small, large = small+both-last, large+last-none
	}
	b.ReportMetric(float64(large)/float64(small), "x-the-time")
}
