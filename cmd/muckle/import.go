package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"muckle/db"
	"muckle/db/dump"
	"muckle/db/dump/fuzzball"
	"muckle/db/dump/progress"
	"muckle/muck/text"
	"muckle/muck/world"
)

// sniffedBytes is how much of a file tells its format.
const sniffedBytes = 64 << 10

type importer struct {
	source, path         string
	owner, parent        string
	programs, parameters string
	replace              bool
	out                  io.Writer
	bar                  *progress.Bar
}

func importCommand() *cobra.Command {
	var im importer
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Make a world from a Fuzzball dump, an export or a backup; or add an area to one",
		Long: "Makes the --db file from a Fuzzball dump, a Muckle export or a backup.\n" +
			"That file must not exist, unless --replace is given; then stop its server, and Litestream, first.\n" +
			"An exported area is added to the --db world instead, under new numbers; stop its server first.\n" +
			"With a Fuzzball dump come its MUF programs, macros, welcome screen, news and info, from beside it or one folder up.\n" +
			"With --muf and no FILE, it adds those to the --db world, for the programs that have no source; stop its server first.\n" +
			"The format is told by content. Dumps and exports may be gzipped, and FILE may be - for standard input.",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && im.programs != "" {
				return nil
			}
			return takes(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			im.path, im.out = worldPath(cmd), cmd.OutOrStdout()
			if len(args) == 0 {
				return im.addPrograms()
			}
			if im.parameters != "" {
				return errors.New("--parameters is for --muf with no FILE; a dump that is imported brings its own")
			}
			im.source = args[0]
			if info, err := os.Stat(im.source); err == nil && info.IsDir() {
				return fmt.Errorf("%s is a folder; name the file, which Fuzzball keeps under data", im.source)
			}
			im.bar = progress.New(cmd.ErrOrStderr(), isTerminal(cmd.ErrOrStderr()))
			defer im.bar.Close()
			if im.source == "-" {
				return im.run(cmd.InOrStdin())
			}
			file, err := os.Open(im.source)
			if err != nil {
				return err
			}
			defer func() { _ = file.Close() }()
			return im.run(file)
		},
	}
	cmd.Flags().StringVar(&im.owner, "owner", "", "the `player` who gets an area (default: whoever has its builder's name)")
	cmd.Flags().StringVar(&im.parent, "parent", "", "`number` of the room that an area goes under (default 0)")
	cmd.Flags().StringVar(&im.programs, "muf", "", "the `folder` of a Fuzzball world's programs (default: muf, beside the dump or one folder up)")
	cmd.Flags().StringVar(&im.parameters, "parameters", "", "with --muf and no FILE, the `dump` from which to take the @tune parameters that the world lacks")
	cmd.Flags().BoolVar(&im.replace, "replace", false, "take the place of the --db world, which is kept under another name")
	return cmd
}

func (im importer) run(file io.Reader) error {
	in := bufio.NewReaderSize(file, sniffedBytes)
	start, err := in.Peek(sniffedBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	scope, isBackup := dump.ScopeOf(start), bytes.HasPrefix(start, []byte(databaseMagic))
	if im.programs != "" && (scope == dump.AreaScope || scope == dump.WorldScope || isBackup) {
		return fmt.Errorf("--muf is for a Fuzzball dump, and %s is not one; leave out the file to add programs to the --db world", im.source)
	}
	if scope == dump.AreaScope {
		return im.addArea(in)
	}
	if _, err := os.Lstat(im.path); err == nil && !im.replace {
		advice := "name a new file with --db, or add --replace to move that world aside"
		if im.programs != "" {
			advice = "leave out the dump to add the programs to that world, or " + advice
		}
		return fmt.Errorf("%s %w, and an import never overwrites; %s", im.path, db.ErrExists, advice)
	}
	if im.owner != "" || im.parent != "" {
		return fmt.Errorf("--owner and --parent are for an exported area, and %s is not one", im.source)
	}
	switch {
	case scope == dump.WorldScope:
		export, err := dump.Read(in)
		if err != nil {
			return fmt.Errorf("%s: %w", im.source, err)
		}
		return im.create(export.World)
	case isBackup:
		if im.source == "-" {
			return errors.New("a backup cannot be read from standard input; name its file")
		}
		w, err := db.Read(im.source)
		if err != nil {
			return err
		}
		return im.create(w)
	}
	return im.readDump(in)
}

func (im importer) readDump(in io.Reader) error {
	beside := im.source
	if beside == "-" {
		beside = ""
	}
	files, err := fuzzball.FindFiles(beside, im.programs)
	if err != nil {
		return err
	}
	w, report, err := fuzzball.Read(in, im.bar.Step("Reading"))
	if err != nil {
		return fmt.Errorf("%s: %w", im.source, err)
	}
	if err := report.AddFiles(w, files); err != nil {
		return err
	}
	w.Committed(w.Seal()) // the world is stored whole
	return im.create(w, report)
}

func (im importer) addPrograms() error {
	if im.replace || im.owner != "" || im.parent != "" {
		return errors.New("--replace, --owner and --parent need a file to import")
	}
	files, err := fuzzball.FindFiles(im.parameters, im.programs)
	if err != nil {
		return err
	}
	var dump io.Reader
	if im.parameters != "" {
		file, err := os.Open(im.parameters)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		dump = file
	}
	var report *fuzzball.Report
	err = changeWorld(im.out, im.path, func(w *world.World) (err error) {
		report, err = fuzzball.AddPrograms(w, files, dump)
		return err
	})
	if err != nil {
		return err
	}
	say(im.out, "%s", strings.TrimPrefix(report.Setup(), "\n"))
	say(im.out, `Added them to %s, which now keeps Fuzzball's rules. "@tune fuzzball_rules=no" undoes that part.`, im.path)
	if dump == nil {
		say(im.out, "Parameters that the world lacks have Fuzzball's defaults. To take your own, run this again with --parameters DUMP.")
	}
	return nil
}

func (im importer) create(w *world.World, reports ...fmt.Stringer) error {
	kept, err := im.write(w)
	if err != nil {
		return fmt.Errorf("no world was made: %w", err)
	}
	for _, report := range reports {
		say(im.out, "%v", report)
	}
	if kept != "" {
		say(im.out, "The earlier world is kept as %s.", kept)
	}
	say(im.out, "Imported %s into %s. Serve it with: muckle --db %[2]s", text.Count(w.Len(), "object"), im.path)
	return nil
}

// write gives the new name of the world that it replaced, if any.
func (im importer) write(w *world.World) (kept string, err error) {
	writing := db.Progress(im.bar.Step("Writing"))
	if im.replace {
		return db.Replace(im.path, w, time.Now(), writing)
	}
	return "", db.Create(im.path, w, writing)
}

func (im importer) addArea(in io.Reader) error {
	if im.replace {
		return fmt.Errorf("--replace is for a whole world, and %s is an area", im.source)
	}
	export, err := dump.Read(in)
	if err != nil {
		return fmt.Errorf("%s: %w", im.source, err)
	}
	var added []dump.Added
	err = editWorld(im.out, im.path, func(w *world.World, tx *world.Tx) (err error) {
		var at dump.Placement
		if at.Owner, err = findPlayer(w, im.owner); err != nil {
			return err
		}
		if at.Parent, err = findRoom(w, cmp.Or(im.parent, "0")); err != nil {
			return err
		}
		added, err = export.Area.AddTo(w, tx, at)
		return err
	})
	if errors.Is(err, db.ErrMissing) {
		return fmt.Errorf("%w, and %s is an area, which needs a world to go into; name one with --db", err, im.source)
	} else if err != nil {
		return err
	}
	for _, a := range added {
		say(im.out, "%v is now %v, the %v %q", a.Was, a.Now.ID(), a.Now.Type(), a.Now.Name())
		for _, note := range a.Notes {
			say(im.out, "  %s", note)
		}
	}
	say(im.out, "Added %s to %s.", text.Count(len(added), "object"), im.path)
	return nil
}
