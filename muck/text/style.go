package text

// Colour is a role, a palette entry or an RGB value. Zero is the reader's default.
type Colour uint32

const (
	roleColour Colour = (iota + 1) << 24
	paletteColour
	rgbColour
	colourKind Colour = 0xff << 24
)

// Roles say what a piece of text is. Each transport picks their colours.
const (
	RoleRoom Colour = roleColour + iota
	RoleLink
	RoleThing
	RolePlayer
	RoleHeading
	RoleCommand
	RoleQuiet   // object numbers, hints and other small print
	RolePrivate // pages and whispers
	RoleNotice  // the server's own announcements
	RoleRefusal // something asked for did not happen
)

// Palette is one of the 256 terminal colours; the first 16 are the classic ones.
func Palette(index uint8) Colour { return paletteColour | Colour(index) }

// RGB is a true colour.
func RGB(r, g, b uint8) Colour { return rgbColour | Colour(r)<<16 | Colour(g)<<8 | Colour(b) }

// Attributes is a set of text effects.
type Attributes uint8

// The text effects.
const (
	Bold Attributes = 1 << iota
	Dim
	Italic
	Underline
	Reverse
)

// Style is how a span looks. The zero value is plain.
type Style struct {
	Fore, Back Colour
	Attributes Attributes
}
