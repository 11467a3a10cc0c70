package intake

import "example.com/inflight/grader/report"

// SuiteFile holds one file of a private suite to the policy on submissions, except that it may also import
// whatever also admits. It returns the file's package name, and the first line at fault if there is one.
func SuiteFile(name string, text []byte, also func(path string) bool) (pkg string, fault *report.Site) {
	file, err := new(loader).parse(name, text)
	if err != nil {
		return "", &report.Site{File: name, Note: err.Error()}
	}
	if len(file.errs) > 0 {
		return "", &report.Site{File: name, Line: file.errs[0].Pos.Line, Note: "syntax error: " + file.errs[0].Msg}
	}
	if refusal := checkPolicy([]*goFile{file}, Policy{suiteImports: also}); refusal != nil {
		return "", &refusal.Sites[0]
	}
	return file.packageName(), nil
}
