package memory_test

import (
	"context"
	"fmt"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func ExampleNew() {
	ctx := context.Background()
	db := memory.New()

	fmt.Println(db.Count(ctx, checkpoint.Query{Phase: "interrupted"}))
	// Output: 0 <nil>
}
