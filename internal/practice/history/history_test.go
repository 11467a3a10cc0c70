package history

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
)

const lessonLine = `{"v":1,"at":"2026-03-01T10:00:00Z","kind":"lesson","kata":"pool"}`

func fileWith(t *testing.T, text string) File {
	t.Helper()
	f := In(t.TempDir())
	require.NoError(t, os.WriteFile(f.Path, []byte(text), 0o666))
	return f
}

func TestReadingCreatesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), ".kata")
	records, damage, err := In(dir).Read()
	require.NoError(t, err)
	assert.Empty(t, records)
	assert.Empty(t, damage)
	assert.NoDirExists(t, dir)
}

func TestTheFormatIsTheDocumentedOne(t *testing.T) {
	f := In(filepath.Join(t.TempDir(), ".kata"))
	record := Record{
		Version: 1, At: time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC), Kind: Attempted, Kata: "pool",
		Round: "r1", Elapsed: 61500, Verdict: report.Fail, Missed: []string{"limit"}, Source: "ab12",
	}
	require.NoError(t, f.Append(record))

	data, err := os.ReadFile(f.Path)
	require.NoError(t, err)
	assert.Equal(t, `{"v":1,"at":"2026-03-01T10:00:00Z","kind":"attempt","kata":"pool","round":"r1",`+
		`"elapsed_ms":61500,"verdict":"fail","missed":["limit"],"source":"ab12"}`+"\n", string(data))
	records, _, err := f.Read()
	require.NoError(t, err)
	assert.Empty(t, cmp.Diff([]Record{record}, records))
}

func TestAWriteCutAtAnyByteLosesNoOtherRecord(t *testing.T) {
	for cut := 1; cut < len(lessonLine); cut++ {
		before := lessonLine + "\n" + lessonLine[:cut]
		f := fileWith(t, before)
		require.NoError(t, f.Append(Record{Kind: Hinted, Kata: "pool", Hint: 1}))

		records, damage, err := f.Read()
		require.NoError(t, err)
		require.Len(t, records, 2, "cut at %d", cut)
		assert.Equal(t, Hinted, records[1].Kind)
		assert.Equal(t, []Damage{{Line: 2, Reason: "it is not a whole record"}}, damage)
		after, err := os.ReadFile(f.Path)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(string(after), before), "the damaged line is kept")
	}
}

func TestDamagedLinesAreSkipped(t *testing.T) {
	for name, line := range map[string]string{
		"text":          "<<<<<<< HEAD",
		"zeros":         "\x00\x00\x00",
		"null":          "null",
		"very long":     strings.Repeat("x", 1<<20),
		"no version":    strings.Replace(lessonLine, `"v":1,`, "", 1),
		"unknown kind":  strings.Replace(lessonLine, "lesson", "nap", 1),
		"missing field": strings.Replace(lessonLine, "lesson", "pass", 1),
		"negative time": strings.Replace(lessonLine, `"lesson"`, `"pass","round":"r","elapsed_ms":-1`, 1),
		"overflow": strings.Replace(lessonLine, `"lesson"`,
			`"start","round":"r","limit_ms":9223372036854775807`, 1),
		"unknown rating": strings.Replace(lessonLine, `"lesson"`, `"review","card":"c","rating":"meh"`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			records, damage, err := fileWith(t, lessonLine+"\n"+line+"\n"+lessonLine+"\n").Read()
			require.NoError(t, err)
			assert.Len(t, records, 2)
			require.Len(t, damage, 1)
			assert.Equal(t, 2, damage[0].Line)
		})
	}
}

func TestAFileResavedByAnEditorReadsTheSame(t *testing.T) {
	records, damage, err := fileWith(t, "\ufeff"+lessonLine+"\r\n\r\n"+lessonLine).Read()
	require.NoError(t, err)
	assert.Len(t, records, 2)
	assert.Empty(t, damage)
}

func TestANewerFormatIsRefused(t *testing.T) {
	_, _, err := fileWith(t, lessonLine+"\n"+`{"v":2,"at":17,"kata":{"name":"pool"}}`+"\n").Read()
	require.ErrorIs(t, err, ErrNewer)
	assert.ErrorContains(t, err,
		"line 2 is written in a newer format (version 2; this kata reads version 1). Update kata")
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	const writers, each = 4, 10
	f := fileWith(t, lessonLine[:20])
	var wg sync.WaitGroup
	for writer := range writers {
		wg.Go(func() {
			for n := range each {
				assert.NoError(t, f.Append(Record{Kind: Hinted, Kata: "pool", Hint: 1 + writer*each + n}))
			}
		})
	}
	wg.Wait()
	records, damage, err := f.Read()
	require.NoError(t, err)
	seen := map[int]bool{}
	for _, record := range records {
		seen[record.Hint] = true
	}
	assert.Len(t, seen, writers*each)
	assert.Len(t, damage, 1, "only the torn line that was there before")
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(lessonLine + "\n"))
	f.Add([]byte(lessonLine[:30]))
	f.Add([]byte(`{"v":2}`))
	f.Add([]byte(`{"v":1,"at":"2026-03-01T10:00:00+02:00","kind":"start","kata":"pool","round":"r","limit_ms":1}` +
		"\r\n\n[]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, damage, err := parse(data)
		if err != nil {
			require.ErrorIs(t, err, ErrNewer)
			return
		}
		lines := 0
		for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
			if len(bytes.TrimSpace(line)) > 0 {
				lines++
			}
		}
		require.Equal(t, lines, len(records)+len(damage), "every line is read or reported")

		more, _, err := parse(append(bytes.Clone(data), "\n"+lessonLine+"\n"...))
		require.NoError(t, err)
		require.Len(t, more, len(records)+1, "nothing swallows a later record")
		last, err := json.Marshal(more[len(records)])
		require.NoError(t, err)
		require.Equal(t, lessonLine, string(last))
	})
}
