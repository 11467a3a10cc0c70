package term

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/plain"
)

// Replay steps through a walkthrough's interleaving, which must have at least one row.
func Replay(ctx context.Context, title string, walk grader.Walkthrough, source []report.File) error {
	return run(newProgram(ctx, newReplayModel(title, walk, source)))
}

// ReplayText is the whole run at once, for when there is no terminal to step in.
func ReplayText(title string, walk grader.Walkthrough, width int) string {
	picture := drawTimeline(walk.Timeline, width)
	if run := walk.Interleaving; run != nil && len(run.Rows) > 0 {
		head, rows := report.DrawInterleaving(*run, report.Style{Color: true, Width: width})
		picture = head + "\n" + strings.Join(rows, "\n")
	}
	return paragraphs(heading(title, walk, width), picture, ReplayConclusion(walk, width))
}

// ReplayConclusion says whether the run broke its rule, and lists all that it broke.
func ReplayConclusion(walk grader.Walkthrough, width int) string {
	problems := TraceConclusion(grader.Walkthrough{Problems: walk.Problems}, width)
	return strings.TrimPrefix(problems+"\n"+replayVerdict(walk)+" in this run.", "\n")
}

func replayVerdict(walk grader.Walkthrough) string {
	if walk.Broke {
		return red(plain.Line(walk.Rule) + " is broken")
	}
	return green(plain.Line(walk.Rule) + " holds")
}

type replayModel struct {
	frame
	title  string
	leave  string // what q does
	walk   grader.Walkthrough
	rows   []timeline.Row
	source map[string][]string // safe lines, by file

	// The table is drawn once for each width: its heading, and the lines of each row.
	tableHead []string
	tableRows [][]string

	step      int
	top       int  // the first row in view
	allOutput bool // the body shows what has been printed, and nothing else
}

func newReplayModel(title string, walk grader.Walkthrough, source []report.File) *replayModel {
	m := &replayModel{frame: newFrame(), title: title, walk: walk, rows: walk.Interleaving.Rows}
	m.leave = "quit"
	m.source = map[string][]string{}
	for _, file := range source {
		m.source[file.Name] = strings.Split(strings.TrimSuffix(plain.Text(file.Text), "\n"), "\n")
	}
	return m
}

func (m *replayModel) Init() tea.Cmd { return nil }

func (m *replayModel) View() tea.View { return m.view() }

func (m *replayModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.resize(msg)
		m.drawTable()
		m.draw()
	case tea.KeyPressMsg:
		return m, m.press(msg.String())
	}
	return m, nil
}

func (m *replayModel) press(key string) tea.Cmd {
	switch {
	case key == "q" || key == "esc" && !m.allOutput:
		return tea.Quit
	case key == "o" || key == "esc":
		m.allOutput = !m.allOutput && m.prints()
	case m.allOutput && key != "left" && key != "right":
		m.scroll(key)
		return nil
	default:
		m.step = max(min(m.destination(key), len(m.rows)-1), 0)
	}
	m.draw()
	return nil
}

// destination is the row that a key leads to, which may be out of range.
func (m *replayModel) destination(key string) int {
	const page = 10
	switch key {
	case "right", "down", "space", "enter", "n", "j":
		return m.step + 1
	case "left", "up", "p", "k":
		return m.step - 1
	case "pgdown":
		return m.step + page
	case "pgup":
		return m.step - page
	case "home":
		return 0
	case "end":
		return len(m.rows)
	case "s", "tab":
		return m.nextSwitch(1)
	case "S", "shift+tab":
		return m.nextSwitch(-1)
	case "b":
		if row := m.breakRow(); row >= 0 {
			return row
		}
	}
	return m.step
}

// nextSwitch finds the nearest row, in a direction, at which another goroutine takes over.
func (m *replayModel) nextSwitch(direction int) int {
	i := m.step + direction
	for i > 0 && i < len(m.rows) && m.rows[i].Goroutine == m.rows[i-1].Goroutine {
		i += direction
	}
	return i
}

// breakRow is -1 if no row is marked.
func (m *replayModel) breakRow() int {
	return slices.IndexFunc(m.rows, func(row timeline.Row) bool { return row.Broke })
}

func (m *replayModel) prints() bool {
	return slices.ContainsFunc(m.rows, func(row timeline.Row) bool { return row.Kind == timeline.Printed })
}
