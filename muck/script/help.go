package script

import (
	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/text"
)

// The limits of what one script adds to the index of help.
const (
	maxHelpTopics      = 200
	maxHelpTopicLength = 60
)

func (rt *Runtime) helpTopics(t *act.Turn, c call) (result program.Result, err error) {
	c.readOnly, c.optional = true, true
	c.results = func(in *invocation, values []lua.LValue) {
		if len(values) == 0 || values[0] == lua.LNil {
			return
		}
		var names []string
		for _, name := range in.toList(values[0], "the topics") {
			names = append(names, text.FirstLine(in.toText(name, "a topic"), maxHelpTopicLength))
		}
		result.Names = names[:min(len(names), maxHelpTopics)]
	}
	err = rt.notify(t, c)
	return result, err
}

func (rt *Runtime) helpTopic(t *act.Turn, c call, name string) (program.Result, error) {
	c.optional, c.fill = true, func(e event) { e.text("args", name) }
	return rt.look(t, c)
}
