package engine

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/internal/wire"
)

func TestAChildThatOutgrowsItsShareIsNotBlamed(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a real solution")
	}
	lean := buildSolution(t, os.DirFS("../../../../solutions"), "pool", "pool.go")
	// It holds more than a share as it initialises, and stays long enough to be seen.
	const hungry = `
var table = func() []int {
	table := make([]int, 140<<20/8)
	for i := 0; i < len(table); i += 512 { table[i] = i }
	time.Sleep(250 * time.Millisecond)
	return table
}()`
	text := strings.Replace(lean.files[0].Text, `"context"`, `"context"; "time"`, 1) + hungry
	source, err := intake.FromBytes("pool.go", []byte(text), intake.Policy{Entry: "Run"})
	require.NoError(t, err)
	p, err := Build(t.Context(), lean.suite, lean.kata, source)
	require.NoError(t, err)
	defer p.Close()

	request := wire.Request{Survey: &wire.Survey{Effort: 1, Units: 1}}
	_, err = p.launchInTurn(t.Context(), request, usualShare)
	require.ErrorIs(t, err, errOutgrown)
	said, err := p.launch(t.Context(), request)
	require.NoError(t, err)
	assert.Empty(t, said.findings)
	assert.NotEmpty(t, said.begun)
}
