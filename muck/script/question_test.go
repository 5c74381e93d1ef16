package script_test

import (
	"testing"
	"time"
)

const quiz = `function on.use(e) me:ask("Name a colour.", "answer", { data = 7, price = tonumber(e.args) }) end
function on.answer(e)
  if e.text == "plaid" or store:get("shut") then refuse("No.") end
  print("Got ", e.text, " ", e.data, " at ", e.this, ".")
end
function api.shut() store:set("shut", true) end`

func TestQuestions(t *testing.T) {
	s := newStage(t)
	command(s.ann, "quiz", quiz)
	equal(t, s.bob.Type("quiz"), "Ann's quiz-script asks: Name a colour.")
	equal(t, s.Login("Bob").Type("score"), "You have 50 pennies.")
	equal(t, s.bob.Type(" say red "), "Got say red 7 at Hall.")
	s.bob.Expect("red", "Huh?")
	s.bob.Must("quiz")
	equal(t, s.bob.Type("plaid"), "No.")
	s.bob.Expect("red", "Huh?")
}

func TestWhatDropsAQuestion(t *testing.T) {
	for name, drop := range map[string]func(s *stage){
		"an @ command":         func(s *stage) { s.bob.Expect("@lua 1 + 1", "2") },
		"a refused @ command":  func(s *stage) { s.bob.Expect("@nonsense", "Huh?") },
		"home":                 func(s *stage) { s.bob.Must("home") },
		"being moved":          func(s *stage) { s.Wizard.Must("@teleport *Bob=#0") },
		"five minutes passing": func(s *stage) { s.Advance(5*time.Minute + time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			command(s.ann, "quiz", quiz)
			s.bob.Must("quiz")
			drop(s)
			s.bob.Expect("red", "Huh?")
		})
	}
}

func TestOnlyYesPays(t *testing.T) {
	s := newStage(t)
	command(s.ann, "quiz", quiz)
	s.bob.Expect("quiz 30", "Pay Ann 30 pennies?")
	s.unchanged(func() { s.bob.Expect("sure", "pay nothing") })
	s.bob.Must("quiz 30")
	s.bob.Expect("YES", "You pay 30 pennies.", "Got YES")
	s.bob.Must("quiz 30")
	s.unchanged(func() { s.bob.Expect("yes", "only 20 pennies") })
	s.ann.Must(`@lua world.find("quiz-script"):call("shut")`)
	s.bob.Must("quiz 5")
	s.unchanged(func() { equal(t, s.bob.Type("yes"), "No.") })
	s.bob.Expect("quiz -5", "whole number")
	s.ann.Expect("score", "80 pennies")
}

func TestAHookCannotCatchAPlayersLines(t *testing.T) {
	s := newStage(t)
	hook(s.ann, "here", `function on.speech() me:ask("What?", "speech") end`)
	equal(t, s.bob.Type("say one", "say two"), "You say, \"one\"\nYou say, \"two\"")
}
