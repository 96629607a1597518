package mysql_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	driver "github.com/go-sql-driver/mysql"

	"github.com/heddle/heddle/backend/mysql"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

func open(t *testing.T, params string) *mysql.DB {
	return backendtest.Connect(t, backendtest.MySQL.URL(t)+params).(*mysql.DB)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one that says %q", err, want)
	}
}

func TestUnsafeSessionsAreRefused(t *testing.T) {
	for statement, want := range map[string]string{
		"SET autocommit = 0": "autocommit=1",
		"SET NAMES gbk":      "charset=utf8mb4",
		"SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED": "half a commit",
	} {
		_, prefix, _ := strings.Cut(backendtest.MySQL.URL(t), "prefix=")
		pool, err := backendtest.MySQLPool(backendtest.MySQL.Server(t))
		must(t, err)
		_, err = pool.ExecContext(t.Context(), statement)
		must(t, err)
		_, err = mysql.New(t.Context(), pool, mysql.Config{Prefix: prefix})
		wantError(t, err, want)
		must(t, pool.Close())
	}
}

// These belong to the whole server, which other tests share, or to one of MySQL and MariaDB.
func TestUnsafeServersAreRefused(t *testing.T) {
	for want, settings := range map[string]map[string]string{
		"16M or more":          {"max_allowed_packet": "16776192"},
		"set it to ROW":        {"log_bin": "ON", "binlog_format": "STATEMENT"},
		"EMPTY_STRING_IS_NULL": {"sql_mode": "ANSI_QUOTES,EMPTY_STRING_IS_NULL"},
	} {
		wantError(t, mysql.CheckSettings(settings), want)
	}
	must(t, mysql.CheckSettings(map[string]string{"max_allowed_packet": "16777216", "log_bin": "OFF", "binlog_format": "STATEMENT"}))
}

func TestTheServerDropsAFrozenWriterBeforeOthersGiveUp(t *testing.T) {
	var dropped, eachTry int
	must(t, mysql.Pool(open(t, "")).QueryRowContext(t.Context(), "SELECT @@wait_timeout, @@innodb_lock_wait_timeout").Scan(&dropped, &eachTry))
	givenUp := mysql.MaxTries * (eachTry + int(mysql.LockPause.Seconds()))
	if dropped >= givenUp {
		t.Errorf("a frozen writer keeps its locks for %d s, and others wait for %d s", dropped, givenUp)
	}
}

func TestTextSurvivesOtherModesAndCharsets(t *testing.T) {
	const id = `🧵 é\'" `
	for _, params := range []string{
		"&sql_mode=" + url.PathEscape("'ANSI,NO_BACKSLASH_ESCAPES'"), "&sql_mode=''",
		"&charset=latin1", "&charset=utf8", "&charset=utf8&interpolateParams=false",
	} {
		t.Run(params, func(t *testing.T) {
			ctx, db, labels := t.Context(), open(t, params), map[string]string{id: id}
			must(t, db.Commit(ctx, checkpoint.Commit{
				Thread: id, Next: checkpoint.Rev{'\\', '\'', 0xff}, Labels: labels, Status: &checkpoint.Status{Graph: id},
			}))
			threads, err := db.List(ctx, checkpoint.Query{IDs: []string{id}, Graph: id, Labels: labels})
			if err != nil || len(threads) != 1 || threads[0].ID != id || threads[0].Labels[id] != id {
				t.Errorf("List = %v, %v", threads, err)
			}
		})
	}
}

func TestWritesLeaveConnectionsThatBecameReadOnly(t *testing.T) {
	ctx, db := t.Context(), open(t, "")
	demote := func() {
		conns := make([]*sql.Conn, mysql.Pool(db).Stats().MaxOpenConnections)
		for i := range conns {
			var err error
			conns[i], err = mysql.Pool(db).Conn(ctx)
			must(t, err)
			_, err = conns[i].ExecContext(ctx, "SET SESSION TRANSACTION READ ONLY")
			must(t, err)
		}
		for _, conn := range conns {
			must(t, conn.Close())
		}
	}
	demote()
	must(t, db.Commit(ctx, checkpoint.Commit{Thread: "a", Next: checkpoint.Rev{1}}))
	demote()
	must(t, db.Store().Write(ctx, store.Write{Row: store.Row{Path: "a", Rev: store.Rev{1}, Data: []byte("1")}}))
}

func TestTheLargestStatementsFitAPacket(t *testing.T) {
	ctx, db := t.Context(), open(t, "")
	escaped := make([]byte, store.MaxRowBytes)
	must(t, db.Store().Write(ctx, store.Write{Row: store.Row{Path: "a", Rev: store.Rev{1}, Data: escaped}}))
	if row, err := db.Store().Get(ctx, "a", store.WithData); err != nil || !bytes.Equal(row.Data, escaped) {
		t.Errorf("got %d bytes, %v", len(row.Data), err)
	}

	ids := make([]string, 34_000) // over 16 MiB in hex
	for i := range ids {
		ids[i] = fmt.Sprintf("%0*d", checkpoint.MaxIDBytes, i)
	}
	last := len(ids) - 1
	must(t, db.Commit(ctx, checkpoint.Commit{Thread: ids[last], Next: checkpoint.Rev{1}, Status: &checkpoint.Status{Owner: "me"}}))
	if lost, err := db.Renew(ctx, "me", ids, time.Hour); err != nil || !slices.Equal(lost, ids[:last]) {
		t.Errorf("lost %d, %v; want %d", len(lost), err, last)
	}
}

// Among many expired rows the planner starts from the expiry, and then sorts the paths.
func TestLongPathsAreSortedInFull(t *testing.T) {
	ctx, address := t.Context(), backendtest.MySQL.URL(t)
	_, prefix, _ := strings.Cut(address, "prefix=")
	db := backendtest.Connect(t, address).(*mysql.DB)
	items := db.Store()
	var want []string
	for i := range 200 {
		row := store.Row{Path: fmt.Sprintf("%0*d", 2000, i), Rev: store.Rev{1}, Data: []byte("1"), TTL: time.Hour, Expires: time.Unix(1, 0)}
		if i%40 == 0 {
			row.Expires, want = time.Now().Add(time.Duration(1000-i)*time.Hour), append(want, row.Path)
		}
		must(t, items.Write(ctx, store.Write{Row: row}))
	}
	_, err := mysql.Pool(db).ExecContext(ctx, "ANALYZE TABLE "+prefix+"items")
	must(t, err)
	for _, detail := range []store.Detail{store.PathOnly, store.WithData} {
		rows, _, err := items.Scan(ctx, store.Span{From: "0", To: "1"}, detail, 100)
		must(t, err)
		if !slices.EqualFunc(rows, want, func(row store.Row, path string) bool { return row.Path == path }) {
			t.Errorf("detail %d: %d rows, not in the order of their paths", detail, len(rows))
		}
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	for _, component := range []string{"checkpoint", "store"} {
		address := backendtest.MySQL.URL(t)
		_, prefix, _ := strings.Cut(address, "prefix=")
		pool := mysql.Pool(backendtest.Connect(t, address).(*mysql.DB))
		_, err := pool.ExecContext(t.Context(), "UPDATE "+prefix+"versions SET version = version + 1 WHERE component = ?", component)
		must(t, err)
		_, err = mysql.Open(t.Context(), address, mysql.Config{})
		wantError(t, err, "the "+component+" schema is at version 2")
	}
}

// deaf is a connection that goes dead at COMMIT.
type deaf struct {
	net.Conn
	then func()
}

func (d deaf) Write(packet []byte) (int, error) {
	if !bytes.HasSuffix(packet, []byte("COMMIT")) {
		return d.Conn.Write(packet)
	}
	d.then()
	return len(packet), nil
}

// poolDialledBy returns a pool of connections to a URL's database.
func poolDialledBy(t *testing.T, u *url.URL, dial func(ctx context.Context, network, address string) (net.Conn, error)) *sql.DB {
	config := driver.NewConfig()
	config.Net, config.Addr, config.User, config.DBName = "tcp", u.Host, u.User.Username(), u.Path[1:]
	config.Passwd, _ = u.User.Password()
	config.ReadTimeout = 30 * time.Second // ends the test if the context does not
	config.DialFunc = dial
	connector, err := driver.NewConnector(config)
	must(t, err)
	pool := sql.OpenDB(connector)
	t.Cleanup(func() { must(t, pool.Close()) })
	return pool
}

func TestASlowDialGivesLaterRenewalsTheirConnection(t *testing.T) {
	u, err := url.Parse(backendtest.MySQL.URL(t))
	must(t, err)
	answered := make(chan struct{})
	renewals := poolDialledBy(t, u, func(ctx context.Context, network, address string) (net.Conn, error) {
		select {
		case <-answered:
		case <-ctx.Done():
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	})
	db := backendtest.Connect(t, u.String()).(*mysql.DB)
	must(t, mysql.RenewOn(db, renewals))

	_, err = db.Renew(t.Context(), "holder", []string{"a"}, time.Minute) // it turns to the shared pool
	must(t, err)
	close(answered)
	for deadline := time.Now().Add(30 * time.Second); renewals.Stats().Idle == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the dial was given up with the renewal that began it")
		}
	}
}

func TestACommitOnADeadConnectionEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	u, err := url.Parse(backendtest.MySQL.URL(t))
	must(t, err)
	pool := poolDialledBy(t, u, func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return deaf{conn, cancel}, err
	})
	db, err := mysql.New(ctx, pool, mysql.Config{Prefix: u.Query().Get("prefix")})
	must(t, err)
	if err := db.Commit(ctx, checkpoint.Commit{Thread: "a", Next: checkpoint.Rev{1}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	if _, err := db.Get(t.Context(), "a"); !errors.Is(err, checkpoint.ErrNotFound) {
		t.Errorf("the open transaction shows: %v", err)
	}
}
