package wire

// ExportFile lies beside an exported program, and holds its Export.
const ExportFile = "request.json"

// ExportRunArg has an exported program play its run in a new process, with a child's
// environment and watchdog. Without it the program is one plain process, as a debugger needs.
const ExportRunArg = "run"

// Export is the job of a child that has no parent.
type Export struct {
	Request Request
	Env     []string
	// Rule is broken by a finding of FoundAs, which differs only when two uses at once break Isolated.
	Rule, FoundAs string
	// Message is how the grader describes that finding. It is empty if the rule held when the run was exported.
	Message string
}
