package main

import "muckle/muck/mucktest"

// step is one or more typed lines, and a part of their reply.
type step struct{ who, line, want string }

// A step may also come from a new connection that has not logged in, or move the clock on.
const (
	visitor = "(visitor)"
	clock   = "(clock)"
)

// webHook stands for the address of a server that the test runs.
const webHook = "(web hook)"

func passwordOf(name string) string {
	if name == "Wizard" {
		return mucktest.Password
	}
	return playerPassword
}

// stored is the state that one release added to what a world can hold, besides the games of midPlay.
type stored struct {
	// setUp was typed into the release's binary, after that of the releases before it.
	setUp []step
	// inArea must work in Bea's workshop, in the world itself and wherever her area is imported.
	inArea []step
	// later must work in the world itself.
	later []step
}

func storedByRelease() []stored { return []stored{storedByRelease1(), storedByRelease2()} }

func storedByRelease1() stored {
	const bell = `@script bell
function on.use(e) print("Ring ", store:add("rings", 1), " by ", store:get("founder", me), ".") store:set("founder", me) end
function on.look(e) return "It gleams." end
function on.tick(e) store:add("ticks", e.data.by) end
function api.wind() timer.every(3600, "tick", { key = "hourly", data = { by = 2 } }) end
function api.ticks() return store:get("ticks", 0) end
.save
.quit`
	return stored{
		setUp: []step{
			{"Wizard", "@tune muckname=Oldtown\n@tune quota=500\n@tune motd=Mind the step.", ""},
			{"Wizard", "@pcreate Bea=" + playerPassword + "\n@pcreate Sid=" + playerPassword + "\n@pcreate Moe=" + playerPassword, ""},
			{"Wizard", "@ban 192.0.2.0/24=30d Spam\n@suspend Sid=7d Vandalism\n@mute Moe=2d Shouting", ""},
			{"Wizard", "+bbnewgroup Crafts\n@channel/add Smiths=private\n@channel/invite Smiths=Bea", ""},
			{"Bea", "addcom sm=Smiths\nsm The forge is lit.\n+bbpost Crafts/Bells=I cast them.\n@mail Mel=Bells/Hear them ring.", ""},
			{"Bea", "@dig Workshop==shop\n@action visit=me\n@link visit=$shop\nvisit\n@link me=here", "Workshop"},
			{"Bea", "@dig Cellar==cellar\n@open down;d=$cellar", ""},
			{"Bea", "@create key\n@lock down=key\n@fail down=The hatch is locked.\n@set key=weight:3\ndrop key", ""},
			{"Bea", "@action fetch=me\n@link fetch=key\n@action lever=here\n@link lever=fetch\n@success lever=Clunk.", ""},
			{"Bea", bell, ""},
			{"Bea", "@action ring=here\n@link ring=bell\n@hook key=bell\nring", "Ring 1"},
			{"Bea", "@lua world.find('bell'):call('wind')\n@ignore Tess\n@doing Casting\n@client width=60", ""},
			{"Bea", "@describe here=Sooty.", ""},
			{"Mel", "@describe me=Tidy.\n@describe me=Inky.", ""},
		},
		inArea: []step{
			{"Bea", "look", "Sooty."},
			{"Bea", "down", "The hatch is locked."},
			{"Bea", "look key", "It gleams."},
			{"Bea", "lever\ninventory", "key"},
			{"Bea", "ring", "Ring 2 by Bea."},
			{"Bea", "down", "Cellar"},
		},
		later: []step{
			{"Wizard", "@tune", "muckname = Oldtown"},
			{"Wizard", "@tune", "quota = 500"},
			{"Wizard", "@ban", "Spam"},
			{"Wizard", "@audit Sid", "Vandalism"},
			{"Wizard", "WHO", "Casting"},
			{visitor, "connect Sid " + playerPassword, "Vandalism"},
			{visitor, "connect Ida " + playerPassword, "Mind the step."},
			{"Moe", "say Hello.", "muted"},
			{"Moe", "@channel/on Smiths", "no channel"},
			{"Moe", "+bbread Crafts/1", "I cast them."},
			{"Mel", "@mail 2", "Hear them ring."},
			{"Bea", "sm last", "The forge is lit."},
			{"Bea", "@ignore", "Tess"},
			{"Bea", "@client", "60"},
			{"Mel", "@undo\nlook me", "Tidy."},
			{"Tess", "status", "Day 1 of 31"},
			{"Ivy", "status", "Sofa Knight"},
			{clock, "1h", ""},
			{"Kim", "collect all", "profiles from Postman Pete"},
			{"Fan", "replay 1", "The Knight wins on turn 15 with 29 Hp."},
			{"Bea", "@lua world.find('bell'):call('ticks')", "2"},
		},
	}
}

func storedByRelease2() stored {
	const chime = `@script chime
signals.noon = "It is struck."
function facts.strokes(e) return store:get("strokes", 0) end
function on.use(e) store:add("strokes", 1) signal("noon", me) end
function on.before_speech(e) if e.text == "Boo!" then return false, "Not by the chime." end end
.save
.quit`
	const greet = `@program greet.muf
i
: main pop "MUF greets " me @ name strcat me @ swap notify ;
.
c
q`
	return stored{
		setUp: []step{
			{"Wizard", "@pcreate Pam=" + playerPassword + "\n@power/add judge=Settle quarrels\n@power Pam=judge mute\n@quota Pam=7", ""},
			{"Wizard", "@name *Pam=Pamela\n@pcreate Vic=" + playerPassword + "\n@ban Vic=30d Threats\n@set *Bea=M1\n@tune max_force_level=3", ""},
			{"Wizard", "news/write Fair=On Sunday.\n@tune registration=yes", ""},
			{"Wizard", "@install discord\n@discord/on Smiths=" + webHook + "/api/webhooks/1/token\nyes", ""},
			{visitor, "apply Nan " + playerPassword + "\nA baker.", "is with the staff"},
			{"Pamela", "gripe The well is dry.\nwf Bea\npinfo #set trade=Judge\npage #alias smiths=Bea Moe", ""},
			{"Bea", greet, ""},
			{"Bea", chime, ""},
			{"Bea", "@action greet=here\n@link greet=greet.muf\n@action strike=here\n@link strike=chime\n@hook here=chime", ""},
			{"Bea", "@action echo=here\n@link echo=nil\n@when chime.noon=echo=It echoes.", ""},
			{"Bea", "@action vault=here\n@link vault=$cellar\n@lock vault=chime.strokes>=2\n@fail vault=Not yet.\nstrike", "It echoes."},
			{"Bea", "@create mould\n@describe mould=Bronze.\n@create casting\n@parent casting=mould\n@ownlock mould=*Pamela", ""},
			{"Bea", "scene start The Casting\n:pours the bronze.\nscene share", ""},
			{"Bea", "@dig Market==market\n@teleport me=$market\n@install trading\ntrade theme set title=Hopton\nhome", "Hopton"},
			{"Wizard", "west\nsouth\nkarma theme set words/karma=honour\nnorth\neast", "honour"},
			{"Wizard", "south\nsouth\neast\narena theme set items/sword/name=Cutlass\nhome", "Cutlass"},
		},
		inArea: []step{
			{"Bea", "@set greet.muf=M1\nhome\ngreet", "MUF greets Bea"}, // an area loses its mucker levels
			{"Bea", "look casting", "Bronze."},
			{"Bea", "say Boo!", "Not by the chime."},
		},
		later: []step{
			{"Bea", "vault", "Not yet."},
			{"Bea", "strike", "It echoes."},
			{"Bea", "vault", "Cellar"},
			{"Bea", "home\nexamine mould", "Pamela"},
			{"Bea", "@teleport me=$market\ntrade theme list", "title=Hopton"},
			{"Bea", "pinfo Pamela", "Judge"},
			{"Moe", "scene log 1", "pours the bronze."},
			{"Moe", "news Fair", "On Sunday."},
			{"Pamela", "@unmute Moe\n@power me", "judge"},
			{"Pamela", "@quota", "7"},
			{"Pamela", "wf #list", "Bea"},
			{"Pamela", "page smiths=Hello.", "Bea and Moe"},
			{visitor, "connect Vic " + playerPassword, "Threats"},
			{"Wizard", "@identify Pam", "Pamela"},
			{"Wizard", "@tune max_force_level", "= 3"},
			{"Wizard", "@reports 1", "The well is dry."},
			{"Wizard", "@discord", "Smiths"},
			{"Wizard", "@applications Nan\n@approve Nan", "A baker."},
			{"Nan", "look", "Village Green"},
			{"Wizard", "west\nsouth\nkarma theme list\nhome", "words/karma=honour"},
			{"Wizard", "south\nsouth\neast\narena theme list", "Cutlass"},
		},
	}
}
