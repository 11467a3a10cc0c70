package engine

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
)

// The errors of a replay token; see package grader.
var (
	ErrBadToken   = errors.New("that is not a replay token")
	ErrStaleToken = errors.New("too much has changed for this replay token")
)

const tokenFormat = 1

// token names one run of a solution, and the rule that it broke.
type token struct {
	// These are places in the kata's list. They differ when two uses at once break isolated, by breaking another rule.
	rule, foundAs int
	checksum      uint16
	// trial's deviations hold the fingerprints of their points, which unlike numbers survive an edit elsewhere.
	trial wire.Trial
}

func (p *Program) tokenFor(rule int, f finding) token {
	t := token{rule: rule, checksum: f.Checksum, trial: wire.Trial{Case: wire.Case{Source: wire.Teaching}}}
	t.foundAs = max(0, slices.IndexFunc(p.kata.Rules, func(r catalog.Rule) bool { return r.Name == f.Rule }))
	if f.Trial != nil {
		t.trial = *f.Trial
	}
	deviations := slices.Clone(t.trial.Schedule.Deviations)
	for i, d := range deviations {
		if point, ok := p.point(d.Point); ok {
			deviations[i].Point = point.Fingerprint
		}
	}
	t.trial.Schedule.Deviations = deviations
	return t
}

// format ends with a checksum that covers the kata's name, so that a typing slip or the wrong kata is noticed.
func (t token) format(kata catalog.Kata) string {
	header := []byte{tokenFormat, byte(t.rule), byte(t.foundAs)}
	data := t.trial.Encode(binary.BigEndian.AppendUint16(header, t.checksum))
	data = binary.BigEndian.AppendUint16(data, wire.Checksum(kata.Name+string(data)))
	return base64.RawURLEncoding.EncodeToString(data)
}

func parseToken(kata catalog.Kata, text string) (token, error) {
	const head, tail = 5, 2
	bad := fmt.Errorf("%w of %s; copy it whole from a report on that kata", ErrBadToken, kata.Name)
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimSpace(text))
	if err != nil || len(data) < head+tail {
		return token{}, bad
	}
	data, sum := data[:len(data)-tail], binary.BigEndian.Uint16(data[len(data)-tail:])
	if sum != wire.Checksum(kata.Name+string(data)) {
		return token{}, bad
	}
	trial, rest, ok := wire.DecodeTrial(data[head:])
	if data[0] != tokenFormat || !ok || len(rest) > 0 || int(max(data[1], data[2])) >= len(kata.Rules) {
		return token{}, fmt.Errorf("%w: it comes from another version of the grader", ErrStaleToken)
	}
	checksum := binary.BigEndian.Uint16(data[3:])
	return token{rule: int(data[1]), foundAs: int(data[2]), checksum: checksum, trial: trial}, nil
}

// locate turns a token's fingerprints into this program's points. It drops the deviations whose lines have gone.
func (p *Program) locate(trial wire.Trial) (_ wire.Trial, whole bool) {
	var found []wire.Deviation
	for _, d := range trial.Schedule.Deviations {
		if fingerprint := d.Point; fingerprint != wire.NoPoint {
			d.Point = slices.IndexFunc(p.child.Points, func(at rewrite.Point) bool {
				return at.Fingerprint == fingerprint
			})
			if d.Point < 0 {
				continue
			}
		}
		found = append(found, d)
	}
	whole = len(found) == len(trial.Schedule.Deviations)
	trial.Schedule.Deviations = found
	return trial, whole
}

// pausesLocally recognises a trial from a build with no race detector; see wire.Request.EveryLine.
func (p *Program) pausesLocally(trial wire.Trial) bool {
	return slices.ContainsFunc(trial.Schedule.Deviations, func(d wire.Deviation) bool {
		point, ok := p.point(d.Point)
		return ok && d.Choice == wire.AtPoint && point.Effect == wire.Local
	})
}
