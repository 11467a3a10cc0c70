//go:build linux

package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/inflight/grader/report"
)

var pileSize = flag.Int("pile", 300, "how many submissions BenchmarkBatch grades")

// BenchmarkBatch grades one pile on two cores and pinned to one, and a tenth of
// it on two. It reports speedup, the ratio of the rates, which should be at least
// 1.6, and memory-ratio, the grader's peak for the pile over that for the tenth.
func BenchmarkBatch(b *testing.B) {
	cores := allowedCores(b)
	if len(cores) < 2 {
		b.Skip("needs two cores")
	}
	binary := buildKata(b)
	pile, tenth := mixedPile(b, *pileSize), mixedPile(b, max(*pileSize/10, 1))
	// Cold builds, of the suite and of what the submissions import, would count against the first run.
	gradePile(b, binary, mixedPile(b, min(*pileSize, len(poolMix(b)))), cores[:2])

	for b.Loop() {
		few := gradePile(b, binary, tenth, cores[:2])
		two := gradePile(b, binary, pile, cores[:2])
		one := gradePile(b, binary, pile, cores[:1])
		require.Len(b, two.verdicts, *pileSize)
		assert.Equal(b, one.verdicts, two.verdicts)

		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(*pileSize)/one.took.Seconds(), "graded/s-1-core")
		b.ReportMetric(float64(*pileSize)/two.took.Seconds(), "graded/s-2-cores")
		b.ReportMetric(one.took.Seconds()/two.took.Seconds(), "speedup")
		b.ReportMetric(few.peakMB, "MB-tenth")
		b.ReportMetric(two.peakMB, "MB-pile")
		b.ReportMetric(two.peakMB/few.peakMB, "memory-ratio")
	}
}

// buildKata builds the command itself, as a test's binary carries more and would use more memory.
func buildKata(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "kata")
	out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput()
	require.NoError(b, err, "%s", out)
	return binary
}

func allowedCores(b *testing.B) (cores []int) {
	var set unix.CPUSet
	require.NoError(b, unix.SchedGetaffinity(0, &set))
	for core := 0; len(cores) < set.Count(); core++ {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
}

// poolMix is every pool specimen, with right, wrong and invalid ones spread throughout.
func poolMix(b *testing.B) (sources [][]byte) {
	read := func(kind string) (texts [][]byte) {
		paths, err := filepath.Glob(filepath.Join("..", "..", "solutions", "pool", "testdata", kind, "*.go"))
		require.NoError(b, err)
		require.NotEmpty(b, paths)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(b, err)
			texts = append(texts, text)
		}
		return texts
	}
	right := read("right")
	invalid := []string{
		"package pool\n\nfunc Run() { wait() }\n", "package pool\n\nfunc Run() {}\n", "export function run() {}\n",
	}
	for i, wrong := range read("wrong") {
		if i%2 == 0 {
			sources = append(sources, right[i/2%len(right)])
		}
		sources = append(sources, wrong)
		if i%8 == 1 {
			sources = append(sources, []byte(invalid[i/8%len(invalid)]))
		}
	}
	return sources
}

// mixedPile writes n submissions, no two alike, so that no cache could stand in for grading.
func mixedPile(b *testing.B, n int) string {
	dir, mix := b.TempDir(), poolMix(b)
	for i := range n {
		text := fmt.Appendf(nil, "%s\nconst submission = %d\n", mix[i%len(mix)], i)
		require.NoError(b, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%03d.go", i)), text, 0o666))
	}
	return dir
}

type pileRun struct {
	took     time.Duration
	peakMB   float64
	verdicts map[string]report.Verdict
}

func gradePile(b *testing.B, binary, dir string, cores []int) pileRun {
	var set unix.CPUSet
	for _, core := range cores {
		set.Set(core)
	}
	cmd := exec.CommandContext(b.Context(), binary, "grade", "pool", "--each", dir, "--format", "json", "--trust")
	var out bytes.Buffer
	cmd.Stdout = &out
	start := time.Now()
	require.NoError(b, startAfter(func() error { return unix.SchedSetaffinity(0, &set) }, cmd))
	peak := peakMegabytes(cmd.Process.Pid)
	_ = cmd.Wait() // a mixed pile exits 1

	run := pileRun{took: time.Since(start), peakMB: <-peak, verdicts: map[string]report.Verdict{}}
	for _, result := range decodeResults(b, out.Bytes()) {
		require.NotEqual(b, report.Error, result.Verdict, result.Message)
		run.verdicts[result.Submission] = result.Verdict
	}
	return run
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMegabytes follows a process to its end. The figure from wait would be that of its largest child, the linker.
func peakMegabytes(pid int) <-chan float64 {
	peak := make(chan float64, 1)
	go func() {
		for kilobytes := 0; ; time.Sleep(10 * time.Millisecond) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			match := highWaterMark.FindSubmatch(status)
			if match == nil {
				peak <- float64(kilobytes) / 1024
				return
			}
			kilobytes, _ = strconv.Atoi(string(match[1]))
		}
	}()
	return peak
}
