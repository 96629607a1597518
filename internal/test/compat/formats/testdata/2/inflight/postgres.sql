SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public.heddle_commit(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], graphs text[], phases text[], owners text[], dues bigint[], createds bigint[], updateds bigint[], drop_ends integer[], froms bytea[], tos bytea[], put_ends integer[], keys bytea[], datas bytea[], label_ends integer[], names text[], hashes bigint[], vals text[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
	absent CONSTANT bytea := decode('00000000000000000000000000000000', 'hex');
	clock CONSTANT bigint := (extract(epoch FROM statement_timestamp()) * 1000000)::bigint;
	conflicts int[] := '{}';
	target bigint;
BEGIN
	FOR i IN 1 .. cardinality(ids) LOOP
		IF ifs[i] = nexts[i] THEN
			target := NULL;
		ELSIF ifs[i] = absent THEN
			INSERT INTO "public".heddle_threads (id, rev, seq, graph, phase, owner, due, created, updated)
			VALUES (ids[i], nexts[i], seqs[i], coalesce(graphs[i], ''), coalesce(phases[i], ''), coalesce(owners[i], ''),
				clock + dues[i], coalesce(createds[i], clock), coalesce(updateds[i], clock))
			ON CONFLICT (id) DO NOTHING RETURNING ref INTO target;
		ELSIF nexts[i] = absent THEN
			DELETE FROM "public".heddle_threads WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
			IF FOUND THEN
				DELETE FROM "public".heddle_records WHERE thread = target;
				DELETE FROM "public".heddle_labels WHERE thread = target;
				CONTINUE;
			END IF;
		ELSIF graphs[i] IS NULL THEN
			UPDATE "public".heddle_threads SET rev = nexts[i], seq = seqs[i]
			WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
		ELSE
			UPDATE "public".heddle_threads SET rev = nexts[i], seq = seqs[i], graph = graphs[i], phase = phases[i], owner = owners[i],
				due = clock + dues[i], updated = coalesce(updateds[i], clock)
			WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
		END IF;
		IF target IS NULL THEN
			-- A new statement, so it sees the commit that the one above waited for.
			IF coalesce((SELECT rev FROM "public".heddle_threads WHERE id = ids[i]), absent) <> nexts[i] THEN
				conflicts := conflicts || i;
			END IF;
			CONTINUE;
		END IF;
		FOR j IN coalesce(drop_ends[i-1], 0) + 1 .. drop_ends[i] LOOP
			DELETE FROM "public".heddle_records WHERE thread = target AND pos BETWEEN froms[j] AND tos[j];
		END LOOP;
		INSERT INTO "public".heddle_records (thread, pos, data)
		SELECT target, keys[j], datas[j] FROM (SELECT generate_series(coalesce(put_ends[i-1], 0) + 1, put_ends[i])) puts (j)
		ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
		IF label_ends[i] > coalesce(label_ends[i-1], 0) THEN
			PERFORM "public".heddle_merge_labels(target, names, hashes, vals, coalesce(label_ends[i-1], 0) + 1, label_ends[i]);
		END IF;
	END LOOP;
	RETURN conflicts;
END $$;
CREATE FUNCTION public.heddle_get(ids text[]) RETURNS TABLE(id text, rev bytea, seq bigint, graph text, phase text, owner text, due_in bigint, created bigint, updated bigint, holder bigint, name text, value text)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
	RETURN QUERY SELECT t.id, t.rev, t.seq, t.graph, t.phase, t.owner, t.due - (extract(epoch FROM statement_timestamp()) * 1000000)::bigint,
		t.created, t.updated, NULL::bigint, l.name, l.value
	FROM "public".heddle_threads t LEFT JOIN LATERAL (SELECT * FROM "public".heddle_labels WHERE thread = t.ref OFFSET 0) l ON true
	WHERE t.id = ANY(ids);
END $$;
CREATE FUNCTION public.heddle_label(thread_id text, names text[], hashes bigint[], vals text[]) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
	target bigint;
BEGIN
	UPDATE "public".heddle_threads SET updated = (extract(epoch FROM statement_timestamp()) * 1000000)::bigint WHERE id = thread_id RETURNING ref INTO target;
	IF NOT FOUND THEN
		RETURN false;
	END IF;
	PERFORM "public".heddle_merge_labels(target, names, hashes, vals, 1, coalesce(cardinality(names), 0));
	RETURN true;
END $$;
CREATE FUNCTION public.heddle_merge_labels(target bigint, names text[], hashes bigint[], vals text[], first integer, last integer) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
	FOR j IN first .. last LOOP
		IF vals[j] = '' THEN
			DELETE FROM "public".heddle_labels WHERE thread = target AND name = names[j];
		ELSE
			INSERT INTO "public".heddle_labels (thread, name, hash, value) VALUES (target, names[j], hashes[j], vals[j])
			ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value;
		END IF;
	END LOOP;
END $$;
CREATE FUNCTION public.heddle_read(thread_id text, low bytea, high bytea, most bigint, descending boolean) RETURNS TABLE(pos bytea, data bytea)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
	target CONSTANT bigint := (SELECT ref FROM "public".heddle_threads WHERE id = thread_id);
BEGIN
	IF descending THEN
		RETURN QUERY SELECT r.pos, r.data FROM "public".heddle_records r
		WHERE thread = target AND r.pos BETWEEN low AND high ORDER BY r.pos DESC LIMIT most;
	ELSE
		RETURN QUERY SELECT r.pos, r.data FROM "public".heddle_records r
		WHERE thread = target AND r.pos BETWEEN low AND high ORDER BY r.pos LIMIT most;
	END IF;
END $$;
CREATE FUNCTION public.heddle_server_cascade() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$ BEGIN
		DELETE FROM "public".heddle_server_runs WHERE thread = old.id;
		DELETE FROM "public".heddle_server_events WHERE thread = old.id;
		RETURN NULL;
	END $$;
CREATE FUNCTION public.heddle_server_commit(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], graphs text[], phases text[], owners text[], dues bigint[], createds bigint[], updateds bigint[], drop_ends integer[], froms bytea[], tos bytea[], put_ends integer[], keys bytea[], datas bytea[], label_ends integer[], names text[], hashes bigint[], vals text[], clock bigint, runs text[], run_owners text[], spares boolean[], replaces boolean[], starts boolean[], removes boolean[], requests bytea[], run_graphs text[], aheads bigint[], run_createds bigint[], expiries bigint[], oweds boolean[], events bytea[], spans bigint[], statuses text[], failures bytea[], at_rests boolean[], finals boolean[], OUT conflicts integer[], OUT rollbacks integer[], OUT marked integer[], OUT numbered integer[], OUT last_ids bigint[]) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
DECLARE
	absent CONSTANT bytea := decode('00000000000000000000000000000000', 'hex');
	db_clock CONSTANT bigint := (extract(epoch FROM statement_timestamp()) * 1000000)::bigint;
	refs bigint[];
	revs bytea[];
	places tid[];
	cancels boolean[];
	passed int[];
	kept int[] := '{}';
	k int;
	target bigint;
BEGIN
	SELECT array_agg(t.ref ORDER BY i), array_agg(coalesce(t.rev, absent) ORDER BY i), array_agg(t.ctid ORDER BY i) INTO refs, revs, places
	FROM generate_subscripts(ids, 1) i LEFT JOIN LATERAL (SELECT ref, rev, ctid FROM "public".heddle_threads WHERE id = ids[i] FOR NO KEY UPDATE) t ON true;
	SELECT array_agg(i ORDER BY i) FILTER (WHERE verdict = 'pass'), array_agg(i) FILTER (WHERE verdict = 'conflict'),
		array_agg(i) FILTER (WHERE verdict = 'rollback'), array_agg(cancel ORDER BY i)
	INTO passed, conflicts, rollbacks, cancels
	FROM (
		SELECT i, cancel, CASE
			WHEN revs[i] = nexts[i] THEN 'resent'
			WHEN revs[i] <> ifs[i] THEN 'conflict'
			WHEN spares[i] AND EXISTS (SELECT FROM "public".heddle_server_runs WHERE thread = ids[i] AND (ended = 0 OR owed = 1 AND ended > clock - 86400000000) OFFSET 0) THEN 'conflict'
			WHEN requests[i] IS NOT NULL AND EXISTS (SELECT FROM "public".heddle_server_runs WHERE thread = ids[i] AND ended = 0 AND due <= aheads[i] OFFSET 0) THEN 'conflict'
			WHEN requests[i] IS NULL AND starts[i] AND (SELECT id = runs[i] AND status = 'pending' FROM "public".heddle_server_runs WHERE thread = ids[i] AND ended = 0 ORDER BY started = 0, due, id LIMIT 1) IS NOT TRUE THEN 'conflict'
			WHEN cancel AND NOT removes[i] AND NOT finals[i] THEN 'rollback'
			ELSE 'pass' END AS verdict
		FROM (
			SELECT i, CASE WHEN statuses[i] IS NOT NULL THEN
				(SELECT bool_or(name = 'heddle.cancel.rollback') FROM "public".heddle_labels WHERE thread = refs[i] AND name >= 'heddle.cancel' AND name < 'heddle.cancel/') END AS cancel
			FROM generate_subscripts(ids, 1) i OFFSET 0
		) asked OFFSET 0
	) sorted;
	FOREACH k IN ARRAY coalesce(passed, '{}') LOOP
		IF nexts[k] = absent THEN
			DELETE FROM "public".heddle_threads WHERE id = ids[k];
			DELETE FROM "public".heddle_records WHERE thread = refs[k];
			DELETE FROM "public".heddle_labels WHERE thread = refs[k];
			CONTINUE;
		ELSIF ifs[k] = absent THEN
			INSERT INTO "public".heddle_threads (id, rev, seq, graph, phase, owner, due, created, updated)
			VALUES (ids[k], nexts[k], seqs[k], coalesce(graphs[k], ''), coalesce(phases[k], ''), coalesce(owners[k], ''),
				db_clock + dues[k], coalesce(createds[k], db_clock), coalesce(updateds[k], db_clock))
			ON CONFLICT (id) DO NOTHING RETURNING ref INTO target;
			IF NOT FOUND THEN
				IF (SELECT rev FROM "public".heddle_threads WHERE id = ids[k]) IS DISTINCT FROM nexts[k] THEN
					conflicts := conflicts || k;
				END IF;
				CONTINUE;
			END IF;
			refs[k] := target;
		END IF;
		kept := kept || k;
		FOR j IN coalesce(drop_ends[k-1], 0) + 1 .. drop_ends[k] LOOP
			DELETE FROM "public".heddle_records WHERE thread = refs[k] AND pos BETWEEN froms[j] AND tos[j];
		END LOOP;
		FOR j IN coalesce(label_ends[k-1], 0) + 1 .. label_ends[k] LOOP
			IF vals[j] = '' THEN
				DELETE FROM "public".heddle_labels WHERE thread = refs[k] AND name = names[j];
			END IF;
		END LOOP;
	END LOOP;
	WITH moved AS (
		UPDATE "public".heddle_threads t SET rev = nexts[i], seq = seqs[i],
			graph = coalesce(graphs[i], graph), phase = coalesce(phases[i], phase), owner = coalesce(owners[i], owner),
			due = CASE WHEN graphs[i] IS NULL THEN due ELSE db_clock + dues[i] END,
			updated = CASE WHEN graphs[i] IS NULL THEN updated ELSE coalesce(updateds[i], db_clock) END
		FROM (SELECT i, places[i] AS place FROM unnest(kept) i OFFSET 0) c WHERE t.ctid = c.place
	)
	INSERT INTO "public".heddle_records (thread, pos, data)
	SELECT refs[i], keys[j], datas[j] FROM (SELECT i, generate_series(coalesce(put_ends[i-1], 0) + 1, put_ends[i]) j FROM unnest(kept) i) puts
	ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
	IF cardinality(names) > 0 THEN
		INSERT INTO "public".heddle_labels (thread, name, hash, value)
		SELECT refs[i], names[j], hashes[j], vals[j]
		FROM (SELECT i, generate_series(coalesce(label_ends[i-1], 0) + 1, label_ends[i]) j FROM unnest(kept) i) sets WHERE vals[j] <> ''
		ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value;
	END IF;
	FOREACH k IN ARRAY kept LOOP
		IF replaces[k] OR removes[k] THEN
			UPDATE "public".heddle_server_threads SET cancelled_seq = -1 WHERE id = ids[k] AND (replaces[k] OR cancelled_seq > seqs[k]);
		END IF;
		IF removes[k] THEN
			DELETE FROM "public".heddle_server_events WHERE thread = ids[k] AND run = runs[k];
			DELETE FROM "public".heddle_server_runs WHERE id = runs[k] AND thread = ids[k];
		END IF;
	END LOOP;
	WITH started AS (
		INSERT INTO "public".heddle_server_threads AS s (id, seq, run, cancelled_seq, temporary, expires)
		SELECT ids[i], spans[i], CASE WHEN statuses[i] IS NULL THEN runs[i] ELSE '' END, CASE WHEN at_rests[i] THEN seqs[i] ELSE -1 END,
			(coalesce(expiries[i], 0) <> 0)::int, coalesce(expiries[i], 0)
		FROM unnest(kept) i WHERE starts[i]
		ON CONFLICT (id) DO UPDATE SET seq = s.seq + excluded.seq, run = excluded.run, cancelled_seq = greatest(s.cancelled_seq, excluded.cancelled_seq)
		RETURNING array_position(ids, id) AS i, seq
	), went_on AS (
		UPDATE "public".heddle_server_threads s SET seq = seq + spans[i], run = CASE WHEN statuses[i] IS NULL THEN run ELSE '' END,
			cancelled_seq = CASE WHEN at_rests[i] THEN seqs[i] ELSE cancelled_seq END
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_server_threads WHERE id = ids[i]) AS place FROM unnest(kept) i WHERE NOT starts[i] AND runs[i] <> '' OFFSET 0) c
		WHERE s.ctid = c.place AND s.run = runs[i] RETURNING i, seq
	), counted AS (
		SELECT * FROM started UNION ALL SELECT * FROM went_on
	), put AS (
		INSERT INTO "public".heddle_server_events (thread, last_seq, first_seq, run, owner, format, ended, data)
		SELECT ids[i], seq, seq - spans[i] + 1, runs[i], run_owners[i], 2, CASE WHEN statuses[i] IS NULL THEN 0 ELSE clock END, events[i] FROM counted
	)
	SELECT array_agg(i), array_agg(seq) INTO numbered, last_ids FROM counted;
	IF cardinality(requests) > 0 THEN
		INSERT INTO "public".heddle_server_runs (id, thread, owner, graph, status, first_seq, last_seq, created, updated, due, started, ended, owed, data)
		SELECT runs[i], ids[i], run_owners[i], run_graphs[i], 'running', last_id - spans[i], 0, run_createds[i], clock, run_createds[i], clock, 0, oweds[i]::int, requests[i]
		FROM unnest(numbered, last_ids) c (i, last_id) WHERE requests[i] IS NOT NULL;
	END IF;
	FOR n IN 1 .. coalesce(cardinality(numbered), 0) LOOP
		k := numbered[n];
		IF starts[k] AND requests[k] IS NULL THEN
			UPDATE "public".heddle_server_runs SET status = 'running', ring = 0, updated = clock,
				first_seq = CASE WHEN started = 0 THEN last_ids[n] - spans[k] ELSE first_seq END, started = CASE WHEN started = 0 THEN clock ELSE started END
			WHERE id = runs[k];
		END IF;
		IF cancels[k] IS NOT NULL THEN
			DELETE FROM "public".heddle_labels WHERE thread = refs[k] AND name >= 'heddle.cancel' AND name < 'heddle.cancel/';
		END IF;
	END LOOP;
	IF cardinality(statuses) > 0 THEN
		WITH ending AS (
			SELECT i, last_id, (SELECT id FROM "public".heddle_server_runs WHERE thread = ids[i] AND ended = 0 AND id <> runs[i] ORDER BY started = 0, due, id LIMIT 1) AS next_run
			FROM unnest(numbered, last_ids) c (i, last_id) WHERE statuses[i] IS NOT NULL
		), finished AS (
			UPDATE "public".heddle_server_runs SET status = statuses[i], failure = failures[i], last_seq = last_id, updated = clock, ended = clock, ring = owed * clock, rung = 0
			FROM ending WHERE id = ANY(ARRAY(SELECT runs[i] FROM ending)) AND id || '' = runs[i] RETURNING i, owed
		), next AS (
			UPDATE "public".heddle_server_runs SET ring = due, rung = 0 WHERE id = ANY(ARRAY(SELECT next_run FROM ending)) RETURNING array_position(ids, thread) AS i
		)
		SELECT array_agg(i) INTO marked FROM (SELECT i FROM finished WHERE owed = 1 UNION ALL SELECT i FROM next) m;
	END IF;
END $$;
CREATE FUNCTION public.heddle_server_steps(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], keys bytea[], datas bytea[], runs text[], run_owners text[], events bytea[], spans bigint[], OUT applied integer[], OUT numbered integer[], OUT last_ids bigint[]) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
BEGIN
	WITH moved AS (
		UPDATE "public".heddle_threads t SET rev = nexts[c.i], seq = seqs[c.i]
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_threads WHERE id = ids[i]) AS place FROM generate_subscripts(ids, 1) i OFFSET 0) c
		WHERE t.ctid = c.place AND t.rev = ifs[c.i] RETURNING t.ref, c.i
	), put AS (
		INSERT INTO "public".heddle_records (thread, pos, data) SELECT ref, keys[i], datas[i] FROM moved WHERE keys[i] IS NOT NULL
		ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data
	)
	SELECT array_agg(i) INTO applied FROM moved;
	WITH counted AS (
		UPDATE "public".heddle_server_threads s SET seq = s.seq + spans[c.i]
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_server_threads WHERE id = ids[i]) AS place FROM unnest(applied) i OFFSET 0) c
		WHERE s.ctid = c.place AND s.run = runs[c.i] RETURNING s.seq, c.i
	), put AS (
		INSERT INTO "public".heddle_server_events (thread, last_seq, first_seq, run, owner, format, ended, data)
		SELECT ids[i], seq, seq - spans[i] + 1, runs[i], run_owners[i], 2, 0, events[i] FROM counted
	)
	SELECT array_agg(i), array_agg(seq) INTO numbered, last_ids FROM counted;
END $$;
CREATE FUNCTION public.heddle_step(thread_id text, if_rev bytea, next_rev bytea, next_seq bigint, new_pos bytea, new_data bytea) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
	WITH moved AS (UPDATE "public".heddle_threads SET rev = next_rev, seq = next_seq WHERE id = thread_id AND rev = if_rev RETURNING ref)
	INSERT INTO "public".heddle_records (thread, pos, data) SELECT ref, new_pos, new_data FROM moved
	ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
	RETURN FOUND;
END $$;
CREATE FUNCTION public.heddle_steps(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], keys bytea[], datas bytea[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
DECLARE
	applied int[];
BEGIN
	WITH moved AS (
		UPDATE "public".heddle_threads t SET rev = nexts[c.i], seq = seqs[c.i]
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_threads WHERE id = ids[i]) AS place FROM generate_subscripts(ids, 1) i OFFSET 0) c
		WHERE t.ctid = c.place AND t.rev = ifs[c.i] RETURNING t.ref, c.i
	), put AS (
		INSERT INTO "public".heddle_records (thread, pos, data) SELECT ref, keys[i], datas[i] FROM moved
	)
	SELECT array_agg(i) INTO applied FROM moved;
	RETURN applied;
END $$;
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.heddle_items (
    ttl bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    expires bigint,
    indexed_dims integer,
    path bytea NOT NULL,
    rev bytea NOT NULL,
    data bytea NOT NULL,
    vectors bytea
);
ALTER TABLE ONLY public.heddle_items ALTER COLUMN vectors SET STORAGE EXTERNAL;
CREATE TABLE public.heddle_labels (
    thread bigint NOT NULL,
    hash bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.heddle_records (
    thread bigint NOT NULL,
    pos bytea NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.heddle_records ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.heddle_server_assistants (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    shared bigint NOT NULL,
    graph text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL
);
CREATE TABLE public.heddle_server_crons (
    id text NOT NULL COLLATE pg_catalog."C",
    thread text COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    assistant text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    next bigint NOT NULL,
    until bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.heddle_server_events (
    thread text NOT NULL COLLATE pg_catalog."C",
    last_seq bigint NOT NULL,
    first_seq bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL,
    format bigint DEFAULT 1 NOT NULL,
    ended bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.heddle_server_run_labels (
    run text NOT NULL COLLATE pg_catalog."C",
    hash bigint NOT NULL
);
CREATE TABLE public.heddle_server_runs (
    id text NOT NULL COLLATE pg_catalog."C",
    thread text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    graph text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    due bigint NOT NULL,
    started bigint NOT NULL,
    ended bigint NOT NULL,
    owed bigint DEFAULT 0 NOT NULL,
    data bytea NOT NULL,
    ring bigint DEFAULT 0 NOT NULL,
    rung bigint DEFAULT 0 NOT NULL,
    failure bytea,
    priority bigint DEFAULT 0 NOT NULL,
    filed bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.heddle_server_threads (
    id text NOT NULL COLLATE pg_catalog."C",
    seq bigint DEFAULT 0 NOT NULL,
    cancelled_seq bigint DEFAULT '-1'::integer NOT NULL,
    temporary bigint DEFAULT 0 NOT NULL,
    expires bigint DEFAULT 0 NOT NULL,
    run text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.heddle_server_versions (
    assistant text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.heddle_threads (
    ref bigint NOT NULL,
    seq bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    due bigint,
    rev bytea NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    graph text NOT NULL COLLATE pg_catalog."C",
    phase text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='80');
ALTER TABLE public.heddle_threads ALTER COLUMN ref ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.heddle_threads_ref_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.heddle_versions (
    component text NOT NULL,
    version integer NOT NULL
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint CONSTRAINT river_migration_version_not_null1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT river_migration_created_at_not_null1 NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.heddle_items VALUES (0, 1798695394972380, 1798695394972380, NULL, NULL, '\x616e6e0070726f66696c6500006d65', '\x32d2354011336fbb81e758dd68903cb0', '\x02af8cdc71964bc70cb31383cbc010d8f7f7aa6e1e9977ad2675b2867c41e243ec638b07ad8a10f65b61384f3da8c3c709b0', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798695394989293, 1798695394989293, NULL, NULL, '\x626f620070726f66696c6500006d65', '\xa402b656270e5e1d3673b68ce08df064', '\x02af8cdc71e63039b043cbf664829b33be8c9dccfc91c18254bd9dd9bc4042d8b89e9ef2854a07ac05679c21297ee7a4fea1', NULL);
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (1, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (1, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (2, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (2, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (3, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (3, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (3, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (4, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (4, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (4, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (5, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (5, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (5, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (6, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (6, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (6, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (6, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (7, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (7, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (7, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (7, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (8, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (8, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (8, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (9, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (9, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (9, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (10, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (10, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (10, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (11, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (11, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (11, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (12, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (13, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (13, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (13, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (14, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (14, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (14, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (15, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (15, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (15, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (16, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 7248957658538986989, 'heddle.cancel.run', '"01a2ca99-9f47-751f-ace4-85191f0928e9"');
INSERT INTO public.heddle_labels VALUES (2, -42061982054409578, 'heddle.canceller', '{"run":"01a2ca99-9f47-751f-ace4-85191f0928e9","subject":"ann"}');
INSERT INTO public.heddle_labels VALUES (2, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (2, 6011843547882051838, 'heddle.cancel', '"23984690-ca2d-45bc-a2ce-b21cba87f38a"');
INSERT INTO public.heddle_labels VALUES (1, 6525199674035941873, 'heddle.cancel.run', '"01a2ca99-9f0c-7063-b198-d191de868469"');
INSERT INTO public.heddle_labels VALUES (1, -9016406969636198561, 'heddle.canceller', '{"run":"01a2ca99-9f0c-7063-b198-d191de868469","subject":"ann"}');
INSERT INTO public.heddle_labels VALUES (1, 7928825818396973404, 'heddle.cancel.rollback', 'true');
INSERT INTO public.heddle_labels VALUES (1, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (1, 6011843547882051838, 'heddle.cancel', '"23984690-ca2d-45bc-a2ce-b21cba87f38a"');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x020200018d306630af8cdc71f263148db2fdb163e7d874ce4cfcd4c47254d89460667b5d884a0c64c45ab38cff15389e426b0d1e8af08f485e18a6798f216dfde03a792ecf73c32f32a870b4e87a9fe2126bd2d3b73296a52b2e32c72d1cba8fe84abbab32b30046ffbdc310eb55096bbceea4208a23a21801fb83e32d152ad8110c41778e3c6ac0f25f890109e7218398cfbc39177df0a5daa9ea4a4fac3583c10b0b0577309561b8c67949882f297bb67c6fdf74bd034422a379b7ecfd1875435b00731c1326cb77748daa36a9ae4326f679b680b0458cf203deff6e3c54ec2190cb4083439b387fdb27fc84bb5df83aad69ab190af2e6741d7bed73b02f94ad58153bfc48783ab39ef7f9bf6908115784f26c3173827c4db03a7ad6bf12b863449076440fa92d6f78585dcbf88fc5b698b33bf15e11bab25fd84206a34fae44c462a5c1805fe2607156ba66b666e500632a26c5e87ff14709a009c994fcf0583a8ecc8e1bd4df07cc857380f8991f51a1f0976b1f6cdc38b1b7ea90a78cf0a86cd818');
INSERT INTO public.heddle_records VALUES (1, '\x022ce38f620fb47bb4552d686efa55d5', '\x010200016594047eaf8cdc71193b0222746b37fa3f9505385615c6f280e49707e656764ddbafdba368f9ff');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x010200013465e9ffaf8cdc7177dfed314d8a229f3ad51732740fc0012b055f50360a6198445710a707950a7e65bcb57224b02a66cca6ef98fa2a52fa602566813e8c9fe5b2de54fa617d78d1c64e9aef1471a994b4d43e6228ab75da21106268ae948e10591807255f59a7f3682022a9f7e140d21f2cb864906c95997b1edd9f2a3b5fe8');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x01020001a74357b8af8cdc71a76f4bf28424450dbecb2b5ebe1314b6bcf634133ede4de3ea929f27d8880f90003293b53afa4d42658326978298a196bd9b8875de05cfdac170b8aead07b00b641ba5b0dd35c44f4be64a596fae5f720a43c50073fba41a964ccc5767d5bf023cf197f163321cbd618f350652587f56044ac7ffb71600c4e0d25a7c2a346a8278f6c9ac79d7c32e0154ddd79f8fa132247b4678bd4dc38471c147');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x01020001e8af9445af8cdc71b3f7f087b858d0e9dfd1f4cc57692cd863c5937632e71463fb5e359dd15167a79cebb687f75323cf79a1122ac301debc70ceead1022cade5cdab16d08116d24b11fea98c8a9cbd52568f93e69af24f8f1b3bbb348f0d7bb3a8af31a9a3f2f36e9b062ecc72fa541050fb51fcca3bf8ec58a12902e21123a4fa8ad4acb788e3d0c8710c0d7cfc3a5d556114bae4058a173c46eb320341be944677d03015473e15c66c15e45fbb2b008c2cf754e5124be4eee30d3720478ead9f245c29fbf23cf9a6535de86a7112b48d8422072c5fede85ca426b730490dbe2a37fad1a9b009e813b1a6378b8fc7b4b715f7c147fb80f5f7b479a6e990cb1b8d24e6bc6870792d0ce97dd5b04bc5f2e00c74f7c7e2e333c4922d188607fa77a233ab3befea91e490a1672198b0cc4a41ea');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80400f305', '\x01020001bd76fd4baf8cdc716a9304e49c904b0336b53d7776495eed3713da9cf6b4027b80fc0e186b0c914a6cc1c5dbbfb0ceb702a5ecd582573c33b60db89a827588b1185905d37fadc8a7b36e39d3695101f9731b306321');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb06', '\x01020001ff5539bdaf8cdc7135b9c70c5e75629c51e90ddf9d48015e2aa6dd68229f926deaf9600ebaf906f83f4fe2b893a3be86d751ba77ae774869e07bc421f5348d1b16e8eb167f796ad5b923210e3b66976056df674a474e4042d2fa40e47b7f7f8f5ddad22fe85c76647c59a3a0e135a2dc461ac96a46732c597873be4f6a3bf4fa15f78cd1b07a');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb07', '\x010200016ee15da3af8cdc711f877b75229a0d53a79600006c9ae018caae2ac1add83b2deaa96f1619927b35eef4e961af7cd8f82dffcce8e8690ea326d9e9497e6d99c55dcfb308b33c797f69f25afe39dd2e661361dbee0823b34f618f31d967951f3e0ed3f4a74fad18d4755289ad2830b950a4581a326149e4d58aac946c04');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb08', '\x0202000167e2f04daf8cdc71abf5afeda74fd2bb6c552693a1e2dd3cfcebd8be063997c207155f22e70acbae1dd4e98462d9edc595041a3f8e5806051cfa0f7a1aae0d9c6c629b47022fc87ac8929ab816e6c0c8dbe3dc3b6d3a538652090b52c5002c042531b32130c66ccb97ff8ae4eb306e9c5f44adf439625711199e37b2494058caffe3c4cbdf7a14f78e8d9dac3a505c2c41103beafa3c8f3ef8008c1785f712edc990aa74ca71979d2e0ac1eaac497522e3291965eccdf231ac98be82300a67c2e5edc2cc2dab43bcc0145f1c9f525f267fd4426f325be2dbeb9da2be9f7b6866ebeb1928a296cf03c62ba510d758e6aa562f151401e26b1ae68cede2e6078f42a0a6475e8d70701c021118be5c8728de248611fbcbe0464c9a5ee4189047637db6d6707b879290eb238eff0634d5d63c729794865a2368f1727b47a1580b332a4ad6c977505819b17697d67abea711bf3e2c81c3e2e23123f0f018f744f2b2941ab5e27ef49ea0d6ac3c0bead9ca85481d5e498b287bc86882b2b35437b1b629');
INSERT INTO public.heddle_records VALUES (1, '\x021d43c8abfbda4c41a9c3eaa7749365', '\x0102000113f0c3d0af8cdc716e189242ddb88aab40942237f5fe29922cc96f52e79c2e7d75d2e7ecf54aff');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb09', '\x010200010c000d6faf8cdc712444f6b02f5cde5174eb59f7f30f5fa2d6719c2d6ac0fd7fd2704b8872e3a447a9f399b99189ee7688ca9e30189766244569e34f488a85a0f202091ea6621818bbbd486080538af40bea47321d7761ddd4d9b5bcf8b9807cdd');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0a', '\x01020001ca11ee14af8cdc7161b4b8b7b142d5bfc8743c048fce292b8de5db0e076aa1054d486900783ec2fc29b43535094ea6d229d9ed444c8c0d54fa2ee62e9e542ef15f1cc33708a93388201e0e8f609ff30b97ea6605257218a70beca94a11e898c048f9ae5c2f85013d4c9ed7bec57f6a2127a0225ffbfc37e660c924f7138b8aca1763d41ca32384a10c429e281ecc0136f70c708ee3aef47707cf728b9acec28a9a');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0b', '\x010200013f0429c1af8cdc712beb0f61b4e568d7634a0fb5ee13f1638e525fad9a38571292c47e150f61a014982f5ad64970691f2ef150b89c40ab77e0633fa0cd26f667727e4250fc12c056601f24f6ee9b94a7ff1af92cbd7a3ada92c384d3dc00f941250ee046ad357745dddaf6245f5dd6457eed53483372ed9acb45610e61d25ba89a899f862082db972f00196d4a621067c43d433b717f8709f096da68070458572e3859c3f733be348125394c46f58f68d2e408e32b9d5adfc72d3ef958c7ed447fb3c6d445a82bfbf071f470299da642e9f8aec0e6d5052871a70fb685162ca8a373e969c86d88ecd93a1620ec8e46b433df0ef5edc36d4d26b71023da7dde39b341ac44cfe0f938eb8c375d0ad1e17ec7f3308732246f38');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80b00f30c', '\x010200015f35ef2caf8cdc71bb469c51f4bc1c8c2f96370a12f6e899ab31724a811086b1d309b03a887a5ad9859e9a3523e73be93b402be302919b716e4a7ae2cee642c94bcf8db2bb76c0688520a9145f9ed5ecc100c0dc10');
INSERT INTO public.heddle_records VALUES (2, '\x0100eb01', '\x0202000155e107feaf8cdc713f71e9214d5ce27074db7da6bd270dff6e58c8adef61fd5d2d733fe8b71e31ed9ed8f2b78b735e21a59d821ed92b25ed1fdecc8925f852062c2c33a7369287414e1f0d415c2ff3d0f5563175d0da794ed3c4c338fac5c034fe386854ef77cef18b29caae72fef85db138154ec7ee1da716842428f8cceae3d9e7247abc3c352ecc72b9c03916d677a2c1402424e90349959d66acb959eb77c1a238ae15d996fd862d53c567678b369ef5c8cca345746ec06d75c3028e5cf956083167f59712aeaff12825071f3742592c251f0962be34e1f54d1db9d5d3ca86e21670a8b76fffcd6a4001aa285549592b738c7a2b1bebfec83a5f9e3c28b0dfc7224a8ee697087738d7d2b0a1d16ca562ab9a7867ca6181e7aa1f87770ac83739a6fed8ac2e606a8f33b18a26b1b03781ef7763497303966b39129b94abbf5dd7ca698a111097148913df25d9f41877f63d293a899a0f8d5b9e8b093e813387e71b716b0b9ec7025e867be73f7f90520c56bf24b9cb42297a85ad5785b61b');
INSERT INTO public.heddle_records VALUES (2, '\x02db80da50513db662d2d52868ae1868', '\x01020001237ad7b9af8cdc710b3edbe3485bb0427ae11c552d278f7945dfc047ae6bf398e56a324cfa761d');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb02', '\x0102000180ccc7e2af8cdc715034f30a113071e9054d5a4c2cb76dbe141bf261609f9d2683e1badcf2fe1d1eeae8b50aa74d58f075210949aa5aa2ca272305c7c000d3db641515b62a9990ca7a67e27d9a5eb45172518eb983a4b1c23b39058c6c394991a6ada453ca0ff7692a3805a624f465f8f930bb2013a17d74d78547e469957403');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb03', '\x010200011c0a8aa9af8cdc7197983e3d4398cf7a0705aed9233b9f0495ab5b4c6e3f36ec3e1c350a42b6d604d601b01ce1f25728e70bb6a9b01c8bb5a30e649c1b23cdf61a3afcb5a3451d7612a7a029a60c157d2c0d90f6a12ef6cf164d90b4cee30b23216db072751e48c3ff5db69a3699e29bc1e45e044e8858836c9a0d11b05618e30ca95f5024445255976d32efa625cb72b3c319f9bccfcee3f76121e300');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb04', '\x0102000135dfc28eaf8cdc71bfe165bc541cd0aa1835584dc8370261de97d2ef9f8a370b7b2e301d25892b0ae69fde5da14b3caf306b99c2c088cb27ba803c046939020e77bacae06f439ecda065e5dda4a724ec5172837ecb5402180c5f13b728d7f787aefa4ccc605afc0fa1876f22a25d204bb16171df026c6c4d51437e333bb6dd3c7331b072fa1ab3e80574a3e897beb7a08727b3ec7e99deefa23a0affcc3fd4265bc9ef519b878b44a9ff7ff6a4e20d52a5619cb241cec99270aed1e80eb33372f714fced7f2cf259b52d419e4af9511f8de0e9f67d197ce41a0e08a023fd451ea7f597c10a5519530b867ec60c2ebf9f09897515b887796a21dcd0683fbac169cfa2c16d6938e5029882362505b78eca3571d9f91ac00ab2132119e1a2cc7182a34e4d8806e4ea43');
INSERT INTO public.heddle_records VALUES (2, '\x0500f80400f305', '\x0102000132bb370baf8cdc7121d7def6057dead3056c5372c2e1e36f3ae98bca1ec7ddde1792d050bbc733c1718c8b316aa9427f38ca4d41787a00c3f7556bde26476093c6dfb23c9ae2a54127ad6aed00861e79059c7d28fa');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x020200013b11fcbdaf8cdc71b67c184960262907311ad3a116b02d410d3a2069c1378e66b39b08c030841cb6c74e40e33e13fab5c50d3617abf6ea7bbc4d9906417f1221f5a255be7c1f9304d7e11a9ca3fd26fe57d2a16101e355d564c653655f28bb90c7238b47414d1cfbfaa2623490f699a06783917acf0049eecf1d1da75bf49fdc39f80215586e2aea65ccd7d1a0cc33e908725db55dc7c19f09e57b67b9c67a3ccbac652d5d939cd2033012847a607e31a009043d009618f8a9d3303eda0c8fd80b2cb97f85f05f162bca6d53ffb2b710da14014000349f59fc32cf5a0ef3c77eba6c5e2d59e9d01716e48ae7d254aba98120564ac4f2eaaa19bd5d432f13c817dc3eddb919b24f0d59d07e3d4e8309300ab610e96c78744929fd551dcb19a36830a2afcb7a451432e16dfd234aaba6c0a3437f240ffbab621f968cab86f807cc7525852d68e5a3b3d6ec5c694c2a95c135de1222e30b38926ad113a57e8eed16ac07b254cbcea09c6170ebe6a4c05963ce12a61e19dbcd3ccf539c5501845ef1');
INSERT INTO public.heddle_records VALUES (3, '\x02419281e1452cc0d72cb1d947a67b5e', '\x01020001d1ade654af8cdc7190e068b7040b25307287a66f47b1c5a455bd7ebb51c2e6e6cfaeb2f9cc41a0');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x01020001df7340a5af8cdc717b45567120cb29664fdf1642beedc989b401bab372ddf52683cf03c489394041dd113ecaeb75b7463ca080f494556fdf1621cef71d9df50c03fe1e0229d8b9fec0fcd9fa80b956d8fb3f238c2b484b81c70add86e755e2da8b8edaf5a34cff50133cde5995d1a2b31115156f8b26104e0639a2ae133d93b3');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x010200019ec3f1bdaf8cdc71fd8290899edd76cbae5960460f679b776f1f6b7a6ea73866e00edf8925a6eb332e189d8a9b672fa9326a368f734367ce91d31b6b92f51268df1c398dffc90319ceb814275483f1e61254aff61e58883d8d07dec9db0dd0e729610a8ecb8a5074a68ee5c7520c13a690b9918a8f131b7bc4cf95965d5f80f50d550062e74eca4cb58ac7bc8aec716f91c17d482205912d59d3');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x01020001f0884d20af8cdc718e95ed685e82116bba4fbc6ec1d92ea530c2cbfcb37c9c65e9c7fbed2de7c97fa78501b6a24c46f491ec32110b53587ddde5e297983bbfb87622e81f4af0444ad7199c79d91a1f77ca6d26f80ac0de0adf8df88f2307dde4db4684ab8e98b671ba73cd3a1941e0ba8cde1a05c0c7d0bb08412516765388f1f362a9ad02323b3940da1a0de4ea9dc0fe839624b991febe2f9429f8673a1266a560725d1a57b94b34d1db5abf8f0c038253a70658824b83c8a6fff02d149c2910857232394fb9584b6330d27c3320a303b843da9aa2a49146d8b323ad104a9e67754acd257209d46c8aef41833d11982a19e23190f99080b35f83d4f40eb1a7ba59387637a54a4a79f30e6f71a8d45813bb41e41473ec90572de74ec032a41cc7f10276e6');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80400f305', '\x010200012f27c2c9af8cdc719759cf7d09748dc33a9372653fa748d6def2616e2f2394f48ecbf482276fe8461bb5c6a790c7865d107b9711829c870b9dc62f30e7fc33ddc01e9400f97d16def24ec04db9c8437e55cea58a19');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x0202000119af6769af8cdc717da3cbc64a0bc78c640256bcb15cad47af53fb0a83fead6ded82bd22d93738cdc53a82a2b1cfb335b7b4d31a82f6044598dfc8f30ad134d7e60f21195e84e04f25a8b1ee9dcd7fbbabfe92193469a6b85d82325954d8d77f54d8224851c3c42af7f4722ecea5287b0309189b6c8ce1724efbdbe30fd9b3e1a3c8d80aacebfe49ee83de7e56f701426b850dca50fa0f03a4af6b18b468439afc32d547e7a4d7d49a3ff8d61a3b2ac8130142513a67742046be028df96174cfc44fe7e0746817dc49f7139231506592b11fd465aaa277e482ab2716eac3435a3a58cfbc1f9b310c29368ddf24d929fa850c0afb79fd93886e9c65409897b9732a9874b9ce9ecd3a5639f511be8050b7d4f5e30dca780095d021d6484583aa4cf0b13bd4fde9438c60342fdc614d93a4a61dd9c6973e1083b8fce7d0f06d8d69908b2eac5abec98a654fc9fcd40de22d2ff556ade46ebfc6d2c48478bd826ccc5c98189a91107dbd319aff262333f17ecdff2495b0af2599c6162c38a84df476');
INSERT INTO public.heddle_records VALUES (4, '\x02be2c3c35791067977fc5bef7395246', '\x0102000110fc3e02af8cdc717311f92f760fa24d083233bc207bb1e3daa2d457143fb2610b622b64534998');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb02', '\x010200015b903044af8cdc719aeac0c4de5fabc891e54cf5f88b3a4dde0785790f48603ef8bd2cbd25e5d471a92bcabcdfb6f9af0b170877d2ba7fd2cb479af30bdc86dfd22c854f789928765cb664c6c1e551b4a25bcfe1791e433b776f6c7f786633de199c71f7e5fd75f1c847cec590c5dbfb4753cffffeb967c5efc81cbea0cf19ff');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb03', '\x010200019a31a91faf8cdc71127bda560ef18b9af10339f81c813e3f9e39d5c2d32bb88792a223d7f16a740b622717f69f3832f47916394fc3a6fb6f919591fc1c798880252f4dcf8a4eef348a3ae755aa5a073bf6a50548785969ce7e7132c8026dd59e9ff1fd25cc6ebb66bfc43167216b34d2a7456163a9f6bb22f434b48dae9c4050688b2619ddb96276366ef9c841601c2698cb45b26599f89d68534090f0390e99a4d1fb92adec2b8995');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb04', '\x010200013e05fe0eaf8cdc71742c3312ba68351c1e54a9ead799f949b206162f437818ca7c9533ed09a04d4f3bdd12a2dbb56c657289de44816a23371a6d1afcf9001486bd935c0cf1568d2d3e742b24aba61cff04a3696aff2b3df4e70fab186709b346541467131c5371fc9c3844ce6dd593fec4e294f6b4f145f6552ecc6a64cd4c12d2895dab6e76ffe2e2450a8a12814cf691d1ae27cfa4d79690015c657d17dc2d8a39f3871d2729e0790c5a1f261e6dbfde0493e5ab263b8e44d5f72705d9af21f513d54d7121b6056bfd0c0d5d0c6e747199ec4ce455e8011faf411ac9cf928b68ff5e81734ac625cf5bd48cf0776c4c417ba041d8a9a528ef185a019121242e81f79bd6f33bcf07435a04f49bfd8e87d1f0257508e37d2b4855b0c7c0a408df592b57379f6f23a2b7718f10a83dbcf7f3b65138');
INSERT INTO public.heddle_records VALUES (4, '\x0500f80400f305', '\x01020001ae446e6baf8cdc719ad01617dbfad8561a0460c4e80d1d4d0770d8def4504da79d1bf873c6ff3d0e903c94b3907b9b24440c9f9d7c51ab58fbabebb4c2b4a5e2a0ab50dee282e93410bf2d35a56b81d482200cfab1');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x020200018a901ddaaf8cdc7183e624b1d172a270668f08f70585e5198b88786dd258c1b1d9c0359da2c8fd65615f831c8e043ad3b07b32616f2d72e577bf74bd403b011a4842011b5bcfe61cf272b767e707b8c7653f3a8685a095b67cf63fd1ec1eafc52b960df12f3ba2bca886b9f715a515700c7dbd688535a8b72b50796c48da060cc1423fd5e75289cfd458e319bf6256ec96b51b661234bc3df8c18d7d283050339f23b78e1df001f7dd2cd56898610db1056ec6cb49e9b39f9f5fdffdc7d04fe1ef488657601e89255d7b1ad01d7577c47566bd21d098fc02aea42cc2c140d7f7b37532beb2c58c1f0e66a03cda2a8a28bbbd4baba96d713035ea683e29acb792feda4e8fe5fdf215b9f07404737a7af59b6c80d59ae84ef0b8cfcbb07370d48b4b5d7cf3118f622777585c9446a66be3a012a0ec948d3a50cdeb04507b8922ea8b2345e62c3130b45d5ca6a3fb8b126d9db687868991c0643647b2d89f221754be5d72caa9d51b6a60872ea2f2c41da7e2ac9b84cba4fa9399e6c6202234a503');
INSERT INTO public.heddle_records VALUES (5, '\x02c17319182c656b2b7766a0f6591d1c', '\x01020001167f8ef2af8cdc71f2a243b1f31da488d78c0850e2062ba06fa0e3576d3f0161685c264132d2e8');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80600f307', '\x010200019adb2664af8cdc71922e49cd5245624c7bc4592c13a2ff234dff69f5a765ee4d168423778e76281a85bc3f');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x01020001ea336bf1af8cdc71104ee29bc4010de27b7e49b63b20b18e3d26de12f2c430eebe333fd7ff4e8bb9e5c6e274dee5db1dbb219ac10330b3f818fe656660d65fb9bf934ccbf56499bed090550ccfd34fbd5406ab08fc65c4866c77ec57eae825f49579d9834fe98dbb61b682aeac48f10b4e704b388c39f2d451d7fccc26ca6efc');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x010200018858b4efaf8cdc711dd5c9fe614f9c037ebe9848610bf5bd3b911debaea432e01311ea4f2d0bf625c3d85a8bf59561302c1dbccc551f661a68afdb5c810af96924b783cd3ffb471c6a9fe4e0174ea4a68826de6fdeed722a4ab6e2f215b055beecb2e823c86b6aeedb79395e4b8c456fbc972d220a07b1474abd4452512716e2b0d3a24fb20657342b4f297d8eb789483e388ef616');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x01020001a1fb0dd3af8cdc71202a6c732234afe7c75cb641e4cc7e4b607b0ef77bf8afc051891a07d0135492aca426cdc0f390eaf2e6db1bb5c5711808f7bbc833b25ec8ffdb4ff8a367e064ed3f2605a5913d0c2ffb07ae8a7d5e06862884df6b0a46b76d63ce847134916d1210bab63c391bd206b87ef33d96a5c4b6327060a1268dd48c6cf1e9d4f4cf456a697e82b45137a8a8c593ba2dbc8fd9c57a5596b235326a20658b813b704544569b238aa1a4b25f2ddd48fbe5bc5ad2d1af6392206d97557cd31cdf3122224ade24ab423e80433de194bcaeb11008ca92965836f22d9eb57b2e00b8e872397bd9e31ac02055a14e10dab9b7e5c6aeb94552d61aea491b68b0ccdafaefd17174553449f711fb5ae1974a76990b0a8c1a36ca8bcee13a23b46479efab');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80400f305', '\x01020001661a2cb3af8cdc716c3368eaa49c9d065c01cbc94c0eb34f8eb0f2a3640e7b25d6a198ef7d373c4435bb7efd24ae63ca2857d45b4632e78199251d7ee9d523a5586ab0f23e0f0af0f304bdb9a8f0bc83068b792c15');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb06', '\x0102000149e95f90af8cdc71a52a7bc9ac5b2b0322a2aa682c7cf6004d882df0f36e8d334661670501a475100b815418148fe7fcb633dfd9f2d53cfede3c21cde8366cec2e1951ef4223761d7c72c212df828d53fc49cc617e42f50890f126bc2ee277c6f8b9733fa2595a44866fa9278535045888f150ae4fac54b7244d0686e3d1a3360bcb5714c44a');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb07', '\x010200017d7cf4e0af8cdc71fe7261e21a1b879b0fa95176a395ab743629d6e1e357c3ca2dcca320a246f4f5a922792f3e59a42a1996e2077a8d8e96c968814adb2aa80ae81abc539e503465660bd84745f586d7a1a6d2463388879c5981b241498483f081b687c138a04abbea8c8ce71126ff38969a7e585e3e72ef2939f5ecf1');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x02020001ba7319dcaf8cdc710ddeebc24b206faecfdbcee04a7f2c35c16ac69901de98916bc961f066e744e8d8708258c3fe3536d0d9dcbb6465ccee975f644057d543cb179a8bb6df3fbacfc56402666b61f3f901a5fc3aa5222b7247e7c64ea2b005bba1b8fa825527d758820c59576a9945c82743e6c035bb4fa524ddeb73c46309f8fcfb011325fc3cbd855aa0faa4f03e31c6ec21c3f82936b3ebc0d56168fc2782581d97a09e3bfbd61df015fcf78b6b0ce511fb3287c122501f00d71245887c650123ac0297221c07bf7cd540825458306f71a8132a1c6ed828b15e5cddaf41f111550aec18053cb4c3a35b7f7193589e104e9c9eec6b7a90f2f5944be1d623c4cd9fc9d8aefe5509ac37e4c51117049116c2c631e36ddcd22dbcf60eaa1bda1733e097060142ac4f239e0b2806de0e54a995b09842807ca5c51b8def66b352a225eed595e4c01cb78690acb8ca15c651cf3cbdcc2c3be93b64d0be5ceabfdd40e6102e2c7a8635b6c707b746d4789a85b0e7d306b34365e3b4e23148221a4591');
INSERT INTO public.heddle_records VALUES (6, '\x0266ec88699713837b17e31f5060e746', '\x01020001955de55aaf8cdc71778a1728617e6762a1abef08c698153fa0e147e4493de686c26734d799af12');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x01020001ea59fa55af8cdc718429c336fe296592f4eb587e2815b5d450f128c9f7f6b4fffdba99e3eae17c43dd0ddf239176f6b0a0d97434d462570e4c22cf85796b4daad104012a29da71fc79c7d50d8ed91e9be0b2e1daba3e781510fb14588b11c602bf7ef7bf3654276fa0de9f44a4af1eeb64acd2f4548abed2d76d12169dc7e3b2');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x01020001b735cd66af8cdc71c286af6ccfd55b7ffb01b824a866235b8e20a711a04a246e87f318cc23177a0e0d8b16322d89428640c5b25db66b5dff31a7ca8e097375da1190f92f19f3294d5e99f7b1a13da3c734f54551fe9f157db7f56ffa8c8f56c5d99e20edf67d6344ccb30eb6d706199266a42f30e26f5a7d1de4e8d5d3547b742d2e28c358675b488a6328ff5a0e2a7698a51c7c3e5ce5c642');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x010200011780ddb4af8cdc7174a27b3fdea4eabaf598410a30bfc85fd98ff7612162be9bca62efa9747361583208250b05c0f23f05f1a1afbb49b6c42066a289c915d8790bd8c1dbe1aa3ba6cb93b890ae6188cc1ddf9be0bc472c2a267b9e3d2f692e664a34c45bdde73f3a8ea793a43fb3e55dd2bc0cd3ef64a646b0f8c4994d67f051d875daa1b2636f1f649888b561a62ce65af25cc318f7a4b51d6c78922b2c02b599f9a4e00b7906d6d38bf8d1e050c0c15e5394d2756e20ef65873b3fbf78e2e86988228f3c02660694e01ab42baa02256100d4af299beda879debac3ddfa0985450e59ae4bdc00f6d49c9675c4de5766e39c3cfc89777f9329860c7369e4deed9f314c33f3fa23c16f54ab16f9fc68e87304d724234dec0e5cd4767a2024ad52dadd306327');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f305', '\x010200014d05306caf8cdc712840e1b850ea1c66d82fcc1d04d7884016a9fcdff7d9886d4ffd65d0d4853f7911dd3e4d55e34f1f3df27eef5a839be2cea6dbe73af1cfe19d03aca973505e6948834fd35ecdcb0bab9c163951');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f306', '\x0102000114b1906aaf8cdc71690c3a9ab58ef5fc1749a756fcad902cc6b31a49c7c468a3a9880790fdd20e33bf1297278b38eeac347d68ebd775472f72c6afe2f9f470409ac342ed159f8d9eb422ff21fa2608b66e2e9b2200d76d5b3322b949f141b73192a3b02ce079b965df00ecefda9e3ce66889abf429dc89096cc43c9279172d56fcf93e4c92dc6e23fc7669885924c2f01c573d8310967799');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x0202000129cb6631af8cdc71858bb0322dd3861d55faff4a59ad3c8c095de4edfac08cd2b490cba16f4e78d78238206348d6409e0ad42ffcbf40f93008fff39b8ac1294292be166ccd329e79b1ad2516d77f2c3cf30e78ef60ade7498528b841221ad4b7c752dceb26811c2e770136ec1242aec39388e4b22e3c124a0e6cd27d805df0cb4f2180b7e89c2151858b22db57b1d6b78854936e0b06d35aa2147d408e97d8730572e6a4b3b11f0e282b6ea92babdc4ee14a9cc2531cffcfe037d314db652a1e092db0748f5b51d9858e211d8619e494657bf2e660de2ff1898a02ea3d0f4ad5324ee8c87baaa35cfff2a38c2d993838bdf8d36c8cb38205d12886f3e21b838ba949da63e7fc21d6128ef45124f0c9d033c6ecf9576504599e9ee901d98076a41dc2fe592d7904beb853942942fc461e164f013e245712cd0a5c9a89316f8898b6d4f604c42ad291bbfd3a7d4ad54fd3c108ab749dc0dc65233c0c33f10dfbcdc606c0040f3d049a32a413068ac64f25a4399ee7ecb5ce71972ed389a5402a12');
INSERT INTO public.heddle_records VALUES (7, '\x02e07906bdd9478f36c62fadd930880f', '\x01020001c1cb7cfeaf8cdc71925a1e0442e53fd1eaede585346ff92686cea944ebff967a57e3aaba36b6d4');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x010200010dc57eceaf8cdc7190b01b0a4ca99af6b2b1ffad5306c4000650f4fad5343bc113f9366feb25dfa6424a24e43b23451f80afb13c6055d5ae558e0af9aace8bb8b5d299f27295d457c4333cb7ca0ba8bb8faeb2368c41a82ad6850c1146247d04b9767646f6554d7507891ea0d6b9317a81bef9dcd0a7e8a6379ed30461601110');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x0102000138c2c5bfaf8cdc71e568f98e9003fb7f703ae4a6999cc5dc48b9fa894e545b0efe91c7e7007cf1bcb7b5995c2745ae0b073ae1f0ff7f8c1803de7b92513d9f1e1c89d3eaf3a5f1a534c30d9551fdfccf04e52686ebd5f2ed3395a17aa1ec2c727b1ca4d1b0c073b5a3190135bd3ff60ab77cef0a7450d9c76169ca38d31477b52242d3f660e1612ba9643fb8ef98fbed5c20a7e0467aa5087c5ea45052a5fc4f7d8169bf8e52be60333736');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x01020001c1ce7414af8cdc71f3a85b6290a368091e7811055eac17b697cb197f215c0e08f9b01dfb92470525a5b87ba4fa6b78046dc75bbb8be9683ce089a4c43738587860d07176b4007a52517b4ada3c866a7cd6f98f12ed7afa3b4a33fbfc3a1f3f4514d279828382282ce53c588b5890eed9d13209689b739b0b63c9fc31b62e4e4298ba51a775567727fe451fdaa69afde785809717a6f24bb0651610b55d2fa13106abf304d852f24f66a8b6453a85924ead6d52b53cbe9d3fa84ccc51672544a84adb1b0e23ed51ded466de80e1c4f083c6703a278d07543ff2bd4569b81afa4547f9c1df5edf27aa06f86df544a229327ca477448ecc04354d8bae9ede3b8d8cb6b12c26b54c0145a236e241c274ddff6c475e05178a0d021f49dd039a3f3eb91fe15ac9b45bf0b5687e07c0a94be236');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f305', '\x01020001985a521aaf8cdc718eaa54ef54c6a3307c65344c9f6c6fa0193154cfdc8bd8fb4b186fc9ef7d60e4b6e2a0233ff4b13e8bdd49349e2260b7814a43e5729455a5fb98149831ad83e130df197813356b6b616917cf8b');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f306', '\x0102000133013cbfaf8cdc71ec72ad2dd81bc820b893cf63ea03210752197f7e5879d8e3230ba36e67a7583cae09544e18130cd00d85873e36211a78719392cbdc1afe8f092404490b33001e1f12a3069d65cb0537796495b6c1aef9426055458d0a8e8fea168a1d20106a19d193edf96f3c79b71d3abfa8d6ee7ee7b1d08940151968a87f2cc2566031b0c22644a0deb83c04de7367ab78e6912025f128a691723728ff3ecf2454e36a867042bf27c302cc');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x020200016d1c3232af8cdc7148c48758e4be6d5ee6285500b424c3fd733a53035f3dff8d84159f14043fde78f7377d861aaa5ddf02577f713af1c2dccb2dd1064de743cb5394514119fe5898b74f21257cd7d36e1b0de45715f60690cf79c99db6a1122f0c8adbeec21d099f420c253b135420a3fe60e1e7183937219ddf7bc910176eeeb7056075eb227743376be7b8ea68708777c8f7f270908b9fa805a098dc2372ee7152128ca05d01f5b91bce3fc9cdd55afa35b0815e4cc7fdf4926165e62554e8d5b136c4b5a0fac42d82e1617b4633dd354243566e3f28b8702c79b5656950d0546f8bc1968bbe19fc2e609333f6119e11d99d215687be4e0958d3bd0bb9a80c1a9780e9d09438b2a315edc82cd674f25667a50c5fbcd129c150281c50c85da932a38acb17403c342ec0bbca1dcdd74417cb01d2cc6d60d57a23d5f654acc32ad334cca501bafd6a9332350d3f0cbca25eb73e9ac3d60335831a41d95ea30988e4f7da26e9bf7eb2a665167bf50fc0783172e783ad390aaf39ba7903814b8695');
INSERT INTO public.heddle_records VALUES (8, '\x0212ce286f6b4fefc57dfd7e4d51d81f', '\x01020001d0829f6caf8cdc71ea151541893096ac97561e5492484e82031d529f1c4ec4268fce2eb9a2aab0');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb02', '\x01020001af382e56af8cdc717228e1650bbb4e1ccc80c4f8bd993fb2277ff1440fe588ffbc215a6e432920e7631084232ac0d550abeac89d80a9088662b67a20dd758c1a7c9bf73d67d6b4f1b213d6c1a6bd13b7b15863d71fe5a2a5f9131c093a91fc51cd9bf8a187e9dd61f29d224dcd9b5a1df01786ca5e201e53a66d57d4bfd834d7');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb03', '\x01020001eaf93f43af8cdc711547f2c3531e8b6df4de3b6a64964cad4e2bec96e7c5c76a53bc724696fb8e9894a7729b1b9f53e88ee3f88f3f823dfe61c928b4a12a684a8bad6bcca9d081ddc253854d9c4e5bfe50b4f506a9b55f20b1f052d226b87309a82ef11a9a92defe0ad0797c1bca31ace0f94bc8dd15e751691cb477bd8c265d59fce3c17457db8bf885a1bb069e8064877760868e1708f8471b8f71a0');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb04', '\x0102000194e41ad6af8cdc71c6739cef054fbc724f9b344deba671f42c0cc741862834c2b0277e061901c59adcf44cc64655a40c873aa2c5daab55002428f54a6dbed12ea7c3864b4c5baa6081bdd698a28180fb869a254198f9b53b64335f09ac86ad9cea8e05f29f4a4fd29cc0b035f5020c52db39a4d5e08a7fd900321e55d8a3a899291100e04854a0dfc2b61f0e6d9868a72cd4cde88f81a1864872485f2ded6b57ac0853b2801741f198b7166726599108800a40aca7deb3533b58c49a3712e0a09e0affdc9d1482cce083795f93e78e06d1be0e0039f18ff3b320f86dd30a8fdff77985def4ccd76f840d8019cc1ece1ae57eda800fd7da9245bd123f9172093c490d908fb3cea647280c6ab3aed5f8d46624098a4ba112f9cf9e6478134ffacfbf98a97e1124ef');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f305', '\x010200014e2af68daf8cdc71fe35a12d8e13f65c0fadf342ec3d51f403a7ffc31ca11903f6e5cd0ca472621b1f5e36e20a2439c1ac51236877dd2749c08192ace51f646cd8550ee00fd29de9ff9953e53e74946675e36f209c');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f306', '\x01020001b1ecbb92af8cdc71f30835f9b2e1b3fcf1e222d39959a05f933a5f08353172d7cd228ad30f7514d6b64ec1c2a1b0e34eb7aa623d3d4f6a64fe2c780a0257221cd68a348629f222b7803096e59359ce80c528a07bfc8dde31be4b8d2cb25e11');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f307', '\x0102000120c44d79af8cdc715eef67a97ae1153ead6b8f7e9db68b056025d8075c93de2fa73019a8a652e27b43feee0aa353c3074ce9b95f96bca8946f98be85dc6386596a893f380b9623fc71c5947694ec8c8b');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x0202000108f54669af8cdc71794e6e86da65098c06f90a05b4eab25012d2250c67a604844c66d53afb0620fc4b2065adaf97aa0ebd162cc2b196cc2607b84e838b6fe9bf343c2434dd251a302fab1cfe8982b4447a82f0212d4e8603fc9c0cdd3bca01a9b07c8a4216ca848a41d995e09166bb5390af52f94ebdf668180fa573451e9ede2931fa9494bcced20f8a703098b3c6e9836e41ff305f963240901914685ffbf651b3f554943d6479dd1290579ed8129a78546660b581aad96ee4efca455f15363284648bcfe4349e54157601ba5c7ec24ce6526185cf48da30e18af7f7c9ebec03ffcddd14a83f9de2ef1becf7f5690884e1d9d570d74a747e4f1bc56447950709c60629d0943b8bac48ff714c1d320123add785a6454e62ab8950b28e7bca8bb9ed6ae81549953339aea8abccaac03a56519146594098880066a3b7503f36a59bc94b68efdc80ff8ce5cf8ecb8eac4439a37d4a628f6475a4ca924adca4852012ea343b95aa8fe985347441cf496648b71cd7c7f1e2291a9adc6beab31ecf17');
INSERT INTO public.heddle_records VALUES (9, '\x02aa977b2ee86145feb255d14dc36dac', '\x01020001b5b6d524af8cdc71415f1489b7eedc4895970da2f6e63ba7002e9df7c7d6a8616a94f2849097c2');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x01020001bf7e3304af8cdc711bb08f97396724cdbe245b9817f90623b2c51205a8f83bb1ff9a01db8663b0f0bb4ec5e9d6f84e74430e790d5f171025886ad64ffad8a51092662d57025097002518d1539a68243bd6b431ef613755605e86091b8bd3ec0b45817f2ebb4acdeb373a42f870e5bd9ba62e332e089239e1e4dff8363ac0758c');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x0102000188e83b6faf8cdc712003adec384d9907526a64268c4e8e3c637219fc05b7457d538eac3e0cde60a70f7893e4dee48b7ff8da5b57184fbdc4b82d792ffa6626fc3b04ca0fa6a9a7e09e52ebbcf9830ee71f1aef3317566dbbd611ba4ac5bebdcdd70bfca32539d0fe13c9f7185c95f9a43e228f2ebceb1757aaf1c2fbc587af2bf360b47fd054fdfd4eb61ae5b5ace37840e39ad1d37edf9a6a5defe87ea171dea137cd20c35840cf44e23271');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x0102000189fce39eaf8cdc719aa1128da17058ddd5a8264e8887c1a35b1c682b25b1c730887a7e41ed960302c18eaaba46dd27c95d40410f57042d3df143dc2f24652d66334be6d0c788f79b7ab371ce6fbd178b2af54e99ade9f95da47af9e98d5ceb43f2e0cc6768d4ff2b7b48500c50f3002aeeaebd4f1da7e2efc68da3a6e6d5778c2a903b18d4f1211733ec21d514e30e2c045fc9a513f220d0885eb0c4a06796b713dc3ee2b933688530ce5d4dd078eb2f673cc948c81953d2c79ec2932f3f3ea373017deff1e927b2321454429e93dd9564bf034d96aca1311c690fb43f6aa08023c8145d94b03f595c8186e290738e9f6ff600a5ea005160204d08fcdc991b65c1ef480c60628bc868ab588c80d528359c201bcacb2ea59d216f2b7d75d05688241ea024729c1f40d61a1c7605272c6e12');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f305', '\x0102000138c3a883af8cdc719def7311c47c44e188fd409d4ba9bf92ba34e8c2aa1cc75683bf92d3cd482c16300b99901e5432d2ada68ce85e3dc6a1cc409f0ed8f25853d2b7ce57e86dc9fea6b7cab97e1518c6bb4228b0a0');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f306', '\x01020001f1f57e19af8cdc71893972b8dee42bb09a040bee8f832812b896b3a739583ab4c54e8b730c5a32ac39968a4f521ddcbe2e0859696e5219e68e5471861df5bddd740de939ad156905865b539fd50edb77a163084b02706745a03fcbf0315bcb');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f307', '\x010200011e91b168af8cdc719a785e3ad05475906d45f747c5838a222dd5525b92312b22120d5313dce5b618e19a64821b6b0fc63d248e81949a4c1f5e70981bb27a77d7b5610546f44d3e29f03f789b19d6d995');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb06', '\x01020001a71e5f98af8cdc71d33a9ac4fbeca50025e7d98870c1c9e45d01f984bf85c6eff7f01657a274a034fe4c1246a89c48abe48f1a08e89c16df3b9cf38d32b41786a4bc50fea5f04b9c238ea3a6aad573f6a26cbd2cb5a7ee9c3a20318b7f927322c7a79f136181b262603840236a8443d420d142c350ecabf5067ce8f8cd0127fc7a8629ec9f7c1f3a');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x020200016d9a1c1daf8cdc71b1fdfb6f3ae4714c113681d4159c414d7b39d656c3193e86e8387e08d0337f5a78f06902bb05e277f227b1a7d2ca0cf4771ca5d395ef911ed7e08eedd0ff3262397689679ad8542cfcb7dd2f5a34e06637bec21d42c1ac11a23bdfc1629855c46766eae7c3b552d3fb78a3d5d547ac538cd472ab24268b622387911e6b52da0c968f945ff4e848f3cad2e1f58714e836e9533a63c6bf9a72f8b4c771928f1f224d91b59d0a93f86a50c2d0314c7091d1384fad172335ee7d73a5b06fb219c65a2108f001dfe627a0dfc116904501a88290143249adbbfc1f8f075c5c3f9fd605e69754c3c81129cd0e46d1808bfd090c1835aa491d9e3eeccd85df147354bc994d347497232ddf9f623dc6291420bb5d0cd65ce2eba7d0fda06aa29c0aeb021c499666f615c1ccfd9cb103beb8ef3e69f8bbdee4b0f6bd950125810df8d84218a83dd73fdca7a91e2f036dc5159195293295384a14ec71b4c72867142b9345f3028031b594e632c220dd46d2c4dc959f66fcaa40f51e629d');
INSERT INTO public.heddle_records VALUES (10, '\x02bef6c5f9dc248b91556f76165afa91', '\x0102000118a1a99faf8cdc719225afe4be0e554e93252459bd10a99dcf9fe96886c67f3f8cecff2a6f50db');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x01020001cd1202a5af8cdc71174d95ddae79914d1ec89f9a2ab6ef33bbf021f29efc078c76da1b6fb734a7e9b083aa3059d869dfd1daf8f0489573868a331a4c11b92964fdd40784b9d7dfcf23308315f131c16e0b9a5a460f4944972b07beccc5dcae0388b4186774373d66b99ce97703d99eda5a4aa5d8f34ece3841d51ff858ce29e9');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x01020001927d4cfcaf8cdc71555471a9af9f84968743a16d0607e95b0a6c956b746e87a821c0cf5da85e6f30ca21ff3f2b98d410a136de5504303c503c33cbe40a49e5022bc6215286eee6652aa3ca1cdc00fd4860033989d0e403f83030e8e672d91ec3b13a64c8b703560ba73af8f6554cedf62fd79b07c2e7827dceb1aa1c399a15bda4a7fa22f52bd06479311f765861bad5147bd7c872921bb9c24e77e68bc937');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x01020001068f6544af8cdc71e5b393156911b275149f5e2c5347d9ba3ef227fde9fc375f828cc271dbc189817ac2ab5349964a8a0f9b28d7a206405d6c5cd38413a53730e8940ae92180cf37d5dfd32619944d00e5bf5362496e9673d44346697faa3a39c9b671530691567b88285c9c991b883c915055034d22e560821e869f694732a3280cd310f2673572d2bedeb3af9fdb718a177c9f2e1a20eb08b033c36420f6eb87af837ccb013d799883d122552256327643a49d4b296ed2c6924c3ba7e76cdc03090d91984bf7ee265e70a4be6a925441a7d5f1546c38387a75d2bd40024cbe80764f212272674b57dda40165bf38290c20591e56e7800b2f9bd197385d175bb0c8daadb60f3d8db5e402d26a944a924fbf051d9753e547a280a62cfdb66f3bfc83a53e1207635f3f3f');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f305', '\x01020001c6985275af8cdc717826038a586248c96612ac5acc1fca335e650d2a6f13008a55d4740f4add9d74984eb5bfdb0bf32fbdc87d1cb4bf8bbecb3707c86d8400f5674875344fbc37d1c8f4cb6fbe3637351c9cb55c86');
INSERT INTO public.heddle_server_assistants VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', '', 1, 'errand', 'errand', 1, 1798695394766903, 1798695394766903);
INSERT INTO public.heddle_server_crons VALUES ('01a2ca99-a493-79e3-9e81-c38ae1129786', '01a2ca99-a48e-76ed-990e-13aea534ee0f', 'ann', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798695406000000, 0, 1798695396499654, 1798695396500567, '\x01af8cdc716fb15c361824c47f54c6a20634cd310e4d67161fe3b7b49141dfd4da200428df2fb41b7f31912bb4e6d280569b03612a0bb7952997da7c2ebdb6f18bc7451dbe36f66009e43d5e87f6d4c9f98dbd41d8db9b8036d3f63ad99ea6254157fe50be30af44a03a7da1d1ebbef431276984ac732b7a7691612b5cd3bae07548590444f88db3eec010da066c3b127190398eacc6a84e28d75deb48d47c34de7f04c6fa123ca5c78fdb0a3a4060e542c436e9acffd52271b418bfeb11d40d56e3b38171922c8e9cdc04e1a6dac691ceca8b997ac0a736bd8195a55e5b75f862822ca81a7824abfef2909324c0bf0088f4b831186b45a4fb1cd16b276cf2e78c97973dc056ae7c84ac54210720d0763c9764c5ded406fb1155cad4f5cbeb2dee81d262f2dc8379f4a50fb82e5468da7fb63a643240789fca6ea2796d2174db6f02523e68e92880a015826b410cc5495051806c42e7fa6931c302c56a72785cf9e3ba67ad7a96013fb99c4eb3ab9e155a1aeba9f72b36118a9d078c4593ae5a2464036c89c7cc12cae719b08ec388d5389283e8cc08a23d10060f4c5c5a3a90f29859a014391499daa09879933a74ca90ab7b7c3d97baa417d079723325247fa5ba70b78f9fb30f7e2d8ef43f815f3a26c68e6ae22b102ce67ff445b6dcda80ad79375ed125d58071b8a0b02ad71f3a7b60b86c6da53855b6ff0e9c8747f0ab680a8c2edc44f7265f1b4f88ef4d0ec39a6a6f2f2ecfe6310e50df4d4e2f5da0d9c497ee945b999b1c096a581cd820770b709a9878bdf7b409f6854f80ee36d79f2822cb125df036680c5959241d295868d4098a16a256ad9718abfa5c0316b0c09821f1b0afed24e274a20e54a735f88a67832c86f8fef77f52d5ff');
INSERT INTO public.heddle_server_crons VALUES ('01a2ca99-a4a0-76f3-aab5-188e087b4a54', NULL, 'bob', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798695406000000, 0, 1798695396512464, 1798695396512477, '\x01af8cdc711debc9725988cd88c02241bdfd8733a957c2bb89ce66707fdd2b3272aded01a7558e1ca9ae622db2dbeda6673e698e144055598d4b3c68ebbc74538b6a79167992feb672144c7990a2ec159c2537aaf97bf52d7878560ba8335d3431d6934cdaf54ec4e6a6072382d9f72b444971bc70ffe3ab80ac645008de97a9118b1eaf6a0af9b2ddb320cff01e38a2efa369596de0f041552fd36656c81d57c2ca96b6aad82af8c5b76f1e51ef52c5e01366f4f94f2b5aea9eb75c11d312abc0d7613b7a5d105b6411242909351e662258547aaf53a7fdab259c0c7f3af36d2e3bc4af6147c36b135551e1cb016b9cbe6a78a48c530f17db310e6953f1aeb204e152fb8389b89d73cf509cc67abd272b178090ebd81f56d924f68e476d18615b437eeb243fde458d991908575e85157c5e0e343eda6da7042daf15c621c2a93051c14060429abe50bc3cf125d3ce897130f3ece3a4f8921995a828283959317a122640b549f9aaaddcc8c18170b8443bd8a7d872b3fc8caef2248a5aaab0adfe86e1dc3733cb38746b09edbb662229d09c3ce5fc5c98c0e3eb12122d5a13e44fcaf68e3fd701e1a63f719d9bba7eb0b37f858e730db423a67d09ab7b253f9fb9f26b946801c50dd6641df29cbacb0cee8a9463f4831efd7a53491f9c688ac0a363471b27263cb162c54c0256466a32d7e64a11a88596c4443f6d9a0140a3538da8a162c23f40bdf3e5ccd4e4e15301af5311b2834ea03f4d293a96cb6c32d1c2a99700409a3c11aeffeebc1cc94567352eb0eacbfa8e15715462a2425dbdec02d068aab437aa591c42c97edc1ff2ed1acec3bd563791d3');
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 4000000, 1, '01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 'ann', '\x01af8cdc71460a6e404b15ade1fe776cdbad08c16a287ef63cf9605a1eda9313cee30284155406fd3d1cffdefc1f827e70d6a6e583dfc55f12645670f6fdcfac0bae1affc35601115d5500a177800f410c8de73250101ce68dded029f5dee68641ee58c463e03a863b403c19d5f7e8c86f292eb4adf2eb6fca6bbc3adba0f058695844c645a47f84ec9ec85c0447a6ae', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 7000000, 4000001, '01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 'ann', '\x01af8cdc7101aed096931cbaa0b13ae28d41cd74692578d5d2f1f52c67db3dcca0c711d676c8bbf726a30c6b4feb83eec4f14cf2ac8b808556242957643fd3e3a3413e96973fe2abc4612cd98f38d33ca97826b05585a995de4b3e3c03f58008e9dc357b0fbbf604f5d40a65992ed65340679f798d0988636ece95c862c4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 8000000, 7000001, '01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 'ann', '\x01af8cdc71726cf6bf6c9328c300157836f36683de99d0b24e7d4ea5bc4c102afe9752046a372e4558c2456765e96b9781675b7a770122a3995bf2453a591ed56bea9d91cf74c4120077d34d0ed5a3fe65ae7d33c18664fb2b5a90547d733b3063bd', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 11000000, 8000001, '01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 'ann', '\x01af8cdc7158eda2084554eb24bef18b4beac7ebd405f335fd9f0a4a0de57077991e60d9cb044494b5dc70503b61d4325c8d3bdf7ba5f2876e8fdbac43ea49d27eec1236c7cea94f303b94e234eb0d60c22655c299a609bdb850b1eb01ffcb8e30f2aa5bdea63eb1d29e51cb89a0dce19f6e83b8d65ccae0', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 15000000, 11000001, '01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 'ann', '\x01af8cdc718c410d04b4a60d6d59ac60545db7afde9a18710574a594487abf04ce4b34fab8041c686848eb7812f7394c1f56ab87b7e10b9bb37d01a571f8af3333a05e58edd6ee6d12dd2c77c451ca6746898ddf01d8dd825149195d940a02cfdd4b9f5aaccf7a45300f612f89ba699e29aff6363968744218a1d62121006358cebb7f5252381fd67f1abed500165a42cfbc8706d87a814908ef9cd09d7de153c8e1f0e31bd7e9b17c4a130e07fed8886f26f2f8c2d11ceabd01fb8ecde9955d1b20f936ba', 2, 1798695395068453);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 19000000, 15000001, '01a2ca99-9f0c-7063-b198-d191de868469', 'ann', '\x01af8cdc71667c228e69735d02d443a10ff6ad3af8f1e2e6ba5a25b396ca46be8f5d83e7167c89f5a7f2ab3401985593b1a4cc6760beeca567325df2b60db82200ff918ca3da025fca40c65c6900f21b58d32525249278aff610598259dcb49f4710c26639a02d4adeca7c3fd8e50cc16acb37f1b2b5d7fd0337e94470d500ac894771cae2f154e4ecc37437299250f6', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 22000000, 19000001, '01a2ca99-9f0c-7063-b198-d191de868469', 'ann', '\x01af8cdc716681505d02dc7cc3a315cf3bb32463ab0d86acfdebb8f564b0b82a83f377f2c9589626c44d2271a60ce639f65d1a2fbd888bf87fa4466a50542fea6bd32d3b120608d0a4da7bc022fd44374f55e6e78f95445a70af31d6c4e8fb6ef169b13f725ae0ef783279c36b1e66350fd775f1a12e15a78f9913df716a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 23000000, 22000001, '01a2ca99-9f0c-7063-b198-d191de868469', 'ann', '\x01af8cdc71af349892636edc93b1fafb04fe7e36bfcf24bf34cda0a874aef48470229421e06efc0c8200a346c566f76c1773f31f5fc87ae7d8331edbf93d75c2f04ba5bd1db8680eab0f7abe8e65741281856aaad4dd022dab64a1eff9d66cf29093', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 24000000, 23000001, '01a2ca99-9f0c-7063-b198-d191de868469', 'ann', '\x01af8cdc7195fd67ace9d18a743f13280a79863883e3afbd86b989cf2110de45ca5809a23d22b12b8870d211e73d28ce71392c1bcff7b59c0055f13fab4ccf796cc9d80a7194279071df5e8a6a445e5f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 4000000, 1, '01a2ca99-9f47-751f-ace4-85191f0928e9', 'ann', '\x01af8cdc713c8b7f2ecd279dd02bb96213e8f4c63441ded0cd7c0738770edef3fe36603596461fd5e370ceae16855ac834d44bb70027e9e981fef8cac894fe83ca28e9d59f22124304a06c37f5d78d214f7087e0ad117a56fe8bf91a17c87603a73e5c3612fcf5c9f8e2e1d7efa8a5503557f3d7eb9ede4ab14a9a67a5e0380d04688fa5497224a816bcdabacc69ac7e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 7000000, 4000001, '01a2ca99-9f47-751f-ace4-85191f0928e9', 'ann', '\x01af8cdc713b7acc52af1b73f27340b747d62441ae4b8bce2768bb22d24f73a26f3152f055e39c7218c92430c5d623822ce4186cdcbf38ebec469d2ed5a105972b7c22f0e0f057db00c684ef52f15093c2195c2e7d04cc67faf5321cfbbd8b85691bd8e0884c357dfe93308a4ef9ca16a2dc9c8f1a3851c68ae2d28349f3', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 8000000, 7000001, '01a2ca99-9f47-751f-ace4-85191f0928e9', 'ann', '\x01af8cdc714aa3d043848f46f16718fdab4b42dd35bd307c9abf210bd7ffcbf994bd4de08ff7585652977d7d4f0a98c77a5a3e3026ca2691480b3a6672682b9dd61a9f113539d47efb2607764870d99be2d2917281e63944866056f92d4d898808bb', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 9000000, 8000001, '01a2ca99-9f47-751f-ace4-85191f0928e9', 'ann', '\x01af8cdc71d06dbc4c25b362d8534c196177de0b35d4fa4d5085a834e3ac35a73f5d5bf7a1d72e4627f041a72cf13831163ccf0dd48421d5f6e8a5a2e030bb3a1d2c6c07eb9562cfc914494ba994', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f7f-7d9f-b587-8dca91891c26', 4000000, 1, '01a2ca99-9f89-7ad4-b8b2-df1670ed986d', 'bob', '\x01af8cdc71ba539b75c291502ddbf8d85822366f3d7aded78485eff60de159a0f6ebf270eb3fee0095ae372c2b93ab9cfef4c867734a6ebd066aec252ee741576b2f039691ae279abda52698dfabadb9a50b37d3c317376fc5bbeb237a1ade8ad263fb49d4fd82a6603f33fd600ef33a45b98dde4f064255a16388476160438ee153c785a5ee302c15d2a0f1ae0df6a6', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f7f-7d9f-b587-8dca91891c26', 7000000, 4000001, '01a2ca99-9f89-7ad4-b8b2-df1670ed986d', 'bob', '\x01af8cdc719e6c6f1558376c708f1a93348d292502d7b437012ffea55a959a3b3ca7d5b9ab699dc79b93c0dc995a726cc49f94b0bfec9ba412de8a5ad7215ed781efa2679e4ca8bc4b64fa2cfabbaf683daea92465818b93fcf2067990b68815a0c606879691360d54e11952f492a296f21386819329009cdea9dae1623a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f7f-7d9f-b587-8dca91891c26', 8000000, 7000001, '01a2ca99-9f89-7ad4-b8b2-df1670ed986d', 'bob', '\x01af8cdc71fce52d45a74230cdf8e69a36f4ec4c569b72730cae158858a0a771c788dad905012672504cd00a7eb79cd3d87c77cc6f0ad476f6a2fbc8fc9e054b0f682b65d8b633972648ab9b7174282e3bf68ab8483e6794f2497dc3063ea1a69f51', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9f7f-7d9f-b587-8dca91891c26', 9000000, 8000001, '01a2ca99-9f89-7ad4-b8b2-df1670ed986d', 'bob', '\x01af8cdc7116a526b4ddfa87544c0478802f92fd66201c1f2dcd146fa8e4d95bce252c61709f2c87f4419c99ba558b0b9475bcb48c5b8948c316bd450abd9e87007a7703825edd0e89c6', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9fce-7533-ac5a-8a0579da256c', 4000000, 1, '01a2ca99-9fd4-7602-951f-e1351546d1b7', 'ann', '\x01af8cdc718ba2d8b6c554404f49e8348a35bba1236e8215025f8f128aa6f08f48e9c3af3268a0bac99298f32c9afbffe0f824bf0aef91fd12b6f507073d1f64f0166686dcc358ad056696f4c1d37cf05913f2facc9037907c18dd277ae28be03c656731b22bb4ceae5e9773aad07ca25bea105950d0777ca4dc651aa0c4ce68d451a027408804549ca27214f8e1223c749a62f5db', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9fce-7533-ac5a-8a0579da256c', 7000000, 4000001, '01a2ca99-9fd4-7602-951f-e1351546d1b7', 'ann', '\x01af8cdc71e155b6af6ddf868f58a756019d95ecc1e18824c053440f8111d182c4be382542f40fce6b6129c989b042939704d71b9f85b0294f7ac45d2e3d2e13b0cd3a834e9e7a7decb57d55960d3cb82e98a4a7565a6398af463ebc2519b4f2303e001b625b68d31a0d4758848fdb05ca1be19b60e1754851048bc1e1e3', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9fce-7533-ac5a-8a0579da256c', 8000000, 7000001, '01a2ca99-9fd4-7602-951f-e1351546d1b7', 'ann', '\x01af8cdc7135d94e8de819c4f458ad173f1f702cba976db9edbc8b4a54e5afd59b96a15dff2ccf5145cdd2f7f5318c97069a3b82a4064692121d5174e3f0dd571140f3d83c28581c5d78e841665a00f8458bb45da18a97228942b7fbabfa11b12cbe', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-9fce-7533-ac5a-8a0579da256c', 9000000, 8000001, '01a2ca99-9fd4-7602-951f-e1351546d1b7', 'ann', '\x01af8cdc71ac3b679e836f59d003651743c7d84480960135a57637830e4ac5fc7bd28712fb3e7ff96d4a72cf30cf544ea19888148541dad990ab363b2c381c00fe1713fedacfe78d9c39346e67feeb6bf209afe7fbef9fd19c05', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a0f1-710d-9563-810e2d5d8e94', 4000000, 1, '01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 'ann', '\x01af8cdc71f6807106776aa7e9555020a128caf9effc4e09ea53931292f2949ae312031ddb79c76dc7d9365ab136280ea8a0a0e23ea3f2e6ec3ce5cc90af458a3212b6f0c686e815bec24440555f24fa8e605cecbae270f2df14e5fe9bb9f1740ddc2b5b89b2e6a23f0e09a568ce9471f33f5ad536c79bb2f5996c5bff59b99f7b973f4fe87c851808807cc1ba61f4807d30bc27793d265e167a6c276518', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a0f1-710d-9563-810e2d5d8e94', 7000000, 4000001, '01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 'ann', '\x01af8cdc71146ada68a15eddb16a96c5c6dbbf9f69f2c37ee19213e3d8829930bfbb64fd6a57b264adea9bdcbdf199e982fa06cd31e1dabe106f14482624738ff7471377d9eb17a891da43f4ebe711b3bc5dd02ea0935ecca3033ac8f2bbbeae468592b4833715d61a3d847dca96a54f1f5ea8193098b6da59c6786f705e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a0f1-710d-9563-810e2d5d8e94', 8000000, 7000001, '01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 'ann', '\x01af8cdc71b47ead46cf47b3bed74619c72769e30cf9435ddbd19d5c4417cb325b6bea5f51591c30b459b7f03fe316fc125703ee6471ae8e7febb4e7b06b4290e8ef29cd0fb63f50249562e867d0e00fca9a7ca820e17df730987529a853f0305a4b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a0f1-710d-9563-810e2d5d8e94', 11000000, 8000001, '01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 'ann', '\x01af8cdc712582550e1c1cbc4bca83a9aeb9ebd0d809b3d4c841110a28cfc1a1772df309b71879134405a54f377c6daf579899273a6ed0a8fbbec2a94b13e4d3f84d83b9e5312d3e733f871b5e0e4e10ee08a2490b0fe4a23d5d811a15137e257e81e1d1896e59a7d5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a0f1-710d-9563-810e2d5d8e94', 15000000, 11000001, '01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 'ann', '\x01af8cdc71c645470d6712034e435284ab6dbd3a0286414dce210b004785c4c09b1acdc2d63203b9376840a8bbdaed3067a9902266dd134008e0eb65a97d443db89a444fecfd1181b590dc8709da6b1d7fe12413b01a9628b9ac18da26a2b28868e099fc640015ddb43635651787698dc6de97ecfd3b5b72b79eba70a1144f07e8a9ec1d2aef6585aa530698b0cde8f21bd857bd50ef56c67458e3813fca0973332f67eb16a97e7ee0881c22998deb3775bd98934d032bd86330288e4c5e890f68f3c9c05c0ac8c9661949', 2, 1798695395773720);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 4000000, 1, '01a2ca99-a311-7d7b-b9b1-10657213de13', 'ann', '\x01af8cdc71fefb282e5fabbac78d4e5deb6c00e639f44dc411b5ab9ac2593714105609fd98013779b352d5d68e98d5245c7bf07fe647d2111dc69e8b24cb1779d61ececa552ee1c2dbded4704a84a90d9236b02f19c2a63fddb1f24e3ff3162fe815bd6090d4a7d04af73a81eff9e585197bc70969a98d155bbda664f49ddfe4c05c00d19f1ea67077b3c5cf23e079a2abcba0bd6c3bbb8055954c0af6ee5b7d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 7000000, 4000001, '01a2ca99-a311-7d7b-b9b1-10657213de13', 'ann', '\x01af8cdc7148ab2ef57eed705931e4206feb77048e1635c01559209900603f3c1e86a640f622c85ea8c0ac8179ee9c6b511ce7085c7cbb3b85bf9444dfb29c8e88eff88c2891d3149898a3a1d29b10dac6c1902385bb7b1a6548a8d2edbdf6f2b39fb0d9505476cbe46dd981d4268220725e496c561a3dc47d26486ec638', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 8000000, 7000001, '01a2ca99-a311-7d7b-b9b1-10657213de13', 'ann', '\x01af8cdc7126673c5831b1eba4a6c0aabb24607249346d20fa51fc6528b6eee62f575e248725dde1b5ec6cc5b220f596f3e0652a140c8de9bbe5a91b9b36e57b818b55681540c504e8cfc3104f75ee1a2e629c05cd339ead1d4b494bf45e035d3e7e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 11000000, 8000001, '01a2ca99-a311-7d7b-b9b1-10657213de13', 'ann', '\x01af8cdc71b8863561c38ad023bb1cb405061e6827710c8f07772a0db9d81a60328ef4c2430f3f2739e5078ea9ac7d2d4a1512be2111bc8aa27485ae1760bdad337da8d4020912747d62e0d60d4e155b2472bf5fbd9fc99dd9d646fa935867a8e7e195433b8689011f730137aa0982e8f835076553b0bb3bef3b5370fd4d4a88b68183dfbceb2f08914a35c78bcdf3882254cbd3c4e45b4d6d2a82b58f6e8db00d8cbdd0e44fbb31ef88d39239c1fa9afba0451483b875af5ddcdcd94191ce06fefa34478d38b4d4d30f08248335147de5935db088f1e48a68490300c5bc7c89e4d5ca2d8e27cc7eede96b50a3f89fae8599dcce6287e235245c27ef37780896b0ab5ffdbca4b435829de2cb41', 2, 1798695396155021);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a340-7863-a473-fe4239826b04', 4000000, 1, '01a2ca99-a345-7ae3-bc6f-98ff498ccde6', 'bob', '\x01af8cdc7127fa6f8911b13d1ee662a2e2dfc85f15554b163300c172e2f23f15f82a7145f1d0783036cdaeb99a4ca89cad3168350724c4526f2363be5b19f5fc137b3fab4791bb4b59e2a6652a9020c4b92cb84b6f4985966d2fc2380a721b9bc7f25c33a676ceb4bcb74898fd9ce292f4b0aad608e4e4a336e903663d48ea8a85580a309a4db4a94c26ac0d19066bcbc9de1404b7ed4fa2', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a340-7863-a473-fe4239826b04', 7000000, 4000001, '01a2ca99-a345-7ae3-bc6f-98ff498ccde6', 'bob', '\x01af8cdc713191fb94386383b6b74342202c0252570b40c741712e086324bce1cde6d27968ee404b412dda8d42e77dbffa7e15b271fd9a5f6c178113b2add51ffae0228c564b6814bb97a1368d30d48e8718d47bcc01f45df7e507cf5a36859120c5358915fd465ff856db5bbb25c1acb025673c0335c1fef13d0b0d6665', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a340-7863-a473-fe4239826b04', 8000000, 7000001, '01a2ca99-a345-7ae3-bc6f-98ff498ccde6', 'bob', '\x01af8cdc714d13c0da9c2e4e41d790c7dc981a5bfbd0e732c19e477434ce3d3bf2ec7ac40ac145cb38214d34fafae77a07dfbc29ccd44db1a1776413d60b8802b4fd99816ff9db04e74b671a1ed5229cd53324083d6409c48f3016076130d338422b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a340-7863-a473-fe4239826b04', 11000000, 8000001, '01a2ca99-a345-7ae3-bc6f-98ff498ccde6', 'bob', '\x01af8cdc719ed65425a05000d3505cf6dac058df884cb0fc674ff85ad15008a3c9a0e1d468000f0ae10a430eaf584106ed600cfe5671fc7c6d7860bafcc3577e5639e89c4779f7bca47e54818c7a60bb6233749b13a391388fccbcfbad42b8708a58ba9eb302674289bb99977a863f4cb5e57662bf3fd73a8f8bfe22ca7d306130bea7b84d197500c9e6f778d51c3d8b917396d12d049fbe4197e1f47221719cdfe9e57b87ebb6cc3592f8b1acf02a84f8f3c62d74f42cdb58352c60ec5cd6645ab8c17a812a0cf2b026057349a929bad50ee827f7641b0f427aee944fb0f9a112f7f62d10ca25269dd1c580c3d3c3958d80a302d04295e82863e133840a9d304209d757b454ebcbbcca7cc4606a384b1dc15d703f64a6a88918b3d9d3cc02200fec3e3f4c0ecdf2d5f7057e', 2, 1798695396185225);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a35d-7d8f-95e2-10f283220ded', 4000000, 1, '01a2ca99-a362-7eee-9855-c4a56d97f694', 'bob', '\x01af8cdc71bb791980bff138f9435bf875381220b9da82dc0a88dcdad9674457de948c936282b0f30336bedaceff156d400aa60d4838ff92ec0fac34b0e56256099cc98270d1796396c9369c0bd3f82e26f31e63d2261fcf8229ed9c6b0f1a78b2e0db75768d5598c6a7ce1d766e71809fbc4c68e7c5e28b62e79fa9696d616c1a5524f8f8249ad4a00af6f2c151b0c063bc09baa55f12e2', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a35d-7d8f-95e2-10f283220ded', 7000000, 4000001, '01a2ca99-a362-7eee-9855-c4a56d97f694', 'bob', '\x01af8cdc71845df79a3f84dba84fc68ba3dac4976b8d4e75f67fa195a71597bc2696f68dea79d1ebea63a60552bb74aea35adfab98ba9a8d0987670b59834537c0290b538a1234c06424651b2aeced49f6c24762ff13c8fa5222c498225028cb54455107fc8acebb734c89ca248c81e35c1e2df28b5daab3d5e91a34bf15', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a35d-7d8f-95e2-10f283220ded', 8000000, 7000001, '01a2ca99-a362-7eee-9855-c4a56d97f694', 'bob', '\x01af8cdc71101c22a2c97c45d5f918f741db39931aecdd5b8e39c66c7b3bbe4196badd772d99237e087110815d29c82fb3d229d6aa0cfede1f6c47eec9c71ce56f573364584b3a07999a60d7494282c7a04f076fa314e593d01490fe1c39ff2ec641', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a35d-7d8f-95e2-10f283220ded', 9000000, 8000001, '01a2ca99-a362-7eee-9855-c4a56d97f694', 'bob', '\x01af8cdc711380966ccf299ebd249dc8244935158e2fa15558160de52836726a422fc030170b535af47870bd600dd7c3eb4ab5904dcd13ee3c02cf250041f4ff841a0560d2c4aceae1814efb', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a35d-7d8f-95e2-10f283220ded', 10000000, 9000001, '01a2ca99-a362-7eee-9855-c4a56d97f694', 'bob', '\x01af8cdc71720f887632f497af64533c6044dca77f0807f638beffa34c036d85f96d8fcb9b1922015675cbba4cec7c824168d6a4b5f11b8a7a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a394-730f-b8b1-20221937368c', 4000000, 1, '01a2ca99-a39a-7021-986d-3ce063e2a39e', 'ann', '\x01af8cdc71838667c1843305f2568fefa0608bd6a0212b19135909657eab2ce516fe1f9227a3580b43eff00f6ec74e69d661c60f51c666f533675df20cf4b152fd9d238cdcc4373aeec2e3d7771426b91239cc42f4f54ca63438e8abd646993b25df6c9e858ac737ba467eabb06846913435d71ca13266aefae42b51737ed132ead3a99b96e02b096bd9f527d868d80e300dee370634c850162741f201d1885b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a394-730f-b8b1-20221937368c', 7000000, 4000001, '01a2ca99-a39a-7021-986d-3ce063e2a39e', 'ann', '\x01af8cdc71f2bb436b9406e0dc25c2ab300337a6fb594115af2744feffb466f48a73df77ca6b426898979c5123206e005b4f42cae2e7a9ce10c3746bf1d6a129729db52372a1aca5c87e6f37569a4d45788a250328914afd3c17f529d439d75c475d38b99b233c84d033ae55f094fa17818b058ffa94b217df72ecd91b1e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a394-730f-b8b1-20221937368c', 8000000, 7000001, '01a2ca99-a39a-7021-986d-3ce063e2a39e', 'ann', '\x01af8cdc711f74d0d087a57f669afe838c64b10a2df6ddc7984c982081ed26a0b5862b983e964be3d7ef8b431ecadce46be06419cf01299b02e5bc322c210f361563f4b869273182f28c9aad8b0e2a4dda2166b0a3ab528931e693c88925df6f1f96', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a394-730f-b8b1-20221937368c', 9000000, 8000001, '01a2ca99-a39a-7021-986d-3ce063e2a39e', 'ann', '\x01af8cdc710b706f8b31fc9f035820e02299504aef6fc82069aabaf6ef73fce59afa2f8f6b5977593b3b92c0ae095075bc7021a1daba15ac6e5c888a962373b5f086330befd7d5d75c74c05411cb8e96d0a2a7560b0952', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a394-730f-b8b1-20221937368c', 10000000, 9000001, '01a2ca99-a39a-7021-986d-3ce063e2a39e', 'ann', '\x01af8cdc71b9c886c38c96d1c772ce07e540fd5126e77ddea91906ebb7d7f57a76ff13fc367d1d0bc049adbd1419a16d97d1d2782678f1e555', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a3b6-7278-80af-07a1cbfadee5', 11000000, 9000001, '01a2ca99-a3c9-713f-9f34-fe33fc8979b0', 'ann', '\x01af8cdc71ec58ca4a3e814cfa48fe98515e92aaf0214ee64e0a7c886478399629319d6b93d0a2ac1f9c4dd2c862dee815bb5a1238c3cd95cb55cf62d77a15a31f431c13fdd7f99021b95f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a3b6-7278-80af-07a1cbfadee5', 4000000, 1, '01a2ca99-a3c9-713f-9f34-fe33fc8979b0', 'ann', '\x01af8cdc714fc95240f295174c47e3e77623c80d37bce8c0548b96dfc1d6477c7929ddc6aaa760f1ee3671fdb2520a2ed5c0f3f8cf0acf97704ac05651cbc0bf9e1d4720dd92ed020503201c40f05aa8310a010e236171606fd3cefc7debec349b2c641e28b2cfa7bbcd924b4bd6a306938a8a654d725c26b76d18c4b7f346cb393545d4bba776b3680872b11c79e68f3f0b94ea74c55a72', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a3b6-7278-80af-07a1cbfadee5', 7000000, 4000001, '01a2ca99-a3c9-713f-9f34-fe33fc8979b0', 'ann', '\x01af8cdc71152e5c76cf1be4afb809dee6b24e1ceda31db72b16febb9dbff8bb6a9364e7a5dfbe2a717e9a507e0fccad0718d06e6656fc050ed39a0ee2cf036dd732b2199fb69e88376ecd10a18db74a32c9dc62174a7a9bdd1277f0696147e34afe1d21b08d19b5019c111d6e346962b95c73b0be56ab4edea1b16b20e1', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a3b6-7278-80af-07a1cbfadee5', 8000000, 7000001, '01a2ca99-a3c9-713f-9f34-fe33fc8979b0', 'ann', '\x01af8cdc714d731c391eae1b0825b42ed1f25b2498f980693fd8d8cd37934dc4012e5bea256f8527ec440fed0f4d90903b3a001098d8cb69c250e87d08036832b79d60708e073f9ef0969ce57f7ed01aafb58b1c3c95f6b670a3519df2cf788347e4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2ca99-a3b6-7278-80af-07a1cbfadee5', 9000000, 8000001, '01a2ca99-a3c9-713f-9f34-fe33fc8979b0', 'ann', '\x01af8cdc71e4e22d4764627517cf48bc4f23c8b922f6f18c5d897a1281cbccb6fdaa5a52441cbc54f55c4a4f877ac86feaa9da8aa803894a4546dc8f4ce2bfa370956b02685e0266b4037763aab40d2d', 2, 0);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-9ec4-70c2-81d9-d1bdceedb655', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-9ec4-70c2-81d9-d1bdceedb655', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a172-7dd7-bacd-f935b75ab6ee', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a172-7dd7-bacd-f935b75ab6ee', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a345-7ae3-bc6f-98ff498ccde6', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a345-7ae3-bc6f-98ff498ccde6', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a345-7ae3-bc6f-98ff498ccde6', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a311-7d7b-b9b1-10657213de13', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a311-7d7b-b9b1-10657213de13', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2ca99-a311-7d7b-b9b1-10657213de13', -5145512963992624401);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-9f0c-7063-b198-d191de868469', '01a2ca99-9eb1-7196-8923-172cba68c6c6', 'ann', 'errand', 'running', 15000000, 0, 1798695395084013, 1798695395086507, 1798695395084013, 1798695395086507, 0, 0, '\x01af8cdc713950cfdb53ce311f7b1deeca6e30eb7de697584cdceb37b4f4e19726acadc8ee2dd248f0f486d1593190a8e1494cd13bc55abd8be429771aace2da73aecd72079755f83e1499724d73ffaa56ab824f7ae042e9eb80585a4782281642d708011d65674fe945b2a946fbc616b3a7a36938307eb5f3ea191027778f2cf4e25055d6df43138962794d14fb9a3395676aa56b4b2fbbc50e50530a7245122ea32db2196b23d218ab028f921285691e1af9fc5db7537031477ac3db971c0273a2db995d03b9a4c354e646b189ae900f412cbb9112ad3866f03e3c3568e7fdb02838fcaf4270138512dab4974d6bf90a1554dbeaf1ff3f43aa603ea93f998bd0610f5600f7234b65434d74575a42e580c16032881f454e436bf4167dc484fb881ae9a74eca2595b5d6375cff8ebfbcb624be3cab918c045db63b69c302b1f0b8d9be9e437e514be149e4823080e65e47061a9be7b4abf65d673a75f6c451f78b1afbb3cb4b5c7ce5d29d797b30c5f275fcc9abad0495d030697de2b4fc39f53c20f67759bfaad1b4aed71f124558fe866a20717dc9ae3553cbca6e8892e67ae48ff53264a302964b', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-9f47-751f-ace4-85191f0928e9', '01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 'ann', 'errand', 'running', 0, 0, 1798695395143301, 1798695395148477, 1798695395143301, 1798695395148477, 0, 0, '\x01af8cdc714e9a6847d901c3b47dc52cd55e1c8038376f6e188cc3c4e51c6467826f660f60c97ea77bd06e9c78064969be3188ef246f0fd93fb4e99cf5703fc930a78f588f6615a2379d85a0c7d7feba7b5baabc713bd475c74c796e9dad6a86b02acd23b680771e226f9c0a3a61505e18c31dc02d78e3ce37e594007fc7579ccdc1a5e38464265368111f941d13d92071ca630ee021f7e40033a1bbd73786a15c6832f7a8d480abe109bb2f39d4663bf7237e94a41ae3c0a4c366029be82a3d97b8405030794d6e2d5b7ded7f5120a4a7a8eab52dd3ca56d19c5f5fe138b2801e7cc6515d1665d3ca860282fbb9be2a021a07443392d761ff7e456b5445657549112a7f270455e1c1f5f9f6d93e7b313cfed32e0f61edfc5fc72943068f5ec1b3df7d19a9a37556db0055e937b08020e564efed5ae211f6091d9115415eac8a9b786c379e5b12f092bffb147d8f3804941f65ae1abdfcfa04332162d2d485a1b39ff172b76583db35934388f9cd7cf74185a301db7800b150e9fd88273c0c4a1819b78ce2359c6dcd8ed75c76b247e8fe394c83077cda93c6e6b12088411200203bb51335afaa', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-9ec4-70c2-81d9-d1bdceedb655', '01a2ca99-9eb1-7196-8923-172cba68c6c6', 'ann', 'errand', 'success', 0, 15000000, 1798695395012037, 1798695395068453, 1798695395012037, 1798695395029040, 1798695395068453, 0, '\x01af8cdc71b2375331104fe8b65eaaa8a2ccf5b84805220c6c406376995074395b5e161758a2c409e059e006a321f8e52710d8bebf0b7db77d5e451e627f48bc5a3857559a4f45d2eaf86789e1eda602ae0e8d5b312e7a57bbe065f29155428f06ab84a0d2cead4257bf1a9dcce25bf748094832b79c7d4abd374090cae45ed1009430d29bfcd7291cbd80eef9cb2cdb535dd2d39e800731ff2b978c290db47368f105055f75525d12b495e05e88c7be53dbd7b25794bf530475daa1c7fecf2348f4b2ce29b50749fbbe414c07282ad142c39370606617908e71a6399877e8e621bba48c8892b589d125a06f6348e157bdae384e1b1c11a5ecfa1907966c2e09d73a67ec1d154e89f1627235716713554f71f31232131feedf1795948dbb1db4d015e9f52c22f2549ebe11dad7348368be58d15d5ed7610b43f6983d05212a0dc8d4aefa05d6384fbeda064c424ca4d2e51a3f56f2b42a430353ae46c94c8535ea65568304a2d1d44f5ac71a88350c80d38764f24a091faede33aba0738df47e2806c822a047f7d876414084d7056a62d850548fb9356992150580b5f218e7728b216b731e34df9959a5b85152', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-9f89-7ad4-b8b2-df1670ed986d', '01a2ca99-9f7f-7d9f-b587-8dca91891c26', 'bob', 'errand', 'running', 0, 0, 1798695395209696, 1798695395215581, 1798695395209696, 1798695395215581, 0, 0, '\x01af8cdc71078065d2783ade13470b464cae5f94ab6b865f27cd34f67eefab4525550e8a31bcb470296436db82fa905ecd9fae6c5f73ea8bf8343c3690d2a633804a21a4ccfe171e1b9faf78cb91186669b8339d8ff5ce5c9bbb1bb26f41993e32dba3386c1c27724db1165c779b9c001604c933ea8e706fa68d7a17662a14af00fafde04d5b1793bf16bb953001f608566d899903f008f30020d4b15250bb25644c3f647111b2f5f468234f02ee5877d0ba3d959fccf1af21958cb2d803332e4717a962d189d34e31b2bf77fd712c58aa6b5557496d480d837ccd78dbe02bbc6e5dcda69c3f535b201d70fe6a181e7ab97850a0196460c9f74a3de34e70b70ab803f039da6feff184e70e041edf5ea04ec6ca831505d1aa6561f2b94e921485d1d77c9b0b9632635c694cf6269e43ba775d0d6ca3b556a5cb6f9231b9d8e6909e8fb44cc32cbbe54b2fb0d88c201d6824079bf3564ec20fa23dd1fd976860a573253baa3c70d1ee930d7cdad02e83ce70363ed8812510454d24b5206accc255be700785e47db1095fb1f6e9dcafb46304b5691601a1f1d2770159486cd5a1d234a7e4c1', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-9fd4-7602-951f-e1351546d1b7', '01a2ca99-9fce-7533-ac5a-8a0579da256c', 'ann', 'errand', 'running', 0, 0, 1798695395284381, 1798695395413658, 1798695395384381, 1798695395413658, 0, 0, '\x01af8cdc7117bf45bab34fb5b9d6717197091f8ff8d7014f8ac0789edb97feee8bf5d8431ec892ef5d337a41e07c9101ceaeb1062d395fd8c5298be96e9836b3c5868cf279b63772447c1a1e845e2ca8cb98bae90f585729e299728dc18515d6c8991054ddcf5d5063f226d1464dcfd42c927a462675f89280091dc25fc33314983b4857fb899c9d260ca91f0d3610cc6394590c8bbc6df95e562c8132d3ebe72da7309e260bcec796c3b27d16b6a8eae643492ac2491ee5bff315eff5c2c2d5feb945c5a3ba4d212ef3b43875c8d4c5d98931c6dd414228f9173c78c2906dfe2303105593e33bee55eed3ba1949fd5a191bba5b330402c4b127a188abac7857839787e8990b65332c9b4821216731139c98b9d950d3be91eecb73020cf991fd1d1d9e39016f859a0b96a1451e54fc5f645e4a5c0e970a4a4dd2c18a134ff4dcc38bbd2a5c0f3004e13c2bb51c886d9726e7679cb8792b0b10f6948c430ec89160d2b49db830b365b8a1ebacd702286bb9f67b6def0c08cb0a0b71febe8eaea346bda7e6fad405a2d60fffad8829e30f9dc0f916ec98f34a2dc6b80e05beed9fba1641d353a20e3370214ecb60611958d332cd', 0, 2, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a172-7dd7-bacd-f935b75ab6ee', '01a2ca99-a0f1-710d-9563-810e2d5d8e94', 'ann', 'errand', 'success', 0, 15000000, 1798695395698893, 1798695395773720, 1798695395698893, 1798695395733872, 1798695395773720, 1, '\x01af8cdc71d5b7995c9b671ba772493b303b92d9a4e93dfab0be769cdca4e4f6e7fdcb1707b21e7d937319aa6cd73f91aaf29e3a1902de7bc3afa6f1ef72af73706599523d0121f3c9ebcbae9914070ef10bba1b29705a625203360120bb8b892acddd70495ca0471a1c85b20c70818164be0fa6be7412c368083d20a785aaf558a4a86fe7a908420c0acd201eb970ea512127876bd277e9cf973c395a1c30bef1ba3d73d640a5c3ea354687aa45bfc0c1322e05d2fb74b69895ab1f6f345cce5ecce1f0ae97bdd5adf5f0f727fd9a965c8cbdedda3492f5875e2066a989cbe3ff5760f3b4daf96156986406600b13b6e3f284e3abeba0e6bcf98076e40ff316af9c72830fe0cd05fead6020e7bc55672a4df7d9d88a5fdf00b28eb57d27c50581f7e6e551a12028002a7fe2258d49c817c4e99bba6f10481714365a343b0500e17d7ba751b4588d1d44fab0e94d9d17d61e68fb9c26264c7bdd90a45b2e6a69b77547fcf8a55de504e2b0486a8b21a2bd40294cbed8c5e36ee1a5b326ead7fff09b0f7e99fb65ec5e64e48a0b8385d0dcecf8dad671826baf3684a4b4961aa44c44e85950615fed2cffb32d1c12898f80af6773edb4a2d4b98615919850418169f419dfd9688387ff447fcbe8f38380685d25cf2317cc3292c87f79c63b3a2268aee9de96ab8458b48ba7810a6a8ef18ef4dc5ec0b9aabee9f94c89e1d787ceb93ab5f584a0a10512a1135e9e4994129b76e61d0c79a3d59957f662c0844bb0b2833583f654827888c31238fef7f7d4f621b94e368719c67ac46a257a590e94706aa1718f8ef30739382e91097e59666c13ff746cc7dac13ff80448b5a0ba15f071c19f0a3aa471b7f2cd', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a362-7eee-9855-c4a56d97f694', '01a2ca99-a35d-7d8f-95e2-10f283220ded', 'bob', 'errand', 'running', 0, 0, 1798695396194965, 1798695396197632, 1798695396194965, 1798695396197632, 0, 0, '\x01af8cdc711b68416250f6f57295344c0caaf8a5d9b50543943264b127cc0d9730a906a6fa186cbc2c729ded5a066163c24c49e6027c1607a0f3c7258e50be14b255249d0d461ae40dcd82fb2bd1f46eef2d928220514fc92c79ad2953273e0422fcdcf404e4190b34d7631e6b38f42850570d7b6fb69374234d00fbb8b96a23f1579e2de23bae470339dec30fad097a6ea56109a38159bec507df524168681fe10db7263f716a87f31d58f2de8e1eccc4c4064119b080e43cb176cc24208d7ff7d3a82a513982024c0d3585c002c1193be36a538ab8e4caa1c7b94cd6f55eafadfecd5008fc69612b84f7de0333526d85328e96c90985811d89c539616499f7ef175924f6e4f78640b1c17aee13c0efb3961bab05f59389f55e9ab476788dd2acbbd94f5222825033e82fdec5dab240c6096e8f7f97d3e1518d5dbbb4747153be7fe37b256bfb134d1782bc8fe7464d73faf1c2627e225cefc8fcbf0357f770eff662fbd2207ce1045734c8cfa5437b66c48f1bf7d4b4196eb28a13c6bd901fb1a867d4f03a39929576c55cedf80a5bd72d1d7c3e92e76113befc90e8ef202068b04c50bc69a2', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a382-77b2-8aea-660424eccf20', '01a2ca99-a35d-7d8f-95e2-10f283220ded', 'bob', 'errand', 'pending', 0, 0, 1798695396226490, 1798695396226490, 1798695396226490, 0, 0, 0, '\x01af8cdc71f9af8de02d543feab0972f29cbc6bdc58d7884ec574897e615bf2a96333ea7a73d97ee5ce11afa5eb7db8f803a1fb0ceef81cc0d6ed5cacf18e035815c879c64ab5cdb324f28645cabdc19839f5b0868acdcb3f87ee975c1b0dc6bfe6746e3247f65b6b075f92faa4787120c7e7daf548a5ac3fcfddb61b716ea64417c430b741ae72cc7ab9434e9d906e5a437786d736b4d2c3a12a957c4b71cc76b5957249a86192e4951eb36c5806d8486c70d1357cf2b36fd9fcac8d35146dd332200c59c48a571767de28d382f6773591ec10b813208d3fba577428ffd5a17424f23c2cc4b4953b582bca336d301a5ac0f976a2cd91999755f813c8c5a78c6e58501ecb42a21f8cf3ea0099d5c39f2aeb7618eb9a5249e9f530260d8566793a9dcd1d7277d5ddc17429c005745fdffb8de4c4c16aeec3cf70cf2250a998b48c794b0ed1485cb3f5c9ea62eed983d0fe7d1b93b09b376ec996971b31dcd14a9888022b92c261468f5387a09f22eb2921d5a18979aaf829f8b44da7aa346107cfd4b614a6e4a7f7437a874e370f959a06ffbcd6e7a3a1ede008ca58f80f2d815843cd09b29e7a8877889647a', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a39a-7021-986d-3ce063e2a39e', '01a2ca99-a394-730f-b8b1-20221937368c', 'ann', 'errand', 'running', 0, 0, 1798695396249977, 1798695396253869, 1798695396249977, 1798695396253869, 0, 0, '\x01af8cdc715c37f5090c6e53ac10375e4925cf4fc2d4c5d9f9af7b15608ef60eaebd0572825c4764a1a8a2aac9fbd3dabdeafded73a346b4f5ce506b130d395da9cf400096a2a17ff023fe5d6822695422ba2228a1f6d4312104ec022606bbccea638dd750b4d655dcf9607223418d71a90d4d60456448bddd0a792ac31d222197b9652f21f6515c6fa1a1acbe9e564e257e118fdd6939ea60b9f240bcbc4b2607aba5c94c3744096f75ebd39f1e2b0c7ffbc3983b64c2d2a32918a91f401e48c8eb9994c86f305947313f78a64069e2de46dc307d0971033c2e7b292bffca191f21ad48d627237847e4ae143c05c2ddcd604146ecae32c3e9a21c41c46d0541f1aaa8f864850057a4fc625326221ceefe63cde2c494f43b2ff3ced0d4a4ec9875fe103582e450094b942e15bf2f74207c852d3619e803c2f34ef6ff1561d712ffb4170733585ea15c360eb5610c6d7ef068957cf3f6ba13fb95b0598e80d54651ff155638dee0f989cd284e44e55eae9a85a20b375715501d9f44d283499fd3414d47568d127ad7526911a95857df77b36e982be35a501c46b45eabc3e790bfeee6d5aa4263f95f946e28e8e1dabf6fe0e65c8fc1ab', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a3c9-713f-9f34-fe33fc8979b0', '01a2ca99-a3b6-7278-80af-07a1cbfadee5', 'ann', 'errand', 'running', 0, 0, 1798695396297067, 1798695396301647, 1798695396297067, 1798695396301647, 0, 0, '\x01af8cdc71bb28d1be123bdda3ff52887d8a8140e739b2b10138a7ea0a6403553acef1423acc81f91cb90f10180552f98c8453b2c5c3d88d49a5be239b47ac325e7f81057f3d09237e19be2e521a4d74ea0c9e837be85ae7aa6cfe37cd6a9f3a8cac60d1c8e337d00eb8314fb3e0539872bc66945c5d59457cd498e53f4f110aa1f82f60f1c4e45971c91dcf872d8f4963df8bddeaa7700c30a078f378aeacaca41be50c1cee9cff9439c2b568399aaf22de4db51bc4f5b2dc6543c38f70dde038601e1e045e83069fcc2745ad92a4cc13a678d1e794eb82789e2b2cf3ed23453eeb63a0b1b1b52a76a55b1b4aadb26a43bd9348aa69dd40595d8e7c40352642f6d7e3ed3ab2c79f59be86ceb406f83bc19db1fa933eb0dd11367373291f4976f99f533c4e2ecefbeac35ec93fc0f448fac28ef47fc43f323727ad71a22472a7f4d42001c3bd0e4aa1d7a672bbe4db658050a3baebbd960d54d24fcaac4b21d5ce5e7077c6eea212bdf9c00fd87849a7703bbae80f4c61877749c52c8a9fde5a329f0f88a36fd93b1e8f8718af98dc09e00b21c20debd606b57d625a80f4eae7a4573b10183065327c', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a345-7ae3-bc6f-98ff498ccde6', '01a2ca99-a340-7863-a473-fe4239826b04', 'bob', 'errand', 'success', 0, 11000000, 1798695396165702, 1798695396185225, 1798695396165702, 1798695396169213, 1798695396185225, 0, '\x01af8cdc71497e329652d9f761337e656ab056af9b59883937ea705f0f8e6ecd64f46ef2c498d62de629ed912edb95b25b29ea4e185ada85932f0b92e978e3af89778baa906983cf1282012dff636f0255ff76b29a511d65b4ed3aa38f75fd6ac5cc32088b2a1e3f76262c4222f90d9fdb528df98b1982dbdef177ce8c4b90552447d2494193f7375b7231e273d6325dd3af8adb9e912dbca0a275cedcdbc045fc748793c56ff83512196a02c8e62147761c79177daaaa280d23aff41bfd461b9f46f3f160c8d8e774b5c420bf7c50d10f87fd41da09cbdb4bcd5710868346c0e0d9f48199081d13e668fb6e55d188d17773fbaca4173b8dfbce0d54f13df9752b8558a044755970fa92756774ae66d80ea5fbcc0d64ed7fb76b0a24ecb743cdb66180105cb392b2090c7ccd94d68ed94f89c7a20ea895e6b56f41bf4d9e2e33fd182787ce3a1a61b927e26407ec7fd00012331c0d73759dca1bedd6cc85cbdb7a3aefca6776fb6425cb85bba2ee0613017b7889f618d7cf76ffbc38d7aacf021a450c123b47278cabcbf9c9f0cd38c2ed71452347e4add55a5901fda2685153c93ae43565abcca49ae26ce4531eb784d7eacc6632', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a311-7d7b-b9b1-10657213de13', '01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 'ann', 'errand', 'success', 0, 11000000, 1798695396113869, 1798695396155021, 1798695396113869, 1798695396121696, 1798695396155021, 0, '\x01af8cdc7190e50264ced71e443dc3367956f2620ce853ffc8f1e8fd3479f585774133626aab048cf0f42f553410b5142609f47a44382474f03d7dd30e2f84fdcad250c1a40dcf76315c294633839381cfb576e55d646bcb8d0bc1a552f2ee934ddc97de8161c88db157c29da0332e749a5f86ef2eb63eb75f4c27833aa20d498fb70aea46420b7656b4fe850f89327d6bc6b94d302eff637c7561ecd3449d492c90911183f3e96f5650c36d996b842bcf0642298f783b3481586f1aa4dd53df19d1a05ad808ae0e78a52f4f512de58bf08c572e8f0ea8981fdd2e4bff8d31856d15045e895d7550ab45d780bff292327a5694d50a573c80184d39fa3761fc3cd04bb0eec095f79b9c1bef85c48b914535c1c3c8642e3c193613699fbf30ed3fd6a18d8e3cc3cf8c803da5a4cc22c8936b8fafd6b18b9dc523decaf2f6f403b2e306534f4766f3e5620be1e13c57db59d9568310b4330a28d3c9622349ccd727d499b91501e34fbd0aeb0674ae01f6fb47a92342913f70572dcf5b19a24880858a3645a9334ce604cd5d6adb9b3125221bbeadc29425e78c35af51d8db5a0f570e1dc7', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a434-729c-8993-f022dd850981', '01a2ca99-a42a-7592-b7cc-8a6ed629f5f7', 'ann', 'errand', 'pending', 0, 0, 1798695396404156, 1798695396404156, 1798695396404156, 0, 0, 0, '\x01af8cdc71a1c04cbcaba4d068a6daaa3b6deecb5cec1e3bc61fd927906564322f224b16ca74e51a42e1da6084ba80414f1d37c1bc9f68b8404e33a3c2b02cbb8e3b268af0921d1ca1ce7754d2638ca7f4036c6f9bd82604ff3bc4ef4890e6171ff0b52de70a3e0f936b39ec55242333d7499e7c9dde306ed3cc2d16d9efcb55ca01f6999b72f56f3a3c1d39357dbdcb6104f25716d77a4400a854f5de3a33df834403d324d8117b3f882234138bbd372e864c3bf3315082d08052217d659d43173a62761862ebe72667058c8a49070a22f96b419cff0454b16de817f88e1c9b537d4619628748f6e143051af70eb0106a569e6d1629b471ad6217f5147c4c01f3fd294df548c87567ca8cf19136c4aa41994e07ce4715781d4c509e5610c81b1b6fd2b45955860ac8c6f133e862a1ffb2ec52288af925064c93ff331cc7ef17eacdb4a0952f37318ec8daaa812c521ce6c402f391f7edb763e756c1d46a91786fbdad4cbd0e81c8fe881a6feaa489bc9912a6eb803ee644882398bdfb40ad85828b2758e7d0c50ed02026f9691f7bbbd571a0bc8d9dd0d103b25ab468194bf19393', 1798695396412195, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a447-7684-95d7-58ccc0d25337', '01a2ca99-a42a-7592-b7cc-8a6ed629f5f7', 'ann', 'errand', 'pending', 0, 0, 1798695396423412, 1798695396423412, 1798695396423412, 0, 0, 0, '\x01af8cdc71e8bbb7922d292354c38051712a26010cd40f3d6bf8a12c48abeff109c6e56f5a068a37bfb5bbe01637ea2fa4676505376e5e26005d7535afb01902dfe7cf3890a89491f7fb1c90d8f71107f3e2ccb6ff6f205afa9e5f4f50875e55abe8d7364266192afcea91b44385bd36c68a1325eb6e2ab6a0238ce51fb731911ecf816893a6bae010edf77c3fcc837f771a43b7f30c6305bac6d40defe574c5345006ff6056582fa8c2d572f3dc7168404e49569fc178886571239a7852725ba34067ca9c1187bafefb153e2e2e3cdc0f63afed0ca1cd94dd370ca4aa2ecf2d12dee099ea7c3d98827e54592997ce3ba8b83a390cc3e3e2e6c594c828b530d10b0dff4113ff72bc05a9bde6014d5d9f4c00f7fa14b80da31eb1f29cab0ee81a753f7070754349c5d1b8fe5cfcbb9c74b8ec5550f418b076bbf4ec8cc927935d574b33590b6661080fcace54c22d67176727b1c3082494ef1ebe22da09ebfd2daa930a34f881fe9ddbb56a4ddc6e02d1b6358a7a8ed52c898d52e84de82fcc038189e3e352aabbab0aabb5f777cc477057790dc055e3c5fcd95c92838a0298900125', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a451-78f7-a181-9af3d06cb5d1', '01a2ca99-a451-7935-a3cb-364fb027bab5', 'bob', 'errand', 'pending', 0, 0, 1798695396433574, 1798695396433574, 1798695396433574, 0, 0, 0, '\x01af8cdc718666405d6481031f4a4e2145e55103415df0d709a00663e3b24eceaa68705e76008d30ee6b1b436147f577e8888997b0edb2d408c1c326800e79dfc942c696ceda4f8fa58fc4370737397a349af3e930b183f4f66345d8b023c5e2653029b277cd04507429234b1bf84580c687a5439520540a5f077c80128ad4187a77e0789096f467d50b271884addd1837ab0dbaa82dbf3b30ff792b20f6b229ef403566b7d2d65cff975eeb83ad7cfa3841d2a313f06ddd1793a7504de651651993dc30ad2358e369b92b48b69ec5e749e6890ee1325f856a931165bd206260e37bc53241f73427462b4262697d3d6abdacb9e255add6b6d8b8371d530380c617b6a84cb2e437b4d91256f1a04fd2f18acd54c7307b3fc1a2dbb934d759e7154be1c79715f0a74ab4e0660f4884eaa7f4ffe68bcc29c689ccbd001da01020b28bcbeb136413c159c8f00345b287081a10feef3ebccbf701aefd94ebf692bf3ac79e20b59386526722a95d32cf6cb6d51800ec5d35e6d76150187af567d0373c31bca389b69b350bb612ed808bcb8f47aed38dd5eb60295961bf8fae4746540357cafa', 1798695396440104, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a465-74f5-99e6-222072a46dea', '01a2ca99-a460-7750-8f21-36cb1b8be0ea', 'ann', 'errand', 'pending', 0, 0, 1798695396453315, 1798695396453315, 1798695396453315, 0, 0, 1, '\x01af8cdc710f2c68b153096ef66025d85c5617c6653262dee55fcad1d0b7ee8bd51fb021dd97fa2f28b6964bc04acdb164692c80c40dbe664cf7d5fe550b754044407841fc84b7187f3bcab3d2dcc189efb76d14b3efbaa86b2382faf0518d70d0f301fe8f09c48ac7df9532e48bca7fa72fcd1a8fc2dcb7e0af712e17c0c6b344d6c184d553b3789d49855fa0a950bd8c122a775bf599cd51855511bbebb8de03e38508c297cd0fd9d1a7be05c89d9f8a058b90f5f3321f7cfb1cf265fa5f9831df8f0cb730f7860cffc433b0f9dfd5fea00f3ead6ecc64a6459799966798175e1b845e35d5c5a29fc849df5e801db66f22812d0012affda147192bd80b8cfd3b0458929b72188762d639f6f73410ec6e29fe3464a69671bd20f7427d30b38be0ea403b969f5aa92adfd97ba628b51b536b4de9157eb095eba6fce12ab3c4f0085c4f21421dcb75dfc5bc0eae1b349a3cbcb86504b501fa71ca35ced97a17ef5a1eca1318e91ed1f8e275238155e091b144de13da9d8d9c3ca84a4a6aee4bfd1aa43fd15ffb1342d43034cf86266ceabf325074d0b65cc6e720b0e67e47830d22a18cfffe70e0860d85d783e1358c24410b9350e1328a8b8a0da5b7a91b538240374824603857e50eaa46ff6026da7859ae9db521b7b3804bed8810ffe7486f526c', 1798695396458687, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a479-7214-891c-8d2d484b3998', '01a2ca99-a473-7b5c-bbde-7dfb1fa9f207', 'bob', 'errand', 'pending', 0, 0, 1798695396473120, 1798695396473120, 1798695406473120, 0, 0, 0, '\x01af8cdc71fb0306ceb7a4f803c9a0b130f12a35dc5a20bfda58dec2eb7574863afee6530a5ba623c4775d0c5cc2bdaeed5347b9a6e323eceaf6feeb722db2745f4c31ef7ae2e0fb19ac89eed642d570ff91026f3c49e58ccda2d9bdfaa0a397e96779fc084cba0d255b8c35578f7ffc9e57299231a3f27c688f3f93b100905cabeaecb3451cd758d81129499c75fc30b0a090c9b507204994bf007c7371a58587f1ead8fa506ffe1e5eaf8580e0e5ae7b65175e2b403adaa9bd21f0b54c5882c7d345e17081fbfdcac027c498a1e5ce0517f62ab42f124841ddb4f0d01d1509d2ca789498c8c7714dc79a86f1b607cb1b2beceb255073207d464bc777670b2c8c1997cc763bc9363ed87ca404c31755ad58ce82d413499b0b28434d09cb2592ae965bd634f71a1d554d2f0538c02a5e5de336df0a2f7aeb3777b9b2aeefeee7e02f014e850d0d5ba202300fb91558edf3db9e93dca5ba9b394d07b28cbeca791c94b734350e2436d234171c9825960b7749f49fcf847b7d8d8950330d6b4875ba3555963b34f9fa1053ff932c5d5da9b76e8c31a731460303828d704a33f0ab92', 1798695406473120, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2ca99-a486-72c8-999a-a94533dd51f2', '01a2ca99-a480-7cf2-bd69-a515420238b2', 'ann', 'errand', 'pending', 0, 0, 1798695396486168, 1798695396486168, 2114055396486168, 0, 0, 0, '\x01af8cdc71cb7de340dba82f53a59df5dc1ed618c3331b0f3bd6cbc8d92d48236d5d0343c9bbedfb91e7d9d9b7612208c31965b2b731260160478429b5eb9bc56f603934c6f69a5b7a7bdb204ace08638a9f7a695978c5f7b1e8b8a9ddcba205e98b37b7662fe4c58480d95899eeb39d9cca88b2d08aed2d7b7faada3ce035cb89c0b26958de2f728661dfe728fa78c103540d32c745465bd5458b58fc8b43164dcc22413380776c36841fee062e02c046810939e699897e23afcca1a8bf6254ea9d499dc1ccc87ba5b8a3a2cb9ff9b33cc04972f84c057869a7c2e73ef8515ad87298f9967a7ffe3115e48b82939dbf8f72e9a3ff42a0f967e72f912916d60f38f01fbca1ef8c2555a8f6f267e1880c3ac1b715782feaa72f67b88fceb0072ea049f01b4adda0a0bb43411d941a746c3be42a067fd137506bdf36585285c20f2e30efa1f4ac8a41895a603a6960c680ec9fc8c64b82276eca6822ae218e39ad673358bd5e77470a1f757d891e444c6c711bea3029ac056d5590d703acfad2c6877d1f315a3d42ee2b9994021eb1b01fd8cd5dd7b3f091b1c2a7f7d143726a990487062470f258629e18', 2114055396486168, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-9eb1-7196-8923-172cba68c6c6', 24000000, -1, 0, 0, '01a2ca99-9f0c-7063-b198-d191de868469');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 9000000, -1, 0, 0, '01a2ca99-9f47-751f-ace4-85191f0928e9');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-9f7f-7d9f-b587-8dca91891c26', 9000000, -1, 0, 0, '01a2ca99-9f89-7ad4-b8b2-df1670ed986d');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-9fce-7533-ac5a-8a0579da256c', 9000000, -1, 0, 0, '01a2ca99-9fd4-7602-951f-e1351546d1b7');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a0f1-710d-9563-810e2d5d8e94', 15000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a340-7863-a473-fe4239826b04', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a35d-7d8f-95e2-10f283220ded', 10000000, -1, 0, 0, '01a2ca99-a362-7eee-9855-c4a56d97f694');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a394-730f-b8b1-20221937368c', 10000000, -1, 0, 0, '01a2ca99-a39a-7021-986d-3ce063e2a39e');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a3b6-7278-80af-07a1cbfadee5', 11000000, -1, 0, 0, '01a2ca99-a3c9-713f-9f34-fe33fc8979b0');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a42a-7592-b7cc-8a6ed629f5f7', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a451-7935-a3cb-364fb027bab5', 0, -1, 1, 1798695516433574, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a460-7750-8f21-36cb1b8be0ea', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a473-7b5c-bbde-7dfb1fa9f207', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a480-7cf2-bd69-a515420238b2', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2ca99-a48e-76ed-990e-13aea534ee0f', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', 1, '\x01af8cdc71b5ffca78c909cb838a031e18564d4096a1031d1fe0d47ea8e11dbfd417dbaf25465e196e1c6ead74865d5c0c61a67087e6f7dc62b100aed7dc997d3c8fe3caf7f26a91b439359ab9658b809ad21f60cecff528441eb1e38eeadde1dec910ceb4540862b88dcb1d203df9632c6dc3616d7436c61ff715b5356dd041bb9c1595e1d2c966cf456ab8ada1ff510668516f8ccf91c91d07abd5fbad685fb20df6880753e01d885b94bb8b30d8098b4b53dbf0ec3570a7dee6cb9017bb489bf9d471b62e9cfb38d8372f12998c03f2a31f715c4cd3b2978ba35eaa8a43ed812e7d4e5a2d1d81b925ab3152885f671dde1d54e42456fd0c224b0d2aade80be78e1a470f82a09f0a13b51d241c13623c9bd6e49ceb6a58db16f36cce08447665afb2f75290cf342292d98a9a');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 12, 1798695394993167, 1798695396551287, 1798695405087161, '\x24fe50de2657f3bf452cdcffc978f366', '01a2ca99-9eb1-7196-8923-172cba68c6c6', 'errand', 'busy', '23984690-ca2d-45bc-a2ce-b21cba87f38a');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 6, 1798695396104012, 1798695396155681, NULL, '\x5fafc2be4f766220a329f65fed53af3a', '01a2ca99-a307-7e1f-96f8-589fb6d8bc7c', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 6, 1798695396160613, 1798695396185892, 1798695406185765, '\xd75497fb3c0fad6c390792ae2a64cd2a', '01a2ca99-a340-7863-a473-fe4239826b04', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 5, 1798695395200054, 1798695395217900, 1798695405217900, '\x9467c7aeacad45f346b136281bcfa11a', '01a2ca99-9f7f-7d9f-b587-8dca91891c26', 'errand', 'busy', '23984690-ca2d-45bc-a2ce-b21cba87f38a');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 7, 1798695396189958, 1798695396219951, 1798695406217836, '\xd683e74e73b9a8428f0ae0a2be10b82f', '01a2ca99-a35d-7d8f-95e2-10f283220ded', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 5, 1798695395278474, 1798695395414269, 1798695405414269, '\xaa1a116d58ddc89c3ab8d9ab440a3b6f', '01a2ca99-9fce-7533-ac5a-8a0579da256c', 'errand', 'busy', '23984690-ca2d-45bc-a2ce-b21cba87f38a');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 7, 1798695395569198, 1798695395774638, NULL, '\xc9931cf195b19f97f9714d2f5d343e37', '01a2ca99-a0f1-710d-9563-810e2d5d8e94', 'errand', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 7, 1798695396244266, 1798695396275431, 4952295396272849, '\x9e2f093e1cb770a29bdd4c674f1b3c16', '01a2ca99-a394-730f-b8b1-20221937368c', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 7, 1798695396278315, 1798695396389985, 1798695396389985, '\xfedb0a68182c3b13bf2f44801df2b71c', '01a2ca99-a3b6-7278-80af-07a1cbfadee5', 'errand', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (11, 0, 1798695396394525, 1798695396394525, NULL, '\x83249101ff824eebeabf6ecb5b36a22c', '01a2ca99-a42a-7592-b7cc-8a6ed629f5f7', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (12, 0, 1798695396436325, 1798695396436325, NULL, '\xfc66e054572bd1d1118eeec826230161', '01a2ca99-a451-7935-a3cb-364fb027bab5', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (13, 0, 1798695396448530, 1798695396448530, NULL, '\x2dbf5412b5d9311c4cc778b3c5b0f532', '01a2ca99-a460-7750-8f21-36cb1b8be0ea', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (14, 0, 1798695396467821, 1798695396467821, NULL, '\xbb070d428518368732d223bcf0a38d38', '01a2ca99-a473-7b5c-bbde-7dfb1fa9f207', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 5, 1798695395135001, 1798695396534333, 1798695405149330, '\xd6cce1f27f2043f17321d84fc77ee227', '01a2ca99-9f3e-7c6a-9d60-d9f0eb3bf2fb', 'errand', 'busy', '23984690-ca2d-45bc-a2ce-b21cba87f38a');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (15, 0, 1798695396480918, 1798695396480918, NULL, '\xc37a1f975a0d5e2acf29a3df494a4d7d', '01a2ca99-a480-7cf2-bd69-a515420238b2', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (16, 0, 1798695396494512, 1798695396494512, NULL, '\x50604c6dad85efeaef47edd7fb424d12', '01a2ca99-a48e-76ed-990e-13aea534ee0f', '', 'idle', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 3);
INSERT INTO public.river_job VALUES (1, 'running', 1, 25, '2026-12-31 05:36:35.402444+00', '2026-12-31 05:36:35.393502+00', NULL, '2026-12-31 05:36:35.393502+00', 1, '{"thread": "01a2ca99-9fce-7533-ac5a-8a0579da256c"}', '{vm_2026_12_31T05_36_34_770944}', NULL, 'heddle_run', '{"cancel_attempted_at": "2026-12-31T05:36:35.727889967Z"}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'available', 1, 8, '2026-12-31 05:36:36.095915+00', '2026-12-31 05:36:35.801731+00', NULL, '2026-12-31 05:36:37.032875+00', 1, '{"run": "01a2ca99-a172-7dd7-bacd-f935b75ab6ee"}', '{vm_2026_12_31T05_36_35_515673}', '{"{\"at\": \"2026-12-31T05:36:36.099106204Z\", \"error\": \"the receiver answered with status 503\", \"trace\": \"\", \"attempt\": 1}"}', 'heddle_webhook', '{}', 'heddle_webhooks', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (3, 'available', 0, 25, NULL, '2026-12-31 05:36:36.414708+00', NULL, '2026-12-31 05:36:36.414708+00', 1, '{"thread": "01a2ca99-a42a-7592-b7cc-8a6ed629f5f7"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'available', 0, 25, NULL, '2026-12-31 05:36:36.442518+00', NULL, '2026-12-31 05:36:36.442518+00', 1, '{"thread": "01a2ca99-a451-7935-a3cb-364fb027bab5"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'available', 0, 25, NULL, '2026-12-31 05:36:36.461528+00', NULL, '2026-12-31 05:36:36.461528+00', 1, '{"thread": "01a2ca99-a460-7750-8f21-36cb1b8be0ea"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_leader VALUES ('2026-12-31 05:36:34.773728+00', '2026-12-31 05:36:49.773728+00', 'vm_2026_12_31T05_36_34_770944', 'default');
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-31 05:36:34.675032+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-31 05:36:34.683011+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-31 05:36:34.70195+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-31 05:36:34.70873+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-31 05:36:34.721124+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-31 05:36:34.741147+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-31 05:36:34.74828+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-31 05:36:34.757994+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-31 05:36:34.806777+00', '{}', NULL, '2026-12-31 05:36:35.554799+00');
INSERT INTO public.river_queue VALUES ('heddle_6522cf7814f326a7', '2026-12-31 05:36:34.8094+00', '{}', NULL, '2026-12-31 05:36:35.55931+00');
SELECT pg_catalog.setval('public.heddle_threads_ref_seq', 16, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 5, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
ALTER TABLE ONLY public.heddle_items
    ADD CONSTRAINT heddle_items_pkey PRIMARY KEY (path);
ALTER TABLE ONLY public.heddle_labels
    ADD CONSTRAINT heddle_labels_pkey PRIMARY KEY (thread, name);
ALTER TABLE ONLY public.heddle_records
    ADD CONSTRAINT heddle_records_pkey PRIMARY KEY (thread, pos);
ALTER TABLE ONLY public.heddle_server_assistants
    ADD CONSTRAINT heddle_server_assistants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_crons
    ADD CONSTRAINT heddle_server_crons_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_events
    ADD CONSTRAINT heddle_server_events_pkey PRIMARY KEY (thread, last_seq);
ALTER TABLE ONLY public.heddle_server_runs
    ADD CONSTRAINT heddle_server_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_versions
    ADD CONSTRAINT heddle_server_versions_pkey PRIMARY KEY (assistant, version);
ALTER TABLE ONLY public.heddle_threads
    ADD CONSTRAINT heddle_threads_id_key UNIQUE (id);
ALTER TABLE ONLY public.heddle_threads
    ADD CONSTRAINT heddle_threads_pkey PRIMARY KEY (ref);
ALTER TABLE ONLY public.heddle_versions
    ADD CONSTRAINT heddle_versions_pkey PRIMARY KEY (component);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
CREATE INDEX heddle_items_expires ON public.heddle_items USING btree (expires) WHERE (expires IS NOT NULL);
CREATE INDEX heddle_items_indexed ON public.heddle_items USING btree (indexed_dims, path) WHERE (indexed_dims IS NOT NULL);
CREATE INDEX heddle_labels_hash ON public.heddle_labels USING btree (hash);
CREATE INDEX heddle_server_assistants_owner ON public.heddle_server_assistants USING btree (owner);
CREATE INDEX heddle_server_crons_next ON public.heddle_server_crons USING btree (next) WHERE (next <> 0);
CREATE INDEX heddle_server_crons_owner ON public.heddle_server_crons USING btree (owner);
CREATE INDEX heddle_server_crons_thread ON public.heddle_server_crons USING btree (thread) WHERE (thread IS NOT NULL);
CREATE INDEX heddle_server_events_ended ON public.heddle_server_events USING btree (ended) WHERE (ended <> 0);
CREATE INDEX heddle_server_run_labels_hash ON public.heddle_server_run_labels USING btree (hash, run);
CREATE INDEX heddle_server_run_labels_run ON public.heddle_server_run_labels USING btree (run);
CREATE INDEX heddle_server_runs_by_graph ON public.heddle_server_runs USING btree (graph, created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_by_owner ON public.heddle_server_runs USING btree (owner, created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_by_status ON public.heddle_server_runs USING btree (status, created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_by_time ON public.heddle_server_runs USING btree (created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_open ON public.heddle_server_runs USING btree (thread) WHERE (ended = 0);
CREATE INDEX heddle_server_runs_owed ON public.heddle_server_runs USING btree (id) WHERE ((ring <> 0) AND (ended <> 0));
CREATE INDEX heddle_server_runs_owner ON public.heddle_server_runs USING btree (owner) WHERE (ended = 0);
CREATE INDEX heddle_server_runs_ring ON public.heddle_server_runs USING btree (graph, rung, ring) WHERE ((ring <> 0) AND (ended = 0));
CREATE INDEX heddle_server_runs_thread ON public.heddle_server_runs USING btree (thread, created);
CREATE INDEX heddle_server_runs_turn ON public.heddle_server_runs USING btree (graph, owner, priority, due) WHERE ((ring <> 0) AND (ended = 0) AND (rung = 1));
CREATE INDEX heddle_server_runs_unfiled ON public.heddle_server_runs USING btree (id) WHERE (filed = 0);
CREATE INDEX heddle_server_threads_expires ON public.heddle_server_threads USING btree (expires) WHERE (expires <> 0);
CREATE INDEX heddle_threads_created ON public.heddle_threads USING btree (created);
CREATE INDEX heddle_threads_due ON public.heddle_threads USING btree (due) WHERE (due IS NOT NULL);
CREATE INDEX heddle_threads_graph ON public.heddle_threads USING btree (graph, updated);
CREATE INDEX heddle_threads_phase ON public.heddle_threads USING btree (phase, updated) WHERE (phase <> 'idle'::text);
CREATE INDEX heddle_threads_updated ON public.heddle_threads USING btree (updated);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE TRIGGER heddle_server_cascade AFTER DELETE ON public.heddle_server_threads FOR EACH ROW EXECUTE FUNCTION public.heddle_server_cascade();
ALTER TABLE ONLY public.heddle_server_crons
    ADD CONSTRAINT heddle_server_crons_thread_fkey FOREIGN KEY (thread) REFERENCES public.heddle_server_threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_run_labels
    ADD CONSTRAINT heddle_server_run_labels_run_fkey FOREIGN KEY (run) REFERENCES public.heddle_server_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_id_fkey FOREIGN KEY (id) REFERENCES public.heddle_threads(id) ON DELETE CASCADE;
