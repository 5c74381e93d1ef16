-- What the holders of the power approve type. The server keeps the applications, and their passwords.
--
-- Stores:  question, what applicants are asked
local checks = require "checks"
local format = require "format"
local limits = require "data.limits"
local parse = require "parse"

---@return boolean
local function sees_addresses() return me:has_power("identify") end

---The waiting application with just this name. Otherwise it refuses.
---@param name string
---@return Application
local function named(name)
  local application, reason = world.application(name)
  if not application then refuse(reason or "", ' "@applications" lists them.') end
  return application --[[@as Application]]
end

---The names of the waiting applications in a list. It refuses unless there are some, and all are waiting.
---@param typed string
---@return string[]
local function all_named(typed)
  local names = {}
  for name in typed:gmatch("[^%s,]+") do
    if #names == limits.AT_ONCE then refuse("You can answer at most ", limits.AT_ONCE, " at once.") end
    names[#names + 1] = named(name).name
  end
  if #names == 0 then refuse('Name an application. "@applications" lists them.') end
  return names
end

local function list()
  local applications, on_offer = world.applications()
  local rows, columns = {}, { "Name", "Waiting", "Lapses in", sees_addresses() and "Address" or nil }
  for i, application in ipairs(applications) do
    rows[i] = {
      text.command(application.name, "@applications " .. application.name),
      format.duration(now() - application.time),
      format.duration(application.expires - now()),
      columns[4] and application.address,
    }
  end
  if #rows == 0 then
    print("No applications are waiting.")
  else
    print(text.table(rows, columns))
    print('"@applications NAME" shows what one wrote.')
  end
  if not on_offer then print('Nobody can apply until a wizard types "@tune registration=yes".') end
end

---@param args string
local function show(args)
  if args == "" then return list() end
  local application = named(args)
  print(text.style("Application for " .. application.name, "heading"))
  print("Sent ", format.date(application.time), " UTC", sees_addresses() and " from " .. application.address or "")
  print(text.table { { "Asked:", application.question }, { "Answer:", application.answer } })
  print('Answer with "@approve ', application.name, '" or "@decline ', application.name, '=REASON".')
end

---@param args string
local function approve(args)
  for _, name in ipairs(all_named(args)) do
    print(world.approve(name), " is approved, and can now connect with the password that they chose.")
  end
end

---@param args string
---@return boolean?
local function decline(args)
  local typed, reason = parse.split(args)
  if typed == "" or not reason or reason == "" then return false end
  checks.voice("give a reason")
  local names = all_named(typed)
  for _, name in ipairs(names) do
    world.decline(name, text.paragraphs(reason))
  end
  print("Declined ", format.list(names), ". They read the reason when they try to connect.")
end

---@param args string
local function question(args)
  if args ~= "" then
    checks.voice("set the question")
    store:set("question", text.paragraphs(args))
    world.take_applications(store:get("question"))
  end
  print(text.style("Applicants are asked:", "heading"), "\n", store:get("question"))
  if args == "" then print('"@applications/question TEXT" changes that.') end
end

---@type Command[]
return {
  { name = "@applications", aliases = { "@apps" }, usage = "[NAME]", run = show },
  { name = "@applications/question", aliases = { "@apps/question" }, usage = "[TEXT]", run = question },
  { name = "@approve", usage = "NAME [NAME...]", run = approve },
  { name = "@decline", usage = "NAME [NAME...]=REASON", run = decline },
}
