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

// Network is what counts as one address for every limit: an IPv4 address, or an IPv6 address's whole /64.
func Network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64)) // the length fits
	return prefix
}

// addressLimits keeps the bans, and counts each address's connections. Transports ask it without waiting for the engine.
type addressLimits struct {
	mu        sync.Mutex
	unlimited bool
	conns     map[netip.Prefix]int
	total     int
	bans      map[netip.Prefix]act.Sanction
}

func (l *addressLimits) init(w *world.World, unlimited bool) {
	l.unlimited, l.conns, l.bans = unlimited, map[netip.Prefix]int{}, map[netip.Prefix]act.Sanction{}
	w.WatchRecords(string(act.Bans), func(key, _, after string) {
		l.mu.Lock()
		defer l.mu.Unlock()
		var ban act.Sanction
		prefix, err := netip.ParsePrefix(key)
		delete(l.bans, prefix)
		if err == nil && json.Unmarshal([]byte(after), &ban) == nil {
			l.bans[prefix] = ban
		}
	})
}

// Banned refuses an address that a wizard has banned.
func (e *Engine) Banned(addr netip.Addr, now time.Time) error {
	l := &e.addresses
	l.mu.Lock()
	defer l.mu.Unlock()
	for prefix, ban := range l.bans {
		if prefix.Contains(addr) && ban.Holds(now) {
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
	if l.conns[Network(addr)] >= MaxConnsPerAddress && !l.unlimited {
		return world.Refuse("Too many connections from your address: the limit is %d. Close one and try again.", MaxConnsPerAddress)
	}
	l.conns[Network(addr)]++
	l.total++
	return nil
}

func (l *addressLimits) leave(addr netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	network := Network(addr)
	l.conns[network]--
	l.total--
	if l.conns[network] == 0 {
		delete(l.conns, network)
	}
}
