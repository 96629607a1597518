package backendtest

import (
	"context"
	"database/sql"
	"errors"
	"net/url"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
)

func removeSchema(ctx context.Context, server, schema string) error {
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "DROP SCHEMA IF EXISTS "+schema+" CASCADE")
	return errors.Join(err, conn.Close(ctx))
}

// MySQLPool opens a plain pool on the database that a mysql:// URL names.
func MySQLPool(server string) (*sql.DB, error) {
	u, err := url.Parse(server)
	if err != nil {
		return nil, err
	}
	config := mysql.NewConfig()
	config.Net = "tcp"
	config.Addr = u.Host
	config.User = u.User.Username()
	config.DBName = u.Path[1:]
	config.Passwd, _ = u.User.Password()
	return sql.Open("mysql", config.FormatDSN())
}

func removeTables(ctx context.Context, server, prefix string) (err error) {
	pool, err := MySQLPool(server)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	var tables sql.NullString
	err = pool.QueryRowContext(ctx, `SELECT GROUP_CONCAT(table_name) FROM information_schema.tables
		WHERE table_schema = DATABASE() AND LOCATE(?, table_name) = 1`, prefix).Scan(&tables)
	if err == nil && tables.Valid {
		_, err = pool.ExecContext(ctx, "DROP TABLE "+tables.String)
	}
	return err
}

func removeKeys(ctx context.Context, server, prefix string) error {
	options, err := redis.ParseURL(server)
	if err != nil {
		return err
	}
	client := redis.NewClient(options)
	return errors.Join(unlinkAll(ctx, client, prefix), client.Close())
}

func removeClusterKeys(ctx context.Context, server, prefix string) error {
	options, err := redis.ParseClusterURL(server)
	if err != nil {
		return err
	}
	cluster := redis.NewClusterClient(options)
	err = cluster.ForEachMaster(ctx, func(ctx context.Context, node *redis.Client) error { return unlinkAll(ctx, node, prefix) })
	return errors.Join(err, cluster.Close())
}

func unlinkAll(ctx context.Context, client *redis.Client, prefix string) error {
	for cursor := uint64(0); ; {
		keys, next, err := client.Scan(ctx, cursor, prefix+"*", 5000).Result()
		if err != nil {
			return err
		}
		pipe := client.Pipeline()
		for _, key := range keys {
			pipe.Unlink(ctx, key)
		}
		if _, err := pipe.Exec(ctx); err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}
