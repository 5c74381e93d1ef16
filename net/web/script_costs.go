package web

import (
	"cmp"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/script"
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
	engine                         *muck.Engine
	seconds, steps, runs, failures *prometheus.Desc
}

type namedCost struct {
	object, name string
	script.Cost
}

func newScriptCosts(engine *muck.Engine) *scriptCosts {
	describe := func(unit, help string) *prometheus.Desc {
		return prometheus.NewDesc("muckle_script_"+unit+"_total", help, []string{"object", "name"}, nil)
	}
	return &scriptCosts{
		engine:   engine,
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
	read := make(chan []namedCost, 1)
	go func() { read <- c.costliest() }()
	select {
	case <-time.After(costsTimeout):
	case costs := <-read:
		for _, cost := range costs {
			for description, value := range map[*prometheus.Desc]float64{
				c.seconds: cost.Time.Seconds(), c.steps: float64(cost.Steps), c.runs: float64(cost.Runs), c.failures: float64(cost.Failures),
			} {
				out <- prometheus.MustNewConstMetric(description, prometheus.CounterValue, value, cost.object, cost.name)
			}
		}
	}
}

func (c *scriptCosts) costliest() []namedCost {
	var costs []namedCost
	err := c.engine.Do(func(*act.Turn) error {
		costs = nil
		for o, cost := range c.engine.Scripts().Costs() {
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
