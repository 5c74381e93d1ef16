package match

// IndexOutside finds the first mark in MPI that is not escaped, quoted or inside a call, or gives -1.
func IndexOutside(s string, mark byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == '`':
			quoted = !quoted
		case quoted:
		case c == mark && depth == 0:
			return i
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return -1
}
