// Package gradescope makes an autograder for Gradescope: a zip with setup.sh and run_autograder at its top.
package gradescope

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"embed"
	"errors"
	"io/fs"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing/fstest"

	"example.com/inflight/grader"
)

// Zip is the name of the file to upload.
const Zip = "autograder.zip"

// Notice goes with every autograder.
const Notice = "This is not for students' eyes: it holds the suite, and a kata command that prints the built-in " +
	"solutions. Upload " + Zip + " to Gradescope, and make the students' copy without --gradescope."

//go:embed scripts
var scripts embed.FS

// ErrWrongProgram means that the program given is not one that Gradescope could run.
var ErrWrongProgram = errors.New("is not a kata command built for linux/amd64, which Gradescope runs")

// Files returns an autograder's files, and among them a zip of all the others. Program is the kata command.
func Files(kata grader.Kata, program []byte) (fstest.MapFS, error) {
	if !isLinuxKata(program) {
		return nil, ErrWrongProgram
	}
	files := fstest.MapFS{
		"kata":                 {Data: program, Mode: 0o755},
		"NOT-FOR-STUDENTS.txt": {Data: []byte(Notice + "\n"), Mode: 0o644},
	}
	arg := kata.Name
	if kata.Private() {
		arg = "source/private"
		for name, data := range kata.WithoutAnswers() {
			files[path.Join("private", name)] = &fstest.MapFile{Data: data, Mode: 0o644}
		}
	}
	goVersion, _, _ := strings.Cut(strings.Fields(runtime.Version())[0], "-") // an experiment may follow
	// A checkout on Windows may have given the scripts line ends that Bash cannot read.
	fill := strings.NewReplacer("@KATA@", arg, "@GO@", goVersion, "\r\n", "\n")
	for _, name := range []string{"setup.sh", "run_autograder", "settings.sh"} {
		text, _ := fs.ReadFile(scripts, "scripts/"+name) // it is embedded
		files[name] = &fstest.MapFile{Data: []byte(fill.Replace(string(text))), Mode: 0o755}
	}

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(files), archive.Close()); err != nil {
		return nil, err
	}
	files[Zip] = &fstest.MapFile{Data: packed.Bytes(), Mode: 0o644}
	return files, nil
}

func isLinuxKata(program []byte) bool {
	info, err := buildinfo.Read(bytes.NewReader(program))
	return err == nil && strings.HasPrefix(info.Path, "example.com/inflight/cmd/kata") &&
		slices.Contains(info.Settings, debug.BuildSetting{Key: "GOOS", Value: "linux"}) &&
		slices.Contains(info.Settings, debug.BuildSetting{Key: "GOARCH", Value: "amd64"})
}
