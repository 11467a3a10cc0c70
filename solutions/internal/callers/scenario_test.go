package callers

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/sim"
)

const ms = time.Millisecond

type oneSlot struct{}

func (oneSlot) String() string            { return "limit 1" }
func (oneSlot) Invalid() string           { return "" }
func (oneSlot) Size() int                 { return 1 }
func (oneSlot) Horizon(int) time.Duration { return 0 }
func (oneSlot) Smaller() []oneSlot        { return nil }
func (oneSlot) Note(int) string           { return "" }

func TestShrinkingEndsAndCancelsNobodyBeforeItArrives(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		s := Of(oneSlot{}, GenerateJobs(dice, sim.Pick(dice, 10*ms, time.Second/3, time.Hour-ms, 142857))...)
		for steps := 0; len(s.Smaller()) > 0; steps++ {
			require.Less(t, steps, 200, "%s", s)
			// The last is the least bold, so it makes for the longest way down.
			smaller := s.Smaller()
			s = sim.Pick(dice, smaller[len(smaller)-1], sim.Pick(dice, smaller...))
			for _, c := range s.Callers {
				require.True(t, c.Cancel.Kind <= sim.Before || c.Cancel.At >= c.At, "%s", s)
			}
		}
	}
}

func TestAwkwardTimesShrinkToPlainOnes(t *testing.T) {
	var texts []string
	for _, all := range plainerTimes([]Caller{At(0).Runs(24 * time.Hour), At(3*time.Hour - 3*ms)}) {
		texts = append(texts, Of(oneSlot{}, all...).String())
	}
	assert.Equal(t, "limit 1; a at 0ms (runs 20ms), b at 10ms", texts[0])
	assert.Contains(t, texts, "limit 1; a at 0ms (runs 24h0m0s), b at 3h0m0s")
	assert.Empty(t, plainerTimes([]Caller{At(0).Runs(150 * ms), At(ms).CancelAt(25 * ms)}))
}

func TestAScenarioNamesEveryCaller(t *testing.T) {
	long := Of(oneSlot{}, At(0)).And(At(5*ms).Every(ms, 300)...).And(Next())
	assert.Equal(t, "limit 1; a at 0ms, b to #301 every 1ms from 5ms, #302 right after #301", long.String())

	var varied Scenario[oneSlot]
	for i := range 12 {
		varied = varied.And(At(time.Duration(i*i) * ms))
	}
	assert.Contains(t, varied.String(), "h at 49ms, then i to l")
}

func TestACancellationAfterTheReturnIsNotBlamed(t *testing.T) {
	// The call returns at 1, its context ends at 2, and its fn starts at 3.
	r := story{kind: sim.Plain, ret: 1, cancel: 2, start: 3, end: 3}.run()
	assert.Nil(t, sim.First(r.Cancels(), r.RunningSeeCancel()))
	assert.NotNil(t, r.Result())

	r = story{kind: sim.Deadline, ret: 1, cancel: 2, start: -1, end: -1, err: errOther}.run()
	assert.Contains(t, r.Departure(r.Visits[0]), "gave up at 1000ms")
}
