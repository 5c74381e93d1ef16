package web_test

import (
	"testing"

	"muckle/muck/mucktest"
)

const mineScript = `function on.use()
  require("panel").show(me, "Mine", { gold = 1200, air = 8, air_max = 10, shift = 7200, rest = 90, secret = 1 }, {
    title = "The <b>mine",
    { "shift", "Shift ends", countdown = true },
    { "gold", "Gold <i>" },
    { "air", max = "air_max", grows = { by = 1, every = 600, next = 300 } },
    { "rest", countdown = false },
  })
  me:gmcp("Well", { wishes = 2, mood = "still" })
end`

func TestStatusPanelsInChromium(t *testing.T) {
	t.Parallel()
	mucktest.Program(t, "chromium")
	server := mucktest.Serve(t, "", "--world", "minimal", "--web", "127.0.0.1:0")
	wizard := server.Login("Wizard")
	wizard.Ask("@script mine", mineScript, ".save", ".quit", "@action dig=here", "@link dig=mine")
	const clock = `document.querySelector("#status dd").textContent`
	const rest = `[...document.querySelectorAll("#status :is(h2, dt, dd)")].map((e) => e.textContent).toSpliced(2, 1).join("|")`
	const whole = "The <b>mine|Shift ends|Gold <i>|1,200|Air|8 / 10|Rest|00:01:30|Well|Wishes|2|Mood|still"

	p := openPage(t, "http://"+server.Web)
	p.step("rows come in order, as text, and the clock runs", func(p page) {
		p.command("create Ann hunter2")
		p.see("#state", "Ann")
		p.command("dig")
		p.wait(rest, whole)
		p.wait(clock+`.startsWith("01:59:")`, "true")
		p.wait(element("#status")+`.closest("[aria-live], [role=log], [role=status]")`, "undefined")
	})
	p.step("a tab that wakes catches up", func(p page) {
		p.eval(`Date.now = ((real) => () => real() + 3_600_000)(Date.now), document.dispatchEvent(new Event("visibilitychange"))`)
		p.wait(clock+`.startsWith("00:5")`, "true")
		p.see("#status", "10 / 10")
		p.wait(element("#status progress")+".value", "10")
	})
	p.step("a resumed connection has them, with the clock where it was", func(p page) {
		p.wait(`sessionStorage.getItem("muckle/token") !== null`, "true")
		p.reload()
		p.wait(rest, whole)
		p.wait(clock+` < "02:00:00"`, "true")
	})
	p.step("they go when the script is paused", func(p page) {
		wizard.Ask("@set mine=QUELL")
		p.wait(element("#status")+".children.length", "0")
	})
	p.step("and with a server that stops", func(p page) {
		wizard.Ask("@set mine=!QUELL")
		p.command("dig")
		p.wait(rest, whole)
		server.Kill()
		p.wait(element("#status")+".children.length", "0")
	})
}
