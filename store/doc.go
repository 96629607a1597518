// Package store is memory that outlives a thread: JSON items, each under a key
// in a namespace such as {"users", "ann"}.
//
// Make a [Store] from the database that also keeps your threads:
//
//	s, err := store.New(db.Store(), store.Config{})
//
// The methods of Store work on raw JSON. The functions [Put], [Get], [Update]
// and [Search] do the same with your own types.
//
// A namespace's labels and an item's key are any non-empty UTF-8 text. They
// match whole and literally: there are no separators or wildcards.
//
// To keep items somewhere new, implement [Backend] and check it with package
// storetest.
package store
