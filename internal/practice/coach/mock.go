package coach

import (
	"math/rand/v2"
	"slices"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/teaching"
)

// MockKata draws a kata for a mock interview, from those that have had the fewest. A mock starts from the stub, so it
// spares a kata that is half done, and it leaves out the warm-ups, unless there is no other. There must be a kata.
func (l Learner) MockKata(halfDone func(Record) bool, dice *rand.Rand) grader.Kata {
	rank := func(r Record) []int {
		_, resumable := r.Progress.Unfinished()
		return []int{
			oneIf(resumable || halfDone(r)), oneIf(r.Kata.Teaching().Level == teaching.WarmUp),
			count(r.Progress.Rounds, func(round progress.Round) bool { return round.Mock }),
		}
	}
	shuffled := slices.Clone(l)
	dice.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	return slices.MinFunc(shuffled, func(a, b Record) int { return slices.Compare(rank(a), rank(b)) }).Kata
}

// mockQuestions is how many questions end a mock interview.
const mockQuestions = 3

// Questions chooses the rules to ask about after a mock interview: those that were broken, and then the most central.
// Of the broken ones, a cause comes before its effects.
func Questions(kata grader.Kata, round progress.Round) []teaching.Rule {
	rules := slices.DeleteFunc(kata.Teaching().Rules, func(rule teaching.Rule) bool { return rule.Ask == "" })
	rank := func(rule teaching.Rule) []int {
		cause := slices.ContainsFunc(round.Slips, func(slip progress.Slip) bool { return slip.Rule == rule.Name })
		return []int{
			oneIf(!slices.Contains(round.Missed, rule.Name)), oneIf(!cause), oneIf(rule.Answer == ""), -rule.Weight,
		}
	}
	slices.SortStableFunc(rules, func(a, b teaching.Rule) int { return slices.Compare(rank(a), rank(b)) })
	return rules[:min(len(rules), mockQuestions)]
}
