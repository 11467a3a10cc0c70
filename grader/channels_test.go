package grader_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

// The last line to run in this specimen is the closer's wg.Wait, which is not at fault.
func TestAChannelLeftOpenIsBlamedOnTheWaitThatIgnoresTheContext(t *testing.T) {
	if testing.Short() {
		t.Skip("grades a solution")
	}
	t.Parallel()
	source, err := os.ReadFile("../solutions/merge/testdata/wrong/bare_send.go")
	require.NoError(t, err)
	submission := grader.Submission{Kata: "merge", Path: "mine.go", Source: source}
	check := checkOf(t, grader.Grade(t.Context(), submission, grader.Options{}), "cancel")

	require.NotContains(t, check.Message, "select")
	require.NotNil(t, check.Explanation)
	require.Len(t, check.Explanation.Sites, 1)
	site := check.Explanation.Sites[0]
	require.Equal(t, "out <- v", strings.TrimSpace(strings.Split(string(source), "\n")[site.Line-1]))
	require.Equal(t, "waits to send from 0ms", site.Note)
}
