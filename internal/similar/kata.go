package similar

import (
	"io/fs"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

// Sources gives a kata's stub, and the solutions that kata solution prints.
// An error is a fault in a private kata's specimens, and leaves the stub and the reference good to use.
func Sources(kata grader.Kata) (stub report.File, published []Published, err error) {
	file := func(source []byte) report.File { return report.File{Name: kata.Name + ".go", Text: string(source)} }
	source, _ := fs.ReadFile(kata.Stub, kata.Name+".go") // it was there when the kata was opened
	published = []Published{{"reference", file(kata.Reference())}}
	designs, err := kata.Designs()
	for _, design := range designs {
		published = append(published, Published{design.Name, file(design.Source)})
	}
	return file(source), published, err
}
