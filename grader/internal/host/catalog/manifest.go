package catalog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/internal/teaching"
)

// Format is the newest version of a kata's folder, and of the kit, that this grader knows.
const Format = 1

// A replay token gives a rule one byte.
const maxRules = 200

// Manifest is a kata.json.
type Manifest struct {
	Format  int            `json:"format"`
	Title   string         `json:"title"`
	Topic   string         `json:"topic"`
	Level   teaching.Level `json:"level"`
	Order   int            `json:"order"`
	Minutes int            `json:"minutes"`
	Entry   string         `json:"entry"` // the exported name that marks a solution
	// Rules has the universal rules too, whether or not the file lists them.
	Rules []Rule `json:"rules"`
	// NoBadArgs leaves out that universal rule, for a kata with no invalid argument.
	NoBadArgs bool `json:"no_bad_args"`

	lines map[string]int // of the file's values; see outline
}

// Rule is one rule of a kata's contract.
type Rule struct {
	Name    string `json:"name"`
	Stretch bool   `json:"stretch"`
	// Weight is how central the rule is to the kata, from 1 to maxWeight.
	Weight  int              `json:"weight"`
	Mistake teaching.Mistake `json:"mistake"`
	// Ask is an interviewer's question about the rule, and Answer is what a good reply covers.
	Ask    string `json:"ask"`
	Answer string `json:"answer"`
	// Hint nudges a learner whose code breaks the rule.
	Hint string `json:"hint"`
}

var (
	manifestKeys = []string{"format", "title", "topic", "level", "order", "minutes", "entry", "rules", "no_bad_args"}
	ruleKeys     = []string{"name", "stretch", "weight", "mistake", "ask", "answer", "hint"}
	ruleName     = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
)

var universal = []string{wire.BadArgs, wire.Isolated, wire.NoLeaks, wire.NoRaces, wire.Terminates}

// RuleIndex is the place of a rule in Rules, or -1.
func (m Manifest) RuleIndex(name string) int {
	return slices.IndexFunc(m.Rules, func(rule Rule) bool { return rule.Name == name })
}

// IsStretch reports whether there is a stretch rule of that name.
func (m Manifest) IsStretch(name string) bool {
	i := m.RuleIndex(name)
	return i >= 0 && m.Rules[i].Stretch
}

// RuleFaultf blames the line of kata.json that lists a rule, or else the list.
func (k Kata) RuleFaultf(rule, format string, args ...any) *Fault {
	return k.Faultf(ManifestFile, cmp.Or(k.lines["rule "+rule], k.lines["rules"], 1), format, args...)
}

func (k Kata) keyFaultf(key, format string, args ...any) error {
	return k.Faultf(ManifestFile, cmp.Or(k.lines[key], 1), format, args...)
}

func (k *Kata) parseManifest(data []byte) error {
	err := json.Unmarshal(data, &k.Manifest)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return k.Faultf(ManifestFile, lineAt(data, syntax.Offset-1),
			"it is not JSON: %v; JSON has no comments, and no comma after a last item", err)
	}
	values := outline(data)
	k.lines = map[string]int{}
	for _, value := range values {
		k.lines[value.path] = value.line
	}
	// This comes first, as a newer format may have other keys and types.
	if k.Format > Format {
		return k.keyFaultf("format", "it is in format %d, and this grader knows only up to %d; install a newer kata",
			k.Format, Format)
	}
	if err := k.checkKeys(values); err != nil {
		return err
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return k.Faultf(ManifestFile, lineAt(data, mistyped.Offset-1), "%s must be %s, but is a JSON %s",
			cmp.Or(mistyped.Field, "the whole file"), describeType(mistyped.Type), mistyped.Value)
	}
	if err := cmp.Or(err, k.checkValues(), k.checkRules()); err != nil {
		return err
	}
	k.addDefaults()
	return nil
}

func (k Kata) checkKeys(values []value) error {
	for i, v := range values {
		known := manifestKeys
		if strings.HasPrefix(v.path, "rules.") {
			known = ruleKeys
		}
		switch {
		case v.key != "" && !slices.Contains(known, v.key):
			return k.Faultf(ManifestFile, v.line, "%q is not a key here; the keys are %s",
				v.key, strings.Join(known, ", "))
		case slices.ContainsFunc(values[:i], func(earlier value) bool { return earlier.path == v.path }):
			return k.Faultf(ManifestFile, v.line, "%q is given twice; remove one", v.key)
		}
	}
	return nil
}

func (k Kata) checkValues() error {
	const day = 24 * 60
	switch {
	case k.Format < 1:
		return k.keyFaultf("format", `it needs "format": %d`, Format)
	case strings.TrimSpace(k.Title) == "":
		return k.keyFaultf("title", `it needs a "title" that says in a line what is to be built`)
	case k.Level != "" && !slices.Contains(teaching.Levels, k.Level):
		return k.keyFaultf("level", `%q is not a level; the levels are %q`, k.Level, teaching.Levels)
	case k.Minutes < 1 || k.Minutes > day:
		return k.keyFaultf("minutes", `it needs "minutes", the length of a round, from 1 to %d`, day)
	case !token.IsIdentifier(k.Entry) || !token.IsExported(k.Entry):
		return k.keyFaultf("entry", `it needs an "entry": an exported name that solutions declare, such as "New"`)
	case len(k.Rules) == 0 || len(k.Rules) > maxRules:
		return k.keyFaultf("rules", `it needs 1 to %d "rules", such as [{"name": "limit"}]`, maxRules)
	}
	return nil
}

func (k Kata) checkRules() error {
	for i, rule := range k.Rules {
		key := fmt.Sprint("rules.", i)
		k.lines["rule "+rule.Name] = k.lines[key]
		switch {
		case !ruleName.MatchString(rule.Name):
			return k.keyFaultf(key, `%q cannot name a rule; use lower-case words, as in "keeps-busy"`, rule.Name)
		case k.RuleIndex(rule.Name) < i:
			return k.keyFaultf(key, "the rule %s is listed twice; remove one", rule.Name)
		case rule.Stretch && slices.Contains(universal, rule.Name):
			return k.keyFaultf(key, `the rule %s is always required; remove its "stretch"`, rule.Name)
		case rule.Weight < 0 || rule.Weight > maxWeight:
			return k.keyFaultf(key, `the "weight" of %s must be from 1 to %d`, rule.Name, maxWeight)
		case rule.Mistake != "" && !slices.Contains(teaching.Mistakes, rule.Mistake):
			return k.keyFaultf(key, "%q is not a kind of mistake; the kinds are %q", rule.Mistake, teaching.Mistakes)
		case rule.Name == wire.BadArgs && k.NoBadArgs:
			return k.keyFaultf(key, `the rule %s is listed, but "no_bad_args" is set; remove one`, rule.Name)
		}
	}
	return nil
}

// addDefaults puts the universal rules after the last required one.
func (m *Manifest) addDefaults() {
	at := len(m.Rules)
	for at > 0 && m.Rules[at-1].Stretch {
		at--
	}
	for _, name := range slices.Backward(universal) {
		if m.RuleIndex(name) < 0 && (name != wire.BadArgs || !m.NoBadArgs) {
			m.Rules = slices.Insert(m.Rules, at, Rule{Name: name})
		}
	}
	for i, rule := range m.Rules {
		m.Rules[i] = rule.withDefaults()
	}
}
