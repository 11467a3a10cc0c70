// Package wire is what the parent and a suite's child say to each other. They
// talk through files in the child's folder, apart from anything the submission prints.
package wire

// Files in the child's folder.
const (
	RequestFile = "request" // one Request
	ResultsFile = "results" // a Message on each line
	OutputFile  = "output"  // standard output and error, emptied before each run
	TrialFile   = "trial"   // the encoded Trial under way, so that a crash can be pinned on it
	RaceFile    = "race"    // the race detector's log, with the process id appended
)

// ChildEnv is set in a child's environment.
const ChildEnv = "INFLIGHT_CHILD"

// A child that cannot do its own job, as on a full disk, prints FaultPrefix if it can and exits with FaultCode.
const (
	FaultCode   = 97
	FaultPrefix = "the suite's own fault:"
)

// SourceDir is the folder that a submission's files, 0.go, 1.go and so on, have in stack traces.
const SourceDir = "submission"

// OutputShown is how many bytes of a run's prints are kept with a finding.
const OutputShown = 2048

// The rules that every kata has.
const (
	BadArgs    = "bad-args"
	Isolated   = "isolated"
	NoLeaks    = "no-leaks"
	NoRaces    = "no-races"
	Terminates = "terminates"
)

// Request is a child's job: a Survey, a Shrink or a Replay.
type Request struct {
	Points int      // how many pause points the submission has
	Files  []string // its files, as stack traces name them

	Survey *Survey
	Shrink *Shrink
	Replay *Trial

	// ReducedLimits is for code that is known to run away, so that it is not given the whole of each limit again.
	ReducedLimits bool
	// IgnoreRaces turns the detector off, which is faster, when a race would be no news.
	IgnoreRaces bool
	// EveryLine allows a pre-emption at lines that only touch memory. It is for a build with
	// no race detector; with one, such a pre-emption can only matter in a run that has a race.
	EveryLine bool
}

// Workers is how many children share a survey. It is the same on every machine, so that the cores
// change no verdict. The last runs the wide scenarios, with the race detector off.
const Workers = 3

// Survey asks for one worker's share of the search, in numbered units that a later child can resume from.
type Survey struct {
	Seed   uint64
	Worker int
	// Effort multiplies the budgets. It is 1 for an ordinary grading.
	Effort int
	// First are runs that failed on an earlier version of the code.
	First []Earlier

	From   int      // the first unit to run
	Units  int      // the most to run before asking for a Restart; 0 is no limit
	Dead   []int    // named scenarios that an earlier child could not finish
	Broken []string // rules that need no more findings
	StopAt []string // rules that end the survey when broken
	// PairsFirst overlaps instances before any run can have left state behind.
	PairsFirst bool
	SkipPairs  bool
	// Without lists kinds of schedule to leave out, for measuring what each catches.
	Without []Strategy
}

// Earlier is a trial from a replay token.
type Earlier struct {
	Trial Trial
	// Checksum is that of its scenario's description, which differs if the suite has changed.
	Checksum uint16
}

// Shrink asks for simpler trials than Best that break the same rule in the same way.
type Shrink struct {
	Best  Trial
	Rule  string
	Cause Cause
	From  int // the first of Best's simplifications to try
	Steps int // how many may be spent
}

// Strategy is a way of choosing schedules.
type Strategy int

// The strategies.
const (
	Plain         Strategy = iota // no deviations
	OneDeviation                  // each in turn
	TwoDeviations                 // the most promising pairs
	SameLine                      // every goroutine is pre-empted at one line
	Priority                      // a random order of goroutines, and a few deviations
	Random                        // a random order, and many
	Strategies
)
