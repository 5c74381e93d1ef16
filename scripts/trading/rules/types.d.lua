---@meta
-- The shape of the checked data file.

---@class TradingRange
---@field low integer
---@field high integer

---@class TradingEntry
---@field id string
---@field key string See names.key.
---@field name string
---@field label string How a message to the owner names it.
---@field list string The list of the data file that it is in.

---@class TradingProduct: TradingEntry
---@field price_range TradingRange
---@field min_message string
---@field max_message string

---@class TradingItem: TradingEntry
---@field price integer
---@field limit integer
---@field adds string?
---@field amount integer
---@field disposable boolean

---@class TradingPlace: TradingEntry
---@field description string
---@field links string[]? The keys that the file lists.
---@field neighbours string[] Keys, in file order.
---@field aliases string[] What to type to walk here, with the full name first. All are parts of its name.
---@field spare_alias string? Its id, if that is no part of its name. It walks here too, but no screen shows it.
---@field stores TradingStore[]

---@class TradingStore: TradingEntry
---@field location string
---@field service "bank"|"loans"|"bulletins"|"equipment"
---@field stock string[] Keys of equipment.
---@field cures boolean? Whether any of it heals.
---@field keyword string
---@field description string

---@class TradingComparison
---@field figure string
---@field operator string
---@field value integer

---@class TradingNpc: TradingEntry
---@field when TradingComparison[]?
---@field reward_cash TradingRange?
---@field reward_goods string[] Keys of products.
---@field reward_count TradingRange
---@field reward_gear string? A key of equipment.
---@field strength TradingRange
---@field defense TradingRange
---@field life TradingRange

---@class TradingEvent: TradingEntry
---@field when TradingComparison[]?
---@field odds integer
---@field description string

---@class TradingHolding
---@field key string
---@field count integer

---@class TradingStart
---@field cash integer
---@field debt integer
---@field bank integer
---@field life integer
---@field strength integer
---@field defense integer
---@field space integer
---@field location string
---@field products TradingHolding[]
---@field equipment TradingHolding[]

---@class TradingRules
---@field title string
---@field gate_name string
---@field gate_description string
---@field intro string
---@field max_days integer
---@field short_days integer
---@field daily_days integer
---@field max_loan integer
---@field bookie_name string
---@field bookie_tolerance integer
---@field bookie_message string
---@field has_lender boolean Whether a store sells loans.
---@field has_bookie boolean Whether anyone calls for a debt.
---@field bank_interest integer
---@field debt_interest integer
---@field encounters boolean
---@field encounter_range TradingRange
---@field bulletin_cost integer
---@field bulletin_length integer
---@field price_event_odds integer
---@field price_event_rate number
---@field escape_odds integer
---@field start TradingStart
---@field products TradingProduct[]
---@field equipment TradingItem[]
---@field locations TradingPlace[]
---@field stores TradingStore[]
---@field npcs TradingNpc[]
---@field events TradingEvent[]
---@field by_key table<string, table<string, any>> The entries of each list, by the key of their id.
---@field renamed table<string, string> The new name for each that a theme has changed.
---@field themed table? The plain data that the file's functions see in place of the file's own.
---@field warnings string[]
