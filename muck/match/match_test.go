package match_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// seek has the wizard build, and then looks from Ann's place.
func seek(t *testing.T, building []string, check func(turn *act.Turn, s match.Seeker)) {
	w := mucktest.Start(t, mucktest.Config{})
	w.Player("Ann")
	w.Wizard.Must(building...)
	w.Do(func(turn *act.Turn) { check(turn, turn.As(turn.World.Player("Ann")).Seeker()) })
}

func TestFindingByName(t *testing.T) {
	building := []string{
		"@create red ball=10=toy", "drop red ball", "@create red balloon", "drop red balloon", "@create Émile", "drop Émile",
		"@create secret", "@open north;n", "@set here=_reg/toy:#3",
	}
	seek(t, building, func(_ *act.Turn, s match.Seeker) {
		for typed, want := range map[string]string{
			"ME": "Ann", " here ": "Room Zero", "*wizard": "Wizard", "#3": "red ball", "$toy": "red ball",
			"RED BALL": "red ball", "balloo": "red balloon", "éM": "Émile", "N": "north;n",
			"nor": `You don't see "nor" here.`, "alloon": `You don't see "alloon" here.`, "secret": `You don't see "secret" here.`,
			"#999": "There is no object #999.", "*Zed": "There is no player *Zed.",
		} {
			o, err := s.Find(typed, match.AnyType)
			got := fmt.Sprint(err)
			if err == nil {
				got = o.Name()
			}
			if got != want {
				t.Errorf("%q found %q, want %q", typed, got, want)
			}
		}
	})
}

func TestAnAmbiguousNameListsOnlyWhatCanBeSeen(t *testing.T) {
	building := []string{"@create red ball", "@create red hat", "@create red spy", "@set red spy=D", "drop red ball", "drop red hat", "drop red spy"}
	seek(t, building, func(_ *act.Turn, s match.Seeker) {
		_, err := s.Find("red", match.AnyType)
		if _, ambiguous := errors.AsType[match.Ambiguous](err); !ambiguous {
			t.Errorf("got %v", err)
		}
		mucktest.Contains(t, fmt.Sprint(err), "red ball", "red hat")
		mucktest.Lacks(t, fmt.Sprint(err), "spy")
	})
}

func TestTheLongestAliasWinsAndThenTheNearestLink(t *testing.T) {
	building := []string{
		"@create lamp", "@action rub;lamp's=lamp", "@link rub=nil", "drop lamp",
		"@action rub;ann's=*Ann", "@link #5=nil", "@open rub;room's=nil", "@open rub it;long=nil", "@open rub;bare=here",
	}
	seek(t, building, func(_ *act.Turn, s match.Seeker) {
		var got []string
		for _, hit := range s.Links("RUB it well") {
			got = append(got, hit.Link.Name()+" with "+hit.Arg)
		}
		mucktest.Equal(t, strings.Join(got, ", "), "rub it;long with well, rub;room's with it well, rub;lamp's with it well, rub;ann's with it well")
	})
}

func TestALinkAnswersToEachAliasInAnyCase(t *testing.T) {
	aliases := []string{"go", "Up there", "@x", "x", "éa", "aé", "1[", "İx"}
	seek(t, []string{"@open " + strings.Join(aliases[:4], " ; ") + "=nil", "@open " + strings.Join(aliases[4:], ";") + "=nil"}, func(_ *act.Turn, s match.Seeker) {
		for _, alias := range append(aliases, "ix") {
			for _, line := range []string{alias, strings.ToUpper(alias) + " now", strings.ToLower(alias)} {
				if hits := s.Links(line); len(hits) != 1 {
					t.Errorf("%q matched %d links", line, len(hits))
				}
			}
		}
	})
}

func TestInitialsNeverHideALinkThatALineStartsWith(t *testing.T) {
	dice, letters := rand.New(rand.NewPCG(1, 2)), []rune("aAkK\u212aiİéÉ@+1 ")
	word := func() string {
		runes := make([]rune, 1+dice.IntN(3))
		for i := range runes {
			runes[i] = letters[dice.IntN(len(letters))]
		}
		return string(runes)
	}
	seek(t, []string{"look"}, func(turn *act.Turn, s match.Seeker) {
		fits, passedOver := 0, 0
		for range 200 {
			link := turn.Tx.Create(world.Link, word()+";"+word(), s.Self, s.Self)
			for range 100 {
				line := word()
				may := link.MayStart(world.InitialsOf(line))
				if slices.ContainsFunc(slices.Collect(link.Aliases()), func(alias string) bool { return match.HasPrefixFold(line, alias) }) {
					fits++
					if !may {
						t.Errorf("%q is passed over for the line %q", link.Name(), line)
					}
				} else if !may {
					passedOver++
				}
			}
		}
		if fits == 0 || passedOver == 0 {
			t.Errorf("%d lines fitted and %d were passed over; want some of each", fits, passedOver)
		}
	})
}

func TestMatchingPaysForTheNamesThatItTries(t *testing.T) {
	seek(t, []string{"look"}, func(turn *act.Turn, s match.Seeker) {
		work := func() int64 {
			before := turn.Meter.Used()
			s.Links("a!")
			_, _ = s.Find("a a a a a a a a!", match.AnyType)
			return turn.Meter.Used() - before
		}
		for _, kind := range []world.Type{world.Link, world.Thing} {
			before := work()
			for range 100 {
				turn.Tx.Create(kind, strings.Repeat("a ;", 300), s.Self, s.Self.Location())
			}
			if more := work() - before; more < 100*900/8 {
				t.Errorf("a hundred long names of a %v cost %d", kind, more)
			}
		}
	})
}
