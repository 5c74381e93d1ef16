package text

// The 256-colour palette is 16 classic colours, a 6×6×6 cube and a ramp of greys.
const (
	firstCube = 16
	firstGrey = 232
	greys     = 24
)

var cubeLevels = [6]uint8{0, 95, 135, 175, 215, 255}

// Role is the name of a role, such as "room", and empty for any other colour.
func (c Colour) Role() string {
	if c&colourKind != roleColour {
		return ""
	}
	return roleNames[c-RoleRoom]
}

// Classic is the one of the 16 classic colours that best stands for a palette
// or RGB colour. It goes by hue, as plain distance turns every pastel grey.
func (c Colour) Classic() uint8 {
	if c&colourKind == paletteColour && uint8(c) < firstCube {
		return uint8(c)
	}
	r, g, b := c.components()
	high, low := max(r, g, b), min(r, g, b)
	if high-low < 40 {
		return classicGrey(high)
	}
	var index uint8
	for bit, level := range [...]int{r, g, b} {
		if 2*level >= high+low {
			index |= 1 << bit
		}
	}
	if high > 215 {
		index += classicColours
	}
	return index
}

func classicGrey(level int) uint8 {
	const black, grey, white, brightWhite = 0, 8, 7, 15
	switch {
	case level < 48:
		return black
	case level < 160:
		return grey
	case level < 224:
		return white
	}
	return brightWhite
}

// components splits an RGB colour, or a palette entry past the classic ones.
func (c Colour) components() (r, g, b int) {
	index := int(uint8(c))
	switch {
	case c&colourKind == rgbColour:
		return int(uint8(c >> 16)), int(uint8(c >> 8)), index
	case index >= firstGrey:
		level := 8 + 10*(index-firstGrey)
		return level, level, level
	}
	index -= firstCube
	return int(cubeLevels[index/36]), int(cubeLevels[index/6%6]), int(cubeLevels[index%6])
}

// paletteIndex is the entry of the 256-colour palette that is nearest to c.
func (c Colour) paletteIndex() uint8 {
	if c&colourKind == paletteColour {
		return uint8(c)
	}
	r, g, b := c.components()
	cube := uint8(firstCube + 36*cubeStep(r) + 6*cubeStep(g) + cubeStep(b))
	grey := uint8(firstGrey + min(max((r+g+b)/3-3, 0)/10, greys-1))
	if distance(c, Palette(grey)) < distance(c, Palette(cube)) {
		return grey
	}
	return cube
}

func cubeStep(level int) int {
	step := 0
	for step+1 < len(cubeLevels) && 2*level > int(cubeLevels[step])+int(cubeLevels[step+1]) {
		step++
	}
	return step
}

func distance(one, other Colour) int {
	r, g, b := one.components()
	r2, g2, b2 := other.components()
	return (r-r2)*(r-r2) + (g-g2)*(g-g2) + (b-b2)*(b-b2)
}
