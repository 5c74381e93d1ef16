package act

import (
	"iter"

	"muckle/muck/world"
)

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
