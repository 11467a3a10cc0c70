package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/inflight/grader/internal/baton"
)

// patched returns a go command, and flags for it, that build on the patched runtime while scratch lasts.
//
// Go allows no overlay within its module cache, and the toolchains that it downloads lie there.
// So the go command gets an empty module cache, and is told where the libraries are.
// That takes no link and no copy, and works alike on every toolchain.
func (tc toolchain) patched(ctx context.Context, scratch string) (_ toolchain, flags []string, err error) {
	overlay, err := tc.writeOverlay(scratch)
	if err != nil {
		return toolchain{}, nil, err
	}
	modFile, err := tc.writeModFile(ctx, scratch)
	if err != nil {
		return toolchain{}, nil, err
	}
	tc.env = slices.Concat(tc.env, []string{"GOMODCACHE=" + filepath.Join(scratch, "modules"), "GOPROXY=off"})
	return tc, []string{"-overlay", overlay, "-modfile", modFile}, nil
}

// writeOverlay writes the patched runtime's files, and returns the file that lists them.
func (tc toolchain) writeOverlay(dir string) (string, error) {
	files, err := baton.Patch(os.DirFS(tc.settings.GOROOT))
	if _, misfit := errors.AsType[*baton.Misfit](err); misfit || errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w %s: %w", errMisfit, tc.settings.GOVERSION, err)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read Go's runtime in %s: %w; %s", tc.settings.GOROOT, err, installGo)
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name, text := range files {
		patched := filepath.Join(dir, filepath.FromSlash(name))
		overlay.Replace[filepath.Join(tc.settings.GOROOT, filepath.FromSlash(name))] = patched
		if err := writeWhole(patched, text); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return name, writeWhole(name, data)
}
