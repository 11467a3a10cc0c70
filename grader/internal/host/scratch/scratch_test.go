package scratch

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	temp := t.TempDir()
	live, err := makeIn(temp)
	require.NoError(t, err)
	dead, err := makeIn(temp)
	require.NoError(t, err)
	require.NoError(t, dead.lock.Close()) // as its maker's death would
	for _, name := range []string{"inflight-1", "inflight-go-2", "inflight-3", "inflight-notes"} {
		require.NoError(t, os.Mkdir(filepath.Join(temp, name), 0o700))
	}
	longAgo := time.Now().Add(-2 * unmarkedAge)
	for _, name := range []string{"inflight-1", "inflight-go-2", "inflight-notes", filepath.Base(live.Path)} {
		require.NoError(t, os.Chtimes(filepath.Join(temp, name), longAgo, longAgo))
	}

	sweep(temp)
	assert.DirExists(t, live.Path)
	assert.NoDirExists(t, dead.Path)
	assert.NoDirExists(t, filepath.Join(temp, "inflight-1"))
	assert.NoDirExists(t, filepath.Join(temp, "inflight-go-2"))
	assert.DirExists(t, filepath.Join(temp, "inflight-3"), "its maker may be about to lock it")
	assert.DirExists(t, filepath.Join(temp, "inflight-notes"), "it is not one of ours")

	require.NoError(t, live.Remove())
	assert.NoDirExists(t, live.Path)
}
