package db

import (
	"slices"

	"muckle/muck/world"
)

// Create writes a world to a new file. It never replaces one, and the file
// appears only when it is whole.
func Create(path string, w *world.World, options ...Option) error {
	if exists(path) {
		return refusal(path, ErrExists)
	}
	lock, err := lockWorld(path)
	if err != nil {
		return refusal(path, err)
	}
	defer func() { _ = lock.Close() }()
	temporary := path + ".partial"
	err = writeWhole(path, temporary, !slices.Contains(options, NoSync), func() error { return fill(temporary, w) }, newFile)
	if err != nil {
		return refusal(path, err)
	}
	return nil
}

// fill needs no journal, since a failure throws the whole file away.
func fill(path string, w *world.World) error {
	c, err := connect(path, "rw", "journal_mode(OFF)", "synchronous(OFF)")
	if err != nil {
		return err
	}
	defer c.close()
	if err := currentFormat().apply(c, 0); err != nil {
		return err
	}
	out := newWriter(c)
	return out.transaction(func() {
		out.nextID(w.NextID())
		for o := range w.All() {
			row := o.Row()
			out.object(&row)
			out.place(world.Place{ID: row.ID, Location: row.Location, Arrival: row.Arrival})
			for path, value := range o.AllProps() {
				out.property(world.PropRow{ID: row.ID, Path: path, Value: value})
			}
		}
		for _, kind := range w.RecordKinds() {
			for _, key := range w.RecordKeys(kind) {
				out.record(world.RecordRow{Kind: kind, Key: key, Value: w.Record(kind, key)})
			}
		}
	})
}
