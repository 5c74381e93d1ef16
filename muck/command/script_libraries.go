package command

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"muckle/muck/text"
)

// Library is the reference of a shared Lua library, read from its source.
type Library struct {
	Name string
	// Introduction is the comment at the top, as a Topic's Text.
	Introduction     string
	Functions, Types []Definition
}

// ReadLibraries reads the libraries that any script may require, which lie beside DefinitionsFile.
func ReadLibraries(scripts fs.FS) ([]Library, error) {
	files, err := fs.Glob(scripts, path.Dir(DefinitionsFile)+"/*.lua")
	if err != nil {
		return nil, err
	}
	var libraries []Library
	for _, file := range files {
		if strings.HasSuffix(file, ".d.lua") || strings.HasSuffix(file, "_test.lua") {
			continue
		}
		content, err := fs.ReadFile(scripts, file)
		if err != nil {
			return nil, err
		}
		libraries = append(libraries, readLibrary(strings.TrimSuffix(path.Base(file), ".lua"), text.DecodeFile(content)))
	}
	return libraries, nil
}

func readLibrary(name, source string) Library {
	library := Library{Name: name, Introduction: introduction(source)}
	for _, d := range ReadDefinitions(source) {
		if d.Call != "" {
			library.Functions = append(library.Functions, d)
		} else {
			library.Types = append(library.Types, d)
		}
	}
	// What makes an object comes before its methods.
	slices.SortStableFunc(library.Functions, func(a, b Definition) int { return strings.Count(a.Name, ":") - strings.Count(b.Name, ":") })
	return library
}

// introduction is the paragraphs and indented examples of the first comment, with no blank lines between them.
func introduction(source string) string {
	var comment strings.Builder
	for line := range strings.SplitSeq(source, "\n") {
		if line != "--" && !strings.HasPrefix(line, "-- ") {
			break
		}
		comment.WriteString(strings.TrimPrefix(line[len("--"):], " ") + "\n")
	}
	lines := strings.FieldsFunc(paragraphs(comment.String()), func(r rune) bool { return r == '\n' })
	return strings.Join(lines, "\n")
}

// Require is the line of Lua that loads the library.
func (l Library) Require() string { return "local " + l.Name + ` = require "` + l.Name + `"` }

// typesOf lists the library's own types that a function takes or returns.
func (l Library) typesOf(function Definition) []Definition {
	return slices.DeleteFunc(slices.Clone(l.Types), func(class Definition) bool {
		return !slices.ContainsFunc(function.Members, func(m Member) bool { return strings.TrimRight(m.Type, "[]?") == class.Name })
	})
}
