package term

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/round"
)

// Material is what a round shows besides its status.
type Material struct {
	Kata  grader.Kata
	Hints lesson.Hints
	// File is the file to edit.
	File string
	// Notices say how the round began, such as where old code was copied to.
	Notices []string
}

// Notices says how a round began.
func Notices(kata grader.Kata, opening practice.Opening) []string {
	var notices []string
	switch {
	case opening.Resumed:
		left := countdown(opening.Round.Left())
		notices = []string{"Resuming your round with " + left + " left. To start again instead: --fresh"}
	case opening.KeptCode:
		notices = []string{
			"Starting from your present code, so this round sets no personal best.",
			"For a fresh stub: kata practice " + Arg(kata) + " --fresh",
		}
	case opening.SavedTo != "":
		notices = []string{"Starting from a fresh stub.", "Your old code is in " + opening.SavedTo}
	}
	if opening.Replaced {
		notices = append(notices, "This new round replaces your unfinished one.")
	}
	return notices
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
	program := newProgram(ctx, newRoundModel(material, commands))

	ctx, leave := context.WithCancel(ctx)
	ended := make(chan round.Summary)
	go func() {
		summary := r.Run(ctx, commands, func(status round.Status) { program.Send(status) })
		program.Quit()
		ended <- summary
	}()
	err := run(program)
	leave()
	return <-ended, err
}

type tab int

const (
	briefTab tab = iota
	resultTab
	hintsTab
	tabCount
)

func (t tab) String() string { return [...]string{"Brief", "Result", "Hints"}[t] }

type roundModel struct {
	frame
	Material
	commands chan<- round.Command
	status   round.Status
	tab      tab
	offsets  [tabCount]int // where each tab was scrolled to
}

func newRoundModel(material Material, commands chan<- round.Command) *roundModel {
	return &roundModel{frame: newFrame(), Material: material, commands: commands}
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
	case tea.KeyPressMsg:
		cmd = m.press(msg.String())
	}
	return m, cmd
}

func (m *roundModel) View() tea.View { return m.view() }

// follow turns to whatever is new.
func (m *roundModel) follow(status round.Status) tea.Cmd {
	before := m.status
	m.status = status
	m.setChrome(m.header(), m.footer())
	switch {
	case status.Result != before.Result && isNews(before, status):
		m.open(resultTab)
		m.body.GotoTop()
	case status.Hints != before.Hints && m.tab == hintsTab:
		m.open(hintsTab)
		m.scrollToLastHint()
	case status.Result != before.Result && m.tab == resultTab:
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
	if now.Result.Untouched {
		return false
	}
	return before.Result == nil || now.Attempts != before.Attempts || now.Result.Verdict != before.Result.Verdict
}

func (m *roundModel) press(key string) tea.Cmd {
	switch key {
	case "q":
		return tea.Quit
	case "p":
		m.send(round.TogglePause)
	case "g":
		m.send(round.GradeNow)
		m.open(resultTab)
	case "h":
		m.send(round.NextHint)
		m.open(hintsTab)
	case "tab", "right":
		m.open((m.tab + 1) % tabCount)
	case "shift+tab", "left":
		m.open((m.tab + tabCount - 1) % tabCount)
	default:
		m.scroll(key)
	}
	return nil
}

// send drops a key rather than block, since the round may itself be waiting to show a status.
func (m *roundModel) send(command round.Command) {
	select {
	case m.commands <- command:
	default:
	}
}

// open draws a tab afresh, at the place where it was left.
func (m *roundModel) open(t tab) {
	m.offsets[m.tab], m.tab = m.body.YOffset(), t
	m.setChrome(m.header(), m.footer())
	m.setBody(m.content())
	m.body.SetYOffset(m.offsets[t])
}
