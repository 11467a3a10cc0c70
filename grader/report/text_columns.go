package report

import "strings"

const (
	guide      = "│"
	guideWidth = 2  // with the space after it
	leastStep  = 4  // from one column to the next; any less and they cannot be told apart
	leastCell  = 34 // the room that a cell may claim even if the names must then take more lines
	mostHeads  = 4  // lines of names
)

// columnStarts places each goroutine's guide within room. The columns are as
// wide as their cells if they can be, and else narrow until every cell fits by
// running on over those to its right. It returns nil if there are too many.
func (g grid) columnStarts(room int) []int {
	n := len(g.Goroutines)
	if (n-1)*leastStep > room {
		return nil
	}
	names, cells := make([]int, n), make([]int, n)
	for i, name := range g.Goroutines {
		names[i] = guideWidth + columns(name)
	}
	for _, row := range g.Rows {
		cells[row.Column] = max(cells[row.Column], guideWidth+row.width())
	}
	place := func(step func(i int) int, mostCell int) []int {
		starts, x := make([]int, n), 0
		for i := range n {
			if x+max(names[i], min(cells[i], mostCell)) > room {
				return nil
			}
			starts[i], x = x, x+step(i)
		}
		return starts
	}
	// First keep every name on one line, shortening the longest cells if need be.
	for mostCell := room; mostCell >= leastCell; mostCell-- {
		for most := mostCell + 1; most > 0; most-- {
			step := func(i int) int { return max(names[i]+1, min(cells[i]+1, most), leastStep) }
			if starts := place(step, mostCell); starts != nil {
				return starts
			}
		}
	}
	for most := room; most >= leastStep; most-- {
		starts := place(func(i int) int { return max(min(names[i]+1, most), leastStep) }, leastCell)
		if starts != nil && len(g.headLines(starts)) <= mostHeads {
			return starts
		}
	}
	return nil
}

// headLines lists the columns whose names go on each line of the heading. A
// name goes on the first line where no earlier one has run over its column.
func (g grid) headLines(starts []int) [][]int {
	var lines [][]int
	var ends []int
	for column, name := range g.Goroutines {
		i := 0
		for i < len(lines) && ends[i] >= starts[column] {
			i++
		}
		if i == len(lines) {
			lines, ends = append(lines, nil), append(ends, 0)
		}
		lines[i], ends[i] = append(lines[i], column), starts[column]+guideWidth+columns(name)
	}
	return lines
}

// across draws one line of the columns: the painted cells, and the guides that none of them covers.
func (s Style) across(starts []int, cells map[int]string) string {
	var line strings.Builder
	used := 0
	for column, x := range starts {
		if column > 0 && used >= x {
			continue
		}
		cell, filled := cells[column]
		if !filled {
			cell = s.paint(dim, guide)
		}
		line.WriteString(spaces(x-used) + cell)
		used = x + columns(cell)
	}
	return line.String()
}
