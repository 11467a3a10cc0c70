package main

import (
	"errors"
	"fmt"
	"os"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/workspace"
)

var errNoWorkspace = fmt.Errorf("%w; change to one, or make one with: kata init DIR", workspace.ErrNotFound)

// findWorkspace returns the workspace that holds the current folder.
func findWorkspace() (workspace.Workspace, error) {
	here, err := os.Getwd()
	if err != nil {
		return workspace.Workspace{}, err
	}
	w, err := workspace.Find(here)
	if err != nil {
		return w, usageError{errNoWorkspace}
	}
	return w, nil
}

// openSession needs a workspace.
func openSession() (practice.Session, error) {
	session, err := openSessionAnywhere()
	if err == nil && !session.InWorkspace() {
		err = usageError{errNoWorkspace}
	}
	return session, err
}

// openSessionAnywhere gives an empty history outside a workspace.
func openSessionAnywhere() (practice.Session, error) {
	here, err := os.Getwd()
	if err != nil {
		return practice.Session{}, err
	}
	session, err := practice.Open(here)
	if errors.Is(err, workspace.ErrNotFound) {
		return practice.Session{}, nil
	}
	warnOfDamage(session)
	return session, err
}

func warnOfDamage(session practice.Session) {
	const mostListed = 3
	path, damage := session.Workspace.Shorten(session.History.Path), session.Damage
	for _, line := range damage[:min(len(damage), mostListed)] {
		warnf("skipped damaged line %d of %s: %s", line.Line, path, line.Reason)
	}
	if more := len(damage) - mostListed; more > 0 {
		warnf("skipped %s of %s", english.Count(more, "more damaged line"), path)
	}
}
