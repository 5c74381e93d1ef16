package text

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const classicColours = 8 // the bright ones follow them in the palette

var (
	colourNames = [classicColours]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}
	// roleNames and attributeNames are in the order of their constants.
	roleNames      = [...]string{"room", "link", "thing", "player", "heading", "command", "quiet", "private", "notice", "refusal"}
	attributeNames = [...]string{"bold", "dim", "italic", "underline", "reverse"}
)

// ParseStyle reads style words in any letter case, such as "bold red",
// "bright yellow on blue", "bg_blue", "colour208", "#ff8800" or a role's name.
func ParseStyle(words string) (Style, error) {
	var style Style
	fields := strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return strings.ContainsRune(" ,_-", r) })
	if len(fields) == 0 {
		return Style{}, errors.New(`a style needs a word, such as "bold" or "red"`)
	}
	for len(fields) > 0 {
		if i := slices.Index(attributeNames[:], fields[0]); i >= 0 {
			style.Attributes |= 1 << i
			fields = fields[1:]
			continue
		}
		target := &style.Fore
		if (fields[0] == "on" || fields[0] == "bg") && len(fields) > 1 {
			target, fields = &style.Back, fields[1:]
		}
		colour, used := parseColour(fields)
		if used == 0 || target == &style.Back && colour.Role() != "" {
			return Style{}, fmt.Errorf(`%q is not a style: use %s, %s, grey, "bright red", "on blue" or #rrggbb`,
				fields[0], strings.Join(attributeNames[:], ", "), strings.Join(colourNames[:], ", "))
		}
		*target, fields = colour, fields[used:]
	}
	return style, nil
}

// parseColour reads the colour that words start with, and says how many it used.
func parseColour(words []string) (colour Colour, used int) {
	word := words[0]
	if i := slices.Index(colourNames[:], word); i >= 0 {
		return Palette(uint8(i)), 1
	}
	if i := slices.Index(roleNames[:], word); i >= 0 {
		return RoleRoom + Colour(i), 1
	}
	if word == "grey" || word == "gray" {
		return Palette(classicColours), 1
	}
	if word == "bright" && len(words) > 1 {
		if i := slices.Index(colourNames[:], words[1]); i >= 0 {
			return Palette(uint8(classicColours + i)), 2
		}
	}
	if len(word) == len("#rrggbb") && word[0] == '#' {
		if value, err := strconv.ParseUint(word[1:], 16, 24); err == nil {
			return rgbColour | Colour(value), 1
		}
	}
	for _, prefix := range []string{"colour", "color"} {
		if digits, ok := strings.CutPrefix(word, prefix); ok {
			if index, err := strconv.ParseUint(digits, 10, 8); err == nil {
				return Palette(uint8(index)), 1
			}
		}
	}
	return 0, 0
}

// Over is s laid on top of base: base shows through wherever s sets nothing.
func (s Style) Over(base Style) Style {
	if s.Fore == 0 {
		s.Fore = base.Fore
	}
	if s.Back == 0 {
		s.Back = base.Back
	}
	s.Attributes |= base.Attributes
	return s
}
