package grader_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

// Each of these says on its first line what it should get.
func TestAwkwardSolutionsGetTheirVerdictAndATrueExplanation(t *testing.T) {
	if testing.Short() {
		t.Skip("grades slow solutions")
	}
	t.Parallel()
	for name, says := range map[string][]string{
		"atomic_mixed_wording": {"an atomic write at mine.go:32", "a read at mine.go:33"},
		"cap1024_loop60":       {"a slot sat idle"},
		"finite_long_loop":     {"reduced search"},
		"log_own_writer":       {"PASS"},
		"mass_leak":            {"2000 goroutines were still alive"},
		"panic_text_wording":   {`"worker failed\nsecond line: panic: inner"`},
		"repanicked_wording":   {"panics: assignment to entry in nil map (mine.go:32)"},
		"signal_notifycontext": {"PASS"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile("testdata/cases/" + name + ".go")
			require.NoError(t, err)
			label, _, _ := strings.Cut(strings.TrimPrefix(string(source), "// want: "), "\n")
			verdict, rule, _ := strings.Cut(label, " ")

			result := grader.Grade(t.Context(), grader.Submission{Kata: "pool", Path: "mine.go", Source: source}, grader.Options{})
			text := render(t, result)
			require.Equal(t, report.Verdict(verdict), result.Verdict, text)
			for _, check := range result.Checks {
				assert.Equal(t, check.Rule == rule, check.Required && check.Status == report.Broken, check.Rule)
			}
			for _, phrase := range says {
				assert.Contains(t, strings.Join(strings.Fields(text), " "), phrase)
			}
			assert.NotContains(t, text, "did not come back")
		})
	}
}

func TestAWaitOnAPackageLevelChannelIsNoFaultInItself(t *testing.T) {
	t.Parallel()
	sub := editedPool(t, "pool.go", "func Run[", "var never = make(chan int)\n\nfunc Run[",
		"	wg.Wait()\n", "	done := make(chan int)\n	go func() { wg.Wait(); close(done) }()\n	select { case <-never: case <-done: }\n")
	// A timer that is already due fires in the middle of its goroutine's turn, which must not end that turn.
	sub.Source = bytes.Replace(sub.Source, []byte("	select {"), []byte("	time.AfterFunc(0, func() {})\n	select {"), 1)
	sub.Source = bytes.Replace(sub.Source, []byte(`"sync"`), []byte(`"sync"; "time"`), 1)
	result := grader.Grade(t.Context(), sub, grader.Options{})
	assert.Equal(t, report.Pass, result.Verdict, render(t, result))
}

func TestAnInterleavingIsATableWithTheFewestPauses(t *testing.T) {
	t.Parallel()
	for name, pauses := range map[string]int{"load_then_add": 1, "first_error_swapped_and_restored": 2} {
		result := grader.Grade(t.Context(), specimenAt("pool", "wrong/"+name), grader.Options{})
		lead := slices.IndexFunc(result.Checks, func(c report.Check) bool { return c.Explanation != nil && c.Follows == "" })
		require.GreaterOrEqual(t, lead, 0, name)
		table := result.Checks[lead].Explanation.Interleaving
		require.NotNil(t, table, name)

		kinds, broke := map[timeline.RowKind]int{}, 0
		for _, row := range table.Rows {
			if kinds[row.Kind]++; row.Broke {
				broke++
			}
		}
		assert.Equal(t, pauses, kinds[timeline.Paused], name)
		assert.Equal(t, 1, broke, name)
		for _, column := range table.Goroutines {
			assert.Regexp(t, `^(Run|go at line \d+( \(\d\w\w\))?)$`, column)
		}
	}
}

func TestAFailureThatIsAboutTimeKeepsItsTimelineAndNamesTheWait(t *testing.T) {
	t.Parallel()
	explained := checkOf(t, grader.Grade(t.Context(), specimenAt("pool", "wrong/fixed_chunks"), grader.Options{}), "keeps-busy").Explanation
	require.NotNil(t, explained)
	assert.Nil(t, explained.Interleaving)
	assert.NotNil(t, explained.Timeline)
	require.NotEmpty(t, explained.Sites)
	assert.Contains(t, explained.Sites[0].Note, "waits for the WaitGroup")
}

func TestOneBugHasOneCause(t *testing.T) {
	t.Parallel()
	result := grader.Grade(t.Context(), specimenAt("pool", "wrong/check_unlock_increment"), grader.Options{})
	causes := map[string]string{}
	for _, check := range result.Checks {
		if check.Explanation != nil {
			causes[check.Rule] = check.Follows
		}
	}
	require.Greater(t, len(causes), 1)
	for rule, cause := range causes {
		assert.True(t, cause == "limit" || rule == "limit" && cause == "", "%s follows from %q", rule, cause)
	}
}

func TestADeadlockNamesWhoHoldsEachLock(t *testing.T) {
	t.Parallel()
	sub := accidentalPool(`var a, b sync.Mutex
	go func() {
		b.Lock()
		time.Sleep(1)
		a.Lock()
	}()
	a.Lock()
	time.Sleep(1)
	b.Lock()`, "")
	explained := checkOf(t, grader.Grade(t.Context(), sub, grader.Options{}), "terminates").Explanation
	require.NotNil(t, explained)
	assert.Equal(t, []string{
		"Run waits for the lock at line 13; go at line 6 locked b at line 7, and now waits at line 9",
		"go at line 6 waits for the lock at line 9; Run locked a at line 11, and now waits at line 13",
	}, explained.Details)
}

func TestARaceOnAWaitGroupNamesItsCalls(t *testing.T) {
	t.Parallel()
	const addsLate = `var wg sync.WaitGroup
		go func() { wg.Add(1); time.Sleep(time.Second); wg.Done() }()
		time.Sleep(time.Millisecond)
		wg.Wait()`
	result := grader.Grade(t.Context(), accidentalPool(addsLate, ""), grader.Options{})
	race := checkOf(t, result, "no-races")
	if race.Status == report.Skipped {
		t.Skip(race.Message)
	}
	assert.Contains(t, race.Message, "a WaitGroup's Add is not ordered with its Wait")
	assert.Equal(t, []report.Site{{File: "mine.go", Line: 6, Note: "adds"}, {File: "mine.go", Line: 8, Note: "waits"}},
		race.Explanation.Sites)
}
