package luatest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheExampleOfCallingOutPasses(t *testing.T) {
	page, err := os.ReadFile("../../docs/web.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Calling out")
	blocks, dir := regexp.MustCompile("(?s)```lua\r?\n(.*?)```").FindAllStringSubmatch(section, 2), t.TempDir()
	for i, name := range []string{"weather.lua", "weather_test.lua"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(blocks[i][1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	passAll(t, filepath.Join(dir, "weather_test.lua"), testOptions)
}

func TestAFakedRequestEndsAsARealOneDoes(t *testing.T) {
	result := runBody(t, `
local script = t:script("a.lua", { wizard = true, source = [[
  function on.use() http.request("http://127.0.0.1:9/a", "done", { headers = { Count = 5 }, body = "b" }) end
  function on.done(e) store:set("log", store:get("log", "") .. (e.cause or e.status .. e.headers.wait .. e.body) .. " ") end
]] })
t:link("call", script)
t.wizard:type("call", "call", "call")
local sent = t:sent()
t:equal(sent[1], { method = "POST", url = "http://127.0.0.1:9/a", headers = { count = "5" }, body = "b" })
t:equal(t:sent(), {})
sent[2]:answer { status = 429, headers = { Wait = 3 }, body = "!" }
t:fails(function() sent[1]:fail("tpyo") end, "the cause must be")
sent[1]:fail()
t:advance(10)
sent[3]:answer()
t.wizard:type("call")
t:restart()
t:sent()[1]:answer()
t:equal(script.store:get("log"), "4293! network timeout restart ")`, nil)
	if result.Outcome != Passed {
		t.Error(result.Report)
	}
}
