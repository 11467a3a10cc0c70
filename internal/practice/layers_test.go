package practice

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPracticeImportsNothingOfTheTerminal(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", "./...").Output()
	require.NoError(t, err)
	require.Contains(t, string(deps), "internal/practice/round")
	terminal := regexp.MustCompile(`(?m)^.*(inflight/internal/term|charm|cobra|golang\.org/x/term).*$`)
	assert.Empty(t, terminal.FindAllString(string(deps), -1))
}

func TestPracticeUsesNoStandardStreamNorTheCurrentFolder(t *testing.T) {
	forbidden := regexp.MustCompile(`os\.(Stdin|Stdout|Stderr|Getwd)|fmt\.Print|filepath\.Abs`)
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		assert.Empty(t, forbidden.FindAllString(string(source), -1), path)
		return err
	}))
}
