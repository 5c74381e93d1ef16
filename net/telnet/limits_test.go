package telnet

import (
	"strings"
	"testing"
)

func TestAClientsNameIsCut(t *testing.T) {
	for _, length := range []int{maxName, 50 * maxName} {
		c := newTalk()
		c.hear(cmd(do, optionGMCP), sub(optionGMCP, `Core.Hello {"client":"`+strings.Repeat("é", length)+`"}`))
		expect(t, "program", c.detected().Program, strings.Repeat("é", maxName))
	}
}
