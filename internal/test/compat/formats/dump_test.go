package formats

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/internal/test/backendtest"
)

// form is a back end's own form of a database. Dumping and restoring use none of Heddle's code.
type form struct {
	file    string
	served  bool
	empty   func(t testing.TB) (url string)
	dump    func(t *testing.T, url string) []byte
	restore func(t *testing.T, url string, dump []byte)
}

var forms = []form{
	{"sqlite.db", true, backendtest.SQLite.URL, dumpSQLite, restoreSQLite},
	{"postgres.sql", true, emptyPostgres, dumpPostgres, restorePostgres},
	{"mysql.sql", false, backendtest.MySQL.URL, dumpMySQL, restoreMySQL},
	{"redis.txt", false, backendtest.Redis.URL, dumpRedis, restoreRedis},
}

func dumpSQLite(t *testing.T, path string) []byte {
	db := must(sql.Open("sqlite", path))
	must(db.ExecContext(t.Context(), "VACUUM"))
	check(db.Close())
	return must(os.ReadFile(path))
}

func restoreSQLite(_ *testing.T, path string, dump []byte) { check(os.WriteFile(path, dump, 0o600)) }

func onPostgres(url, statements string) (rows int64) {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, url))
	defer func() { check(conn.Close(ctx)) }()
	return must(conn.Exec(ctx, statements)).RowsAffected()
}

// emptyPostgres makes a whole database, since a dump names its schema and its extensions.
func emptyPostgres(t testing.TB) string {
	server, name := backendtest.Postgres.Server(t), "test_"+strings.ToLower(rand.Text())
	if onPostgres(server, "SELECT FROM pg_available_extensions WHERE name = 'vector'") == 0 {
		t.Skip("the dump needs pgvector")
	}
	onPostgres(server, "CREATE DATABASE "+name)
	t.Cleanup(func() { onPostgres(server, "DROP DATABASE "+name+" WITH (FORCE)") })
	u := must(url.Parse(server))
	u.Path = name
	return u.String()
}

func dumpPostgres(t *testing.T, url string) []byte {
	dump := must(exec.CommandContext(t.Context(), "pg_dump", "--inserts", "--no-owner", "--no-comments", url).Output())
	// Out go comments, and what only psql or the newest servers know.
	return regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|SET transaction_timeout.*|)\n`).ReplaceAll(dump, nil)
}

func restorePostgres(_ *testing.T, url string, dump []byte) { onPostgres(url, string(dump)) }

// A dump has this in place of the prefix of its tables or keys.
const anyPrefix = "PREFIX"

func splitPrefix(address string) (server, prefix string) {
	server, prefix, _ = strings.Cut(address, "prefix=")
	return server[:len(server)-1], prefix
}

func dumpMySQL(t *testing.T, url string) []byte {
	server, prefix := splitPrefix(url)
	pool := must(backendtest.MySQLPool(server))
	defer func() { check(pool.Close()) }()
	query := func(statement string) (table [][]sql.NullString) {
		rows := must(pool.QueryContext(t.Context(), statement))
		for rows.Next() {
			row, into := make([]sql.NullString, len(must(rows.Columns()))), []any{}
			for i := range row {
				into = append(into, &row[i])
			}
			check(rows.Scan(into...))
			table = append(table, row)
		}
		check(rows.Err())
		return table
	}
	var dump []byte
	for _, table := range query("SHOW TABLES LIKE '" + prefix + "%'") {
		name := table[0].String
		dump = fmt.Appendf(dump, "%s;\n", query("SHOW CREATE TABLE " + name)[0][1].String)
		for _, row := range query("SELECT * FROM " + name) {
			var values []string
			for _, value := range row {
				values = append(values, mySQLLiteral(value))
			}
			dump = fmt.Appendf(dump, "INSERT INTO %s VALUES (%s);\n", name, strings.Join(values, ", "))
		}
	}
	return []byte(strings.ReplaceAll(string(dump), prefix, anyPrefix))
}

var plainText = regexp.MustCompile(`^[-\w .:]*$`)

func mySQLLiteral(value sql.NullString) string {
	switch {
	case !value.Valid:
		return "NULL"
	case plainText.MatchString(value.String):
		return "'" + value.String + "'"
	}
	return fmt.Sprintf("x'%x'", value.String)
}

func restoreMySQL(t *testing.T, url string, dump []byte) {
	server, prefix := splitPrefix(url)
	pool := must(backendtest.MySQLPool(server))
	defer func() { check(pool.Close()) }()
	for statement := range strings.SplitSeq(strings.TrimSuffix(string(dump), ";\n"), ";\n") {
		must(pool.ExecContext(t.Context(), strings.ReplaceAll(statement, anyPrefix, prefix)))
	}
}

// dumpRedis writes a command a line, with tabs between its quoted words.
func dumpRedis(t *testing.T, url string) (dump []byte) {
	server, prefix := splitPrefix(url)
	ctx, client := t.Context(), redis.NewClient(must(redis.ParseURL(server)))
	defer func() { check(client.Close()) }()
	for _, key := range slices.Sorted(slices.Values(must(client.Keys(ctx, prefix+"*").Result()))) {
		command := func(verb, first, second string) {
			dump = fmt.Appendf(dump, "%q\t%+q\t%+q\t%+q\n", verb, anyPrefix+key[len(prefix):], first, second)
		}
		if must(client.Type(ctx, key).Result()) == "hash" {
			for field, value := range must(client.HGetAll(ctx, key).Result()) {
				command("HSET", field, value)
			}
			continue
		}
		for _, z := range must(client.ZRangeWithScores(ctx, key, 0, -1).Result()) {
			command("ZADD", strconv.FormatFloat(z.Score, 'f', -1, 64), z.Member.(string))
		}
	}
	return dump
}

func restoreRedis(t *testing.T, url string, dump []byte) {
	server, prefix := splitPrefix(url)
	client := redis.NewClient(must(redis.ParseURL(server)))
	defer func() { check(client.Close()) }()
	for line := range strings.Lines(string(dump)) {
		var command []any
		for word := range strings.SplitSeq(strings.TrimSpace(strings.Replace(line, anyPrefix, prefix, 1)), "\t") {
			command = append(command, must(strconv.Unquote(word)))
		}
		check(client.Do(t.Context(), command...).Err())
	}
}
