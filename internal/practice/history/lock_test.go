package history

import (
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Windows would refuse the write if the history itself were what is locked.
func TestAWriterWaitsForALockOnAnotherFile(t *testing.T) {
	f := fileWith(t, lessonLine+"\n")
	require.NotEqual(t, f.Path, f.lockPath())
	held := flock.New(f.lockPath())
	require.NoError(t, held.Lock())
	written := make(chan error, 1)
	go func() { written <- f.Append(Record{Kind: Hinted, Kata: "pool", Hint: 1}) }()
	assert.Never(t, func() bool { return len(written) > 0 }, 50*time.Millisecond, 5*time.Millisecond)

	require.NoError(t, held.Close())
	require.NoError(t, <-written)
	records, _, err := f.Read()
	require.NoError(t, err)
	assert.Len(t, records, 2)
}
