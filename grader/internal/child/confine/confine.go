// Package confine restricts the child's system calls as it initialises, which
// is before the submission does: every submission is made to import it.
package confine
