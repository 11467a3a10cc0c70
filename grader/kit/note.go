package kit

import "time"

// Mark is a sign on a lane of the timeline.
type Mark int

// The marks.
const (
	NoMark Mark = iota
	MarkSuccess
	MarkFailure
	MarkCancel
)

// note is something on the timeline that is neither a Call nor a Callback.
type note struct {
	label, text string
	mark        Mark
	lasts       time.Duration
}

// Note adds a step to the timeline, for the reader alone. The text follows the lane's label, as in "is pulled".
func (r *Run) Note(label, text string, mark Mark) {
	r.notes.add(r, note{label: label, text: text, mark: mark})
}

// Spend passes time in code of the suite's that has no context, such as a slow consumer. The run waits
// for it, and its lane is drawn as running. Even with no time to pass, other goroutines may go first.
func (r *Run) Spend(label string, takes time.Duration) {
	r.bubble.hold()
	defer r.bubble.release()
	if takes > 0 {
		r.notes.add(r, note{label: label, text: "takes " + Clock(takes), lasts: takes})
	}
	r.SleepUntil(r.Now() + takes)
}

// Backlog has the timeline show the tasks of the run's one call as waiting from the start. Call it before that call.
func (r *Run) Backlog(labels ...string) { r.backlog = labels }
