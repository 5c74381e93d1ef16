// Package fuzzball reads the dumps of Fuzzball 6 and 7 into a world.
package fuzzball

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/world"
)

// noPassword is a hash that no password matches.
const noPassword = "!"

type importer struct {
	lines   *lines
	report  *Report
	paths   map[string]string
	scratch []property
}

// Read makes a sound world of a dump, which may be gzipped. It mends the
// damage that old worlds have, and refuses a file that it cannot be sure of,
// naming the line. Progress, if not nil, hears how many records have been read.
func Read(r io.Reader, progress func(done, total int)) (*world.World, *Report, error) {
	l, err := newLines(r)
	if err != nil {
		return nil, nil, err
	}
	if progress == nil {
		progress = func(int, int) {}
	}
	h := readHeader(l)
	im := &importer{lines: l, report: &Report{format: h.format}, paths: map[string]string{}}
	records := im.readRecords(h.records, progress)
	im.requireFounders(records)
	if l.err != nil {
		return nil, nil, l.err
	}
	if found := len(h.parameters); found != h.claimedParameters {
		im.repair(world.Nothing, "the header counts %d parameters, but has %d; all are read", h.claimedParameters, found)
	}
	im.order(records)
	w, err := im.load(records)
	if err != nil {
		return nil, nil, err
	}
	im.takeParameters(w, h.parameters)
	w.Committed(w.Seal()) // the world is stored whole, so nothing is left pending
	im.survey(w)
	for _, line := range l.odd {
		if line.damaged {
			im.report.damagedLines = append(im.report.damagedLines, line)
		} else {
			im.report.latinLines = append(im.report.latinLines, line)
		}
	}
	slices.SortStableFunc(im.report.repairs, func(a, b world.Fault) int { return cmp.Compare(a.ID, b.ID) })
	return w, im.report, nil
}

func (im *importer) repair(id world.ID, format string, args ...any) {
	im.report.repairs = append(im.report.repairs, world.Fault{ID: id, What: fmt.Sprintf(format, args...)})
}

// requireFounders checks the two objects on which every repair falls back.
func (im *importer) requireFounders(records []*record) {
	for id, want := range []world.Type{world.Root: world.Room, world.God: world.Player} {
		if id >= len(records) {
			im.lines.fail("the dump has no #%d, which must be a %v", id, want)
		} else if records[id].Type != want {
			im.lines.failAt(records[id].line, "#%d must be a %v", id, want)
		}
	}
}

// load lets go of each record as the world takes it, so that the two are never both whole in memory.
func (im *importer) load(records []*record) (*world.World, error) {
	loader := world.NewLoader()
	loader.SetRecord(world.Settings, act.MPIParsing.Name, "yes") // Fuzzball's default, for a dump that does not say
	loader.SetNextID(world.ID(len(records)))
	for id, r := range records {
		records[id] = nil
		if r.Type == 0 {
			im.report.garbage++
			continue
		}
		im.report.properties += len(r.props)
		if r.Type == world.Player {
			r.takePennies()
			loader.SetRecord(world.Passwords, r.ID.Key(), im.takeHash(r))
		}
		if err := loader.Add(r.Row); err != nil {
			return nil, fmt.Errorf("line %d: %w", r.line, err)
		}
		for _, p := range r.sortedProps() {
			loader.SetProp(r.ID, p.path, p.value)
		}
	}
	w, mended, err := loader.Finish()
	im.report.repairs = append(im.report.repairs, mended...)
	return w, err
}

// sortedProps spares a large tree the cost of growing at its front.
func (r *record) sortedProps() []property {
	const few = 64
	if len(r.props) > few {
		slices.SortStableFunc(r.props, func(a, b property) int { return world.CompareFold(a.path, b.path) })
	}
	return r.props
}

func (r *record) takePennies() {
	r.props = slices.DeleteFunc(r.props, func(p property) bool {
		isMoney := p.value.Kind() == world.IntKind && world.CompareFold(p.path, act.PropValue) == 0
		if isMoney {
			r.Pennies = p.value.Int()
		}
		return isMoney
	})
}

// takeHash locks a player whose hash is none of Fuzzball's, or is that of the empty password.
func (im *importer) takeHash(r *record) string {
	const emptyMD5 = "1B2M2Y8AsgTpgAmY7PhCfg=="
	switch {
	case !password.IsLegacy(r.hash) || r.hash == emptyMD5:
		im.report.lockedOut = append(im.report.lockedOut, r.ID)
		return noPassword
	case r.Flags&world.Wizard != 0 && password.IsFuzzballDefault(r.hash):
		im.report.openWizards = append(im.report.openWizards, r.ID)
	}
	return r.hash
}
