package term

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/term/markdown"
)

// Lesson pages through a lesson. It calls finish, once, when the end comes into view.
func Lesson(ctx context.Context, doc lesson.Document, finish func()) error {
	return run(newProgram(ctx, newLessonModel(doc, finish)))
}

type lessonModel struct {
	frame
	doc      lesson.Document
	page     int
	revealed []int // for each page, how many of its answers show
	finish   func()
	finished bool
}

func newLessonModel(doc lesson.Document, finish func()) *lessonModel {
	return &lessonModel{frame: newFrame(), doc: doc, revealed: make([]int, len(doc.Sections)), finish: finish}
}

func (m *lessonModel) Init() tea.Cmd { return nil }

func (m *lessonModel) View() tea.View { return m.view() }

func (m *lessonModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.resize(msg)
		m.draw()
	case tea.KeyPressMsg:
		if quit := m.press(msg.String()); quit {
			return m, tea.Quit
		}
	}
	if m.sized() && m.onLastPage() && m.body.AtBottom() && !m.finished {
		m.finished = true
		m.finish()
		m.draw()
	}
	return m, nil
}

func (m *lessonModel) onLastPage() bool { return m.page == len(m.doc.Sections)-1 }

func (m *lessonModel) press(key string) (quit bool) {
	switch key {
	case "q", "esc":
		return true
	case "a":
		m.reveal()
	case "left", "p":
		m.turn(max(m.page-1, 0))
	case "right", "n":
		if m.onLastPage() {
			m.body.GotoBottom()
		} else {
			m.turn(m.page + 1)
		}
	case "space", "enter":
		switch {
		case !m.body.AtBottom():
			m.scroll("pgdown")
		case m.onLastPage():
			return true
		default:
			m.turn(m.page + 1)
		}
	default:
		m.scroll(key)
	}
	return false
}

func (m *lessonModel) turn(page int) {
	m.page = page
	m.draw()
	m.body.GotoTop()
}

func (m *lessonModel) hasHiddenAnswer() bool {
	return m.revealed[m.page] < m.doc.Sections[m.page].Answers()
}

// reveal shows the page's next answer. If its question is still below, it goes there first.
func (m *lessonModel) reveal() {
	if !m.hasHiddenAnswer() {
		return
	}
	_, answers := m.content()
	if hidden := answers[m.revealed[m.page]]; hidden.end > m.body.YOffset()+m.body.Height() {
		m.body.SetYOffset(hidden.end - m.body.Height())
		return
	}
	m.revealed[m.page]++
	shown := m.draw()[m.revealed[m.page]-1]
	m.body.SetYOffset(min(max(m.body.YOffset(), shown.end-m.body.Height()), shown.start))
}

// lineRange is the lines of the body from start up to end.
type lineRange struct{ start, end int }

func (m *lessonModel) draw() (answers []lineRange) {
	position := fmt.Sprintf("%d/%d", m.page+1, len(m.doc.Sections))
	if m.finished {
		position = green("✓ finished") + "  " + position
	}
	title, section := plain.Line(m.doc.Title), plain.Line(m.doc.Sections[m.page].Title)
	head := m.spread(faint(title), position) + "\n" + m.rule(bold(section)+" ", "")
	keys := []binding{{"space", "go on"}, {"←→", "page"}, {"↑↓", "scroll"}, {"q", "quit"}}
	if m.hasHiddenAnswer() {
		keys = append([]binding{{"a", "show answer"}}, keys...)
	}
	m.setChrome(head, m.keyLine(keys...))
	text, answers := m.content()
	m.setBody(text)
	return answers
}

func (m *lessonModel) content() (text string, answers []lineRange) {
	var blocks []string
	line := 0
	for _, part := range m.doc.Sections[m.page].Parts {
		var block string
		switch {
		case !part.Answer:
			block = markdown.Render(part.Markdown, m.textWidth())
		case len(answers) < m.revealed[m.page]:
			block = answerBlock(part.Markdown, m.textWidth())
		default:
			block = yellow("▸ Answer hidden. Think first, then press a.")
		}
		if part.Answer {
			answers = append(answers, lineRange{line, line + lipgloss.Height(block)})
		}
		blocks = append(blocks, block)
		line += lipgloss.Height(block) + 1
	}
	return strings.Join(blocks, "\n\n"), answers
}

func answerBlock(source string, width int) string {
	bar := green("│") + " "
	return markdown.Hang(bar, bar, markdown.Render(source, width-2))
}

// Sections prints a document's pages with their answers, for when there is no terminal to turn them in.
func (c Console) Sections(doc lesson.Document) {
	for _, section := range doc.Sections {
		c.Printf("\n")
		c.Markdown("## " + section.Title + "\n\n" + section.Markdown())
	}
}
