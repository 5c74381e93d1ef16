package main

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestAPublishedSceneIsGivenItsWholeAddress(t *testing.T) {
	const address = "https://example.org/muck/pkg/scenes/1"
	wizard := newSite(t).serve("--web", "0", "--web-url", "https://example.org/muck/").wizard()
	wizard.Ask("@install scenes")
	wizard.Ask("scene start", "pose waves.", "scene stop")
	mucktest.Contains(t, wizard.Ask("scene share 1"), "at "+address)
	mucktest.Contains(t, wizard.Ask("scene 1"), "On the web: "+address)
}
