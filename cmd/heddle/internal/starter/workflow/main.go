// This program runs and serves the refund graph, and inspects the database that it runs on.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server/servecmd"
	"github.com/heddle/heddle/studio/studiocmd"
)

func main() {
	cli.App{
		Graphs:   []heddle.Definition{refundGraph(printPayment)},
		Commands: []cli.Command{servecmd.New(servecmd.Config{}), studiocmd.New()},
	}.Main()
}

// printPayment stands in for a payment service.
func printPayment(_ context.Context, order, key string) (receipt string, err error) {
	_, err = fmt.Fprintf(os.Stderr, "Paying back order %q, with the idempotency key %s.\n", order, key)
	return "receipt-" + order, err
}
