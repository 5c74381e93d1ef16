package login

import (
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"muckle/muck/act"
	"muckle/muck/world"
)

// The limits on one address.
const (
	failedLoginsPerMinute = 5
	newPlayerBurst        = 10 // characters and guests, and then one a minute
)

// addressLimits slows the guessing of passwords and the making of characters. It is in no transaction, as refused turns count too.
type addressLimits struct {
	unlimited bool
	byNetwork map[netip.Prefix]*address
	pruneAt   int
}

type address struct{ failures, players *rate.Limiter }

func (l *addressLimits) at(addr netip.Addr, now time.Time) *address {
	network := act.Network(addr)
	if l.byNetwork[network] == nil {
		l.prune(now)
		l.byNetwork[network] = &address{
			failures: rate.NewLimiter(rate.Every(time.Minute/failedLoginsPerMinute), failedLoginsPerMinute),
			players:  rate.NewLimiter(rate.Every(time.Minute), newPlayerBurst),
		}
	}
	return l.byNetwork[network]
}

// prune drops the addresses that are as good as new, each time that there are twice as many.
func (l *addressLimits) prune(now time.Time) {
	if len(l.byNetwork) > l.pruneAt {
		maps.DeleteFunc(l.byNetwork, func(_ netip.Prefix, a *address) bool {
			return a.failures.TokensAt(now) >= failedLoginsPerMinute && a.players.TokensAt(now) >= newPlayerBurst
		})
		l.pruneAt = 2 * len(l.byNetwork)
	}
}

// mayLogIn refuses an address that has guessed wrong too often.
func (l *addressLimits) mayLogIn(addr netip.Addr, now time.Time) error {
	if !l.unlimited && l.at(addr, now).failures.TokensAt(now) < 1 {
		return world.Refuse("Too many failed logins from your address: the limit is %d a minute. Wait a little and try again.", failedLoginsPerMinute)
	}
	return nil
}

func (l *addressLimits) failedLogin(addr netip.Addr, now time.Time) {
	l.at(addr, now).failures.AllowN(now, 1)
}

// newPlayer counts a new character or guest, or refuses one too many.
func (l *addressLimits) newPlayer(addr netip.Addr, now time.Time) error {
	if !l.unlimited && !l.at(addr, now).players.AllowN(now, 1) {
		return world.Refuse("Too many new characters from your address: the limit is %d, and then one a minute. Wait a little and try again.", newPlayerBurst)
	}
	return nil
}
