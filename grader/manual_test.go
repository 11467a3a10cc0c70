package grader_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// quotation matches a block of the manual, and the line before it that names its file.
var quotation = regexp.MustCompile("(?ms)^`([^`\n]+)`[^\n]*:\n\n```(?:go|json)\n(.*?)^```$")

func TestTheManualQuotesAKataThatWorks(t *testing.T) {
	page, err := os.ReadFile("../docs/writing-a-kata.md")
	require.NoError(t, err)
	quotations, kata := quotation.FindAllStringSubmatch(string(page), -1), cooldown(t)
	require.Len(t, quotations, strings.Count(string(page), "```go")+strings.Count(string(page), "```json"))
	for _, quoted := range quotations {
		require.Contains(t, kata, quoted[1])
		assert.Contains(t, string(kata[quoted[1]].Data), quoted[2])
	}
}
