package sched

// Living counts the goroutines of the run that are alive, and are not the suite's.
//
//go:norace
func Living() int { return run.alive - run.harness }
