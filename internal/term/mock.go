package term

import (
	"context"
	"fmt"
	"slices"

	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/teaching"
)

// Questions ends a mock interview. In a terminal each answer stays hidden until it is asked for.
func (c Console) Questions(ctx context.Context, s round.Summary, rules []teaching.Rule) error {
	doc := lesson.Document{Title: headline(s)}
	for i, rule := range rules {
		title := fmt.Sprintf("Question %d of %d, on %s", i+1, len(rules), rule.Name)
		if slices.Contains(s.Missed, rule.Name) {
			title += ", which your code broke"
		}
		parts := []lesson.Part{{Markdown: rule.Ask}}
		if rule.Answer != "" {
			parts = append(parts, lesson.Part{Markdown: rule.Answer, Answer: true})
		}
		doc.Sections = append(doc.Sections, lesson.Section{Title: title, Parts: parts})
	}
	if c.Interactive && len(rules) > 0 {
		return Lesson(ctx, doc, func() {})
	}
	c.Sections(doc)
	return nil
}
