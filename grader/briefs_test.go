package grader_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

func TestBriefsListTheRulesOfTheirSuites(t *testing.T) {
	for _, kata := range checkable(t) {
		assert.Empty(t, kata.BriefFaults(), kata.Name)
	}
}

func TestVisibleExamplesPassOnReferencesAndFailOnStubs(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every example twice")
	}
	t.Parallel()
	module := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("..", name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(module, name), data, 0o600))
	}
	for _, kata := range grader.Katas() {
		require.NoError(t, os.CopyFS(filepath.Join(module, "stub", kata.Name), kata.Stub))
		require.NoError(t, os.CopyFS(filepath.Join(module, "solved", kata.Name), kata.Stub))
		solved := filepath.Join(module, "solved", kata.Name, kata.Name+".go")
		require.NoError(t, os.WriteFile(solved, kata.Reference(), 0o600))
	}

	test := exec.Command("go", "test", "-vet=off", "-trimpath", "./...")
	test.Dir, test.Env = module, append(os.Environ(), "GOWORK=off")
	out, _ := test.CombinedOutput() // the stubs fail
	for _, kata := range grader.Katas() {
		assert.Regexp(t, `(?m)^ok\s+\S+/solved/`+kata.Name+`\s+(\(cached\)|\S+s)$`, string(out))
		assert.Regexp(t, `(?m)^FAIL\s+\S+/stub/`+kata.Name+`\s+\S+s$`, string(out))
	}
}
