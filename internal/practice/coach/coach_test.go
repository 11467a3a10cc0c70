package coach

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/teaching"
)

var (
	pool, _  = grader.Lookup("pool")
	queue, _ = grader.Lookup("queue")
	sunday   = time.Date(2030, 5, 5, 23, 0, 0, 0, time.UTC)
)

// past is a history in which each round begins an hour after the last, from late on a Sunday.
type past struct {
	records []history.Record
	rounds  int
}

func (p *past) play(key string, terms history.Terms, rest ...history.Record) {
	start := history.Record{Kind: history.Started, Limit: 60_000, FromStub: terms.Hunt == "", Terms: terms}
	for _, record := range append([]history.Record{start}, rest...) {
		record.Kata, record.Round, record.At = key, fmt.Sprint(p.rounds), sunday.Add(time.Duration(p.rounds)*time.Hour)
		p.records = append(p.records, record)
	}
	p.rounds++
}

func (p *past) learner() Learner { return Of([]grader.Kata{pool, queue}, p.records) }

var (
	usual = history.Terms{}
	pass  = history.Record{Kind: history.Passed, Elapsed: 30_000}
)

func miss(found history.Finding, rule string) history.Record {
	how := map[string]history.Finding{rule: found}
	return history.Record{Kind: history.Attempted, Missed: []string{rule}, Found: how}
}

func TestWeakSpotsComeFromRulesAndFromHowTheyWereBroken(t *testing.T) {
	var p past
	p.play("pool", usual, miss(history.ByPause, "once"), miss("", "no-leaks"), miss(history.Follows, "cancel"))
	p.play("pool", usual, miss("", "no-leaks"), miss("", "no-leaks"), miss("", "a-rule-now-gone"))
	p.play("pool", usual, miss("", "no-leaks"), miss("", "a-rule-now-gone"))
	p.play("queue", usual, miss(history.ByPause, "limit"), miss("", "cancel"))
	var got []string
	for _, spot := range p.learner().WeakSpots() {
		got = append(got, fmt.Sprint(spot.Mistake, " ", spot.Rounds, len(spot.Places), spot.Places[0].Rules))
	}
	assert.Equal(t, []string{"check-then-act 2 2 [once]", "leak 3 1 [no-leaks]"}, got)

	for range RecentRounds {
		p.play("queue", usual, miss("", "cancel"), pass)
	}
	assert.Equal(t, teaching.Mistake("cancellation"), p.learner().WeakSpots()[0].Mistake, "the others have been cured")
}

func TestOfEquallyCommonMistakesASideMatterComesLast(t *testing.T) {
	var p past
	for range 2 {
		p.play("pool", usual, miss("", "bad-args"), miss("", "limit"))
	}
	assert.Equal(t, teaching.Mistake("over-limit"), p.learner().WeakSpots()[0].Mistake)
}

func TestEveryKindIsDescribedAndTreatedOnAPageThatSpeaksOfIt(t *testing.T) {
	learner := Of(grader.Katas(), nil)
	require.Len(t, kinds, len(teaching.Mistakes))
	for _, mistake := range teaching.Mistakes {
		require.NotEmpty(t, KindOf(mistake).words, mistake)
		page := learner.pageFor(WeakSpot{Mistake: mistake, Places: []Place{{Kata: learner[0].Kata}}})
		require.NotNil(t, page, mistake)
		doc, err := lesson.Load(page.Kata)
		require.NoError(t, err)
		assert.Regexp(t, wordsOf(mistake), doc.Sections[page.Number-1].Markdown())
	}
}

func TestWeeksBeginOnMondayWhereTheLearnerIs(t *testing.T) {
	var p past
	p.play("pool", usual, history.Record{Kind: history.Hinted, Hint: 1}, pass)
	p.play("pool", history.Terms{Mock: true}, pass)
	p.play("hunts/pool", history.Terms{Hunt: "a"}, history.Record{Kind: history.Hinted, Reveal: true, Spotted: true})
	weeks, total := p.learner().Weeks(time.UTC)
	require.Len(t, weeks, 2)
	assert.Equal(t, Tally{Solved: 1, Rounds: 1, InTime: 1}, weeks[0].Tally)
	assert.Equal(t, sunday.Add(time.Hour), weeks[1].Start)
	assert.Equal(t, Tally{Rounds: 1, InTime: 1, Unaided: 1, Mocks: 1, Hunts: 1, HuntsSpotted: 1}, weeks[1].Tally)
	weeks, _ = p.learner().Weeks(time.FixedZone("east", 2*60*60))
	require.Len(t, weeks, 1)
	assert.Equal(t, total, weeks[0].Tally)
}

func TestNoHuntRepeatsUntilAllAreSeen(t *testing.T) {
	var p past
	p.play("queue", usual, miss("", "no-leaks"))
	p.play("queue", usual, miss("", "no-leaks"))
	next := func() Hunt {
		l := p.learner()
		return l.NextHunt([]Hunt{
			{teaching.Hunt{ID: "unmet", Level: "plain"}, l[0]},
			{teaching.Hunt{ID: "subtle", Level: "subtle"}, l[1]},
			{teaching.Hunt{ID: "plain", Level: "plain"}, l[1]},
			{teaching.Hunt{ID: "weak", Level: "tricky", Mistake: "leak"}, l[1]},
		})
	}
	var order []string
	for range 5 {
		hunt := next()
		order = append(order, hunt.ID)
		p.play("hunts/"+hunt.Kata.Name, history.Terms{Hunt: hunt.ID}, pass)
	}
	assert.Equal(t, []string{"weak", "plain", "subtle", "unmet", "weak"}, order)
	p.play("hunts/pool", history.Terms{Hunt: "unmet"})
	assert.Equal(t, "unmet", next().ID, "an unfinished one is resumed")
}

func TestMocksGoRoundTheKatasInNoSetOrder(t *testing.T) {
	var p past
	dice := rand.New(rand.NewPCG(1, 1))
	drawn := func() map[string]bool {
		names := map[string]bool{}
		for range 30 {
			names[p.learner().MockKata(func(Record) bool { return false }, dice).Name] = true
		}
		return names
	}
	assert.Len(t, drawn(), 2)
	p.play("pool", history.Terms{Mock: true}, pass)
	assert.Equal(t, map[string]bool{"queue": true}, drawn())
	p.play("queue", usual)
	assert.Equal(t, map[string]bool{"pool": true}, drawn(), "a round that waits is spared")
}

func TestQuestionsAreOnBrokenRulesFirst(t *testing.T) {
	var asked []string
	round := progress.Round{Missed: []string{"order", "no-races"}, Slips: []progress.Slip{{Rule: "no-races"}}}
	for _, rule := range Questions(pool, round) {
		asked = append(asked, rule.Name)
		assert.NotEmpty(t, rule.Answer)
	}
	assert.Equal(t, []string{"no-races", "order", "limit"}, asked)
}
