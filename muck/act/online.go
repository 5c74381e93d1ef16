package act

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"muckle/muck/world"
)

// Conns lists a player's connections, oldest first. The caller must not change it.
func (env *Env) Conns(player *world.Object) []*Conn { return env.online[player.ID()] }

// ConnInUse is the connection on which a player last typed, or nil.
func (t *Turn) ConnInUse(player *world.Object) *Conn {
	conns := t.Conns(player)
	t.Meter.Charge(len(conns) / 4)
	switch {
	case len(conns) == 0:
		return nil
	case t.Conn != nil && t.Conn.player == player:
		return t.Conn
	}
	return slices.MaxFunc(conns, func(a, b *Conn) int { return a.LastInput.Compare(b.LastInput) })
}

// Connected reports whether a player has a connection.
func (env *Env) Connected(player *world.Object) bool { return len(env.online[player.ID()]) > 0 }

// SeemsConnected is Connected as WHO would tell it to someone.
func (env *Env) SeemsConnected(viewer world.Rights, player *world.Object) bool {
	return env.Connected(player) && !viewer.Overlooks(player)
}

// Unseen reports whether an object is a player whom only wizards find.
func Unseen(o *world.Object) bool { return world.Rights{}.Overlooks(o) }

// PlayersShown is how many players WHO shows to anyone.
func (env *Env) PlayersShown() int {
	shown := len(env.online)
	for _, id := range env.World.DarkPlayers() {
		if env.online[id] != nil {
			shown--
		}
	}
	return shown
}

// ConnectionsShown is how many connections those players have.
func (env *Env) ConnectionsShown() int {
	shown := len(env.descriptors)
	for _, id := range env.World.DarkPlayers() {
		shown -= len(env.online[id])
	}
	return shown
}

// ConnectedPlayers yields each player who has a connection, in no order.
func (env *Env) ConnectedPlayers() iter.Seq[*world.Object] {
	return func(yield func(*world.Object) bool) {
		for _, conns := range env.online {
			if !yield(conns[0].player) {
				return
			}
		}
	}
}

// PlayersOnline is how many players have a connection.
func (env *Env) PlayersOnline() int { return len(env.online) }

// Online lists every logged-in connection, oldest first.
func (env *Env) Online() []*Conn {
	all := make([]*Conn, 0, len(env.online))
	for _, conns := range env.online {
		env.Meter.Charge(sortWork * len(conns))
		all = append(all, conns...)
	}
	slices.SortFunc(all, func(a, b *Conn) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.ID, b.ID)) })
	return all
}

// ByDescriptor lists every logged-in connection in the order in which they opened. The caller must not change it.
func (env *Env) ByDescriptor() []*Conn {
	if env.byDescriptor == nil {
		env.Meter.Charge(sortWork * len(env.descriptors))
		env.byDescriptor = slices.SortedFunc(maps.Values(env.descriptors), func(a, b *Conn) int { return cmp.Compare(a.ID, b.ID) })
	}
	return env.byDescriptor
}
