// Package formats tests that what each release stored still opens and goes on.
//
// The folder testdata/N holds format N: the same threads and Store items, in clear
// and encrypted, as archives and in each back end's own form, with the server's
// tables on SQLite and Postgres. Its files never change. A release that changes what
// is stored adds a folder, with the services up and pg_dump on PATH:
//
//	go test ./internal/test/compat/formats -run Create -create testdata/2
package formats
