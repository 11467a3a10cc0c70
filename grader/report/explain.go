package report

// explain gives one broken rule in full, as plain text, for formats that have a place for each rule.
func (r Result) explain(c Check) string {
	r.Checks, r.Message, r.Sites = []Check{c}, "", nil
	return r.Failures(Style{})
}

// explainVerdict gives the message and the lines behind it, as plain text.
func (r Result) explainVerdict() string {
	var s screen
	s.message(r)
	return s.String()
}

// noRuleToBlame reports whether the result is short of a pass for a reason that only its message gives.
func (r Result) noRuleToBlame() bool {
	return r.Verdict != Pass && (!r.judged() || len(r.checksThat(broken)) == 0)
}
