// Package hooks is the child's view of the patched runtime; see package baton.
package hooks

import _ "unsafe" // for go:linkname

// Runtime is the same variable as the patched runtime's. In any other build it stays empty.
//
//go:linkname Runtime
var Runtime Hooks
