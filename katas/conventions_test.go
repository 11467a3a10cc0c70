package katas_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "copy CONVENTIONS.md into the briefs")

// Each brief holds a copy of the common conventions, so that it is the whole contract wherever it is read or sent.
func TestEveryBriefHasTheCommonConventions(t *testing.T) {
	const heading = "## Conventions\n"
	common, err := os.ReadFile("CONVENTIONS.md")
	require.NoError(t, err)
	briefs, err := filepath.Glob(filepath.Join("*", "README.md"))
	require.NoError(t, err)
	require.NotEmpty(t, briefs)
	for _, path := range briefs {
		brief, err := os.ReadFile(path)
		require.NoError(t, err)
		before, section, found := strings.Cut(string(brief), heading)
		if !found {
			assert.Fail(t, "no Conventions section", "add %q to %s, then run: go generate ./katas", heading, path)
			continue
		}
		want := before + string(common)
		if next := strings.Index(section, "\n## "); next >= 0 {
			want += section[next:]
		}
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o666))
		} else {
			assert.Equal(t, want, string(brief), "%s: edit CONVENTIONS.md, then run: go generate ./katas", path)
		}
	}
}
