// Copies measures the search for similar code: how often it flags independent
// solutions, and how many disguised copies it finds. It grades nothing.
package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader"
	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/internal/measure"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/similar"
	"example.com/inflight/internal/similar/disguise"
)

func main() { measure.Main("copies", run) }

// These shares of the very same lines suggest that a specimen was made from another, without asking package similar.
const related, nearlySame = 0.75, 0.9

// rate is how many pairs of one kind were flagged.
type rate struct {
	kind           string
	flagged, pairs int
}

type survey struct {
	rights, unlike, disguised, padded, edited, rewritten rate

	dice       *rand.Rand
	stub       report.File
	falseFlags []string
}

func run(context.Context) (clean bool, err error) {
	seed := flag.Uint64("seed", 1, "of the disguises")
	flag.Parse()
	root, err := measure.Root()
	if err != nil {
		return false, err
	}
	s := survey{
		dice:      rand.New(rand.NewPCG(*seed, 0)),
		rights:    rate{kind: "two right solutions of one kata (a flag counts as false)"},
		unlike:    rate{kind: "those of them with under 75% of their lines identical"},
		disguised: rate{kind: "a right solution and its disguised copy"},
		padded:    rate{kind: "the same, padded with another kata's reference"},
		edited:    rate{kind: "a right solution and a disguised wrong one that keeps 90% or more of its lines"},
		rewritten: rate{kind: "the same, keeping 75% to 90%"},
	}
	katas := grader.Katas()
	for i, kata := range katas {
		specimens, err := specimen.Load(filepath.Join(root, "solutions"), kata.Name)
		if err != nil {
			return false, err
		}
		if s.stub, _, err = similar.Sources(kata); err != nil {
			return false, err
		}
		if err := s.add(specimens, katas[(i+len(katas)/2)%len(katas)].Reference()); err != nil {
			return false, fmt.Errorf("%s: %w", kata.Name, err)
		}
	}
	table := measure.Table{{fmt.Sprintf("pairs, from %d katas", len(katas)), "flagged", "of", "rate"}}
	for _, r := range []rate{s.rights, s.unlike, s.disguised, s.padded, s.edited, s.rewritten} {
		percent := 100 * float64(r.flagged) / float64(r.pairs)
		table.Add(r.kind, fmt.Sprint(r.flagged), fmt.Sprint(r.pairs), fmt.Sprintf("%.1f%%", percent))
	}
	table.Write(os.Stdout)
	fmt.Print(strings.Join(s.falseFlags, ""))
	return true, nil
}

func (s *survey) add(specimens []specimen.Specimen, padding []byte) error {
	rights := slices.DeleteFunc(slices.Clone(specimens), func(x specimen.Specimen) bool { return x.Breaks != "" })
	for i, right := range rights {
		for _, other := range rights[:i] {
			same := sameLines(right, other)
			if share := s.compare(&s.rights, right, string(other.Source)); share > 0 {
				s.falseFlags = append(s.falseFlags,
					fmt.Sprintf("%v and %s: share %d%%, with %.0f%% of lines identical\n",
						right, other.Name, share, 100*same))
			}
			if same < related {
				s.compare(&s.unlike, right, string(other.Source))
			}
		}
	}
	for _, copied := range specimens {
		hidden, err := disguise.Copy(string(copied.Source), s.dice)
		if err != nil {
			return err
		}
		if copied.Breaks == "" {
			s.compare(&s.disguised, copied, hidden)
			s.compare(&s.padded, copied, hidden, string(padding))
			continue
		}
		original, most := rights[0], 0.0
		for _, right := range rights {
			if same := sameLines(right, copied); same > most {
				original, most = right, same
			}
		}
		if most >= nearlySame {
			s.compare(&s.edited, original, hidden)
		} else if most >= related {
			s.compare(&s.rewritten, original, hidden)
		}
	}
	return nil
}

// compare counts a pair, and returns its share if it was flagged.
func (s *survey) compare(r *rate, one specimen.Specimen, otherFiles ...string) (share int) {
	results := []report.Result{{Submission: "a", Files: []report.File{{Text: string(one.Source)}}}, {Submission: "b"}}
	for _, text := range otherFiles {
		results[1].Files = append(results[1].Files, report.File{Text: text})
	}
	similar.Mark(results, s.stub, nil)
	if r.pairs++; len(results[0].Similar) == 0 {
		return 0
	}
	r.flagged++
	return results[0].Similar[0].Share
}

// sameLines is the share of the longer one's lines that the other has too, but for comments, imports and brackets.
func sameLines(a, b specimen.Specimen) float64 {
	code := func(s specimen.Specimen) (lines []string) {
		for line := range strings.Lines(string(s.Source)) {
			if line = strings.TrimSpace(line); len(line) > 3 && line[0] != '"' && !strings.HasPrefix(line, "//") {
				lines = append(lines, line)
			}
		}
		return lines
	}
	linesA, linesB := code(a), code(b)
	same, longer := 0, max(len(linesA), len(linesB))
	for _, line := range linesA {
		if i := slices.Index(linesB, line); i >= 0 {
			same, linesB = same+1, slices.Delete(linesB, i, i+1)
		}
	}
	return float64(same) / float64(longer)
}
