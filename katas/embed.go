// Package katas holds the briefs and teaching material.
package katas

import "embed"

// This copies CONVENTIONS.md into each brief.
//go:generate go test -run CommonConventions . -update

// Markdown holds the primer, BASICS.md, and NAME/README.md, LESSON.md, HINTS.md and CARDS.md for each kata.
// Nothing else is embedded, so a learner's code and notes never rebuild the command.
//
//go:embed BASICS.md */README.md */LESSON.md */HINTS.md */CARDS.md
var Markdown embed.FS
