package web_test

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestTheMainPathInFirefox(t *testing.T) {
	t.Parallel()
	mucktest.Program(t, "firefox-esr")
	server := mucktest.Serve(t, "", "--world", "minimal", "--web", "127.0.0.1:0")
	wizard := server.Login("Wizard")
	wizard.Ask("@name here=Hall", "@describe here=Dust hangs in the light.", "@open north="+wizard.Make("@dig Garden"), "north", "@open south=#0", "south")
	f := openFirefox(t, "http://"+server.Web)

	f.click("#login-create")
	f.write("#login-name", "Ann")
	f.write("#login-password", "hunter2"+firefoxEnter)
	f.see("#state", "Ann")
	f.write("#command", "look"+firefoxEnter)
	f.wait(times("Dust hangs in the light."), "2")
	f.write("#command", "say a “zebra”"+firefoxEnter)
	if _, err := wizard.ReadUntil(`Ann says, "a “zebra”"`); err != nil {
		t.Fatal(err)
	}

	f.click(`#exits [data-send="north"]`)
	f.see("#map .current", "Garden")
	f.write("#command", "say unsent")
	f.reload()
	f.see("#map .current", "Garden")
	f.wait(times(`You say, "a “zebra”"`), "1")
	f.wait(commandText, "say unsent")
	f.click(`#map [data-walk="0"]`)
	f.see("#map .current", "Hall")

	f.click("#editor-open")
	f.click("#library-descriptions button")
	f.write("#code-text", "Tall.")
	f.pressControl("s")
	f.see("#editor-note", "Saved.")
	f.click("#editor-close")
	mucktest.Contains(t, wizard.Ask("look Ann"), "Tall.")

	token := f.eval(`JSON.parse(sessionStorage["muckle/token"])`)
	f.click("#settings-open")
	f.click("#quit")
	f.see("#login-parting", "signed out")
	f.click("#command")
	f.pressControl("z")
	f.wait(commandText, "")
	f.wait(`/zebra|unsent|Tall/.test(document.body.textContent + JSON.stringify(sessionStorage))`, "false")
	f.wait(`Object.keys(localStorage).some((key) => key.includes("ending"))`, "false")
	if dial(t, server.Web, nil).resumes(token) {
		t.Error("the token works after Sign out")
	}
	f.wait("faults.join()", "")
}
