package main

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	"muckle/muck/command"
	"muckle/scripts"
)

var probedLua = regexp.MustCompile(`(?m)^\s*found (.*?) = (.*)$`)

// probeLua has testdata/names/probe.lua look each name up in a running script. The definitions give it the names to
// try, as globals and handles cannot be walked. What a script only passes in has no value to look at, so the parameters
// and the fields of options are noted as they are declared; scripts/release_test.go runs code that uses them.
func probeLua(t *testing.T, found names) {
	files, err := fs.Glob(scripts.Files, "lib/*.lua")
	noError(t, err)
	var declared, libraries strings.Builder
	for _, file := range files {
		if strings.HasSuffix(file, "_test.lua") {
			continue
		}
		if !strings.HasSuffix(file, ".d.lua") {
			fmt.Fprintf(&libraries, "%q,", strings.TrimSuffix(path.Base(file), ".lua"))
		}
		source, err := fs.ReadFile(scripts.Files, file)
		noError(t, err)
		for _, d := range command.ReadDefinitions(string(source)) {
			for _, name := range noteDeclared(found, d) {
				fmt.Fprintf(&declared, "%q,", name)
			}
		}
	}
	s := newSite(t)
	s.write("probe_test.lua", fmt.Sprintf("DECLARED, LIBRARIES = {%s}, {%s} %s", &declared, &libraries, readFile(t, "testdata/names/probe.lua")))
	for _, line := range probedLua.FindAllStringSubmatch(s.run("test", "-v", "probe_test.lua"), -1) {
		found.note(line[1], line[2])
	}
}

// noteDeclared gives the names that a definition declares.
func noteDeclared(found names, d command.Definition) []string {
	declared := []string{d.Name}
	var required []string
	position := 0
	for _, member := range d.Members {
		name, optional := strings.CutSuffix(member.Name, "?")
		switch member.Kind {
		case "field":
			declared = append(declared, d.Name+"."+name)
			found.note("declared "+d.Name+"."+name, strings.Split(member.Type, "(e: ")[0])
		case "param":
			if position++; optional {
				found.note("declared "+d.Name+" "+name, fmt.Sprint("optional parameter ", position))
			} else {
				required = append(required, name)
			}
		}
	}
	if len(required) > 0 && !strings.HasPrefix(d.Call, "local") {
		found.note("declared "+d.Name, "needs "+strings.Join(required, ", "))
	}
	return declared
}
