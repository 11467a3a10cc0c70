package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/english"
)

const firstSeed = 1

// Options adjust a proof; see grader.CheckOptions.
type Options struct {
	Seeds, Mutants int
	Progress       func(message string)
}

// Prove checks all that a kata claims. What is wrong with the kata goes in the proof;
// the error is for a machine that cannot grade, or an interruption.
func Prove(ctx context.Context, harness fs.FS, kata catalog.Kata, opts Options) (report.Proof, error) {
	p := &prover{Options: opts, ctx: ctx, proof: report.Proof{Kata: kata.Name}}
	if p.Progress == nil {
		p.Progress = func(string) {}
	}
	err := p.prove(harness, kata)
	if errors.Is(err, catalog.ErrFault) {
		p.claim("the kata's own files are sound", describe(err))
		err = nil
	}
	return p.proof, cmp.Or(ctx.Err(), err)
}

type prover struct {
	Options
	ctx   context.Context
	kata  *Kata
	proof report.Proof
	// shrunk has a replay token for each failure of a wrong specimen.
	shrunk []string
}

func (p *prover) prove(harness fs.FS, kata catalog.Kata) (err error) {
	if p.kata, err = Open(harness, kata); err != nil {
		return err
	}
	p.kata.Progress = p.Progress
	listed, err := p.kata.Survivors()
	if err != nil {
		return err
	}
	var faults []string
	for _, fault := range p.kata.BriefFaults() {
		faults = append(faults, describe(fault))
	}
	p.claim("the brief lists the kata's rules", faults...)

	onSeeds := " on " + english.Count(p.Seeds, "seed")
	reference, others := p.kata.Specimens[:1], p.kata.Specimens[1:]
	if err := p.tryAll("the reference passes"+onSeeds, reference, p.Seeds); err != nil {
		return err
	}
	referencePasses := p.proof.Claims[len(p.proof.Claims)-1].Holds()
	if err := p.tryStub(); err != nil {
		return err
	}
	right := slices.DeleteFunc(slices.Clone(others), func(s specimen.Specimen) bool { return s.Breaks != "" })
	wrong := others[len(right):]
	rightPass := fmt.Sprintf("each right specimen passes%s (%d)", onSeeds, len(right))
	if err := p.tryAll(rightPass, right, p.Seeds); err != nil {
		return err
	}
	if err := p.tryAll(fmt.Sprintf("each wrong specimen fails its rule (%d)", len(wrong)), wrong, 1); err != nil {
		return err
	}
	if referencePasses && len(p.shrunk) > 0 {
		p.tryShrunk(reference[0])
	}
	if err := p.tryHunts(); err != nil {
		return err
	}
	// If the reference fails as it stands, so do all its mutants.
	if referencePasses && p.Mutants > 0 {
		return p.mutate(listed)
	}
	return nil
}

func (p *prover) claim(text string, problems ...string) {
	problems = slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
	p.proof.Claims = append(p.proof.Claims, report.Claim{Text: text, Problems: problems})
}

// tryAll grades each specimen on some seeds, until one misjudges it.
func (p *prover) tryAll(claim string, specimens []specimen.Specimen, seeds int) error {
	if len(specimens) == 0 {
		return nil
	}
	p.Progress("Checking that " + claim + ".")
	attempts := make([]Attempt, len(specimens))
	p.each(len(specimens), func(i int) {
		built := p.kata.Build(p.ctx, specimens[i])
		defer built.Close()
		for n := range uint64(seeds) {
			attempts[i] = built.Try(p.ctx, Effort{Seed: firstSeed + n, Whole: true})
			if attempts[i].Outcome() != AsLabelled {
				return
			}
		}
	})
	var problems []string
	for _, a := range attempts {
		// The reference comes first, so whatever would stop every grading stops the proof there.
		if a.Specimen.Name == specimen.Reference && isFatal(a) {
			return a.Err
		}
		problems = append(problems, a.Problem())
		for _, check := range a.Result.Checks {
			if check.Explanation != nil && a.Specimen.Breaks != "" {
				p.shrunk = append(p.shrunk, check.Replay)
			}
		}
		for _, note := range a.Result.Notes {
			if a.Specimen.Name == specimen.Reference {
				p.proof.Notes = append(p.proof.Notes, note)
			}
		}
	}
	p.claim(claim, problems...)
	return p.ctx.Err()
}

// tryShrunk guards against false accusations: shrinking can leave the contract, for a scenario that nothing could pass.
func (p *prover) tryShrunk(reference specimen.Specimen) {
	a := p.kata.Try(p.ctx, reference, Effort{Seed: firstSeed, Whole: true, First: p.shrunk})
	problem := a.Problem()
	for _, check := range a.Result.Checks {
		if check.Explanation != nil {
			problem = fmt.Sprintf("a report can show the scenario %q, in which even the reference breaks %s: %s\n"+
				"Rule such scenarios out with Suite.Allows, "+
				"or set Suite.MayWait if a caller can rightly wait for ever.",
				check.Explanation.Scenario, check.Rule, check.Message)
			break
		}
	}
	p.claim("the reference passes the scenarios that failures shrink to", problem)
}

func isFatal(a Attempt) bool {
	_, refused := errors.AsType[*intake.Refusal](a.Err)
	return errors.Is(a.Err, catalog.ErrFault) || a.Err != nil && !refused && a.Result.Isolation == report.NotRun
}

func (p *prover) tryStub() error {
	problem, err := p.kata.StubProblem(p.ctx)
	p.claim("the stub fails", problem)
	p.claim("the stub's tests fit the stub", p.kata.exampleProblems()...)
	return cmp.Or(err, p.ctx.Err())
}

// StubProblem says why the stub does not simply fail, or is empty.
func (k *Kata) StubProblem(ctx context.Context) (string, error) {
	source, err := fs.ReadFile(k.Files, k.StubFile())
	if err != nil {
		return "", err
	}
	stub := specimen.Specimen{Path: k.Path(k.StubFile()), Source: source}
	for _, rule := range k.Rules {
		if rule.Stretch {
			stub.Misses = append(stub.Misses, rule.Name)
		}
	}
	switch result, err := k.firstFailure(ctx, stub, firstSeed); {
	case err != nil:
		return stub.Path + " got no verdict: " + describe(err), nil
	case result.Verdict == report.Pass:
		return stub.Path + " passes; take the solution out of it, or have the suite check that the work gets done", nil
	}
	return "", nil
}

func (p *prover) mutate(listed Survivors) error {
	mutants, err := p.kata.Mutants(p.ctx, p.kata.Specimens[0], p.Mutants, firstSeed)
	if err != nil {
		return err
	}
	p.proof.Mutants = len(mutants)
	mutants = slices.DeleteFunc(mutants, func(m Mutant) bool { return !m.Sampled })
	p.proof.Graded = len(mutants)
	p.Progress("Grading " + english.Count(len(mutants), "mutant") + " of the reference.")
	survived, errs := make([]bool, len(mutants)), make([]error, len(mutants))
	p.each(len(mutants), func(i int) { survived[i], errs[i] = p.kata.Survives(p.ctx, mutants[i], firstSeed) })
	var faults []string
	for i, m := range mutants {
		switch {
		case errors.Is(errs[i], catalog.ErrFault):
			faults = append(faults, describe(errs[i])+"\non the mutant "+m.ID+"\n"+m.Diff())
		case errs[i] != nil:
			p.proof.Notes = append(p.proof.Notes, fmt.Sprintf("The mutant %s got no verdict: %v.", m.ID, errs[i]))
		case survived[i]:
			survivor := report.Survivor{ID: m.ID, Diff: m.Diff(), Reason: listed.Reasons[m.ID]}
			p.proof.Survivors = append(p.proof.Survivors, survivor)
		}
	}
	p.claim("no mutant crashes the suite", faults...)
	return nil
}

func (p *prover) each(n int, do func(i int)) {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	Each(p.ctx, runtime.GOMAXPROCS(0), indexes, do)
}

// describe describes an error for the kata's owner, who may see its source.
func describe(err error) string {
	switch fault, ok := errors.AsType[*catalog.Fault](err); {
	case !ok:
		return err.Error()
	case fault.Detail != "":
		return "it does not compile:\n" + fault.Detail
	default:
		return fault.Place() + ": " + fault.Problem
	}
}
