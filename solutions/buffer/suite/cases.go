package buffer

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

func cases() []kit.Case[config, method] {
	const most, margin = 10_000, 3 * kit.Slack
	of := func(capacity int, actors ...kit.Actor[method]) scenario {
		return kit.Of(config{Capacity: capacity}, actors...)
	}
	at := func(m method) func(time.Duration) kit.Actor[method] {
		return func(at time.Duration) kit.Actor[method] { return kit.At[method](at).With(m) }
	}
	puts, takes, closes, then := at(put), at(take), at(shut), kit.Next[method]().With
	return []kit.Case[config, method]{
		of(2, puts(0), takes(5*ms), puts(10*ms), takes(15*ms)).For("once"),
		of(2, puts(0).Every(ms, 4)...).And(takes(10*ms), takes(20*ms)).For("capacity"),
		of(1, takes(0), takes(ms), puts(5*ms), puts(10*ms), puts(15*ms), puts(20*ms), takes(25*ms)).For("keeps-busy"),
		// The values wrap round any ring, at each of its places.
		of(3, puts(0), then(put)).And(slices.Repeat([]kit.Actor[method]{then(put), then(take)}, 4)...).For("order"),
		of(2, puts(0), then(putNil), then(put), takes(5*ms), closes(10*ms), then(take), then(take), then(take)).
			For("once"),
		of(1, takes(0), at(putNil)(5*ms)).For("once"),
		// b waits for room, and d until the close. What is left is still taken.
		of(1, puts(0), puts(5*ms), takes(15*ms), puts(20*ms), closes(30*ms), takes(35*ms), takes(40*ms)).
			For("close").As(kit.Teaching),
		of(2, takes(0), takes(ms), takes(2*ms), closes(5*ms), then(put), then(take), closes(10*ms), puts(15*ms)).
			For("close"),
		of(1, puts(0).Every(ms, 4)...).And(closes(10*ms), puts(15*ms), takes(20*ms), puts(25*ms), takes(30*ms)).
			For("close"),
		kit.Of(config{Capacity: 2, undrained: true}, puts(0).Every(ms, 3)...).For("close"),
		of(1, puts(0), puts(ms).CancelAt(5*ms), puts(2*ms).Deadline(6*ms), puts(3*ms), takes(10*ms).Cancelled()).
			And(takes(15*ms).Every(ms, 3)...).For("cancel"),
		of(1, takes(0).CauseAt(5*ms), takes(ms).Deadline(6*ms), takes(2*ms).CancelAhead(7*ms), takes(3*ms),
			puts(8*ms).Cancelled(), puts(9*ms).Deadline(9*ms), puts(10*ms), takes(15*ms)).For("cancel"),
		of(2, puts(0), closes(ms), takes(2*ms).Cancelled(), puts(3*ms).Cancelled(), takes(4*ms),
			takes(5*ms).Cancelled()).For("cancel"),
		// A context that ends later changes nothing, and nor does a long wait.
		of(1, puts(0).Deadline(margin), puts(ms).Deadline(10*ms+margin), takes(10*ms), takes(20*ms).CancelAt(25*ms),
			takes(30*ms).Deadline(40*ms+margin), puts(40*ms)).For("cancel"),
		of(1, takes(0), puts(24*time.Hour), then(put), then(put), takes(48*time.Hour)).For("keeps-busy"),

		of(1, puts(0), puts(0), puts(5*ms), takes(5*ms)).For("capacity").As(kit.Ties),
		of(2, takes(0), takes(5*ms), puts(5*ms), then(put)).For("keeps-busy").As(kit.Ties),
		of(2, puts(0), then(put), then(put), puts(5*ms), takes(5*ms), takes(5*ms)).For("keeps-busy").As(kit.Ties),
		of(1, takes(0), then(take), puts(5*ms), then(put), takes(5*ms)).For("order").As(kit.Ties),
		of(1, takes(0), puts(5*ms), closes(5*ms), then(take)).For("close").As(kit.Ties),
		of(2, puts(0), closes(5*ms), then(put), closes(5*ms), then(take), then(take), puts(5*ms)).
			For("close").As(kit.Ties),
		of(1, puts(0), puts(ms), takes(5*ms), then(take), closes(5*ms)).For("close").As(kit.Ties),
		of(1, takes(0).CancelAt(5*ms), takes(ms), puts(5*ms)).For("cancel").As(kit.Ties),
		of(1, puts(0), puts(ms).CancelAt(5*ms), puts(2*ms), takes(5*ms), takes(10*ms), takes(11*ms)).
			For("cancel").As(kit.Ties),
		of(1, takes(0).CancelAt(0), puts(5*ms), puts(10*ms).CancelAt(10*ms)).For("cancel").As(kit.Ties),

		of(0).For("bad-args"), of(-1).For("bad-args"), of(math.MinInt).For("bad-args"),

		of(most, puts(0)).And(then(put).Times(most)...).For("capacity").As(kit.Once),
		// A ring that grows must do so when its values have wrapped.
		of(70, puts(0), then(put), then(take)).And(then(put).Times(70)...).For("order").As(kit.Once),
		of(1, takes(0).Times(1000)...).And(puts(ms), closes(5*ms)).For("close").As(kit.Once),
		of(1, puts(0).Times(1001)...).And(takes(ms), closes(5*ms)).For("close").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	s := kit.Of(config{Capacity: kit.Pick(dice, 1, 1, 2, 3)}, kit.RandomActors[method](dice, 10*ms)...)
	closer, others := dice.IntN(2*len(s.Actors)), kit.Pick(dice, put, take)
	for i, a := range s.Actors {
		if a.Action = kit.Pick(dice, put, put, take, take, others); i == closer {
			a.Action = shut
		}
		// With both a Close and a cancelled Take, nothing would tell which of them had lost a value.
		if closer < len(s.Actors) && a.Action != put {
			a.Cancel = kit.Cancel{}
		}
		s.Actors[i] = a
	}
	return s
}
