package mucktest

import "strings"

// Script makes a script through the editor, and gives its "#123".
func (c *Client) Script(name, source string) string {
	c.world.t.Helper()
	script := c.Make("@script " + name)
	c.Must(append(strings.Split(source, "\n"), ".save", ".quit")...)
	return script
}

// Command makes a script, and a link of the same name to it on the room.
func (c *Client) Command(name, source string) string {
	c.world.t.Helper()
	script := c.Script(name+"-script", source)
	c.Must("@link " + c.Make("@action "+name+"=here") + "=" + script)
	return script
}

// Hook makes a script and hooks it to an object.
func (c *Client) Hook(object, source string) string {
	c.world.t.Helper()
	script := c.Script("listener", source)
	c.Must("@hook " + object + "=" + script)
	return script
}
