package similar

import (
	"cmp"
	"slices"

	"example.com/inflight/grader/report"
)

// Any two solutions share statements such as mu.Lock(). So two statements of one shape match only if enough
// of their clues agree too. A clue is a hash of something around the statement that no disguise changes.
const (
	parentClue      = iota                   // the statement that holds it
	declarationClue                          // how its names were declared
	firstUseClue                             // what else is done with its names
	firstBlockClue  = firstUseClue + samples // what else is in its block
	clueCount       = firstBlockClue + samples

	// samples is how many times a set of statements is sampled, by the greatest of its hashes under a salt.
	// Two sets give the same sample as often as they overlap, so one changed line spoils few clues.
	samples = 4

	cluesToMatch = 7
	// sizeCap keeps one long statement from outweighing several.
	sizeCap = 12
)

// mark is what is kept of a statement.
type mark struct {
	span
	order, size int
	shape       hash
	clues       [clueCount]hash
}

// fingerprint is a solution's marks, sorted by shape.
type fingerprint []mark

// sample stands for a set of shapes.
type sample [samples]hash

func (s *sample) add(shape hash) {
	for salt := range s {
		s[salt] = max(s[salt], shape.then(hash(salt)))
	}
}

func fingerprintOf(files []report.File) fingerprint {
	statements := outline(files)
	declared, used := map[name]hash{}, map[name]sample{}
	blocks := make([]sample, len(statements)+1) // by parent, from -1
	for _, s := range statements {
		blocks[s.parent+1].add(s.shape)
		for place, n := range s.declares {
			declared[n] += s.shape.then(hash(place))
		}
		for _, n := range s.names {
			uses := used[n]
			uses.add(s.shape)
			used[n] = uses
		}
	}
	marks := make(fingerprint, len(statements))
	for i, s := range statements {
		m := mark{span: s.span, order: i, size: min(s.size, sizeCap), shape: s.shape}
		if s.parent >= 0 {
			m.clues[parentClue] = statements[s.parent].shape
		}
		copy(m.clues[firstBlockClue:], blocks[s.parent+1][:])
		// A statement with no names, such as a bare return, goes by those of the nearest that has some.
		for len(s.names) == 0 && s.parent >= 0 {
			s = statements[s.parent]
		}
		for _, n := range s.names {
			m.clues[declarationClue] += declared[n]
			for salt, use := range used[n] {
				m.clues[firstUseClue+salt] += use
			}
		}
		marks[i] = m
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.shape, b.shape) })
	return marks
}

func (f fingerprint) size() (total int) {
	for i := range f {
		total += f[i].size
	}
	return total
}

// without leaves out what the stub has.
func (f fingerprint) without(stub fingerprint) fingerprint {
	given := map[int]bool{}
	pair(stub, f, 1, func(_, own *mark) { given[own.order] = true })
	return slices.DeleteFunc(f, func(m mark) bool { return given[m.order] })
}

// pair matches marks of a with marks of b, one to one, that have the same shape and at least that many clues.
func pair(a, b fingerprint, clues int, matched func(a, b *mark)) {
	for len(a) > 0 && len(b) > 0 {
		shape := min(a[0].shape, b[0].shape)
		var alikeA, alikeB fingerprint
		alikeA, a = a.cut(shape)
		alikeB, b = b.cut(shape)
		pairAlike(alikeA, alikeB, clues, matched)
	}
}

// mostAlike bounds the work on statements of one shape, which is quadratic. Any more are paired in further lots.
const mostAlike = 64

func (f fingerprint) cut(shape hash) (alike, rest fingerprint) {
	n := 0
	for n < min(len(f), mostAlike) && f[n].shape == shape {
		n++
	}
	return f[:n], f[n:]
}

func pairAlike(a, b fingerprint, clues int, matched func(a, b *mark)) {
	var taken [mostAlike]bool
	for i := range a {
		best, most := -1, clues-1
		for j := range b {
			if taken[j] {
				continue
			}
			if n := a[i].agreement(&b[j]); n > most {
				best, most = j, n
			}
		}
		if best >= 0 {
			taken[best] = true
			matched(&a[i], &b[best])
		}
	}
}

func (m *mark) agreement(other *mark) (clues int) {
	for i := range m.clues {
		if m.clues[i] == other.clues[i] {
			clues++
		}
	}
	return clues
}
