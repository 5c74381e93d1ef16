package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pronouns fills in %n, %s, %o, %p, %a, %r and %% for someone's name and sex
// property. A capital letter capitalises the word.
func Pronouns(s, name, sex string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	words := pronounsFor(name, sex)
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] != '%' || i+1 == len(s) {
			b.WriteByte(s[i])
			continue
		}
		switch which := strings.IndexByte("soparnSOPARN", s[i+1]); {
		case s[i+1] == '%':
			b.WriteByte('%')
		case which < 0:
			b.WriteString(s[i : i+2])
		case which < len(words):
			b.WriteString(words[which])
		default:
			b.WriteString(Capitalise(words[which-len(words)]))
		}
		i++
	}
	return b.String()
}

func pronounsFor(name, sex string) [6]string {
	switch strings.ToLower(strings.TrimSpace(sex)) {
	case "male":
		return [...]string{"he", "him", "his", "his", "himself", name}
	case "female":
		return [...]string{"she", "her", "her", "hers", "herself", name}
	case "neuter":
		return [...]string{"it", "it", "its", "its", "itself", name}
	case "plural":
		return [...]string{"they", "them", "their", "theirs", "themselves", name}
	}
	return [...]string{name, name, name + "'s", name + "'s", name, name}
}

// Capitalise makes the first letter a capital.
func Capitalise(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if first == utf8.RuneError {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// PoseGap is what stands between a name and a pose: a space, or nothing before ' , or -.
func PoseGap(pose string) string {
	if first, _ := utf8.DecodeRuneInString(pose); pose == "" || strings.ContainsRune("',-’", first) {
		return ""
	}
	return " "
}
