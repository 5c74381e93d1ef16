package text

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SkipBOM reads a file without its byte order mark, and as UTF-8 if that mark says UTF-16.
func SkipBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// DecodeFile is a file's text with LF line ends, however an editor or a shell saved it.
func DecodeFile(content []byte) string { return Decode([]byte(withLineFeeds(content))) }

// DecodeLines is DecodeFile a line at a time, for a file that many hands have added to.
func DecodeLines(content []byte) (lines []string) {
	for line := range strings.Lines(withLineFeeds(content)) {
		lines = append(lines, Decode([]byte(strings.TrimSuffix(line, "\n"))))
	}
	return lines
}

func withLineFeeds(content []byte) string {
	content, _ = io.ReadAll(SkipBOM(bytes.NewReader(content))) // neither reader can fail
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
}
