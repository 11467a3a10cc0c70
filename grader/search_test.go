package grader_test

import (
	"bytes"
	"context"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

func specimenAt(kata, name string) grader.Submission {
	return grader.Submission{Kata: kata, Path: "../solutions/" + kata + "/testdata/" + name + ".go"}
}

// byChance prints what Go would leave to chance, and then fails, so that the report shows its prints.
const byChance = `runtime.GOMAXPROCS(8)
	big, tied := map[string]int{}, make(chan int, 8)
	for i := range 40 { big[fmt.Sprint("k", i)] = i }
	for _, i := range big { fmt.Print(i, " ") }
	for i := range 8 { time.AfterFunc(time.Second, func() { tied <- i }) }
	for range 8 { fmt.Print(<-tied) }
	ready := make(chan int); close(ready)
	for range 40 { select { case <-ready: fmt.Print("a"); case <-ready: fmt.Print("b") } }
	pool := sync.Pool{New: func() any { return "new" }}
	for range 20 { pool.Put("old"); runtime.GC(); fmt.Print(pool.Get()) }
	fmt.Print(" cores: ", runtime.GOMAXPROCS(0), runtime.NumCPU())
	panic("stop")`

func TestTheSameCodeGetsTheSameBytesUnderLoad(t *testing.T) {
	leaveToTestAll(t, "keeps the machine busy")
	sample := []grader.Submission{
		accidentalPool(byChance, ""),
		specimenAt("pool", "right/cond_broadcast"),
		specimenAt("pool", "wrong/workers_check_callers_context"),
		specimenAt("pool", "wrong/unguarded_first_error"),
		specimenAt("cache", "wrong/failed_entry_evicted_blindly"),
		specimenAt("throttle", "right/any_waiter_from_a_map"),
	}
	encode := func(sub grader.Submission) string {
		var out bytes.Buffer
		assert.NoError(t, report.New(grader.Grade(t.Context(), sub, grader.Options{Seed: 7})).Write(&out, report.JSON, report.Style{}))
		return out.String()
	}
	quiet := make([]string, len(sample))
	for i, sub := range sample {
		quiet[i] = encode(sub)
		require.Regexp(t, `"verdict": "(pass|fail)"`, quiet[i])
	}
	assert.Regexp(t, `"output": "[0-9 ]{100,}.*ab.*ba.* cores: 1 1`, quiet[0], "both cases of the select get their turn")

	loaded, stop := context.WithCancel(t.Context())
	var load, gradings sync.WaitGroup
	for range runtime.NumCPU() {
		load.Go(func() {
			for loaded.Err() == nil {
				runtime.Gosched()
			}
		})
	}
	for i, sub := range sample {
		gradings.Go(func() { assert.Equal(t, quiet[i], encode(sub), sub.Path) })
	}
	gradings.Wait()
	stop()
	load.Wait()
}

func TestAPassSaysWhatWasCoveredWhateverNumbersTheSourceHolds(t *testing.T) {
	t.Parallel()
	plain := grader.Grade(t.Context(), editedPool(t, "pool.go"), grader.Options{})
	require.Equal(t, report.Pass, plain.Verdict, plain.Message)
	covered := *plain.Coverage
	assert.GreaterOrEqual(t, plain.Runs, 3000)
	assert.Equal(t, plain.Runs, covered.Plain+covered.OneDeviation+covered.TwoDeviations+covered.Random)
	assert.Positive(t, covered.Ties)
	assert.Equal(t, covered.Ties, covered.Exhausted)
	assert.False(t, covered.Reduced)

	numbered := grader.Grade(t.Context(), editedPool(t, "pool.go", "func Run[", "const _ = 1 << 13\n\nfunc Run["), grader.Options{})
	assert.Equal(t, plain.Coverage, numbered.Coverage)
}

func TestACapThatIsWorkedOutAtRunTimeIsFound(t *testing.T) {
	t.Parallel()
	sub := editedPool(t, "testdata/wrong/caps_workers.go", "1024", `func() int { n := 2; n *= n; n *= n; n *= n; return n * 32 }()`)
	sub.Source = bytes.Replace(sub.Source, []byte("const "), []byte("var "), 1)
	assert.Equal(t, report.Broken, checkOf(t, grader.Grade(t.Context(), sub, grader.Options{}), "keeps-busy").Status)
}

func TestAThoroughSearchGoesFurtherAndReportsProgress(t *testing.T) {
	leaveToTestAll(t, "makes 50,000 runs")
	t.Parallel()
	var shares []float64
	opts := grader.Options{Thorough: true, Searched: func(done, total int) { shares = append(shares, float64(done)/float64(total)) }}
	thorough := grader.Grade(t.Context(), editedPool(t, "pool.go"), opts)
	usual := grader.Grade(t.Context(), editedPool(t, "pool.go"), grader.Options{})
	require.Equal(t, report.Pass, thorough.Verdict, thorough.Message)
	assert.InDelta(t, 20, float64(thorough.Runs)/float64(usual.Runs), 4)
	require.Greater(t, len(shares), 10)
	assert.IsNonDecreasing(t, shares)
	assert.InDelta(t, 1, shares[len(shares)-1], 0)
}

func TestAScenarioThatIsSetAsideIsNamed(t *testing.T) {
	t.Parallel()
	quadratic := editedPool(t, "pool.go", "value, err := call(", "for j := range tasks { _ = j }\nvalue, err := call(")
	result := grader.Grade(t.Context(), quadratic, grader.Options{})
	require.Equal(t, report.Pass, result.Verdict, result.Message)
	assert.Positive(t, result.Coverage.SetAside)
	assert.Contains(t, strings.Join(result.Notes, " "), "not judged")
}

func TestAMissedStretchRuleSpoilsNoOther(t *testing.T) {
	t.Parallel()
	sub := editedPool(t, "pool.go", "	wg.Wait()\n", "	for range 20 { wg.Go(func() {}) }\n	wg.Wait()\n")
	result := grader.Grade(t.Context(), sub, grader.Options{})
	assert.Equal(t, report.Pass, result.Verdict, result.Message)
	assert.Equal(t, report.Broken, checkOf(t, result, "few-goroutines").Status)
}

func TestARuleThatWasNeverExercisedIsNotHeld(t *testing.T) {
	t.Parallel()
	result := grader.Grade(t.Context(), accidentalPool("", ""), grader.Options{})
	for _, rule := range []string{"limit", "fail-fast", "no-races", "panic", "few-goroutines"} {
		assert.Equal(t, report.Skipped, checkOf(t, result, rule).Status, rule)
	}
	assert.Equal(t, report.Held, checkOf(t, result, "empty").Status)
}
