package command

import (
	"strconv"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

const maxQuota = 1_000_000_000

func quotaCommands() []Command {
	return []Command{{
		Name: "@quota", Syntax: "@quota [PLAYER]\n@quota PLAYER=[NUMBER]", Group: Building, Who: NotGuests, Rank: Second, Undoable: true, Run: runQuota,
		Help: "Shows how many objects you own, and how many you may own.\n" +
			"Wizards may name another player, and give one a quota of their own, higher or lower than \"@tune quota\". With no number, the world's quota applies again. " +
			"Whoever is over their quota keeps what they have, and can make no more.\n" +
			`While a MUF program is reading your input, @Q ends that program instead: see "help muf".`,
		Examples: []string{"@quota"},
	}}
}

func runQuota(c *Call) error {
	switch {
	case c.HasEquals && c.Left == "":
		return c.usage()
	case c.HasEquals:
		return c.setQuota()
	}
	player, err := c.matchOwner(c.Left)
	if err == nil {
		c.showQuota(player)
	}
	return err
}

func (c *Call) setQuota() error {
	if !c.Rights.Wizard {
		return world.Refusal("Only a wizard may set a quota. Ask one, or @recycle what you do not need.")
	}
	player, err := c.matchSubject(c.Left, "set the quota of")
	if err != nil {
		return err
	}
	var quota world.Value
	if c.Right != "" && !strings.EqualFold(c.Right, "default") {
		n, err := strconv.ParseInt(c.Right, 10, 64)
		if err != nil || n < 0 || n > maxQuota {
			return world.Refuse(`A quota is a whole number from 0 to %d. "@quota %s=" goes back to the world's.`, maxQuota, player.Name())
		}
		quota = world.Int(n)
	}
	c.UsedWizardPower = true
	if err := c.SetProp(player, act.PropQuota, quota); err != nil {
		return err
	}
	c.showQuota(player)
	return nil
}

func (c *Call) showQuota(player *world.Object) {
	quota, own := act.QuotaOf(c.World, player)
	owned := len(c.World.Owned(player)) - 1
	who, whose := player.Name()+" owns", "their own"
	if player == c.Self {
		who, whose = "You own", "your own"
	}
	if !own {
		whose = "the world's"
	}
	c.Printf("%s %s. The quota is %d (%s), which leaves %d.", who, text.Count(owned, "object"), quota, whose, max(quota-int64(owned), 0))
	if player.Has(world.Wizard) {
		c.Printf("A wizard is held to it only while quelled.")
	}
}

// noteFullQuota tells a wizard if a player can make nothing more.
func (c *Call) noteFullQuota(player *world.Object) {
	if c.Quota(player) != nil {
		c.Printf(`%s has no quota left. "@quota %[1]s=NUMBER" raises it.`, player.Name())
	}
}
