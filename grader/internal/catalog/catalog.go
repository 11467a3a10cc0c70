// Package catalog lists the katas, from the kata.json beside each suite.
package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
)

// Kata is what the parent knows of a kata without building its suite.
type Kata struct {
	Name    string `json:"-"`
	Title   string `json:"title"`
	Order   int    `json:"order"`
	Minutes int    `json:"minutes"`
	Entry   string `json:"entry"` // the exported name that marks a solution
	Rules   []Rule `json:"rules"`
	Files   fs.FS  `json:"-"` // the kata's folder
	Shared  fs.FS  `json:"-"` // the folder that holds it
}

// Rule is one rule of a kata's contract.
type Rule struct {
	Name    string `json:"name"`
	Stretch bool   `json:"stretch"`
	Ask     string `json:"ask"`
}

// Load reads the katas in learning order from the folder of solutions.
func Load(sources fs.FS) ([]Kata, error) {
	manifests, err := fs.Glob(sources, "*/kata.json")
	if err != nil {
		return nil, err
	}
	katas := make([]Kata, len(manifests))
	for i, name := range manifests {
		data, err := fs.ReadFile(sources, name)
		if err == nil {
			err = json.Unmarshal(data, &katas[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		katas[i].Name = path.Dir(name)
		katas[i].Shared = sources
		if katas[i].Files, err = fs.Sub(sources, katas[i].Name); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(katas, func(a, b Kata) int { return cmp.Compare(a.Order, b.Order) })
	return katas, nil
}
