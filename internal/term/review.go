package term

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/review"
	"example.com/inflight/internal/term/markdown"
)

// Review asks a sitting's questions. It returns the kata that the learner chose to write from memory, or nil.
func Review(ctx context.Context, sitting *review.Sitting) (*grader.Kata, error) {
	model := newReviewModel(sitting)
	if err := run(newProgram(ctx, model)); err != nil {
		return nil, err
	}
	return model.toWrite, model.err
}

var ratingKeys = map[string]history.Rating{"1": history.Again, "2": history.Hard, "3": history.Good, "4": history.Easy}

type reviewModel struct {
	frame
	sitting *review.Sitting
	flipped bool
	stopped bool
	toWrite *grader.Kata
	err     error
}

func newReviewModel(sitting *review.Sitting) *reviewModel {
	return &reviewModel{frame: newFrame(), sitting: sitting}
}

func (m *reviewModel) over() bool { return m.stopped || m.sitting.Left() == 0 }

func (m *reviewModel) Init() tea.Cmd { return nil }

func (m *reviewModel) View() tea.View { return m.view() }

func (m *reviewModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	// Keys typed ahead can arrive between the last card and the quit.
	if m.over() {
		return m, nil
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.resize(msg)
	case tea.KeyPressMsg:
		m.press(msg.String())
	default:
		return m, nil
	}
	if m.over() {
		return m, tea.Quit
	}
	m.draw()
	return m, nil
}

func (m *reviewModel) press(key string) {
	card := m.sitting.Current()
	rating, isRating := ratingKeys[key]
	switch {
	case key == "q" || key == "esc":
		m.stopped = true
	case key == "s":
		m.sitting.Skip()
		m.showQuestion()
	case key == "enter" && card.StartsRound():
		m.toWrite, m.stopped = &card.Kata, true
	case (key == "space" || key == "enter" || key == "a") && !m.flipped && !card.StartsRound():
		m.flipped = true
	case isRating && m.flipped:
		m.err = m.sitting.Rate(rating)
		m.stopped = m.err != nil
		m.showQuestion()
	default:
		m.scroll(key)
	}
}

func (m *reviewModel) showQuestion() {
	m.flipped = false
	m.body.GotoTop()
}

func (m *reviewModel) draw() {
	card := m.sitting.Current()
	label := card.Kata.Name
	if card.Repeat {
		label += " · once more"
	}
	text := markdown.Render(card.Question, m.textWidth())
	keys := []binding{{"space", "show answer"}}
	switch {
	case card.StartsRound():
		text += "\n\n" + faint("The round starts from the stub. Your present code is first copied under .kata/saved.")
		keys = []binding{{"enter", "start the round"}}
	case m.flipped:
		text += "\n\n" + answerBlock(card.Answer, m.textWidth()) + "\n\n" + faint("How well did you recall it?")
		keys = []binding{{"1", "again"}, {"2", "hard"}, {"3", "good"}, {"4", "easy"}}
	}
	head := m.spread(bold("Review"), fmt.Sprintf("%d to go", m.sitting.Left())) + "\n" + m.rule(label+" ", "")
	m.setChrome(head, m.keyLine(append(keys, binding{"s", "skip"}, binding{"q", "quit"})...))
	m.setBody(text)
}
