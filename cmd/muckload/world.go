package main

import (
	"bufio"
	"crypto/md5"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
)

// Object types and flags in a Foxen9 dump.
const (
	typeRoom, typeThing, typeExit, typePlayer      = 0, 1, 2, 3
	flagWizard, flagLinkOK, flagBuilder, flagAbode = 0x10, 0x20, 0x200, 0x20000
)

const (
	nothing      = -1
	roomsPerArea = 200
)

var (
	words = strings.Fields("amber ancient brass broken cedar copper dusty faded gilded hollow " +
		"iron ivory mossy narrow oaken pale quiet rusty silver tangled velvet weathered " +
		"arch basket bridge candle cellar cloak garden harbour kettle ladder ledger mirror " +
		"orchard quill river saddle stair tower wagon window the a of and under beside with")
	directions = strings.Fields("north;n south;s east;e west;w up;u down;d out;o in;enter")
)

func worldMain(args []string) error {
	fs := flag.NewFlagSet("muckload world", flag.ExitOnError)
	objects := fs.Int("objects", 100000, "how many objects")
	wizard := fs.String("wizard", defaultWizard, "`NAME:PASSWORD` of player #1")
	_ = fs.Parse(args) // exits on an error
	name, password, ok := strings.Cut(*wizard, ":")
	if !ok || *objects < 100 || *objects > 10_000_000 {
		return errors.New("want --wizard NAME:PASSWORD and --objects from 100 to 10000000")
	}
	return writeWorld(os.Stdout, *objects, name, password)
}

// node is an object's place in the world.
type node struct{ flags, location, contents, exits, next, link, owner int }

// layOut places n objects: 15% rooms (under area rooms), 40% exits, 40% things
// and 5% players. Neighbours have nearby numbers, as in a world built over time.
func layOut(n int, rng *rand.Rand) []node {
	db := make([]node, 0, n)
	add := func(flags, location, link, owner int) int {
		o := node{flags, location, nothing, nothing, nothing, link, owner}
		if location != nothing {
			list := &db[location].contents
			if flags&7 == typeExit {
				list = &db[location].exits
			}
			o.next, *list = *list, len(db)
		}
		db = append(db, o)
		return len(db) - 1
	}
	recent := func(refs []int) int { return refs[len(refs)-1-rng.IntN(min(len(refs), 30))] }
	add(typeRoom, nothing, nothing, 1)
	players := []int{add(typePlayer|flagWizard|flagBuilder, 0, 0, 1)}
	area := add(typeRoom|flagAbode, 0, nothing, 1)
	rooms := []int{add(typeRoom, area, nothing, 1)}
	for len(db) < n {
		owner, place := recent(players), recent(rooms)
		switch roll := rng.IntN(100); {
		case roll < 15 && rng.IntN(roomsPerArea) == 0:
			area = add(typeRoom|flagAbode, 0, nothing, owner)
		case roll < 15:
			rooms = append(rooms, add(typeRoom|flagLinkOK*rng.IntN(2), area, nothing, owner))
		case roll < 55:
			add(typeExit, place, recent(rooms), db[place].owner)
		case roll < 83:
			add(typeThing, place, place, owner)
		case roll < 95:
			add(typeThing, owner, owner, owner)
		default:
			players = append(players, add(typePlayer|flagBuilder, place, place, len(db)))
		}
	}
	return db
}

// writeWorld writes the same dump whenever it is given the same arguments.
// Only the wizard can log in. One object, the last, has "needle" in its name.
func writeWorld(out io.Writer, n int, wizard, password string) error {
	rng := rand.New(rand.NewPCG(1, 2))
	text := func(least, most int) string {
		picked := make([]string, least+rng.IntN(most-least+1))
		for i := range picked {
			picked[i] = words[rng.IntN(len(words))]
		}
		return strings.Join(picked, " ")
	}
	db := layOut(n, rng)
	w := bufio.NewWriterSize(out, 1<<20) // keeps its first error for Flush
	_, _ = fmt.Fprintf(w, "***Foxen9 TinyMUCK DUMP Format***\n%d\n1\n0\n", n)
	for ref := n - 1; ref >= 0; ref-- {
		o := db[ref]
		name := fmt.Sprintf("%s %d", text(2, 2), ref)
		var props string
		tail := fmt.Sprintf("%d\n%d\n%d", o.link, o.exits, o.owner)
		switch o.flags & 7 {
		case typeRoom:
			props = fmt.Sprintf("_/de:2:%s.\narea/climate:2:%s\n", text(30, 90), text(1, 2))
		case typeThing:
			props = fmt.Sprintf("@/value:3:%d\n_/de:2:%s.\nmaterial:2:%s\n", 1+rng.IntN(9), text(8, 36), text(1, 1))
		case typeExit:
			name = directions[rng.IntN(len(directions))]
			if rng.IntN(10) == 0 {
				props = fmt.Sprintf("_/fl:2:%s.\n_/lok:4:#%d\n", text(3, 6), o.owner)
			}
			props += fmt.Sprintf("_/odr:2:%s.\n_/osc:2:%s.\n_/sc:2:%s.\n", text(3, 6), text(3, 6), text(4, 9))
			tail = fmt.Sprintf("1\n%d\n%d", o.link, o.owner)
		case typePlayer:
			name = fmt.Sprintf("Player%d", ref)
			hash := make([]byte, md5.Size) // of no known password
			if ref == 1 {
				sum := md5.Sum([]byte(password))
				name, hash = wizard, sum[:]
			}
			props = fmt.Sprintf("@/value:3:%d\n_/de:2:%s.\n_/do:2:%s\nsex:2:%s\nspecies:2:%s\n",
				1+rng.IntN(500), text(30, 120), text(2, 5), []string{"female", "male", "neuter"}[ref%3], text(1, 1))
			tail = fmt.Sprintf("%d\n%d\n%s", o.link, o.exits, base64.StdEncoding.EncodeToString(hash))
		}
		if ref == n-1 {
			name = "needle"
		}
		created := 1_000_000_000 + ref*60
		_, _ = fmt.Fprintf(w, "#%d\n%s\n%d\n%d\n%d\n%d\n%d\n%d\n%d\n%d\n*Props*\n%s*End*\n%s\n", ref, name,
			o.location, o.contents, o.next, o.flags, created, created+rng.IntN(1e7), rng.IntN(500), created, props, tail)
	}
	_, _ = fmt.Fprintln(w, "***END OF DUMP***")
	return w.Flush()
}
