package history

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A limit on file size makes the kernel cut a write short, as a full disk does.
func TestAFullDiskLosesNothingRecorded(t *testing.T) {
	// The limit covers the whole process, so it is far above anything else that a test writes.
	const size = 8 << 20
	f := fileWith(t, lessonLine+"\n")
	require.NoError(t, os.Truncate(f.Path, size-10))
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))

	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: usual.Max}))
	refused := f.Append(Record{Kind: Hinted, Kata: "pool", Hint: 1})
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	require.ErrorIs(t, refused, syscall.EFBIG)

	require.NoError(t, f.Append(Record{Kind: Hinted, Kata: "pool", Hint: 2}))
	records, damage, err := f.Read()
	require.NoError(t, err)
	require.Len(t, records, 2)
	assert.Equal(t, Learned, records[0].Kind)
	assert.Equal(t, 2, records[1].Hint)
	assert.Len(t, damage, 2, "the padding and the cut line")
}
