package storetest

import (
	"encoding/json"
	"math"

	"github.com/heddle/heddle/store"
)

func searchCases() []testCase {
	return []testCase{
		{"Paging", paging},
		{"FilterNumbers", filterNumbers},
		{"FilterIsData", filterIsData},
		{"ScanLimit", scanLimit},
		{"Namespaces", listNamespaces},
	}
}

func paging(f *fixture) {
	f.put("r/b", "5", `{"odd":true}`)
	f.put("r/a/x", "4", `{"odd":false}`)
	f.put("r/a", "3", `{"odd":true}`)
	f.put("r/a", "2", `{"odd":false}`)
	f.put("r", "1", `{"odd":true}`)
	f.put("s", "6", `{"odd":false}`)
	r := ns("r")
	odd := store.Filter{"odd": true}
	f.finds(store.Query{}, "1 2 3 4 5 6")
	f.finds(store.Query{Prefix: ns("r/a")}, "2 3 4")
	page := f.finds(store.Query{Prefix: r, Limit: 2}, "1 2")
	f.finds(store.Query{Prefix: r, Limit: 2, Offset: 2}, "3 4")
	f.finds(store.Query{Prefix: r, Limit: math.MaxInt, Offset: 4}, "5")
	f.finds(store.Query{Prefix: r, Limit: math.MaxInt, Offset: math.MaxInt}, "")
	f.finds(store.Query{Prefix: r, Limit: 2, After: &page[1]}, "3 4")
	f.finds(store.Query{Prefix: ns("r/b"), After: &page[0]}, "5")
	f.finds(store.Query{Filter: odd, Limit: 2}, "1 3")
	f.finds(store.Query{Filter: odd, Limit: 1, Offset: 2}, "5")
}

func filterNumbers(f *fixture) {
	for key, value := range map[string]string{
		"2":    `{"n":2}`,
		"9":    `{"n":9}`,
		"10":   `{"n":10}`,
		"big":  `{"n":9007199254740993}`,
		"none": `{"m":{"n":11}}`,
		"text": `{"n":"11"}`,
	} {
		f.put("a", key, value)
	}
	where := func(operator string, operand any) store.Query {
		return store.Query{Filter: store.Filter{"n": store.Filter{operator: operand}}}
	}
	f.finds(where("$gte", 10), "10 big")
	f.finds(where("$gt", int64(1<<53)), "big")
	f.finds(where("$eq", int64(1<<53)), "")
	f.finds(where("$lt", 9.5), "2 9")
	f.finds(where("$lte", 2), "2")
	f.finds(where("$ne", 9), "10 2 big none text")
	f.finds(store.Query{Filter: store.Filter{"m": store.Filter{"n": store.Filter{"$gt": 10}}}}, "none")
}

func filterIsData(f *fixture) {
	texts := []string{`'`, `"`, `' OR '1'='1`, `{a}`, `}`, `a|b`, `a`, `b`, `a.b`, `*`, `%`, `\`, `{"$ne":null}`}
	for i, text := range texts {
		value, err := json.Marshal(map[string]string{text: "x", "field": text})
		f.ok(err)
		f.put("a", number(i), string(value))
	}
	for i, text := range texts {
		f.finds(store.Query{Filter: store.Filter{text: "x"}}, number(i))
		f.finds(store.Query{Filter: store.Filter{"field": text}}, number(i))
	}
	_, err := f.Store.Search(f.ctx, store.Query{Filter: store.Filter{"$or": []any{}}})
	f.fails(err, store.ErrInvalid)
}

func scanLimit(f *fixture) {
	f.Store = f.open(store.Config{ScanLimit: 3})
	for i := range 3 {
		f.put("a/"+number(i), number(i), `{"n":1}`)
	}
	f.put("b", "last", `{"n":2}`)
	f.finds(store.Query{Prefix: ns("a")}, "000 001 002")
	page := f.finds(store.Query{Limit: 3}, "000 001 002")
	last := store.Query{Filter: store.Filter{"n": 2}}
	_, err := f.Store.Search(f.ctx, last)
	f.fails(err, store.ErrScanLimit)
	last.After = &page[2]
	f.finds(last, "last")

	_, err = f.Store.Namespaces(f.ctx, store.NamespaceQuery{})
	f.fails(err, store.ErrScanLimit)
	f.lists(store.NamespaceQuery{MaxDepth: 1}, "a b")
}

func listNamespaces(f *fixture) {
	for _, namespace := range []string{"r/b/x", "r/a/y", "r/a/x/deep", "r/a", "r-s", "s/x"} {
		f.put(namespace, "k", "1")
	}
	f.parallel(5, func(worker int) (err error) {
		for i := 0; i < 14 && err == nil; i++ {
			err = f.Store.Put(f.ctx, ns("r/a/x"), number(14*worker+i), json.RawMessage("1"))
		}
		return err
	})
	r := ns("r")
	f.lists(store.NamespaceQuery{}, "r/a r/a/x r/a/x/deep r/a/y r/b/x r-s s/x")
	f.lists(store.NamespaceQuery{Prefix: ns("r/a/x")}, "r/a/x r/a/x/deep")
	f.lists(store.NamespaceQuery{Prefix: r, Suffix: ns("x")}, "r/a/x r/b/x")
	f.lists(store.NamespaceQuery{Suffix: ns("r/a/x")}, "r/a/x")
	f.lists(store.NamespaceQuery{Prefix: r, MaxDepth: 2}, "r/a r/b")
	f.lists(store.NamespaceQuery{Prefix: ns("r/a"), MaxDepth: 1}, "r")
	f.lists(store.NamespaceQuery{Suffix: ns("y"), MaxDepth: 2}, "r/a")
	f.lists(store.NamespaceQuery{MaxDepth: 2, Offset: 1, Limit: 2}, "r/b r-s")
	f.lists(store.NamespaceQuery{Offset: 7}, "")
	f.lists(store.NamespaceQuery{Prefix: ns("none")}, "")
}
