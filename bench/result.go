package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// result is what bench/results keeps of a case.
type result struct {
	Workload string            `json:"workload"`
	Store    string            `json:"store"`
	Failed   bool              `json:"failed,omitempty"`
	Setting  map[string]string `json:"setting"`
	Rows     []row             `json:"rows"`
	// Series holds every round's or turn's time, in seconds.
	Series map[string][]float64 `json:"series,omitempty"`
}

// row is one figure of Heddle's, alone or against another.
type row struct {
	Measure string  `json:"measure"`
	Unit    string  `json:"unit"`
	Heddle  float64 `json:"heddle"`
	Against string  `json:"against,omitempty"`
	Other   float64 `json:"other,omitempty"`
	// Ratio is above 1 where Heddle is ahead.
	Ratio float64 `json:"ratio,omitempty"`
	// The target is a ratio to be Ahead by or Within, or a figure of Heddle's to keep to AtMost.
	Ahead  float64  `json:"ahead,omitempty"`
	Within float64  `json:"within,omitempty"`
	AtMost *float64 `json:"at_most,omitempty"`
	Missed bool     `json:"missed,omitempty"`
}

// judged fills in the ratio and the verdict. In a rate more is better, and otherwise less.
func (r row) judged() row {
	if r.Against != "" {
		r.Ratio = r.Other / r.Heddle
		if strings.HasSuffix(r.Unit, "/s") {
			r.Ratio = 1 / r.Ratio
		}
	}
	r.Missed = r.Ratio < r.Ahead || r.Within > 0 && r.Ratio*r.Within < 1 || r.AtMost != nil && r.Heddle > *r.AtMost
	r.Heddle = rounded(r.Heddle)
	r.Other = rounded(r.Other)
	r.Ratio = rounded(r.Ratio)
	return r
}

// rounded keeps three significant digits.
func rounded(v float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64) // it parses what it has written
	return short
}

func (b *bench) record(rows ...row) error {
	c := b.current
	for _, r := range rows {
		if math.IsNaN(r.Heddle) || r.Against != "" && (r.Heddle <= 0 || r.Other <= 0) {
			return fmt.Errorf("%s was not measured", r.Measure)
		}
		r = r.judged()
		c.Rows = append(c.Rows, r)
		line, err := b.line(r)
		if err != nil {
			return err
		}
		fmt.Println(line)
	}
	return nil
}

func (b *bench) line(r row) (string, error) {
	type place struct {
		Workload string `json:"workload"`
		Store    string `json:"store"`
	}
	at := place{b.current.Workload, b.current.Store}
	if b.json {
		var object any = struct {
			place
			row
		}{at, r}
		if b.quick {
			object = struct {
				place
				Against string  `json:"against"`
				Ratio   float64 `json:"ratio"`
			}{at, r.Against, r.Ratio}
		}
		line, err := json.Marshal(object)
		return string(line), err
	}
	line := fmt.Sprintf("%-8s %-8s %-44s %9g %-7s", at.Workload, at.Store, r.Measure, r.Heddle, r.Unit)
	if r.Against != "" {
		line += fmt.Sprintf(" %-10s %9g %7gx", r.Against, r.Other, r.Ratio)
	}
	if r.Missed {
		line += "  misses its target"
	}
	return strings.TrimSpace(line), nil
}

func (r *result) save() error {
	for _, series := range r.Series {
		for i, v := range series {
			series[i] = rounded(v)
		}
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if err := os.MkdirAll("results", 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("results", r.Workload+"-"+r.Store+".json"), append(data, '\n'), 0o644)
}

// setting describes the machine and the versions that a case runs on.
func (b *bench) setting(ctx context.Context, store string) (map[string]string, error) {
	var errs []error
	value := func(text string, err error) string {
		errs = append(errs, err)
		return strings.TrimSpace(text)
	}
	output := func(program string, args ...string) string {
		text, err := exec.CommandContext(ctx, program, args...).Output()
		return value(string(text), err)
	}
	pinned := func(file, before string) string {
		text, err := os.ReadFile(file)
		_, rest, _ := strings.Cut(string(text), before)
		version, _, _ := strings.Cut(rest, "\n")
		return value(strings.Trim(version, `",`), err)
	}
	processor, err := job.ProcField("/proc/cpuinfo", "model name")
	if err != nil {
		processor = runtime.GOARCH
	}
	kib, err := strconv.ParseFloat(strings.TrimSuffix(value(job.ProcField("/proc/meminfo", "MemTotal")), " kB"), 64)
	errs = append(errs, err)
	const python = "peers/python/requirements.txt"
	setting := map[string]string{
		"Date":        time.Now().UTC().Format(time.DateOnly),
		"Machine":     fmt.Sprintf("%d cores of %s, %.0f GiB, Linux", runtime.NumCPU(), processor, kib/(1<<20)),
		"File system": output("findmnt", "--noheadings", "--first-only", "--output", "FSTYPE", "--target", b.dir),
		"Heddle":      output("git", "rev-parse", "--short", "HEAD"),
		"Go":          strings.TrimPrefix(runtime.Version(), "go"),
		"Python":      strings.TrimPrefix(output(b.python(), "--version"), "Python "),
		"LangGraph": fmt.Sprintf("%s, with savers for SQLite %s and Postgres %s", pinned(python, "\nlanggraph=="),
			pinned(python, "\nlanggraph-checkpoint-sqlite=="), pinned(python, "\nlanggraph-checkpoint-postgres==")),
		"Eino": pinned("peers/go/go.mod", "cloudwego/eino v"),
		"DBOS": pinned("peers/go/go.mod", "dbos-transact-golang v"),
	}
	if b.current.Workload == "W7" {
		setting["LangGraph's dev server"] = pinned("peers/js/package.json", `langgraph-api": `) + " on Node " + output("node", "--version")
	}
	if b.current.Workload == "W7" && store == "postgres" {
		const (
			aegra    = "peers/aegra/requirements.txt"
			temporal = "peers/temporal/go.mod"
		)
		setting["aegra"] = fmt.Sprintf("%s, with LangGraph %s on %s", pinned(aegra, "\naegra-api=="),
			pinned(aegra, "\nlanggraph=="), output(b.aegraPython(), "--version"))
		setting["Temporal"] = fmt.Sprintf("server %s on the same Postgres, with Go SDK %s",
			pinned(temporal, "go.temporal.io/server v"), pinned(temporal, "go.temporal.io/sdk v"))
	}
	if store == "postgres" {
		var text string
		errs = append(errs, ask(ctx, os.Getenv("HEDDLE_TEST_POSTGRES"),
			"SELECT split_part(current_setting('server_version'), ' ', 1) || ', shared_buffers ' || current_setting('shared_buffers')", &text))
		setting["PostgreSQL"] = text
	}
	return setting, errors.Join(errs...)
}
