package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
)

// networks is a set of addresses.
type networks []netip.Prefix

// parseNetworks reads addresses and CIDR networks.
func parseNetworks(values []string) (networks, error) {
	const mappedBits = 96 // the ::ffff: before an IPv4 address
	var parsed networks
	for _, value := range values {
		value = strings.TrimSpace(value)
		if value == "" {
			continue
		}
		if addr, err := netip.ParseAddr(value); err == nil {
			addr = canonical(addr)
			parsed = append(parsed, netip.PrefixFrom(addr, addr.BitLen()))
			continue
		}
		prefix, err := netip.ParsePrefix(value)
		if err != nil {
			return nil, fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/8", value)
		}
		if bits := prefix.Bits() - mappedBits; prefix.Addr().Is4In6() && bits >= 0 { // peers are compared as IPv4
			prefix = netip.PrefixFrom(prefix.Addr().Unmap(), bits)
		}
		parsed = append(parsed, prefix)
	}
	return parsed, nil
}

func (n networks) contain(addr netip.Addr) bool {
	return slices.ContainsFunc(n, func(network netip.Prefix) bool { return network.Contains(addr) })
}

func canonical(addr netip.Addr) netip.Addr { return addr.Unmap().WithZone("") }

// parseHost reads an IP address with or without a port. It is invalid if s is anything else.
func parseHost(s string) netip.Addr {
	s = strings.TrimSpace(s)
	if withPort, err := netip.ParseAddrPort(s); err == nil {
		return canonical(withPort.Addr())
	}
	addr, _ := netip.ParseAddr(strings.Trim(s, "[]"))
	return canonical(addr)
}

// clientAddress is where a request came from. Each proxy adds its peer to the
// end of X-Forwarded-For, so the list is read from the right, and only as far
// as trusted proxies wrote it: the client may have made up the rest.
func clientAddress(r *http.Request, proxies networks) netip.Addr {
	addr := parseHost(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before := parseHost(hop)
		if !proxies.contain(addr) || !before.IsValid() {
			break
		}
		addr = before
	}
	return addr
}

// isLocal reports whether a request was made on this machine. A proxy on this
// machine also connects from loopback, but its requests give themselves away,
// by a forwarding header or by the public name that they ask for.
func isLocal(r *http.Request) bool {
	for _, header := range []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"} {
		if len(r.Header.Values(header)) > 0 {
			return false
		}
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	asked := parseHost(host)
	return parseHost(r.RemoteAddr).IsLoopback() && (strings.EqualFold(host, "localhost") || asked.IsLoopback() || asked.IsUnspecified())
}

// parseOrigins turns origins as people write them into the patterns that the WebSocket library matches.
func parseOrigins(values []string) ([]string, error) {
	var patterns []string
	for _, value := range values {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(value), "/"))
		if origin == "" {
			continue
		}
		scheme, host, hasScheme := strings.Cut(origin, "://")
		if !hasScheme {
			scheme, host = "", origin
		}
		// Browsers leave a scheme's own port out.
		if port, ok := map[string]string{"http": ":80", "https": ":443"}[scheme]; ok {
			origin = strings.TrimSuffix(origin, port)
		}
		pattern := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(origin) // an IPv6 address is no character class
		if _, err := path.Match(pattern, ""); err != nil || host == "" || strings.ContainsAny(host, "/ ?#") {
			return nil, fmt.Errorf("%q is not an origin such as https://example.org", value)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

// allowsOrigin reports whether an Origin header fits a pattern from parseOrigins, as it would for the WebSocket.
func allowsOrigin(patterns []string, origin string) bool {
	origin = strings.ToLower(origin)
	_, host, _ := strings.Cut(origin, "://")
	return host != "" && slices.ContainsFunc(patterns, func(pattern string) bool {
		name := host
		if strings.Contains(pattern, "://") {
			name = origin
		}
		fits, _ := path.Match(pattern, name) // parseOrigins has checked it
		return fits
	})
}
