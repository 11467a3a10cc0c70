package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/wire"
)

var (
	suiteLastWords = regexp.MustCompile(`(?m)^` + wire.SuiteFaultPrefix + `(.+?):(\d+): (.*)`)
	tracedLine     = regexp.MustCompile(`(?m)^\s+(\S+\.go):(\d+)`)
)

// suiteCrash recognises the death of a child that the kata's own code brought about.
func (p *Program) suiteCrash(status int, printed string) error {
	if match := suiteLastWords.FindStringSubmatch(printed); match != nil && status == wire.FaultCode {
		line, _ := strconv.Atoi(match[2])
		return p.kata.Faultf(match[1], line, "the suite %s", match[3])
	}
	// No hook runs on a stack that has overflowed.
	if _, stacks, overflowed := strings.Cut(printed, "\nfatal error: stack overflow\n"); overflowed {
		_, running, _ := strings.Cut(stacks, "\ngoroutine ")
		if running, _, _ = strings.Cut(running, "\n\n"); !strings.Contains(running, "\t"+wire.SourceDir+"/") {
			return p.blameSuite(running, "overflows its stack")
		}
	}
	return nil
}

// blameSuite charges the suite's first line in a stack trace. It returns nil if there is none.
func (p *Program) blameSuite(trace, what string) error {
	for _, match := range tracedLine.FindAllStringSubmatch(trace, -1) {
		if file, ok := wire.SuiteFile(match[1]); ok {
			line, _ := strconv.Atoi(match[2])
			return p.kata.Faultf(file, line, "the suite %s", what)
		}
	}
	return nil
}

// checkRules holds the rules that a child checks, or found broken, to those of kata.json.
func (p *Program) checkRules(t transcript) error {
	if t.hello == nil {
		return nil
	}
	named := slices.Clone(t.hello.Rules)
	for _, f := range t.findings {
		named = append(named, f.Rule)
	}
	for _, rule := range named {
		if p.kata.RuleIndex(rule) < 0 {
			return p.kata.RuleFaultf(rule, "the suite names a rule %q, which is not listed here; "+
				"list it, or mend the suite's spelling", rule)
		}
	}
	for _, rule := range p.kata.Rules {
		switch {
		case slices.Contains(t.hello.Rules, rule.Name):
		case rule.Name == wire.BadArgs:
			return p.kata.RuleFaultf(rule.Name, "the suite does not check %s; give it a case, "+
				`or set "no_bad_args": true if no argument is invalid`, rule.Name)
		default:
			return p.kata.RuleFaultf(rule.Name, "the suite does not check %s; give it a case, or remove the rule",
				rule.Name)
		}
	}
	return nil
}
