package web

import (
	"encoding/json"
	"iter"
	"strings"

	"muckle/muck/browser"
	"muckle/muck/text"
)

// decode reads a message from the page, or says why it cannot.
func decode(message []byte) (in browser.Request, refusal string) {
	if len(message) > maxMessageBytes {
		return in, "That message was ignored: it is over the limit of 1 MiB."
	}
	if err := json.Unmarshal([]byte(text.Decode(message)), &in); err != nil || in.Type == "" {
		return browser.Request{}, `That message was ignored: it is not JSON of the form {"type":"line","text":"look"}.`
	}
	return in, ""
}

// lines splits typed text at any kind of line end. Empty text is one empty line.
func lines(typed string) iter.Seq[string] {
	typed = strings.ReplaceAll(strings.ReplaceAll(typed, "\r\n", "\n"), "\r", "\n")
	return strings.SplitSeq(strings.TrimSuffix(typed, "\n"), "\n")
}
