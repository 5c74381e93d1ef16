package muck

import (
	"encoding/json"
	"net/netip"
	"sync"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// MaxConnsPerAddress is how many connections to the game one address may have.
const MaxConnsPerAddress = 20

// addressLimits keeps the bans, and counts each address's connections. Transports ask it without waiting for the engine.
type addressLimits struct {
	mu        sync.Mutex
	unlimited bool
	conns     map[netip.Prefix]int
	total     int
	bans      map[string]act.Sanction // by the record's key
}

func (l *addressLimits) init(w *world.World, unlimited bool) {
	l.unlimited, l.conns, l.bans = unlimited, map[netip.Prefix]int{}, map[string]act.Sanction{}
	w.WatchRecords(string(act.Bans), l.noteBan)
	w.WatchRecords(string(act.PlayerBans), l.noteBan)
}

// noteBan follows both kinds of ban, whose keys cannot be alike.
func (l *addressLimits) noteBan(key, _, after string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.bans, key)
	var ban act.Sanction
	if json.Unmarshal([]byte(after), &ban) != nil {
		return
	}
	if prefix, err := netip.ParsePrefix(key); err == nil {
		ban.Networks = []netip.Prefix{prefix}
	}
	l.bans[key] = ban
}

// Banned refuses an address that the staff have banned.
func (e *Engine) Banned(addr netip.Addr, now time.Time) error {
	l := &e.addresses
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, ban := range l.bans {
		if ban.Covers(addr) && ban.Holds(now) {
			return act.Banned(ban)
		}
	}
	return nil
}

// Connections counts the open connections of every transport, logged in or not.
func (e *Engine) Connections() int {
	e.addresses.mu.Lock()
	defer e.addresses.mu.Unlock()
	return e.addresses.total
}

func (l *addressLimits) enter(addr netip.Addr) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.conns[act.Network(addr)] >= MaxConnsPerAddress && !l.unlimited {
		return world.Refuse("Too many connections from your address: the limit is %d. Close one and try again.", MaxConnsPerAddress)
	}
	l.conns[act.Network(addr)]++
	l.total++
	return nil
}

func (l *addressLimits) leave(addr netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	network := act.Network(addr)
	l.conns[network]--
	l.total--
	if l.conns[network] == 0 {
		delete(l.conns, network)
	}
}
