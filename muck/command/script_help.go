package command

import (
	"cmp"
	"slices"
	"strings"
)

const luaIntroduction = `Any builder may write Lua 5.1. "@lua CODE" runs a line, and "@script NAME" makes a script:
  function on.use(e) print("Hello, ", me, ". You typed: ", e.args) end
"@action hello=here" and "@link hello=NAME" make that a command. A script acts with its owner's permissions. Its globals are new at each run, so keep what matters in store. An error undoes the whole command.
There are string, table, math and the safe base functions, and the API below. "help lua NAME" explains each part; "help scripting" lists the commands.`

// luaTopics makes "help lua", and a page under it for each definition.
func luaTopics(api []Definition) []Topic {
	var topics []Topic
	var owners []string
	members := map[string][]string{}
	for _, d := range api {
		owner, member := "Types", d.Name
		if i := strings.IndexAny(d.Name, ".:"); i >= 0 {
			owner, member = d.Name[:i], d.Name[i+1:]
		} else if d.Name == strings.ToLower(d.Name) {
			owner = "Globals"
		}
		if members[owner] = append(members[owner], member); !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
		topic := luaTopic(d, member, api)
		if i := slices.IndexFunc(topics, func(t Topic) bool { return t.Name == topic.Name }); i >= 0 { // the type Text, and the library text
			topic.Text += "\n" + topics[i].Summary + ": " + topics[i].Text
			topics = slices.Delete(topics, i, i+1)
		}
		topics = append(topics, topic)
	}
	index := luaIntroduction
	for _, owner := range owners {
		index += "\n" + owner + ": " + strings.Join(members[owner], ", ")
	}
	return append(topics, Topic{Name: "lua", Aliases: []string{"api", "scripts"}, Summary: "Writing scripts in Lua.", Text: index})
}

func luaTopic(d Definition, member string, api []Definition) Topic {
	lines := []string{d.Prose}
	for _, m := range d.Members {
		label := m.Name
		if m.Kind == "return" {
			label = strings.TrimSpace("returns " + m.Name)
		}
		lines = append(lines, strings.TrimSpace("- "+label+" ("+m.Type+") "+m.Prose))
	}
	for _, other := range api {
		if strings.HasPrefix(other.Name, d.Name+".") || strings.HasPrefix(other.Name, d.Name+":") {
			lines = append(lines, "  "+other.Call)
		}
	}
	topic := Topic{Name: "lua " + strings.ToLower(d.Name), Summary: cmp.Or(d.Call, d.Name), Text: strings.Join(lines, "\n")}
	if !slices.ContainsFunc(api, func(other Definition) bool { return strings.EqualFold(other.Name, member) }) {
		topic.Aliases = []string{"lua " + member}
	}
	return topic
}
