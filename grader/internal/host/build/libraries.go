package build

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// libraries lists the modules that the child's go.mod requires, each as path@version.
func libraries() []string {
	var modules []string
	for line := range strings.Lines(string(childMod)) {
		if strings.HasPrefix(line, "\t") {
			modules = append(modules, strings.Join(strings.Fields(line), "@"))
		}
	}
	return modules
}

// writeModFile unpacks the libraries into dir, and writes a go.mod that names their folders.
func (tc toolchain) writeModFile(ctx context.Context, dir string) (string, error) {
	modFile, err := os.ReadFile(filepath.Join(tc.dir, "go.mod"))
	if err != nil {
		return "", err
	}
	unpacked := filepath.Join(dir, "libraries")
	for _, module := range libraries() {
		files, err := tc.library(ctx, module)
		if err != nil {
			return "", err
		}
		if err := os.CopyFS(unpacked, files); err != nil {
			return "", err
		}
		modulePath, _, _ := strings.Cut(module, "@")
		modFile = fmt.Appendf(modFile, "replace %s => %q\n", modulePath, filepath.Join(unpacked, module))
	}
	name := filepath.Join(dir, "go.mod")
	return name, writeWhole(name, modFile)
}

// library returns a module's zip. The grader keeps its own copy, so that it needs neither the network
// nor Go's module cache again.
func (tc toolchain) library(ctx context.Context, module string) (*zip.Reader, error) {
	if files, err := zipAt(tc.keptLibrary(module)); err == nil {
		return files, nil
	}
	var download struct{ Zip, Error string }
	out, err := tc.goRun(ctx, "mod", "download", "-json", module) // this checks it against go.sum
	if json.Unmarshal(out, &download) != nil || err != nil {
		return nil, cannotDownload(module, download.Error, err)
	}
	data, err := os.ReadFile(download.Zip)
	if err != nil {
		return nil, err
	}
	_ = writeWhole(tc.keptLibrary(module), data) // a cache that is read-only costs only the same work again
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

func (tc toolchain) keptLibrary(module string) string {
	return filepath.Join(tc.sharedDir(), path.Base(module)+".zip")
}

// keepLibraries fails unless the grader's cache ends up with its own copy of each.
func (tc toolchain) keepLibraries(ctx context.Context) error {
	for _, module := range libraries() {
		if _, err := tc.library(ctx, module); err != nil {
			return err
		}
		if _, err := zipAt(tc.keptLibrary(module)); err != nil {
			return cannotWriteCache(err)
		}
	}
	return nil
}

func zipAt(name string) (*zip.Reader, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

// cannotDownload words a failure, of which reason is the go command's own account, if it gave one.
func cannotDownload(module, reason string, err error) error {
	if reason == "" {
		reason = fmt.Sprint(err)
	}
	fix := "connect to the network, or check GOPROXY"
	for _, local := range []string{"permission denied", "read-only", "no space left", "not a directory"} {
		if strings.Contains(reason, local) {
			fix = "set GOMODCACHE to a folder that can be written"
		}
	}
	return fmt.Errorf("the first grading downloads %s, and that failed (%s); %s", module, reason, fix)
}
