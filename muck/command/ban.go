package command

import (
	"net/netip"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/text"
	"muckle/muck/world"
)

// The widest ranges that staff who are no wizards may ban, in bits.
const (
	widestStaffBanIPv4 = 16
	widestStaffBanIPv6 = 32
)

func banCommands() []Command {
	return []Command{{
		Name: "@ban", Syntax: "@ban [ADDRESS[/BITS]" + termsSyntax + "]\n@ban PLAYER" + termsSyntax,
		Group: Wizardry, Who: Wizards, Power: act.PowerBan, Whole: WholeForWizards, Run: runBan,
		Help: "Refuses connections from an address or a range, and closes those that are open, but not wizards'. WHO and @identify show addresses." + termsHelp +
			"\nA ban by player, connected or not, keeps out the character and their last addresses, except those that you or a wizard use. It outlasts @toad." +
			"\nA ban that covers your own address must have a TIME, so that you cannot lock yourself out for good. " +
			"Staff who are not wizards cannot ban their own address or a wizard's, nor more than a /16 (in IPv6, a /32).",
		Examples: []string{"@ban 192.0.2.0/24=30d Spam", "@ban Bob=7d Threats", "@ban"},
	}, {
		Name: "@unban", Syntax: "@unban ADDRESS[/BITS]\n@unban PLAYER", Group: Wizardry, Who: Wizards, Power: act.PowerBan, Needs: NeedsLeft, Run: runUnban,
		Help:     "Lifts a ban, named as @ban lists it.",
		Examples: []string{"@ban 192.0.2.7", "@unban 192.0.2.7", "@ban Bob", "@unban Bob"},
	}}
}

func parseRange(typed string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(typed); err == nil {
		addr = addr.Unmap().WithZone("")
		return netip.PrefixFrom(addr, addr.BitLen()), nil
	}
	prefix, err := netip.ParsePrefix(typed)
	if err != nil || prefix.Addr().Is4In6() {
		return prefix, world.Refuse("%q is not an address or a range. Write one such as 192.0.2.7, 192.0.2.0/24 or 2001:db8::/64.", typed)
	}
	return prefix.Masked(), nil
}

func showNetwork(network netip.Prefix) string {
	if network.IsSingleIP() {
		return network.Addr().String()
	}
	return network.String()
}

func showNetworks(networks []netip.Prefix) string {
	shown := make([]string, len(networks))
	for i, network := range networks {
		shown[i] = showNetwork(network)
	}
	return strings.Join(shown, " ")
}

// networksOf lists the addresses that some players are known to use, each once.
func (c *Call) networksOf(players ...world.ID) (networks []netip.Prefix) {
	for _, id := range players {
		for _, visit := range history.Visits(c.Turn, c.World.Get(id)) {
			networks = append(networks, visit.Network)
		}
	}
	slices.SortFunc(networks, netip.Prefix.Compare)
	return slices.Compact(networks)
}

// mayDecideOn keeps staff who are no wizards from making, changing or lifting a ban on an address of their own.
func (c *Call) mayDecideOn(networks ...netip.Prefix) error {
	isInBan := func(own netip.Prefix) bool { return slices.ContainsFunc(networks, own.Overlaps) }
	if !c.Rights.Wizard && slices.ContainsFunc(c.networksOf(c.Self.ID()), isInBan) {
		return world.Refusal("That ban covers an address of your own, so it is for someone else to decide.")
	}
	return nil
}

func runBan(c *Call) error {
	if c.Arg == "" {
		return c.listSanctions(act.Bans, act.PlayerBans)
	}
	banned, notRange := parseRange(c.Left)
	if notRange == nil {
		return c.banRange(banned)
	}
	if _, notPlayer := c.matchPlayer(c.Left); notPlayer != nil {
		return world.Refuse("%v %v", notPlayer, notRange)
	}
	return c.banPlayer()
}

func (c *Call) banRange(banned netip.Prefix) error {
	ban, err := c.terms()
	if err != nil {
		return err
	}
	widest := widestStaffBanIPv6
	if banned.Addr().Is4() {
		widest = widestStaffBanIPv4
	}
	if !c.Rights.Wizard && banned.Bits() < widest {
		return world.Refuse("Only a wizard may ban more than a /%d. Ban a narrower range, or the player by name.", widest)
	}
	if err := c.mayDecideOn(banned); err != nil {
		return err
	}
	if !c.Rights.Wizard && slices.ContainsFunc(c.networksOf(c.World.Wizards()...), banned.Overlaps) {
		// No error, which would leave no trace: such answers could be used to search for a wizard's address.
		c.Warn(world.Refuse("%v is not banned, since that would lock out a wizard. Ban the player by name, or ask a wizard.", banned))
		c.Arg = c.Left + " (refused: it covers a wizard)"
		return nil
	}
	if c.Conn != nil && banned.Contains(c.Conn.Addr) && ban.Until.IsZero() {
		return world.Refuse("%v covers your own address, so you could never come back. Give the ban a time, as in: @ban %[1]v=1h", banned)
	}
	c.Printf("%v is banned%s", banned, ban.Terms())
	c.hangUpBanned(ban, banned.Contains)
	return c.Impose(act.Bans, banned.String(), ban)
}

func (c *Call) hangUpBanned(ban act.Sanction, covers func(netip.Addr) bool) {
	seen := map[*world.Object]bool{}
	for _, conn := range c.Online() {
		if player := conn.Player(); covers(conn.Addr) && !player.Has(world.Wizard) {
			if !c.Rights.Overlooks(player) {
				seen[player] = true
			}
			c.HangUp(conn, act.ByBoot, act.Banned(ban).Error())
		}
	}
	if len(seen) > 0 {
		c.Printf("By address, that has disconnected %s.", text.Count(len(seen), "player"))
	}
}

func (c *Call) banPlayer() error {
	player, ban, err := c.subjectAndTerms()
	if err != nil {
		return err
	}
	key, spared := player.ID().Key(), c.networksOf(append([]world.ID{c.Self.ID()}, c.World.Wizards()...)...)
	ban.Name, ban.Networks = player.Name(), c.networksOf(player.ID())
	known := len(ban.Networks)
	ban.Networks = slices.DeleteFunc(ban.Networks, func(network netip.Prefix) bool { return slices.Contains(spared, network) })
	left := known - len(ban.Networks)
	if earlier, ok := act.PlayerBans.Get(c.World, key); ok && earlier.Holds(c.Now) { // only the terms change
		ban.Networks = earlier.Networks
		if err := c.mayDecideOn(ban.Networks...); err != nil {
			return err
		}
	}
	c.Printf("%s is banned%s", player.Name(), ban.Terms())
	c.tellOfAddresses(ban.Networks, left)
	c.Boot(player, "You are banned"+ban.Terms())
	c.hangUpBanned(ban, ban.Covers)
	return c.Impose(act.PlayerBans, key, ban)
}

// tellOfAddresses has the same words for all staff who are no wizards, since even a count would say who shares an address with a wizard.
func (c *Call) tellOfAddresses(banned []netip.Prefix, left int) {
	switch {
	case !c.Rights.Wizard:
		c.Printf("So are their last addresses, but for any that you or a wizard use.")
	case len(banned) > 0:
		c.Printf("So are their last addresses: %s", showNetworks(banned))
	case left == 0:
		c.Printf("No address of theirs is known, so that keeps out only the character.")
	}
	if c.Rights.Wizard && left > 0 {
		c.Printf("Of their addresses, %d stayed open, as a wizard comes from there too.", left)
	}
}

func runUnban(c *Call) error {
	banned, notRange := parseRange(c.Arg)
	if notRange != nil {
		return c.unbanPlayer(notRange)
	}
	if _, ok := act.Bans.Get(c.World, banned.String()); !ok {
		return world.Refuse(`There is no ban on exactly %v. "@ban" lists them.`, banned)
	}
	if err := c.mayDecideOn(banned); err != nil {
		return err
	}
	act.Bans.Delete(c.Tx, banned.String())
	c.Printf("The ban on %v is lifted.", banned)
	return nil
}

func (c *Call) unbanPlayer(notRange error) error {
	player := c.World.PlayerCalled(c.Arg)
	keys := c.bansOn(player, strings.TrimPrefix(c.Arg, "*"))
	switch {
	case len(keys) > 1:
		return world.Refuse("Several players were banned under that name. Give the number of one: #%s", strings.Join(keys, ", #"))
	case len(keys) == 0 && player != nil:
		return world.Refuse(`%s is not banned by name. "@ban" lists the bans.`, player.Name())
	case len(keys) == 0:
		return world.Refuse("No player of that name is banned, and %v", notRange)
	}
	id, _ := world.ParseID(keys[0])
	ban, _ := act.PlayerBans.Get(c.World, keys[0])
	if player = c.World.Get(id); player != nil {
		ban.Name = player.Name()
		if err := c.mayActOn(player, "unban"); err != nil {
			return err
		}
	}
	if err := c.mayDecideOn(ban.Networks...); err != nil {
		return err
	}
	act.PlayerBans.Delete(c.Tx, keys[0])
	c.Printf("The ban on %s is lifted.", ban.Name)
	return nil
}

// bansOn gives the key of the ban on a player, who may be nil; or else of those made under a name or number that may be gone since.
func (c *Call) bansOn(player *world.Object, name string) (keys []string) {
	if ban, ok := act.PlayerBans.Get(c.World, player.ID().Key()); ok && ban.Holds(c.Now) {
		return []string{player.ID().Key()}
	}
	for key, ban := range act.PlayerBans.All(c.World) {
		if ban.Holds(c.Now) && (name == "#"+key || strings.EqualFold(name, ban.Name)) {
			keys = append(keys, key)
		}
	}
	return keys
}
