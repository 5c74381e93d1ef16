package db

import "muckle/muck/world"

// probeBytes is how much room there must be before writing resumes.
const probeBytes = 64 << 10

// Commit writes all of a batch or none of it, and returns once it is on disk.
func (d *DB) Commit(b *world.Batch) error {
	return d.write(func(w *writer) {
		for i := range b.Objects {
			w.object(&b.Objects[i])
		}
		for _, place := range b.Places {
			w.place(place)
		}
		for _, id := range b.Removed {
			w.remove(id)
		}
		for _, property := range b.Props {
			w.property(property)
		}
		for _, record := range b.Records {
			w.record(record)
		}
		if b.NextID != 0 {
			w.nextID(b.NextID)
		}
	})
}

// Probe tries a real write, to learn whether commits would work again.
func (d *DB) Probe() error {
	err := d.write(func(w *writer) {
		w.err = w.conn.exec("REPLACE INTO meta VALUES ('probe', randomblob(?))", int64(probeBytes))
	})
	if err != nil {
		return err
	}
	return d.write(func(w *writer) { w.err = w.conn.exec("DELETE FROM meta WHERE name = 'probe'") })
}

func (d *DB) write(fill func(*writer)) error {
	if err := d.openWriter(); err != nil {
		return writeFailure(d.path, err)
	}
	attempt := func() error { return d.writer.transaction(func() { fill(d.writer) }) }
	err := attempt()
	// After a checkpoint the log starts over in the space that it has already.
	if outOfRoom(err) && d.writer.conn.exec("PRAGMA wal_checkpoint(PASSIVE)") == nil {
		err = attempt()
	}
	return writeFailure(d.path, err)
}
