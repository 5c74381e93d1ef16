// Package scripts holds the Lua that ships inside the binary.
package scripts

import "embed"

// Files has every folder here, dot files included. A folder with a
// package.lua is a package; lib holds the libraries that any script may require.
//
//go:embed all:*
var Files embed.FS
