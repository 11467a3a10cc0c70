package catalog

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// value is where one value of a JSON file stands.
type value struct {
	path string // such as "rules.2.name"
	key  string // empty within a list
	line int
}

// outline lists the values of well-formed JSON, in order. Package json gives no lines of its own.
func outline(data []byte) []value {
	var values []value
	decoder := json.NewDecoder(bytes.NewReader(data))
	var visit func(path, key string)
	visit = func(path, key string) {
		first, _ := decoder.Token()
		values = append(values, value{strings.TrimPrefix(path, "."), key, lineAt(data, decoder.InputOffset())})
		if _, opens := first.(json.Delim); !opens {
			return
		}
		for i := 0; decoder.More(); i++ {
			if first == json.Delim('[') {
				visit(path+"."+strconv.Itoa(i), "")
			} else {
				token, _ := decoder.Token()
				key, _ := token.(string)
				visit(path+"."+key, key)
			}
		}
		_, _ = decoder.Token() // the closing bracket
	}
	visit("", "")
	return values
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:max(offset, 0)], []byte("\n"))
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text in quotes"
	case reflect.Slice:
		return "a list in [ ]"
	}
	return "an object in { }"
}
