package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
)

func TestPointsAndGlobalsAreOnTheirLines(t *testing.T) {
	copied, err := rewrite.Package([]string{"package empty", `package p
var errBad, count = errors.New("bad"), 0
func f() {
	defer g()
	for {}
	n.Store(n.Load() + 1)
	select {
	case <-c:
	}
}`}, "pool", hook)
	require.NoError(t, err)

	var places []rewrite.Point
	for _, point := range copied.Points {
		places = append(places, rewrite.Point{File: point.File, Line: point.Line, Kind: point.Kind})
	}
	assert.ElementsMatch(t, []rewrite.Point{
		{File: 1, Line: 4, Kind: rewrite.BeforeStatement},
		{File: 1, Line: 4, Kind: rewrite.BeforeDeferred},
		{File: 1, Line: 5, Kind: rewrite.BeforeStatement},
		{File: 1, Line: 5, Kind: rewrite.EndOfLoop},
		{File: 1, Line: 6, Kind: rewrite.BeforeStatement},
		{File: 1, Line: 6, Kind: rewrite.AfterLoad},
		{File: 1, Line: 7, Kind: rewrite.BeforeStatement},
		{File: 1, Line: 8, Kind: rewrite.InCase},
	}, places)
	assert.Equal(t, []rewrite.Point{{File: 1, Line: 2}}, copied.Globals)
}

func TestOnlyWhatOthersCannotNoticeIsLocal(t *testing.T) {
	const declarations = `package p
import ("context"; "errors"; "sync"; "time")
type Q struct { mu sync.Mutex; slots gate; list []int; stop func() }
type gate chan int
func (q *Q) helper() {}
func own() {}
func f(ctx context.Context, q *Q, tasks []func(), jobs chan int) {
	closure := func() {}
`
	for statement, want := range map[string]wire.Effect{
		"x := len(tasks) + len(q.list)":          wire.Local,
		"for range tasks {}":                     wire.Local,
		"own(); q.helper(); closure()":           wire.Local,
		`_ = errors.New("x")`:                    wire.Local,
		"defer q.mu.Unlock()":                    wire.Local,
		"q.mu.Unlock()":                          wire.Releases,
		"jobs <- 1":                              wire.Channel,
		"for range jobs {}":                      wire.Channel,
		"for range q.slots {}":                   wire.Channel,
		"select { case <-ctx.Done(): }":          wire.Channel,
		"q.mu.Lock()":                            wire.Shared,
		"q.mu.Unlock(); q.mu.TryLock()":          wire.Shared,
		"x := len(q.slots)":                      wire.Shared,
		"q.stop()":                               wire.Shared,
		"tasks[0]()":                             wire.Shared,
		"close(jobs)":                            wire.Shared,
		"go own()":                               wire.Shared,
		"now := time.Now()":                      wire.Shared,
		"if true {} else if ctx.Err() != nil {}": wire.Shared,
	} {
		copied, err := rewrite.Package([]string{declarations + statement + "\n}"}, "p", hook)
		require.NoError(t, err)
		for _, point := range copied.Points {
			if point.Line == 1+strings.Count(declarations, "\n") {
				assert.Equal(t, want, point.Effect, statement)
				break
			}
		}
	}
}

func TestAShadowedOrReassignedFunctionIsNotTrusted(t *testing.T) {
	for _, body := range []string{"own := cancel\nown()", "f := func() {}\nf = cancel\nf()"} {
		copied, err := rewrite.Package([]string{"package p\nfunc own() {}\nfunc g(cancel func()) {\n" + body + "\n}"}, "p", hook)
		require.NoError(t, err)
		assert.Equal(t, wire.Shared, copied.Points[len(copied.Points)-1].Effect, body)
	}
}

func TestAFingerprintSurvivesEditsElsewhere(t *testing.T) {
	last := func(body string) int {
		copied, err := rewrite.Package([]string{"package p\nfunc f() {\n" + body + "\n}"}, "p", hook)
		require.NoError(t, err)
		return copied.Points[len(copied.Points)-1].Fingerprint
	}
	assert.Equal(t, last("a()\nn.Add(1)"), last("a()\nprintln(1)\n  n.Add( 1 ) // claim"))
	assert.NotEqual(t, last("a()\nn.Add(1)"), last("a()\nn.Add(2)"))
	assert.NotEqual(t, last("n.Add(1)"), last("n.Add(1)\nn.Add(1)"))
}
