package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"muckle/muck/luatest"
	"muckle/muck/script"
	"muckle/muck/text"
	"muckle/scripts"
)

// testSession is one run of "muckle test".
type testSession struct {
	options        luatest.Options
	only           string
	verbose, bench bool

	out    io.Writer
	wanted *regexp.Regexp
	counts map[luatest.Outcome]int
}

func testCommand() *cobra.Command {
	options := luatest.Options{Scripts: scripts.Files, Long: os.Getenv("MUCKLE_TEST_LONG") != "", Cache: new(script.FolderCache)}
	s := testSession{options: options, counts: map[luatest.Outcome]int{}}
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run the tests of Lua scripts and packages",
		Long: "Runs each *_test.lua among the files and folders given, or under the current folder.\n" +
			"Every test gets a throw-away world with a stopped clock and seeded dice. No world file is touched.",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			s.out = cmd.OutOrStdout()
			return s.run(paths)
		},
	}
	cmd.Flags().StringVar(&s.only, "run", "", "run only the tests whose names match this `regexp`")
	cmd.Flags().BoolVarP(&s.verbose, "verbose", "v", false, "list the tests that pass, with what they print")
	cmd.Flags().BoolVar(&s.bench, "bench", false, "time the work of each t:benchmark")
	cmd.Flags().Uint64Var(&s.options.Seed, "seed", 1, "the `number` that seeds the dice")
	cmd.Flags().StringVar(&s.options.Shared, "shared", "", "the `folder` of data that t:shared reads; without it, such tests are skipped")
	return cmd
}

func (s *testSession) run(paths []string) (err error) {
	if s.wanted, err = regexp.Compile(s.only); err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	files, err := luatest.Find(paths...)
	if err != nil {
		return err
	}
	for _, path := range files {
		s.runFile(path)
	}
	passed, failed, skipped := s.counts[luatest.Passed], s.counts[luatest.Failed], s.counts[luatest.Skipped]
	if passed+failed+skipped == 0 {
		return fmt.Errorf("no test's name matches --run %q", s.only)
	}
	say(s.out, "%d passed, %d failed, %d skipped", passed, failed, skipped)
	if failed > 0 {
		return fmt.Errorf("%s failed", text.Count(failed, "test"))
	}
	return nil
}

func (s *testSession) runFile(path string) {
	file, err := luatest.Load(path, s.options)
	if err != nil {
		s.report(path, luatest.Result{Outcome: luatest.Failed, Report: err.Error()})
		return
	}
	for _, name := range file.Tests {
		if !s.wanted.MatchString(name) {
			continue
		}
		var timer luatest.Timer
		if s.bench {
			timer = func(work func()) { s.time(path+": "+name, work) }
		}
		s.report(path+": "+name, file.Run(name, timer))
	}
}

func (s *testSession) time(title string, work func()) {
	start, times := time.Now(), 0
	for ; time.Since(start) < time.Second; times++ {
		work()
	}
	say(s.out, "time %s: %v each, over %s", title, time.Since(start)/time.Duration(max(times, 1)), text.Count(times, "call"))
}

func (s *testSession) report(title string, result luatest.Result) {
	s.counts[result.Outcome]++
	if result.Outcome == luatest.Passed && !s.verbose {
		return
	}
	label := map[luatest.Outcome]string{luatest.Failed: "FAIL", luatest.Skipped: "skip"}[result.Outcome]
	say(s.out, "%-4s %s", cmp.Or(label, "ok"), title)
	for line := range strings.Lines(result.Printed + result.Report) {
		say(s.out, "     %s", strings.TrimSuffix(line, "\n"))
	}
}
