package main

import (
	"errors"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/report"
)

func listing(ids ...string) check.Survivors {
	listed := check.Survivors{Reasons: map[string]string{}}
	for _, id := range ids {
		listed.Reasons[id] = "It is never read."
	}
	return listed
}

func TestOnlyAKillOrAListedSurvivorIsClean(t *testing.T) {
	for _, tc := range []struct {
		verdict report.Verdict
		err     error
		listed  []string
		finding string
	}{
		{report.Fail, nil, nil, ""},
		{report.Pass, nil, []string{"m"}, ""},
		{report.Pass, nil, nil, "SURVIVED m\n@@ -1,1 +1,1 @@\n-a\n+b\n"},
		{"", errors.New("starved"), []string{"m"}, "ERROR m: starved"},
		{report.Fail, nil, []string{"m"}, "STALE m is listed, but was killed"},
		{report.Fail, nil, []string{"gone"}, "STALE gone is listed, but no longer exists"},
	} {
		source := specimen.Specimen{Source: []byte("a\n")}
		m := &mutant{Mutant: check.Mutant{ID: "m", Of: source, Source: []byte("b\n")}}
		tr := &trial{kata: &check.Kata{}, listed: listing(tc.listed...), sources: []specimen.Specimen{source}}
		tr.all, tr.chosen = []*mutant{m}, []*mutant{m}
		tr.settle(m, tc.verdict == report.Pass, tc.err)
		var out strings.Builder
		tr.writeFindings(&out)
		assert.Equal(t, tc.finding == "", tr.clean(), "%+v", tc)
		assert.Contains(t, out.String(), tc.finding)
	}
}

func TestAgainTakesWhatIsStillOpen(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	graded := func(fates ...fate) *trial {
		tr := &trial{kata: &check.Kata{Kata: catalog.Kata{Name: "k"}}}
		for i, id := range []string{"k/a", "k/a.2", "k/b", "k/c"} {
			tr.all = append(tr.all, &mutant{Mutant: check.Mutant{ID: id}, fate: fates[i]})
		}
		return tr
	}
	tr := graded(unexplained, unexplained, errored, unexplained)
	assert.ErrorContains(t, tr.narrow(options{again: true}), "no last run")
	require.NoError(t, tr.remember())
	require.NoError(t, graded(ungraded, killed, ungraded, ungraded).remember())

	tr.listed = listing("k/c")
	require.NoError(t, tr.narrow(options{again: true}))
	assert.Equal(t, []*mutant{tr.all[0], tr.all[2]}, tr.chosen)
	assert.ErrorContains(t, tr.narrow(options{ids: []string{"k/z"}}), "there is no mutant k/z")
}

func TestChoosesOtherStylesThatMissNothing(t *testing.T) {
	specimens := []specimen.Specimen{
		{Name: "reference", Source: []byte("sync.Mutex")},
		{Name: "right/alike", Source: []byte("sync.Mutex")},
		{Name: "right/lax", Source: []byte("rate.Limiter"), Misses: []string{"panic"}},
		{Name: "right/cond", Source: []byte("sync.Mutex sync.Cond")},
		{Name: "right/channel", Source: []byte("chan int")},
		{Name: "wrong/broken", Source: []byte("atomic.Bool"), Breaks: "limit"},
	}
	names := func(specimens []specimen.Specimen, named ...string) (names []string) {
		sources, err := chooseSources(specimens, named)
		require.NoError(t, err)
		for _, s := range sources {
			names = append(names, path.Base(s.Name))
		}
		return names
	}
	assert.Equal(t, []string{"reference", "channel", "cond"}, names(specimens))
	assert.Equal(t, []string{"reference", "alike", "lax"}, names(specimens[:3]))
	assert.Equal(t, []string{"reference", "alike", "cond"}, names(specimens, "cond", "alike"))
	_, err := chooseSources(specimens, []string{"broken"})
	assert.ErrorContains(t, err, "must name right specimens")
}
