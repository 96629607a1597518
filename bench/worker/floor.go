package main

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/bench/internal/job"
)

// floorRowBytes is about the size of a step's record.
const floorRowBytes = 200

// An inserter durably adds rows to a table without an index, in one prepared statement.
type inserter func(rows int) error

// loopFloor makes one bare commit for each step.
func loopFloor(ctx context.Context, j job.Job) (job.Figures, error) {
	return onBareTable(ctx, j, func(insert inserter, steps int) (err error) {
		for i := 0; i < steps && err == nil; i++ {
			err = insert(1)
		}
		return err
	})
}

// threadsFloor makes one bare commit for each step, with a row for each thread.
func threadsFloor(ctx context.Context, j job.Job) (job.Figures, error) {
	return onBareTable(ctx, j, func(insert inserter, threads int) (err error) {
		for i := 0; i < job.ThreadSteps && err == nil; i++ {
			err = insert(threads)
		}
		return err
	})
}

func onBareTable(ctx context.Context, j job.Job, run func(insert inserter, size int) error) (_ job.Figures, err error) {
	open := bareSQLite
	if j.Store == "postgres" {
		open = barePostgres
	}
	insert, release, err := open(ctx, j.Target, []byte(job.Noise(floorRowBytes)))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, release()) }()
	return measure(j, func(size int) error { return run(insert, size) })
}

func bareSQLite(ctx context.Context, path string, row []byte) (inserter, func() error, error) {
	db, err := sql.Open("sqlite", path+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(ON)")
	if err != nil {
		return nil, nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(ctx, "CREATE TABLE IF NOT EXISTS bare (data BLOB)"); err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	statements := map[int]*sql.Stmt{}
	return func(rows int) (err error) {
		if statements[rows] == nil {
			statements[rows], err = db.PrepareContext(ctx, "INSERT INTO bare VALUES (?1)"+strings.Repeat(", (?1)", rows-1))
			if err != nil {
				return err
			}
		}
		result, err := statements[rows].ExecContext(ctx, row)
		if err != nil {
			return err
		}
		inserted, err := result.RowsAffected()
		return errors.Join(err, expect("the number of rows", int(inserted), rows))
	}, db.Close, nil
}

func barePostgres(ctx context.Context, url string, row []byte) (inserter, func() error, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return nil, nil, err
	}
	release := func() error { return conn.Close(ctx) }
	if _, err := conn.Exec(ctx, "CREATE TABLE IF NOT EXISTS bare (data bytea)"); err != nil {
		return nil, nil, errors.Join(err, release())
	}
	return func(rows int) error {
		statement := "INSERT INTO bare VALUES ($1)"
		data := any(row)
		if rows > 1 {
			statement = "INSERT INTO bare SELECT unnest($1::bytea[])"
			data = slices.Repeat([][]byte{row}, rows)
		}
		tag, err := conn.Exec(ctx, statement, data)
		if err != nil {
			return err
		}
		return expect("the number of rows", int(tag.RowsAffected()), rows)
	}, release, nil
}
