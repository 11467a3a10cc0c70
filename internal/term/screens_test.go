package term

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/review"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/teaching"
)

var pool, _ = grader.Lookup("pool")

var classic = tea.WindowSizeMsg{Width: 80, Height: 24}

// send gives a model some messages, and returns the screen then.
func send(m tea.Model, msgs ...tea.Msg) string {
	for _, msg := range msgs {
		m.Update(msg)
	}
	return ansi.Strip(m.View().Content)
}

func key(code rune) tea.Msg { return tea.KeyPressMsg{Code: code} }

func roundOf(t *testing.T, kata grader.Kata) *roundModel {
	t.Helper()
	hints, err := lesson.LoadHints(kata)
	require.NoError(t, err)
	return newRoundModel(Material{Kata: kata, Hints: hints, File: "katas/x/x.go"}, make(chan round.Command, 1))
}

func failing(message string) round.Status {
	result := report.Result{Verdict: report.Fail, Checks: []report.Check{
		{Rule: "no-leaks", Required: true, Status: report.Broken, Message: message},
		{Rule: "no-races", Required: true, Status: report.Held},
	}}
	return round.Status{Limit: time.Minute, Attempts: 1, Result: &result}
}

func TestEveryKatasRoundFitsAClassicTerminal(t *testing.T) {
	for _, kata := range grader.Katas() {
		m := roundOf(t, kata)
		screen := send(m, classic, failing("one was left"))
		assert.Len(t, strings.Split(screen, "\n"), 24, kata.Name)
		assert.GreaterOrEqual(t, m.body.Height(), 14, kata.Name)
		for _, want := range []string{"1:00 left", "✗ no-leaks", "✓ no-races", "one was left", "q quit"} {
			assert.Contains(t, screen, want, kata.Name)
		}
		for _, rule := range kata.Rules {
			assert.Contains(t, screen, rule.Name, kata.Name)
		}
	}
}

func TestARoundSurvivesAnySize(t *testing.T) {
	m := roundOf(t, pool)
	send(m, failing("one was left"))
	sizes := []tea.WindowSizeMsg{{}, {Width: 1, Height: 1}, {Width: 30, Height: 10}, {Width: 200, Height: 60}}
	for _, size := range sizes {
		for range tabCount {
			screen := send(m, size, key(tea.KeyTab), key(tea.KeyEnd))
			if size.Width >= 30 {
				assert.Len(t, strings.Split(screen, "\n"), size.Height)
				assert.Contains(t, screen, "1:00 left")
				assert.Contains(t, screen, "q quit")
			}
		}
	}
}

func TestALongPathKeepsItsEnd(t *testing.T) {
	m := roundOf(t, pool)
	m.File = strings.Repeat("/far", 30) + "/katas/pool/pool.go"
	assert.Contains(t, send(m, classic, round.Status{Limit: time.Minute, Grading: true}),
		"/katas/pool/pool.go. Every save is graded. grading…")
	assert.Contains(t, send(m, failing("one was left")), "/katas/pool/pool.go")
}

func TestAKataWithNoHintsOfItsOwnStillHasThoseOnItsRules(t *testing.T) {
	m := roundOf(t, pool)
	m.Hints = nil
	status := failing("one was left")
	assert.NotContains(t, send(m, classic, status, key('h')), "hint 0/")
	status.Hints = progress.Hints{{Step: 1, Rule: "no-leaks"}}
	assert.Contains(t, send(m, status), "Hint on no-leaks")
}

func TestAWideTerminalIsFilled(t *testing.T) {
	screen := send(roundOf(t, pool), tea.WindowSizeMsg{Width: 120, Height: 30}, round.Status{Limit: time.Minute})
	assert.Regexp(t, `(?m)^.{110}1:00 left$`, screen)
}

// sent is the command that a model sent last, or nil.
func sent(m *roundModel, commands chan round.Command, msgs ...tea.Msg) (last round.Command) {
	m.commands = commands
	send(m, msgs...)
	for len(commands) > 0 {
		last = <-commands
	}
	return last
}

func TestReadingTheBriefDoesNotStartTheClock(t *testing.T) {
	m, commands := roundOf(t, pool), make(chan round.Command, 9)
	assert.Nil(t, sent(m, commands, classic, round.Status{Limit: time.Minute, Waiting: true},
		key(tea.KeyPgDown), key(tea.KeySpace), key(tea.KeyUp), key(tea.KeyTab)))
	assert.Equal(t, round.Begin, sent(m, commands, key(tea.KeyEnter)))
}

func TestAnyFailureCanBeOpenedAndSteppedInto(t *testing.T) {
	status := round.Status{Limit: time.Minute, Attempts: 1, Result: &report.Result{Verdict: report.Fail}}
	for _, rule := range []string{"limit", "order", "empty", "once", "cancel"} {
		status.Result.Checks = append(status.Result.Checks, report.Check{
			Rule: rule, Required: true, Status: report.Broken, Replay: rule,
			Explanation: &report.Explanation{Scenario: "of " + rule[:3]},
		})
	}
	m, commands := roundOf(t, pool), make(chan round.Command, 9)
	m.replay = func(_ report.Result, token string) (grader.Walkthrough, error) {
		run := timeline.Interleaving{Goroutines: []string{"Run"}, Rows: []timeline.Row{{Kind: timeline.Happened}}}
		return grader.Walkthrough{Rule: token, Broke: true, Interleaving: &run}, nil
	}
	assert.Contains(t, send(m, classic, status, key('f')), "smallest scenario: of ord")
	assert.Contains(t, send(m, key('5'), key('9')), "smallest scenario: of can")
	assert.Equal(t, round.HintFor("cancel"), sent(m, commands, key('h')))

	_, play := m.Update(key('t'))
	assert.Contains(t, send(m, play()), "cancel is broken")
	status.Elapsed = time.Second
	assert.Contains(t, send(m, status), "pool · 0:59 left")
	_, quit := m.Update(key('q'))
	assert.Nil(t, quit, "q leaves only the trace")
	assert.Contains(t, send(m), "smallest scenario: of can")
}

func TestAHuntsQuestionCanReachEveryRule(t *testing.T) {
	for _, kata := range grader.Katas() {
		m, commands := roundOf(t, kata), make(chan round.Command, 9)
		m.Hunt = &teaching.Hunt{Level: "plain"}
		send(m, tea.WindowSizeMsg{Width: 80, Height: 12}, round.Status{Limit: time.Minute, Withheld: true}, key('a'))
		for _, rule := range kata.Rules {
			assert.Contains(t, send(m, key(tea.KeyDown)), "▶ "+ruleLabel(rule), kata.Name)
		}
		assert.Equal(t, round.Guess(kata.Rules[len(kata.Rules)-1].Name), sent(m, commands, key(tea.KeyEnter)))
	}
}

func TestAHuntSaysWhoseBriefItShows(t *testing.T) {
	m := roundOf(t, pool)
	assert.NotContains(t, send(m, classic), huntBriefNote)
	m.Hunt = &teaching.Hunt{Level: "plain"}
	assert.Contains(t, send(m, classic), huntBriefNote)
}

func TestAMockNeverPromisesToGradeASave(t *testing.T) {
	for _, result := range []*report.Result{nil, {Untouched: true}, {Verdict: report.Invalid}} {
		status := round.Status{Limit: time.Minute, Terms: history.Terms{Mock: true}, Result: result}
		assert.NotContains(t, send(roundOf(t, pool), classic, status, key(tea.KeyTab)), "save")
	}
}

func TestACutListOfMissedRulesSaysSo(t *testing.T) {
	misses := []progress.Miss{{Rule: "keeps-busy", Rounds: 2}, {Rule: "limit"}, {Rule: "few-goroutines"}}
	for room, want := range map[int]string{
		40: "keeps-busy (2), limit, few-goroutines", 30: "keeps-busy (2), limit +1 more",
		24: "keeps-busy (2), limit +1", 5: "keeps-busy (2) +2",
	} {
		assert.Equal(t, want, missedRules(misses, room))
	}
}

func TestTheBriefKeepsItsPlace(t *testing.T) {
	m := roundOf(t, pool)
	send(m, classic, round.Status{Limit: time.Minute}, key(tea.KeyPgDown))
	place := m.body.View()
	send(m, round.Status{Limit: time.Minute, Result: &report.Result{Verdict: report.Fail, Untouched: true}})
	assert.Equal(t, place, m.body.View(), "the stub's result does not interrupt")
	send(m, failing("one was left"), key(tea.KeyLeft))
	assert.Equal(t, place, m.body.View())
}

func TestALearnersTextCannotDriveTheTerminal(t *testing.T) {
	const attack = "\x1b]0;title\a"
	m := roundOf(t, pool)
	m.File, m.Notices, m.Kata.Title = attack, []string{attack}, attack
	status := failing(attack)
	status.Trouble, status.Result.Notes = attack, []string{attack}
	send(m, classic)
	assert.NotContains(t, m.View().Content, attack)
	send(m, status)
	assert.NotContains(t, m.View().Content, attack)
}

func TestALessonHidesAnswersAndFinishesAtItsEnd(t *testing.T) {
	long := strings.Repeat("Filler.\n\n", 30)
	finishes := 0
	m := newLessonModel(lesson.Document{Sections: []lesson.Section{
		{Parts: []lesson.Part{
			{Markdown: long + "Why?"}, {Markdown: "Because.", Answer: true},
			{Markdown: "How?"}, {Markdown: "Thus.", Answer: true},
		}},
		{Parts: []lesson.Part{{Markdown: long + "The end."}}},
	}}, func() { finishes++ })

	screen := send(m, classic, key('a'))
	assert.Contains(t, screen, "Why?", "the question comes into view before its answer")
	assert.NotContains(t, screen, "Because.")
	assert.Contains(t, send(m, key('a')), "Because.")
	assert.NotContains(t, send(m, key(tea.KeyEnd)), "Thus.")

	assert.Contains(t, send(m, key(tea.KeySpace)), "2/2")
	assert.Zero(t, finishes)
	assert.Contains(t, send(m, key(tea.KeyEnd), key(tea.KeyUp), key(tea.KeyDown)), "The end.")
	assert.Equal(t, 1, finishes)
}

func TestAReviewRepeatsShakyCardsButRatesThemOnce(t *testing.T) {
	var rated []string
	pool := grader.Kata{Name: "pool"}
	m := newReviewModel(review.NewSitting(review.Deck{
		{Kata: pool, Card: lesson.Card{ID: "a", Question: "First?", Answer: "One."}},
		{Kata: pool, Card: lesson.Card{ID: "b", Question: "Second?", Answer: "Two."}},
		{Kata: pool, Card: lesson.Card{ID: "from-memory", Question: "Write it."}},
	}, func(card review.Card, rating history.Rating) error {
		rated = append(rated, card.ID+" "+string(rating))
		return nil
	}))
	assert.NotContains(t, send(m, classic, key('3')), "One.")
	assert.Contains(t, send(m, key(tea.KeySpace)), "One.")
	assert.Contains(t, send(m, key('1'), key(tea.KeySpace), key('4')), "First?")
	assert.Contains(t, send(m, key(tea.KeySpace), key('3')), "Write it.")
	send(m, key(tea.KeyEnter), key(tea.KeyEnter))
	assert.Equal(t, []string{"a again", "b easy"}, rated)
	assert.Equal(t, &pool, m.toWrite)
}

func TestAReviewStopsIfARatingCannotBeRecorded(t *testing.T) {
	full := errors.New("disk full")
	sitting := review.NewSitting(review.Deck{{}, {}}, func(review.Card, history.Rating) error { return full })
	m := newReviewModel(sitting)
	send(m, classic, key(tea.KeySpace), key('3'))
	assert.Equal(t, full, m.err)
	assert.Zero(t, sitting.Rated())
	assert.True(t, m.over())
}

func TestATraceShowsNothingAheadOfItsStep(t *testing.T) {
	const end = 80 * time.Millisecond
	running := timeline.Span{Window: timeline.Window{To: end}, State: timeline.Running}
	walk := grader.Walkthrough{Summary: []string{"a finished last"}, Timeline: timeline.Timeline{
		End:   end,
		Lanes: []timeline.Lane{{Label: "a", Spans: []timeline.Span{running}}},
		Steps: []timeline.Step{
			{Text: "a starts", Running: []string{"a"}}, {At: end, Text: "a ends", Results: []string{"a"}},
		},
	}}
	m := &traceModel{frame: newFrame(), walk: walk}
	first := send(m, classic, key(tea.KeyLeft))
	assert.Contains(t, first, "0ms  a starts")
	assert.NotContains(t, first, "██")
	assert.NotContains(t, first, "ran briefly")
	assert.NotContains(t, first, "a finished last")
	last := send(m, key(tea.KeyRight), key(tea.KeyRight))
	assert.Contains(t, last, "80ms  a ends")
	assert.Contains(t, last, "██")
	assert.Contains(t, last, "a finished last")
}
