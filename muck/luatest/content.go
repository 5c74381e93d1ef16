package luatest

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

// checkContent reads the headers, and the body or json, that a test gives a request or an answer.
// The options are argument n. The headers' names are in lower case.
func (t *test) checkContent(l *lua.LState, n int, options *lua.LTable) (headers map[string]string, body string) {
	headers = map[string]string{}
	switch given, value := options.RawGetString("body"), options.RawGetString("json"); {
	case given != lua.LNil && value != lua.LNil:
		sandbox.ArgError(l, n, "give body or json, not both")
	case value != lua.LNil:
		body, headers["content-type"] = t.run.EncodeJSON(value), "application/json"
	case given.Type() == lua.LTString:
		body = given.String()
	case given != lua.LNil:
		sandbox.ArgError(l, n, "body must be a string; give a table as json")
	}
	if given := options.RawGetString("headers"); given != lua.LNil {
		table, ok := given.(*lua.LTable)
		if !ok {
			sandbox.ArgError(l, n, "headers must be a table")
		}
		for name, value := range sandbox.Entries(table) {
			headers[strings.ToLower(name.String())] = sandbox.ToString(l, value)
		}
	}
	return headers, body
}
