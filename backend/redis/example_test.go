package redis_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/heddle/heddle/backend/redis"
	"github.com/heddle/heddle/checkpoint"
)

func ExampleOpen() {
	ctx := context.Background()
	db, err := redis.Open(ctx, os.Getenv("REDIS_URL"), redis.Config{Prefix: "agents:"})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = db.Close() }()

	fmt.Println(db.Count(ctx, checkpoint.Query{Phase: "interrupted"}))
}
