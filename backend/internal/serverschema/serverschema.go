// Package serverschema has the server's tables. SQLite and Postgres install them, since
// their commits change them too: a served run starts and ends in its thread's commit.
package serverschema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/internal/track"
)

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

// secondVersion leaves the thread's own row as a started run's only lease, timer and
// cancel flag. It drops those of the first version, so that the statements of a
// replica that still has them fail.
//
// server_threads.run names the run that has started on the thread and not ended.
// server_runs.ring and rung are a run's job request: it needs a job from the time in ring
// on or, if rung is 1, got one then. server_events.ended is set in a run's last batch.
var secondVersion = []string{
	`ALTER TABLE {p}server_threads ADD COLUMN run {text} NOT NULL DEFAULT ''`,
	`ALTER TABLE {p}server_runs ADD COLUMN ring {int} NOT NULL DEFAULT 0`,
	`ALTER TABLE {p}server_runs ADD COLUMN rung {int} NOT NULL DEFAULT 0`,
	`ALTER TABLE {p}server_runs ADD COLUMN failure {blob}`,
	`ALTER TABLE {p}server_events ADD COLUMN format {int} NOT NULL DEFAULT 1`,
	`ALTER TABLE {p}server_events ADD COLUMN ended {int} NOT NULL DEFAULT 0`,

	// A run whose thread is at rest had yet to claim it, or to record its end. Its request key settles which.
	`UPDATE {p}server_runs SET status = 'pending' WHERE ended = 0 AND cancel = ''
		AND (SELECT phase FROM {p}threads c WHERE c.id = thread) NOT IN ('busy', 'sleeping')`,
	`UPDATE {p}server_threads AS s SET run = r.id FROM {p}server_runs r WHERE r.thread = s.id AND r.ended = 0 AND r.status = 'running'`,
	// The first version gave a stateless run's thread its time only at the run's end. A sweep waits for that end anyway.
	`UPDATE {p}server_threads SET expires = 1 WHERE temporary = 1 AND expires = 0`,
	// Any of them may have a webhook or credentials.
	`UPDATE {p}server_runs SET owed = 1, ring = CASE WHEN status = 'pending' THEN due ELSE 0 END WHERE ended = 0`,
	cancelLabel(track.CancelRunLabel, `'"' || r.id || '"'`, "0", "<> ''"),
	cancelLabel(track.CancelOpenLabel, "'true'", "{open hash}", "<> ''"),
	cancelLabel(track.RollbackLabel, "'true'", "0", "= 'rollback'"),
	`UPDATE {p}server_events SET ended = created WHERE (thread, last_seq) IN (SELECT thread, max(last_seq) FROM {p}server_events GROUP BY thread, run)
		AND run NOT IN (SELECT id FROM {p}server_runs WHERE ended = 0)`,

	`DROP INDEX {p}server_threads_deadline`,
	`DROP INDEX {p}server_runs_cancel`,
	`DROP INDEX {p}server_events_created`,
	`ALTER TABLE {p}server_threads DROP COLUMN deadline`,
	`ALTER TABLE {p}server_runs DROP COLUMN cancel`,
	`ALTER TABLE {p}server_runs DROP COLUMN job`,
	`ALTER TABLE {p}server_runs DROP COLUMN working`,
	`ALTER TABLE {p}server_runs DROP COLUMN attempt`,
	`ALTER TABLE {p}server_runs DROP COLUMN losses`,
	`ALTER TABLE {p}server_events DROP COLUMN created`,
	`CREATE INDEX heddle_server_runs_ring ON {p}server_runs (graph, rung, ring) WHERE ring <> 0 AND ended = 0`,
	`CREATE INDEX heddle_server_runs_owed ON {p}server_runs (id) WHERE ring <> 0 AND ended <> 0`,
	`CREATE INDEX heddle_server_events_ended ON {p}server_events (ended) WHERE ended <> 0`,
}

// cancelLabel turns the first version's requests to cancel into a label. Only a label that is searched for needs its hash.
func cancelLabel(name, value, hash, cancel string) string {
	return `INSERT INTO {p}labels (thread, name, hash, value) SELECT c.ref, '` + name + `', ` + hash + `, ` + value + `
		FROM {p}server_runs r JOIN {p}threads c ON c.id = r.thread WHERE r.ended = 0 AND r.cancel ` + cancel + `
		ON CONFLICT (thread, name) DO UPDATE SET value = excluded.value`
}

// Runs and events are written with their thread locked, so on Postgres too a trigger can stand in for the cost of their foreign keys.
var postgresCascade = []string{
	`ALTER TABLE {p}server_runs DROP CONSTRAINT heddle_server_runs_thread_fkey`,
	`ALTER TABLE {p}server_events DROP CONSTRAINT heddle_server_events_thread_fkey`,
	`CREATE FUNCTION {p}server_cascade() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
		DELETE FROM {p}server_runs WHERE thread = old.id;
		DELETE FROM {p}server_events WHERE thread = old.id;
		RETURN NULL;
	END $$`,
	`CREATE TRIGGER heddle_server_cascade AFTER DELETE ON {p}server_threads FOR EACH ROW EXECUTE FUNCTION {p}server_cascade()`,
}

// thirdVersion orders the waiting runs, and lets runs be searched for.
//
// server_runs.rung is 2 once a replica has chosen to start the run. filed says that the run
// is in the indexes of searches, and that server_run_labels has the hashes of its metadata.
var thirdVersion = []string{
	`ALTER TABLE {p}server_runs ADD COLUMN priority {int} NOT NULL DEFAULT 0`,
	`ALTER TABLE {p}server_runs ADD COLUMN filed {int} NOT NULL DEFAULT 0`,
	`CREATE INDEX heddle_server_runs_turn ON {p}server_runs (graph, owner, priority, due) WHERE ring <> 0 AND ended = 0 AND rung = 1`,
	`CREATE INDEX heddle_server_runs_unfiled ON {p}server_runs (id) WHERE filed = 0`,
	`CREATE INDEX heddle_server_runs_by_time ON {p}server_runs (created) WHERE filed = 1`,
	`CREATE INDEX heddle_server_runs_by_owner ON {p}server_runs (owner, created) WHERE filed = 1`,
	`CREATE INDEX heddle_server_runs_by_graph ON {p}server_runs (graph, created) WHERE filed = 1`,
	`CREATE INDEX heddle_server_runs_by_status ON {p}server_runs (status, created) WHERE filed = 1`,
	`CREATE TABLE {p}server_run_labels (
		run  {text} NOT NULL {of server_runs},
		hash {int} NOT NULL
	)`,
	`CREATE INDEX heddle_server_run_labels_run ON {p}server_run_labels (run)`,
	`CREATE INDEX heddle_server_run_labels_hash ON {p}server_run_labels (hash, run)`,
}

const sqliteRunCascade = `CREATE TRIGGER {p}server_run_cascade AFTER DELETE ON {p}server_runs WHEN old.filed = 1 BEGIN
	DELETE FROM {p}server_run_labels WHERE run = old.id;
END`

// SQLite returns the server's tables for that database.
func SQLite() schema.Component {
	steps := [][]string{
		append(slices.Clone(firstVersion), sqliteCascade),
		secondVersion,
		append(slices.Clone(thirdVersion), sqliteRunCascade),
	}
	return fill(steps, "{text}", "TEXT", "{int}", "INTEGER", "{blob}", "BLOB", "{of threads}", "", "{of server_threads}", "", "{of server_runs}", "")
}

// Postgres returns the server's tables for that database, with the functions that apply a commit's change to them.
func Postgres(functions ...string) schema.Component {
	steps := [][]string{
		firstVersion,
		slices.Concat(secondVersion, postgresCascade, functions),
		thirdVersion,
	}
	return fill(steps, "{text}", `text COLLATE "C"`, "{int}", "bigint", "{blob}", "bytea",
		"{of threads}", "REFERENCES {p}threads (id) ON DELETE CASCADE",
		"{of server_threads}", "REFERENCES {p}server_threads (id) ON DELETE CASCADE",
		"{of server_runs}", "REFERENCES {p}server_runs (id) ON DELETE CASCADE")
}

// fill replaces the placeholders in steps by a database's own words, which are given as pairs.
func fill(steps [][]string, words ...string) schema.Component {
	openHash := strconv.FormatInt(sqlsaver.LabelHash(track.CancelOpenLabel, "true"), 10)
	replacer := strings.NewReplacer(append(words, "{open hash}", openHash)...)
	c := schema.Component{Name: track.Component, Steps: make([][]string, len(steps))}
	for i, step := range steps {
		for _, statement := range step {
			c.Steps[i] = append(c.Steps[i], replacer.Replace(statement))
		}
	}
	return c
}
