package term

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/internal/english"
)

// newProgram leaves signals to the command, which cancels ctx.
func newProgram(ctx context.Context, model tea.Model) *tea.Program {
	return tea.NewProgram(model, tea.WithContext(ctx), tea.WithoutSignalHandler(),
		tea.WithFilter(func(_ tea.Model, msg tea.Msg) tea.Msg {
			if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "ctrl+c" {
				return tea.InterruptMsg{}
			}
			return msg
		}))
}

// run shows a program until it quits. Ctrl-C gives context.Canceled, as the signal would.
func run(program *tea.Program) error {
	_, err := program.Run()
	if errors.Is(err, tea.ErrInterrupted) {
		return context.Canceled
	}
	return err
}

// frame is the layout that every view shares: a head, a body that scrolls, and a line of keys.
type frame struct {
	width, height int
	body          viewport.Model
	head, keys    string
}

func newFrame() frame { return frame{body: viewport.New()} }

// sized is false until the terminal's size is known.
func (f *frame) sized() bool { return f.width > 0 }

func (f *frame) resize(size tea.WindowSizeMsg) { f.width, f.height = size.Width, size.Height }

// textWidth is the room between the margins.
func (f *frame) textWidth() int { return max(f.width-2, 1) }

// setChrome sets what surrounds the body, and gives the body the rows that are left.
func (f *frame) setChrome(head, keys string) {
	f.head, f.keys = head, keys
	f.body.SetWidth(f.textWidth())
	f.body.SetHeight(max(f.height-lipgloss.Height(head)-lipgloss.Height(keys)-1, 1))
	f.body.SetYOffset(f.body.YOffset())
}

func (f *frame) setBody(text string) {
	f.body.SetContent(lipgloss.Wrap(strings.TrimRight(text, "\n"), f.textWidth(), ""))
}

// scroll handles the keys that move the body, and reports whether key is one.
func (f *frame) scroll(key string) bool {
	switch key {
	case "down", "j":
		f.body.ScrollDown(1)
	case "up", "k":
		f.body.ScrollUp(1)
	case "pgdown", "space", "ctrl+d":
		f.body.ScrollDown(max(f.body.Height()-1, 1))
	case "pgup", "b", "ctrl+u":
		f.body.ScrollUp(max(f.body.Height()-1, 1))
	case "home":
		f.body.GotoTop()
	case "end":
		f.body.GotoBottom()
	default:
		return false
	}
	return true
}

func (f *frame) view() tea.View {
	view := tea.View{AltScreen: true}
	if !f.sized() {
		return view
	}
	position := ""
	if below := f.body.TotalLineCount() - f.body.YOffset() - f.body.Height(); below > 0 {
		position = bold(" ↓ " + english.Count(below, "more line") + " ")
	}
	lines := strings.Split(strings.Join([]string{f.head, f.body.View(), f.rule("", position), f.keys}, "\n"), "\n")
	for i, line := range lines {
		lines[i] = " " + ansi.Truncate(line, f.textWidth(), "…")
	}
	view.Content = strings.Join(lines, "\n")
	return view
}

// rule is a horizontal line with text let in at its ends.
func (f *frame) rule(left, right string) string {
	return left + faint(strings.Repeat("─", max(f.textWidth()-lipgloss.Width(left+right), 0))) + right
}

// spread pushes right to the far side, and shortens left if they do not both fit.
func (f *frame) spread(left, right string) string {
	room := max(f.textWidth()-lipgloss.Width(right)-1, 0)
	left = ansi.Truncate(left, room, "…")
	return left + strings.Repeat(" ", room-lipgloss.Width(left)+1) + right
}

// binding is a key and what it does.
type binding struct{ key, does string }

// keyLine lists bindings, on more than one line if the terminal is narrow.
func (f *frame) keyLine(bindings ...binding) string {
	var items []string
	for _, b := range bindings {
		items = append(items, fmt.Sprintf("%s %s", bold(b.key), faint(b.does)))
	}
	return f.flow(items, "   ")
}

// flow fills lines with items, and never splits one.
func (f *frame) flow(items []string, gap string) string {
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && lipgloss.Width(lines[last]+gap+item) <= f.textWidth() {
			lines[last] += gap + item
		} else {
			lines = append(lines, item)
		}
	}
	return strings.Join(lines, "\n")
}

func bold(text string) string    { return lipgloss.NewStyle().Bold(true).Render(text) }
func faint(text string) string   { return lipgloss.NewStyle().Faint(true).Render(text) }
func reverse(text string) string { return lipgloss.NewStyle().Reverse(true).Render(text) }
func red(text string) string     { return lipgloss.NewStyle().Foreground(lipgloss.Red).Render(text) }
func green(text string) string   { return lipgloss.NewStyle().Foreground(lipgloss.Green).Render(text) }
func yellow(text string) string  { return lipgloss.NewStyle().Foreground(lipgloss.Yellow).Render(text) }
