package build

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestChildPinsAreTheRoots(t *testing.T) {
	sum, err := os.ReadFile("../../../../go.sum")
	require.NoError(t, err)
	require.NotEmpty(t, childSum)
	for line := range strings.Lines(string(childSum)) {
		assert.Contains(t, string(sum), line)
	}

	mod, err := os.ReadFile("../../../../go.mod")
	require.NoError(t, err)
	for line := range strings.Lines(string(childMod)) {
		if required, ok := strings.CutPrefix(line, "\t"); ok {
			assert.Contains(t, string(mod), "\t"+strings.TrimSpace(required))
		}
	}
}
