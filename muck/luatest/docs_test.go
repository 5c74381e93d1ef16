package luatest

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestTheManualsExamplesPass(t *testing.T) {
	read := func(path string) []byte {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	var examples []byte
	for _, block := range regexp.MustCompile("(?s)```lua\r?\n(.*?)```").FindAllSubmatch(read("../../docs/testing.md"), -1) {
		examples = append(examples, block[1]...)
	}
	dir := filepath.Join(t.TempDir(), "arena") // so that it lies over the package that ships
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"manual_test.lua": examples, "vending.lua": read("testdata/loose/vending.lua")} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	passAll(t, filepath.Join(dir, "manual_test.lua"), testOptions)
}
