package mysql

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// defaultParams are the parameters that Open adds to a URL that lacks them. The
// driver sets those that it does not know as variables of each session.
var defaultParams = map[string]string{
	"interpolateParams": "true", // one round trip a statement
	"autocommit":        "1",
	"sql_mode":          "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'",
	// A process that freezes or is cut off in a transaction keeps its thread's row
	// locked, against any takeover, until the server drops it: by default for 8 hours.
	"wait_timeout": "30",
	// A write gives its connection back between its tries on a locked row.
	"innodb_lock_wait_timeout": "1",
	"timeout":                  sqlsaver.Silence.String(), // to connect
}

// minPacketBytes holds a row of store.MaxRowBytes, which escaping may double.
const minPacketBytes = 16 << 20

// In these a character can end in a backslash, and so swallow the driver's escape.
var unsafeCharsets = []string{"big5", "cp932", "gb18030", "gbk", "sjis"}

// readSettings returns those that checkSettings needs. Unlike SELECT, SHOW
// passes over a name that only the other of MySQL and MariaDB knows.
func readSettings(ctx context.Context, pool *sql.DB) (map[string]string, error) {
	const query = `SHOW SESSION VARIABLES WHERE Variable_name IN ('autocommit', 'binlog_format', 'character_set_client',
		'log_bin', 'max_allowed_packet', 'sql_mode', 'transaction_isolation', 'tx_isolation')`
	settings := map[string]string{}
	err := sqlsaver.On(pool)(ctx, query, nil, func(rows sqlsaver.Rows) error {
		var name string
		var value sql.NullString
		err := rows.Scan(&name, &value)
		settings[name] = value.String
		return err
	})
	return settings, err
}

// checkSettings refuses those under which writes would be lost, or fail much later.
func checkSettings(settings map[string]string) error {
	var problems []error
	refuse := func(format string, args ...any) { problems = append(problems, fmt.Errorf(format, args...)) }
	if settings["autocommit"] == "OFF" {
		refuse("autocommit is off, so writes would be lost: connect with autocommit=1")
	}
	for _, name := range []string{"transaction_isolation", "tx_isolation"} {
		if settings[name] == "READ-UNCOMMITTED" {
			refuse("%s is READ-UNCOMMITTED, so a reader would see half a commit: set it to READ-COMMITTED or stricter", name)
			break
		}
	}
	if settings["log_bin"] == "ON" && settings["binlog_format"] == "STATEMENT" {
		refuse("binlog_format is STATEMENT, which cannot log READ COMMITTED transactions: set it to ROW")
	}
	if n, err := strconv.Atoi(settings["max_allowed_packet"]); err == nil && n < minPacketBytes {
		refuse("the server's max_allowed_packet is %d bytes, too few for the largest item: set it to 16M or more", n)
	}
	if strings.Contains(settings["sql_mode"], "EMPTY_STRING_IS_NULL") {
		refuse("sql_mode has EMPTY_STRING_IS_NULL, so empty names cannot be stored: connect without it")
	}
	if charset := settings["character_set_client"]; slices.Contains(unsafeCharsets, charset) {
		refuse("the connection's character set is %s, in which text cannot be escaped safely: connect with charset=utf8mb4", charset)
	}
	return errors.Join(problems...)
}
