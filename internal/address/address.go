// Package address finds what a submission's PATH means on disk.
package address

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Stdin is the PATH that stands for standard input.
const Stdin = "-"

// Split returns the file or folder that an address names. For one that goes on into an archive, such as
// inbox.zip/ann, it returns the archive, and the rest with slashes. An address may be a file:// URL.
func Split(address string) (onDisk, within string) {
	whole := fromURL(address)
	if _, err := os.Lstat(whole); err == nil {
		return whole, ""
	}
	for dir := filepath.Clean(whole); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() {
			return dir, within
		} else if err == nil {
			break
		}
		within = path.Join(filepath.Base(dir), within)
	}
	return whole, ""
}

// fromURL reads a file:// URL as git does: escapes are undone, and ? and # are part of the name.
func fromURL(address string) string {
	name, ok := strings.CutPrefix(address, "file://")
	if !ok {
		return address
	}
	if rest, ok := strings.CutPrefix(name, "localhost/"); ok {
		name = "/" + rest
	}
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if drive := strings.TrimPrefix(name, "/"); filepath.VolumeName(drive) != "" {
		name = drive // file:///C:/ann on Windows
	}
	return filepath.FromSlash(name)
}

// IsRemote reports whether an address is the URL of something on another machine.
func IsRemote(address string) bool {
	return strings.Contains(address, "://") && !strings.HasPrefix(address, "file://") ||
		strings.HasPrefix(address, "git@")
}
