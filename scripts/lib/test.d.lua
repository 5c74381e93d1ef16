---@meta
-- What a *_test.lua file can use. Run it with "muckle test PATH".
--
-- Each test gets fresh globals, a new world of one room, a stopped clock and seeded dice. The commands, permissions
-- and limits are the real ones, but for the limit on real time. Any script error fails the test.
--
-- The test's own code is outside the world, with far larger limits. It has text, json, refuse, attempt and print,
-- pkg's functions for files, and require, which looks in the test's package or folder and then in lib. So it can call
-- a module that leaves the world alone. To reach inside, use TestObject:run.

---Declares a test.
---@param name string
---@param body fun(t: Test)
function test(name, body) end

---How many seeds or rounds to play: `few` as a rule, and `many` with MUCKLE_TEST_LONG=1 or in a timed benchmark.
---@param few integer
---@param many integer
---@return integer
function rounds(few, many) end

---Sets a world up, drives it and checks it.
---@class Test
---@field wizard TestPlayer The wizard, #1, who is connected.
---@field room TestObject The room, #0, where everyone starts.
local Test = {}

---@class PlayerOptions
---@field pennies? integer The default is a new player's.
---@field flags? string[] As for @set: { "builder" }, { "wizard" }.
---@field width? integer The columns in their window. By default, lines are not wrapped.

---Makes a player and connects them. What they saw on the way in is dropped.
---@param name string
---@param options? PlayerOptions
---@return TestPlayer
function Test:player(name, options) end

---@class ScriptOptions
---@field owner? TestPlayer The default is the wizard.
---@field wizard? boolean Whether it has wizard powers, for which its owner must be a wizard. The default is false.
---@field source? string Its code, in place of the file's.

---Makes a script from a file in the test's folder.
---@param path string
---@param options? ScriptOptions
---@return TestObject
function Test:script(path, options) end

---Makes a link that leads to a script or anywhere else. It belongs to the destination's owner.
---@param name string With any aliases: "vend;buy".
---@param destination TestObject
---@param source? TestObject The default is the room.
---@return TestObject
function Test:link(name, destination, source) end

---@class InstallOptions
---@field by? TestPlayer Who types @install, where they stand. The default is the wizard.
---@field files? table<string, string|false> As for Test:files, first.

---Installs a package and returns its script. A refusal fails the test.
---@param name string
---@param options? InstallOptions
---@return TestObject
function Test:install(name, options) end

---Lays files over a package's own, by their paths in its folder; false hides a file or folder. An install sees them after @reload,
---pkg.reload or a restart. The test's own pkg and require see them at once.
---@param name string
---@param files table<string, string|false>
function Test:files(name, files) end

---Reads a file from the folder that "muckle test --shared" names, such as "data/words.txt". If it is not there, the test is skipped.
---@param path string
---@return string
function Test:shared(path) end

---Reads every file in a folder of shared data, ready for Test:files. If it is not there, the test is skipped.
---@param folder string
---@param prefix? string Goes before each file's name: "data/".
---@return table<string, string>
function Test:shared_files(folder, prefix) end

---An object by number, by a player's name, or by the whole name of anything else. The newest wins; nil if none.
---@param what integer|string
---@return TestObject
function Test:find(what) end

---How many objects the world holds.
---@return integer
function Test:objects() end

---Moves the clock on and fires each timer at its own time. With 0, it fires those that are due.
---@param seconds number
function Test:advance(seconds) end

---The clock, as now() gives it to scripts.
---@return number
function Test:now() end

---Fixes the next draws of math.random: a fraction for math.random(), and the very number for math.random(m, n).
---@param draws number[]
function Test:rolls(draws) end

---Seeds the dice again.
---@param seed integer
function Test:seed(seed) end

---Stops the server, starts it again from its database, and reconnects the players who were connected.
---@param downtime? number Seconds that pass while it is down.
function Test:restart(downtime) end

---@class TestResponse
---@field status integer
---@field headers table<string, string> By name, in lower case.
---@field body string
---@field json any The body decoded, if it is JSON. It is read-only.

---Makes a request of the server's web side, with no socket, and returns its answer. No redirect is followed.
---@param method string
---@param path string Such as "/pkg/NAME/lines?from=20".
---@param options? { headers?: table<string, string>, body?: string, json?: any } `json` is encoded as the body.
---@return TestResponse
function Test:request(method, path, options) end

---The requests that scripts have sent with http.request since the last call, oldest first. None reaches the network,
---and every host is allowed. One that gets no answer ends as it would in the world: by the clock, or at a restart.
---@return SentRequest[]
function Test:sent() end

---A request that a script has sent.
---@class SentRequest
---@field method string
---@field url string
---@field headers table<string, string> Those that the script gave, by names in lower case.
---@field body string
local SentRequest = {}

---What SentRequest:answer takes.
---@class FakeAnswer
---@field status? integer The default is 200.
---@field headers? table<string, string|number>
---@field body? string
---@field json? any In place of body.

---Answers the request, and runs its handler. An answer that comes too late is dropped.
---@param answer? FakeAnswer
function SentRequest:answer(answer) end

---Runs the request's handler with e.error.
---@param cause? "network"|"refused"|"timeout"|"size"|"redirect"|"restart" For e.cause. The default is "network".
function SentRequest:fail(cause) end

---Calls a function in which scripts may fail, and returns their errors and stops, one on a line. There must be one.
---@param fn function
---@return string
function Test:script_errors(fn) end

---Calls a function of the test's own, which must raise an error or refuse, and returns the message.
---@param fn function
---@param part? string The message must contain this.
---@return string
function Test:fails(fn, part) end

---Checks that two values are equal. Tables are compared by what they hold.
---@param got any
---@param want any
---@param note? string
function Test:equal(got, want, note) end

---Checks that a number is within a margin of another.
---@param got number
---@param want number
---@param margin number
---@param note? string
function Test:near(got, want, margin, note) end

---Checks that a value is neither nil nor false, and returns it.
---@generic T
---@param value T?
---@param note? string
---@return T
function Test:ok(value, note) end

---Checks that a text contains each part, in this order. Parts are plain text, not patterns.
---@param text string
---@param ... string
function Test:contains(text, ...) end

---Checks that a text contains none of the parts.
---@param text string
---@param ... string
function Test:lacks(text, ...) end

---Checks that a text matches a Lua pattern, and returns the captures.
---@param text string
---@param pattern string
---@return string ...
function Test:matches(text, pattern) end

---Ends the test as skipped.
---@param reason string
function Test:skip(reason) end

---Calls a function and returns what the scripts that it set off have spent.
---@param fn function
---@return Cost
function Test:cost(fn) end

---@class Cost
---@field runs integer
---@field steps integer In all.
---@field most_steps integer Of the costliest run.
---@field most_memory integer Of the costliest run, in bytes.

---Calls a function once. Under "muckle test --bench" or "go test -bench" it is called again and again, and timed.
---@param fn fun(i: integer)
function Test:benchmark(fn) end

---An object, seen from outside with no permission checks. It is the same handle after a restart.
---@class TestObject
---@field id integer
---@field valid boolean
---@field kind "room"|"thing"|"player"|"link"|"script" Its type; "type" is what a player does.
---@field name string
---@field description string
---@field owner TestPlayer
---@field location TestObject
---@field home TestObject?
---@field store Store A script's store, to read or seed. Objects in it come and go as TestObjects.
local TestObject = {}

---@param path string|integer
---@param default? any
---@return any
function TestObject:get(path, default) end

---@param path string|integer
---@param value any
function TestObject:set(path, value) end

---@param path? string|integer
---@return string[]
function TestObject:keys(path) end

---@param type? "thing"|"player"|"script"
---@return TestObject[]
function TestObject:contents(type) end

---@return TestObject[]
function TestObject:links() end

---@param name string
---@return boolean
function TestObject:flag(name) end

---How many timers this script holds.
---@return integer
function TestObject:timers() end

---Runs a function as this script, in one transaction, with its store, pkg, require, permissions and limits; the
---script's top level is not run. The function cannot use the test's locals, so pass them. Arguments and results are
---copied, and may be plain data or objects. An error or a refusal is raised in the test.
---@param fn function
---@param ... any
---@return any ...
function TestObject:run(fn, ...) end

---A player with a connection.
---@class TestPlayer: TestObject
---@field pennies integer
---@field connected boolean
local TestPlayer = {}

---Types each line, and returns all that the player saw meanwhile, without colour. What they had not yet heard is
---dropped. Timers wait for Test:advance, but for those that are due at once.
---@param ... string
---@return string
function TestPlayer:type(...) end

---What the player has seen since they last typed or were asked this, one message on a line.
---@return string
function TestPlayer:heard() end

---The data of the last GMCP message with a name such as "Game.Score", or nil; and how many have come.
---@param name string
---@return any data
---@return integer count
function TestPlayer:gmcp(name) end

---Types QUIT on the newest connection.
function TestPlayer:quit() end

---Loses the newest connection without a word.
function TestPlayer:drop() end

---Opens a connection, or one more, and returns what the player saw on the way in.
---@return string
function TestPlayer:connect() end
