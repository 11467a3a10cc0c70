package term

import (
	"context"
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/teaching"
)

// Material is what a round shows besides its status.
type Material struct {
	Kata  grader.Kata
	Hints lesson.Hints
	// Hunt is nil unless the round is one.
	Hunt *teaching.Hunt
	// File is the file to edit.
	File string
	// Notices say how the round began, such as where old code was copied to.
	Notices []string
}

// Round plays a round on the full screen, or as lines of text if there is no terminal.
func (c Console) Round(ctx context.Context, r *round.Round, material Material) (round.Summary, error) {
	r.Attended, r.Hints = c.Interactive, len(material.Hints)
	if !c.Interactive {
		summary := plainRound(ctx, r, material, c)
		c.Printf("\n")
		return summary, ctx.Err()
	}
	commands := make(chan round.Command, 16)
	model := newRoundModel(material, commands)
	program := newProgram(ctx, model)

	ctx, leave := context.WithCancel(ctx)
	var replaying sync.Mutex
	model.replay = func(result report.Result, token string) (grader.Walkthrough, error) {
		replaying.Lock()
		defer replaying.Unlock()
		if err := ctx.Err(); err != nil {
			return grader.Walkthrough{}, err
		}
		return r.Replay(ctx, result, token)
	}
	ended := make(chan round.Summary)
	go func() {
		summary := r.Run(ctx, commands, func(status round.Status) { program.Send(status) })
		program.Quit()
		ended <- summary
	}()
	err := run(program)
	leave()
	// The program does not wait for a replay, which has files to clear away.
	replaying.Lock()
	defer replaying.Unlock()
	return <-ended, err
}

type tab int

const (
	briefTab tab = iota
	codeTab
	resultTab
	hintsTab
	tabCount
)

func (t tab) String() string { return [...]string{"Brief", "Code", "Result", "Hints"}[t] }

type roundModel struct {
	frame
	Material
	failureView
	huntView
	commands chan<- round.Command
	status   round.Status
	tab      tab
	offsets  [tabCount]int // where each tab was scrolled to
}

func newRoundModel(material Material, commands chan<- round.Command) *roundModel {
	return &roundModel{frame: newFrame(), Material: material, commands: commands}
}

func (m *roundModel) tabs() []tab {
	switch {
	case m.status.Mock:
		return []tab{briefTab, resultTab}
	case m.Hunt != nil:
		return []tab{briefTab, codeTab, resultTab, hintsTab}
	}
	return []tab{briefTab, resultTab, hintsTab}
}

func (m *roundModel) Init() tea.Cmd { return nil }

func (m *roundModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.resize(msg)
		m.open(m.tab)
	case round.Status:
		cmd = m.follow(msg)
	case replayed:
		m.showTrace(msg)
	case tea.KeyPressMsg:
		if m.trace == nil {
			return m, m.press(msg.String())
		}
	}
	m.updateTrace(msg)
	return m, cmd
}

func (m *roundModel) View() tea.View {
	if m.trace != nil {
		return m.trace.View()
	}
	return m.view()
}

// follow turns to whatever is new.
func (m *roundModel) follow(status round.Status) tea.Cmd {
	before := m.status
	m.status = status
	m.setChrome(m.header(), m.footer())
	switch changed := status.Result != before.Result; {
	case changed && isNews(before, status) || before.Withheld && !status.Withheld:
		m.opened, m.trace, m.traceNote = 0, nil, ""
		m.open(resultTab)
		m.body.GotoTop()
	case before.Waiting && !status.Waiting && m.Hunt != nil && m.tab == briefTab:
		m.open(codeTab)
	case len(status.Hints) != len(before.Hints) && m.tab == hintsTab:
		m.open(hintsTab)
		m.scrollToLastHint()
	case m.tab == resultTab && (changed || status.Withheld != before.Withheld):
		m.open(resultTab)
	}
	// The learner is looking at an editor, so zero has to be heard.
	if before.Phase == round.Running && status.Phase != round.Running {
		return tea.Raw("\a")
	}
	return nil
}

// isNews is false for the stub's result and for a repeated one, which should not interrupt reading.
func isNews(before, now round.Status) bool {
	if now.Result == nil || now.Result.Untouched {
		return false
	}
	return before.Result == nil || now.Attempts != before.Attempts || now.Result.Verdict != before.Result.Verdict
}

// press starts a clock that waits on any key but those for reading the brief and for leaving.
func (m *roundModel) press(key string) tea.Cmd {
	if m.Hunt != nil && m.pressInHunt(key) {
		return nil
	}
	switch key {
	case "q":
		return tea.Quit
	case "p":
		m.send(round.TogglePause)
	case "g":
		m.send(round.GradeNow)
		m.open(resultTab)
	case "h":
		m.askForHint()
	case "t":
		return m.startTrace()
	case "f", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		m.openFailure(key)
	case "tab", "right":
		m.turn(1)
	case "shift+tab", "left":
		m.turn(-1)
	default:
		if !m.scroll(key) && m.status.Waiting {
			m.send(round.Begin)
		}
	}
	return nil
}

func (m *roundModel) askForHint() {
	if !m.status.Mock {
		failure, _ := m.failure()
		m.send(round.HintFor(failure.Rule))
		m.open(hintsTab)
	}
}

// send drops a key rather than block, since the round may itself be waiting to show a status.
func (m *roundModel) send(command round.Command) {
	select {
	case m.commands <- command:
	default:
	}
}

func (m *roundModel) turn(by int) {
	tabs := m.tabs()
	m.open(tabs[(slices.Index(tabs, m.tab)+by+len(tabs))%len(tabs)])
}

// open draws a tab afresh, at the place where it was left.
func (m *roundModel) open(t tab) {
	if t == codeTab && m.status.Waiting {
		m.send(round.Begin) // reading the code is the hunt
	}
	m.offsets[m.tab], m.tab = m.body.YOffset(), t
	m.setChrome(m.header(), m.footer())
	m.setBody(m.content())
	m.body.SetYOffset(m.offsets[t])
}
