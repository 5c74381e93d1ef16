package script

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/link"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// This file lets a script with wizard powers bring players together without taking them past a lock. Asking their consent is its own job.

func (in *invocation) follow(l *lua.LState) int {
	follower, leader := in.checkBody(l, 1), in.checkBody(l, 2)
	in.needWizard("having someone follow")
	way := func(a *act.Actor) error { return in.rt.programs.Commands.RunBuiltIn(a, "leave", "") }
	if l.Get(3) != lua.LNil {
		exit := in.checkObject(l, 3)
		if !exit.Is(world.Link) {
			sandbox.TypeError(l, 3, "a link")
		}
		way = func(a *act.Actor) error { return link.Follow(a, exit) }
	}
	from, before := follower.Location(), in.turn.Savepoint()
	if from == leader.Location() {
		return sandbox.Push(l, lua.LTrue)
	}
	err := in.turn.Force(follower, nil, func(a *act.Actor) error {
		defer a.From(nil).End() // it reads as if they had typed it
		return way(a)
	})
	if _, refused := errors.AsType[world.Refusal](err); !refused {
		in.must(err)
	}
	if follower.Location() == leader.Location() {
		return sandbox.Push(l, lua.LTrue)
	}
	if reason, refused := in.turn.RefusedSince(follower, before); refused && follower.Location() == from {
		return sandbox.Push(l, lua.LFalse, in.run.NewString(reason))
	}
	in.turn.RollbackTo(before)
	return sandbox.Push(l, lua.LFalse)
}

func (in *invocation) mayJoin(l *lua.LState) int {
	visitor, host := in.checkPlayer(l, 1), in.checkPlayer(l, 2)
	in.needWizard("trying another's way")
	defer in.turn.RollbackTo(in.turn.Savepoint()) // MPI in a lock can write
	visit := link.Visit{Visitor: in.turn.As(visitor), Host: in.turn.As(host)}
	switch {
	case !visit.MayLeave():
		return sandbox.Push(l, lua.LFalse, lua.LString("leave"))
	case !visit.MayEnter():
		return sandbox.Push(l, lua.LFalse, lua.LString("enter"))
	}
	move := act.Attempt{Action: act.Moving, Who: visitor, From: visitor.Location(), To: host.Location()}
	if consent := in.rt.programs.Consult(in.turn, move); consent.Refuser != nil {
		return sandbox.Push(l, lua.LFalse, lua.LString("script"), in.run.NewString(cmp.Or(consent.Reason, "You can't do that.")))
	}
	return sandbox.Push(l, lua.LTrue)
}
