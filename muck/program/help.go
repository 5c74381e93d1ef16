package program

import (
	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// HelpTopics lists the topics that the world's scripts offer a reader.
func (rt *Runtime) HelpTopics(t *act.Turn, reader *world.Object) (names []string) {
	for _, result := range rt.askForHelp(t, Call{Kind: HelpTopics, Handler: "help_topics", Me: reader}) {
		names = append(names, result.Names...)
	}
	return names
}

// HelpTopic is what the world's scripts have to say under a name.
func (rt *Runtime) HelpTopic(t *act.Turn, reader *world.Object, name string) (page []*text.Message) {
	for _, result := range rt.askForHelp(t, Call{Kind: HelpTopic, Handler: "help_topic", Me: reader, Text: name}) {
		page = append(page, result.Messages...)
	}
	return page
}

// askForHelp asks the scripts that watch the whole world, which takes wizard powers.
func (rt *Runtime) askForHelp(t *act.Turn, c Call) (results []Result) {
	for _, id := range rt.watches.byTarget[Everyone] {
		t.Meter.Charge(2)
		if script := t.World.Get(id); script != nil && RightsOf(script).Wizard && rt.Lua.MayHandle(script, c.Handler) {
			results = append(results, rt.askHook(t, Hooking{script, script}, c))
		}
	}
	return results
}
