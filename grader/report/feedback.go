package report

import (
	"io"
	"strings"
)

// WriteFeedback writes an HTML page that is fit to send to the submission's author. It has their own
// failures and source, and nothing of the interviewer's: no question, path, command or other solution.
func (r Result) WriteFeedback(w io.Writer) error {
	own := r.forAuthor()
	shown := candidate{Result: own, ID: "solution", Name: own.Submission}
	return writePage(w, "feedback", page{Title: "Feedback on " + own.Kata, Author: shown})
}

// toAuthor turns a refusal's advice, which says what to ask the author for, into a request.
var toAuthor = strings.NewReplacer("ask its author for ", "please send ", "ask its author to ", "please ")

// forAuthor keeps what a candidate or a student may see. It names each
// field that it keeps, so that a new one stays hidden until it is added here.
func (r Result) forAuthor() Result {
	path := strings.TrimRight(r.Submission, `/\`)
	own := Result{
		Kata: r.Kata, Submission: path[len(parent(path)):], Verdict: r.Verdict, Message: toAuthor.Replace(r.Message),
		Seed: r.Seed, Runs: r.Runs, Strict: r.Strict, Thorough: r.Thorough, StdlibOnly: r.StdlibOnly,
		Coverage: r.Coverage, Untouched: r.Untouched, Notes: r.Notes, Files: r.Files,
		SourceHash: r.SourceHash, SuiteVersion: r.SuiteVersion, GoVersion: r.GoVersion, Isolation: r.Isolation,
	}
	switch {
	case r.Verdict == Error: // the cause may quote a private suite
		own.Message = "The grader could not judge this code. That is not your fault, and says nothing about the code."
	case r.Untouched: // the message has the whole path
		own.Message = "This is still the stub. Check that you sent the file with your solution in it."
	}
	for _, site := range r.Sites {
		site.Note = toAuthor.Replace(site.Note)
		own.Sites = append(own.Sites, site)
	}
	for _, c := range r.Checks {
		own.Checks = append(own.Checks, Check{
			Rule: c.Rule, Required: c.Required, Status: c.Status, Message: c.Message,
			Follows: c.Follows, Explanation: c.Explanation,
		})
	}
	return own
}
