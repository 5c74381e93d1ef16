package web_test

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestApplyingInChromium(t *testing.T) {
	t.Parallel()
	mucktest.Program(t, "chromium")
	server := mucktest.Serve(t, "", "--world", "minimal", "--web", "127.0.0.1:0")
	wizard := server.Login("Wizard")
	wizard.Ask("@install staff", "@tune registration=yes")
	p := openPage(t, "http://"+server.Web)
	p.wait(texts("#login-modes label:not([hidden])"), "Apply|Sign in")
	p.paste("#login-name", "Ann")
	p.paste("#login-password", "hunter2")
	p.click("#login-apply")
	p.click("#login-submit")
	p.see("#log", "what brings you here?")
	p.wait(focusedID, "command")
	p.command("A baker.")
	p.see("#log", "is with the staff")
	p.click(`#login-modes [value="connect"]`)
	p.click("#login-submit")
	p.see("#login-problem", "still waiting")
	mucktest.Contains(t, wizard.Ask("@applications Ann", "@approve Ann"), "A baker.")
	p.click("#login-submit")
	p.see("#state", "Ann")
}
