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
	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

func init() {
	for _, tasks := range []int{1000, 10_000} {
		cases = append(cases, fanout.Listed(8, fanout.Plain(tasks)...).For("keeps-busy").As(kit.Once))
	}
}
`

// BenchmarkTenTimesTheTasks reports the time that running and judging 10,000 tasks takes, as a multiple of 1,000.
func BenchmarkTenTimesTheTasks(b *testing.B) {
	sources := b.TempDir()
	require.NoError(b, os.CopyFS(sources, os.DirFS("../../../../solutions")))
	require.NoError(b, os.WriteFile(filepath.Join(sources, "pool", "suite", "scale.go"), []byte(twoMoreScenarios), 0o600))
	p := buildSolution(b, os.DirFS(sources), "pool", "pool.go")
	// The wide scenarios are a survey's last units.
	run := func(unit int) (units int, took time.Duration) {
		start := time.Now()
		survey := wire.Survey{Effort: 1, Worker: wire.Workers - 1, From: unit, Units: 1}
		t, err := p.launch(b.Context(), wire.Request{Survey: &survey})
		require.NoError(b, err)
		require.Empty(b, t.findings)
		return t.hello.Units, time.Since(start)
	}
	units, _ := run(math.MaxInt)
	var took [3]time.Duration // for 1,000 tasks, 10,000 and none
	for b.Loop() {
		for i := range took {
			_, spent := run(units - 2 + i)
			took[i] += spent
		}
	}
	b.ReportMetric(float64(took[1]-took[2])/float64(took[0]-took[2]), "x-the-time")
}
