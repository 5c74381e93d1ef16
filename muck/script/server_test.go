package script_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// The sandbox's tests judge each runaway's outcome. This one is about the server around it.
func TestTheServerOutlivesEveryRunaway(t *testing.T) {
	t.Parallel()
	cases, err := os.ReadFile(filepath.Join("sandbox", "testdata", "runaway.lua.txt"))
	if err != nil {
		t.Fatal(err)
	}
	server := mucktest.Serve(t, "", "--world", "minimal")
	ann, bob := server.Player("Ann"), server.Player("Bob")
	ann.Ask()
	lines := strings.Split(strings.TrimSpace(string(cases)), "\n")
	for i := 0; i < len(lines); i += 2 {
		comment, code := lines[i], lines[i+1]
		reply := ann.Ask("@lua " + code)
		ending := "finishes"
		if strings.HasPrefix(reply, "Script stopped: ") {
			ending = "stopped"
		} else if strings.HasPrefix(reply, "Script error: ") {
			ending = "error"
		}
		if !strings.Contains(comment, ending) {
			t.Errorf("%s\n%s\ngave: %.200s", comment, code, reply)
		}
		contains(t, bob.Ask("score"), "You have 50 pennies.")
	}
	status, err := os.ReadFile("/proc/" + strconv.Itoa(server.Process.Pid) + "/status")
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); err == nil && peak != nil {
		if kilobytes, _ := strconv.Atoi(string(peak[1])); kilobytes > 300<<10 {
			t.Errorf("the server grew to %d MB", kilobytes>>10)
		}
	}
}

// BenchmarkOverSocket times a line and its reply through the real binary. The first two compare a
// built-in command with a trivial script. The last reads 300 stored leaves and writes them back, a tenth changed.
func BenchmarkOverSocket(b *testing.B) {
	ann := mucktest.Serve(b, "", "--world", "minimal").Login("Wizard")
	for name, source := range map[string]string{
		"trivial": `function on.use() print("You have ", me.pennies, " pennies.") end`,
		"ledger": `function on.use()
  local books = store:get("books", {})
  for i = 1, 30 do
    books[i] = books[i] or { a = 0, b = "text", c = 1.5, d = true, e = 1, f = 2, g = 3, h = 4, i = 5, j = 6 }
    books[i].a = books[i].a + 1
  end
  store:set("books", books)
  print("Counted the pennies.")
end`,
	} {
		ann.Ask("@script "+name+"-script", source, ".save", ".quit", "@action "+name+"=here", "@link "+name+"="+name+"-script")
	}
	for _, line := range []string{"score", "trivial", "ledger"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				if err := ann.Send(line); err != nil {
					b.Fatal(err)
				}
				if reply, err := ann.ReadLine(); err != nil || !strings.HasSuffix(reply, "pennies.") {
					b.Fatalf("got %q, %v", reply, err)
				}
			}
		})
	}
}
