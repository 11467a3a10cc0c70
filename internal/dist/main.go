// Command dist builds the kata command for each system, and packs it with the manual. It runs in the checkout.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"
	"time"
)

const allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

// plainVersion is safe in a file's name and in the linker's flags.
var plainVersion = regexp.MustCompile(`^\w[\w.+-]*$`)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "what kata --version is to say; by default, what git describe does")
	targets := flag.String("targets", allTargets, "the systems to build for")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	if err := run(*version, strings.Fields(*targets), *out); err != nil {
		log.Fatal("dist: ", err)
	}
}

func run(version string, targets []string, out string) error {
	if version == "" {
		described, _ := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output() // checked below
		version = strings.TrimSpace(string(described))
	}
	if !plainVersion.MatchString(version) {
		return fmt.Errorf("%q is no version; give one, as in: make dist VERSION=v1.2.0", version)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		name, archive, err := release(version, system, arch)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// release returns one system's archive, which has one folder at its top.
func release(version, system, arch string) (name string, archive []byte, err error) {
	program, err := compile(version, system, arch)
	if err != nil {
		return "", nil, err
	}
	top := fmt.Sprintf("kata_%s_%s_%s", version, system, arch)
	// A fixed time lets the same source give the same bytes.
	made := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	files := fstest.MapFS{
		top:           {Mode: fs.ModeDir | 0o755, ModTime: made},
		top + "/docs": {Mode: fs.ModeDir | 0o755, ModTime: made},
	}
	pages, _ := fs.Glob(os.DirFS("."), "docs/*.md") // the pattern is well formed
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			return "", nil, err
		}
		files[path.Join(top, page)] = &fstest.MapFile{Data: text, Mode: 0o644, ModTime: made}
	}
	command := &fstest.MapFile{Data: program, Mode: 0o755, ModTime: made}

	var packed bytes.Buffer
	if system == "windows" {
		files[top+"/kata.exe"] = command
		w := zip.NewWriter(&packed)
		err = errors.Join(w.AddFS(files), w.Close())
		return top + ".zip", packed.Bytes(), err
	}
	files[top+"/kata"] = command
	compressed := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressed)
	err = errors.Join(w.AddFS(files), w.Close(), compressed.Close())
	return top + ".tar.gz", packed.Bytes(), err
}

func compile(version, system, arch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "inflight-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "kata")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X main.release="+version,
		"-o", program, "./cmd/kata")
	// Without cgo it needs no C library of any particular age.
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}
