package mpi

import (
	"strings"

	"muckle/muck/world"
)

// style is how a function takes its arguments. By default each is trimmed and then run.
type style uint8

const (
	untrimmed   style = 1 << iota
	lazy              // the function runs an argument when it needs it
	keepsCommas       // the last argument takes all that is left

	plain   style = 0
	raw           = untrimmed | lazy
	ignored       = raw | keepsCommas
)

type function struct {
	least, most int
	style       style
	do          func(*call) string
}

func builtins() map[string]function {
	const many = maxArguments
	return map[string]function{
		"prop":    {1, 2, plain, reading((*call).lookUp)},
		"prop!":   {1, 2, plain, reading((*call).read)},
		"exec":    {1, 2, plain, executing((*call).lookUp)},
		"exec!":   {1, 2, plain, executing((*call).read)},
		"eval":    {1, 1, untrimmed, fnEval},
		"list":    {1, 2, plain, fnList},
		"concat":  {1, 2, plain, fnConcat},
		"lexec":   {1, 2, plain, fnLexec},
		"rand":    {1, 2, plain, fnRand},
		"select":  {2, 3, plain, fnSelect},
		"store":   {2, 3, plain, fnStore},
		"delprop": {1, 2, plain, fnDelprop},

		"if":      {2, 3, raw, fnIf},
		"default": {2, 2, raw, fnDefault},
		"and":     {2, many, lazy, stopAt(false)},
		"or":      {2, many, lazy, stopAt(true)},
		"not":     {1, 1, plain, fnNot},
		"eq":      {2, 2, untrimmed, comparing(0)},
		"ne":      {2, 2, untrimmed, comparing(-1, 1)},
		"gt":      {2, 2, plain, comparing(1)},
		"ge":      {2, 2, plain, comparing(0, 1)},
		"lt":      {2, 2, plain, comparing(-1)},
		"le":      {2, 2, plain, comparing(-1, 0)},
		"min":     {2, 2, plain, choosing(-1)},
		"max":     {2, 2, plain, choosing(1)},

		"add":  {2, many, plain, folding(add)},
		"subt": {2, many, plain, folding(subtract)},
		"mult": {2, many, plain, folding(multiply)},
		"div":  {2, many, plain, folding(divide)},
		"mod":  {2, many, plain, folding(remainder)},
		"abs":  {1, 1, plain, fnAbs},
		"dice": {1, 3, plain, fnDice},

		"with":    {3, many, raw | keepsCommas, fnWith},
		"v":       {1, 1, plain, fnV},
		"set":     {2, 2, untrimmed, fnSet},
		"inc":     {1, 2, plain, stepping(1)},
		"dec":     {1, 2, plain, stepping(-1)},
		"func":    {2, many, lazy, fnFunc},
		"for":     {5, 5, raw, fnFor},
		"foreach": {3, 4, raw, fnForeach},
		"while":   {2, 2, raw, fnWhile},
		"parse":   {3, 5, raw, fnParse},
		"filter":  {3, 5, raw, fnFilter},

		"mklist":  {0, many, untrimmed | keepsCommas, fnMklist},
		"count":   {1, 2, untrimmed, fnCount},
		"sublist": {1, 4, untrimmed, fnSublist},
		"lmember": {2, 3, untrimmed, fnLmember},
		"lrand":   {1, 2, untrimmed, fnLrand},
		"lsort":   {1, 4, raw, fnLsort},
		"commas":  {1, 4, raw, fnCommas},

		"nl":      {0, 1, ignored, giving("\n")},
		"null":    {0, many, untrimmed | keepsCommas, giving("")},
		"lit":     {1, 1, ignored, fnLit},
		"strip":   {1, 1, untrimmed | keepsCommas, mapping(trim)},
		"toupper": {1, 1, untrimmed, mapping(strings.ToUpper)},
		"tolower": {1, 1, untrimmed, mapping(strings.ToLower)},
		"strlen":  {1, 1, untrimmed, fnStrlen},
		"midstr":  {2, 3, untrimmed, fnMidstr},
		"instr":   {2, 2, untrimmed, fnInstr},
		"subst":   {3, 3, untrimmed, fnSubst},
		"smatch":  {2, 2, untrimmed, fnSmatch},
		"left":    {1, 3, untrimmed, padding(alignLeft)},
		"right":   {1, 3, untrimmed, padding(alignRight)},
		"center":  {1, 3, untrimmed, padding(alignCenter)},
		"attr":    {2, many, keepsCommas, fnAttr},

		"name":     {1, 1, plain, naming((*world.Object).Title)},
		"fullname": {1, 1, plain, naming((*world.Object).Name)},
		"ref":      {1, 1, plain, fnRef},
		"loc":      {1, 1, plain, fnLoc},
		"owner":    {1, 1, plain, fnOwner},
		"type":     {1, 1, plain, fnType},
		"flags":    {1, 1, plain, fnFlags},
		"money":    {1, 1, plain, fnMoney},
		"awake":    {1, 1, plain, fnAwake},
		"exits":    {1, 1, plain, fnExits},
		"links":    {1, 1, plain, fnLinks},
		"contents": {1, 2, plain, fnContents},
		"dbeq":     {2, 2, plain, fnDbeq},
		"holds":    {1, 2, plain, fnHolds},
		"istype":   {2, 2, plain, fnIstype},
		"flag?":    {2, 2, plain, fnHasFlag},
		"locked":   {2, 2, plain, fnLocked},

		"pronouns": {1, 2, untrimmed, fnPronouns},
		"tell":     {1, 2, untrimmed, fnTell},
		"otell":    {1, 3, untrimmed, fnOtell},

		"secs":     {0, 1, ignored, fnSecs},
		"time":     {0, 1, plain, clock("15:04:05")},
		"date":     {0, 1, plain, clock("01/02/06")},
		"ftime":    {1, 3, untrimmed, fnFtime},
		"timestr":  {1, 1, plain, fnTimestr},
		"stimestr": {1, 1, plain, fnStimestr},
		"ltimestr": {1, 1, plain, fnLtimestr},
		"muckname": {0, 1, ignored, fnMuckname},
		"delay":    {2, 2, plain, fnDelay},
	}
}
