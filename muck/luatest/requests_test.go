package luatest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheExampleOfAnsweringPasses(t *testing.T) {
	page, err := os.ReadFile("../../docs/web.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Answering requests")
	blocks, dir := regexp.MustCompile("(?s)```lua\r?\n(.*?)```").FindAllStringSubmatch(section, 2), t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"notice/package.lua":     {Data: []byte(`return { version = 1, summary = "" }`)},
		"notice/init.lua":        {Data: []byte(blocks[0][1])},
		"notice/notice_test.lua": {Data: []byte(blocks[1][1])},
	}); err != nil {
		t.Fatal(err)
	}
	passAll(t, filepath.Join(dir, "notice", "notice_test.lua"), testOptions)
}

func TestOnlyARequestThatMayChangeThingsCallsOut(t *testing.T) {
	result := runBody(t, `
t:install("relay", { files = {
  ["package.lua"] = 'return { version = 1, summary = "", wizard = true }',
  ["init.lua"] = 'function on.done() end function on.http() http.request("http://127.0.0.1:9/", "done") return {} end',
} })
t:script_errors(function() t:request("GET", "/pkg/relay/") end)
t:equal(t:sent(), {})
t:equal(t:request("POST", "/pkg/relay/").status, 200)
t:equal(#t:sent(), 1)`, nil)
	if result.Outcome != Passed {
		t.Error(result.Report)
	}
}
