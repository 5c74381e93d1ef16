package muck_test

import (
	"os/exec"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestCases(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"minimal", "starter"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			mucktest.PlayCases(t, mucktest.Serve(t, "", "--world", kind), "testdata/cases")
		})
	}
}

func TestSharedCasesPassTheirOwnRunner(t *testing.T) {
	t.Parallel()
	python, runner, cases := mucktest.Program(t, "python3"), mucktest.Shared(t, "tools/mucktest"), mucktest.Shared(t, "cases")
	for _, kind := range []string{"minimal", "starter"} {
		server := mucktest.Serve(t, "", "--world", kind)
		output, err := exec.Command(python, runner, "--connect", server.Telnet, "--wizard", "Wizard:"+mucktest.Password, "--timeout", "120", cases).CombinedOutput()
		if err != nil || !strings.Contains(string(output), " passed, 0 failed") {
			t.Errorf("in the %s world: %v\n%s", kind, err, output)
		}
	}
}
