package web

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/text"
)

const (
	// maxScriptSeries keeps players from filling Prometheus with series: only the costliest scripts are shown.
	maxScriptSeries = 50
	// costsTimeout lets the other metrics through when the engine is stuck, which is when they matter most.
	costsTimeout = 3 * time.Second
)

// scriptCosts collects what scripts have used, asking the engine at each scrape.
type scriptCosts struct {
	game                           Game
	seconds, steps, runs, failures *prometheus.Desc
}

type namedCost struct {
	object, name string
	program.Cost
}

func newScriptCosts(game Game) *scriptCosts {
	describe := func(unit, help string) *prometheus.Desc {
		return prometheus.NewDesc("muckle_script_"+unit+"_total", help, []string{"object", "name"}, nil)
	}
	return &scriptCosts{
		game:     game,
		seconds:  describe("seconds", "Engine time that a script has used."),
		steps:    describe("steps", "Lua steps that a script has taken."),
		runs:     describe("runs", "Runs of a script."),
		failures: describe("failures", "Runs of a script that failed or were stopped."),
	}
}

// Describe implements prometheus.Collector.
func (c *scriptCosts) Describe(out chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{c.seconds, c.steps, c.runs, c.failures} {
		out <- description
	}
}

// Collect implements prometheus.Collector.
func (c *scriptCosts) Collect(out chan<- prometheus.Metric) {
	for _, cost := range c.costliest() {
		for description, value := range map[*prometheus.Desc]float64{
			c.seconds: cost.Time.Seconds(), c.steps: float64(cost.Steps), c.runs: float64(cost.Runs), c.failures: float64(cost.Failures),
		} {
			out <- prometheus.MustNewConstMetric(description, prometheus.CounterValue, value, cost.object, cost.name)
		}
	}
}

func (c *scriptCosts) costliest() []namedCost {
	var costs []namedCost
	ctx, cancel := context.WithTimeout(context.Background(), costsTimeout)
	defer cancel()
	err := c.game.Engine.Do(ctx, func(*act.Turn) error {
		costs = nil
		for o, cost := range c.game.Programs.Costs() {
			costs = append(costs, namedCost{o.ID().String(), text.Clean(o.Name()), cost})
		}
		return nil
	})
	if err != nil {
		return nil
	}
	slices.SortFunc(costs, func(a, b namedCost) int { return cmp.Compare(b.Time, a.Time) })
	return costs[:min(len(costs), maxScriptSeries)]
}
