package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/match"
	"muckle/muck/world"
)

// This file shows the news, info and help files that came with a world from Fuzzball.

// answerPages runs "news" and "info" where there are such pages, and reports whether it did.
func answerPages(a *act.Actor, word, topic string) (taken bool, err error) {
	kind := strings.ToLower(word)
	if kind != fuzzball.News && kind != fuzzball.Info || !hasPages(a.World, kind) {
		return false, nil
	}
	switch front := fuzzball.PropPages + "/" + kind + "#"; {
	case topic == "" && a.World.Get(world.Root).Prop(front) != nil:
		showPage(a, front)
	case topic == "":
		var titles []string
		for names := range fuzzball.Topics(a.World, kind) {
			titles = append(titles, names[0])
		}
		a.Printf("Available %s files are:\n    %s", map[string]string{fuzzball.News: "news", fuzzball.Info: "information"}[kind], strings.Join(titles, "  "))
	case !showTopic(a, kind, topic, strings.EqualFold) && !showTopic(a, kind, topic, match.HasPrefixFold):
		return true, world.Refuse("There is no %s on %q. Type %[1]s alone to see what there is.", kind, topic)
	}
	return true, nil
}

func hasPages(w *world.World, kind string) bool {
	root, folder := w.Get(world.Root), fuzzball.PropPages+"/"+kind
	return root.Prop(folder) != nil || root.Prop(folder+"#") != nil
}

// showTopic shows the first page with a name that fits, and reports whether there is one.
func showTopic(a *act.Actor, kind, topic string, fits func(name, topic string) bool) bool {
	for names, path := range fuzzball.Topics(a.World, kind) {
		if slices.ContainsFunc(names, func(name string) bool { return fits(name, topic) }) {
			showPage(a, path)
			return true
		}
	}
	return false
}

func showPage(a *act.Actor, path string) {
	var lines []string
	for line := range act.ListLines(a.World.Get(world.Root), path) {
		a.Meter.Charge(world.LookupWork(path))
		lines = append(lines, line)
	}
	a.Tell(a.Self, fuzzball.Message(strings.Join(lines, "\r")))
}
