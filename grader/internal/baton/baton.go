// Package baton patches the Go runtime, for a child's build alone, so that a
// scheduler outside the runtime decides everything that Go leaves to chance.
//
// One goroutine of a run holds a baton, and gives it up only by blocking,
// ending or being pre-empted on purpose. The patch is mechanism only: package
// sched makes the choices, through the functions of package hooks.
package baton

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed runtime/*.txt hooks/hooks.go
var sources embed.FS

// insertion puts text around an anchor, which must occur exactly once in a file of the runtime.
// It adds no line, so that the runtime's own line numbers stay true.
type insertion struct{ file, before, anchor, after string }

const blinded = "if batonShared != 0 { return }"

var insertions = []insertion{
	// Who runs next.
	{file: "runtime2.go", before: "baton Goroutine; ", anchor: "gcAssistBytes int64"},
	{file: "synctest.go", before: "baton.bubble = bubble; ", anchor: "bubble.now = synctestBaseTime"},
	{file: "synctest.go", anchor: "changegstatus(gp *g, oldval, newval uint32) {", after: "batonStatus(gp, oldval, newval)"},
	{file: "proc.go", anchor: "func runqput(pp *p, gp *g, next bool) {", after: "if batonPut(gp) { return }"},
	{file: "proc.go", before: "if gp := batonNext(); gp != nil { return gp, false, false }", anchor: "// Poll network.\n"},
	// Which case of a select wins, and which of two tied timers fires first.
	{file: "select.go", before: "batonSelect(scases, pollorder, nsends)",
		anchor: "// pass 1 - look for something already waiting"},
	{file: "time.go", before: "batonArm(t, when); ", anchor: "t.period = period\n"},
	{file: "time.go", before: "if !baton.running { ", anchor: "t.rand = cheaprand()", after: " }"},
	{file: "time.go", anchor: "func timeSleep(ns int64) {", after: "batonSleep(ns)"},
	// The order of maps, and math/rand. Goroutine 1 initialises the packages.
	{file: "rand.go", before: "*seed = [32]byte{}; ", anchor: "globalRand.state.Init(*seed)"},
	{file: "rand.go", anchor: "func rand() uint64 {",
		after: "if gp := getg(); gp.bubble != nil || gp.goid == 1 { return batonRandom(&gp.baton.Random) }"},
	// There is one processor, whatever the solution asks for, and however many the machine has.
	{file: "debug.go", anchor: "func GOMAXPROCS(n int) int {", after: "if batonHooks.Next != nil { n = 0 }"},
	{file: "debug.go", anchor: "func SetDefaultGOMAXPROCS() {", after: "if batonHooks.Next != nil { return }"},
	{file: "debug.go", anchor: "func NumCPU() int {", after: "if batonHooks.Next != nil { return 1 }"},
	// A mutex turns fair by the clock, and a collection empties the pools.
	{file: "sema.go", anchor: "func internal_sync_nanotime() int64 {",
		after: "if b := getg().bubble; b != nil { return b.now }"},
	{file: "mgc.go", before: "if !baton.running { ", anchor: "poolcleanup()", after: " }"},
	// What a blinded race detector is spared.
	{file: "race.go", anchor: "func racemalloc(p unsafe.Pointer, sz uintptr) {", after: blinded},
	{file: "race.go", anchor: "func racefree(p unsafe.Pointer, sz uintptr) {", after: blinded},
	{file: "race.go", anchor: "func raceacquireg(gp *g, addr unsafe.Pointer) {", after: blinded},
	{file: "race.go", anchor: "func racereleaseg(gp *g, addr unsafe.Pointer) {", after: blinded},
	{file: "race.go", anchor: "func racereleaseacquireg(gp *g, addr unsafe.Pointer) {", after: blinded},
	{file: "race.go", anchor: "func racereleasemergeg(gp *g, addr unsafe.Pointer) {", after: blinded},
	{file: "proc.go", before: "if !batonShareRace(newg) { ", anchor: "newg.racectx = racegostart(callerpc)", after: " }"},
	{file: "race.go", anchor: "func racegoend() {", after: "if getg().racectx == batonShared { return }"},
	// A child lives for a moment, and would spend a quarter of it taking small pages of new memory.
	// The runtime's own call for huge ones does nothing under confinement, as it cannot read their size.
	{file: "mem_linux.go", before: "madvise(v, n, _MADV_HUGEPAGE); ", anchor: "if debug.disablethp != 0 {"},
	// Nearly every goroutine would grow its stack to this size, by copying it twice.
	{file: "proc.go", before: "const stackMin = batonStack; ", anchor: "newg = malg(stackMin)"},
	// Accidents are reported while the run can still be read.
	{file: "panic.go", before: "if batonMayReport() { batonHooks.Panicked(p.arg) }; ", anchor: "preprintpanics(&p)"},
	{file: "panic.go", anchor: "func fatal(s string) {", after: "if batonMayReport() { batonHooks.Fatal(s) }"},
	{file: "proc.go", anchor: "func os_beforeExit(exitCode int) {",
		after: "if batonMayReport() { batonHooks.Exited(exitCode) }"},
}

// Misfit is the error for a Go whose runtime the patch does not know.
type Misfit struct{ File, Anchor string }

func (m *Misfit) Error() string {
	return fmt.Sprintf("its runtime/%s does not have %q exactly once", m.File, strings.TrimSpace(m.Anchor))
}

// Patch returns the new and changed files of a GOROOT, by their slash paths within it.
func Patch(goroot fs.FS) (map[string][]byte, error) {
	const dir = "src/runtime/"
	files := map[string][]byte{}
	for _, in := range insertions {
		text, known := files[dir+in.file]
		if !known {
			var err error
			if text, err = fs.ReadFile(goroot, dir+in.file); err != nil {
				return nil, err
			}
		}
		if bytes.Count(text, []byte(in.anchor)) != 1 {
			return nil, &Misfit{File: in.file, Anchor: in.anchor}
		}
		files[dir+in.file] = bytes.Replace(text, []byte(in.anchor), []byte(in.before+in.anchor+in.after), 1)
	}

	// Embedded files cannot fail to be read.
	added, _ := fs.Glob(sources, "runtime/*.txt")
	for _, name := range added {
		files[dir+strings.TrimSuffix(path.Base(name), ".txt")], _ = sources.ReadFile(name)
	}
	types, _ := sources.ReadFile("hooks/hooks.go")
	files[dir+"baton_hooks.go"] = bytes.Replace(types, []byte("package hooks"), []byte("package runtime"), 1)
	return files, nil
}
