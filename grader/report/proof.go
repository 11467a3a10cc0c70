package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/inflight/internal/plain"
)

// Proof is the outcome of checking a kata. It quotes the reference, so it is for the kata's owner alone.
type Proof struct {
	Kata   string
	Claims []Claim
	// Of the reference's Mutants, Graded were sampled, and the Survivors passed.
	Mutants, Graded int
	Survivors       []Survivor
	Notes           []string
}

// Claim is one thing that must be true of a kata, with all that shows it to be false.
type Claim struct {
	Text     string
	Problems []string
}

// Survivor is a changed reference that still passes: either it is still right, or the suite has a gap.
type Survivor struct {
	ID, Diff string
	// Reason is why it is still right, if testdata/survivors.txt says.
	Reason string
}

// Holds reports whether nothing speaks against the claim.
func (c Claim) Holds() bool { return len(c.Problems) == 0 }

// Holds reports whether every claim does. Survivors have no say.
func (p Proof) Holds() bool {
	return !slices.ContainsFunc(p.Claims, func(c Claim) bool { return !c.Holds() })
}

// Write writes the proof as plain text.
func (p Proof) Write(w io.Writer) error {
	var b strings.Builder
	for _, claim := range p.Claims {
		mark := "ok  "
		if !claim.Holds() {
			mark = "FAIL"
		}
		fmt.Fprintf(&b, "%s  %s\n", mark, claim.Text)
		for _, problem := range claim.Problems {
			writeIndented(&b, problem)
		}
	}
	p.writeSurvivors(&b)
	for _, note := range p.Notes {
		fmt.Fprintf(&b, "\n%s\n", note)
	}
	if p.Holds() {
		fmt.Fprintf(&b, "\n%s passes its checks.\n", p.Kata)
	} else {
		fmt.Fprintf(&b, "\n%s is not ready: mend what is marked FAIL.\n", p.Kata)
	}
	_, err := io.WriteString(w, plain.Text(b.String()))
	return err
}

func (p Proof) writeSurvivors(b *strings.Builder) {
	if p.Graded == 0 {
		return
	}
	fmt.Fprintf(b, "\nMutants of the reference: %d compile, %d graded, %d survived.\n",
		p.Mutants, p.Graded, len(p.Survivors))
	for _, s := range p.Survivors {
		if s.Reason == "" {
			fmt.Fprintf(b, "\nSURVIVED   %s\n", s.ID)
		} else {
			fmt.Fprintf(b, "\nexplained  %s\n", s.ID)
			writeIndented(b, s.Reason)
		}
		writeIndented(b, s.Diff)
	}
	if slices.ContainsFunc(p.Survivors, func(s Survivor) bool { return s.Reason == "" }) {
		b.WriteString("\nIf a survivor breaks the brief, give the suite a case that shows it. If it is\n" +
			"still right, add a line \"ID reason\" to testdata/survivors.txt.\n")
	}
}

func writeIndented(b *strings.Builder, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintf(b, "      %s\n", strings.TrimSuffix(line, "\n"))
	}
}
