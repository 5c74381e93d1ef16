package fuzzball

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"muckle/muck/fuzzball/mpi"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Report is what an import found, and what a wizard may have to do about it.
type Report struct {
	world  *world.World
	format string

	objects                           [world.Script + 1]int
	garbage, properties, programLinks int

	taken, kept, unusable, ignored []string // parameters

	programs                 []*program
	missingMPI               map[string][]mpi.Use
	repairs                  []world.Fault
	damagedLines, latinLines []oddLine
	files                    *filesReport
	lockedOut, openWizards   []world.ID
}

// String is the report as `muckle import` prints it.
func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Imported a Fuzzball dump in the %s format.\n\n", r.format)
	for _, count := range []struct {
		what string
		n    int
	}{
		{"Rooms", r.objects[world.Room]}, {"Things", r.objects[world.Thing]}, {"Links", r.objects[world.Link]},
		{"Players", r.objects[world.Player]}, {"Programs", r.objects[world.Script]}, {"Garbage", r.garbage},
		{"Properties", r.properties}, {"Links to programs", r.programLinks}, {"Repairs", len(r.repairs)},
	} {
		fmt.Fprintf(&b, "%-19s%d\n", count.what+":", count.n)
	}
	b.WriteString(r.Setup())
	section(&b, "MPI calls of no function, and of no macro in reach", "A text that makes one shows an error, as in Fuzzball.",
		slices.Sorted(maps.Keys(r.missingMPI)), func(name string) string { return "{" + name + "}: " + r.showUses(r.missingMPI[name]) })
	section(&b, "Damage repaired", "", r.repairs, func(f world.Fault) string { return r.name(f.ID) + ": " + f.What })
	section(&b, "Lines with damaged characters", "Each such character is \ufffd now, and the rest is kept. Type them again.", r.damagedLines, r.showOddLine)
	section(&b, "Lines that are not UTF-8, read as Latin-1", "A stray \u00e2 in one is what Fuzzball left of a curly quote or a dash.", r.latinLines, r.showOddLine)
	section(&b, "Players locked out, as their password hash is empty or unknown", "Run: muckle passwd NAME", r.lockedOut, r.name)
	section(&b, "Wizards whose password is still potrzebie", "Before you open the world, run: muckle passwd NAME", r.openWizards, r.name)
	return text.CleanLines(b.String())
}

// filesReport is what came of the files beside a dump.
type filesReport struct {
	folder                    string
	sources, compiled, macros int
	faults                    map[world.ID]string // why a program does not run
	taken, leftOut            []string
}

// Setup is the part of the report that is about parameters, programs and the other files.
func (r *Report) Setup() string {
	var b strings.Builder
	section(&b, "Parameters taken", "Change them with @tune.", r.taken, same)
	section(&b, "Parameters whose value does not fit", "Set them with @tune.", r.unusable, same)
	section(&b, "Parameters kept for programs to read", "Muckle itself does not go by them.", r.kept, same)
	section(&b, "Parameters ignored", "Fuzzball 7 has no such parameters.", r.ignored, same)
	files := cmp.Or(r.files, &filesReport{})
	if files.folder != "" {
		fmt.Fprintf(&b, "\nRead %s and %s from %s; %d compile.\n", text.Count(files.sources, "program"), text.Count(files.macros, "macro"), files.folder, files.compiled)
	} else {
		b.WriteString("\nNo folder of MUF programs was found.\n")
	}
	var failing, missing []*program
	for _, p := range r.rankedPrograms() {
		if files.faults[p.id] != "" {
			failing = append(failing, p)
		} else if r.world.Get(p.id).Inert() {
			missing = append(missing, p)
		}
	}
	section(&b, "MUF programs that do not compile, by how many links use them", "Mend them with @edit.", failing, func(p *program) string {
		return r.showProgram(p, "\n    "+files.faults[p.id])
	})
	section(&b, "MUF programs without a source, by how many links use them", "They do not run until you add it: muckle import --muf FOLDER", missing,
		func(p *program) string { return r.showProgram(p, "") })
	section(&b, "Other files taken", "", files.taken, same)
	section(&b, "Files left out", "", files.leftOut, same)
	return text.CleanLines(b.String())
}

func same(s string) string { return s }

// section leaves out a heading that has nothing under it.
func section[T any](b *strings.Builder, heading, advice string, items []T, show func(T) string) {
	if len(items) > 0 {
		title := strings.TrimSpace(fmt.Sprintf("%s (%d). %s", heading, len(items), advice))
		fmt.Fprintf(b, "\n%s\n  %s\n", title, list(items, show, "\n  "))
	}
}

func list[T any](items []T, show func(T) string, separator string) string {
	var shown []string
	for _, item := range items {
		shown = append(shown, show(item))
	}
	return strings.Join(shown, separator)
}

func (r *Report) name(id world.ID) string {
	if id == world.Nothing {
		return "The dump"
	}
	return fmt.Sprintf("%.*s(%v)", quoteLength, r.world.Get(id).Title(), id)
}

func (r *Report) showUses(uses []mpi.Use) string { return list(uses, r.showUse, ", ") }

func (r *Report) showUse(use mpi.Use) string {
	return strings.TrimSpace(r.name(use.Object) + " " + use.Path)
}

// rankedPrograms puts first those that most links lead to, then those with most other uses.
func (r *Report) rankedPrograms() []*program {
	others := func(p *program) int { return len(p.users[byMessage]) + len(p.users[byLock]) + len(p.users[byHook]) }
	return slices.SortedFunc(slices.Values(r.programs), func(a, b *program) int {
		return cmp.Or(len(b.users[byLink])-len(a.users[byLink]), others(b)-others(a), cmp.Compare(a.id, b.id))
	})
}

func (r *Report) showProgram(p *program, cause string) string {
	shown := r.name(p.id) + ", owned by " + r.world.Get(p.id).Owner().Name() + cause
	for kind, noun := range [useKinds]string{byLink: "link", byMessage: "message", byLock: "lock", byHook: "hook"} {
		if n := len(p.users[kind]); n > 0 {
			shown += fmt.Sprintf("\n    %s: %s", text.Count(n, noun), r.showUses(p.users[kind]))
		}
	}
	return shown
}
