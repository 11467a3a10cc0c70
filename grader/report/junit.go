package report

import (
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/internal/plain"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

func (n *junitCounts) add(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	}
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	// Jenkins' junit-10.xsd allows this count here, but not on testsuites.
	Skipped    int             `xml:"skipped,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name      string       `xml:"name,attr"`
	ClassName string       `xml:"classname,attr"`
	Failure   *junitDetail `xml:"failure"`
	Error     *junitDetail `xml:"error"`
	Skipped   *junitDetail `xml:"skipped"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Body    string `xml:",chardata"`
}

func (r Report) writeJUnit(w io.Writer) error {
	doc := junitReport{Name: "kata"}
	for _, result := range r.Results {
		suite := junitSuite{
			Name: plain.Line(result.Submission), Properties: result.junitProperties(), Cases: result.junitCases(),
		}
		for i, c := range suite.Cases {
			// Many CI servers ignore suites, and tell cases apart by class and name alone.
			suite.Cases[i].ClassName = plain.Line(result.Kata) + "." + suite.Name
			suite.add(c)
			doc.add(c)
			if c.Skipped != nil {
				suite.Skipped++
			}
		}
		doc.Suites = append(doc.Suites, suite)
	}
	data, err := xml.MarshalIndent(doc, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(slices.Concat([]byte(xml.Header), data, []byte("\n")))
	return err
}

func (r Result) junitCases() []junitCase {
	var cases []junitCase
	// A verdict that no rule accounts for must still turn the build red.
	if r.noRuleToBlame() {
		detail := &junitDetail{Message: r.cause(4 * defaultWidth), Type: string(r.Verdict), Body: r.explainVerdict()}
		if r.Verdict == Error {
			cases = append(cases, junitCase{Name: "submission", Error: detail})
		} else {
			cases = append(cases, junitCase{Name: "submission", Failure: detail})
		}
	}
	for _, c := range r.Checks {
		test, message := junitCase{Name: plain.Line(c.Rule)}, plain.Line(c.sentence())
		switch r.outcome(c) {
		case broken:
			test.Failure = &junitDetail{Message: message, Type: test.Name, Body: r.explain(c)}
		case missed:
			test.Skipped = &junitDetail{Message: missed.meaning() + ": " + message}
		case skipped:
			test.Skipped = &junitDetail{Message: message}
		}
		cases = append(cases, test)
	}
	return cases
}

func (r Result) junitProperties() []junitProperty {
	properties := []junitProperty{
		{"kata", r.Kata},
		{"verdict", string(r.Verdict)},
		{"runs", strconv.Itoa(r.Runs)},
		{"seed", strconv.FormatUint(r.Seed, 10)},
		{"strict", strconv.FormatBool(r.Strict)},
		{"thorough", strconv.FormatBool(r.Thorough)},
		{"stdlib_only", strconv.FormatBool(r.StdlibOnly)},
		{"coverage", r.covered(math.MaxInt)},
		{"source_hash", r.SourceHash},
		{"suite_version", r.SuiteVersion},
		{"go_version", r.GoVersion},
		{"isolation", string(r.Isolation)},
		{"libraries", strings.Join(r.Libraries, " ")},
		{"notes", strings.Join(r.Notes, " | ")},
	}
	for i, p := range properties {
		properties[i].Value = plain.Line(p.Value)
	}
	return slices.DeleteFunc(properties, func(p junitProperty) bool { return p.Value == "" })
}
