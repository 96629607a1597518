package mysql_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/heddle/heddle/backend/mysql"
	"github.com/heddle/heddle/checkpoint"
)

func ExampleOpen() {
	ctx := context.Background()
	db, err := mysql.Open(ctx, os.Getenv("DATABASE_URL"), mysql.Config{Prefix: "agents_"})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = db.Close() }()

	fmt.Println(db.Count(ctx, checkpoint.Query{Phase: "interrupted"}))
}
