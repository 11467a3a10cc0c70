package term

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/plain"
)

const barCells = 20

// Meter shows a batch's progress: a bar on a terminal, and elsewhere a line for
// each result. For a single submission the bar is that of a thorough search.
type Meter struct {
	out   io.Writer
	total int
	width int

	mu     sync.Mutex
	done   int
	passed int
	search string // the bar of a single submission
	drawn  int    // the width of the bar now on the screen
	said   map[string]bool
}

// NewMeter starts a meter. The width is the terminal's, or 0 if out is not one.
func NewMeter(out io.Writer, total, width int) *Meter {
	m := &Meter{out: out, total: total, width: width, said: map[string]bool{}}
	m.draw()
	return m
}

// Say shows a message once, however many gradings wait for the same work.
func (m *Meter) Say(message string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.said[message] {
		return
	}
	m.said[message] = true
	m.erase()
	fmt.Fprintln(m.out, plain.Text(message))
	m.draw()
}

// Count records a finished submission.
func (m *Meter) Count(result report.Result) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done++
	if result.Verdict == report.Pass {
		m.passed++
	}
	if m.width == 0 && m.total > 1 {
		fmt.Fprintf(m.out, "[%d/%d] %s: %s\n", m.done, m.total, plain.Line(result.Submission), result.Verdict)
	}
	m.draw()
}

// Searched records how far a thorough search has gone.
func (m *Meter) Searched(done, total int) {
	if total <= 0 {
		return
	}
	done = min(done, total)
	m.mu.Lock()
	defer m.mu.Unlock()
	if line := fmt.Sprintf("%s %3d%% searched", bar(done, total), 100*done/total); line != m.search {
		m.search = line
		m.draw()
	}
}

// Close takes the bar off the screen.
func (m *Meter) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
}

func bar(done, total int) string {
	full := barCells * done / total
	return strings.Repeat("█", full) + strings.Repeat("░", barCells-full)
}

func (m *Meter) draw() {
	line := m.search
	if m.total > 1 {
		line = fmt.Sprintf("%s %d/%d graded, %d passed", bar(m.done, m.total), m.done, m.total, m.passed)
	}
	if m.width == 0 || line == "" {
		return
	}
	// A line that wrapped could not be drawn over.
	m.drawn = min(utf8.RuneCountInString(line), m.width-1)
	fmt.Fprintf(m.out, "\r%.*s", m.drawn, line)
}

func (m *Meter) erase() {
	if m.drawn > 0 {
		const echo = len("^C")
		fmt.Fprintf(m.out, "\r%*s\r", min(m.drawn+echo, m.width-1), "")
		m.drawn = 0
	}
}
