package main

import (
	"context"
	"fmt"
	"os"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func demoModel(string) chat.Model {
	return heddletest.NewModelFunc(heddletest.Say("Yes: it was paid and never arrived."))
}

// demoShop prints what a real shop would do.
type demoShop struct{}

func (demoShop) Lookup(_ context.Context, system, _ string) (string, error) {
	return map[string]string{"billing": "Paid 45 EUR.", "shipping": "Lost in transit."}[system], nil
}

func (demoShop) Pay(_ context.Context, order, key string) (string, error) {
	_, err := fmt.Fprintln(os.Stderr, "shop: paying back order", order, "with key", key)
	return "R-" + order, err
}

func (demoShop) Mail(_ context.Context, text, _ string) (string, error) {
	if os.Getenv("CRASH") != "" {
		self, _ := os.FindProcess(os.Getpid())
		return "", self.Kill() // as kill -9 does
	}
	_, err := fmt.Fprintln(os.Stderr, "shop: mailing:", text)
	return "M-1", err
}
