package report

import (
	"encoding/json"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asGradescopeReads has the names of Gradescope's specification, apart from the writer's own types.
type asGradescopeReads struct {
	Score        *int
	Output       string
	OutputFormat string `json:"output_format"`
	Tests        []struct {
		Name, Status, Output, Visibility string
		NameFormat                       string `json:"name_format"`
		OutputFormat                     string `json:"output_format"`
	}
}

func readGradescope(t *testing.T, r Result) (doc asGradescopeReads, statuses map[string]string) {
	require.NoError(t, json.Unmarshal([]byte(render(t, New(r), Gradescope, Style{})), &doc))
	require.NotNil(t, doc.Score)
	assert.Equal(t, "text", doc.OutputFormat)
	statuses = map[string]string{}
	for _, test := range doc.Tests {
		assert.Equal(t, []string{"text", "text", "visible"},
			[]string{test.NameFormat, test.OutputFormat, test.Visibility})
		statuses[test.Name] = test.Status
	}
	return doc, statuses
}

func TestGradescopeExplainsEachRuleWithItsTwoStatuses(t *testing.T) {
	doc, statuses := readGradescope(t, failing("a.go"))
	assert.Len(t, statuses, len(poolRules))
	assert.Subset(t, statuses, map[string]string{
		"limit": "passed", "keeps-busy": "failed", "no-races (not checked)": "failed",
		"panic (stretch, does not count)": "failed", "few-goroutines (stretch)": "passed",
	})
	assert.Contains(t, doc.Tests[0].Output, "pool.go:12 ▶ next.Add(1)")
	assert.Contains(t, doc.Output, "isolation landlock+seccomp")
	assert.Less(t, *doc.Score, 100)
}

func TestGradescopeGivesAllToAPassAndNothingToWhatWasNotJudged(t *testing.T) {
	doc, _ := readGradescope(t, passing("a.go"))
	assert.Equal(t, 100, *doc.Score)
	for _, result := range []Result{invalid("a.go"), untouched(), unjudged("a.go", Error, "no Go")} {
		doc, statuses := readGradescope(t, result)
		assert.Zero(t, *doc.Score)
		assert.Equal(t, map[string]string{"submission": "failed"}, statuses)
	}
	assert.EqualError(t, mixed().Write(io.Discard, Gradescope, Style{}),
		"the gradescope format holds one submission, not 5")
}
