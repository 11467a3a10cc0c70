package wire

import (
	"flag"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestATrialSurvivesEncodingButNotBeingCutShort(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	number := rapid.IntRange(0, 1<<27)
	deviation := rapid.Custom(func(t *rapid.T) Deviation {
		site := Site{Point: number.Draw(t, "point") + NoPoint, Choice: Choice(number.Draw(t, "choice")) % Choices}
		return Deviation{Site: site, Nth: number.Draw(t, "nth") + Always, Pick: number.Draw(t, "pick")}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := Trial{
			Case: Case{
				Source: rapid.SampledFrom([]Source{Named, Pair, Generated, Teaching}).Draw(t, "source"),
				Index:  number.Draw(t, "index"), Other: number.Draw(t, "other"), Shrinks: rapid.SliceOf(number).Draw(t, "shrinks"),
			},
			Schedule: Schedule{
				Order: Order(number.Draw(t, "order")), Odds: number.Draw(t, "odds"), Most: number.Draw(t, "most"),
				Deviations: rapid.SliceOf(deviation).Draw(t, "deviations"),
			},
			Twice: rapid.Bool().Draw(t, "twice"),
		}
		data := want.Encode(nil)
		got, rest, ok := DecodeTrial(append(data, 7))
		require.True(t, ok)
		require.Equal(t, []byte{7}, rest)
		require.Empty(t, cmp.Diff(want, got, cmpopts.EquateEmpty()))

		_, _, ok = DecodeTrial(data[:rapid.IntRange(0, len(data)-1).Draw(t, "cut")])
		require.False(t, ok)
	})
}
