// Package link is what using a link does: the nine pairs of source and
// destination, metalinks and lists of destinations.
package link

import (
	"cmp"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// The limits of one activation.
const (
	maxDepth  = 32
	maxVisits = 1000
)

// visitWork is the price of trying one destination.
const visitWork = 10

const (
	errTooMuch = world.Refusal("That link does too much at once.")
	noWay      = "You can't go that way."
)

// Use activates the best of the links that answer to a typed line.
func Use(a *act.Actor, hits []match.Hit) error {
	a.Verb, a.Args = hits[0].Alias, hits[0].Arg
	if a.World.KeepsFuzzballRules() {
		a.Args = hits[0].Rest
	}
	defer func(outer *world.Object) { a.Source = outer }(a.Source)
	hits, vehicle, stuck := steering(a, hits)
	if stuck != nil && beside(a.Here(), hits[0].Source) {
		return stuck
	}
	mark := a.Trace.Mark()
	hit, open, reason := choose(a, hits)
	if !hit.Link.Valid() || !a.Self.Valid() { // a lock's program may do anything
		return nil
	}
	if stuck != nil && open { // a far link that is only there for its @fail still shows that
		return stuck
	}
	a.Source = hit.Source
	if a.Trace != nil {
		defer enter(a.Trace, mark, "link", hit.Link)()
		if hit.Source != hit.Link.Location() {
			a.Trace.Note("it is used through the instance %s", hit.Source)
		}
	}
	a.NoteUse(a.Self, hit.Link)
	run := activation{Actor: a, typed: hit, cause: act.ByLink, vehicle: vehicle}
	move, moves := run.move()
	if open {
		if bar := run.vehicleBarred(hit.Link, move.To); bar != nil {
			open, reason = false, bar.Error()
		}
	}
	if !open {
		run.fail(cmp.Or(reason, noWay))
		if moves {
			a.EmitRefused(move, cmp.Or(reason, noWay))
		}
		return nil
	}
	if moves && !a.Permitted(move) {
		return nil
	}
	before := a.Savepoint()
	told := a.TellMessage(hit.Link, world.PropSuccess)
	run.mover().TellOMessage(hit.Link, world.PropOSuccess, move.From)
	if err := run.activate(hit.Link, 1); err != nil {
		return err
	}
	a.NoteLink(hit.Link, before)
	drove := vehicle != nil && vehicle.Location() != move.From // riders are shown that when the command is over
	if !told && !drove && !run.answered && (run.unanswered || !a.WasTold(a.Self, before)) {
		a.Printf("Done.")
	}
	return nil
}

// move is the move that a link's own destinations would make, if any. Scripts are asked before its messages say that it is made.
func (r *activation) move() (move act.Attempt, moves bool) {
	a, hit := r.Actor, r.typed
	move = act.Attempt{Action: act.Moving, From: r.mover().Here(), Link: hit.Link}
	for _, id := range hit.Link.Destinations() {
		switch to := a.World.Get(id); {
		case id == world.Home:
			move.To = a.HomeOf(a.Self)
		case to.Is(world.Room):
			move.To = to
		case to.Is(world.Player):
			move.To = to.Location()
		case to == hit.Link.Location() && act.IsVehicle(hit.Source):
			move.To = hit.Source
		}
	}
	return move, move.To != nil && move.To != move.From
}

// enter heads a link's steps in a trace. Its source shows only to those who could examine it.
func enter(trace *act.Trace, mark int, kind string, link *world.Object) (leave func()) {
	if trace.Shows(link) {
		return trace.EnterAt(mark, link, "%s %s on %s", kind, link, link.Location())
	}
	return trace.EnterAt(mark, link, "%s %s", kind, link)
}

// activation is one typed link at work, with all the links that it reaches.
type activation struct {
	*act.Actor
	typed  match.Hit
	cause  act.Cause
	visits int
	signal *signalled // nil for a link that was typed
	// staked is a game that has run with pennies in its purse. No script runs after it, as one could see how that went and undo it.
	staked *world.Object
	// answered is set once the link has done what needs no "Done.", and unanswered what needs it whatever the actor was told.
	answered, unanswered bool
	// vehicle is the one that the actor drives, which then moves in their place.
	vehicle *world.Object
}

// mover is who goes where the link leads, as onlookers see it.
func (r *activation) mover() *act.Actor {
	if r.vehicle.Valid() {
		return r.As(r.vehicle)
	}
	return r.Actor
}

func (r *activation) activate(link *world.Object, depth int) error {
	if depth > maxDepth {
		return errTooMuch
	}
	brought := false
	for _, id := range link.Destinations() {
		r.Meter.Charge(visitWork)
		r.visits++
		if r.visits > maxVisits {
			return errTooMuch
		}
		if !link.Valid() || !r.Self.Valid() { // a script has recycled it on the way
			return nil
		}
		broughtThis, err := r.visit(link, id, depth)
		if err != nil {
			return err
		}
		brought = brought || broughtThis
		if r.World.KeepsFuzzballRules() && r.World.Get(id).RunsMUF() { // a program is a link's last word there
			return nil
		}
	}
	if source := r.PlaceOf(link); brought && source.Is(world.Thing) && !link.Has(world.Sticky) && !source.Has(world.Pinned) {
		r.Dismiss(source, r.cause)
	}
	return nil
}

func (r *activation) visit(link *world.Object, id world.ID, depth int) (brought bool, err error) {
	to := r.World.Get(id)
	if to == link.Location() {
		to = r.PlaceOf(link)
	}
	isPlace, isWayIn := act.IsPlace(r.World, id), to.Is(world.Thing) && to == r.PlaceOf(link) && to.Has(world.Vehicle)
	switch {
	case r.signal != nil && r.spares(id, isPlace || isWayIn):
	case id == world.Nil:
		r.answered = r.answered || depth == 1 && r.World.KeepsFuzzballRules()
	case (isPlace || isWayIn) && depth > 1 && r.World.KeepsFuzzballRules():
		r.Trace.Note("skip %s: under Fuzzball's rules a metalink moves nobody", id)
	case isPlace:
		r.goTo(link, id, depth)
	case isWayIn:
		r.travel(link, to, depth)
	case to.Is(world.Thing):
		return r.bring(link, to), nil
	case r.staked != nil && (to.Is(world.Link) || to.Is(world.Script)):
		r.Warn(world.Refuse("%s holds stakes, so this link runs no script or other link after it.", r.staked.Name()))
	case to.Is(world.Link):
		return false, r.follow(to, depth)
	case to.Is(world.Script):
		return false, r.run(link, to)
	}
	return false, nil
}

func (r *activation) goTo(link *world.Object, id world.ID, depth int) {
	if depth > 1 { // the typed link's place was checked before anything moved
		if why := barred(r.Actor, link, id); why != "" {
			r.Trace.Note("skip %s: %s", id, why)
			return
		}
	}
	switch to := r.World.Get(id); {
	case id == world.Home:
		r.travel(link, r.HomeOf(r.Self), depth)
	case to.Is(world.Player):
		if !r.Trace.Shows(to) && r.Trace != nil {
			r.Trace.Note("%s goes to wherever %s is", r.Self.Name(), to)
			defer r.Trace.Veil(to)()
		}
		r.travel(link, to.Location(), depth)
	default:
		r.travel(link, to, depth)
	}
}

func (r *activation) travel(link, to *world.Object, depth int) {
	mover := r.mover()
	err := cmp.Or(r.CanMove(mover.Self, to), r.Unpinned(mover.Self), r.vehicleBarred(link, to))
	if err == nil {
		if depth > 1 && to != mover.Here() && !r.Permitted(act.Attempt{Action: act.Moving, From: mover.Here(), To: to, Link: link}) {
			return
		}
		if depth == 1 {
			r.TellMessage(link, world.PropDrop)
			mover.TellOMessage(link, world.PropODrop, to)
		}
		defer r.Via(link)()
		err = r.Travel(mover.Self, to, r.cause, link.Has(world.Dark) || r.typed.Link.Has(world.Dark))
	}
	if err != nil {
		r.Warn(err)
	}
}

func (r *activation) bring(link, thing *world.Object) bool {
	if thing.Has(world.Pinned) {
		r.Trace.Note("skip %s: it is pinned", thing)
		return false
	}
	to := r.PlaceOf(link)
	if to.Is(world.Thing) {
		to = to.Location()
	}
	err := r.Move(thing, to, r.cause)
	if err != nil {
		r.Warn(err)
	}
	return err == nil
}

func (r *activation) follow(inner *world.Object, depth int) error {
	source := inner.Location()
	if r.Trace != nil {
		defer enter(r.Trace, r.Trace.Mark(), "metalink", inner)()
	}
	if source.Is(world.Player) && source != r.Self {
		r.Trace.Note("skipped: it is on another player")
		return nil
	}
	if why := cmp.Or(closedTo(r.Actor, inner), r.closedToVehicle(inner)); why != "" {
		r.Trace.Note("skipped: %s", why)
		return nil
	}
	r.NoteUse(r.Self, inner)
	return r.activate(inner, depth+1)
}

func (r *activation) run(link, script *world.Object) error {
	if script.HoldsStakes() {
		r.staked = script
	}
	use := act.Use{Actor: r.Self, Link: link, Source: r.PlaceOf(link), Verb: r.typed.Alias, Args: r.typed.Arg}
	if script.RunsMUF() {
		if script.Has(world.Guest) && r.Rights.Owner.Has(world.Guest) {
			r.Warn(world.Refusal(noWay))
			return nil
		}
		use.Args = cmp.Or(r.typed.Rest, r.typed.Arg)
		r.unanswered = link != r.typed.Link && r.World.KeepsFuzzballRules()
		r.answered = r.answered || !r.unanswered
	}
	if r.signal != nil {
		use.Signal, use.Unasked = r.signal.Name, !r.signal.Used
	}
	return r.Programs.Use(r.Turn, script, use)
}

// GivesWay reports whether a link leads to nothing but programs that this server
// will not run. It does not hide a built-in command of the same name.
func GivesWay(env *act.Env, link *world.Object) bool {
	for _, id := range link.Destinations() {
		if to := env.World.Get(id); !to.Is(world.Script) || env.Programs.Runs(to) {
			return false
		}
	}
	return len(link.Destinations()) > 0
}
