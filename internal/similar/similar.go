// Package similar finds solutions that may be copies of each other. It says where to look, and judges nothing.
//
// A solution is taken apart into statements. Each has a shape, which ignores layout and the author's own names, and
// clues to its surroundings, which ignore order. Two solutions match if enough of the shorter one's statements
// have a twin in the other. A share depends on those two and the stub, never on the rest of the batch.
package similar

import (
	"cmp"
	"slices"

	"example.com/inflight/grader/report"
)

// The measure command "copies" shows what these thresholds find and miss.
const (
	leastShare = 70
	// leastSize is about eight statements. Anyone's answers converge below it.
	leastSize = 50
)

// mostListed keeps a report in proportion to its batch, even if everyone sent the same code.
const mostListed = 5

// Published is a solution that anybody may have read.
type Published struct {
	Name string
	File report.File
}

// solution is a submission or a published solution.
type solution struct {
	match report.Match // how another's result names it
	marks fingerprint
	size  int
}

func read(match report.Match, stub fingerprint) *solution {
	marks := fingerprintOf(match.Files).without(stub)
	return &solution{match, marks, marks.size()}
}

// twins calls matched for each pair of twin statements. Its pairs do not depend on which solution is asked.
func (s *solution) twins(other *solution, matched func(own, other *mark)) {
	if cmp.Or(s.size-other.size, cmp.Compare(s.match.Submission, other.match.Submission)) <= 0 {
		pair(s.marks, other.marks, cluesToMatch, matched)
	} else {
		pair(other.marks, s.marks, cluesToMatch, func(a, b *mark) { matched(b, a) })
	}
}

// share is a percentage of the shorter solution, so that padding hides nothing.
func (s *solution) share(other *solution) (percent int, enough bool) {
	size := 0
	s.twins(other, func(own, other *mark) { size += min(own.size, other.size) })
	if size < leastSize {
		return 0, false
	}
	percent = 100 * size / min(s.size, other.size)
	return percent, percent >= leastShare
}

// lead is a solution that is worth a look.
type lead struct {
	*solution
	share int
}

// insert keeps the highest share first, and among equals the earliest.
func insert(leads []lead, next lead) []lead {
	i := slices.IndexFunc(leads, func(l lead) bool { return l.share < next.share })
	if i < 0 {
		return append(leads, next)
	}
	return slices.Insert(leads, i, next)
}

// Mark sets Similar and MoreSimilar in each of the results, which are for one kata.
func Mark(results []report.Result, stub report.File, published []Published) {
	given := fingerprintOf([]report.File{stub})
	var known, batch []*solution
	for _, p := range published {
		known = append(known, read(report.Match{Solution: p.Name, Files: []report.File{p.File}}, given))
	}
	for _, result := range results {
		batch = append(batch, read(report.Match{Submission: result.Submission, Files: result.Files}, given))
	}

	peers := make([][]lead, len(batch))
	note := func(i int, l lead) {
		if peers[i] = insert(peers[i], l); len(peers[i]) > mostListed {
			peers[i] = peers[i][:mostListed]
			results[i].MoreSimilar++
		}
	}
	for i, own := range batch {
		for j, other := range batch[:i] {
			if share, enough := own.share(other); enough && own.match.Submission != other.match.Submission {
				note(i, lead{other, share})
				note(j, lead{own, share})
			}
		}
	}
	for i, own := range batch {
		var leads []lead // published ones go in first, since they would explain a match between peers
		for _, other := range known {
			if share, enough := own.share(other); enough {
				leads = insert(leads, lead{other, share})
			}
		}
		for _, peer := range peers[i] {
			leads = insert(leads, peer)
		}
		for _, l := range leads {
			match := l.match
			match.Share, match.Passages = l.share, own.passages(l.solution)
			results[i].Similar = append(results[i].Similar, match)
		}
	}
}

// passages joins the twins that follow each other in both solutions, in the order of this one.
func (s *solution) passages(other *solution) (all []report.Passage) {
	type twin struct{ own, other *mark }
	var twins []twin
	s.twins(other, func(own, other *mark) { twins = append(twins, twin{own, other}) })
	slices.SortFunc(twins, func(a, b twin) int { return a.own.order - b.own.order })
	follows := func(before, m *mark) bool { return m.order == before.order+1 && m.file == before.file }
	for i, t := range twins {
		if i > 0 && follows(twins[i-1].own, t.own) && follows(twins[i-1].other, t.other) {
			last := &all[len(all)-1]
			last.Own.To, last.Other.To = max(last.Own.To, t.own.to), max(last.Other.To, t.other.to)
		} else {
			all = append(all, report.Passage{Own: s.lines(t.own), Other: other.lines(t.other)})
		}
	}
	return all
}

func (s *solution) lines(m *mark) report.Lines {
	return report.Lines{File: s.match.Files[m.file].Name, From: m.from, To: m.to}
}
