package muck

import (
	"errors"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// BrowserRequest is a message from the browser client. Its Type says which fields count.
type BrowserRequest struct {
	Type    string   `json:"type"`
	ID      int64    `json:"id"`
	Text    string   `json:"text"`
	Token   string   `json:"token"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Object  world.ID `json:"object"`
	Version string   `json:"version"`
}

type browserReply struct {
	ID     int64  `json:"id"`
	Result any    `json:"result,omitempty"`
	Error  string `json:"error,omitempty"`
}

// Browsers answers what the browser client asks beside its lines, with the rights of the player's commands.
type Browsers struct {
	engine *Engine
	roster roster // for the engine's goroutine alone
}

// NewBrowsers serves the browsers of one engine.
func NewBrowsers(e *Engine) *Browsers { return &Browsers{engine: e} }

func (e *Engine) wireBrowser() error {
	e.onLogin = append(e.onLogin, noteLogin)
	e.env.Observers = append(e.env.Observers, revokeTokens)
	return nil
}

// Stopping reports whether the engine has stopped taking work, which tells a shutdown's goodbye from any other.
func (e *Engine) Stopping() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.closed
}

// Answer queues a request behind the session's lines. The reply is a Browser.Reply message.
func (b *Browsers) Answer(s *Session, r BrowserRequest) {
	s.Run(func(t *act.Turn) error {
		if r.Type == "resume" {
			return b.engine.resume(t, r.Token)
		}
		reply, before := browserReply{ID: r.ID}, t.Savepoint()
		result, err := b.result(t, r)
		if err == nil && t.ReadOnly && world.Durable(t.ChangesSince(before)) {
			err = errReadOnly
		}
		switch refusal, refused := errors.AsType[world.Refusal](err); {
		case refused:
			t.RollbackTo(before)
			reply.Error = string(refusal)
		case err != nil:
			return err
		default:
			reply.Result = result
		}
		sendData(t, "Browser.Reply", reply)
		return nil
	})
}

func (b *Browsers) result(t *act.Turn, r BrowserRequest) (any, error) {
	if r.Type == "survey" {
		return b.survey(t), nil
	}
	if t.By == nil {
		return nil, world.Refusal("You are not logged in yet.")
	}
	switch e, a := b.engine, t.As(t.By); r.Type {
	case "token":
		return issueToken(t)
	case "commands":
		return e.commandNames(a.Rights), nil
	case "scripts":
		return ownScripts(a), nil
	case "create":
		return createScript(a, r.Name)
	case "open":
		return e.openPage(a, r.Kind, r.Object)
	case "save":
		return e.savePage(a, r)
	}
	return nil, world.Refusal("The server knows no request of that type.")
}

func sendData(t *act.Turn, name string, body any) {
	t.Send(t.Conn, &text.Message{Data: text.NewData(name, body)})
}

// Connections counts the open connections of every transport, logged in or not.
func (e *Engine) Connections() (count int) {
	e.doors.mu.Lock()
	defer e.doors.mu.Unlock()
	for _, a := range e.doors.addresses {
		count += a.conns
	}
	return count
}
