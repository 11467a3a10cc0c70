package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"unicode"

	"example.com/inflight/internal/plain"
)

// UnmarshalJSON also reads a report that was written before there were scores. Its passes get 100, and its
// failures keep 0 with no Scoring, since their scores cannot be worked out afterwards.
func (r *Report) UnmarshalJSON(data []byte) error {
	type fields Report // without this method
	err := json.Unmarshal(data, (*fields)(r))
	for i := range r.Results {
		if r.Results[i].Verdict == Pass {
			r.Results[i].Score = 100
		}
	}
	return err
}

func (r Report) writeJSON(w io.Writer) error {
	// Scripts loop over results and checks, so neither is ever null.
	r.Results = append([]Result{}, r.Results...)
	for i := range r.Results {
		if r.Results[i].Checks == nil {
			r.Results[i].Checks = []Check{}
		}
	}
	return writeJSON(w, r)
}

func writeJSON[T Report | gradescopeResults](w io.Writer, document T) error {
	data, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	// JSON is often read in a terminal, and the encoder leaves DEL, C1 and bidi
	// controls raw. They occur only in strings, where an escape loses nothing.
	out := bufio.NewWriter(w)
	for _, c := range string(data) {
		if c >= unicode.MaxASCII && plain.Unsafe(c) {
			fmt.Fprintf(out, `\u%04x`, c)
		} else {
			out.WriteRune(c)
		}
	}
	out.WriteByte('\n')
	return out.Flush()
}
