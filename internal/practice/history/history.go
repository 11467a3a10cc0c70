// Package history keeps a learner's record: one append-only file of JSON lines.
package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// File is a history file, which need not exist yet. Any number of processes may use it at once.
type File struct {
	Path string
}

// In returns the history kept in a workspace's state folder.
func In(stateDir string) File { return File{Path: filepath.Join(stateDir, "history.jsonl")} }

// lockPath is a file apart, since Windows lets a locked file be written only through the handle that locked it.
func (f File) lockPath() string { return f.Path + ".lock" }

// Damage is a line that could not be read.
type Damage struct {
	Line   int
	Reason string
}

// ErrNewer means that a later version of kata wrote to the history.
var ErrNewer = errors.New("written in a newer format")

// Read returns the records in the order of writing, and the lines that it skipped.
func (f File) Read() ([]Record, []Damage, error) {
	// The lock keeps a line that is being written from being taken for damage. Its file comes with the first write.
	lock := flock.New(f.lockPath(), flock.SetFlag(os.O_RDONLY))
	if err := lock.RLock(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("cannot read the history: %w", err)
	}
	defer lock.Close()
	data, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the history: %w", err)
	}
	records, damage, err := parse(data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return records, damage, nil
}

func parse(data []byte) (records []Record, damage []Damage, err error) {
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		record, err := parseLine(line)
		switch {
		case errors.Is(err, ErrNewer):
			return nil, nil, fmt.Errorf("line %d is %w", number, err)
		case err != nil:
			damage = append(damage, Damage{Line: number, Reason: err.Error()})
		default:
			records = append(records, record)
		}
	}
	return records, damage, nil
}

func parseLine(line []byte) (Record, error) {
	// The version is read alone, because a newer format may give the other fields other types.
	var stamp struct {
		Version int `json:"v"`
	}
	if json.Unmarshal(line, &stamp) == nil && stamp.Version > Version {
		return Record{}, fmt.Errorf("%w (version %d; this kata reads version %d). Update kata; the file is unchanged",
			ErrNewer, stamp.Version, Version)
	}
	var record Record
	if json.Unmarshal(line, &record) != nil {
		return Record{}, errors.New("it is not a whole record")
	}
	return record, record.validate()
}

// Append adds a record and syncs it to disk. It fills in the version, and the time if that is unset.
func (f File) Append(record Record) error {
	record.Version = Version
	if record.At.IsZero() {
		record.At = time.Now()
	}
	record.At = record.At.Truncate(time.Second)
	if err := f.append(record); err != nil {
		return fmt.Errorf("cannot add to the history: %w", err)
	}
	return nil
}

func (f File) append(record Record) (err error) {
	if err := record.validate(); err != nil {
		return err
	}
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(f.Path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	lock := flock.New(f.lockPath(), flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	torn, err := endsMidLine(file)
	if err != nil {
		return err
	}
	if torn {
		line = append([]byte{'\n'}, line...)
	}
	if _, err := file.Write(append(line, '\n')); err != nil {
		return err
	}
	return file.Sync()
}

// endsMidLine detects a write that a kill or a full disk cut short.
func endsMidLine(file *os.File) (bool, error) {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false, err
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return last[0] != '\n', err
}
