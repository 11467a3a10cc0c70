package term

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/plain"
)

// leastTable is the fewest lines of rows that the panes below may leave the table.
const leastTable = 5

func (m *replayModel) drawTable() {
	head, rows := report.DrawInterleaving(*m.walk.Interleaving, report.Style{Color: true, Width: m.textWidth()})
	m.tableHead, m.tableRows = strings.Split(head, "\n"), nil
	for _, row := range rows {
		m.tableRows = append(m.tableRows, strings.Split(row, "\n"))
	}
}

func (m *replayModel) draw() {
	if !m.sized() {
		return
	}
	m.setChrome(m.header(), m.footer())
	if m.allOutput {
		m.setBody(strings.Join(m.printedSoFar(), "\n"))
		m.body.GotoBottom()
		return
	}
	// Each pane keeps its height from step to step, so that nothing jumps.
	room := m.body.Height() - len(m.tableHead)
	var panes []string
	if height := min(max(room/4, 4), 8); m.prints() && room-height >= leastTable {
		panes = m.outputPane(height)
	}
	if height := min(room-len(panes)-leastTable, max(room/3, 6), 14); len(m.source) > 0 && height > 1 {
		panes = append(m.sourcePane(height), panes...)
	}
	lines := slices.Concat(m.tableHead, m.tablePane(max(room-len(panes), 1)), panes)
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, m.textWidth(), "…")
	}
	m.body.SetContentLines(lines)
	m.body.GotoTop()
}

func (m *replayModel) header() string {
	place := fmt.Sprintf("%s  step %d/%d", bold(timeline.Clock(m.rows[m.step].At)), m.step+1, len(m.rows))
	label := " " + replayVerdict(m.walk) + " "
	if m.allOutput {
		label = " printed so far "
	} else if row := m.breakRow(); row >= 0 {
		label += fmt.Sprintf("at step %d ", row+1)
	}
	return m.spread(bold(plain.Line(m.title)), place) + "\n" +
		lipgloss.NewStyle().MaxHeight(3).Render(lipgloss.Wrap(plain.Text(m.walk.Scenario), m.textWidth(), "")) + "\n" +
		m.rule(faint("─")+label, "")
}

func (m *replayModel) footer() string {
	keys := []binding{{"→", "next"}, {"←", "back"}}
	if m.allOutput {
		return m.keyLine(append(keys, binding{"↑↓", "scroll"}, binding{"o", "table"}, binding{"q", m.leave})...)
	}
	keys = append(keys, binding{"s/S", "next/prev switch"})
	if m.breakRow() >= 0 {
		keys = append(keys, binding{"b", "break"})
	}
	if m.prints() {
		keys = append(keys, binding{"o", "output"})
	}
	return m.keyLine(append(keys, binding{"q", m.leave})...)
}

// tablePane scrolls no further than it must to show the current row and its neighbours.
func (m *replayModel) tablePane(height int) []string {
	m.top = max(min(m.top, m.step-1), m.step-height, 0)
	through := min(m.step+2, len(m.rows))
	for m.top < m.step && len(slices.Concat(m.tableRows[m.top:through]...)) > height {
		m.top++
	}
	var lines []string
	for i := m.top; i < len(m.rows) && len(lines) < height; i++ {
		lines = append(lines, m.tableRows[i]...)
		if first := len(lines) - len(m.tableRows[i]); i == m.step {
			lines[first] = reverse("▶" + ansi.Strip(lines[first])[1:])
		}
	}
	return fill(lines, height)
}

// sourcePane shows where the current row's goroutine is: on the row's line, or else the last that it had.
func (m *replayModel) sourcePane(height int) []string {
	now := m.rows[m.step]
	for _, row := range slices.Backward(m.rows[:m.step+1]) {
		source := m.source[row.File]
		if now.Kind == timeline.Folded {
			break
		} else if row.Goroutine != now.Goroutine || row.Line < 1 || row.Line > len(source) {
			continue
		}
		lines := []string{m.rule(faint("─")+fmt.Sprintf(" %s:%d ", plain.Line(row.File), row.Line), "")}
		first := max(min(row.Line-(height-1)/2, len(source)-height+2), 1)
		for n := first; n <= len(source) && len(lines) < height; n++ {
			if n == row.Line {
				lines = append(lines, bold(fmt.Sprintf("▶ %4d  %s", n, source[n-1])))
			} else {
				lines = append(lines, faint(fmt.Sprintf("  %4d  ", n))+source[n-1])
			}
		}
		return fill(lines, height)
	}
	return fill([]string{m.rule(faint("─ not in your code "), "")}, height)
}

func (m *replayModel) outputPane(height int) []string {
	printed, earlier := m.printedSoFar(), ""
	if hidden := len(printed) - (height - 1); hidden > 0 {
		printed, earlier = printed[hidden:], faint(fmt.Sprintf(" %d earlier ", hidden))
	}
	return fill(append([]string{m.rule(faint("─")+" printed so far ", earlier)}, printed...), height)
}

// printedSoFar stamps each line of output with its virtual time.
func (m *replayModel) printedSoFar() []string {
	var lines []string
	for _, row := range m.rows[:m.step+1] {
		if row.Kind != timeline.Printed {
			continue
		}
		for line := range strings.SplitSeq(plain.Text(strings.TrimRight(row.Text, "\r\n")), "\n") {
			lines = append(lines, faint(fmt.Sprintf("%6s │ ", timeline.Clock(row.At)))+line)
		}
	}
	return lines
}

// fill cuts or pads lines to a height.
func fill(lines []string, height int) []string {
	return append(lines, make([]string, height)...)[:height]
}
