-- @mail and its switches.
local checks = require "commands.checks"
local drafts = require "commands.drafts"
local format = require "format"
local limits = require "rules.limits"
local mailboxes = require "state.mailboxes"
local missed_pages = require "commands.missed_pages"
local number_lists = require "rules.number_lists"
local parse = require "parse"
local player_names = require "screens.player_names"
local screens = require "screens.messages"
local sending = require "commands.mail_sending"
local slash_text = require "rules.slash_text"

local draft = drafts.new {
  kind = "message",
  start = "@mail/write NAMES=SUBJECT",
  add = "@mail/add TEXT",
  send = "@mail/send",
  toss = "@mail/abort",
}

local HOW_TO_SEND = '"@mail NAME=SUBJECT/TEXT" sends a message.'

---The messages that a typed list names, of which there is at least one.
---@param typed string
---@return SocialMessage[]
local function chosen(typed)
  local messages = mailboxes.list(me.id)
  local picked = number_lists.from(typed, messages)
  if not picked then refuse('Choose messages by number, as in "3", "2-5", "unread" or "all". ', HOW_TO_SEND) end
  if #messages == 0 then refuse("You have no mail.") end
  if #picked == 0 then refuse('No message fits "', typed, '". You have ', format.count(#messages, "message"), ".") end
  return picked --[[@as SocialMessage[] ]]
end

---@param typed string
---@return SocialMessage
local function the_one(typed)
  local picked = chosen(typed)
  if #picked > 1 then refuse("Choose one message, by its number.") end
  return picked[1]
end

---@param args string
local function list(args)
  local rows = {}
  for _, message in ipairs(args == "" and mailboxes.list(me.id) or chosen(args)) do
    if args ~= "" or not message.cleared then
      rows[#rows + 1] = {
        text.command(tostring(message.number), "@mail " .. message.number),
        message.cleared and "cleared" or message.unread and "unread" or "read",
        player_names.author(message),
        screens.day(message.time),
        message.subject,
      }
    end
  end
  if #rows == 0 then
    print("You have no mail. ", HOW_TO_SEND)
  else
    print(text.table(rows, { { title = "No.", align = "right" }, "Status", "From", "Date", "Subject" }))
    print('"@mail NUMBER" reads one, and ', screens.button("@mail/help"), " lists the rest.")
  end
  local cleared = mailboxes.count(me.id, "cleared")
  if cleared > 0 then print(format.count(cleared, "cleared message"), " will be deleted when you leave.") end
end

---@param message SocialMessage
local function show(message)
  screens.letter("Message " .. message.number, message, mailboxes.body(me.id, message), sending.names(message.to))
  mailboxes.mark(me.id, message, "unread", false)
end

---@param args string
local function read(args) screens.some(chosen(args), show) end

---@return SocialMessage[]
local function waiting()
  local unread = {}
  for _, message in ipairs(mailboxes.list(me.id)) do
    if message.unread and not message.cleared then unread[#unread + 1] = message end
  end
  if #unread == 0 then refuse("You have no unread mail.") end
  return unread
end

---@param args string
---@return false?
local function send(args)
  if args == "" then
    local written = draft:take()
    return sending.send(written.to, written.subject, written.body)
  end
  local names, typed = parse.split(args)
  if not typed or typed == "" then refuse("Nothing was sent, as there was no text. ", HOW_TO_SEND) end
  local subject, body = slash_text.subject(typed --[[@as string]], limits.SUBJECT)
  sending.send(sending.addressees(names), subject, text.paragraphs(body))
end

---@param args string
local function mail(args)
  if args == "" then return list(args) end
  if args:find("=", 1, true) then return send(args) end
  read(args)
end

---As in a MUCK, it has no subject, and alone it reads what is waiting.
---@param args string
---@return false?
local function page_mail(args)
  if args == "" then
    screens.some(waiting(), show)
    return
  end
  local names, body = parse.split(args)
  if not body or body == "" then return false end
  sending.send(sending.addressees(names), nil, text.paragraphs(body))
end

local function send_missed_page()
  local page = missed_pages.take(me.id)
  if not page then return refuse("You have no missed page to send. ", HOW_TO_SEND) end
  sending.send(missed_pages.addressees(page), nil, page.text)
end

---@param message SocialMessage
---@return integer[] ids Its sender, and its other addressees who still exist.
local function everyone_on(message)
  local ids = { message.by }
  for _, id in ipairs(message.to) do
    if id ~= me.id and id ~= message.by and world.get(id) then ids[#ids + 1] = id end
  end
  return ids
end

---@param args string
---@param e Event
---@return false?
local function reply(args, e)
  local number, body = parse.split(args)
  if not body or body == "" then return false end
  local message = the_one(number)
  local ids = e.command == "@mail/replyall" and everyone_on(message) or { message.by }
  sending.send(ids, sending.prefixed("Re: ", message.subject), text.paragraphs(body))
end

---@param args string
---@return false?
local function forward(args)
  local number, names = parse.split(args)
  if not names then return false end
  local message = the_one(number)
  local body = "Forwarded from " .. player_names.author(message) .. ":\n" .. mailboxes.body(me.id, message)
  sending.send(sending.addressees(names), sending.prefixed("Fwd: ", message.subject), body)
end

---@param mark "unread"|"cleared"
---@param set boolean
---@param outcome string
---@return fun(args: string)
local function marker(mark, set, outcome)
  return function(args)
    local messages = chosen(args)
    for _, message in ipairs(messages) do
      mailboxes.mark(me.id, message, mark, set)
    end
    print(format.count(#messages, "message"), " ", outcome)
  end
end

local function purge() print(format.count(mailboxes.purge(me.id), "cleared message"), " deleted.") end

local function stats()
  local unread, cleared = mailboxes.count(me.id, "unread"), mailboxes.count(me.id, "cleared")
  local held = format.count(#mailboxes.list(me.id), "message")
  print("You have ", held, " of at most ", limits.MAILBOX, ": ", unread, " unread and ", cleared, " cleared.")
end

---@param args string
---@return false?
local function write(args)
  local names, subject = parse.split(args)
  if not subject or subject == "" then return false end
  checks.voice("send mail")
  draft:begin(sending.addressees(names), subject)
end

-- stylua: ignore
---@type Command[]
return {
  { name = "@mail", usage = "[LIST]", run = mail, help = "Lists your mail, or reads some." },
  { name = "@mail/send", aliases = { "@mail/quick" }, usage = "[NAMES=[SUBJECT/]TEXT]", run = send,
    help = "Sends a message, or your draft." },
  { name = "@mail/list", usage = "[LIST]", run = list, help = "Lists messages." },
  { name = "@mail/read", usage = "LIST", run = read, help = "Reads messages." },
  { name = "@mail/next", aliases = { "@mail/new" }, run = function() show(waiting()[1]) end,
    help = "Reads the oldest unread message." },
  { name = "@mail/reply", usage = "NUMBER=TEXT", run = reply, help = "Answers the sender." },
  { name = "@mail/replyall", usage = "NUMBER=TEXT", run = reply, help = "Answers everyone on the message." },
  { name = "@mail/forward", aliases = { "@mail/fwd" }, usage = "NUMBER=NAMES", run = forward,
    help = "Passes a message on." },
  { name = "@mail/clear", aliases = { "@mail/delete" }, usage = "LIST", help = "Deletes messages when you leave.",
    run = marker("cleared", true, 'cleared. Until you leave, "@mail/unclear" takes that back.') },
  { name = "@mail/unclear", aliases = { "@mail/undelete" }, usage = "LIST", run = marker("cleared", false, "kept."),
    help = "Keeps them after all." },
  { name = "@mail/purge", run = purge, help = "Deletes cleared messages now." },
  { name = "@mail/unread", usage = "LIST", run = marker("unread", true, "marked unread."),
    help = "Marks messages as unread." },
  { name = "@mail/stats", run = stats, help = "Counts your mail." },
  { name = "@mail/write", usage = "NAMES=SUBJECT", run = write, help = "Starts a draft." },
  { name = "@mail/add", usage = "TEXT", run = function(args) draft:append(args) end, help = "Adds a paragraph to it." },
  { name = "@mail/proof", run = function() draft:proof(sending.names(draft:current().to)) end, help = "Shows it." },
  { name = "@mail/abort", aliases = { "@mail/toss" }, run = function() draft:discard() end, help = "Drops it." },
  { name = "@mail/page", run = send_missed_page, help = "Mails your last missed page." },
  { name = "page #mail", aliases = { "p #mail" }, usage = "[NAMES=TEXT]", run = page_mail,
    help = "Sends mail, or reads what is new." },
}
