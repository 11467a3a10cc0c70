package apiclient

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

// reply is how the server treats one request.
type reply struct {
	takes time.Duration
	// err is a transport error, in place of a response.
	err     error
	status  int
	content content
	// stalls is a pause in the middle of the body.
	stalls     time.Duration
	retryAfter retryAfter
	// remaining, unless empty, is sent with a reset that is resetIn past the last whole second.
	remaining string
	resetIn   time.Duration
	// onCancel and cleanup are for a transport that is slow to give up.
	onCancel kit.Reaction
	cleanup  time.Duration
}

// content is a kind of body.
type content uint8

const (
	object content = iota
	array
	null
	long
	html      // not JSON
	truncated // JSON that ends too soon
	severed   // reading it fails half way
)

// retryAfter is a Retry-After header, and the wait that it stands for.
type retryAfter struct {
	text string
	// layout, in place of text, sends the date that is wait past the last whole second.
	layout   string
	wait     time.Duration
	orLonger bool
}

func (a retryAfter) header(now time.Time) string {
	if a.layout == "" {
		return a.text
	}
	return a.until(now).UTC().Format(a.layout)
}

func (a retryAfter) until(now time.Time) time.Time {
	if a.layout != "" {
		now = now.Truncate(time.Second)
	}
	return now.Add(a.wait)
}

func (r reply) reset(now time.Time) time.Time { return now.Truncate(time.Second).Add(r.resetIn) }

func (r reply) header(now time.Time) http.Header {
	header := http.Header{"Content-Type": {"application/json"}}
	if r.content == array {
		header.Set("Content-Type", "text/plain") // the body decides what is JSON
	}
	if value := r.retryAfter.header(now); value != "" {
		header.Set("Retry-After", value)
	}
	if r.remaining != "" {
		header.Set("X-RateLimit-Remaining", r.remaining)
		header.Set("X-RateLimit-Reset", strconv.FormatInt(r.reset(now).Unix(), 10))
	}
	return header
}

func (r reply) bodiless() bool {
	return r.status == http.StatusNoContent || r.status == http.StatusNotModified
}

// body names its path and its run, so that a mix-up shows.
func (r reply) body(label string, instance int) string {
	owner := label + strings.Repeat("'", instance)
	switch {
	case r.bodiless():
		return ""
	case r.content == html:
		return "<html>" + owner + "</html>"
	case r.status/100 != 2:
		return `{"error":"` + owner + `"}`
	}
	switch r.content {
	case array:
		// The number is the first that a float64 cannot hold.
		return ` ["` + owner + `", 9007199254740993, {"<": null}]` + "\n"
	case null:
		return "null"
	case long:
		return `{"path":"` + owner + `","text":"` + strings.Repeat("x", 1<<20) + `"}`
	case truncated:
		return `{"path":"` + owner
	}
	return `{"path":"` + owner + `"}`
}

func (r reply) throttles() bool { return r.status == http.StatusTooManyRequests }

func (r reply) succeeds() bool {
	return r.status == http.StatusNoContent || r.status/100 == 2 && r.content < html
}

// rule is the one that says what Get makes of the reply.
func (r reply) rule() string {
	switch {
	case r.throttles():
		return "retry-after"
	case r.status/100 == 2:
		return "get"
	}
	return "status"
}

// note is the reply in a word or two, for its lane.
func (r reply) note() string {
	switch {
	case r.err != nil:
		return "no response"
	case r.remaining == "0":
		return fmt.Sprint(r.status, " quota spent")
	}
	return strconv.Itoa(r.status)
}

// summary is the reply without its timing.
func (r reply) summary() string {
	if r.err != nil {
		return fmt.Sprintf("the transport error %q", r.err)
	}
	text := strconv.Itoa(r.status) + [...]string{
		array: " with an array as text/plain", null: " with null", long: " with a body of over 1 MiB",
		html: " with HTML", truncated: " with half a JSON value", severed: " whose body breaks off",
	}[r.content]
	switch a := r.retryAfter; {
	case a.layout != "" && a.wait < 0:
		text += " with a past date in Retry-After"
	case a.layout != "":
		text += " with a date in Retry-After"
	case a.text != "":
		text += " with Retry-After: " + a.text
	case r.throttles():
		text += " with no Retry-After"
	}
	if r.remaining != "" {
		text += fmt.Sprintf(" with a quota of %s left and a reset within %s", r.remaining, r.resetIn)
	}
	return text
}

func (r reply) String() string {
	text := r.summary()
	if r.takes > 0 {
		text += " after " + kit.Clock(r.takes)
	}
	if r.stalls > 0 {
		text += " and a pause of " + kit.Clock(r.stalls) + " in its body"
	}
	if r.onCancel == kit.Ignore || r.cleanup > 0 {
		text += " that is slow to cancel"
	}
	return text
}

// Simpler lists what to try in the reply's place, as a failing scenario is shrunk.
func (r reply) Simpler() []reply {
	all := []reply{ok(r.takes), r.after(0), r.after(min(r.takes, sec)), r.stalling(min(r.stalls, sec))}
	return slices.DeleteFunc(all, func(other reply) bool { return other == r })
}
