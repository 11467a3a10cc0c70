package grader

import "example.com/inflight/grader/internal/host/intake"

// Members lists the files in a zip or a tar, by their names within it, with slashes. It unpacks nothing.
// A Submission's Path may go on into an archive, to any file or folder there: inbox.zip/ann.
func Members(archive string) ([]string, error) { return intake.Members(archive) }
