package text

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pronouns fills in %% and each % with a letter for which there is a word. A capital letter capitalises the word.
func Pronouns(s string, word func(letter byte) string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] != '%' || i+1 == len(s) {
			b.WriteByte(s[i])
			continue
		}
		filled := ""
		switch next := s[i+1]; {
		case next == '%':
			filled = "%"
		case 'a' <= next && next <= 'z':
			filled = word(next)
		case 'A' <= next && next <= 'Z':
			filled = Capitalise(word(next - 'A' + 'a'))
		}
		b.WriteString(cmp.Or(filled, s[i:i+2]))
		i++
	}
	return b.String()
}

// Capitalise makes the first letter a capital.
func Capitalise(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if first == utf8.RuneError {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// PoseGap is what stands between a name and a pose: a space, or nothing before ' , - or a gap of its own.
func PoseGap(pose string) string {
	if first, _ := utf8.DecodeRuneInString(pose); pose == "" || strings.ContainsRune("',-’ \n", first) {
		return ""
	}
	return " "
}
