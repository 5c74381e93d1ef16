package world

import "fmt"

// Refusal is an error written for the player: what did not happen, why, and
// what would make it work. The command that returns one changes nothing.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse formats a Refusal.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }
