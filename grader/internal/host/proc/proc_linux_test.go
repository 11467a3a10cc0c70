package proc

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"example.com/inflight/grader/report"
)

// The builds of testdata/probe. Without a C compiler there is no racing one.
var staticProbe, racingProbe string

const parentVariable = "PROC_TEST_PARENT_OF"

func TestMain(m *testing.M) {
	if probe := os.Getenv(parentVariable); probe != "" {
		_, err := Run(context.Background(), Spec{Path: probe, Args: []string{"sleep", ""}, Dir: ".", Output: os.Stdout, Confine: true})
		panic(err) // the test kills this process first
	}
	dir, err := os.MkdirTemp("", "probe")
	if err == nil {
		staticProbe, err = buildProbe(dir, "static", "CGO_ENABLED=0")
	}
	if cgo, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); err == nil && string(cgo) == "1\n" {
		racingProbe, err = buildProbe(dir, "racing", "GOFLAGS=-race")
	}
	if err != nil {
		os.RemoveAll(dir)
		panic(err)
	}
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		os.RemoveAll(dir)
		os.Exit(code)
	}))
}

func buildProbe(dir, name, setting string) (string, error) {
	probe := filepath.Join(dir, name)
	build := exec.Command("go", "build", "-ldflags=-s", "-buildvcs=false", "-o", probe, "./testdata/probe")
	build.Env = append(os.Environ(), setting)
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return probe, nil
}

func probeSpec(t testing.TB, program, probe, target string) Spec {
	return Spec{Path: program, Args: []string{probe, target}, Dir: t.TempDir(), Env: []string{"GORACE=atexit_sleep_ms=0"}, Wall: time.Minute}
}

func run(t *testing.T, spec Spec) (Exit, string) {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	require.NoError(t, err)
	defer output.Close()
	spec.Output = output
	exit, runErr := Run(t.Context(), spec)
	printed, err := os.ReadFile(output.Name())
	require.NoError(t, err)
	require.NoError(t, runErr, "%s", printed)
	return exit, string(printed)
}

func TestReportsTheExit(t *testing.T) {
	exit, _ := run(t, probeSpec(t, staticProbe, "exit", "7"))
	assert.Equal(t, 7, exit.Code)
	assert.Equal(t, NoLimit, exit.Exceeded)
	assert.Equal(t, report.Unconfined, exit.Isolation)

	_, err := Run(t.Context(), Spec{Path: filepath.Join(t.TempDir(), "absent")})
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestInheritsNoEnvironment(t *testing.T) {
	for _, confine := range []bool{false, true} {
		spec := probeSpec(t, staticProbe, "environ", "")
		spec.Env, spec.Confine = nil, confine
		_, printed := run(t, spec)
		assert.Equal(t, "[]", printed)
	}
}

func TestLimits(t *testing.T) {
	for probe, want := range map[string]Limit{"spin": CPULimit, "allocate": MemoryLimit, "sleep": WallLimit} {
		spec := probeSpec(t, staticProbe, probe, "")
		spec.Confine = true
		switch want {
		case CPULimit:
			spec.CPU = 100 * time.Millisecond
		case MemoryLimit:
			spec.Memory = 32 << 20
		default:
			spec.Wall = 100 * time.Millisecond
		}
		exit, _ := run(t, spec)
		assert.Equal(t, want, exit.Exceeded, probe)
		assert.Equal(t, -1, exit.Code, probe)
		assert.GreaterOrEqual(t, exit.CPU, spec.CPU, probe)
		assert.GreaterOrEqual(t, exit.PeakMemory, spec.Memory, probe)
	}
}

func TestThreadsEndWithTheMainOne(t *testing.T) {
	exit, _ := run(t, probeSpec(t, staticProbe, "end the main thread", ""))
	assert.Equal(t, NoLimit, exit.Exceeded)
}

func requireGone(t *testing.T, printed string) {
	t.Helper()
	pid, _, _ := strings.Cut(printed, "\n")
	require.Regexp(t, `^\d+$`, pid)
	require.Eventually(t, func() bool {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z ")
	}, 20*time.Second, 5*time.Millisecond)
}

func TestLeavesNoDescendant(t *testing.T) {
	_, printed := run(t, probeSpec(t, staticProbe, "leave a child", "0"))
	requireGone(t, printed)
}

func TestCancelKillsTheGroup(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	printed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(r).ReadString('\n')
		printed <- line
		cancel()
	}()
	spec := probeSpec(t, staticProbe, "leave a child", "60")
	spec.Output = w
	_, err = Run(ctx, spec)
	require.ErrorIs(t, err, context.Canceled)
	requireGone(t, <-printed)
}

func TestDiesWithItsParent(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	parent := exec.Command(self)
	parent.Dir, parent.Env = t.TempDir(), []string{parentVariable + "=" + staticProbe}
	out, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	defer parent.Wait()
	line, readErr := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, parent.Process.Kill())
	require.NoError(t, readErr)
	requireGone(t, line)
}

// BenchmarkStart compares Run under Confine with a bare exec, turn and turn about.
func BenchmarkStart(b *testing.B) {
	spec := probeSpec(b, cmp.Or(racingProbe, staticProbe), "nothing", "")
	spec.Confine = true
	var bare, confined []time.Duration
	for b.Loop() {
		cmd := exec.Command(spec.Path, spec.Args...)
		cmd.Env = spec.Env
		start := time.Now()
		require.NoError(b, cmd.Run())
		bare = append(bare, time.Since(start))

		start = time.Now()
		_, err := Run(b.Context(), spec)
		require.NoError(b, err)
		confined = append(confined, time.Since(start))
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(median(bare), "bare-ms")
	b.ReportMetric(median(confined)-median(bare), "extra-ms")
}
