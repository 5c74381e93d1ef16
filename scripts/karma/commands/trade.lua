-- The commands with which players sell each other profiles. Each takes the play of `me`, which its caller keeps.
local database = require "rules.database"
local format = require "format"
local match = require "match"
local offer_list = require "screens.offer_list"
local offers = require "state.offers"
local parse = require "parse"
local sales = require "rules.sales"
local saves = require "state.saves"

local trade = {}

local function refuse_if_barred()
  local wait = offers.wait(me)
  if wait > 0 then
    refuse(
      "You restarted an empire that had traded, so you can't trade with players for another ",
      format.duration(wait),
      "."
    )
  end
end

---Cuts "[SET] to PLAYER for PRICE". The small words may be left out, and "=" may stand for "for".
---@param args string
---@return string set
---@return string player
---@return string price
local function cut_offer(args)
  local rest, price = args:match("^(.*) [Ff][Oo][Rr] (.*)$")
  if not rest then
    rest, price = parse.last((args:gsub("=", " ")))
  end
  local set, player = parse.last(rest)
  local before_to, word = parse.last(set)
  return word:lower() == "to" and before_to or set, player, parse.trim(price)
end

---@param play KarmaPlay
---@param typed string A number, perhaps written as money is.
---@return integer
local function read_price(play, typed)
  local before, after = parse.trim(play.words.before_money), parse.trim(play.words.after_money)
  if typed:sub(1, #before) == before then typed = typed:sub(#before + 1) end
  if after ~= "" and typed:sub(-#after) == after then typed = typed:sub(1, -#after - 1) end
  local price = parse.integer(typed) or 0
  if price < 1 or price > sales.HIGHEST_PRICE then
    refuse(
      "The price must be a whole number from 1 to ",
      format.number(sales.HIGHEST_PRICE),
      ', as in "offer to Bob for 50".'
    )
  end
  return price
end

---The place in the queue of the set with a number, or of the oldest from a source, or of the oldest that can be sold.
---@param play KarmaPlay
---@param typed string
---@return integer
local function find_set(play, typed)
  local queue, oldest, seen = play.game.queue, {}, {}
  if #queue == 0 then
    refuse("You have no ", play.words.profiles, " waiting. Collect some, and offer them before you integrate.")
  end
  for place, set in ipairs(queue) do
    if typed == tostring(place) or typed == "" and sales.is_saleable(play, set) then return place end
    if not seen[set.source] then
      oldest[#oldest + 1], seen[set.source] = place, true
    end
  end
  if typed == "" then return 1 end
  local names = function(place) return database.source_title(play, queue[place]), queue[place].source end
  if #match.all(typed, oldest, { names = names }) == 0 then
    refuse('You have no set "', typed, '". A set is sold whole, and named by its source or by its number in "offers".')
  end
  return match.one(typed, oldest, { names = names })
end

---@param name string
---@return Object
local function find_buyer(name)
  local buyer = world.player((name:gsub("^%*", "")))
  if not buyer then refuse('There is no player called "', name, '". Type "ranking" to see who has an office.') end
  ---@cast buyer Object
  if buyer == me then refuse('You can\'t sell to yourself. Type "integrate" to use them.') end
  if not saves.exists(buyer) then refuse(buyer, ' has no office. Type "ranking" to see who has.') end
  if #offers.received(buyer) >= offers.MOST_RECEIVED then
    refuse(buyer, " has ", offers.MOST_RECEIVED, " offers to answer, which is the limit. Try again later.")
  end
  return buyer
end

---@param play KarmaPlay
---@param args string
---@return false?
function trade.offer(play, args)
  local set_name, buyer_name, typed_price = cut_offer(args)
  if buyer_name == "" or buyer_name:lower() == "to" then return false end
  if me.muted then refuse("You are muted, so you can't make an offer until that ends.") end
  refuse_if_barred()
  local price, buyer, place = read_price(play, typed_price), find_buyer(buyer_name), find_set(play, set_name)
  if not sales.is_saleable(play, play.game.queue[place]) then
    refuse("You can't sell those: only ", play.words.profiles, " from a contact or a project can be sold.")
  end
  if #offers.of(me.id, "seller") >= offers.MOST_MADE then
    refuse("You have ", offers.MOST_MADE, ' offers open, which is the limit. Type "offers", and withdraw one.')
  end
  require("checks").pace(offers.RATE)
  local offer = offers.open(me, buyer, table.remove(play.game.queue, place), price)
  local terms = offer_list.terms(play, offer)
  print(
    "You offer ",
    buyer,
    " ",
    terms,
    ". They are set aside for ",
    format.duration(offers.LIFE),
    ", or until you ",
    text.command("withdraw " .. offer.number),
    "."
  )
  if buyer:ignores(me) then return nil end -- and the seller is not to know
  local where = saves.is_at_desk(buyer) and " Type " or " In your office, type "
  buyer:tell(text.style({ me, " offers you ", terms, "." }, "notice"), where, offer_list.answers(offer), ".")
  return nil
end

---The offers that a number, the other player's name or "all" means. Nothing means all too.
---@param list KarmaSaleOffer[]
---@param typed string
---@param other "seller"|"buyer"
---@return KarmaSaleOffer[]
local function select_offers(list, typed, other)
  local number, found = parse.integer((typed:gsub("^#", ""))), {}
  local player = not number and world.player((typed:gsub("^%*", "")))
  for _, offer in ipairs(list) do
    if typed == "" or typed:lower() == "all" or offer.number == number or player and player.id == offer[other] then
      found[#found + 1] = offer
    end
  end
  if #found == 0 then
    local which = (typed == "" or typed:lower() == "all") and "" or ' "' .. typed .. '"'
    refuse("There is no open offer", which, other == "seller" and " to" or " from", ' you. Type "offers" to list them.')
  end
  if #found > 1 and typed:lower() ~= "all" then
    refuse(#found, ' offers fit. Type "offers", and give the number of one.')
  end
  return found
end

---@param play KarmaPlay
---@param args string
---@return "asked"?
function trade.accept(play, args)
  local found = select_offers(offers.received(me), args, "seller")
  if #found > 1 then refuse('Accept offers one at a time. Type "offers" for their numbers.') end
  refuse_if_barred()
  local offer = found[1]
  local seller, terms, reason =
    assert(world.get(offer.seller)), offer_list.terms(play, offer), sales.obstacle(play, offer.price)
  if reason then refuse("You can't accept offer ", offer.number, ": ", reason, ".") end
  if not args:find("^#?[%d,]+$") then
    -- Only a number pins the terms: the seller could have swapped the offer a moment ago.
    require("confirm").ask({ "Buy ", terms, " from ", seller, "?" }, "accept", offer.number)
    return "asked"
  end
  local seller_play = assert(saves.open(seller))
  offers.close(offer)
  sales.settle(seller_play, play, offer.set, offer.price)
  saves.keep(seller, seller_play)
  print("You buy ", terms, " from ", seller, ". They join your queue.")
  seller:tell(text.style({ me, " buys your ", terms, "." }, "notice"))
  signal("profiles_sold", seller)
  signal("profiles_bought", me)
  return nil
end

---@param args string
function trade.decline(_, args)
  for _, offer in ipairs(select_offers(offers.received(me), args, "seller")) do
    print("You decline offer ", offer.number, ", from ", world.get(offer.seller), ".")
    offers.send_back(offer, "is declined by " .. me.name)
  end
end

---@param play KarmaPlay
---@param args string
function trade.withdraw(play, args)
  for _, offer in ipairs(select_offers(offers.of(me.id, "seller"), args, "buyer")) do
    offers.take_back(offer, play)
    print("You withdraw offer ", offer.number, ", of ", offer_list.terms(play, offer), ". They are back in your queue.")
  end
end

return trade
