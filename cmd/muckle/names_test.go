package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var addNames = flag.Bool("add-names", false, "append the names that testdata/names lacks")

// Each list in testdata/names has lines of NAME = MEANING. A probe asks the running program what each of its names means.
func TestReleasedNamesKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	for list, probe := range map[string]func(*testing.T, names){
		"flags": probeFlags, "settings": probeSettings, "commands": probeCommands, "packages": probePackages, "lua": probeLua, "network": probeNetwork,
	} {
		t.Run(list, func(t *testing.T) {
			found := names{}
			probe(t, found)
			found.compare(t, "testdata/names/"+list+".txt")
		})
	}
}

// names holds the meanings that were seen for each name. A field that may be a number or a string has two.
type names map[string][]string

func (n names) note(name, meaning string) {
	if !slices.Contains(n[name], meaning) {
		n[name] = append(n[name], meaning)
	}
}

func (n names) meaning(name string) string {
	return strings.Join(slices.Sorted(slices.Values(n[name])), " or ")
}

// noteJSON notes the type of a value and of each field in it.
func (n names) noteJSON(t *testing.T, name string, encoded []byte) {
	t.Helper()
	var value any
	if err := json.Unmarshal(encoded, &value); err != nil {
		t.Fatalf("%s: %v in %q", name, err, encoded)
	}
	n.noteValue(name, " ", value)
}

func (n names) noteValue(name, beforeField string, value any) {
	switch value := value.(type) {
	case map[string]any:
		n.note(name, "object")
		for field, inner := range value {
			n.noteValue(name+beforeField+field, ".", inner)
		}
	case []any:
		n.note(name, "array")
		for _, item := range value {
			n.noteValue(name+"[]", ".", item)
		}
	case float64:
		n.note(name, "number")
	case nil:
		n.note(name, "null")
	default:
		n.note(name, fmt.Sprintf("%T", value))
	}
}

// compare holds what was found against a list. It may append to the list, but never changes a line of it.
func (n names) compare(t *testing.T, path string) {
	list, unlisted := string(readFile(t, path)), maps.Clone(n)
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, meaning, _ := strings.Cut(line, " = ")
		if now := n.meaning(name); n[name] == nil {
			t.Errorf("%s is gone; it was: %s", name, meaning)
		} else if now != meaning {
			t.Errorf("%s has changed from: %s; to: %s", name, meaning, now)
		}
		delete(unlisted, name)
	}
	var added strings.Builder
	for _, name := range slices.Sorted(maps.Keys(unlisted)) {
		fmt.Fprintf(&added, "%s = %s\n", name, n.meaning(name))
	}
	switch {
	case added.Len() == 0:
	case *addNames && !t.Failed():
		noError(t, os.WriteFile(path, []byte(list+added.String()), 0o600))
	default:
		t.Errorf("%s lacks these, which `go test ./cmd/muckle -run ReleasedNames -add-names` appends once nothing else fails:\n%s", path, &added)
	}
}
