package words

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCount(t *testing.T) {
	assert.Equal(t, []string{"0 tasks", "1 task", "2 tasks"}, []string{Count(0, "task"), Count(1, "task"), Count(2, "task")})
}

func TestOrdinal(t *testing.T) {
	for n, want := range map[int]string{1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 10: "10th", 11: "11th", 13: "13th", 22: "22nd", 101: "101st", 112: "112th"} {
		assert.Equal(t, want, Ordinal(n))
	}
}

func TestErrorIsOneShortLine(t *testing.T) {
	assert.Equal(t, `the error "a\n\tb"`, Error(errors.New("a\n\tb")))
	assert.Equal(t, `the error "`+strings.Repeat("x", 40)+`"`, Error(errors.New(strings.Repeat("x", 500))))
}

func TestTable(t *testing.T) {
	got := Table([][]string{{"wanted", "seen", ""}, {"1µs", "400ms", "←"}})
	assert.Equal(t, []string{"wanted   seen", "1µs      400ms   ←"}, got)
}
