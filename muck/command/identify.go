package command

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/text"
	"muckle/muck/world"
)

// How many players @identify names for each address of a player's, and for an address or a name that it is asked about.
const (
	mostSharers = 10
	mostFound   = 50
)

func identifyCommands() []Command {
	return []Command{{
		Name: "@identify", Syntax: "@identify PLAYER\n@identify EARLIER NAME\n@identify ADDRESS[/BITS]",
		Group: Wizardry, Who: Wizards, Power: act.PowerIdentify, Needs: NeedsLeft, Whole: WholeForWizards, Rank: Second, Run: runIdentify,
		Help: "Shows a player's earlier names, last addresses and sanctions, and who else came from those addresses. It also finds players by an earlier name or an address.\n" +
			"A shared address proves little: a household, a school or a phone network may have only one. \"@tune address_days\" says how long they are kept.\n" +
			"Staff who are not wizards learn nothing of a wizard, nor of a login made while DARK.",
		Examples: []string{"@identify Bob", "@name *Bob=Rob", "@identify Bob", "@identify 192.0.2.0/24"},
	}}
}

func runIdentify(c *Call) error {
	if within, err := parseRange(c.Arg); err == nil {
		c.identifyRange(within)
		return nil
	}
	name := strings.TrimPrefix(c.Arg, "*")
	player, notPlayer := c.matchPlayer(c.Arg)
	c.Meter.Charge(len(c.Table.services.Identities.OnceCalled(name)))
	former := slices.DeleteFunc(slices.Clone(c.Table.services.Identities.OnceCalled(name)), func(id world.ID) bool {
		return id == player.ID() || !c.identifies(id)
	})
	slices.Sort(former)
	switch {
	case player == nil && len(former) == 0:
		return world.Refuse(`%v Nor was one called so earlier. "help @identify" has the forms.`, notPlayer)
	case player != nil && !c.identifies(player.ID()):
		return c.mayActOn(player, "identify")
	case player == nil && len(former) == 1:
		c.Printf("%s is now called %s.", name, c.World.Get(former[0]).Name())
		c.identify(c.World.Get(former[0]))
		return nil
	case player != nil:
		c.identify(player)
	}
	c.field("Once called "+name, c.someNames(former, mostFound))
	return nil
}

// identifies reports whether the actor may learn about a player.
func (c *Call) identifies(id world.ID) bool {
	player := c.World.Get(id)
	return player.Is(world.Player) && (c.Rights.Wizard || !player.Has(world.Wizard))
}

func (c *Call) identify(player *world.Object) {
	c.Print(act.Name(player), text.Plain(fmt.Sprintf(" is %v, made on %s.", player.ID(), date(player.Created()))))
	var names []string
	for _, earlier := range history.EarlierNames(c.World, player) {
		names = append(names, earlier.Name+" (until "+date(earlier.Until)+")")
	}
	c.field("Earlier names", cmp.Or(strings.Join(names, ", "), "none"))
	c.field("Powers", strings.Join(c.Granted(player), ", "))
	for _, s := range []struct {
		state string
		kind  world.Records[act.Sanction]
	}{{"Muted", act.Mutes}, {"Suspended", act.Suspensions}, {"Banned", act.PlayerBans}} {
		if sanction, ok := s.kind.Get(c.World, player.ID().Key()); ok && sanction.Holds(c.Now) {
			c.Printf("%s by %s%s", s.state, sanction.By, sanction.Terms())
		}
	}
	c.listVisits(player)
}

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func (c *Call) listVisits(player *world.Object) {
	table := &text.Table{Columns: []text.Column{{Title: "Address"}, {Title: "Last used"}, {Title: "Shared with"}}}
	var listed []netip.Prefix
	for _, visit := range history.Visits(c.Turn, player) {
		if visit.Dark && !c.Rights.Wizard || slices.Contains(listed, visit.Network) {
			continue
		}
		listed = append(listed, visit.Network)
		latest, more := c.latestVisitors(visit.Network, player.ID(), mostSharers)
		var names []string
		for _, v := range latest {
			names = append(names, c.World.Get(v.Player).Name())
		}
		if more {
			names = append(names, "and more")
		}
		address := showNetwork(visit.Network)
		table.Rows = append(table.Rows, []text.Cell{
			{text.Button(address, "@identify "+address)}, {text.Plain(visit.Day.String())}, {text.Plain(cmp.Or(strings.Join(names, ", "), "nobody"))},
		})
	}
	if table.Rows == nil {
		c.field("Addresses", "none on record")
		return
	}
	c.Tell(c.Self, &text.Message{Table: table})
}

func (c *Call) identifyRange(within netip.Prefix) {
	latest, more := c.latestVisitors(within, world.Nothing, mostFound)
	if len(latest) == 0 {
		c.Printf("No login from %s is on record.", showNetwork(within))
		return
	}
	table := &text.Table{Columns: []text.Column{{Title: "Player"}, {Title: "Last login from " + showNetwork(within)}}}
	for _, v := range latest {
		name := c.World.Get(v.Player).Name()
		table.Rows = append(table.Rows, []text.Cell{{text.Button(name, "@identify *"+name)}, {text.Plain(v.Day.String())}})
	}
	c.Tell(c.Self, &text.Message{Table: table})
	if more {
		c.Printf("Those are the latest %d, and there are more.", mostFound)
	}
}

// latestVisitors picks the last players to come from a range, and among those of one day the newest characters. Thousands may share one, so it sorts only those few.
func (c *Call) latestVisitors(within netip.Prefix, but world.ID, most int) (latest []history.Visitor, more bool) {
	newestFirst := func(a, b history.Visitor) int {
		return cmp.Or(cmp.Compare(b.Day, a.Day), cmp.Compare(b.Player, a.Player))
	}
	for v := range c.Table.services.Identities.Visitors(c.Turn, within) {
		if len(latest) > most && newestFirst(v, latest[most]) >= 0 || v.Player == but || v.Dark && !c.Rights.Wizard || !c.identifies(v.Player) {
			continue
		}
		c.Meter.Charge(2 + most/16)
		if at := slices.IndexFunc(latest, func(other history.Visitor) bool { return other.Player == v.Player }); at >= 0 {
			v.Day = max(v.Day, latest[at].Day)
			latest = slices.Delete(latest, at, at+1)
		}
		at, _ := slices.BinarySearchFunc(latest, v, newestFirst)
		latest = slices.Insert(latest, at, v)
		latest = latest[:min(len(latest), most+1)]
	}
	return latest[:min(len(latest), most)], len(latest) > most
}

func (c *Call) someNames(players []world.ID, most int) string {
	var names []string
	for _, id := range players[:min(len(players), most)] {
		names = append(names, c.World.Get(id).Name())
	}
	if len(players) > most {
		names = append(names, "and "+text.Count(len(players)-most, "other"))
	}
	return strings.Join(names, ", ")
}
