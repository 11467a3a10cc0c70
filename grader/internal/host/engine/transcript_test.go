package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

const cutShort = `{"Started":true}
{"Hello":{"Rules":["limit"],"Named":[{"For":"limit"},{"For":"panic","Alone":true}]}}
{"Begin":{}}
{"Finding":{"Rule":"order","Trial":{},"Step":2,"Goroutines":[{"ID":1,"At":{"File":4,"Line":2},"Point":3}]}}
{"Trace":{"Steps":[{"Goroutine":1,"Kind":1,"Point":0},{"Goroutine":1,"Point":9},{"Kind":4,"Text":"x","Line":{"Line":7}}]}}
{"Tally":{"First":{"Case":{},"Busy":true}}}
{"Begin":{"Unit":1}}
{"Finding":{"Rule":"ord`

var secondScenario = string(wire.Trial{Case: wire.Case{Index: 1}}.Encode(nil))

func TestACrashIsChargedToTheRunItInterrupted(t *testing.T) {
	read := readTranscript(cutShort, secondScenario)
	require.Zero(t, read.end)
	read.addCrash(wire.Finding{Rule: wire.Terminates, Cause: wire.Panic})

	require.Len(t, read.findings, 2)
	assert.Equal(t, "order", read.findings[0].Rule)
	assert.Equal(t, "panic", read.findings[1].Rule)

	w := worker{survey: survey{findings: map[string]finding{}}}
	w.absorb(read)
	assert.Empty(t, w.untested(catalog.Kata{}, "limit"))
	assert.NotEmpty(t, w.untested(catalog.Kata{}, "panic"), "a scenario that died vouches for nothing")
	assert.NotEmpty(t, w.untested(catalog.Kata{}, "once"), "nor does one that never ran")
}

// A child's results are untrusted: whatever they say, explanations point only at real lines.
func FuzzTranscript(f *testing.F) {
	f.Add(cutShort, secondScenario)
	f.Add(`{"Finding":{"Cause":3,"Trial":{},"Goroutines":[{"Point":-5}],"Scene":{"Timeline":{"lanes":[{}]}}}}`+"\n"+`{"Trace":{}}`, "")
	p := &Program{
		files: []report.File{{Name: "a.go"}}, lines: [][]string{{"package a"}},
		child: build.Child{Points: []rewrite.Point{{Line: 1}}},
	}
	f.Fuzz(func(t *testing.T, results, trial string) {
		read := readTranscript(results, trial)
		read.addCrash(wire.Finding{Rule: wire.Terminates, Cause: wire.Panic})
		w := worker{survey: survey{findings: map[string]finding{}}}
		w.absorb(read)
		w.untested(catalog.Kata{}, "limit")
		for _, found := range read.findings {
			if _, explanation, err := p.explain(found.Rule, evidence{finding: found, trace: read.trace}); err == nil {
				for _, site := range explanation.Sites {
					assert.Equal(t, report.Site{File: "a.go", Line: 1, Note: site.Note}, site)
				}
			}
		}
	})
}
