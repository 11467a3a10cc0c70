package report

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/inflight/internal/shell"
)

// defaultSeed is the seed that a command uses when it is given none.
const defaultSeed = 1

// rerun is the command that grades a submission again, for a POSIX shell.
func (r Result) rerun() string {
	args := r.command("grade", "--seed", strconv.FormatUint(r.Seed, 10))
	if r.Strict {
		args = append(args, "--strict")
	}
	if r.Thorough {
		args = append(args, "--thorough")
	}
	if r.StdlibOnly {
		args = append(args, "--stdlib-only")
	}
	return shell.Join(args...)
}

// traceByRule is the command that finds a rule's failure again, and steps through it.
func (r Result) traceByRule(rule string) []string {
	args := r.command("trace", "--rule", rule)
	if r.Seed != defaultSeed {
		args = append(args, "--seed", strconv.FormatUint(r.Seed, 10))
	}
	if r.Thorough {
		args = append(args, "--thorough")
	}
	return args
}

func (r Result) command(verb string, flags ...string) []string {
	return slices.Concat([]string{"kata", verb, cmp.Or(r.KataArg, r.Kata), shell.Path(r.Submission)}, flags)
}

// traceCommand writes the command so that it can be pasted, however narrow the screen.
func (s *screen) traceCommand(r Result, rule string) {
	const indent, label, goesOn = "    ", "step through it: ", ` \`
	if columns(indent+shell.Quote(shell.Path(r.Submission))+goesOn) > s.width() {
		r.Submission = "PATH"
	}
	if columns(indent+shell.Quote(r.KataArg)+goesOn) > s.width() {
		r.KataArg = "KATA"
	}
	args := r.traceByRule(rule)
	whole := shell.Join(args...)
	for _, lead := range []string{"  " + s.paint(dim, label), "  "} {
		if columns(lead+whole) <= s.width() {
			s.add(lead + whole)
			return
		}
	}
	line := "  " + s.paint(dim, label) + args[0]
	for _, arg := range args[1:] {
		if word := shell.Quote(arg); columns(line+" "+word+goesOn) <= s.width() {
			line += " " + word
		} else {
			s.add(line + goesOn)
			line = indent + word
		}
	}
	s.add(line)
}
