package script

import (
	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
)

// This file lets a script with wizard powers answer those who apply for a character. It never sees a password or its hash.

func (in *invocation) takeApplications(l *lua.LState) int {
	in.needWizard("taking applications")
	in.needScript("applications")
	question := ""
	if l.Get(1) != lua.LNil {
		question = in.checkProse(l, 1)
	}
	in.refuseOn(in.turn.TakeApplications(in.script, question))
	return 0
}

// checkProse returns argument n, cleaned but for its line breaks.
func (in *invocation) checkProse(l *lua.LState, n int) string {
	return text.CleanLines(in.scanned(sandbox.CheckString(l, n)))
}

// refuseOn makes the script refuse, for a cause that is the player's to mend.
func (in *invocation) refuseOn(err error) {
	if err != nil {
		in.raiseRefusal(err.Error())
	}
}

func (in *invocation) applications(l *lua.LState) int {
	in.needWizard("reading applications")
	list := in.run.NewTable(0)
	for _, application := range act.Applications(in.turn.World, act.WaitingApplications) {
		in.run.Append(list, in.describeApplication(application).table)
	}
	return sandbox.Push(l, list, lua.LBool(act.TakesApplications(in.turn.World)))
}

func (in *invocation) describeApplication(application act.Application) event {
	fields := event{in, in.run.NewTable(0)}
	fields.text("name", application.Name)
	fields.text("address", application.Address.String())
	fields.set("time", lua.LNumber(application.At.Unix()))
	fields.set("expires", lua.LNumber(application.Until.Unix()))
	return fields
}

func (in *invocation) application(l *lua.LState) int {
	in.needWizard("reading applications")
	application, written, err := act.WaitingApplication(in.turn.World, in.checkLine(l, 1))
	if err != nil {
		return sandbox.Push(l, lua.LNil, in.run.NewString(err.Error()))
	}
	fields := in.describeApplication(application)
	fields.set("question", in.run.NewString(in.scanned(written.Question)))
	fields.set("answer", in.run.NewString(in.scanned(written.Answer)))
	return sandbox.Push(l, fields.table)
}

func (in *invocation) approve(l *lua.LState) int {
	in.needWizard("approving an application")
	player, err := in.turn.Approve(in.checkLine(l, 1), in.rt.options.Banned)
	in.refuseOn(err)
	in.recordUse("approve %s", player.Name())
	return sandbox.Push(l, in.handle(player))
}

func (in *invocation) decline(l *lua.LState) int {
	in.needWizard("declining an application")
	name := in.checkLine(l, 1)
	in.refuseOn(in.turn.Decline(name, in.checkProse(l, 2)))
	in.recordUse("decline %s", name)
	return 0
}
