package mpi

import (
	"fmt"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
)

// Lengths in seconds. The month and year are Fuzzball's.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
	month  = 2621376
	year   = 31556736
)

func fnSecs(c *call) string { return fromInt(c.turn.Now.Unix()) }

// inZone takes an offset from UTC in hours or, past a day's worth, in seconds. None means the server's zone.
func inZone(t time.Time, zone string) time.Time {
	if zone == "" {
		return t
	}
	offset := int(toInt(zone))
	if max(offset, -offset) <= day/hour {
		offset *= hour
	}
	if offset == 0 {
		return t.UTC()
	}
	return t.In(time.FixedZone("", offset))
}

// clock is {time} or {date}.
func clock(layout string) func(*call) string {
	return func(c *call) string { return inZone(c.turn.Now, c.argOr(0, "")).Format(layout) }
}

func fnFtime(c *call) string {
	t := c.turn.Now
	if len(c.args) > 2 {
		secs := toLong(c.args[2])
		if secs > 10_000*year || secs < -1_000*year {
			c.fail("That time is out of range.")
		}
		t = time.Unix(secs, 0).In(t.Location())
	}
	c.spend(strings.Count(c.args[0], "%") * lookupCost)
	return strftime.Format(c.args[0], inZone(t, c.argOr(1, "")))
}

func fnTimestr(c *call) string {
	secs := max(toLong(c.args[0]), 0)
	hours := fmt.Sprintf("%02d:%02d", secs%day/hour, secs%hour/minute)
	if secs < day {
		return hours
	}
	return fromInt(secs/day) + "d " + hours
}

type unit struct {
	name string
	secs int64
}

func fnStimestr(c *call) string {
	secs := toLong(c.args[0])
	for _, u := range []unit{{"d", day}, {"h", hour}, {"m", minute}} {
		if secs >= u.secs {
			return fromInt(secs/u.secs) + u.name
		}
	}
	return fromInt(secs) + "s"
}

func fnLtimestr(c *call) string {
	secs := toLong(c.args[0])
	var parts []string
	for _, u := range []unit{{"year", year}, {"month", month}, {"week", week}, {"day", day}, {"hour", hour}, {"minute", minute}, {"second", 1}} {
		switch n := secs / u.secs; {
		case n == 1:
			parts = append(parts, "1 "+u.name)
		case n > 1:
			parts = append(parts, fromInt(n)+" "+u.name+"s")
		}
		secs %= u.secs
	}
	return strings.Join(parts, ", ")
}
