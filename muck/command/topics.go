package command

import (
	"strings"

	"muckle/muck/program"
)

// In a topic, a line that starts with "  > " is an example, which the tests run.
func coreTopics() []Topic {
	return []Topic{{
		Name: "start", Aliases: []string{"newbie", "basics", "tutorial"}, Summary: "Your first five minutes",
		Text: `Look around, and then at anything that you see, by its name. Type the name of an exit to go through it.
  > look
  > look me
  > north
Talk to those in the room, act something out, and see who else is about.
  > say Hello!
  > :waves.
  > WHO
Tell others what you look like. If you are ever lost, go home.
  > @describe me=A traveller with muddy boots.
  > home
All that you do is saved at once. QUIT when you like; "help building" is the next step.`,
	}, {
		Name: "kinds", Aliases: []string{"kind", "instances"}, Summary: "Many things from one",
		Text: `A thing may be an instance of another, its kind. It then has the kind's properties, messages, lock, hooks and links, except where it has its own.
  > @create candle
  > @parent candle=lamp
  > @describe lamp=It flickers.
  > look candle
When several things answer to one command, name the one that you mean, as in "light candle". "help @parent" says more.`,
	}, {
		Name: "building", Aliases: []string{"build"}, Summary: "A room of your own",
		Text: `Dig a room, and give yourself a way there from anywhere.
  > @dig Den==den
  > @action den=me
  > @link den=$den
  > den
Describe it, make it your home, and furnish it.
  > @describe here=Books on every wall.
  > @link me=here
  > @create armchair
  > drop armchair
Nothing costs anything, and @undo takes back a mistake.`,
	}, {
		Name: "links", Aliases: []string{"exits", "actions", "metalinks", "metalink"}, Summary: "Anything links to anything",
		Text: `A link sits on a source (a room, thing or player) and has a list of destinations. Typing its name activates each in turn:
  a room    you go there
  a player  you go to them, if they are JUMP_OK
  a thing   it comes to the source: into the room, the player's
            hands, or beside the thing. A source thing then goes
            home, unless the link is STICKY.
  a link    that link is worked too, without its lock or messages
  a script  it runs, and gets what you typed after the link's name,
            through metalinks too
  home      you go home
  nil       nothing happens, but the messages show
A link has at most one place: a room, a player or home. This lamp turns into a key:
  > @link lamp=$garden
  > @action rub=lamp
  > @link rub=key
  > rub
The nearest link wins: on the room, on what you carry, on things here, on you, then on the rooms above. A link hides a command of the same name, and a ! before the command skips links. Pages, whispers, mail and channel lines reach only your own links and wizards'. "@trace rub" shows what a link would do.`,
	}, {
		Name: "locks", Summary: "Who may pass",
		Text: `A lock is terms joined by ! (not), & (and) and | (or), with brackets.
  an object   you are it, are in it, carry it or are its puppet
  name:value  you, something you carry or the locked object has
              that property; * and ? are wildcards
  name>=5     the same, for a number; also with >, <= and <
  a script    its on.lock returns true
  a fact      such as idol.level>=5: see "help facts"
  power^NAME  you hold that power, or are a wizard: see "help @power"
Owning something does not open its lock, even for a wizard. A term with a colon is an object if you own or carry one of that name; /name:value is always a property.
@conlock, @flock, @chlock, @linklock, @readlock and @ownlock take the same terms.
  > @lock north=me|key
  > @fail north=The gate is bolted.`,
	}, {
		Name: "facts", Aliases: []string{"fact"}, Summary: "What a game knows of a player, for your locks",
		Text: `A game or script answers facts about a player through any of its objects, whoever owns it. "examine" lists them, with your own values. A lock asks one as OBJECT.FACT:
  idol.level>=20        a number: >=, >, <=, < or =
  idol.alignment=good   a word; * and ? are wildcards
  idol.idling           yes, or any value but 0
Stand by the object as you set the lock, or name it by #number or $name; the lock then works from anywhere. A player who has no such fact fails the term, and a puppet has its owner's. While the game is paused or gone, nobody passes the lock, even if the term follows a !.
With a colon, as in idol.level:20, a term is a property instead.`,
	}, {
		Name: "signals", Summary: "What happens in a game, for your links",
		Text: `A game or script sends a signal when something happens to a player. "examine" lists an object's signals. If the game is yours, @when makes one activate a link of yours, as a metalink would:
  @action pour=here
  @link pour=pint
  @lock pour=me&!me
  @when idol.level_up=pour=The barman slides you a pint.
  @signal idol.level_up
A signal skips the link's lock, so that lock only keeps players from typing it. The last line tries it out. If a link fails, only its own changes are undone, and "@errors me" says why.
The player is moved, or shown the message, only if they are using the game just then, or are awake in a room of yours or in the game's area. A link to another builder's script runs it only while the player is using the game. A link to a thing always fetches it.`,
	}, {
		Name: "themes", Aliases: []string{"theme"}, Summary: "A game in your own words",
		Text: `Whoever has installed a game can change its names, texts and figures from inside the world, for that install alone. "help games" lists the games, and the help of each names its theme command.
A mistake is refused with its cause, and the game runs on. @undo does not cover a theme: its own command changes it back.`,
	}, {
		Name: "flags", Summary: "Flags, which @set takes by any prefix",
		Text: `  ABODE      anyone may make it a home or a parent
  BUILDER    may build. A room: bound, so that links on things and
             players cannot take anyone out, nor to a player in it
  CHOWN_OK   anyone may take it over with @chown
  DARK       left out of lists; a room hides its contents; no
             "has left" or "has arrived"
  GUEST      a guest. A room or a link: closed to guests
  HAVEN      a player gets no pages; a thing hides its contents;
             a link takes an argument
  JUMP_OK    links may lead to this player. A room: may be left by
             any link when secure_teleport is on
  LINK_OK    anyone may make it a destination
  M1         with M2 and M3, the mucker levels, which a wizard gives
             to a player who is to write MUF, and they give to their
             programs. M0 is none
  QUELL      a wizard sets the powers aside; a script does not run;
             anything else has none of its owner's rights (see @toad)
  STICKY     a thing goes home when dropped; a room delays its
             drop-to; a link leaves its source in place
  VEHICLE    a link on it that leads to it is the way in: see "help
             vehicles". A room or a link: closed to vehicles
  WIZARD     controls all but #1 and what #1 owns
  XFORCIBLE  may be forced by whoever passes its @flock
  ZOMBIE     a puppet: tells its owner what it hears, unless DARK.
             A room or a link: closed to puppets. A player: barred
             by a wizard from using any
On a MUF program, STICKY is SETUID, HAVEN is HARDUID, ABODE is AUTOSTART, DARK is DEBUG, BUILDER is BOUND, VEHICLE is VIEWABLE, and ZOMBIE starts the debugger.
While @tune fuzzball_rules is yes, a link's level is its priority, and ABODE lowers that. Past a YIELD room, only the links of OVERT rooms are in reach.
In Hall(#12RLJ), 12 is the number, R the type (Room, Player, E for a link, F for a script, nothing for a thing) and the rest are flags.`,
	}, {
		Name: "vehicles", Aliases: []string{"driving"}, Summary: "Things to ride in",
		Text: `A VEHICLE thing with a link that leads to itself can be boarded:
  > @create cart
  > @set cart=V
  > @idescribe cart=It smells of hay.
  > @action climb in=cart
  > @link climb in=cart
  > drop cart
  > climb in
  > look out
  > north
  > leave
Riders hear what goes on outside, after "Outside>" or the @oecho, and see each place where they arrive. Those outside hear nothing from within. Riders hear and see nothing outside while the vehicle is DARK, carried, or in a VEHICLE room.
Whoever controls the vehicle drives it by typing the name of an exit outside; @ownlock lends it to others. Locks and scripts test only the driver, and onlookers see the vehicle go. It cannot pass a VEHICLE link or enter a VEHICLE room, nor a GUEST one with a guest aboard.
No exit outside takes a rider out. "leave" and "home" do, and so does a link on the vehicle that leads to a room.`,
	}, {
		Name: "puppets", Summary: "Things that act for you",
		Text: `A ZOMBIE thing of yours is a puppet. You read what it is told, and what it hears while you are apart:
  > @create Rex
  > @set Rex=Z
  > drop Rex
  > puppet :wags his tail.
  > @pecho Rex=(dog)
  > puppet north
">" is short for "puppet", as in ">say Woof." With several, ">Rex=say Woof." chooses one for the lines that follow. Others command it with @force, if it is XFORCIBLE and they pass its @flock.
A puppet can change whatever you can, but never has wizard powers. It tells you nothing while it is DARK. ZOMBIE rooms and links are closed to it. One whose name starts with a player's cannot speak.`,
	}, {
		Name: "properties", Aliases: []string{"props"}, Summary: "What an object remembers",
		Text: `Properties form a tree, with / between names. The first character of any name in a path restricts it:
  .  read only by its owner
  ~  written only by wizards
  @  read and written only by wizards
  _  a setting, such as _/de, the description
Scripts may read the rest of any object.
  > @set lamp=notes/first:Found in the cellar.
  > examine lamp=notes/
Some that the server reads:
  sex               male, female, neuter, herm or plural, for pronouns
  _reg/NAME         the object that $NAME means
  _details/NAME     what "look NAME" shows in this room
  _/exits           yes lists the ways out in look, for you or
                    in all rooms under this one
  _/private         yes on a link of yours or a wizard's: no
                    stranger's link hears a line that it answers to`,
	}, {
		Name: "paragraphs", Summary: "Several lines in one pose, page or description",
		Text: `In a say, pose, page, whisper, mail or description, %r starts a new line and %t indents. %%r and %%t show as %r and %t, and any other % stays as it is. One text may have 100 lines. Under @tune fuzzball_rules, descriptions and messages stay as typed. Under @tune fuzzball_rules, descriptions and messages stay as typed. Under @tune fuzzball_rules, speech and descriptions stay as typed.
  > :opens the door.%r%tRain blows in.
  > say Type %%r for a new line.
  > @describe me=Tall.%r%rInk stains her cuffs.
Each later line of speech starts with your name in brackets, so that none can pass for another player's.
In @osuccess, @ofail and @odrop, %r is a pronoun instead. For a long description, "@edit OBJECT" opens an editor.`,
	}, {
		Name: "pronouns", Summary: "Pronouns in messages for onlookers",
		Text: `In @osuccess, @ofail and @odrop, these codes become pronouns, chosen by the actor's sex property:
       male     female   neuter  herm     plural
  %s   he       she      it      sie      they
  %o   him      her      it      hir      them
  %p   his      her      its     hir      their
  %a   his      hers     its     hirs     theirs
  %r   himself  herself  itself  hirself  themselves
%n is the actor's name. If sex is not set, every code gives the name, with 's for %p and %a. %S gives a capital, and %% a percent sign.
To use a word of your own, set a property named for its code, such as %p. Without one, the server tries _pronouns/SEX/%p on you and on #0. For a sex that is not in the table, it then tries _pronouns/_default/%p.
  > @set me=sex:plural
  > @set me=%p:xyr
  > @osuccess north=wipes %p feet and goes out.`,
	}, {
		Name: "privacy", Aliases: []string{"nospoof", "safety"}, Summary: "Who is speaking, and who can hear",
		Text: `Scripts and messages may narrate anything. With nospoof on, each line that no player typed starts with where it came from, as in "[from Bob's bell]".
  > @client nospoof=on
What you say or pose may reach puppets and scripts. This lists them, with their owners:
  > @listeners
Pages, whispers, mail and channels reach no link or script but a wizard's or your own. @ignore hides all that one player says.`,
	}, {
		Name: "names", Aliases: []string{"matching"}, Summary: "How to name an object",
		Text: `Nearby, any start of a word in its name will do. If that fits several that the command could use, and they differ, "2.coin" or "2nd coin" picks the second: what you carry counts first, then the room's list. A link needs a whole alias. From anywhere:
  me, here  yourself and your location
  #123      by number
  *Bob      a player
  $den      what the property _reg/den holds, on you or a room above
  > examine $garden`,
	}}
}

func mpiTopics(manual []program.Entry) []Topic {
	functions := make([]string, len(manual))
	for i, entry := range manual {
		functions[i] = entry.Name
	}
	return []Topic{{
		Name: "mpi", Summary: "The {…} language in the messages of a world from Fuzzball.",
		Text: "While @tune do_mpi_parsing is yes, calls such as {name:me} run in descriptions, messages, details, locks and hooks. " +
			"They act for the owner of the object that holds the text, and never run what a player types.\n" +
			"  @desc here=Gulls wheel over {name:me}. The air is {prop:weather}.\n" +
			"  @lock hatch={eq:{name:me},Ann}\n" +
			"  @set here=_arrive/hello:&Welcome.\n" +
			`Write \, for a comma in an argument, and \r for a new line. These functions work as in Fuzzball: ` +
			strings.Join(functions, ", ") + ".\n" +
			`"help muf" is about the language of Fuzzball's programs.`,
	}, mufTopic()}
}
