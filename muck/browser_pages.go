package muck

import (
	"crypto/sha256"
	"encoding/hex"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// page is a text that the browser's editor works on: a description, or a script's source.
type page struct {
	Kind    string   `json:"kind"`
	ID      world.ID `json:"id"`
	Name    string   `json:"name"`
	Text    string   `json:"text"`
	Version string   `json:"version"`
}

// saved is the outcome of a save. With Conflict or a Problem, nothing was changed.
type saved struct {
	Version  string `json:"version,omitempty"`
	Conflict bool   `json:"conflict,omitempty"`
	Problem  string `json:"problem,omitempty"`
	Line     int    `json:"line,omitempty"`
}

func (e *Engine) openPage(a *act.Actor, kind string, id world.ID) (page, error) {
	o := a.World.Get(id)
	// The refusal names nothing: numbers are easily guessed.
	if o == nil || !a.Rights.Controls(o) {
		return page{}, world.Refuse("You can't edit %v: it is gone, or is not yours.", id)
	}
	p := page{Kind: kind, ID: id, Name: text.Clean(o.Title())}
	switch {
	case kind == "description":
		p.Text = o.Get(world.PropDescription).String()
	default:
		return page{}, world.Refusal("Only a description or a script can be edited.")
	}
	sum := sha256.Sum256([]byte(p.Text))
	p.Version = hex.EncodeToString(sum[:8])
	return p, nil
}

// savePage replaces a page's text, if that is still the version that the editor began from.
func (e *Engine) savePage(a *act.Actor, r BrowserRequest) (saved, error) {
	current, err := e.openPage(a, r.Kind, r.Object)
	if err != nil {
		return saved{}, err
	}
	if current.Version != r.Version {
		return saved{Version: current.Version, Conflict: true}, nil
	}
	a.Conn.LastInput = a.Now
	// As a command, it has the same checks and the same place in the history.
	if err := e.commands.Execute(a, "!@describe "+r.Object.String()+"="+text.CleanLines(r.Text)); err != nil {
		return saved{}, err
	}
	current, err = e.openPage(a, r.Kind, r.Object)
	return saved{Version: current.Version}, err
}

// ownScripts lists the scripts that a player may edit, of those that they own.
func ownScripts(a *act.Actor) []surveyItem {
	const maxScripts = 1000
	scripts := []surveyItem{}
	for _, id := range a.World.Owned(a.Self) {
		if o := a.World.Get(id); o.Is(world.Script) && !o.Has(world.Packaged) && len(scripts) < maxScripts {
			scripts = append(scripts, itemOf(a, o))
		}
	}
	return scripts
}

func (e *Engine) createScript(a *act.Actor, name string) (surveyItem, error) {
	if err := e.commands.Execute(a, "!@script "+text.Clean(name)); err != nil {
		return surveyItem{}, err
	}
	a.SetCapture(a.Conn, nil) // the page has its own editor
	return itemOf(a, a.World.Get(a.World.NextID()-1)), nil
}
