// Package report holds the outcome of grading and renders it. It decides nothing.
package report

import "example.com/inflight/grader/timeline"

// Schema is the version of the JSON form.
const Schema = 1

// Report is the outcome of grading one or more submissions.
type Report struct {
	Schema  int      `json:"schema"`
	Results []Result `json:"results"`
}

// New gathers results into a Report.
func New(results ...Result) Report {
	return Report{Schema: Schema, Results: append([]Result{}, results...)}
}

// Verdict is the overall outcome for one submission.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"    // every rule that decides was checked and held
	Fail    Verdict = "fail"    // a rule that decides was broken
	Invalid Verdict = "invalid" // it does not compile, has the wrong signature or was refused
	Error   Verdict = "error"   // the grader could not judge; never the submission's fault
)

// Result is the outcome for one submission.
type Result struct {
	Kata       string  `json:"kata"`
	Submission string  `json:"submission"`
	Verdict    Verdict `json:"verdict"`
	// Score is from 0 to 100, and is 100 only for a pass. It is 0, with no Scoring, for
	// the untouched stub and for a submission that was not run.
	Score   int      `json:"score"`
	Scoring *Scoring `json:"scoring,omitempty"`
	// Message gives the cause of an Invalid or Error verdict, or points an
	// untouched stub at the file to edit. It may span several lines.
	Message string `json:"message"`
	Seed    uint64 `json:"seed"`
	Runs    int    `json:"runs"`
	Strict  bool   `json:"strict"`
	// Thorough is set when the search was the longer one.
	Thorough bool `json:"thorough,omitempty"`
	// StdlibOnly is set when every library from outside the standard one was refused.
	StdlibOnly bool `json:"stdlib_only,omitempty"`
	// Coverage is set when the submission was run.
	Coverage *Coverage `json:"coverage,omitempty"`
	// Checks has one entry for every rule of the kata, whatever happened.
	Checks []Check `json:"checks"`
	// Sites are the lines behind an Invalid verdict.
	Sites []Site `json:"sites,omitempty"`
	// Untouched is set when the submission is still the kata's stub.
	Untouched bool `json:"untouched,omitempty"`
	// Notes are caveats that a reader must see, such as a missing race detector.
	Notes []string `json:"notes,omitempty"`
	// Libraries are the packages imported from outside the standard library.
	Libraries []string `json:"libraries,omitempty"`
	// Similar is the other code that it resembles, the closest first, if the command compared it with any.
	// MoreSimilar counts the submissions left off that list. Neither has a say in the verdict or the score.
	Similar     []Match `json:"similar,omitempty"`
	MoreSimilar int     `json:"more_similar,omitempty"`

	SourceHash   string    `json:"source_hash"`
	SuiteVersion string    `json:"suite_version"`
	GoVersion    string    `json:"go_version"`
	Isolation    Isolation `json:"isolation"`

	// KataArg is how a command names the kata, if not by Kata: a private kata's path.
	KataArg string `json:"-"`
	// Files is the source that was graded.
	Files []File `json:"-"`
}

// Coverage says how far the search went. A deviation is a pre-emption, or another choice of a select.
type Coverage struct {
	Scenarios int `json:"scenarios"`
	// Ties counts the small scenarios in which much happens at one instant. In
	// Exhausted of them, every schedule with one deviation was run.
	Ties      int `json:"ties"`
	Exhausted int `json:"exhausted"`
	// These divide Result.Runs by the kind of schedule.
	Plain         int `json:"plain"`
	OneDeviation  int `json:"one_deviation"`
	TwoDeviations int `json:"two_deviations"`
	Random        int `json:"random"`
	// Reduced is set when the solution took so many steps that it got a smaller search.
	Reduced bool `json:"reduced,omitempty"`
	// SetAside counts the scenarios that it was too slow to finish. Result.Notes describes them.
	SetAside int `json:"set_aside,omitempty"`
}

// Isolation names the confinement that a submission really ran under.
type Isolation string

// The levels of isolation.
const (
	NotRun     Isolation = "not-run"
	Unconfined Isolation = "none"
	Confined   Isolation = "landlock+seccomp"
)

// File is one source file of a submission.
type File struct {
	Name string
	Text string
}

// Status is the outcome for one rule.
type Status string

// The statuses.
const (
	Held    Status = "pass"
	Broken  Status = "fail"
	Skipped Status = "skipped"
)

// Check is the outcome for one rule.
type Check struct {
	Rule string `json:"rule"`
	// Required is false for a stretch rule, even when Result.Strict makes it decide.
	Required bool   `json:"required"`
	Status   Status `json:"status"`
	// Message is one sentence of facts about a failure, or the reason for a skip.
	Message string `json:"message"`
	// Ask is a question for an interviewer to put about a broken rule.
	Ask string `json:"ask,omitempty"`
	// Follows names another broken rule, whose failure is the cause of this one's.
	Follows string `json:"follows,omitempty"`
	// Replay is a token that names the failing run, for kata trace --replay.
	Replay string `json:"replay,omitempty"`
	// Explanation is set for a broken rule that decides the verdict.
	Explanation *Explanation `json:"explanation,omitempty"`
}

// Explanation shows a failure on the smallest scenario found for it. Any part may be empty.
type Explanation struct {
	Scenario string             `json:"scenario"`
	Timeline *timeline.Timeline `json:"timeline,omitempty"`
	// Interleaving is set when the failure depends on the order of things within an instant.
	Interleaving *timeline.Interleaving `json:"interleaving,omitempty"`
	// Details are preformatted lines, such as waits wanted beside waits seen.
	Details []string `json:"details,omitempty"`
	Sites   []Site   `json:"sites,omitempty"`
	// Hint points at the likely cause without giving the answer.
	Hint string `json:"hint,omitempty"`
	// The failure came back in Recurred of Reruns reruns of the scenario.
	Recurred int `json:"recurred"`
	Reruns   int `json:"reruns"`
	// Output is what the submission printed in the failing run, capped.
	Output string `json:"output,omitempty"`
}

// Site is a line of a submission: File is the Name of one of Result.Files.
type Site struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Note says what happened there: "paused here", "write", a compiler's message.
	Note string `json:"note,omitempty"`
}
