package tables

import "strings"

// Times are microseconds since 1970, and zero for none. A column named data is
// sealed. All that belongs to a thread goes with its row in {p}threads, in the
// same transaction, whichever program deletes that.
var firstVersion = []string{
	`CREATE TABLE {p}server_threads (
		id            {text} PRIMARY KEY {of threads},
		seq           {int} NOT NULL DEFAULT 0,
		cancelled_seq {int} NOT NULL DEFAULT -1,
		deadline      {int} NOT NULL DEFAULT 0,
		temporary     {int} NOT NULL DEFAULT 0,
		expires       {int} NOT NULL DEFAULT 0
	)`,
	`CREATE INDEX heddle_server_threads_deadline ON {p}server_threads (deadline) WHERE deadline <> 0`,
	`CREATE INDEX heddle_server_threads_expires ON {p}server_threads (expires) WHERE expires <> 0`,

	`CREATE TABLE {p}server_runs (
		id        {text} PRIMARY KEY,
		thread    {text} NOT NULL {of server_threads},
		owner     {text} NOT NULL,
		graph     {text} NOT NULL,
		status    {text} NOT NULL,
		cancel    {text} NOT NULL,
		job       {int} NOT NULL,
		working   {int} NOT NULL,
		attempt   {int} NOT NULL,
		losses    {int} NOT NULL,
		first_seq {int} NOT NULL,
		last_seq  {int} NOT NULL,
		created   {int} NOT NULL,
		updated   {int} NOT NULL,
		due       {int} NOT NULL,
		started   {int} NOT NULL,
		ended     {int} NOT NULL,
		owed      {int} NOT NULL DEFAULT 0,
		data      {blob} NOT NULL
	)`,
	`CREATE INDEX heddle_server_runs_thread ON {p}server_runs (thread, created)`,
	`CREATE INDEX heddle_server_runs_open ON {p}server_runs (thread) WHERE ended = 0`,
	`CREATE INDEX heddle_server_runs_owner ON {p}server_runs (owner) WHERE ended = 0`,
	`CREATE INDEX heddle_server_runs_cancel ON {p}server_runs (id) WHERE ended = 0 AND cancel <> ''`,

	`CREATE TABLE {p}server_events (
		thread    {text} NOT NULL {of server_threads},
		last_seq  {int} NOT NULL,
		first_seq {int} NOT NULL,
		created   {int} NOT NULL,
		run       {text} NOT NULL,
		owner     {text} NOT NULL,
		data      {blob} NOT NULL,
		PRIMARY KEY (thread, last_seq)
	)`,
	`CREATE INDEX heddle_server_events_created ON {p}server_events (created)`,

	`CREATE TABLE {p}server_assistants (
		id      {text} PRIMARY KEY,
		owner   {text} NOT NULL,
		shared  {int} NOT NULL,
		graph   {text} NOT NULL,
		name    {text} NOT NULL,
		version {int} NOT NULL,
		created {int} NOT NULL,
		updated {int} NOT NULL
	)`,
	`CREATE INDEX heddle_server_assistants_owner ON {p}server_assistants (owner)`,
	`CREATE TABLE {p}server_versions (
		assistant {text} NOT NULL,
		version   {int} NOT NULL,
		data      {blob} NOT NULL,
		PRIMARY KEY (assistant, version)
	)`,

	`CREATE TABLE {p}server_crons (
		id        {text} PRIMARY KEY,
		thread    {text} {of server_threads},
		owner     {text} NOT NULL,
		assistant {text} NOT NULL,
		revision  {int} NOT NULL,
		next      {int} NOT NULL,
		until     {int} NOT NULL,
		created   {int} NOT NULL,
		updated   {int} NOT NULL,
		data      {blob} NOT NULL
	)`,
	`CREATE INDEX heddle_server_crons_next ON {p}server_crons (next) WHERE next <> 0`,
	`CREATE INDEX heddle_server_crons_thread ON {p}server_crons (thread) WHERE thread IS NOT NULL`,
	`CREATE INDEX heddle_server_crons_owner ON {p}server_crons (owner)`,
}

// SQLite enforces foreign keys only on connections that ask, but a trigger on all.
const sqliteCascade = `CREATE TRIGGER {p}server_cascade AFTER DELETE ON {p}threads BEGIN
	DELETE FROM {p}server_threads WHERE id = old.id;
	DELETE FROM {p}server_runs WHERE thread = old.id;
	DELETE FROM {p}server_events WHERE thread = old.id;
	DELETE FROM {p}server_crons WHERE thread = old.id;
END`

func schemaSteps(postgres bool) [][]string {
	types := strings.NewReplacer("{text}", "TEXT", "{int}", "INTEGER", "{blob}", "BLOB", "{of threads}", "", "{of server_threads}", "")
	if postgres {
		types = strings.NewReplacer("{text}", `text COLLATE "C"`, "{int}", "bigint", "{blob}", "bytea",
			"{of threads}", "REFERENCES {p}threads (id) ON DELETE CASCADE",
			"{of server_threads}", "REFERENCES {p}server_threads (id) ON DELETE CASCADE")
	}
	var first []string
	for _, statement := range firstVersion {
		first = append(first, types.Replace(statement))
	}
	if !postgres {
		first = append(first, sqliteCascade)
	}
	return [][]string{first}
}
