package muck

import (
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/mpi"
)

func (e *Engine) wireMPI() error {
	interpreter := mpi.New(e.env.World)
	e.env.MPI = interpreter
	e.env.Observers = append(e.env.Observers, interpreter.Observe)
	e.workers = append(e.workers, delayedTexts{interpreter})
	e.commands.AddTopics(command.Topic{
		Name: "mpi", Summary: "The {…} language in the messages of a world from Fuzzball.",
		Text: "While @tune do_mpi_parsing is yes, calls such as {name:me} run in descriptions, messages, details, locks and hooks. " +
			"They act for the owner of the object that holds the text, and never run what a player types.\n" +
			"  @desc here=Gulls wheel over {name:me}. The air is {prop:weather}.\n" +
			"  @lock hatch={eq:{name:me},Ann}\n" +
			"  @set here=_arrive/hello:&Welcome.\n" +
			`Write \, for a comma in an argument, and \r for a new line. These functions work as in Fuzzball: ` +
			strings.Join(interpreter.Functions(), ", ") + ".\n" +
			"MUF programs do not run. Their owners can give them Lua.",
	})
	return nil
}

// delayedTexts runs each {delay} when it falls due.
type delayedTexts struct{ *mpi.Interpreter }

func (d delayedTexts) Due(time.Time) (time.Time, bool) { return d.NextDelay() }

func (d delayedTexts) Run(t *act.Turn) error {
	d.RunDelay(t)
	return nil
}
