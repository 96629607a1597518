// Order waits for a payment, has a child thread pack each item, and takes a late change of address.
package main

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type Order struct {
	Items   heddle.List[string] `json:"items"`
	Address string              `json:"address"`
	Paid    int                 `json:"paid"`
	Parcels heddle.List[string] `json:"parcels"`
}

type Payment struct {
	Cents int `json:"cents"`
}

type Parcel struct {
	Item  string `json:"item"`
	Label string `json:"label"`
}

func awaitPayment(ctx context.Context, s *Order) error {
	payment, err := heddle.Receive[Payment](ctx, "paid")
	s.Paid = payment.Cents
	return err // the run pauses here until the signal has come
}

func packAll(ctx context.Context, s *Order) error {
	var children []string
	for _, item := range s.Items.All() {
		id, err := heddle.StartChild(ctx, "pack", heddle.Child{Graph: "parcel", Input: Parcel{Item: item}})
		if err != nil {
			return err
		}
		children = append(children, id)
	}
	results, err := heddle.WaitAll[Parcel](ctx, children...)
	if err != nil {
		return err // and here, until each child has ended
	}
	for _, result := range results {
		if result.Err != nil {
			return result.Err
		}
		s.Parcels.Append(result.Values.Label)
	}
	return nil
}

func compile(cfg heddle.Config, shipped chan<- string) (*heddle.Graph[Order], *heddle.Graph[Parcel], error) {
	order := heddle.New[Order]("order")
	order.Node("pay", awaitPayment)
	order.Node("pack", packAll)
	order.Node("ship", func(_ context.Context, s *Order) error {
		shipped <- fmt.Sprintf("%d cents paid; %q go to %s", s.Paid, s.Parcels.Slice(), s.Address)
		return nil
	})
	order.Edge(heddle.Start, "pay")
	order.Edge("pay", "pack")
	order.Edge("pack", "ship")
	orders, err := order.Compile(cfg)
	if err != nil {
		return nil, nil, err
	}

	parcel := heddle.New[Parcel]("parcel")
	parcel.Node("wrap", func(_ context.Context, s *Parcel) error {
		s.Label = "box of " + s.Item
		return nil
	})
	parcel.Edge(heddle.Start, "wrap")
	parcels, err := parcel.Compile(cfg)
	return orders, parcels, err
}

// shop makes the calls that three requests to a service would.
func shop(ctx context.Context, thread *heddle.Thread[Order]) error {
	result, err := thread.Run(ctx, func(s *Order) {
		s.Items.Append("tea", "cups")
		s.Address = "1 Old Street"
	})
	if err != nil {
		return err
	}
	fmt.Println(result.Status, "until the signal", result.Waits[0].Signal)

	_, err = thread.Run(ctx, func(s *Order) { s.Address = "2 New Road" }, heddle.Steer())
	if err != nil {
		return err
	}
	return thread.Signal(ctx, "paid", Payment{Cents: 4500}, heddle.RequestKey("event-17"))
}

func run(ctx context.Context) error {
	shipped := make(chan string, 1)
	orders, parcels, err := compile(heddle.Config{Saver: memory.New()}, shipped)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return heddle.Recover(ctx, orders, parcels) })
	group.Go(func() error {
		defer stop()
		if err := shop(ctx, orders.Thread("order-1")); err != nil {
			return err
		}
		fmt.Println(<-shipped)
		return orders.Shutdown(ctx)
	})
	return group.Wait()
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
