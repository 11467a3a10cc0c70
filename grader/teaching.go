package grader

import (
	"slices"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/internal/teaching"
)

// Teaching is the kata's topic, level and advice on each rule. Its type is internal, and may change.
func (k Kata) Teaching() teaching.Notes {
	spec, _ := k.opened() // a kata that does not exist has nothing to teach
	return spec.Teaching()
}

// Hunts lists the kata's solutions with one bug, from plain to subtle. Their type is internal, and may change.
func (k Kata) Hunts() ([]teaching.Hunt, error) {
	spec, err := k.opened()
	if err != nil {
		return nil, err
	}
	read, err := specimen.Hunts(spec)
	var hunts []teaching.Hunt
	for _, hunt := range read {
		hunts = append(hunts, hunt.Hunt)
	}
	return hunts, err
}

// Designs lists the kata's right solutions besides the reference. Their type is internal, and may change.
func (k Kata) Designs() ([]teaching.Design, error) {
	spec, err := k.opened()
	if err != nil {
		return nil, err
	}
	return specimen.Designs(spec)
}

// Require returns the kata with one of its stretch rules made required. Any other name changes nothing.
func (k Kata) Require(rule string) Kata {
	spec, err := k.opened()
	if err != nil || !spec.IsStretch(rule) {
		return k
	}
	spec.Rules = slices.Clone(spec.Rules)
	spec.Rules[spec.RuleIndex(rule)].Stretch = false
	k.spec, k.Rules = &spec, describe(spec).Rules
	return k
}
