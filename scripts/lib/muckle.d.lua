---@meta
-- The whole API of a Muckle script. Point your editor's Lua language server at
-- this folder for completion. "help lua" in the game is made from this file.

---What can be printed. Parts are joined with nothing between them, an object shows as its name, and "\n" starts a
---new line. A string is always literal and loses its other control characters.
---@alias Text string|number|boolean|Object|Span|Text[]

---What can be stored: a string, a finite number, a boolean, an object, or a list or string-keyed table of these.
---Tables are copied in and out. Their keys are property names, so they ignore case and cannot hold "/".
---@alias Value string|number|boolean|Object|table

---Styled text, a table or a drawing, from the text library.
---@class Span

---What a handler is told. The comments name the handlers that get each field.
---@class Event
---@field this Object The link's source, the hooked or locked object, or else the script. Where a kind has those, it is the instance. Timers, questions and http.request keep it.
---@field link Object use: the link that led here. before_move, refused: the link taken, if any; so too leave and arrive, with wizard powers.
---@field verb string use: the link's name that was typed, in lower case. unknown: the first word, in lower case.
---@field command string use: the name to dispatch on. It is verb if `link` has that alias, and else the first alias of `link`. A package's link has the aliases that the package gave it, however a builder has renamed it.
---@field signal string? use: the signal whose @when activated the link.
---@field args string use, unknown: what followed it, trimmed. help_topic: the name asked for, in lower case.
---@field kind "say"|"pose"|"other" speech, before_speech: how the player makes the room hear it.
---@field channel string? speech: what Object:speak was given, such as "spoof", "roll" or "ooc". Only a script with wizard powers can cause one.
---@field text string speech, before_speech, missed_page: what is said, with "\n" between paragraphs. application: the name applied for. A question's handler: the answer, trimmed unless the question is raw.
---@field who Object Every event: whom or what it is about. After recycle only its id can be read. The before handlers and refused: who tries it. A fact: the player.
---@field by Object? leave, arrive, rename, recycle, missed_page: the player whose command did it.
---@field from any leave, arrive, the before handlers: the Object left. install: the version installed before, or nil the first time.
---@field to Object leave, arrive, the before handlers: the place reached, or who is to hold the thing.
---@field thing Object before_get, before_drop, before_give, refused: the thing.
---@field action "get"|"drop"|"give"|"move"|"speech" The before handlers and refused: what is tried.
---@field reason string refused: why.
---@field room Object layout: the room or vehicle to show.
---@field arriving boolean layout: true on arriving, in a vehicle too, or logging in, and false for look.
---@field description Span? layout: what Object:describe would give.
---@field exits Object[] layout: the ways out that `me` can see.
---@field contents Object[] layout: the players and things that `me` can see, sleepers too, whatever `sum_sleepers` says.
---@field cause string leave, arrive: link, home, teleport, carry, hand, sweep, script or signal. disconnect: quit, drop, boot or idle. start: boot or save. A dropped question: timeout, cancelled, declined, moved, replaced, disconnect or error. http.request, with an error: refused, network, timeout, size, redirect or restart.
---@field count integer connect, disconnect: how many connections the player has now.
---@field old string rename, recycle: its name before.
---@field data any Timers, questions, http.request and api functions: the data that was passed.
---@field key string Timers: the timer's key.
---@field status integer? http.request: the answer's status, or nil with an error.
---@field error string? http.request: why there is no answer.
---@field caller Object api functions: the calling script, or the player who typed @lua.
---@field method "GET"|"POST"|"PUT"|"PATCH"|"DELETE" http: the request's method. HEAD comes as GET.
---@field path string http: what follows /pkg/NAME, decoded. It always starts with "/".
---@field query table<string, string> http: the first value of each name after the "?".
---@field headers table<string, string> http: by name, in lower case. There are no cookies. http.request: the answer's, likewise by name.
---@field body string http: as it was sent, or "". http.request: the answer's bytes.

---What on.http returns. It has at most one of json, text and html. Styles and control codes are dropped from each.
---@class Response
---@field status? integer From 200, the default, to 599.
---@field json? any What json.encode takes, and styled text.
---@field text? Text
---@field html? string A whole page, in which no script will run. Pass all that you did not write through text.html.
---@field headers? table<string, string|number> Any of location, retry-after, allow and access-control-allow-origin.

---The script's handlers, written as `function on.use(e)`. Timers, questions and http.request name handlers of your own here too.
---An event reaches the scripts hooked to its subject, to the room, and to things lying there, once per hooked object.
---@class Handlers
---@field use fun(e: Event) A link led here. An error or a refusal undoes the whole command.
---@field lock fun(e: Event): boolean?, Text? A lock names the script: return true, or false and a reason. It may change nothing.
---@field look fun(e: Event): Text? The hooked object is looked at: return text to add. It may change nothing.
---@field speech fun(e: Event) A player or thing made the room hear something. Never a page, a whisper, or what a script prints or tells.
---@field leave fun(e: Event) A player or thing left. It runs after the move.
---@field arrive fun(e: Event) A player or thing arrived. It runs after the player has seen the room.
---@field connect fun(e: Event) A player connected.
---@field disconnect fun(e: Event) A player disconnected. A shutdown or crash sends none.
---@field rename fun(e: Event) An object was renamed.
---@field recycle fun(e: Event) An object was recycled, or a player deleted.
---@field missed_page fun(e: Event) `by` paged `who`, who is not connected. It runs for each player who missed the page. Only for watch(world).
---@field before_get fun(e: Event): boolean?, Text? A thing is about to be picked up. Like every before handler, it may change nothing, and stops the action by refuse or by returning false and a reason.
---@field before_drop fun(e: Event): boolean?, Text? A thing is about to be dropped, or put into e.to.
---@field before_give fun(e: Event): boolean?, Text? A thing is about to be handed to e.to. A thing accepts a gift by returning true.
---@field before_move fun(e: Event): boolean?, Text? A player or puppet is about to take a link to another place, to leave a vehicle, or to drive one. For a driver, `from` is the place outside.
---@field before_speech fun(e: Event): boolean?, Text? A player or puppet is about to say or pose.
---@field refused fun(e: Event) One of those five was stopped by a script or a lock, or a gift was not taken. It has the same fields, and e.reason.
---@field layout fun(e: Event): Text? The hooked room, or one inside it, is to be shown: return all that `me` is to read, or nil to leave it to the next room around. It may change nothing.
---@field unknown fun(e: Event): boolean? Nothing matched a line typed in the hooked room, or in one inside it. Return true if you took it; otherwise your work is undone.
---@field application fun(e: Event) A visitor applied for the name in e.text. Only for the script that called world.take_applications.
---@field help_topics fun(e: Event): string[]? `me` typed help: return the names of your topics. Only for watch(world). It may change nothing.
---@field help_topic fun(e: Event): Text? `me` asked for help on e.args: return the page, or nil. It is shown after any other help of that name. Only for watch(world). It may change nothing.
---@field http fun(e: Event): Response? A wizard's package: a request has come for /pkg/NAME/. Return the answer, or nil for 404. For a GET it may change nothing.
---@field start fun(e: Event) The server started and nobody is connected yet, or the script was saved in the editor.
---@field install fun(e: Event) Packages: on @install, and again after each load that changed the files.
---@field uninstall fun(e: Event) Packages: on @uninstall, before all that the install made is recycled.
---@field [string] fun(e: Event): any Any other name is yours, for timers and questions.
on = {}

---Functions that any other script may run with Object:call, written as `function api.NAME(e)`. Check e.caller.
---@type table<string, fun(e: Event): any>
api = {}

---Facts about a player, for anyone's locks and scripts, written as `function facts.NAME(e)`. One returns a number, a
---string or a boolean, or nil if e.who has no such thing. It may change nothing.
---@type table<string, fun(e: Event): number|string|boolean|nil>
facts = {}

---The signals that the script sends, written at its top level as `signals.NAME = "When it is sent."`.
---@type table<string, string>
signals = {}

---Announces that something has happened to a player. The links that wait for it with @when are activated once the rest
---of the command is done, and cannot undo it.
---@param name string A name in `signals`.
---@param player Object
function signal(name, player) end

---The player who acted, or the thing if it was forced to. It is nil in a timer and in start.
---@type Object
me = nil

---Where `me` stands as the run begins. With no `me`, or one whom the script may not locate, the room that e.this is in.
---@type Object
here = nil

---The running script. An install's script lies in the room where it was installed. It is nil in @lua.
---@type Object
script = nil

---Shows text to `me`, or with no `me` to the script's owner.
---@param ... Text?
function print(...) end

---Undoes the command and shows the player only this text. In an event handler it undoes that handler's work alone.
---@param ... Text
function refuse(...) end

---Calls a function. If that refuses, or the world denies it something (a right, a name, a quota), its changes and output
---are undone and you get false and a reason fit for a player; otherwise true and its results. Other errors pass through.
---@param fn function
---@param ... any
---@return boolean done
---@return any ...
function attempt(fn, ...) end

---Leaves a note for the owner in @errors. It stays even if the command is undone.
---@param ... Text
function warn(...) end

---The server's clock: seconds since 1970, to the millisecond.
---@return number
function now() end

---True once this run has gone on long enough. Save your place and go on with timer.after(0, ...).
---@return boolean
function should_yield() end

---Makes the script hear an object's connect, disconnect, rename and recycle wherever it is, until unwatch. With wizard
---powers, watch(world) hears those of every player, and missed_page. No event is heard twice because of a watch.
---@param target Object|World
---@param area? Object Packages: a room of the owner's. Anywhere under it, the script also hears that player's or puppet's speech, leave and arrive, and may locate a player, tell them and let them idle. watch(room, room) hears those of everyone in that room itself, before any hook, with the room as e.this.
function watch(target, area) end

---Ends a watch.
---@param target Object|World
function unwatch(target) end

---A handle on a room, thing, player, link or script. Handles on one object are equal, and work as table keys.
---@class Object
---@field id integer Its number. Numbers are never reused.
---@field valid boolean False once it is recycled. Then only id and valid can be read.
---@field type "room"|"thing"|"player"|"link"|"script" What it is.
---@field name string Its name; a link's has all its aliases.
---@field description string Its description, or "".
---@field owner Object Who owns it.
---@field location Object Where it is: a room's parent, a link's source. It is nil for #0 and for what the script may not locate.
---@field home Object? A thing's or player's home, or a room's drop-to. It is nil unless the script controls it.
---@field connected boolean Whether it is a player who is connected, and not hidden from the script by being DARK or by `@tune secure_who`.
---@field pennies integer A player's pennies, or what is in an install's purse.
---@field wizard boolean Whether it is a player or script with wizard powers now.
---@field powers string[] The powers that a player was granted with `@power`, in order, even while they are set aside.
---@field sees_who boolean Whether `@tune secure_who` lets this player see who is connected. If not, list nobody to them.
---@field muted boolean Whether it is a player whom a wizard has muted.
---@field width integer The columns in a player's window; 80 if unknown.
---@field key string? The key that this install gave it in pkg.ensure.
---@field parent Object? A room's parent, or a thing's kind. It is nil unless the script may locate the room, or its owner could examine the thing or owns the kind.
---@field destinations (Object|"home"|"nil")[]? Where a link leads. It is nil unless the owner could examine it.
---@field created integer? When it was made, in seconds as now() counts them. It is nil unless the owner could examine it.
---@field modified integer? When it last changed, likewise.
---@field last_used integer? When it was last used, likewise; nil if never.
---@field idle integer? The seconds since a connected player last typed.
---@field connected_at integer? When a connected player logged in.
---@field last_seen integer? When WHO last showed a player: now if it does, and nil if it never has, or if WHO is closed to the script.
---@field doing string? A player's @doing as WHO shows it, or "".
local Object = {}

---Reads a property. A table is a subtree, so get("run") gives all of it and get("run/cash") one field.
---A thing that lacks the property inherits it from its kind.
---@param path string|integer
---@param default? any Returned if there is no such property.
---@return any
function Object:get(path, default) end

---Writes a property, replacing all below it; nil removes it. Only leaves that differ count as changes.
---It needs control, and wizard powers if a name in the path starts with ~ or @.
---@param path string|integer
---@param value Value?
function Object:set(path, value) end

---Adds to a number, which starts at 0, and returns the sum.
---@param path string|integer
---@param amount number
---@return number
function Object:add(path, amount) end

---The names one level below a path: whole numbers first, by value, then the rest by letter. It needs control.
---@param path? string|integer
---@return string[]
function Object:keys(path) end

---Reads a property as text: a number or a boolean as it prints, and "" for none or a table. It never copies what lies
---below, so it is the safe way to read what another player has set.
---@param path string|integer
---@param most? integer Gives only the first line, cleaned, and cut to this many characters.
---@return string
function Object:get_text(path, most) end

---What is inside, leaving out what is dark and not the owner's. The script must control it or be there.
---@param type? "thing"|"player"|"script"
---@return Object[]
function Object:contents(type) end

---The links attached to it, but not those of its kind. The script must control it or be there.
---@return Object[]
function Object:links() end

---The links on it that lead straight to a room and are not dark. The script must control it or be there.
---@return Object[]
function Object:exits() end

---Whether this player or thing would pass an object's lock. The script must be able to locate them, and its owner
---to examine the object; a thing of the owner's may also try any lock beside it.
---@param object Object
---@return boolean passes
---@return string? reason What a script in the lock gave, if the one who tries is the owner's.
function Object:passes(object) end

---Whether look would list an object for this player or thing, where it lies. It is false if the script may not locate it.
---@param object Object
---@return boolean
function Object:sees(object) end

---The players whom this player or thing sees where it stands, itself included: the awake ones first, each in order of
---arrival. The script must be there, and see them too.
---@param most integer How many to list.
---@param start? string Only those whose names start this way, in any case.
---@return Object[] players
---@return integer awake How many there are in all.
---@return integer asleep
function Object:players_near(most, start) end

---A fact about a player, from the scripts of this object. It is an error if none of them has that fact or can run.
---@param name string
---@param player? Object The default is `me`. A puppet stands for its owner.
---@return any value A number, a string or a boolean, or nil if the player has no such thing.
function Object:fact(name, player) end

---Whether it is in a room, under it, or is that room. The room must be the owner's. A package's rooms count as under the
---room where it is installed. Except in a package or a WIZARD script, it is false for a thing or player that the script may not locate.
---@param room Object
---@return boolean
function Object:within(room) end

---What look shows `me` of something near them, without its name and contents: the description with its markup and
---MPI, each on.look's text, and a room's success or fail message. Each part is on lines of its own. A part that another
---builder's code wrote for `me` alone can be shown to them, but your script cannot read it.
---@return Span?
function Object:describe() end

---Has `me` look as the built-in command does: at the room, at an object, or at what they typed.
---@param what? Object|string
function Object:look(what) end

---Has a thing of the owner's speak, or the player who used the script, once and with words that they typed. It does all
---that say does: it refuses if they are muted, asks before_speech, spares those who ignore them, and raises speech.
---A "\n" in the words starts a marked paragraph, and so does a %r that the speaker typed.
---@param words string
---@param options? SpeechOptions
---@return boolean heard False if a script has refused it, and told them why.
function Object:say(words, options) end

---Has a thing of the owner's take a link in its reach, with its lock and messages, as a puppet would. A link that
---leads to another's script is taken just after this turn, as with Object:force.
---@param link Object
---@return boolean moved
---@return string? reason Why it was refused, if it was.
function Object:go(link) end

---Has this player or thing take the link by which a leader has just gone, as if they had typed it: with its lock, its
---messages and before_move. With no link they leave their vehicle. A link that is out of their reach, that does more
---than move them, or that would not bring them to the leader is not tried. It needs wizard powers, so ask their consent.
---@param leader Object
---@param link? Object
---@return boolean arrived
---@return string? reason Why it was refused, if it was tried. They have been told.
function Object:follow(leader, link) end

---Whether this player could go straight to a host without getting round a lock, a bound room, a GUEST room or
---before_move. A place that either controls is open. It needs wizard powers, and moves nobody.
---@param host Object
---@return boolean may
---@return "leave"|"enter"|"script"|nil obstacle
---@return string? reason What the script gave.
function Object:may_join(host) end

---Has a thing of the owner's type a line, as @force does: with its owner's rights, and never with wizard powers.
---A line that reaches another's script runs just after this turn instead, so that you cannot see the result and undo it.
---@param line string
---@return boolean done True too if it has yet to run.
---@return string? reason Why it was refused.
function Object:force(line) end

---Whether a flag such as "dark" or "guest" is set.
---@param name string
---@return boolean
function Object:flag(name) end

---Whether this player controls an object: owns it, is a wizard, or passes its @ownlock.
---@param object Object
---@return boolean
function Object:controls(object) end

---Whether a player can use a power just now; with no name, any power. An unquelled wizard has them all.
---A quelled, forced or guest player has none, and nor has a puppet or a script.
---@param name? string
---@return boolean
function Object:has_power(name) end

---Moves a thing or player. A script may move its owner's things, and a player who used its link or stands in its
---owner's room, to wherever a link of the owner's could lead. It may hand that player the owner's things.
---One who has turned `hand` off, or ignores the owner, is handed things only when they use the script.
---@param destination Object|"home"
function Object:move(destination) end

---Replaces a link's destinations; with none, unlinks it. A link that leads to a script takes an argument.
---@param ... Object|"home"|"nil"
function Object:link(...) end

---Sets the lock: an expression as for @lock, an object such as `script` to stand as its one term, or nil for none.
---@param lock string|Object?
function Object:lock(lock) end

---Makes a script hear this object's events.
---@param listener? Object The default is the running script.
function Object:hook(listener) end

---Undoes Object:hook.
---@param listener? Object The default is the running script.
function Object:unhook(listener) end

---Changes the fields given and leaves the others.
---@param fields Fields
function Object:update(fields) end

---Destroys the object and the links on it. Its contents go home.
function Object:recycle() end

---Shows text to a player, or to everyone in a room. The room must be the owner's or the one where e.this is. A player
---who is in neither and did not use the script gets it as a page. With wizard powers it reaches anyone.
---@param ... Text?
function Object:tell(...) end

---Like Object:tell on a room, but leaves out `me`.
---@param ... Text?
function Object:tell_others(...) end

---Asks `me` a question, and returns at once. The handler gets the next line as e.text. If the question ends in any other
---way, the player is told. The world moves on meanwhile, so the handler must check again. A package or a WIZARD script may
---ask any player.
---@param prompt Text? A raw question needs none.
---@param handler string A name in `on`.
---@param options? QuestionOptions
---@return boolean asked False if it is another player, who is away, ignores `me`, or is in a question or the editor.
function Object:ask(prompt, handler, options) end

---Gives a player some of the owner's pennies.
---@param amount integer
function Object:pay(amount) end

---Sends Game.NAME to a player's browser, or to a GMCP client that lists Game in Core.Supports. A package may also send
---"Char.Status" and "Char.Vitals". An empty table removes a panel that this script put up, wherever the player is.
---@param name string
---@param data any Whatever json.encode takes.
function Object:gmcp(name, data) end

---Lifts the idle timeout for a player while they stay in the room where they are. That must be the owner's, or in an area
---where the script watches them.
---@param allowed boolean
function Object:allow_idle(allowed) end

---Sends a line as this player's or puppet's speech on a channel, with Comm.Channel.Text. It refuses if they are muted,
---and skips listeners who ignore them. It needs wizard powers.
---@param channel string
---@param listeners Object[]|Object With the speaker's location in place of a list, it also asks before_speech and raises speech. On the channel "roll", before_speech is not shown the text.
---@param ... Text
---@return boolean heard False if a script has refused it, and told them why.
---@return Object[]? reached With a location: the players who got it, there or through a puppet or a vehicle, by number.
function Object:speak(channel, listeners, ...) end

---A line from a player's recall.
---@class Received
---@field time integer When they got it.
---@field channel string "say", "pose", "page", "whisper", a channel's name, or "other".
---@field text string The line as they were shown it.

---The server's own record of what this player got from another, oldest first, as far as recall still has it. The words
---of a message or a script count as its owner's. It needs wizard powers, and this player must have just used the script.
---@param author Object|string A name may be one that the author, or their puppet, had when they spoke.
---@return Received[] lines
---@return Object? author
function Object:received(author) end

---Shows this player what another wrote earlier, such as mail, so that Object:received counts it as the author's. It
---does not ask about ignores or mutes. It needs wizard powers.
---@param author Object
---@param ... Text
function Object:tell_from(author, ...) end

---Whether this player ignores another. It needs control of this player, except in a package.
---@param other Object
---@return boolean
function Object:ignores(other) end

---Closes all of a player's connections, and says whether there were any. It needs wizard powers.
---@param reason? string
---@return boolean
function Object:boot(reason) end

---Mutes a player, as @mute does. It needs wizard powers.
---@param seconds? number With none, it lasts until it is lifted.
---@param reason? string
function Object:mute(seconds, reason) end

---Lifts a mute. It needs wizard powers.
function Object:unmute() end

---Runs this script's api.NAME with its own permissions and the caller's limits, and returns a copy of its result.
---@param name string
---@param data? Value Arrives as e.data.
---@return any
function Object:call(name, data) end

---Runs a public word of this MUF program, which must be the script's owner's or LINK_OK, and returns all that it leaves on the stack.
---The word runs for the owner, who is "me @". If it fails, or tries to read, sleep or wait, its work is undone and this raises an error.
---Lists and tables are arrays, objects are dbrefs, nil is #-1, and true and false go in as 1 and 0.
---@param word string
---@param ... Value|nil Put on the stack in order, the last on top.
---@return any ...
function Object:call_word(word, ...) end

---What world.create, pkg.ensure and Object:update take. Only a new object's name is required.
---@class Fields
---@field name? string A link's aliases are separated by ";".
---@field description? string What look shows.
---@field location? Object Where a thing is, or a link's source. The default for a new one is `here`.
---@field parent? Object|false A room's parent, or a thing's kind as for @parent; false removes a kind.
---@field home? Object A thing's home, or a room's drop-to.
---@field destinations? (Object|"home"|"nil")[] Where a link leads. `{ script }` makes it a command.
---@field flags? string[] As for @set: { "dark", "!link_ok" }.
---@field lock? string|Object|false As for Object:lock; false unlocks.
---@field hook? boolean Whether the running script hears its events.
---@field pinned? boolean Packages: nobody but this install or a wizard can move it.
---@field success? string As @success.
---@field osuccess? string As @osuccess.
---@field fail? string As @fail.
---@field ofail? string As @ofail.
---@field drop? string As @drop.
---@field odrop? string As @odrop.
---@field properties? table<string, Value> Values to set, by path.
---@field owner? Object As @chown. It needs wizard powers. What a package gives away is no longer the package's.
---@field password? string A new player's. It works from a moment later; with none, a wizard must set one.

---What Object:ask takes.
---@class QuestionOptions
---@field data? Value Arrives as e.data.
---@field price? integer The server states it, and only "yes" or "y" pays the owner and runs the handler.
---@field stake? integer Packages: like price, but it goes into the install's purse.
---@field raw? boolean The prompt has no prefix, the answer keeps its spaces, and a refusal leaves the question open.
---@field timeout? number The seconds to wait, up to a day. The default is 300.
---@field dropped? string A name in `on`, which runs with e.cause if the question ends with no answer. It cannot ask.

---What Object:say takes. A player's speech is reworded only by a script of theirs, a wizard's, or one that belongs to the room or area.
---@class SpeechOptions
---@field kind? "say"|"pose" The default is say.
---@field own? Text What the speaker reads, in place of the usual line.
---@field others? Text What the others read. For a pose, the speaker does too.

---The script's private properties. No other script reaches them, and each install of a package has its own.
---@class Store
store = {}

---Reads a value, as Object:get does.
---@param path string|integer
---@param default? any
---@return any
function store:get(path, default) end

---Writes a value, as Object:set does.
---@param path string|integer
---@param value Value?
function store:set(path, value) end

---Adds to a number, as Object:add does.
---@param path string|integer
---@param amount number
---@return number
function store:add(path, amount) end

---Lists names, as Object:keys does.
---@param path? string|integer
---@return string[]
function store:keys(path) end

---Finding and making objects.
---@class World
world = {}

---Makes an object that belongs to the script's owner. What an install makes is recycled when it is uninstalled.
---A player needs wizard powers, and stays.
---@param type "room"|"thing"|"link"|"player"
---@param fields Fields
---@return Object
function world.create(type, fields) end

---Matches a name as a command of `me` would: "me", "here", "#12", "*Ann", "$name", or something nearby or carried.
---@param name string
---@return Object? found
---@return string? reason Why not, in words for the player.
function world.find(name) end

---The object with a number, or nil if there is none.
---@param id integer|string
---@return Object?
function world.get(id) end

---The player with a name, in any case, or nil.
---@param name string
---@return Object?
function world.player(name) end

---The players that WHO lists, by number. It is empty if WHO is closed to the owner, but for a package or a WIZARD script.
---@return Object[]
function world.online() end

---The connected players in a room or vehicle, by number. The script must control it or be there.
---@param place Object
---@return Object[]
function world.online_in(place) end

---The connected players, DARK or not, whose own property has a word, by number. The server keeps an index, so only the
---first call for a path looks at every player. Make that call in on.start. It needs wizard powers.
---@param path string
---@param word? string Whole, between spaces, and in the same case. With none, any word will do.
---@return Object[]
function world.online_with(path, word) end

---A place, and connected players who are in it.
---@class Gathering
---@field place Object A room, or whatever else holds them.
---@field players Object[] By number.

---What world.gatherings takes.
---@class GatheringOptions
---@field with? string Only places that have a property at this path.
---@field viewer? Object Leaves out those who are DARK to this player, ignore them or are ignored by them.
---@field except? Object[] Leaves these out too.

---Where the connected players are, the fullest place first. It needs wizard powers.
---@param most integer How many places.
---@param options? GatheringOptions
---@return Gathering[]
function world.gatherings(most, options) end

---The wizards and the holders of any power, by number, quelled or not.
---@return Object[]
function world.staff() end

---Every power that `@power` can grant, built in or the world's own.
---@return table<string, string> purposes By name.
function world.powers() end

---A slice of all players, by number. Give the last of one slice to get the next; an empty one is the end.
---@param after? Object|integer
---@param count? integer Up to 1000. The default is 100.
---@return Object[]
function world.players(after, count) end

---Whether rates are limited. It is false under --no-throttle, when a script should lift its own limits on rates too.
---@return boolean
function world.throttled() end

---The server's --web-url with no final slash, to put before a path such as "/pkg/NAME". It is "" if that flag is not set.
---@return string
function world.web_url() end

---If a wizard or a holder of a power typed the link that led here, puts that line in the audit log.
---Call it when you let them do what others may not.
function world.audit() end

---A visitor's request for a character. The server keeps it, and no script sees its password.
---@class Application
---@field name string The name applied for.
---@field address string Where it came from.
---@field time integer When it was sent.
---@field expires integer When it lapses.
---@field question? string What the applicant was asked. Only world.application gives it.
---@field answer? string What they wrote, likewise.

---Offers "apply" at the welcome screen while registration is closed, and makes this the one script whose on.application
---runs. All the functions for applications need wizard powers.
---@param question string? What applicants are asked; nil ends the offer.
function world.take_applications(question) end

---The applications that wait, oldest first.
---@return Application[]
---@return boolean offered Whether a visitor can apply just now.
function world.applications() end

---The waiting application for a name, in any case.
---@param name string
---@return Application? found
---@return string? reason Why not, in words for the player.
function world.application(name) end

---Makes the character that was applied for, with the applicant's password. It refuses if none waits, the name has been
---taken, or the address is banned.
---@param name string
---@return Object
function world.approve(name) end

---Turns an application down and frees its name. It refuses if none waits.
---@param name string
---@param reason string What the applicant reads on trying to connect.
function world.decline(name, reason) end

---Timers belong to the script, outlast restarts, and are undone with the command that set them.
timer = {}

---What timer.after and timer.every take.
---@class TimerOptions
---@field key? string Replaces the script's timer that has this key.
---@field data? Value Arrives as e.data.

---Runs a handler once, later. With 0 seconds it queues behind the players who are waiting.
---@param seconds number
---@param handler string A name in `on`.
---@param options? TimerOptions
---@return string key
function timer.after(seconds, handler, options) end

---Runs a handler again and again; missed turns are skipped. Without a key, it replaces the timer that repeats this
---handler for this e.this.
---@param seconds number At least 0.1.
---@param handler string A name in `on`.
---@param options? TimerOptions
---@return string key
function timer.every(seconds, handler, options) end

---Ends a timer, and says whether there was one.
---@param key string
---@return boolean
function timer.cancel(key) end

---The seconds until a timer fires, or nil if there is none.
---@param key string
---@return number?
function timer.left(key) end

---Styled output, and strings as characters rather than bytes.
text = {}

---Colours text. A style is words such as "bold red", "black on yellow" or "#ff8800", or a role that each client
---colours its own way: heading, quiet, notice, private, refusal, command, room, link, thing or player.
---@param content Text
---@param style string
---@return Span
function text.style(content, style) end

---Text that can be clicked to send a line. From a script that is not a wizard's, it only fills the input box.
---@param label string
---@param line? string The default is the label.
---@return Span
function text.command(label, line) end

---A column of text.table.
---@class Column
---@field title? string Its heading, and its label for a screen reader.
---@field align? "left"|"right" The default is left.

---A table on lines of its own, fitted to each reader's width. A screen reader gets a sentence per row.
---@param rows Text[][]
---@param columns? (string|Column)[] A string is a title.
---@return Span
function text.table(rows, columns) end

---A map or drawing on lines of its own, never wrapped.
---@param content Text
---@param spoken? string What a screen reader gets instead.
---@return Span
function text.pre(content, spoken) end

---Marks rules, frames and padding, which a screen reader is spared.
---@param content Text
---@return Span
function text.decoration(content) end

---Reads a builder's markup, such as "[bold red]Stop[/]", as descriptions do. Never pass it what a player typed.
---@param s string
---@return Span
function text.markup(s) end

---Breaks prose into lines between words, counting the columns that characters take. It keeps line breaks and styles,
---and gives a string for a string.
---@generic Prose: Text
---@param content Prose
---@param width? integer The default is 79.
---@return Prose
function text.wrap(content, width) end

---Makes any bytes one clean line: what is not UTF-8 is read as Latin-1, and control characters go.
---@param s string
---@return string
function text.clean(s) end

---Reads what a player typed as say does: %r is a new line and %t an indent of four spaces, and %%r and %%t are a literal %r and %t.
---It refuses a result of over 100 lines. Use it once, on typed text, and store the result.
---@param typed string
---@return string
function text.paragraphs(typed) end

---A pose as the server spaces it everywhere: the name, a space unless the action starts with ' , or -, and the action.
---@param who Object
---@param action string
---@return string
function text.pose(who, action) end

---Puts "(name) " before each line after the first, so that none can pass for another player's. Object:say and Object:speak do that themselves.
---@param name string|Object
---@param content Text
---@return Span
function text.continued(name, content) end

---What print would show, without styles, made safe for a page: between tags, or as an attribute's value in quotes.
---@param ... Text
---@return string
function text.html(...) end

---Whether two strings are the same, in a time that tells nothing of where they differ. It is false if either is nil or empty.
---@param given string?
---@param expected string?
---@return boolean
function text.same_secret(given, expected) end

---Fills in a player's or thing's %s, %o, %p, %a, %r and %n, as an o-message does.
---@param who Object
---@param s string
---@return string
function text.pronouns(who, s) end

---The number of characters.
---@param s string|Object|Span
---@return integer
function text.len(s) end

---Like string.sub, counting characters.
---@param s string|Object|Span
---@param first integer
---@param last? integer
---@return string
function text.sub(s, first, last) end

---Like string.lower, for every alphabet.
---@param s string|Object|Span
---@return string
function text.lower(s) end

---Calling out to the web. A script that assigns to a global of this name has its own instead.
http = {}

---What http.request takes.
---@class HttpOptions
---@field method? string GET, HEAD, POST, PUT, PATCH, DELETE or OPTIONS. The default is GET, or POST with a body.
---@field headers? table<string, string|number> By name, in any letter case.
---@field body? string Any bytes.
---@field data? Value Arrives as e.data. It alone is stored on disk.

---Sends a request once the command is saved. The handler runs once, with e.status, e.headers and e.body, or with
---e.error. It needs wizard powers, and a host that --http-allow names.
---@param url string
---@param handler string A name in `on`.
---@param options? HttpOptions
function http.request(url, handler, options) end

---Percent-encodes a string, for one part of an address's path or query, or of a form.
---@param s string
---@return string
function http.escape(s) end

---Reading and writing JSON.
json = {}

---Writes a value as JSON.
---@param value any
---@return string
function json.encode(value) end

---Reads JSON; null is nil. Bad JSON is an error that names the place.
---@param source string
---@return any
function json.decode(source) end

---What a package's package.lua returns.
---@class Manifest
---@field version integer Raise it when stored data changes shape; on.install gets the old one as e.from.
---@field summary string One line for the list that @install shows.
---@field wizard? boolean|"optional" It needs wizard powers, and so a wizard to install it. If they are optional, an install has them when a wizard made it.
---@field unique? boolean A world may have one install. Otherwise each room may.
---@field help? string What "help NAME" shows. Lines that start with two spaces stay as they are, and the others are prose.
---@field help_names? string[] Other names that find that help.
---@field category? string A word, such as "games", whose help lists the package.
---@field check? fun() Tests newly loaded files, with no world to touch. If it raises an error, the old files stay.

---A package's own files and objects. Other scripts have no pkg.
---@class Package
---@field name string The package's name.
---@field version integer The version of its loaded files.
pkg = {}

---The bytes of a file in the package's folder, or nil if there is none.
---@param path string
---@return string?
function pkg.read(path) end

---The lines of a text file there as UTF-8, however an editor saved it, or nil if there is none.
---@param path string
---@return string[]?
function pkg.lines(path) end

---The sorted names in one of the package's folders. A folder's name ends in "/".
---@param folder? string
---@return string[]
function pkg.list(folder) end

---A JSON file as read-only data, parsed once per load.
---@param path string
---@return any
function pkg.json(path) end

---Calls a function of the package's files once per load, and keeps its result as read-only plain data for every
---install. It cannot touch the world. Call it in check() too, and the work is done before any player waits for it.
---@generic T
---@param key string
---@param build fun(input: any): T
---@param edition? number|string With this, the result is the install's own, and is built again when the edition changes or memory is wanted. Change it whenever the input changes.
---@param input? fun(): any Reads from the world what build is to be given. It is called only when build is.
---@return T
function pkg.cache(key, build, edition, input) end

---Asks for the files to be read again; `me` is told how it went. It returns false if asked within the last minute.
---@return boolean
function pkg.reload() end

---Makes an object, or brings the one with this key up to date, sparing the fields that were changed since.
---@param key string
---@param type "room"|"thing"|"link"
---@param fields Fields
---@return Object
function pkg.ensure(key, type, fields) end

---The object that pkg.ensure made with a key, or nil if it is gone.
---@param key string
---@return Object?
function pkg.find(key) end

---Gives a player pennies from the install's purse, which stakes fill and script.pennies counts.
---@param player Object
---@param amount integer
---@param from? Object Whose stake they come out of. The default is the player's own, and then the newest.
function pkg.pay(player, amount, from) end

---Every object that this install made and that still exists, oldest first.
---@return Object[]
function pkg.objects() end
