// Package formats tests that what each release stored still opens and goes on.
//
// The folder testdata/N holds format N: the same threads and Store items, in clear
// and encrypted, as archives and in each back end's own form, with the server's
// tables on SQLite and Postgres. Its files never change. A release that changes what
// is stored adds a folder, with the services up and pg_dump on PATH:
//
//	go test ./internal/test/compat/formats -run Create -create testdata/2
//
// The folder testdata/N/inflight holds what a server of that format left unfinished on
// SQLite and Postgres: queued, delayed, sleeping, paused and killed runs, overdue crons
// and an owed webhook. Beside each database is a JSON file with the ids and events that
// the server sent. It is made through HTTP and the public API alone, once testdata/N
// exists, with a pg_dump that is no older than the server:
//
//	go test ./internal/test/compat/formats -run CreateInFlight -create-inflight testdata/2/inflight
//
// The webhook's URL is sealed into the fixture, so making and testing it both listen on
// 127.77.0.1, ports 27701 and 27702.
package formats
