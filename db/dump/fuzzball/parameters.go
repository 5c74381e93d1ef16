package fuzzball

import (
	"slices"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// takeParameters stores those that @tune has too. Of the others the report gets only the names.
func (im *importer) takeParameters(w *world.World, parameters []parameter) {
	settings, report := act.CoreSettings(), im.report
	tx := w.Begin(time.Time{})
	tx.SetRecord(world.Settings, act.MPIParsing.Name, "yes") // Fuzzball's default, for a dump that does not say
	var untouched []string
	for _, p := range parameters {
		i := slices.IndexFunc(settings, func(s act.Setting) bool { return s.Name == p.name })
		if p.name == "pcreate_flags" && p.value == "" { // empty is this server's word for the default
			p.value = "none"
		}
		switch {
		case p.name == "smtp_password" || p.name == "ssl_keyfile_passwd":
		case i >= 0 && p.value != "":
			value, err := settings[i].Parse(w, text.Clean(p.value))
			if err != nil {
				report.unusable = append(report.unusable, p.name+"="+p.value+": "+err.Error())
				continue
			}
			tx.SetRecord(world.Settings, p.name, value)
			report.taken = append(report.taken, p.name+"="+value)
		case p.isDefault:
			untouched = append(untouched, p.name+" (at its default)")
		default:
			report.ignored = append(report.ignored, p.name)
		}
	}
	report.ignored = append(report.ignored, untouched...)
	tx.Keep()
	w.Committed(w.Seal()) // the world is stored whole, so nothing is left pending
}
