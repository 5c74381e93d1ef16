package fuzzball

import "muckle/muck/world"

// chains turns Fuzzball's linked lists of contents and links into an order of
// arrival. Where a list and an object's own location disagree, the location wins.
type chains struct {
	*importer
	records  []*record
	arrivals int64
	strayed  map[world.ID]bool // met in a list where they do not belong
}

func (im *importer) order(records []*record) {
	c := chains{importer: im, records: records, strayed: map[world.ID]bool{}}
	for _, holder := range records {
		if holder.Type != 0 {
			c.follow(holder, holder.firstContent, "contents")
			c.follow(holder, holder.firstLink, "links")
		}
	}
	for _, r := range records {
		if r.Type == 0 || r.Arrival != 0 || r.ID == world.Root {
			continue
		}
		c.arrive(r)
		if c.get(r.Location) != nil { // the loader reports the others
			im.repair(r.ID, "it was missing from the list of its location %v; it is last there now", r.Location)
		}
	}
}

func (c *chains) get(id world.ID) *record {
	if id < 0 || int(id) >= len(c.records) || c.records[id].Type == 0 {
		return nil
	}
	return c.records[id]
}

func (c *chains) arrive(r *record) {
	c.arrivals++
	r.Arrival = c.arrivals
}

// follow passes each object at most twice in all, however the lists are tangled.
func (c *chains) follow(holder *record, id world.ID, list string) {
	for id != world.Nothing {
		member := c.get(id)
		switch {
		case member == nil:
			c.repair(holder.ID, "its list of %s broke off at %v, which does not exist", list, id)
			return
		case member.Location == holder.ID && member.Arrival == 0:
			c.arrive(member)
		case member.Location == holder.ID:
			c.repair(holder.ID, "its list of %s came back to %v; the repeat is dropped", list, id)
			return
		default:
			c.repair(holder.ID, "its list of %s named %v, whose location is %v; the entry is dropped", list, id, member.Location)
			// With a sibling of its own place after it, the list has run into that place's.
			if next := c.get(member.next); c.strayed[id] || next != nil && next.Location == member.Location {
				return
			}
			c.strayed[id] = true
		}
		id = member.next
	}
}
