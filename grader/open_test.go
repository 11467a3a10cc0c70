package grader_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

func ruleNames(kata grader.Kata) string {
	var names []string
	for _, rule := range kata.Rules {
		names = append(names, rule.Name)
	}
	return strings.Join(names, " ")
}

func TestUniversalRulesComeBeforeTheStretchRules(t *testing.T) {
	f := cooldown(t)
	f.edit(t, "kata.json", `"name": "allows"`, `"name": "allows", "stretch": true`)
	assert.Equal(t, "spacing bad-args isolated no-leaks no-races terminates allows", ruleNames(f.open(t)))
	f.edit(t, "kata.json", `"rules": [`, `"no_bad_args": true, "rules": [{"name": "no-races"},`)
	assert.Equal(t, "no-races spacing isolated no-leaks terminates allows", ruleNames(f.open(t)))
}

func TestABadManifestNamesItsLineAndTheFix(t *testing.T) {
	for _, tc := range []struct{ old, replacement, want string }{
		{`"format": 1`, `"format": 2, "minutes": {}, "new": 1`, ":2: it is in format 2, and this grader knows only"},
		{`"format": 1,`, ``, `:1: it needs "format": 1`},
		{`"minutes"`, `"minuets"`, `:4: "minuets" is not a key here`},
		{`"minutes": 10`, `"minutes": "10"`, ":4: minutes must be a whole number, but is a JSON string"},
		{`"minutes": 10`, `"minutes": 0`, `:4: it needs "minutes"`},
		{`"minutes": 10`, `"title": "again"`, `:4: "title" is given twice`},
		{`"New"`, `"new"`, `:5: it needs an "entry"`},
		{`"New",`, `"New", // the constructor`, ":5: it is not JSON"},
		{`allowed?"}`, `allowed?"},`, ":9: it is not JSON"},
		{`"allows"`, `"spacing"`, ":8: the rule spacing is listed twice"},
		{`"allows"`, `"Allows It"`, `:8: "Allows It" cannot name a rule`},
		{`"allows"`, `"allows", "strech": true`, `:8: "strech" is not a key here; the keys are name, stretch, weight, mistake, ask, answer, hint`},
		{`"allows"`, `"no-leaks", "stretch": true`, ":8: the rule no-leaks is always required"},
		{`{"name": "allows"`, `"allows", {"name": "x"`, ":8: rules must be an object"},
	} {
		f := cooldown(t)
		f.edit(t, "kata.json", tc.old, tc.replacement)
		_, err := grader.Open(fstest.MapFS(f))
		require.ErrorIs(t, err, grader.ErrBadKata, tc.want)
		assert.ErrorContains(t, err, "kata.json"+tc.want)
	}
	for _, text := range []string{"", "null", "[]", "{}", "{} {}", "\x00"} {
		f := cooldown(t)
		f["kata.json"].Data = []byte(text)
		_, err := grader.Open(fstest.MapFS(f))
		assert.ErrorContains(t, err, "kata.json:1: ", text)
	}
}

func TestAMissingPartIsNamed(t *testing.T) {
	for _, file := range []string{"kata.json", "README.md", "cooldown.go", adapterFile, "stub/cooldown.go"} {
		f := cooldown(t)
		delete(f, file)
		_, err := grader.Open(fstest.MapFS(f))
		require.ErrorIs(t, err, grader.ErrBadKata)
		assert.ErrorContains(t, err, filepath.FromSlash(strings.TrimSuffix(file, "/cooldown.go"))+": it ")
	}
}

func TestResolve(t *testing.T) {
	ours, theirs := t.TempDir(), t.TempDir()
	broken := cooldown(t)
	broken.edit(t, "kata.json", "{", "")
	broken.writeTo(t, filepath.Join(ours, "broken"))
	for _, dir := range []string{ours + "/cooldown", ours + "/twice", theirs + "/twice", theirs + "/pool"} {
		cooldown(t).writeTo(t, dir)
	}
	t.Setenv("INFLIGHT_KATAS", strings.Join([]string{ours, theirs, ours}, string(os.PathListSeparator)))
	resolve := func(arg string) grader.Kata {
		kata, err := grader.Resolve(arg)
		require.NoError(t, err)
		assert.Equal(t, arg, kata.Arg())
		return kata
	}

	assert.Equal(t, resolve("cooldown").ID(), resolve(ours+"/twice/../cooldown/").ID())
	assert.NotEqual(t, resolve(ours+"/twice").ID(), resolve(theirs+"/twice").ID())
	assert.Equal(t, "pool", resolve("pool").ID())
	assert.Contains(t, resolve("pool").Clash(), filepath.Join(theirs, "pool"))
	_, err := grader.Resolve("twice")
	assert.ErrorContains(t, err, "twice could mean")
	_, err = grader.Resolve("broken")
	assert.ErrorIs(t, err, grader.ErrBadKata)
	_, err = grader.Resolve(ours)
	assert.ErrorContains(t, err, "has no kata.json")

	katas, problems := grader.Available()
	assert.Len(t, katas, len(grader.Katas())+1)
	assert.Len(t, problems, 3)
}
