package text

import "unicode/utf8"

// Size is what decides the work of showing a message to one reader.
type Size struct {
	Bytes int
	// Wide is the bytes outside ASCII, which are slow to measure and to transliterate.
	Wide int
	// Pieces is the spans and the lines, and Cells the places of a table.
	Pieces, Cells int
}

// Size measures a message. A table's titles count for each row, as a screen reader hears them.
func (m *Message) Size() Size {
	var size Size
	size.addSpans(m.Spans)
	size.addText(m.Spoken)
	if m.Data != nil {
		size.Bytes += len(m.Data.Name) + len(m.Data.JSON)
	}
	if m.Table != nil {
		var titles Size
		for _, column := range m.Table.Columns {
			titles.addText(column.Title)
		}
		rows := len(m.Table.Rows) + 1
		size.Bytes, size.Wide, size.Cells = size.Bytes+rows*titles.Bytes, size.Wide+rows*titles.Wide, rows*len(m.Table.Columns)
		for _, row := range m.Table.Rows {
			for _, cell := range row {
				size.addSpans(cell)
			}
		}
	}
	return size
}

func (size *Size) addSpans(spans []Span) {
	size.Pieces += len(spans)
	for i := range spans {
		size.Bytes += len(spans[i].Command)
		size.addText(spans[i].Text)
	}
}

func (size *Size) addText(s string) {
	size.Bytes += len(s)
	for i := printablePrefix(s); i < len(s); i++ {
		if s[i] >= utf8.RuneSelf {
			size.Wide++
		} else if s[i] < ' ' {
			size.Pieces++
		}
	}
}

// Reflows reports whether showing prose to this reader takes going through it a character at a time.
func (p Profile) Reflows() bool { return p.Wrap || p.ScreenReader || p.Charset != UTF8 }
