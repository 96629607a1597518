// Command bench lets Heddle, its peers and the bare databases take turns at
// each workload. Start it with bench/run, which installs what it needs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

type workload struct {
	name   string
	stores []string
	// needs is what bench/run must install for it.
	needs []string
	quick bool
	run   func(b *bench, ctx context.Context, store string) error
}

var (
	durable = []string{"sqlite", "postgres"}
	peers   = []string{"python", "go-peers"}
	served  = []string{"server"}

	workloads = []workload{
		{"W1", []string{"none", "memory", "sqlite", "postgres"}, peers, true, (*bench).loop},
		{"W2", []string{"none", "sqlite", "postgres"}, peers, true, (*bench).fanOut},
		{"W3", durable, []string{"python"}, false, (*bench).longChat},
		{"W4", durable, peers, true, (*bench).threads},
		{"W5", []string{"sqlite", "postgres", "redis"}, nil, false, (*bench).manyStored},
		{"W6", []string{"sqlite"}, nil, false, (*bench).inFlight},
		{"W7", durable, []string{"server", "js"}, false, (*bench).streamedRuns},
		{"W8", []string{"sqlite"}, nil, false, (*bench).largeState},
		{"W9", durable, served, false, (*bench).servedChat},
		{"W10", durable, served, false, (*bench).servedLargeState},
		{"W11", durable, served, false, (*bench).servedReply},
		{"W12", durable, served, false, (*bench).servedAppends},
		{"W13", []string{"postgres"}, served, false, (*bench).runTrips},
		{"W14", []string{"postgres"}, served, false, (*bench).batchTrips},
		{"W15", []string{"postgres"}, served, false, (*bench).tokenDelay},
		{"W16", durable, served, false, (*bench).crons},
		{"W17", []string{"postgres"}, []string{"go-peers"}, false, (*bench).signals},
		{"W18", durable, nil, false, (*bench).parked},
		{"search", durable, nil, false, (*bench).search},
		{"replicas", []string{"postgres"}, served, false, (*bench).replicas},
	}
)

type options struct {
	quick, json, publish, needs bool
	only, stores                string
	scale                       float64
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var o options
	flag.BoolVar(&o.quick, "quick", false, "only W1, W2 and W4, in fewer rounds, on the stores that need no service")
	flag.BoolVar(&o.json, "json", false, "print one JSON object a line")
	flag.BoolVar(&o.publish, "publish", false, "keep the results in bench/results, and rewrite docs/performance.md from them")
	flag.StringVar(&o.only, "only", "", "these `workloads`, with commas: W1 to W18, search, replicas")
	flag.StringVar(&o.stores, "store", "", "these `stores`, with commas: none, memory, sqlite, postgres, redis")
	flag.Float64Var(&o.scale, "scale", 1, "shrink every size by this `factor`, to try the benchmarks out")
	flag.BoolVar(&o.needs, "needs", false, "only list what must be installed or started")
	flag.CommandLine.Init("bench/run", flag.ExitOnError)
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench/run [options]")
		flag.PrintDefaults()
	}
	flag.Parse()
	chosen, err := o.choose(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if o.needs {
		for _, w := range chosen {
			fmt.Println(strings.Join(slices.Concat(w.needs, w.stores), "\n"))
			if w.name == "W7" && slices.Contains(w.stores, "postgres") {
				fmt.Println("aegra\ntemporal")
			}
		}
		if o.publish {
			fmt.Println("python")
		}
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = runAll(ctx, o, chosen)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// choose returns the workloads that the options select, each with only the selected stores.
func (o options) choose(args []string) (chosen []workload, err error) {
	switch {
	case len(args) > 0:
		return nil, fmt.Errorf("%q is not an option; choose workloads with --only", args[0])
	case !(o.scale >= 0.001 && o.scale <= 1):
		return nil, errors.New("--scale must be from 0.001 to 1")
	case o.publish && (o.quick || o.scale != 1):
		return nil, errors.New("--publish takes only full measurements, so leave out --quick and --scale")
	}
	var names []string
	for _, w := range workloads {
		names = append(names, w.name)
	}
	names, err = among(names, o.only)
	if err != nil {
		return nil, fmt.Errorf("--only: %w", err)
	}
	stores, err := among([]string{"none", "memory", "sqlite", "postgres", "redis"}, o.stores)
	if err != nil {
		return nil, fmt.Errorf("--store: %w", err)
	}
	for _, w := range workloads {
		w.stores = slices.DeleteFunc(slices.Clone(w.stores), func(store string) bool {
			return !slices.Contains(stores, store) || o.quick && store == "postgres"
		})
		if slices.Contains(names, w.name) && len(w.stores) > 0 && (w.quick || !o.quick) {
			chosen = append(chosen, w)
		}
	}
	if chosen == nil {
		return nil, errors.New("these options together select nothing; see --help")
	}
	return chosen, nil
}

// among returns the known names in a list with commas, or all if it is empty.
func among(known []string, list string) (names []string, _ error) {
	if list == "" {
		return known, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
		if i < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
		names = append(names, known[i])
	}
	return names, nil
}

// runAll goes on past a case that fails, and then fails itself. A missed target is no failure.
func runAll(ctx context.Context, o options, chosen []workload) (err error) {
	b, err := newBench(o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	var failed []string
	for _, w := range chosen {
		for _, store := range w.stores {
			began := time.Now()
			if err := b.runCase(ctx, w, store); ctx.Err() != nil {
				return context.Cause(ctx)
			} else if err != nil {
				log.Printf("%s on %s failed: %v", w.name, store, err)
				failed = append(failed, w.name+" on "+store)
			} else if !o.json {
				log.Printf("%s on %s took %.0f s", w.name, store, time.Since(began).Seconds())
			}
		}
	}
	if o.publish {
		err = b.command(ctx, b.python(), "report.py").Run()
	}
	if failed != nil {
		err = errors.Join(err, fmt.Errorf("failed: %s", strings.Join(failed, ", ")))
	}
	return err
}
