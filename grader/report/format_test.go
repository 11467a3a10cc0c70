package report

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/internal/plain"
)

func TestParseFormat(t *testing.T) {
	for _, f := range Formats() {
		parsed, err := ParseFormat(strings.ToUpper(string(f)))
		require.NoError(t, err)
		assert.Equal(t, f, parsed)
	}
	_, err := ParseFormat("xml")
	assert.EqualError(t, err,
		`there is no format "xml"; the formats are text, json, junit, csv, html, gradescope, github`)
	assert.Error(t, New().Write(io.Discard, "xml", Style{}))
}

func TestEveryFormat(t *testing.T) {
	for _, f := range Formats() {
		t.Run(string(f), func(t *testing.T) {
			reports := []Report{
				New(hostile(Fail)), New(hostile(Invalid)), New(hostile(Fail), hostile(Error), passing("a.go")),
			}
			blanks := []Report{New(Result{}), New(), New(Result{}, Result{})}
			if f == Gradescope {
				reports, blanks = reports[:2], blanks[:1]
			}
			for _, r := range reports {
				out := render(t, r, f, Style{})
				assert.True(t, utf8.ValidString(out))
				assert.NotRegexp(t, `[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{202e}]`, out)
				assert.Contains(t, out, `\u202e`)
			}
			for _, r := range blanks {
				assert.NotEmpty(t, render(t, r, f, Style{}))
			}

			reader, closed := io.Pipe()
			require.NoError(t, reader.Close())
			assert.ErrorIs(t, New(failing("a.go")).Write(closed, f, Style{}), io.ErrClosedPipe)
		})
	}
}

func TestJSONLosesNothingButTheSource(t *testing.T) {
	want := mixed()
	want.Results[0].Submission = strings.ToValidUTF8(payload, "")
	var got Report
	require.NoError(t, json.Unmarshal([]byte(render(t, want, JSON, Style{})), &got))
	assert.Empty(t, cmp.Diff(want, got, cmpopts.IgnoreFields(Result{}, "Files")))
	assert.Contains(t, render(t, New(Result{}), JSON, Style{}), `"checks": []`)
}

func TestDocsNameEveryJSONFieldAndCSVColumn(t *testing.T) {
	for page, names := range map[string][]string{
		"json.md": jsonNames(reflect.TypeFor[Report]()), "reports.md": readCSV(t, New())[0],
	} {
		docs, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
		require.NoError(t, err)
		for _, name := range names {
			assert.True(t, strings.Contains(string(docs), "`"+name+"`"), "%s lacks %s", page, name)
		}
	}
}

func jsonNames(typ reflect.Type) (names []string) {
	switch typ.Kind() {
	case reflect.Pointer, reflect.Slice:
		return jsonNames(typ.Elem())
	case reflect.Struct:
		for field := range typ.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				names = append(append(names, name), jsonNames(field.Type)...)
			}
		}
	}
	return names
}

func readCSV(t *testing.T, r Report) [][]string {
	rows, err := csv.NewReader(strings.NewReader(render(t, r, CSV, Style{}))).ReadAll()
	require.NoError(t, err)
	return rows
}

func TestCSV(t *testing.T) {
	rows := readCSV(t, mixed())
	require.Len(t, rows, 6)
	record := func(row int) map[string]string {
		cells := map[string]string{}
		for i, name := range rows[0] {
			cells[name] = rows[row][i]
		}
		return cells
	}
	assert.Subset(t, record(1), map[string]string{
		"submission": "round2/c10.go", "verdict": "fail", "required_held": "10", "required_total": "12", "stretch_held": "1",
		"limit": "pass", "keeps-busy": "fail", "no-races": "skipped", "seed": "1", "isolation": "landlock+seccomp",
		"message": "keeps-busy: a slot sat idle from 10ms to 80ms while c waited (limit 2)",
	})
	assert.Equal(t, "golang.org/x/sync/errgroup", record(2)["libraries"])
	assert.Equal(t, "it does not compile (pool.go:8: undefined: atomic)", record(3)["message"])
}

func TestCSVHoldsNoFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "\t=1": `\t=1`, "＝1": "'＝1",
		"a;=1": "a;'=1", "a-b; c=d, \"e\"": "a-b; c=d, \"e\"",
	} {
		assert.Equal(t, want, readCSV(t, New(passing(name)))[1][0])
	}
	for _, row := range readCSV(t, New(hostile(Fail))) {
		for _, cell := range row {
			assert.NotRegexp(t, `^\s*[-=+@]`, cell)
		}
	}
}

func readJUnit(t *testing.T, r Report) junitReport {
	var doc junitReport
	require.NoError(t, xml.Unmarshal([]byte(render(t, r, JUnit, Style{})), &doc))
	return doc
}

func TestJUnitIsRedExactlyWhenTheVerdictIs(t *testing.T) {
	stretch := with(passing("stretch.go"), Check{Rule: "panic", Status: Broken, Message: "it crashed"})
	strict := stretch
	strict.Strict, strict.Verdict = true, Fail
	doc := readJUnit(t, New(passing("a.go"), failing("b.go"), stretch, strict, invalid("c.go"), unjudged("d.go", Error, "no Go"), untouched()))
	var counts [][4]int
	for _, suite := range doc.Suites {
		counts = append(counts, [4]int{suite.Tests, suite.Failures, suite.Errors, suite.Skipped})
	}
	assert.Equal(t, [][4]int{
		{14, 0, 0, 0}, {14, 1, 0, 2}, {14, 0, 0, 1}, {14, 1, 0, 0}, {15, 1, 0, 14}, {15, 0, 1, 14}, {15, 1, 0, 14},
	}, counts)
	assert.Equal(t, junitCounts{101, 4, 1}, doc.junitCounts)

	idle := doc.Suites[1].Cases[1]
	assert.Equal(t, "pool.b.go", idle.ClassName)
	assert.Contains(t, idle.Failure.Body, "pool.go:12 ▶ next.Add(1)")
	assert.Contains(t, doc.Suites[1].Properties, junitProperty{"seed", "1"})
	assert.Equal(t, plain.Line(payload), readJUnit(t, New(hostile(Fail))).Suites[0].Cases[0].Failure.Message)
}

func TestJUnitHasOnlyTheAttributesOfJenkinsSchema(t *testing.T) {
	allowed := map[string]string{ // by junit-10.xsd
		"testsuites": "name time tests failures errors", "properties": "", "property": "name value",
		"testsuite": "name tests failures errors group time skipped timestamp hostname id package file log url",
		"testcase":  "name time classname group", "failure": "type message", "error": "type message",
		"skipped": "type message",
	}
	decoder, seen := xml.NewDecoder(strings.NewReader(render(t, mixed(), JUnit, Style{}))), map[string]bool{}
	for token, err := decoder.Token(); err != io.EOF; token, err = decoder.Token() {
		require.NoError(t, err)
		if element, ok := token.(xml.StartElement); ok {
			tag := element.Name.Local
			seen[tag] = true
			for _, attribute := range element.Attr {
				assert.Contains(t, strings.Fields(allowed[tag]), attribute.Name.Local, tag)
			}
		}
	}
	assert.Len(t, seen, len(allowed))
}

func TestPeopleGetNamesInOrderAndProgramsGetThemAsGiven(t *testing.T) {
	names := []string{"c10.go", "C3.go", "c1.go", "c02.go", "c10b.go", "b99999999999999999999.go", "c.go"}
	var r Report
	for _, name := range names {
		r.Results = append(r.Results, passing(name))
	}
	sorted := []string{"b99999999999999999999.go", "c.go", "c1.go", "c02.go", "C3.go", "c10.go", "c10b.go"}
	for format, want := range map[Format][]string{Text: sorted, HTML: sorted, JSON: names, JUnit: names, CSV: names} {
		assert.Regexp(t, "(?s)"+strings.Join(want, ".*"), render(t, r, format, Style{}), format)
	}
}

func TestRerunSurvivesAShell(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("there is no bash on PATH")
	}
	for _, name := range []string{"a.go", "zoë o'neil.go", "$(echo x) `echo y` *; \\ !", "~", "a\nb'\x1b\xff7", "-x.go"} {
		r := Result{Kata: "pool", Submission: name, Seed: 7, Strict: true, StdlibOnly: true}
		assert.Equal(t, plain.Line(r.rerun()), r.rerun())
		out, err := exec.Command(bash, "-c", `kata() { printf '%s|' "$@"; }; `+r.rerun()).Output()
		require.NoError(t, err)
		path := strings.Replace(name, "-x", "./-x", 1)
		assert.Equal(t, "grade|pool|"+path+"|--seed|7|--strict|--stdlib-only|", string(out))
	}
}
