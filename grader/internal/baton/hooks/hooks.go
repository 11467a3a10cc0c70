package hooks

// This file is also compiled into the runtime, under that package's name, so
// that both sides have one definition. It can therefore import nothing.

// Goroutine is the scheduler's record of a goroutine. It lives inside the
// runtime's own, and is cleared when a goroutine of a run is born.
type Goroutine struct {
	// Random is the state behind the goroutine's map order and math/rand. The runtime reads nothing else.
	Random uint64

	ID       int    // in order of birth, from 1
	Rank     uint64 // of those that are ready, the lowest runs first
	ReadyAt  int    // orders those that are ready by how long they have been
	Point    int    // the last pause point that it passed
	Steps    uint64
	Selects  int  // how often a select of its own had a choice
	Harness  bool // it belongs to the suite, not to the solution
	Timer    bool // a timer started it
	Last     bool // it runs only when nothing else can, and is never a choice
	Held     bool // it was pre-empted, and has not run since
	Brief    bool // if Held, it keeps its rank, and so lets only one other go first
	PlainOp  bool // if it blocks now, it will do nothing that others can see between waking and its next point
	Unmarked bool // it has done nothing that others can see since the schedule last had a choice over it
}

// Hooks joins the patched runtime to the scheduler. It is for a process with one processor.
type Hooks struct {
	// The runtime sets these.

	// Run calls main in a new stretch of virtual time, and returns when it has. Goroutines that
	// are left behind never run again.
	Run func(main func()) (leaked bool)
	// Wait returns when every other goroutine of the run is blocked, and no timer is due.
	Wait func()
	// Self is the calling goroutine, or nil outside the run.
	Self func() *Goroutine
	// Holder is the goroutine that has the baton, or the main one between runs. It is nil during a switch.
	Holder func() *Goroutine
	// Yield gives up the baton, and makes the caller ready.
	Yield func()
	// Now is the virtual clock, in nanoseconds.
	Now func() int64
	// Each lists the goroutines of the last run that are alive, or else those that belong to no run.
	Each func(ofRun bool, visit func(*Goroutine))
	// State is what a goroutine waits for, in the runtime's words, or "syscall". It is empty if it can run.
	State func(*Goroutine) string
	// Frames lists a goroutine's calls from the innermost, and last its go statement, until visit returns true.
	Frames func(g *Goroutine, visit func(function, file string, line int) bool)
	// Watch turns the race detector's checks of memory on and off.
	Watch func(bool)
	// Blind turns the detector off for good, and saves most of its time and memory.
	Blind func()
	// Races counts the races reported so far.
	Races func() int
	// DropPools empties every sync.Pool. Otherwise that happens only as a run begins.
	DropPools func()

	// The scheduler sets these. They are called from inside the runtime, so
	// they must not allocate, block or be seen by the race detector.

	// Born and Ended are told of each goroutine of the run. The parent of one that a timer started is nil.
	Born  func(g, parent *Goroutine)
	Ended func(*Goroutine)
	// Ready is given a goroutine that can run. Next takes one back, when the baton is free.
	Ready func(*Goroutine)
	Next  func() *Goroutine
	// Blocked is told of a goroutine that has given up the baton to wait.
	Blocked func(*Goroutine)
	// Select picks one of several ready cases.
	Select func(g *Goroutine, ready int) int
	// Armed is told of each timer and sleep. Of those that end together, the lowest answer fires first.
	Armed func(alreadyDue bool) uint32

	// These are called, as ordinary functions, in place of ending the process.
	Panicked func(value any)
	Fatal    func(reason string)
	Exited   func(status int)
}
