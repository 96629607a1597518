package postgres_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/checkpoint"
)

func ExampleNew() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	db, err := postgres.New(ctx, pool, postgres.Config{Schema: "agents"})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = db.Close() }()

	fmt.Println(db.Count(ctx, checkpoint.Query{Phase: "interrupted"}))
}
