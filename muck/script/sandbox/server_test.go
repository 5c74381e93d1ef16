package sandbox_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// peakMemory is the most that a server has held, in MB, where the system tells.
func peakMemory(server *mucktest.Server) (megabytes int, known bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return 0, false
	}
	kilobytes, err := strconv.Atoi(string(found[1]))
	return kilobytes >> 10, err == nil
}

func TestRunawaysOnARealServer(t *testing.T) {
	server := mucktest.Serve(t, "", "--world", "minimal")
	server.Login("Wizard").Ask("@tune script_time_ms=1000") // so that a busy machine does not hide the other limits
	ann, bob := server.Player("Ann"), server.Player("Bob")
	ann.Ask()
	outcomes := strings.NewReplacer("Script stopped: ", "stopped: ", "Script error: ", "error: ", "Done.", "")
	for comment, source := range runaways(t) {
		if err := ann.Send("@lua " + source); err != nil {
			t.Fatal(err)
		}
		if reply := bob.Ask("look"); !strings.Contains(reply, "Room Zero") {
			t.Errorf("during %s\nanother player got %q", source, reply)
		}
		if got := outcomes.Replace(ann.Ask()); !allows(comment, got) && got != "stopped: time limit" {
			t.Errorf("%s\n%s\nended with %.200q", comment, source, got)
		}
	}
	if got := ann.Ask(`@lua ("a"):upper(), leaked`); got != "A\nnil" {
		t.Errorf("afterwards, @lua gave %q", got)
	}
	if peak, known := peakMemory(server); known {
		t.Logf("the server peaked at %d MB", peak)
		if peak >= 300 {
			t.Error("that is not under 300 MB")
		}
	}
}

// BenchmarkOverASocket times round trips that each give one line: a built-in
// command, and a script behind a link.
func BenchmarkOverASocket(b *testing.B) {
	ann := mucktest.Serve(b, "", "--world", "minimal").Player("Ann")
	ann.Ask("@script pong", `function on.use() print("pong") end`, ".save", ".quit")
	ann.Ask("@action ping=me", "@link ping=pong")
	for _, bm := range []struct{ name, line string }{{"built-in", "say pong"}, {"script", "ping"}} {
		b.Run(bm.name, func(b *testing.B) {
			for b.Loop() {
				if err := ann.Send(bm.line); err != nil {
					b.Fatal(err)
				}
				if reply, err := ann.ReadLine(); err != nil || !strings.Contains(reply, "pong") {
					b.Fatalf("got %q, %v", reply, err)
				}
			}
		})
	}
}
