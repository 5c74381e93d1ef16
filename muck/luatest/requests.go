package luatest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
	"muckle/net/web"
)

// request hands a request to the server's own web side, with no socket between.
func (t *test) request(l *lua.LState) int {
	request, s := t.checkRequest(l), t.world()
	if s.web == nil {
		var err error
		s.web, err = web.NewServer(web.Game{Engine: s.engine.Engine, Browsers: s.engine.Browsers, Programs: s.engine.Programs}, web.Options{})
		t.must(err)
	}
	answer := httptest.NewRecorder()
	s.web.ServeHTTP(answer, request)
	if request.Method == http.MethodHead {
		answer.Body.Reset()
	}
	t.transcript.note(fmt.Sprintf("(%s %s is answered with %d)", request.Method, request.URL.RequestURI(), answer.Code))
	t.settle()
	return sandbox.Push(l, t.answerTable(answer))
}

func (t *test) checkRequest(l *lua.LState) *http.Request {
	method, path, options := sandbox.CheckString(l, 2), sandbox.CheckString(l, 3), t.options(l, 4, "headers", "body", "json")
	if !strings.HasPrefix(path, "/") {
		sandbox.ArgError(l, 3, `expected a path, such as "/pkg/NAME/"`)
	}
	headers, body := t.checkContent(l, 4, options)
	request, err := http.NewRequestWithContext(context.Background(), method, "http://localhost"+path, strings.NewReader(body))
	t.must(err)
	request.RemoteAddr = "127.0.0.1:1"
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	return request
}

func (t *test) answerTable(answer *httptest.ResponseRecorder) *lua.LTable {
	table, headers := t.run.NewTable(0), map[string]string{}
	for name := range answer.Header() {
		headers[strings.ToLower(name)] = answer.Header().Get(name)
	}
	t.run.Set(table, lua.LString("status"), lua.LNumber(answer.Code))
	t.run.Set(table, lua.LString("headers"), t.run.NewStringTable(headers))
	t.run.Set(table, lua.LString("body"), lua.LString(answer.Body.String()))
	if answer.Header().Get("Content-Type") == "application/json" && answer.Body.Len() > 0 {
		decoded, err := t.run.ReadJSON(answer.Body.String())
		t.must(err)
		t.run.Set(table, lua.LString("json"), decoded)
	}
	return table
}
