package sim

import (
	"slices"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/child/search"
	"example.com/inflight/grader/internal/wire"
)

// Main does the job that the parent left for this process, and exits.
func (s *Suite[S, O]) Main() { search.Main(searched[S, O]{s}) }

// LiveHeap is the number of bytes that this process can reach.
func LiveHeap() int { return child.LiveHeap() }

// searched is a suite as package search sees it.
type searched[S Scenario[S], O any] struct{ *Suite[S, O] }

func (s searched[S, O]) Describe() wire.Hello {
	hello := wire.Hello{Rules: []string{wire.Isolated, wire.NoLeaks, wire.NoRaces, wire.Terminates}}
	for _, rule := range s.Rules {
		hello.Rules = append(hello.Rules, rule.Name)
	}
	slices.Sort(hello.Rules)
	hello.Rules = slices.Compact(hello.Rules)
	for _, named := range s.Named {
		hello.Named = append(hello.Named, wire.Purpose{For: named.For, Ties: named.Ties, Alone: named.Only, Large: named.Large})
	}
	return hello
}
