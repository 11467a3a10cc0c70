package report

import (
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/internal/plain"
)

const (
	verdictWidth = len(Invalid)
	scoreHead    = " score"
	// minNameWidth is the least that the table leaves for names before it narrows the rules.
	minNameWidth = 16
)

// comparison writes several results as a table of candidates by rules.
func (s *screen) comparison(r Report) {
	for _, part := range r.byKata() {
		part = part.ranked()
		s.gap()
		s.table(part)
		s.gap()
		s.causes(part)
		s.gap()
		s.resemblances(part)
		s.gap()
		s.sharedCaveats(part)
	}
	s.gap()
	s.hang("", bold, r.totals())
	if len(r.Results) > 0 {
		s.howToSeeMore(r)
	}
}

func (s *screen) table(r Report) {
	folder, names := r.shortNames()
	nameWidth := len("submission")
	for i := range names {
		names[i] = plain.Line(names[i])
		nameWidth = max(nameWidth, columns(names[i]))
	}
	rules := ruleNames(r.rules())
	outcomeHead := "verdict"
	scored := verdictWidth+len(scoreHead)+2+2*len(rules) <= s.width() // or else the order alone must tell
	if scored {
		outcomeHead += scoreHead
	}
	outcomeWidth := len(outcomeHead)
	heads, key := ruleHeads(rules, s.width()-outcomeWidth-1, nameWidth)
	nameWidth = max(min(nameWidth, s.width()-outcomeWidth-2-columns(strings.Join(heads[0], " "))-1), 0)

	title := r.Results[0].Kata
	if folder != "" {
		title += " · " + folder
	}
	s.hang("", bold, title)
	for i, row := range heads {
		lead := spaces(nameWidth + 1 + outcomeWidth)
		if i == len(heads)-1 && nameWidth >= len("submission") {
			lead = padRight("submission", nameWidth) + " " + outcomeHead
		}
		s.add(s.paint(dim, lead+"  "+strings.Join(row, " ")))
	}
	var used []outcome
	for i, result := range r.Results {
		name := names[i]
		if columns(name) > nameWidth { // shortened, two names could look alike
			s.hang("", normal, name)
			name = ""
		}
		verdict := s.paint(result.Verdict.ink(), plain.Line(string(result.Verdict)))
		row := padRight(name, nameWidth) + " " + padRight(verdict, verdictWidth)
		if scored {
			row += padLeft(result.scoreCell(), len(scoreHead))
		}
		row += " "
		for column, rule := range rules {
			cell := ""
			if c, ok := result.check(rule); ok && result.judged() {
				cell = s.symbol(result.cell(c))
				used = append(used, result.cell(c))
			}
			row += " " + padRight(cell, columns(heads[0][column]))
		}
		s.add(row)
	}
	s.gap()
	s.tableKey(used, scored && slices.ContainsFunc(r.Results, Result.unfinished), key)
}

// ruleHeads gives the rows of the table's header for the rules: their names if
// those fit, or else two letters each, side by side or stacked, with a key.
func ruleHeads(rules []string, room, nameWidth int) (heads [][]string, key []string) {
	var names, codes, tops, bottoms []string
	for _, rule := range rules {
		name := plain.Line(rule)
		code := ruleCode(name, codes)
		names, codes = append(names, name), append(codes, code)
		tops, bottoms = append(tops, code[:1]), append(bottoms, code[1:])
		key = append(key, code+" "+name)
	}
	switch {
	case nameWidth+2+columns(strings.Join(names, " ")) <= room:
		return [][]string{names}, nil
	case min(nameWidth, minNameWidth)+1+3*len(rules) <= room:
		return [][]string{codes}, key
	}
	return [][]string{tops, bottoms}, key
}

// ruleCode picks two letters that recall a rule: kb for keeps-busy, li for limit.
func ruleCode(rule string, taken []string) string {
	letters := strings.Map(func(c rune) rune {
		if c < 'a' || c > 'z' {
			return -1
		}
		return c
	}, rule)
	if letters != "" {
		_, secondWord, _ := strings.Cut(rule, "-")
		for _, second := range secondWord + letters[1:] {
			if code := letters[:1] + string(second); len(code) == 2 && !slices.Contains(taken, code) {
				return code
			}
		}
	}
	return padLeft(strconv.Itoa(len(taken)+1), 2)
}

func (s *screen) tableKey(used []outcome, unfinished bool, key []string) {
	var items []string
	for _, o := range []outcome{held, broken, derived, missed, skipped} {
		if slices.Contains(used, o) {
			items = append(items, s.symbol(o)+" "+s.paint(dim, o.meaning()))
		}
	}
	if unfinished {
		items = append(items, "? "+s.paint(dim, "could not be judged further"))
	}
	s.flow("", "  ", items)
	items = nil
	for _, entry := range key {
		items = append(items, entry[:2]+s.paint(dim, entry[2:]))
	}
	s.flow("", "  ", items)
}

func (o outcome) meaning() string {
	switch o {
	case missed:
		return "stretch rule missed"
	case derived:
		return "follows from another"
	}
	return string(o)
}

// causes explains the rows that have no marks.
func (s *screen) causes(r Report) {
	_, names := r.shortNames()
	for i, result := range r.Results {
		if !result.judged() {
			cause := result.cause(4 * s.width())
			if !strings.HasPrefix(cause, names[i]+" ") {
				cause = names[i] + ": " + cause
			}
			verdict := s.paint(result.Verdict.ink(), plain.Line(string(result.Verdict)))
			s.hang(padRight(verdict, verdictWidth+1), normal, cause)
		}
	}
}

// sharedCaveats gives each note and library once, with the submissions that it applies to.
func (s *screen) sharedCaveats(r Report) {
	_, names := r.shortNames()
	var caveats []string
	who := map[string][]string{}
	for i, result := range r.Results {
		own := slices.Clone(result.Notes)
		if result.hasScoreNote() {
			own = append(own, result.Scoring.Note)
		}
		if result.Verdict == Pass && result.Coverage != nil && result.Coverage.Reduced {
			own = append(own, "passed a reduced search, as it takes so many steps")
		}
		for _, library := range result.Libraries {
			own = append(own, "uses "+library)
		}
		for _, caveat := range own {
			if who[caveat] == nil {
				caveats = append(caveats, caveat)
			}
			who[caveat] = append(who[caveat], names[i])
		}
	}
	const named = 8
	for _, caveat := range caveats {
		list := strings.Join(who[caveat], ", ")
		switch n := len(who[caveat]); {
		case n == len(r.Results):
			list = "all"
		case n > named:
			list = strings.Join(who[caveat][:named], ", ") + " and " + strconv.Itoa(n-named) + " more"
		}
		s.hang(s.paint(yellow, "note: "), normal, caveat+" ("+list+")")
	}
	s.sharedProvenance(r)
}

// sharedProvenance gives each distinct setting in which submissions ran: normally one.
func (s *screen) sharedProvenance(r Report) {
	var seen []string
	for _, result := range r.Results {
		setting := strings.Join(append([]string{result.searchTerms()}, result.setting()...), " · ")
		if result.judged() && !slices.Contains(seen, setting) {
			seen = append(seen, setting)
			s.hang("", dim, setting)
		}
	}
}

func (s *screen) howToSeeMore(r Report) {
	failed := func(result Result) bool { return result.Verdict == Fail && result.judged() }
	example := r.Results[max(slices.IndexFunc(r.Results, failed), 0)]
	const lead = "See one in full: "
	if columns(lead+example.rerun()) > s.width() { // wrapped, it could not be pasted
		example.Submission = "PATH"
	}
	s.hang(s.paint(dim, lead), normal, example.rerun())
	s.hang(s.paint(dim, "See all in full: "), normal, "add --format html > report.html")
}
