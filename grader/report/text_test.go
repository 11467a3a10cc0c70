package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTextForOneFailure(t *testing.T) {
	assert.Equal(t, `✓ limit  ✓ order  ✓ empty  ✓ once  ✓ fail-fast  ✓ cancel  ✓ bad-args  ✓ isolated
✓ no-leaks  ✓ terminates  ✓ few-goroutines

✗ keeps-busy  a slot sat idle from 10ms to 80ms while c waited (limit 2)
  smallest scenario: 3 tasks, limit 2
     0ms       20ms      40ms      60ms      80ms      100ms
  a  ████████████████████████████████████████
  b  █████
  c  ········································██████████✗ waited 70ms too long
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ broken from 10ms to 80ms
  █ running  · waiting  ✗ failed  (2 more not shown)
          11   i := int(next.Load())
  pool.go:12 ▶ next.Add(1)  ← paused here
  output │ starting
  hint: Fixed chunks wait for their slowest task. Start the next task when any
        one ends.

○ panic (stretch)  a task's panic ended the program
– skipped no-races: there is no C compiler

score 75 = 100 - 8 (keeps-busy) - 7 (no-races) - 10 (not a pass)
source 0123456789 · suite fedcba9876 · go1.26.0 · isolation landlock+seccomp
FAIL  pool · katas/pool · 1200 runs, seed 1
`, render(t, New(failing("katas/pool")), Text, Style{}))
}

func TestOneBugThatBreaksSeveralRulesFitsAScreen(t *testing.T) {
	var different []Check
	for i, rule := range []string{"limit", "order", "once"} {
		c := idleSlot(rule)
		c.Explanation.Scenario += fmt.Sprint(", variant ", i)
		c.Explanation.Sites[0].Line += i
		different = append(different, c)
	}
	for name, checks := range map[string][]Check{
		"one run":        {idleSlot("limit"), idleSlot("order"), idleSlot("once")},
		"different runs": different,
	} {
		t.Run(name, func(t *testing.T) {
			text := render(t, New(with(passing("a.go"), checks...)), Text, Style{})
			assert.LessOrEqual(t, len(linesOf(text)), screenHeight, text)
			assert.Equal(t, 1, strings.Count(text, "█ running"))
			for _, rule := range poolRules {
				assert.Regexp(t, "[✓✗] "+rule+`\s`, text)
			}
			for _, c := range checks {
				assert.Contains(t, text, fmt.Sprint("pool.go:", c.Explanation.Sites[0].Line))
			}
		})
	}
}

func TestFailuresLeavesOutTheRuleListAndRepeats(t *testing.T) {
	text := with(failing("a.go"), idleSlot("once")).Failures(Style{})
	assert.True(t, strings.HasPrefix(text, "✗ keeps-busy"), text)
	assert.True(t, strings.HasSuffix(text, "\n  same run as keeps-busy, broken from 10ms to 80ms\n  same lines as keeps-busy\n"), text)
	assert.NotRegexp(t, "✓|panic|FAIL", text)
	assert.Empty(t, passing("a.go").Failures(Style{}))
}

func TestTheClearestFailureComesFirst(t *testing.T) {
	noLine, involved, simple := idleSlot("limit"), idleSlot("order"), idleSlot("once")
	noLine.Explanation.Sites = nil
	involved.Explanation.Scenario += ", cancelled at 10ms"
	r := with(passing("a.go"), noLine, involved, simple, Check{Rule: "keeps-busy", Status: Broken})
	assert.Equal(t, []string{"once", "order", "limit", "keeps-busy"}, ruleNames(r.clearestFirst()))
}

func TestStrictExplainsAStretchRule(t *testing.T) {
	r := with(passing("a.go"), idleSlot("panic"))
	assert.NotContains(t, render(t, New(r), Text, Style{}), "smallest scenario")
	r.Strict, r.Verdict = true, Fail
	assert.Regexp(t, `(?s)✗ panic \(stretch\).*smallest scenario.*seed 1, strict\n$`, render(t, New(r), Text, Style{}))
}

func TestRecurrenceIsToldOnlyWhenAReplayFailed(t *testing.T) {
	assert.Empty(t, Explanation{Recurred: 1, Reruns: 1}.recurrence())
	assert.Empty(t, Explanation{}.recurrence())
	assert.Contains(t, Explanation{Reruns: 1}.recurrence(), "did not come back in a replay")
}

func TestOutputIsCapped(t *testing.T) {
	c := idleSlot("limit")
	c.Explanation.Output = strings.Repeat("PASS\n", 100)
	text := with(passing("a.go"), c).Failures(Style{})
	assert.Equal(t, 7, strings.Count(text, "│ PASS\n"))
	assert.Contains(t, text, "│ … 93 more lines\n")
}

func TestTextWithoutAJudgement(t *testing.T) {
	assert.Equal(t, `it does not compile
  pool.go:8 ▶ var next atomic.Int64  ← undefined: atomic

source 0123456789 · suite fedcba9876 · go1.26.0
INVALID  pool · a.go
`, render(t, New(invalid("a.go")), Text, Style{}))

	text := render(t, New(untouched()), Text, Style{})
	assert.True(t, strings.HasPrefix(text, "Nothing to grade yet."))
	assert.Contains(t, text, "– few-goroutines")
	assert.NotRegexp(t, "it was not run|source|runs", text)
}

func TestASiteInTheMessageIsToldOnce(t *testing.T) {
	r := invalid("a.go")
	r.Message += ": pool.go:8: undefined: atomic"
	for _, format := range []Format{Text, CSV} {
		for _, whole := range []Report{New(r), New(r, passing("b.go"))} {
			assert.Equal(t, 1, strings.Count(render(t, whole, format, Style{}), "undefined: atomic"))
		}
	}
}

func TestAMessageOfSeveralLines(t *testing.T) {
	r := unjudged("a.go", Invalid, "wrong signature\n  expected  func Run(tasks []Task, limit int) error\n  found     func Run()")
	assert.Equal(t, "wrong signature: expected func Run(tasks []Task, limit int) error; found func Run()", r.cause(100))
	assert.Equal(t, `wrong signature
  expected  func Run(tasks []Task, limit int)
            error
  found     func Run()
`, r.Failures(Style{Width: 48}))
}

func TestALongPathKeepsTheExcerptsForm(t *testing.T) {
	const name = "take-home-of-a-candidate/second-attempt/pool/pool.go"
	r := invalid("a.zip")
	r.Files[0].Name, r.Sites[0].File = name, name
	assert.Contains(t, r.Failures(Style{}), "\n  …/second-attempt/pool/pool.go:8 ▶ var next atomic.Int64  ← undefined: atomic\n")
}

func TestSitesWithoutSource(t *testing.T) {
	r := invalid("a.go")
	r.Sites = []Site{{"pool.go", 999, "past the end"}, {"gone.go", 0, "the whole file"}, {"pool.go", 999, "again"}}
	assert.Equal(t, "it does not compile\n  pool.go:999 ▶ past the end; again\n      gone.go ▶ the whole file\n", r.Failures(Style{}))
}

func TestTextTable(t *testing.T) {
	assert.Equal(t, `pool · round2/
submission verdict score  li kb or em on ff ca ba is nl nr te pa fg
zoë.go     pass      100  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓
c9.go      fail       76  ✗  ✓  ✓  ✓  ✗  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓
c10.go     fail       75  ✓  ✗  ✓  ✓  ✓  ✓  ✓  ✓  ✓  ✓  –  ✓  ○  ✓
c2.zip     invalid
c3         error

✓ held  ✗ broken  ○ stretch rule missed  – skipped
li limit  kb keeps-busy  or order  em empty  on once  ff fail-fast  ca cancel
ba bad-args  is isolated  nl no-leaks  nr no-races  te terminates  pa panic
fg few-goroutines

invalid c2.zip: it does not compile (pool.go:8: undefined: atomic)
error   c3: the disk is full

note: uses golang.org/x/sync/errgroup (zoë.go)
seed 1 · suite fedcba9876 · go1.26.0 · isolation landlock+seccomp

5 submissions: 1 pass, 2 fail, 1 invalid, 1 error
See one in full: kata grade pool round2/c10.go --seed 1
See all in full: add --format html > report.html
`, render(t, mixed(), Text, Style{}))
}

func eighteenRules(name string) Result {
	r := failing(name)
	for _, rule := range []string{"rate", "retry-after", "result", "retry"} {
		r.Checks = append(r.Checks, Check{Rule: rule, Required: true, Status: Held})
	}
	return r
}

func TestRuleCodesDiffer(t *testing.T) {
	heads, _ := ruleHeads(ruleNames(eighteenRules("a").Checks), 72, 10)
	assert.Equal(t, []string{"ra", "rf", "re", "rt"}, heads[0][14:])
}

func TestTextFitsTheWidthAndColourChangesNothingElse(t *testing.T) {
	long := strings.Repeat("世界 a-long-name/", 9) + "x.go"
	wordy := failing(long)
	wordy.Files[0].Name, wordy.Checks[1].Explanation.Sites[0] = long, Site{long, 4, long}
	wordy.Notes = []string{long}
	colour := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, r := range []Report{New(wordy), New(invalid(long)), New(untouched()), mixed(), New(eighteenRules(long), eighteenRules("b.go"))} {
		for width := 46; width <= 200; width += 7 {
			text := render(t, r, Text, Style{Width: width})
			for _, line := range linesOf(text) {
				assert.LessOrEqual(t, columns(line), width, line)
			}
			painted := render(t, r, Text, Style{Width: width, Color: true})
			assert.Regexp(t, colour, painted)
			assert.Equal(t, text, colour.ReplaceAllString(painted, ""))
		}
	}
}

func TestWrapKeepsHyphenatedWordsWhole(t *testing.T) {
	assert.Equal(t, []string{"breaks", "keeps-busy", "and  more"}, wrap("breaks keeps-busy and  more", 13))
	assert.Equal(t, []string{"世界", "世界"}, wrap("世界世界", 5))
}
