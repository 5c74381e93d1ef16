package world

import (
	"slices"
	"strings"
)

const (
	// maxWordIndexes is how many paths are indexed at once. The oldest index gives way.
	maxWordIndexes = 32
	// indexedBytes and indexedWords are how much of a property an index reads.
	indexedBytes, indexedWords = 4096, 256
	wordWork                   = 4
)

// wordIndex finds players by the words in one of their properties. A change only marks the player, so that
// writing stays cheap and a rollback needs nothing more.
type wordIndex struct {
	path    string
	players map[string][]ID // by word, sorted; "" has all who have any
	indexed map[ID]string   // the text that each player is listed under
	stale   map[ID]bool
}

// PlayersWith lists by number the players whose property at a path has a word, or with "" any word. It may name
// some who have been removed, and holds until the next call. A path's first use reads every player.
func (w *World) PlayersWith(path, word string) []ID {
	index := w.wordIndexOf(path)
	for id := range index.stale {
		delete(index.stale, id)
		w.Charge(wordWork * index.list(w, id))
	}
	return index.players[word]
}

func (w *World) wordIndexOf(path string) *wordIndex {
	path = strings.Join(strings.FieldsFunc(path, func(r rune) bool { return r == '/' }), "/")
	if i := slices.IndexFunc(w.words, func(index *wordIndex) bool { return CompareFold(index.path, path) == 0 }); i >= 0 {
		return w.words[i]
	}
	index := &wordIndex{path, map[string][]ID{}, map[ID]string{}, map[ID]bool{}}
	for _, id := range w.everyone {
		if w.Get(id).Get(path).IsSet() {
			index.list(w, id)
		}
	}
	w.words = append(w.words[max(len(w.words)+1-maxWordIndexes, 0):], index)
	return index
}

func (w *World) markWordsStale(o *Object, path string) {
	if o.typ != Player {
		return
	}
	for _, index := range w.words {
		if CompareFold(index.path, path) == 0 {
			index.stale[o.id] = true
		}
	}
}

// list brings one player's entries up to date, and returns how many it touched.
func (index *wordIndex) list(w *World, id ID) int {
	var text string
	if player := w.Get(id); player.Is(Player) {
		text = player.Get(index.path).String()
	}
	before, after := wordsOf(index.indexed[id]), wordsOf(text)
	for _, word := range before {
		if index.players[word] = removeID(index.players[word], id); len(index.players[word]) == 0 {
			delete(index.players, word)
		}
	}
	for _, word := range after {
		index.players[word] = insertID(index.players[word], id)
	}
	if index.indexed[id] = text; text == "" {
		delete(index.indexed, id)
	}
	return len(before) + len(after)
}

// wordsOf is the different words that a text is indexed under, with "" if there are any.
func wordsOf(text string) []string {
	if len(text) > indexedBytes { // a word that is cut short is another word
		text = text[:max(strings.LastIndexByte(text[:indexedBytes], ' '), 0)] + " …"
	}
	words := strings.Fields(text)
	if len(words) == 0 {
		return nil
	}
	words = append(words[:min(len(words), indexedWords)], "")
	slices.Sort(words)
	return slices.Compact(words)
}
