package muck

import (
	"encoding/json"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"muckle/muck/act"
	"muckle/muck/world"
)

// The limits on one address; an IPv6 address counts with its whole /64.
const (
	MaxConnsPerAddress    = 20
	FailedLoginsPerMinute = 5
	NewPlayerBurst        = 10 // characters and guests, and then one a minute
)

// LoginTimeout is how long a connection may stay without logging in.
const LoginTimeout = 5 * time.Minute

// doors keeps the limits and bans by address. Transports ask it without waiting for the engine.
type doors struct {
	mu        sync.Mutex
	unlimited bool
	addresses map[netip.Prefix]*address
	bans      map[netip.Prefix]act.Sanction
}

type address struct {
	conns             int
	failures, players *rate.Limiter
}

func (d *doors) init(w *world.World, unlimited bool) {
	d.unlimited, d.addresses, d.bans = unlimited, map[netip.Prefix]*address{}, map[netip.Prefix]act.Sanction{}
	w.WatchRecords(string(act.Bans), func(key, _, after string) {
		d.mu.Lock()
		defer d.mu.Unlock()
		var ban act.Sanction
		prefix, err := netip.ParsePrefix(key)
		if delete(d.bans, prefix); err == nil && json.Unmarshal([]byte(after), &ban) == nil {
			d.bans[prefix] = ban
		}
	})
}

// at needs the lock held.
func (d *doors) at(addr netip.Addr) *address {
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	a := d.addresses[prefix]
	if a == nil {
		a = &address{
			failures: rate.NewLimiter(rate.Every(time.Minute/FailedLoginsPerMinute), FailedLoginsPerMinute),
			players:  rate.NewLimiter(rate.Every(time.Minute), NewPlayerBurst),
		}
		d.addresses[prefix] = a
	}
	return a
}

func (d *doors) banned(addr netip.Addr, now time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for prefix, ban := range d.bans {
		if prefix.Contains(addr) && ban.Holds(now) {
			return act.Banned(ban)
		}
	}
	return nil
}

func (d *doors) enter(addr netip.Addr, now time.Time) error {
	if err := d.banned(addr, now); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	a := d.at(addr)
	if a.conns >= MaxConnsPerAddress && !d.unlimited {
		return world.Refuse("Too many connections from your address: the limit is %d. Close one and try again.", MaxConnsPerAddress)
	}
	a.conns++
	return nil
}

func (d *doors) leave(addr netip.Addr) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.at(addr).conns--
}

// mayLogIn refuses an address that has guessed wrong too often.
func (d *doors) mayLogIn(addr netip.Addr, now time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.unlimited && d.at(addr).failures.TokensAt(now) < 1 {
		return world.Refuse("Too many failed logins from your address: the limit is %d a minute. Wait a little and try again.", FailedLoginsPerMinute)
	}
	return nil
}

func (d *doors) failedLogin(addr netip.Addr, now time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.at(addr).failures.AllowN(now, 1)
}

// newPlayer counts a new character or guest, or refuses one too many.
func (d *doors) newPlayer(addr netip.Addr, now time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.unlimited && !d.at(addr).players.AllowN(now, 1) {
		return world.Refuse("Too many new characters from your address: the limit is %d, and then one a minute. Wait a little and try again.", NewPlayerBurst)
	}
	return nil
}

// forget drops the addresses that are as good as new.
func (d *doors) forget(now time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.addresses, func(_ netip.Prefix, a *address) bool {
		return a.conns == 0 && a.failures.TokensAt(now) >= FailedLoginsPerMinute && a.players.TokensAt(now) >= NewPlayerBurst
	})
}

// open greets a new connection at once: the welcome waits for no commit.
func (e *Engine) open(s *Session) {
	e.sessions[s] = true
	var output []act.Output
	for _, m := range e.welcomeScreen() {
		output = append(output, act.Output{Conn: s.conn, Message: m})
	}
	e.deliveries <- delivery{output: output}
}

// scanIdle closes, about once a second, the connections that have outstayed a limit.
func (e *Engine) scanIdle(now time.Time) {
	if now.Before(e.nextScan) {
		return
	}
	e.nextScan = now.Add(longestSleep)
	e.doors.forget(now)
	limit := act.IdleTimeout.Duration(e.env.World)
	for s := range e.sessions {
		c, reason := s.conn, ""
		switch player := c.Player(); {
		case c.Closed():
		case player == nil && now.Sub(c.Since) >= LoginTimeout:
			reason = "You did not log in within 5 minutes, so the connection is closed."
		case player != nil && limit > 0 && now.Sub(c.LastInput) >= limit && !e.sparesIdle(player):
			reason = "You have been idle for " + act.IdleTimeout.Text(e.env.World) + ", which is this world's limit."
		}
		if reason != "" {
			_ = e.background(now, func(t *act.Turn) error { t.HangUp(c, act.ByIdle, reason); return nil }) // logged, and tried again
		}
	}
}
