package kit

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichFaultsCount(t *testing.T) {
	of := Of[Limit, struct{}]
	suite := newSearched(Suite[Limit, struct{}]{
		Cases: []Case[Limit, struct{}]{of(1).For("a"), of(1).For("b"), of(1).For("stretch"), of(0).For(ruleBadArgs)},
		Check: func(*History, Scenario[Limit, struct{}]) []*Fault {
			return []*Fault{{Rule: "a"}, nil, {Rule: "b"}, {Rule: "stretch"}}
		},
		OnHang: []string{"b"},
		Alone:  map[string][]string{"stretch": {"b"}},
	})
	accepted, refused := &History{built: &Call{}}, &History{built: &Call{Err: errors.New("no")}}
	hung := &History{Hung: true, Calls: []*Call{{}}}

	assert.Equal(t, []string{"a", "b", "stretch"}, rulesOf(suite.judge(accepted, of(1), "")))
	assert.Equal(t, []string{"b", "stretch"}, rulesOf(suite.judge(accepted, of(1), "stretch")))
	assert.Equal(t, []string{"b"}, rulesOf(suite.judge(hung, of(1), "")))
	assert.Empty(t, suite.judge(hung, of(1), "stretch"))
	assert.Empty(t, suite.judge(&History{Hung: true}, of(1), ""), "it never began")

	assert.Equal(t, []string{ruleBadArgs}, rulesOf(suite.judge(refused, of(1), "")))
	assert.Equal(t, []string{ruleBadArgs}, rulesOf(suite.judge(accepted, of(0), ruleBadArgs)))
	assert.Empty(t, suite.judge(refused, of(0), ruleBadArgs))
}

func TestAMisspeltRuleIsNotIgnored(t *testing.T) {
	suite := newSearched(Suite[Limit, struct{}]{
		Cases: SlotCases[struct{}](ruleLimit),
		Check: func(*History, Scenario[Limit, struct{}]) []*Fault { return []*Fault{{Rule: "limits"}} },
	})
	assert.Panics(t, func() { suite.judge(&History{}, suite.Cases[0].Scenario, "") })
}
