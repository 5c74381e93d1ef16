package text

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// lookalikes stand in for characters that Unicode's own decompositions do not reduce.
var lookalikes = map[rune]string{
	'‘': "'", '’': "'", '‚': ",", '′': "'", '“': `"`, '”': `"`, '„': `"`, '″': `"`,
	'‹': "<", '›': ">", '«': "<<", '»': ">>", '¡': "!", '¿': "?",
	'‐': "-", '‑': "-", '‒': "-", '–': "-", '—': "--", '―': "--", '−': "-", '⁄': "/",
	'•': "*", '·': ".", '×': "x", '÷': "/", '±': "+/-", '≤': "<=", '≥': ">=", '≠': "!=",
	'←': "<-", '→': "->", '↔': "<->", '↑': "^", '↓': "v", '▲': "^", '▼': "v", '▶': ">", '◀': "<",
	'★': "*", '☆': "*", '●': "*", '○': "o", '■': "#", '□': "o",
	'█': "#", '▓': "#", '▒': ":", '░': ".",
	'─': "-", '━': "-", '═': "=", '│': "|", '┃': "|", '║': "|", '╱': "/", '╲': `\`, '╳': "X",
	'€': "EUR", '£': "GBP", '©': "(c)", '®': "(R)",
	'ß': "ss", 'æ': "ae", 'Æ': "AE", 'œ': "oe", 'Œ': "OE", 'ø': "o", 'Ø': "O", 'ł': "l", 'Ł': "L",
	'đ': "d", 'Đ': "D", 'ð': "d", 'Ð': "D", 'þ': "th", 'Þ': "Th", 'ı': "i",
}

func (c Charset) has(s string) bool {
	if c == UTF8 {
		return true
	}
	highest := rune(unicode.MaxASCII)
	if c == Latin1 {
		highest = unicode.MaxLatin1
	}
	return !strings.ContainsFunc(s, func(r rune) bool { return r > highest })
}

// restrict replaces each character that the charset lacks by a look-alike or "?". The result is still UTF-8.
func (c Charset) restrict(s string) string {
	if c.has(s) {
		return s
	}
	var restricted strings.Builder
	for state := -1; s != ""; {
		var character string
		character, s, _, state = uniseg.FirstGraphemeClusterInString(s, state)
		restricted.WriteString(c.substitute(character))
	}
	return restricted.String()
}

// substitute is what stands for one character, which may be several code points.
func (c Charset) substitute(character string) string {
	if composed := norm.NFC.String(character); c.has(composed) {
		return composed
	}
	var simple strings.Builder
	for _, r := range norm.NFKD.String(character) {
		switch lookalike, known := lookalikes[r]; {
		case known:
			simple.WriteString(lookalike)
		case r >= '─' && r <= '╿': // the corners and joints of boxes
			simple.WriteByte('+')
		case !unicode.In(r, unicode.Mark, unicode.Cf):
			simple.WriteRune(r)
		}
	}
	if !c.has(simple.String()) {
		return "?"
	}
	return simple.String()
}

// appendEncoded appends s, which the charset has, as bytes.
func (c Charset) appendEncoded(out []byte, s string) []byte {
	if c == UTF8 {
		return append(out, s...)
	}
	for _, r := range s {
		out = append(out, byte(r))
	}
	return out
}
