package command

import (
	"fmt"
	"strings"

	"muckle/muck/act"
	"muckle/muck/lock"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file shows builders the facts and signals that scripts offer, and what is wrong with their uses.

// examineOffers shows them to anyone, as anyone's lock may ask a fact. Scripts that do too much work never keep an object from being examined.
func (c *Call) examineOffers(o *world.Object) {
	if len(act.ScriptsOf(c.World, o)) > 0 {
		c.Spare(func() { c.printOffers(o) })
	}
	for _, when := range c.whensAt(o) {
		c.field("When", c.showSignal(when)+" activates "+c.brief(when.Link))
	}
}

func (c *Call) printOffers(o *world.Object) {
	offers, _ := c.Programs.Offers(c.Turn, o)
	printAll := func(heading string, offers []act.Offer, about func(act.Offer) string) {
		if len(offers) > 0 {
			c.Print(text.As(text.RoleHeading, heading))
		}
		for _, offer := range offers {
			narration := c.From(offer.Script)
			c.Printf("  %s: %s", offer.Name, about(offer))
			narration.End()
		}
	}
	printAll("Facts, with your own values:", offers.Facts, func(fact act.Offer) string {
		value, err := c.Programs.Fact(c.Turn, o, fact.Name, c.Self.Owner())
		if err != nil {
			return "(it failed)"
		}
		return text.Clean(lock.ShowFact(value))
	})
	printAll("Signals:", offers.Signals, func(signal act.Offer) string { return signal.About })
}

// noteLookalikeFacts warns of a property that was likely meant as a fact, since anyone could set that on themselves.
func (c *Call) noteLookalikeFacts(stored world.Value) {
	l, err := lock.ParseStored(stored.Text())
	if err != nil {
		return
	}
	offers := func(o *world.Object, name string) bool {
		_, err := c.SpellFact(o, name)
		return err == nil
	}
	for _, p := range l.Properties() {
		if strings.EqualFold(p.Path, "power") {
			if power, err := c.FindPower(p.Pattern); err == nil {
				c.Warn(world.Refuse("That tests a property called power, which anyone can set. For the holders of a power, write power^%s.", power))
				return
			}
		}
		if object, name, ok := lock.CutFact(p.Path); ok {
			if o, err := c.FindOfferer(object); err == nil && offers(o, name) {
				c.Warn(world.Refuse("With a colon, %s is a property, which anyone can set. To ask the fact, write %[1]s=VALUE.", p.Path))
				return
			}
		}
		if !p.Compared || !lock.IsFactName(p.Path) {
			continue
		}
		for _, o := range c.Collect(c.Here().Contents()) {
			if o.Is(world.Thing) && c.Sees(o) && offers(o, p.Path) {
				c.Warn(world.Refuse("That %s is a property, which anyone can set. To ask the fact of %s, write %[2]s.%[1]s.", p.Path, o.Name()))
				return
			}
		}
	}
}

func (c *Call) lintFacts(o *world.Object) (problems []string) {
	for _, path := range world.LockPaths() {
		stored := o.Get(path)
		if stored.Kind() != world.LockKind || !strings.Contains(stored.Text(), ".") {
			continue
		}
		l, err := c.ParseLock(stored)
		if err != nil {
			continue
		}
		for _, fact := range l.Facts() {
			if why := c.lacking(fact.Object, func(o *world.Object) error { _, err := c.SpellFact(o, fact.Name); return err }); why != "" {
				problems = append(problems, fmt.Sprintf("has a lock that is shut, as it cannot ask the fact %s: %s", fact.Name, why))
				break
			}
		}
	}
	return problems
}

func (c *Call) lintWhens(link *world.Object) (problems []string) {
	for _, when := range c.World.WhensOf(link) {
		if why := c.lacking(when.Script, func(o *world.Object) error { _, err := c.FindSignal(o, when.Signal); return err }); why != "" {
			problems = append(problems, fmt.Sprintf("waits in vain for the signal %s (@unwhen %v ends that): %s", when.Signal, link.ID(), why))
		}
	}
	return problems
}

// lacking says why an object does not offer what find seeks, or is empty. One whose scripts do too much work to say is passed over.
func (c *Call) lacking(id world.ID, find func(o *world.Object) error) (why string) {
	o := c.World.Get(id)
	if o == nil {
		return "its object is gone"
	}
	c.Spare(func() {
		if err := find(o); err != nil {
			why = err.Error()
		}
	})
	return why
}
