package luatest

import (
	"sync"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/program"
	"muckle/muck/script/sandbox"
)

// fakeWeb is a program.Web that holds each request for the test to answer.
type fakeWeb struct {
	mu   sync.Mutex
	sent []*sentRequest
}

type sentRequest struct {
	program.Fetch
	done func(program.Fetched) // nil once it is answered
}

func (w *fakeWeb) Send(request program.Fetch, done func(program.Fetched)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sent = append(w.sent, &sentRequest{request, done})
}

func (w *fakeWeb) take() []*sentRequest {
	w.mu.Lock()
	defer w.mu.Unlock()
	sent := w.sent
	w.sent = nil
	return sent
}

func (t *test) sent(l *lua.LState) int {
	list := t.run.NewTable(0)
	for i, request := range t.world().outside.take() {
		t.run.Set(list, lua.LNumber(i+1), t.sentHandle(request))
	}
	return sandbox.Push(l, list)
}

// sentHandle keeps the methods in a metatable, so that t:equal sees only what was sent.
func (t *test) sentHandle(request *sentRequest) *lua.LTable {
	handle := t.run.NewTable(0)
	t.run.Set(handle, lua.LString("method"), lua.LString(request.Method))
	t.run.Set(handle, lua.LString("url"), lua.LString(request.URL.String()))
	t.run.Set(handle, lua.LString("headers"), t.run.NewStringTable(request.Headers))
	t.run.Set(handle, lua.LString("body"), lua.LString(request.Body))

	method := func(name string, reply func(l *lua.LState) program.Fetched) lua.LGFunction {
		return func(l *lua.LState) int {
			if l.Get(1) != lua.LValue(handle) {
				t.fail("call it with a colon: request:%s(...)", name)
			}
			t.reply(request, reply(l))
			return 0
		}
	}
	meta := t.run.NewTable(0)
	meta.RawSetString("__index", functions(map[string]lua.LGFunction{
		"answer": method("answer", t.checkAnswer),
		"fail":   method("fail", func(l *lua.LState) program.Fetched { return checkFailure(l, program.HostOf(request.URL)) }),
	}))
	handle.Metatable = meta
	return handle
}

func (t *test) reply(request *sentRequest, reply program.Fetched) {
	done := request.done
	if done == nil {
		t.fail("that request has had its answer")
	}
	request.done = nil
	t.transcript.note("(the request to " + program.HostOf(request.URL) + " ends)")
	done(reply)
	t.settle()
}

func (t *test) checkAnswer(l *lua.LState) program.Fetched {
	options := t.options(l, 2, "status", "headers", "body", "json")
	reply := program.Fetched{Status: 200}
	if v := options.RawGetString("status"); v != lua.LNil {
		status, _ := v.(lua.LNumber)
		if reply.Status = int(status); reply.Status < 200 || reply.Status > 599 {
			sandbox.ArgError(l, 2, "the status must be a number from 200 to 599")
		}
	}
	reply.Headers, reply.Body = t.checkContent(l, 2, options)
	return reply
}

func checkFailure(l *lua.LState, host string) program.Fetched {
	cause := program.CauseNetwork
	if l.Get(2) != lua.LNil {
		cause = program.Cause(sandbox.CheckString(l, 2))
	}
	failure := &program.FetchError{Cause: cause, Message: "The request to " + host + " failed."}
	switch cause {
	case program.CauseRefused:
		failure = program.NotAllowed(host)
	case program.CauseTimeout:
		failure = program.TimedOut(host)
	case program.CauseNetwork, program.CauseSize, program.CauseRedirect, program.CauseRestart:
	default:
		sandbox.ArgError(l, 2, "the cause must be network, refused, timeout, size, redirect or restart")
	}
	return program.Fetched{Err: failure}
}
