package main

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

// exampleKata holds the folders of the kata in docs/writing-a-kata.md, laid out as in the repository.
const exampleKata = "../../grader/testdata/example"

// fencedBlock matches a block of the page, and the line before it that names its file or command.
var fencedBlock = regexp.MustCompile("(?ms)^`([^`\n]+)`[^\n]*:\n\n```(\\w+)\n(.*?)^```$")

type pageBlock struct{ source, language, text string }

func kataPageBlocks(t *testing.T) []pageBlock {
	t.Helper()
	page, err := os.ReadFile("../../docs/writing-a-kata.md")
	require.NoError(t, err)
	var blocks []pageBlock
	for _, match := range fencedBlock.FindAllStringSubmatch(string(page), -1) {
		blocks = append(blocks, pageBlock{source: match[1], language: match[2], text: match[3]})
	}
	require.NotEmpty(t, blocks)
	require.Equal(t, strings.Count(string(page), "\n```")/2, len(blocks), "each block must follow a line that names its file or command")
	return blocks
}

func TestTheKataPageQuotesItsExample(t *testing.T) {
	for _, block := range kataPageBlocks(t) {
		if block.language == "text" {
			continue
		}
		file, err := os.ReadFile(filepath.Join(exampleKata, block.source))
		require.NoError(t, err)
		assert.Contains(t, string(file), block.text, block.source)
	}
}

// addExampleKata copies the example's folders into a clone of the repository.
func addExampleKata(t *testing.T, clone string) {
	t.Helper()
	example := os.DirFS(exampleKata)
	require.NoError(t, fs.WalkDir(example, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			require.NoDirExists(t, filepath.Join(clone, filepath.Dir(name)), "a new kata only adds folders")
		}
		return err
	}))
	require.NoError(t, os.CopyFS(clone, example))
}

// gradesTheExampleKata tests a binary that was built with the example's folders.
func gradesTheExampleKata(t *testing.T, binary string) {
	kata := func(args ...string) (output string, exitCode int) {
		cmd := exec.CommandContext(t.Context(), binary, args...)
		cmd.Dir, cmd.Env = exampleKata, append(os.Environ(), "NO_COLOR=1", "COLUMNS=80")
		text, err := cmd.CombinedOutput()
		require.NotNil(t, cmd.ProcessState, "%v", err)
		return string(text), cmd.ProcessState.ExitCode()
	}

	output, code := kata("grade", "timeout", "solutions/timeout/timeout.go", "--strict")
	assert.Zero(t, code, output)

	var failures int
	for _, block := range kataPageBlocks(t) {
		if block.language == "text" {
			output, code := kata(strings.Fields(block.source)[1:]...)
			assert.Equal(t, 1, code, output)
			assert.Contains(t, output, block.text)
			failures++
		}
	}
	assert.NotZero(t, failures, "the page shows a wrong solution's report")
}
