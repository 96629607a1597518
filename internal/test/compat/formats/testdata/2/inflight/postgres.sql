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
INSERT INTO public.heddle_items VALUES (0, 1798679548395880, 1798679548395880, NULL, NULL, '\x616e6e0070726f66696c6500006d65', '\x03adc26ae50e51a15e4d2c8365a13dd6', '\x02af8cdc719c11006407baa589b6ef5c82e08bfd73b716ca68f08b0df75c7c6ee9236194dfbd622078ba798fca76edd19e52', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798679548463153, 1798679548463153, NULL, NULL, '\x626f620070726f66696c6500006d65', '\x2099db00760966be51ce94f8e7f2a776', '\x02af8cdc718b5782ae48d88f880101d94a4c649e40a8f4ec380a7283dabcc67d162a9aa3f1f3bc09c582ea5a211b7703faed', NULL);
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (1, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (1, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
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
INSERT INTO public.heddle_labels VALUES (6, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (6, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (6, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (7, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (7, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (7, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (7, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (8, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (8, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (8, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (9, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (9, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (9, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (10, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (10, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (10, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (11, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (11, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (11, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (12, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (13, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (13, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (13, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (14, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (14, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (14, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (15, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (15, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (15, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (16, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (2, 8081145514286683295, 'heddle.cancel.run', '"01a2c9a7-d2e9-79f9-8766-64e484e59350"');
INSERT INTO public.heddle_labels VALUES (2, -4574629844760985882, 'heddle.cancel', '"e607698e-469b-43b5-ac76-91d6c73e6e85"');
INSERT INTO public.heddle_labels VALUES (1, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (1, -1195962501525205680, 'heddle.cancel.run', '"01a2c9a7-d2ad-7222-b357-f5b946594155"');
INSERT INTO public.heddle_labels VALUES (1, 7928825818396973404, 'heddle.cancel.rollback', 'true');
INSERT INTO public.heddle_labels VALUES (1, -4574629844760985882, 'heddle.cancel', '"e607698e-469b-43b5-ac76-91d6c73e6e85"');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x020200015cfe227faf8cdc719ed34331ac4e2623f5e68c8db886676af6b02ec71dd3535d3462d8055748cc51e5bff7dcd4a785b41d248b217c699b179279247cde35faf5317d26423f4d2c4356497b1756986f43b0a4742288d244a8c88050edbc976af8e5ab40d3a74206cd494ae3a7c046ab6fbfa62447f0384c474f07140ce7551a6cccfcfce5b6766aa19798f1a6fd2f2f8f61e2f13113c296bdf1e6304ef0488c95e489777349c0d0702bd2daf4a433d390d27981cdb29b51531e67871aebc22a1c14591f3d76790bb9c5f7a7d10926c7a82c63a62cf7768c0b7294b09cba8be63439338979de72f2a4d80cc7617a9d68d3215c187eeb0c85ce987d03dd0ff4cf25b70b5ebe65a264bf4280a045d5fd50d8f298845f4600313b444be408ebbc36f0682615d40ff0c1655c22dd19b4837ebe2d1defa94943e0a04bdef61f21e409d4904faa73e7fa45ece83cb6e34fa4bc40c53565c0a9d72968f3f1fc728f79f2eafbb2d10097055d45716feccf');
INSERT INTO public.heddle_records VALUES (1, '\x026200fe9b0ee57e605b0c23f77503740d', '\x01020001f6ef87c3af8cdc7162bb774b54aa98993a8b0758e5923b658fcba6de5d596595d01b11487cb5cc');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x0102000103ac0f36af8cdc717f80b7a72218e6e192cac74a25cad7dc2a96d4aac7fce2334fef8720071efa9882d1c73a64b52246135c860fdf31b5b1828b4b08c94273f1e992e42922aca44ebc19fb0b3cacd12c3c21c3a37ebb6f9cab3a4b60f2a2444c59c94ac8415ffbc761c84645f3430e428cddebad16ddfff365604e7ed5bbc7bd');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x010200015c94d866af8cdc717bab0fe37a644f7dd911a161086d3aff4ed02fafe5cf871a4682da423496e637364b5b9c2a8cb3d8a598f5b9b677e718dbcc5eb8dfe30ecc2212ed20daa599ca557e74ed1e8add34b8fdf9d76df39784a7427e0a425225e362dd953ed1a58b550a216986737005aae2b44ca622ff640bad8be9ac777c77d220e156401cf0a6e1ffdfde2cebcad8c0185f417e405871c8014a374e5087a299fb707b');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x0102000124fd715eaf8cdc71c94f94240bdcaaf20e5d8d53a1162afcf8e29eb816316fdfec0f020d044babe5f133a48671a7778bb6ff8e9239dd2aae0b6460af30e91e0ce3e21b19a7a1694b5f6b9995eca850f0e81a180d1ce7105bbc6347239ffb43588c0849d91126fba9898e96ab9a7a501f89ad7c49596fe8c58e8941df1368088138b2d372b1888645ca7b6416a8934501b46ad6e3fa0d8c27c74e52f2e5178161a3d271fe4da8b78101eafb8c180f51548b27bc1908c5c4a36ab8ab1a632a4038640062ff52c512bb9b4a1426589e8844f489e3adb8cc2ea79e8c43790e93038f13e8f27d79e9781f83ef5e84dd38800d473f239a72fd0ec45c28837bf92d26af81f5a5b6b58c9c394c227acb4dbc12b0285821e6c558c6c1c9a2377c99e0c2bc0eef8999b195d270fefcdbacc4baf28138f5');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80400f305', '\x01020001d4e85bd4af8cdc71345be40620cb4e31f2ccf4630d2a2a235630baa6dc19c81eeb775e305ca5a76cb730ca3d64ea1295614fba1fc0c3b6e941f1e86a12fa731f532480ff5217d16a8bed4a2aacafae4121e8059888');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb06', '\x010200016092a8d0af8cdc714696f0b9a6067930c94ab974cdb1c8b86ca3a6e0cefe3db7657dec1dbdb71cfb4fe03597956e7d6d6d7594b38338cec5f707a4defdf8d2bc7a439e3ac78148bcd624052b483c93e079614b4e968219fe40e7b90e7346faface75c8ed26fe595bcdfcfd4d84cfb1454600642909b68561b2793068694adac70db5170bea56');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb07', '\x01020001b20e4dbfaf8cdc71dbd9dcb39fad6d3f8f700072bdb6e85d3499b636ccfc50d1831ea14f1fe21bcf4210bf5f7dfd2ccf44098919c7cf6b410686086c8a7795a10119564f1daf21d372076232d26cc95e4f592e52d8ea5114a3470d78bc2a5e675858f591c83ac2398c985a1c697ae0bc61311a458c205a9eac6e8eec55');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb08', '\x02020001b6a1e5b5af8cdc71f885fdd2f59a2cfe82558a3ecfb151f25dfd7d40db9679828b38bd076fad2e727111d1a4e28da73601b982a2c079f767ee326b552ee024175234e5b5be1b6e649ada2a3bf6350503ea12a6d5f9c4dc59a10ce0b09a2e6567be7455f5d909980deee0e511683e60b714abf6c78567bfd77a21bdc9fbc1a355893d8ef008bbb981eaaf3fc017153c4b35711258ab1dfd6117e7e685eeafad046b51534a7f4644ef10b7071336bf6212c527f39d7be92b114e8fc4b56a9b1e86e8a1868ff1146bf8776d7d9a03609a2375cfef6994f4dcf5ee822a316223255e0aebff8804877ca440224eedb47cf1668c3da823b4caa15a519d303583400693ad2a0acb8da3d6b682d3f0089630ab7cb097a06b079317837eb062cc9a3942e3d9f628f347829e00fbffafdcb1a4cb7222b73f7afc459d170fcd79b0eef9ddd5070adf8c2c9fc8e0246f69a377269e047b292f4115f03ce308e3711c7cf4699dc3bbdfe97f88f231bcaeb6c7');
INSERT INTO public.heddle_records VALUES (1, '\x026b68c8b425fd232d38bbc8d9d9fc0a', '\x010200016c51d59eaf8cdc71f8d7d845aedd0e84e01e3c44650dcbf0be6ddfbdf3bab886a1e9b8f9996e49');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb09', '\x01020001083460abaf8cdc71181fee0e65a2e7b08872c77a3b228d5e67dbf54eedcda65bb303c879a46b648f42039a75688265c8b41de33288c43399de4a1f59033a0c0a567f320d1d27bca2a1e4edf173b0b416e4503aeb9b5d38a6d3c16b5780892b2059');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0a', '\x01020001da04407baf8cdc713fffea11486aba65d0ac39c9f64df624031b759b36a29645decd1f243a96eef7005796661292fb374a88bd97c8df1c8241aa855ffbffc0ed27e881d9526db27ada790b445fc8f0773927e8cb1244e5e073da408a1df3da22774124cc2ad894a6b53b725479b7ac972588a4fb0508f79bd471eb7e2481ec1887b75b2bdbd1a6c83467170a5d17f221bbe78f63066545cb965e48abfc807ec412');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0b', '\x01020001ae966247af8cdc71ad86868d060a8ebf0f6320606ef6c7748a644067ea590ecb80a8c68adb5c1e3bf418569912a7ab0d9ffa840f748f276faca1e15c5eaa577c521389f70502a3bcaf1cb321c13c44944cce114c17f0798f78180adb4eda17ef7fae68078c809a7accba9fc54a9db6670b456706877c59d0d854146b216ce29863c7ec3ec54939eb1864ee2029feb91c90a74ef06943f7d1d99e7defc404f6376b5d32b87e33299d64f18d2f065b960916d1c55f7d03679b5c62cb6385bffc2de972683845973033d5b8f44f4ea608a29e1668b2c24531412faaf0ef6b23f99f95715582e497747a1a12f6e40b7f3212be92422074c118785f3048ec46dad284d70310527b2ecc89b394623fcd76d14b5bee9beaa1d46943');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80b00f30c', '\x010200013c5dcc24af8cdc710e63f399a46828c45e057d6aa17a741ca98340150581a0a31886cf36bbf7d380aa1adb5179eab3273357d35308d5084c15fc2b6d96d826d67f9498dd460b64341cf6b531e7428fc668bb4151b4');
INSERT INTO public.heddle_records VALUES (2, '\x0100eb01', '\x020200011a0f9df1af8cdc717b31997ecbf4286c404bb716100215b63e67642f223ac6f9f5fe5a51556423c1612b08b7808d0040f2882e0cae11bef30c29fb3a1312c5903ebd4419f326d03499ffe270b4b063466f5f19b23cc7debefbe2f425516be3099b1df8cca90a021eefb3e8b9a92096588a14091e5f7bb3e96ca4544b5b5db8c180b366aca5cc3505c3a2133852bbf42ee5199cb4b2cafafa8c668b37eeb80a52c23ecc98ab12ab49c2201e9ff49fd4a838aed4ba3a5af00077ea5daebb9e9efb23b4ee7573df32260764c80d63b2fe742513569270164cade23a4b61f78bb40e1f432e6c5bcf0f7d42027004ff7ebe86b67bb39cefeb3003eeced596fe7b15d5cb4ca21829dd3911dfd42bd1dcc903d36ea17e81d34367d7fe50826f24451966e1edb8688316ce794140b0069a345a5fb3ed54a6691729b481f62f73cca16aea02074f67a3df52dcb109fcd10d63b4bc344636dbfd140c364e10b310d2e3ac23d7fa771a4c8eb110797b49a3');
INSERT INTO public.heddle_records VALUES (2, '\x02493c375bdd4782b7e9604200fe6c3982', '\x01020001e55c8fdeaf8cdc71f90b14fe94036a7c784b4df0b76a458ad40d96ba6428bb2942effbe03309d3');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb02', '\x0102000139b5d394af8cdc71214a2e4dc5426ffd4db914bcc6b4c9bb687e60db071ffd1b4be93a5ab2184d617c08b710f87be96947dcf5c18adb609190892eb9f4e41eb25aff3df99be569d66e28ed937b170e822a070234467d6453ff7f92ee7dca368979eb08ddc77837f3eb2aca98950e706f3afff90ba1dcba3ae11716dc86454d95');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb03', '\x010200018955e4a5af8cdc7106cf83983770640ed0efd8e26d23d7318e1a2383c43938acea3455767fa91c965ff9f20798d9f51b3d0892e4a563ab025f29361aa5bcdc67ed9cfc9b39882daf2443a89a3c86a2e79b81624d4b93d6c72d407d2ef7f259dca57685ec11f70360be451f3d8efd9e4012942eb474d0f206ba8ca3961aec4bc8d3fefad69b593d9079a4e7308bfa84f2390155a150791792c638965307');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb04', '\x0102000123c29ad5af8cdc718b8177adbbee90bf9401a2df59783035a9403736f2366effc43422eb5d89c839a7a30c74f7d841748ebf75b4dbad0c2438b88d9444703ea82d65660882e19e276e3474b428aecc375c4c47a256cb8d193d0e06465c60ff1d266bdcb950d2397c8f1425a3b7017ce9fcfde2d11a32a36cd00bb253abfa2b9188ba9e4188e8d372c478a491d1c6394bc19a46be53c84fa26c8873c772ace15b9b905d2f6d644dbd6b75b96e3e46386300140b0e8b9d535ac061410a6987d8f9d84671e2dde2a7eec9ac7c13613d5c3e6e4bebced4b8dd5d5e71dedcaa6b4c8fcbd56d0ef1410b8319336039ca25c466f8b0b33785ec401671579bb965b3e0e9f42632365d2c30b52a9a01fd45d9b786e88f680115ee7d7e2852c35ea9737d2322d58f63f1e621b3');
INSERT INTO public.heddle_records VALUES (2, '\x0500f80400f305', '\x01020001f6c79546af8cdc71de38817b144ad2b1fe6367f915b824188561906ba6a97633ad2d811218329f1f231de686f2de12a358ea4f3987465d6f09ee60b26b62948759e16bb2c078391ed846b2bc021e3cefc0775b50bd');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x02020001d61c63f6af8cdc71196b3d0ebef645cb91f97900116308e559e481437a81b8abff8d1f2a29b19336d125416645de57c27f4f98c94043b7e1bfae900786bd1206d6c0c373053cf1409533b3132d03268ee0610b326decaa48354cd9d3a9a56b29d5ed8cc6eeee9f322a11d9313cc801ec8bb78b4f689441cb17830e1fa04ad2fc59fd90da9ae8e75528a767cedef611d8525ff56147cbac5a6edd038af334a5f4e4be2c3b0b747ded54855e4737341fd2fe3cc9ea062e0e44f078995914ed64593db2b18772f48454b7b08bfdfc0ea40a305903465b342394e55d5f613625f80e837032cb4ae330a727d21f068ba2902275fb0db61bb8feb631198588cba368115b043c63df2b3063c3e96cfb355b0c42f70bc86af289edb51a533af85e7c2379d6b2ed40686b25c23ed0afafb5b7c11eb410676e21eabaf4211bdfc6c0325c331be627032a5c71753da99bb630c287375fc06ddf535e5899598e88b125531c3cd431e3a53aada57f3aab5981');
INSERT INTO public.heddle_records VALUES (3, '\x022923480d4ceb4c28232fcb7190c0d5', '\x0102000102821f24af8cdc71c7d96f6c52721d9c428a37dfa1b9d4b7f67d62f89e3916bad101d1e57dbe92');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x010200017f575323af8cdc7116d09f99a76fd6c9c5d5a04a4c8767b179df4420e8df33b499ac97bf302dd84bc7562cd82ba51a15e69083bf1fd54bf4f906e747c28c28ad920348768f03d77ca8c961f1bb2a3b902b8941fd4a2f69748a265ed83586bdf32f49a0b38c2589ae02af1d1d8ef3d5c9953905f25f8b0702262257fd8fc21892');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x01020001d538fde6af8cdc71123840bea51cf4bafbd62ee41a7b4ed9634549ffeba1b0719973b528ee5cd7dd150996e153f9dc81ed330ccecec38a9ccd5d0993e7fb37f99ea9b92217479882553ef6d65028c1a2459ee75ccd9d73cddbf42c7eff41c9fec332f2748336477c7482350c4cd5d7ae05b0db9a6753a2279e619b40de799c17d417de89b3c6d565284c7fac698449d4cda997f365a875708156');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x010200015f5f055baf8cdc711b01349b2bc804f664742f5b85f5667f16a7beeb29bf6bf680b17845f1f7438bfeb8653f18cc30ba8cfabe2ff0206b9c17689f8d5687cf8d4fb8e6d021cdb7dfa5415b43bcfb65a630b17d3a089afe1da4b08b42d8507cdeb5c274c747381fbf3264b6c2e05794773edaf5706094ba3f0527431601688bfb687087fa5d17c0fdb262e063ceea69b774d3d5e53114d31cde68606ce6be46c1a63f3e7929bad53ad7f6cb88798ee989250188af3a48ecb2461707f8427d7958efdb64156fd7d861a2b1d734318a3904cdbca3245fdb817ab2b0d6f73e6b8130f5fd89dd456db8358b4940960d21295a4255c35c0f06dc2f004e9c0d4ffc0e060bc188de0bf95ca90d0dc18892d92b4e5b269f5fd01efe8382ef575812f0b93dd006cf734a');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80400f305', '\x01020001b85cab5daf8cdc719ffcf45f69da8367678f0f7844d321f39be473513fbe6e10f73f60d93ba923ee2b612ef5f2adc0a148cb7d21bafd700a619ae0b784761af8c7618b4bba62200d5d9b9d89a573169c99099b3a91');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x020200013d3d9c66af8cdc71c9a38e7823fd338ddb8796e98078d48a3bcc06a4ef706fb172948ba0caadcc54dd46c0426bf1fdaf8e17620b0d928d892a4c536935b46a9914140a0e7697c6f5f341527d240a0340ff2247d2bfd6455a7cacfb5e50476cae90b0abffaa365d1fdaaec7cba10f2b020e277e14112ad55971e8721065c80454570bba0b1ce7e7daef9495ccecb30524ae50cd29fa4ce41902cda728d6513c65941efbfce10ab44d8154d2af59707d6143f6091d100e3e397d88534e4e587b9e03087ac901e0d4179b197cf065fba66282d3204955bd5837e0a2a0c954fddd2749ee7ef1c81a720d3f8f75c6518bb01bfc6cc153bdb1130909a839fe326a735afada9a9c36980c4085b83eb8ebb7d16cef5629e30cbca27053e6958f4786c4d53550cdf89680904cc006517fa8e1d987fea70a8392bfdfa61f282fe35db0d20dc1a2fd56d44a431ac99ba6a4e25f7cd13cad69b466ef1a452819e81a23afcf01f48114ad94962e9b57081361');
INSERT INTO public.heddle_records VALUES (4, '\x02046cdacc0f78bbc4c7ee65d7fa2e2c', '\x01020001f9e9c1f8af8cdc71bb6e16f82e4a7bb0a6bd6962e4c4b8082fdcd7a6069e03f0377161f1527cd8');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb02', '\x01020001fa184773af8cdc71236e69221ac9ba78d515598b479709ca1632981c7a7670bb164202cb630a06133d7f4786ccdec92a6b7d28343afc22f06bfdfc9e6a559c617a39a13d752ff76d91521fee57b1e4e7c96ba693b769d855efa514c78b57bd20cafbf5bc11654497fa4a8aa9b6f92c6234618fcb0aa286f7a3e53818d86ff660');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb03', '\x010200015af50e64af8cdc71e8f04859e5dd3b349c8f1db66cc63553af18f5821c1d679b84548e87bec2b419ce896120b2910a0b78e3fa3734959443a4d3e43c57027e2544ec0062f71e32497cfa6a79c424f952d7bd83be243a33b587218b6218cdde5c6373b563ca8e76ee39d21d8410ed31fb7578311af800a9c4121b3f5369577001bde110253d5be7b299139cd52d8ee8b5379f54f37bb5f9255da910c9248fe7024202fa49bec80b9226');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb04', '\x01020001e11a4881af8cdc71992ecced43ab3bedca6d4b0f0095e0a46e039e0a095106be83bdc03e735538d6c2a633cac2f139ea6390d521be6782b75934ac52c3b7dd046799fc6898b633460f313ad0533d392c882e92218a3b3862a8c2655bc312394815f88843f1bfca2500f63503399128fd0d6d83ed3d43beb1dbb5643718a91809d419fc586faf726635bf43af6612981e7128e068031ba8ed1147ee9a880d3ca2a5c97126d344d5b2a279f4ffa60a0f3c6a354a0152f548d7fc2687cfaae7ebda88c5eddcff66bc4b29addcd1cc30a2e123481bcf9a484d5a3c7ee596516376fcc7fe2809b619867b2fc7ac0bc07f81e66727615c9d954cba8c3a34443db397677610a0192c4e915d1a340dd08a3ab96043ec8d09effd7ab6e5c417e0ce0e555d824c7391fb13284d28a161a258e2d92766ca1042');
INSERT INTO public.heddle_records VALUES (4, '\x0500f80400f305', '\x0102000154500559af8cdc7124282a5752519eb98df0725856ea3086e1903aeaeff702bb049cc2211cf81d355cadcc256ce26a87678cee252f5199517298abb5a5ef63f4ef6f0dc71fa5bfd882b7174700ab11ba0265a31c2d');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x0202000119091f1faf8cdc714637b297dacc85e1d2a95b70d581c27dadb9f8b2a4b09ec66f20a49122ebd87cd9e6fbfc28ff0282b180d76c519c9d0443bf4a1d0f4ed03c486cf2f7adc9f60ebafcc80c33ad35521e045fe581d5b8912534f9392691fb7dbe466cbd1cc085f61216638c94fcb264662e0307c6fa5eacf3659820209b0535d5903c7069ff2c36098a22bccd5bffe2edb89ce5faa12a6426ea8c16f594d5b9e6c86a4a482a9b0d28f63211844c4edd6f3e3710c46a4624159cdc3a714d100ebc27879e1c05adfff998c358259db3d429cb2060c6614eef0c6d20c7fd70f55548aab97dfd41e8dc3186dd2ab71a0ec501b8233969042411dbb302cc602f7c4c0ce3cb958c6d8bb6c70c6f02580a9eb74f17772b254380f181e6d2998647a90ba07ea75b1adfc20945fe36d1a93e7fc3261abf0e52c2806cd51c26e64c39ddf7b6c263a2c6d23b38766e991dbf8a85176f751711e0339a53d840b8738f2243374ab6be1137e6a85f2f64fa4f');
INSERT INTO public.heddle_records VALUES (5, '\x02ef4e5571440fe4fb0c5d5dafb6800e', '\x01020001a9da69c0af8cdc7114eefe9751cbc09ab512fa0357313ade6305d4d21dd066258028919a1f807e');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x01020001ef7d2327af8cdc7100052146112bc304c2a40a3bf0d1dda7fef2b2f9a66b413bbb3353e637e73a5fdb3510463dc83fe679f9de24f55e41683e5959d6f423405322134cc374ecc49afdffde0f05319ed4572bc1ba3f392a5ca0900cd5d830e16fc77708ea3efecb10b2b8afdbc868b37fcf60f466bdc716fa44202d709f923f9b');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x010200010beaace1af8cdc7165410b35961a9bb9a92d5d6361961c0e0eac68624946b1d8a97540e66082f82fea861d4d466778724cf31d05cc3d7c6fa3853fbc936ccc979fd533af433ca8e255dd1238ce3372362edbf97190a7b7e8db95faddf9c588d03cd667db91d4b2947ea6d068524d0a2a9dbc9b173cae71b93d508c104a1811126c7b2075e4de97a0c68b5ea221c3a908d166cd0a89');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x010200019ef93579af8cdc71f87e66c3ebf7876357d4267eaa9932525c52729a67e9c65556a3589dbdb9ad417163860e2536fa6797382512bedecc384a625db753842443544aaff07783870e532ce30746d21538df69c635e7d99d6bea13e680a4979734ebcc3856107a8ef4cbb9727f95b5aad468e00f2c0b86972b7fac1f22898be21ccbfb2d6e61ab69be4ec0bc10649c3858da857f144bc216bedbfeb0bc5c962b7cc15f90c1ff4ba9bcfcd0a41cb8fb7339c97aaadbf7a9575c7aa8180b1965c84ffb2efdec084bdf31f73c86c2729df4774c75168198d648b8061695dfaec05f10af8fbc59872640f80d27c3dc3420265976628f985d62ee3b4cc30137fdd168df3922fc04722052f7eec25b9c2f64e4e5e8f567457ad61a3fdb58451c24d5d46e980cf222');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80400f305', '\x010200014a537aceaf8cdc71493eb9f0dfa5863588f5babc6f8df683526ae0e76f444c0e40bafd83ec83011d70ae5fefad4984f606ccc27116ae6030dcee44598bbdb6600e2b42358436780c78a546e480a0241191c9f76e1c');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb06', '\x0102000135f7826daf8cdc712a4e0f7e2f082df5e5aefef50b344ee760278af47c988cc91255e2e80549d98a3cb04215bcd62981bda1e268dd7e6a9be6038e2dce0d19063aadc954c33e50974d404a3e0b906ee2d9ed1448404a6330be4b3bc4516ec36dabf116315f965a073e755a15f67e964f17ea826fa2cdd5b63fa892fd8cd0228003089f6cdeed');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb07', '\x010200012915aa72af8cdc71826d0a5f9d4035240d0d96fc2b6ca63550b966b52dc1f26b2e346adde29d448fabc9308c03e53f312c9af219a631fd6fa8b746cc8eaa8673aca899e2efbc227e36a02a494fc8f337825c022b79ac5e26592f780be6fd845c2ef0c91e4d474a1a5e74303610780981dbde3fee72a1f10a4bb1041075');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x0202000119ade10aaf8cdc71086aa3d398f8e4527144147c598430c16a89117eeada79283b04ec6a3351f1a79b496dffd61c3da9c00b30c6fa8626692d322c0f762afc9600fac52114becbca67ca12bbbe6581e7b2c71dcc538c1de1bf4c84cdd88ea06b3a4e5eba9cfb2bf652bf5b6fa1b4b50d7d29a352afd678f46116dcb10a62e7402f668348697017df75200aef043f198a48e87a453d7cc4bbb4a64ebed6f0164229029c6d1d1575fe90916a07c47da16a8509935310522d0207d180cb9b5cf8e01f25f4154c9c00c4b9565c8f19da4403225c1622389bf60b3e6b28e05808f071927f7e940fa584c8bbf9a424c122e518a82e309a7d0d7e0c67437f7aff9e17ca71417b41db4454335d8ac1993b46a0be972ef2ca200ec4b0f5949d1aca98c69dbfee20c445d3c0c2f40542a1e1411773ce2b3b8acf51f9f5e8de73e0c4b2a06a6fb61bff126cdcfce8a19630f0c16d2c74716b80fc9a139c7f5b1f1f9ea11869c38d09bbd2b56e9e75fabc8f');
INSERT INTO public.heddle_records VALUES (6, '\x0220ac348200fe6c972d3da0711327b63e', '\x01020001c13455aeaf8cdc71c62f0129909b3a09d33c633546266684c32e3f59e8545a4baeaf8ee817eb09');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x010200015113808eaf8cdc71a84cb0081b380061495444f3fad53a2dbbae8c0b0a26279d3644825f1f01ff05873864321664cc1ec7a4d7ffc8ff19ab218b780fdf6764472336711c9881c20c8a1d2b5cc69bcb55acab0382671911b0fbe2af6ba258f8f55af307dc4fb83e4b22eb341291faf5adbfddcad034122bf44988722f5f99ecd0');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x010200013bc52d45af8cdc7179bc9cfbebb87e16b5e2b8fcf471bcdfa6d80e0e616330fc696ecf13141f88ac3a70af15d16435a867644cc33c0fff98c0d573a2dd76d017f89f84da7ea8d790a782164c40b27a97971d3d9ae922c18ee3ebb929888eb656a3a77b6eafdcdfd4d1cad51c75a200f206ea945473f014e2acf6b4585e47332d4eb107a1a7c7531b618dd52b7ca3a3badd82ff6a33fe8b5e52');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x01020001ae66e01eaf8cdc716ce9e4c5fef5ef462844ff672f2592ba2187029a55397530be3aee2d26d1575443d74f4e5d83c572fae65cd42278506e4ef77404a750c08a0525b8b6cae9e00df81673a623bce6679190369d8b1e2ad3e84f8175995fcdb5eb27a5f178e618812403b425fa0fca2be060cc6d897c03d555760e4141df527c9f171e338388403492b856368830f0a3f3542f4ade9b961273690095ee2359abb26198359631bd0bf068f8d0e2ddf6f71037098aad80f00d0c5c1c53be8d63f0b20be7e9ac66c12c2ca5443c16b5e68cec4531044b2b26c68564dcda517935de6db9717c399a676909ac70379a0ebaba62a51bb65708e2f1a58b7b00ad58f59048d7638f85610a6dd4b5d8b69a8755f244a224a8d51f35eccb3aabcfe2c7a90c1729ca2fa7');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f305', '\x01020001fc6d616aaf8cdc71ecd43528316ec357863a3e0e7942b7e5655d7b73851c5aa32affc4631debe966ce07838d286f51a6db442edc632e76a109ce13eb851219886627d4a08a8d68b53452bb321ecad7b3b1776cae78');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f306', '\x01020001d214103baf8cdc71acd5cb3cf03300b7d3c89abdcf0fc61945f661cb3e0eb20e9701b042d9233c34dfbea5ed315cfff5bbdb90a79899466f4253866b948cdff714a8c4a319b3a129df2806fe21560952a348af3081be1a7c925922a45000286edc6bb1979ce47827f21a23682e14256b44259053f41fa3cd003ac48ab39221aa8d65c10d75fe331bf832c98231d743c78ff4f249e09f749f');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x020200010af08923af8cdc715c8e6a69933c159f0d8e317ec1b4338fd1587399ad27ec5f9bbaf74c5b6f93277308bed667063a989c40d0548355544acfbf07c3ad7414b50bb04a7d967805697c6e198eef20737884d7da7300a2f7877e5ad102b055f3a442e2f042b430eff39bdcc30c712301949fc5778fb81b2286e835e6bb4ff8fbaf7575a375c8935d4c41c2890ba27c4697da1c4e1a948b79125e2aa5a7b9ab4e3a113e7e1c0e796ea54b235c6cd527442e15c616be78950e14b96f32e207d9fb9ce60c41bf82852f453f2c23e8f73be039ab84ae0386122e51b6d8f71f415e42a424e574c86e5265c1505d30caa4b9a79b3816c99f58c568b6eea915cc07220f4cdc7f56686d17a9bfa4f473abd45d1995fdcd44b5e61cc1d708fc1eb49935db238820275ecc23c0433ffadd1a5a239b6fed6b524f5ff92cb7ece7263bf5984a35b73f91bc8ff099d756a6a8f2315a818a8c8a725d9bae3d75762279eee7201b41f02200986424d301ed7c6f1d');
INSERT INTO public.heddle_records VALUES (7, '\x02e24a82845e3dc9969ab755d18bc5b5', '\x0102000166898ad3af8cdc7144c534609f04857e143c1e7057d1669c9ce05f01a4dcc32164a34f191be17f');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x010200014c469dc9af8cdc712a78be84d0220bfd3b562c6991b997a30f34e9cc36d082c8a8e2b1f5077b829bf8bcfe62c69a56519fee3617973d6953b8d0b7d3cd4edb15ae5da63cd444b9720cbb0b6d47264f42d732339f5ddf2ee345c40012f393ddc9d37a1ca20ed84037de0206aa1161d72fe2550ed127c118b0975b185ba9b3602e');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x01020001da7e04c3af8cdc71c955bd07b4acf0f82b224f1f7cde428d645aa89163329a401b8cbdc36c70a219846347d7bb4d641851600972a9171baac9773ae27435723a61a120a55e41afeab6e09004701dcbebc4c546d128a2ba327e9a7e0574e89e55132a5b0f7778f1525373ec0fb95994e22e91f5498dd1a955de4f7e372c0bca72399e6c6a97d43193c03f9afc1c8b3e20b3e3b0c1ae6110141247cb1c924095d77f9eacd41c314b614007c3');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x01020001f6618a29af8cdc71dd55950f1beb0f567c85829bf1f92372adcb56cdaed42fbaa41920e52272cd676306578b38282995f8abcaaa976eb03b65519477dd340b6d1454cc924b35cd9c3bb420b8770640f4aa7e84e2a1a48debe80a13c0295da3c4c7bc125c78de64ab470c2f719d768a96ab52a1b404dc0e92cc8bfcd149efbdac1437125761928849c51459962ff4293b107f9c366bbd0f13228628c2c264629d0b5ddcbd71f31a65995cfb29f5db76a7b6d3ba8a0a5752312a2fb4b1687bc622ffe68598d50224c7bb819167348edc15a814d634ea9c7f6e0a4a914a7a8d467ce5183a06dd3ee8b9020ae40b20cc9766d7216e47ad7f4feef4f8258cef89eca7ba159fa37d344e85b2ea0973902dc72d6593b79024b55c118d23abe78126c445c877f212f67bbba8638e54d837ed31bb');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f305', '\x010200012acd2009af8cdc719e0bb619a064db0a3891ff968a1f9f44e66b825e9c8282c6cf352445bbec44b8322bc5fd6aa1d8e6cc2176f617edd5e216c902562935f19db9453d78e50e63b8d69b9733d959e6e47a0509a3f4');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f306', '\x01020001167d060baf8cdc71a10b466e22a3f01a0f2d8f404190a5cc383329624c41c945ebd446dac40322d9909f02a14ec013959b7d23318b3dc68c7e848ece0ea102ddcd7ebce9990cd32d06feef0bddb8037b1ae1ba110806b3ae423e9a3048346c2335ea4b5fdf2bf8471018bdb8ad0ce726c465b5eafed37899b45f5866b917e0b2034d7e869acb2673f2a23ce162a610c28681f79e0ad38961fb97df5660f096733facfe35ab17edb9682977b66d2c');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x02020001b851c482af8cdc71a889dff0b9c2b454c7868a6e6bb81cee5df32d00f1f2b994479c8c1bbdce9e2f4876ec7ba5a9bc68653b90a4992befa1fc90d0e754dbad997cb331bb45aec1316f1eaf53c493a82432161369c67f305f46f3c817a920a9f09210d0f773fa0bdd9c732e90dece15f693d5f2f9e9c0771592651216c5fa8f937f8bbebb12e9c695c6c1b372bf9d4a2e5a9ea27c191bfade79e91ca08aa33a94c6a63f08d88b645d354619059bfdd5b52aebadc2482a97e531dfb49806ebf279eef4853b54ccdbe40150f272df398d2e1230d6c6971ba798d5f3abdfb6a34ad8b23e829d608a3c37312dbbe242b66cc26cd522c2e48bfba1366bb712f023603af10c89c79a960e4a870f2d3570330705a879bcb10d903b35867c3bc2fa1c3fe19c5e834f3b82e6490fe6620c51a89231c9b32fb48c978fb2e4096e3160a14c28e2b94f0a621977a5bcf0b9ef0bbad6c26dea82b61364c736857b466486f1156118d053b148e978378f0e6bdd');
INSERT INTO public.heddle_records VALUES (8, '\x02acae51c9b251cdb287e80e259b5913', '\x0102000115ccd3bfaf8cdc7169fe328f1cb37be464f64c26f9ad7a90a72f794fcfce0c046c642ddfd7fbd1');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb02', '\x010200019a55ba4eaf8cdc71cf130e124d019bfdb4a1cf49f3af022587097166f5d7553ba78549c5a06f681c2c8e390009476623364fe5f16b394faf8f2b530c7aae1ba289335a6bd5b7b22cc2f17d48ada379123549541d44b35abb94e45ab82edc9f2278f0ba24b6207bd9d1c13a87bd8e0f8a7ca3771c9d58b44b0188d04af1957576');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb03', '\x01020001c092c376af8cdc71757d8f3af07ec8439bac63e35093e894295093fdf5b51cbeef9a086fbc26231688f0e476529ae02aed5d54a764bde386b31ea65d0352f43ddd4bfe5cb23ae64d424bd6a39bdc36e1ecd34cd11aa192b42b0acc06a7f40222a7e9b8937d7a99a494d732840eb133ac7d4380e0818230329e2f58ed7813c4e94ad7be5575b3417e731b73de9fe313263ead1878888463767f7d83cd78');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb04', '\x010200011a70eafaaf8cdc7172cf91c25c7d5b5bf4181edfa4441316c3663e7bc7a22b14b6a99800655d0968865cb2031b3f9f5d48529fede60dfe65a01212a1bdeff5cddef5148d559b6d444b93a2361942978ba7f70832a9720b3abddd5134c7338d1276838c8290e04332c60c2850c25d174ea8b6112480e6a611d363e92d07a1bab82bd80890fdb6cfa065aac7f620bcc015ab3c42d52ec019aa688a38d95133f3c2f58eb48e851013d2b82d0401bf3269605ef4be48075d17c3ef5a5147f029d23de41275a78ff8a24f7e9bf3f2a718a09dfb27bc04001de8e75e826586258afcd3c8eb2d84251e1d2b151dbb3ec0b8a817c8392b2e1667049b91f402d42892e819ed4ca773734b6c43569ff36f0dad766101534936a7a7374e18de18ab0c81736a9f5f25544c7dab');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f305', '\x01020001a3384651af8cdc7159ba76208c94d58f1649683f7d99a265bae8fb7c17df5c3abbca58fe92b01274b6fef76dce6b2671c4808a409d0e43a7d8930752c7b55f0bc933bc888e68a8885766dfee9a7bb759d050388666');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f306', '\x01020001f1f8b6d2af8cdc71494daf1222ca4facb37bfbfa82e10f53118b4a2c001cf7f3b1a9998c316e9224c22b05db313e98df315cf353bcf23dff507adfc03f9a360a9b7ea2bf186d2a913d2b6be82bb078ee7ac860102f75733101a7fc7a20a404');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f307', '\x01020001fb57627aaf8cdc7189179e0209e64708a6b7aff223c8ad182410196f76143605cc65e05a59893856761f7a11f4a12fbcd5c66bc13ec59fc576e3fd663303112c11fe8c7c271e45dbe78f797160db2547');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x020200017c5356b2af8cdc713aa33570925b9da72582265df4a91d086eea7ed02c6e7f55330e8b84156b09662561fd3962121d20550c3bb578fd1b9fd59a6049f159a71ae9712554fa2852719952ab1e5fe0fcdecb48a4b9c2be72a2fd96f2e41f8d7a917de310dd64c896af2fe310ef365749e44584a3103225d3971bc31380a392c7edb482f53c0416899d826a978660ec121281e967b608187d79bbc64f8d916a2ff533428be13aa7f18b6afe18406e1c23cb8dd8ab61316f3a3585355f4dbfba0b5c08c31d93bd6e05edbd8f26ebfa0863fb5f40231ff3a3e2897800a75667699097253961917acd0897669ef06c1415b822e3d8ba4f36e8efe3ee744622867b24cb9b048be1728189acaf8b28cbb6699b3e25095b01526d53d153fde04a380ea05b489c97ce9ee85b551cd88b01e1c2c5b66a129f0bae24b001bc9dafd1bf239e423dd63ad247c65df394093f171d27df6a74d9a3c69d771ff0cb10bf4afdab3faa895238b888c9ebd4b59a755f');
INSERT INTO public.heddle_records VALUES (9, '\x02647fe16cef2d88f3449b05d2552ccf', '\x010200011648311daf8cdc71e495d0b8bf84aa7c2c1b0e9fb82b0bdda2e72cf67c6479b58ab74e31148a6e');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x010200010ec20228af8cdc717bb7a37c473c81ac3e45a75351be9c22633530f22ddc20300a62a9b90ac1023451264284c5e94ac813afa7736de00d001b93d350f42dc765e40c4b39c3596d6479227c680aac2cc6de30c0cff75c9be16bab585a87ab2c6364c814d032c9bdb36f144eb60725b36632f0b643e383d11572887a3e43237017');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x01020001b3ffac73af8cdc71ac9a310f7d95b98d7f146a04fee0e47344611b5cd4e28cb4e44c3d096ed3ffffdfbd536ecdb8c7119a516a79f8a2a3454bd0ca49cf72737bf31c35280eaf8d52a0ab41c0ba2dbd597f8200daceb5f97a443b03fefa9a3aa2635bd65035fa93fe12ef7b9e33a1b7b92e49c8bec96dca3e8cea6420d90adf04fff23694febeedc318031ae7ebe1d747e5e79e27dbc08bb496c896726c2226a1cbe7b45eafd00f74007096e3');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x010200012084c294af8cdc7181bed45d3111809795293f294d05a0c02d1f23ec88047da10148bf59a92154c54cd2fada8783b89fee18741075cd7869e319e8b4bde1a313e0efa6463b4beeaa7511c65181a901849135e66dde0a3677e4abb051010b10433605a3827e780f98e843b4a8f046f9bfc48c464394c04ecfbf5dafc40f93c18724b0a1e9b71c49b9c20e57c0bad3195429c5036889ba26a01383a0ee9b555b5dd2fb895a8a0d3e180e64b29cbccf391036030b056fcee75c4b532a7d1afd4dba44a55d656ae1c6f3e4d4b88f2a730d6b74a82d0601cb9307a37bcb8b542381d360b77d592484874b29bffee43fcb228e41fc4cf14e1eac6bbf19dc51a9af5744dfdcbf2ca480f4ad5f6da242322cd59e54466911c0b58a09957fd94885566290e161f22b06e85789a26b8e5cdcca4be238');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f305', '\x01020001c188bf64af8cdc71f458ffdc04fc9ebb8749b8c5c655932060b5de26abb942c8ace466bc1433661c73b0c7b36a9c0c732f32ccf1b77399d7a8def8f4fcb5208be2aadd894d2a75e62ad05690f5363c5c6c80ab93f5');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f306', '\x01020001b5de5ef1af8cdc71360a4b921539d41e46713a20d0a4a88bac29e5bbfd3e28c6f3a6a1ed0d37d1319ab998897ec7e991d38541d8914804886ee6e580ebe120b61153bfde9644b257a5e5b6826c2302dc3d49c2cef4dea1ec51c047d0e516e3');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f307', '\x01020001af3130e6af8cdc71235ce7f9f2f07f1e65636c07e667562e815d418109c3bc0aeefecf43fd42db9aa70951a837f40e16867e1cb32ef22ffc35b676f5e7e60b1752bc8bdc817331e553b880307197e2d6');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x020200013e57b433af8cdc714aa84cd9dec55c19095e7c198bf2971095fa8820c7f4da47a4ec00eb5951b32feda6851c42e8e372b1773ac4f0cb430371c47961cbd564670a1ea83f9f0861aa67ec69e288d21a3ce3b239d4191ea9bf4a43265e75fe348185705be2cdd2011f426ef9ff6ac15b2f5a3b92df32bd54d16e5729879b9ceebf07666c1148b46f071099ea871ffdbc6c421539c67a34249333151c6a44708f5cbdd99788ddc93cd2bcc5aaf88511aa03d55b7146cd1a29aa9fc4bdd8c59dabe128b14a0b96ff4e1cd4df0eb89cd8e6f1875c43c7e634624b25deb3e44f5706dcd2401984c77c978480e76e2db2dbd6e31fd3ae9bdfd5fb49209807f24b93c1048d3dcd12d95e7b29c39309c471e52326d223034b7be0c2ada54201a0aee82f23e334ee48741f9115c386771f3b7047b6e4e0a675228d6053a80afcd6d644d5e4497d7d0d4743805d868850c759b91525e288abf7e18cbb713e81126cef7cf66ad00ac93b55295e3628c81d98');
INSERT INTO public.heddle_records VALUES (10, '\x02cd5f5f1ab9cb7565334cacc6c9df92', '\x010200014f625cbfaf8cdc71fcf4c3c90c030416ce1241a3149c2ffb1a42081ea0aa493210f8b0dab790c6');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x010200015ecb1317af8cdc719e13da0c0a90fab2922334d8d68d295ee9a0e010394bf1deb3f7f2f410909e5612312b819b13ffe77a26530f1781e77f451a070c468c97e85716ff606ebb436e0ef8b16a5b6afac993606633d9d7df7d2188007a4ad1873becd454bfcdb1d1065b2b82bc4439b3d0288455411fc1df61a71e294fdb91b1db');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x010200018daad725af8cdc71bac4b3290c7f5d3abd8485c493f1f2ebfe55f82680a0696f0ea314d7790fa8bdbc3e6f76a7a2e3d8d4d20c21b50bc274966384821a95c49ca83ab8e6832a20a5bd065f3ffe015ebd408f202f0bd2af994934307dc4818cb018e485f47a59d9b2f0b4d2651c89a86ed8a593fe86560f898f6055657148ecd2e3636c317bb4d59ddcede97835fe27fd02db52ee4cd236b112b9e801528756');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x01020001bebe6c3baf8cdc710eb36aca1a43562d85458dbe42566615868163e08bcbfab102bfba0feba8d87a272cfc3c61132a108dcd03f1ae9b1c0cd1b940960895207edb2608167699c74cf0341322190bdb984a6bb9d143edbb2ebef3bba952c11cdbb59fbe270aa38f37b547d1cbaa2f931bff42308c71ee542bb7217a6ca29940909300481aa56657819cdbe9e60989e834b3131c0200eff628a9a50fc9edaa63f91d507b31f50ebdea6482cde6688c334831e335a4d12a56d08e35810cb76d76d541306baacc8f912b8a9aa4f7eda89571c8b9c6b67c94766efa23ee83f360b8022f4743dff5df79055d49eb2ac9beffcdd897d16046623459e120eaccc9d68d336aa6e3076eb4cbff0b31868b68ac7174195a2dbf960d08e130f3065af49f42d882edeb654295d25f0b95');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f305', '\x01020001eb60dcb7af8cdc71f4e70e8033799b1fe889e8ed3d764e6b2dfa0750e6ad0719213dc0dc58d13d4f86815a3a9a4e5c784901ee57748a1157596bb3b93ffc6b035a229f6070b295c96c571c7bd9627b4914d0a6751b');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb06', '\x010200012ee8664baf8cdc719c3605b95b792494f103ee0bd08458368995cefdc9ae54e01a2106560e35037d2940fbc61728bbf4c0d29abbd6ec79bbba75d7d2805407667f1df36170741048ba1807561ff377075edee60540c61d3f649a4a60abc21dc229687b6beb3c1ca518bdb6263fd8d43a2d2c3d9b0ea5ffa48596f03dd285d7878ef7d2bd87cd');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80600f307', '\x0102000199498fd6af8cdc7108db8e678c84d8657006b4177ee53c34668201f44c04d7d3b0a4a17161e55c4e7f1e9d');
INSERT INTO public.heddle_server_assistants VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', '', 1, 'errand', 'errand', 1, 1798679548308564, 1798679548308564);
INSERT INTO public.heddle_server_crons VALUES ('01a2c9a7-d800-7b64-92c1-336d1f82b1eb', '01a2c9a7-d7fb-7c61-90a8-7bc2e57b9f63', 'ann', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798679559000000, 0, 1798679549952752, 1798679549953618, '\x01af8cdc71dbf265d4c487b650231e3c92f1ca0268b3d284c468904901ab42ebac213be489664a29c04217ff9d0532a4ccf9a1a54105988e45545e9a095344e0383ec8775d348a4f0536c5733998b238eb4167c7b1fa1b006e5cdf0c5a52a9f7f075f8488e854a10abbddc7d8ff66fcb819d189978bd6b8ecadbaa012b3507e2714e3808a0b870f0d357d1d4dc1c4f1e21f2023f50efd109d7e4cb9faad8bf6748303ecf8373ea73071a9c02bd7a813c1093f112fc88c461e374fe4c127992adae1529694488db634d66b9c81e4c5c9d00ed1a6f12084c15706e0cf003dd7ffbcee2a53c2bdb495e2c6586c59beb2b73ffee440a2d4d40ef289e76703e12fe486ccc69499f290d0a174652a9859d73c95254734eed3d4fe8f5eab9b0b9a42c39518cfaadbca0eac9306df00430beca6ad3ce4a960e516efeec57fa5b0f347599be81aab973546fceafd8f39b801036583b48eae2800659456a3d56a8e1d78d12b84d5368234e81919255140136c77cc7620529ea6a6ce7e3d27842da485531c6d5046cd64abf5e0dad390413ce1ff74d3b3b9be8759634dc3d5c79a87738f5bb360653d4182745955370f2b22f6103801a7c9da15d8ba6d5a0327043d5ff41943e0ed86a5286d70e5644e04e0c403950b6a596c029b2ce3e656f653453e6688e25844333eafbdc61b3de3e6bb20327b1dce2fab408389967b4c81c0289b23da97ee648154e6273f6b2861ab09ef91e4ec034cf4c689eccf140417f0e319ef409143df884439e8d38ac88890285f44cc45fe2d005c141aed8961637aa319e885b680478aba3a076e3132babe6f85ac32f6c4ca8e8ed4c10853901c126311b063af31e6a2761056b2676b9eb21');
INSERT INTO public.heddle_server_crons VALUES ('01a2c9a7-d80b-730f-afe3-3afad3f7f8ce', NULL, 'bob', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798679559000000, 0, 1798679549963206, 1798679549963214, '\x01af8cdc71ec7a3a6ba7f412181651e190208b4bdf5adb450679b3586b0cb8931262ec2ebc2444f533c78f20f97a9145922f7d25a6fb5889918dbfe2d80c707719eb7af5e7096e13c9f74d1089af3778967061c487e81b947d6703bcf888e752a7a290533170ab1041817420b364594f7815c506760924e6713abbab9e2f1d2b19d10589eb3953f6bdd207b3420eea97e54dd1dda52e8508b82e1a5b66353c28cc5709ced404634eebe136a876c47b66f17f2f0ecf9f8a6201af1150904590b7570fd80ccfd8b83c4921595e3cb377ae55a42d4062e5fb9bc7182b8abe92aae4137e43f1a5eed4ea63afd685db941e10745c98be82b3c5413e78e1ccba81e4824c5d87b1732f383d54829a094acbf47eb1c659959ddfcb6d74782476babc6a182fd3ccaef3d842a3353809c57730501c389828d55391167ae0f51a4923936bd98c97892275f34d5926450bccf2147deffc09f43ebaeec28e5c3c673cae58432d4e8907520b2e2adc3165795ac14343223342442f1f2cb020aa82f73f8d35f3e8fd8139a5a565bbf157289fe736af71812bc2f79ccabe7f76c6cc6e622c98800ab3f6a83d43aac11f32f7f18dff95ee6b5699ac358e8e79fa0e7c8d21e6480d878e5a74de1a4a75e657f475a0e9b0c76bd7d2a6786a221dd535c0a0c3700255710080780ecefc4df25604c2e29b64e2a83f7aa12781e647ff0f23161e43aee31d138ba0194326c47ba568e76baf1852212f045a79f50f13b8e11f2ba74c89c8ec843d43d3f93b5bdeff7e9eb01a54b82b141c7c2306d20e278e17c668c4f601ae002174ca4eb92bf6');
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 4000000, 1, '01a2c9a7-d24b-7a62-8972-fe962259f626', 'ann', '\x01af8cdc71583c474cc7a79eaac5d2c451a2f4036e648e5ef858a3817b094734838475bbe475deeaba6484012042b58775bb08c40265bb264242246d8ffa1e9e1bb0abbff7faf8b6aca9acf5b6b9f184b727ed7fb834bb186658b1d4b4f5e09c8e1490feff32c770930a860b54d164300eeb068f4d07f46253e424823a3d12b8694750dd5368578acca53363f875e368', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 7000000, 4000001, '01a2c9a7-d24b-7a62-8972-fe962259f626', 'ann', '\x01af8cdc71f1c131d6d404dfd0bfb4a0c943ffd83883ab684ee15aa4da91462dd1462b017cda1fe399ad1d1c047b26619157e916a45744596a490f3554af6c9e3cea827a087bc74114e8439a48bb34aac1928c192b2c303bc59bc8ceb61e9d5e62ab5d7759643bb9df010cb85ff926648294d2a41d8f432cba0ff617fff8', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 8000000, 7000001, '01a2c9a7-d24b-7a62-8972-fe962259f626', 'ann', '\x01af8cdc7165a836e448c3287b6b322e89b47bc3804d3a2cb4d221111eda6f0fda14a999e4b19366db0e567bb0d9b017e9be86261047ada7340688a732690763999210af27a3e49ef135479729e91e1353869f84a764ddde500eb3179ce8e8911c76', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 11000000, 8000001, '01a2c9a7-d24b-7a62-8972-fe962259f626', 'ann', '\x01af8cdc71bfe7cfb41faa9bcb2f0487507af025dd9e8b1dd5ba54f32791384280770e97e1a138480d17d2eafc8cfd9bcbfc45415cc2e550b2e4cdd512a7fd9ca8aff9edc4c2f8a9fa14e457be8cd1e1970bd1c60842e6ccbde9f7222dd884be06c6e1a28186a25d3d9cdc2e6a0c1b602144a182ee18322b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 15000000, 11000001, '01a2c9a7-d24b-7a62-8972-fe962259f626', 'ann', '\x01af8cdc712539cb962119015c25e1e85bd6d80e358640a1e2d81415bc9911964b1737fea74042e1e82d1ded6af45db7321c57de8c2b3aae0d63c8cf429356135ea77f70455cc51ce42a6cae993ff4cd3829188a5fded2d7aa94c69ccc490327d044b1d65f93e9b0a05e00cb57bd664b676df6bb44c479304a1d8965da6e788ee62bce28a5e4503d41635c6cfe88c42af3a92f99da055d160ce8de5d93fb54871c57d1bbf91f6beb3f7debc5e786293a54a9de02bbeee5642d4822bd914dbf253f056be52d', 2, 1798679548568495);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 19000000, 15000001, '01a2c9a7-d2ad-7222-b357-f5b946594155', 'ann', '\x01af8cdc71c8c2920af1391fb3925494b650ec39e7e4214e1144b5e967f8db0c6b09ef89317202a9d1c707f28147996310e3f3310688d8cba3e2d920402551aab86e85aeb1377171fa440dba2af22f8d8e1db01cc7a2e9f5847a5844409639b1f541827d51fe305e717235ef160fbe449ce8f6ab476e53e5568ca2a4fe3deef4e20ba52c75a1bc03271f3b6ef1754572771a1a4d8fbd4cb4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 22000000, 19000001, '01a2c9a7-d2ad-7222-b357-f5b946594155', 'ann', '\x01af8cdc71f126f5716f0252c51c98e4a5e5e5e9688921e1b315f34c97d9f544d8fd400204ac415f10db02e90a2a6d320e22b2460e17727678637d94bb5155a4414a25af885313541a0f58cf0af64b2da3ef9516b70c0c6cf2040e6f57323f1cc5e81c82c9493567dd0f2f7cf58b560652ca707ff24fbec574717b62d4be', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 23000000, 22000001, '01a2c9a7-d2ad-7222-b357-f5b946594155', 'ann', '\x01af8cdc71b52e8794b3ed8257261fb52e683cbb49ac7bda2f1084d96705a95b134c7b4c4a959dbe0c349d34169a6fb40376dd056c9d31c0e14aa30ed61e74a0ca9a8c73811975020abcbd2a1114814ea8265f57a8df5faf81114bfe8c8094ddfb83', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 24000000, 23000001, '01a2c9a7-d2ad-7222-b357-f5b946594155', 'ann', '\x01af8cdc713aa15228fa04f572f611a17f0cddf30bd1e83779295e0fa02ad1461dbc279f69a5e1b81184cd7075fc2a6b5a2beb66b8afbf0907facbced9e86e543ba76ee79c71cd8fe3294e95e65cf0ac', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 4000000, 1, '01a2c9a7-d2e9-79f9-8766-64e484e59350', 'ann', '\x01af8cdc71808170f85b19123474dc077b7e62918ab70c5ab359f099d6dc753b00be0d9ee1fc7e6b9eb2481c7c361aecbf05cfaedc4f14118981dcce34c4fe091cd734de2c065d260db58a6dc33f833aa212e191b74f3eacd90e357dae83fb17d103d64b3b7bc63f3ed4afaf5bf95fc80cdb8a5ab5c34a874e6266733c43de8ee538e5f8c3fd425c76d74f13b6ecd0c587d2c84070dccbf6', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 7000000, 4000001, '01a2c9a7-d2e9-79f9-8766-64e484e59350', 'ann', '\x01af8cdc71ad51991f47c03d659e7d47366f6c9359a2e1128aa29659f0a364733e3e8192eec5c9f847778073910711f562561135fd80cea14a202235abdda26bb15f9d6b59614bc45103dfc4ac901e030a4b52f6014a82e05a7f7a9a4638faaaed17ac31052df9b9818efcca5e146ddd5aef0f8fb950e088a43cc051df81', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 8000000, 7000001, '01a2c9a7-d2e9-79f9-8766-64e484e59350', 'ann', '\x01af8cdc71fd680f6e68e1b274a5a049ba783bf424f1ad970dcec196cbf545e931879cceecca82052b43070c3b1c9e0273e5e67b25fee3d87b5dee57fe6282c7b4ec843f579acaf6c9f43e2eb6f1c0877002f6366a767f06d8f49e6c3f1ef58b4c75', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 9000000, 8000001, '01a2c9a7-d2e9-79f9-8766-64e484e59350', 'ann', '\x01af8cdc719d26105a055c23d8143076aa999c75618c0887e088531680ac3b655e882547a36a1e2f2d72107fd633236fbc6fe25271cabc2ef76f2327c3c40717489c213d1b9026f2ef1a275b6610', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d319-7100-b5c5-86f221c370af', 4000000, 1, '01a2c9a7-d324-7129-9e70-2da3f5f89c2c', 'bob', '\x01af8cdc7135943aaf3e713149dac5ec96bbd512efd70ac3d0675133128dd6a3126979c32c5dfd75b805633a210ba6f798946a38735f23d24a5986d6520bffa756b409048cbc446db91565836067f3582faa85d25290c169b2c305cf9a55a07b2b5d9ed246f6bad5d734706ee37a27c9ee3f6fd0db0db5c9ed7bdbb2b5a2323502b450cc98d65ea0398847e2d18041ef', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d319-7100-b5c5-86f221c370af', 7000000, 4000001, '01a2c9a7-d324-7129-9e70-2da3f5f89c2c', 'bob', '\x01af8cdc71c1ee4e37e32a9db0e4e227d94f64ee2c42ac7899e047fc91f6e2b1d45c62a9bf2e50b9a947293e1bf91b9f16bac60453d21140b9f75344e93c2c76eb361eec9b1195800d80842b136b921809d14d778c9c605382b9589501c9294bf3259f30ffcc923501e4f455296babf9ce8df3744a98a7a99eb0b133f947', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d319-7100-b5c5-86f221c370af', 8000000, 7000001, '01a2c9a7-d324-7129-9e70-2da3f5f89c2c', 'bob', '\x01af8cdc712a390d81681dc589b7062c660a951daafd1dde3ae54774f426795b85568d531165f31a739cf8047d347fdab46cf2753afcbc0c94f92590e2a8b3ba6eb2b596ba9509bdb106a74e04a92916c73bc7b6be7397be0f75eab4173d885c80ef', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d319-7100-b5c5-86f221c370af', 9000000, 8000001, '01a2c9a7-d324-7129-9e70-2da3f5f89c2c', 'bob', '\x01af8cdc71dc109792dbdb39ade864ae5d689dbb26a8288e4b3be7874957be2bce33ae9290b86720bcb97c885713a40b70f5e1d9bade1cfbb6c91e9505c440e8434247d9126a947bc124', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 4000000, 1, '01a2c9a7-d362-72e2-b37e-b29308bab012', 'ann', '\x01af8cdc71ef44412283a54b6e0fc4d3b56b8efd542eeec24287509013b05e84ac56011e7d2bf23cc0d94c67b209adea88f00e1ad4e3988a43e4557a503a53f67fdafa8dc2ebe68e3254adadbb297b4dd821a0ea6067539ae7e32bd7b750326a14ef2bbec604ed30ab575467324fc66c15fc0d9338db67df5d26951c0a1f88f8fd65e2dbbb4b19ac822ee37e53399ff8', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 7000000, 4000001, '01a2c9a7-d362-72e2-b37e-b29308bab012', 'ann', '\x01af8cdc71158dea00016e2d3ff8b54533ccf27564f2c98c74c12a5fdb9d9654b2cf2828175761daecdfbda1e117eb852cb92cee8111239216f6577e4ac10135fb872280a5f4a7013d92e4dcce11c80ced6213237249f14f165aa6def73adcfecaba5851016d910a6066f0957f89c1983c5936edc332c6c521aaec4b95c8', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 8000000, 7000001, '01a2c9a7-d362-72e2-b37e-b29308bab012', 'ann', '\x01af8cdc71f9b56cc36d710b7fb1ffb0adb53a06b254f4bbdacd62c67cc222cd843bb74df561076fb3deca3f2d8e4c6cbc576bf6da526ef6f5fceb45c62b44d5bdc2d78f3eb3a93e7e544e9c559ee0e61cda602569f32cc01eb243b51114a95a07e6', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 9000000, 8000001, '01a2c9a7-d362-72e2-b37e-b29308bab012', 'ann', '\x01af8cdc71538ad34b7f60bb48144b1a542289d31fd75f1ca6a99c511bd1c43044030becb291bd46e18de2b0633db1978f0c895c799e67f38515a8e1a7ff28739ab6ffcf5a6b41c3661199284b282029eee576bf3dfd52fa1a88', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d473-7457-9985-f81283549ef2', 4000000, 1, '01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 'ann', '\x01af8cdc715ca25bc3bb638e7defa3a639d72f8ad170db152c46ec5b225f98b8e79d1264fdf1f1937dba79d6a031d7c8c7edcd3a67fdaa77ca80a4b6f9df4f2940587671f7cec48838775489df4da23dfd58ceb9390e8c76da5b35fb199c109841517a8d07d64dea75b56b51e4410ce23b2432abde3d8c0a92cf84982a86421addf23f0dcc2a063cae7e5c3abb155eab', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d473-7457-9985-f81283549ef2', 7000000, 4000001, '01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 'ann', '\x01af8cdc716782363a8200193ff2d5693156b12ef94e7f244fa450c9b4dac60487276f21819492424023c152f584ec7813fe988359d2c21061816d5133374ea626daa1c755d39370b864114862b4582aefd80128426f1ae9becac00210b5373ceede9c947932206b26f63c8a576438de8c58e08b7a0e5e495f95f8c1035e6e2c01c3db17d616d5845b634e9494dc', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d473-7457-9985-f81283549ef2', 8000000, 7000001, '01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 'ann', '\x01af8cdc7148d8e908b322664063d7e1de16cd3bb0a8b97fce078a43e58ee31de1d4fca956ebdc2e09db99589597ea32a930e06a67c7b85ac3fbf1c63542e8d01befdd10b33adcd36294561d4463260569a9c6c12441e353e14c3c07736b76c8d301', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d473-7457-9985-f81283549ef2', 11000000, 8000001, '01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 'ann', '\x01af8cdc71c03b1252f3f95ee4f0b946bec7899941e298318ce50da0c2744240ece89339fbd1b66ad6bb8f545cad4b5081e4e9585f61c48a9be28cb14b18794d6725179217f1b7e23454cc9cab3e7a49fed01bd83e575aa0726f2abc06185c57ced5e7080ac48ae43ce38e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d473-7457-9985-f81283549ef2', 15000000, 11000001, '01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 'ann', '\x01af8cdc716b280c1e8a1294a223880f457324975492804d4bb28e79fb63cab85edc04df8685bb3bc2f58aa287de6693668441ef061e2fead2e1c71f44ae874f427e07c257b5ac2800810f1151e3b1c4879f10d22be23f7bffc87495a7fbd9c8f933f30689bb5c61c644bfd7a105f18e6ce91d80f5f0b556be667bc90de8171db713728111e18f447d10b9f6707d4371d2c379719e45be0592c5873ecbcc01a50c2b24347adb72931bf8a6f61143a561e4469c80c9dcfd2453aec6b9ebc8601177f93c59e7', 2, 1798679549225742);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d68c-739c-81fb-441c3043128e', 4000000, 1, '01a2c9a7-d692-79ae-8984-1b2aa3997330', 'ann', '\x01af8cdc71e67a49187a56de67b5dc9f92907753d005e79d8f8558b3dae53529f370c43da1421c688b76c9dcae3c27a1e84eee63265eb5871980614e438ad05c98949493d769dbe2d428c75f819053b478708571a49c0cc23f4dc0741ff388333122aef1a1d2b4746a361e90f03780ef538ae14750c3518ceb3840e09733670e99a7b120553b2fadd72571bebb579acb4811bc7857004944', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d68c-739c-81fb-441c3043128e', 7000000, 4000001, '01a2c9a7-d692-79ae-8984-1b2aa3997330', 'ann', '\x01af8cdc71648cf2014e171434b82beb64f3f0e6cb4456cfb6562c84b9385a5144470bd802751f4a1f425c571c7b944af7fda80866a5124661298ccd947317ab5b9262a3084039d22051a39d10e9637a13e77c21182641dd4e78f8cd78630886aeb65770a5f57db3aacc29659ef01d5593cbd5d17eb154a38af52f945008', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d68c-739c-81fb-441c3043128e', 8000000, 7000001, '01a2c9a7-d692-79ae-8984-1b2aa3997330', 'ann', '\x01af8cdc71736c5187c9ed95ecc29c0dd95c33165ac87f3e8b7313827fea2d0052f10aa2d8eaad0048a495b73dd0229fa7e0efa1c4d0317a14b14867568c51ce354a6fd504d687149ea7a737b393c031cc4260f2f9b5b5d89baf2230f8be8c7f7a61', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d68c-739c-81fb-441c3043128e', 11000000, 8000001, '01a2c9a7-d692-79ae-8984-1b2aa3997330', 'ann', '\x01af8cdc717968fe832cb3e10ec2c71e4876723e23f88eb0e5e3147d33dbe38547b6e27b24095303e57d2651c62ad09516146531ec5c96522e4b38be371601664d2f65ceee4e7f871506bf09ac4747781ae14d168bc825649a7c1f3f3f2e02adc2d322f17a31df9577e6068c0a7d8e761c124ab7b774fefacf0a96725e24aecbd63384a11fad1a61500448c2e891940723df85f18d808365bb5ff70fbae4c03ae3aaba5269a8ac702931923da94e721f86271c5fb41016ad64b1cd5b278b6ad535378ac1a438171fe033fc1f8411cd960480c371550cc11b39ab008b9861ec4d673ee089d98700c032a524aa4af0b827245af12180aff03784cd295987d7b5c1a46fc56404192af5e771ce829731c1eb8a5d2a56', 2, 1798679549605661);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 4000000, 1, '01a2c9a7-d6b1-7c8e-9133-ed368043639d', 'bob', '\x01af8cdc718a46dd2ea2617e21ca18868255f174f2bfcb1c08606f2c33b8618c86a4dc0bdcf08c6d4703248ce21f2d16028950c0a635bf6c179ac506448045ea1523b21587b599d9346a2a09bcfc63fbd65fb6fc9a6c6ec3be7d542f60453fa29bbcf10caaf3a5c4ffe65ce6ea9fc156313692d2b2d194ef4ff5eab7b336fabebc77fabc84b543aa4aed488f146a9caadf67b15548290199', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 7000000, 4000001, '01a2c9a7-d6b1-7c8e-9133-ed368043639d', 'bob', '\x01af8cdc717dcb3523720d23df49a1173c7e91e834de25ac9ed1a9d64671fc12db09af5d47a5cb9c91200d761eee4db0b6896c3ddd878fd7a597ef17c53fe6c31157c83ee55fafaed97f142545999e5d5f64e6e6fa3a2ed08079c9cd18606d8a646c44ee88ab6af346f9e3a9599891e0b88559ab036bec3ed92f8fe1e3d5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 8000000, 7000001, '01a2c9a7-d6b1-7c8e-9133-ed368043639d', 'bob', '\x01af8cdc7193581b7d2c54e0eec37b46d80ebe76d0bbcb01a5bb93af734903475c4cc2b33bf7db3a0a8b7c4ebe41d456a085feb74935e5b3638c56177d72768eae68e89a545fc0dd0ce9065b45bd26d06b24a7ad8a0031570fc01a927d05859b2fc9', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 11000000, 8000001, '01a2c9a7-d6b1-7c8e-9133-ed368043639d', 'bob', '\x01af8cdc713759180372bd307be0313a68dbefa2356702fcb0f3c7d317b5e7aa79c7118262cbb459314b486a8a9e1a1f61ffc4387dd9d103a86d45b3eecd73deb93210521c941ca314970742506997b55880ddb4c3798adf6cd9c82c0213f3169c9cb3d56edb58f1733f925b783c4d3a3e9d57b4867a31d8d153c6b36e017d5731a1aa06545fa1179e85e17f07247395a6e670bcbf2f4306df31c4d55c3e950f71b0152b828db9312f1ca08777f7cfc089b06eb02106325a0bebad16786b9e5e8ed41d4381cb5900c6f52c5d742093e953d17b9d6c2fada8883c8f94c52e02e05109e9a2f7637fb81d9fcc4ce0646281dd0ab49144686d5eba4c860df6fcf3db38d519dfa7ad2488383f56a60155b90551e03463395f8a14e86d29bc7d5891e9807938ed96cbce17c25ba3cd', 2, 1798679549637092);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 4000000, 1, '01a2c9a7-d6cf-739e-a098-13eeca24c035', 'bob', '\x01af8cdc71c2ea79d9ff103d0d32739db487624f8ba62235372c35da06fa24c4b4f040e670c862f78d8d8f4bb7c94830797dd076f2e0a2b777f4b6b3a936245c0ddb0529f822b7666191bcb887f861d7eb84b25b883050505878e11fc9ae2bb0d577e106b8445a9a7f986333eced46e16c5587c33fbec67e12ff815f5a8e7aeff22b0f2a826e4a0864cfd91cc2713fb6', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 7000000, 4000001, '01a2c9a7-d6cf-739e-a098-13eeca24c035', 'bob', '\x01af8cdc718cd619a6b701d961c7a50241743e8945e1094f1c80b8e2de838d05cc2ecf4bcbf0e7e05b4048600a9298e84e2af2237be2af5b294dc000a7538a86748394b973421076d5a7d6f12454c8cebeb4347e4708a88e6f0e9adac973c6f1ba1b0d33207a08bc14794b8f49bcd9212b5a5eda3ee8967bf549e340c1d9', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 8000000, 7000001, '01a2c9a7-d6cf-739e-a098-13eeca24c035', 'bob', '\x01af8cdc7135609b0aa8b795c27ef338d0af54158a5dcb2513f4e0c8f574fe1c63283a1cd142e063963a6da3023eb6566f49e439f2fd50cc0db9b423f235b57e327532583fbe3900880bbaeeb1316cbeeb43cc9c863db500b0c0d3d9b80393653ba5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 9000000, 8000001, '01a2c9a7-d6cf-739e-a098-13eeca24c035', 'bob', '\x01af8cdc716233836bf37eaae45db8a25b1512f1fd14f14119d8a6ae2d06dcee36ccd999e421cf58dc3fb556035a517b670bbf2fb9ed2096fc3f4c83df86689ec27334466c819a31dc961b4f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 10000000, 9000001, '01a2c9a7-d6cf-739e-a098-13eeca24c035', 'bob', '\x01af8cdc71d500687e9065801b136f14de97075f1954eb0baae4267821e2113643acb7d52ce6c9046c4759773f5903f1d6e07187b225e83b92', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d70d-7192-963f-4488b3969f72', 4000000, 1, '01a2c9a7-d716-7cc8-9f4a-f21c77803dea', 'ann', '\x01af8cdc71bf9591bd33614e117638a7dd50f95d12c1e2a78cdd14f56d7fd453ec030fb1124f38a73917f7293e732c6d89a3daca0ed001f8dbd3feca0fad5a6da54a96b1b512eee570592a122eb9979b88a087a8a7c840a217b6e501489efe8585c5b617e9ad08cbb67422113d348524c6fb26bbdbe342e644be21f0dd781753df53cb10bd905c948ab79b7df8a36d0a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d70d-7192-963f-4488b3969f72', 7000000, 4000001, '01a2c9a7-d716-7cc8-9f4a-f21c77803dea', 'ann', '\x01af8cdc719dfca19d5b78098e88d07e064524f2407af69d4b3e0d5eedf9a47a9da7737896e6e8c538b29376ee866c4460216fad154a83f46cb1bcf432db267cfa5c74453756cf898aa3584d7021f94b6fd7d490b5f921fdd227aebbfb204ec2d1b4c64b649901f9c1dfc1bab3ce3845a53a14fc247c9cf8194f12a2fe07', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d70d-7192-963f-4488b3969f72', 8000000, 7000001, '01a2c9a7-d716-7cc8-9f4a-f21c77803dea', 'ann', '\x01af8cdc715d8d66a1eaeef6851f050b34bff3b8411485b21e52278a2217294451afccfff8c3c9aeb36e7a55a966ac1a0c83f69bbc179d0b3caf18a677c488e61de6184b295c1fe8f58bd447c1934530651118bc5da33ea2ea94a1b17fbacc1b5456', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d70d-7192-963f-4488b3969f72', 9000000, 8000001, '01a2c9a7-d716-7cc8-9f4a-f21c77803dea', 'ann', '\x01af8cdc71d70e7d7169480ef5188534f3496680af1db16705d34bf17e480c50b433b284574b1823d6da96e144e87a9f54a072b447d580b12ceede23f7784827470a965dc973096b6dbccdf97a17574a51bbda5c5420ae', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d70d-7192-963f-4488b3969f72', 10000000, 9000001, '01a2c9a7-d716-7cc8-9f4a-f21c77803dea', 'ann', '\x01af8cdc71abec46573a7ceacd0c4fae4e06e7fa1b3104b3228956a30d6fb5793604993bad8ef05a5ff536c10a0df8c16eab5ab4134c5a5bcc', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d741-7311-9b62-b6a591db562f', 4000000, 1, '01a2c9a7-d747-7a0e-a288-d238d4f4ea2d', 'ann', '\x01af8cdc71d3e66760b8ad3a2c4fa46ec51ba72aa6f1a89d93d8f785b911be92c7cc717680f20698ea5f67e22e716db14607b48ed89d342f24bfe44d4633085e7f50664df017bbf27ccccc3cc0a615409c003c8ae9ff4331edd1baa73a4eca4695b33b6133e58b11c7bd945713651da2937fc3ea3ad19f620762c90be201741fc2934fec76ba249fdef011e11291313a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d741-7311-9b62-b6a591db562f', 7000000, 4000001, '01a2c9a7-d747-7a0e-a288-d238d4f4ea2d', 'ann', '\x01af8cdc71c1c794362b7879f3429653af9e20e278a20a17bfff7a9de7a7ced8fccaf000bd89eb6ba6d06db25e5e73876ceb143e7e4314a5711339dc35dd6a71ef8f37bbfb21b820b61f735207fa987544846444e2f64546f780fc77260090b8342bd5a118844150f866b536b71a7664d28e231d1d76923938261b1d01cc', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d741-7311-9b62-b6a591db562f', 8000000, 7000001, '01a2c9a7-d747-7a0e-a288-d238d4f4ea2d', 'ann', '\x01af8cdc71e90d935b717b41253f672135ae719624015d953b9d19f087de69b575ab65b5dff39daa6592c72eafcd1415c3c56c262c15c715dba5b39325cd7816085367e9ff40c220bf8cf0fa83b1dedc418d537133870c7163b200b3effa491c4300', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d741-7311-9b62-b6a591db562f', 9000000, 8000001, '01a2c9a7-d747-7a0e-a288-d238d4f4ea2d', 'ann', '\x01af8cdc710f1b60c3cfbb2a8be825a5d89873511f947a83d4d951a9b220039c76ea4505178e00fcb6656874ddbada008504a542fc00363c0d35d4b4fa2ac57a7d520d43f1216b38bd7cd7c46f870fc5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2c9a7-d741-7311-9b62-b6a591db562f', 11000000, 9000001, '01a2c9a7-d747-7a0e-a288-d238d4f4ea2d', 'ann', '\x01af8cdc717e94becf1c6b155a203cc0e6870a84cc95059583dcc800b690ca026855b3ea96c2c181b362cdfe62724f6d66a58d7e233382467bda8c640e82efb59cf74ac15d9b37b2292459', 2, 0);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d24b-7a62-8972-fe962259f626', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d24b-7a62-8972-fe962259f626', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d24b-7a62-8972-fe962259f626', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d6b1-7c8e-9133-ed368043639d', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d6b1-7c8e-9133-ed368043639d', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d6b1-7c8e-9133-ed368043639d', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d692-79ae-8984-1b2aa3997330', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d692-79ae-8984-1b2aa3997330', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2c9a7-d692-79ae-8984-1b2aa3997330', -5145512963992624401);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d2ad-7222-b357-f5b946594155', '01a2c9a7-d23b-71a7-b863-83f52500856e', 'ann', 'errand', 'running', 15000000, 0, 1798679548589126, 1798679548593871, 1798679548589126, 1798679548593871, 0, 0, '\x01af8cdc7107023fd9594f3f3c6febc2e67bd00237a4dfe51d7d486f96ea4cfe55ed39d07bef2ed4e5ac86af7af0c1cc280ac8ed018f0c212e58739bddf0517931cd63560307094b2b3aec0045b486806b1d0b9c4862373f424f0b0e04c75d2e847862e6d75be0466416cd4022bfc7c2949836c1614cabddf36617a0f226eeee2a8a0839e72fe248ef5e99974ef7e73dc8cd7146ae2936dd56a4d6f0fafbd3033b40e54b7ec96ff97f2627b5726c2c719165519e81381614f69608ecdbabe5ab281321540a1170ed275a3617174425c11710a85e85222ef2a09e4d6401c05976c744f5a1b04a344065b2d249c1aad946c470fcdb36a42197087a32cf977378444c136989eaea581a109d77ac6ae30b482412e3ff10944c7771208959cf59556ca4f3025c33679a515b8a28dc4ef3ac1c89873edd757d60d74eeb785899cc910e03ec6b574c6b477f54de085fd74469c97d0cc9cdb23e5292d1a2c77ed57aad11737847e06c4975696d464f9134541ed21e6416fd7c0b79119c47e53f866f8f169ffccc6a1f78a6b64c', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d2e9-79f9-8766-64e484e59350', '01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 'ann', 'errand', 'running', 0, 0, 1798679548649641, 1798679548653926, 1798679548649641, 1798679548653926, 0, 0, '\x01af8cdc710e657cd34379de2771307024c471198ef1d938ab87b801925acb93436182d6311a365fd3c362c6919d9f216f1362fbd2a8fa03466258c93c684e93378d30e2f2fef3c638f8a566919d012aad8085e34fc3e4164dd8db7b0c7285d236c6f9b4ca3aaa77436cb50961d1018d141743e9383303fecd1a7f35adf111ea6d44418453faa89418c05952a5311165124f4cbe5caca5998760291d67ac5f2366c6f50c26252aa45df43c345fb4dd338b43c17d31cd5d0081127713cfd21a79981c9db011ad9eca5e7559416581e26ac4721871e3b98a4100ec90aa2a6154153296809b928e1edbd07f510dc1176930e7e9137d04c655dfd1eda8f42be18dccfb4c8f88041b3b414cbec4f736f383337c15a3b51e40de9c55573257999b27ffcbb58cbcebdc579139bfe5b37a92169dc99d3ac0b83aa53b5fe40d7a95547acb3f56e1bf1d6cc7b0053b35e65ea2b1f363613d707c3b67b2134869fe1e1e2ed5422444f6f5284a67ac6f4ffedd027f3d510c0ead71b3dbcaf9d49d7689ad96093f7985b2347115', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d24b-7a62-8972-fe962259f626', '01a2c9a7-d23b-71a7-b863-83f52500856e', 'ann', 'errand', 'success', 0, 15000000, 1798679548491666, 1798679548568495, 1798679548491666, 1798679548506744, 1798679548568495, 0, '\x01af8cdc71c75634570f3f66350014b05c17d205f3e321fa891413e8f81799f7a0e9f3d1c2fdc72d545655182019ccbfc4a5cb4b605bc635abccf2992adc2dccde187102c386d6031fee9e2db8694bfba4db4691d224b91be85317e9c095ed06d2b791b0eb6367c8183dbf0a3c0648a948393edfcb77b7a92829760a8590a084920a463cc3d5baec124bfdf1f4c18a937cf8bcabf01316152ccbb6bf8ea06a9085f891dad5e617c57c88e653c0f9c4e239efc8f2571fe9e5fb166536eff2163991d1a52ad1a0682fedb725fe498f5f8c86b1dbae96674b901cbdd375aa6f219659f25685e287ba14351f77d20f06d7c6d1b99a5f5661bae98748415a9f49596f0d75813d4b9ab54216cf4b3ce43f5b58d06347555ebdcb1d4007f7363abe8a45d1487dda65666eee12294adc46c5477c6f8ace2f2971cc1a3f8b575eedb5a6cb75f0721b0123171cae37e1bfdd83f911efc27ea1b2808a6c36d7ae3b3566997983676212dd5340da829d2d1e5ea57ef9970b5bc17965643785fe16a9dac1c8e51546332f394a4c34ce3802fead', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d324-7129-9e70-2da3f5f89c2c', '01a2c9a7-d319-7100-b5c5-86f221c370af', 'bob', 'errand', 'running', 0, 0, 1798679548708063, 1798679548712420, 1798679548708063, 1798679548712420, 0, 0, '\x01af8cdc71d1b88470c999483092337276d02cacd4e92a0eb99802ad31a589cd362a07f2cda2a48fcd0a4102502c9af08ccf248a7d9b93a2f0c4c539a8cf24efb9d3fc1076aeca0e3519a1470852d28b2a0bfb7f216745cdd249c6a1bb6add48ba8fdf5a9d3b262133d3190d0f45d6560661aab9435f32f492f87e6bbfe6cbdfb8c1e644db8d6800578922858d24fe6f87f0c0efbc4d9a724a36d5f3ec4ae643983d6fa815fd7e15690f191e60b35ea9ae07af218246c15c01142e5db0bb7e1157f220b4317eb49c8445cf785f9e87fdbf6cc5768bb244305845248932c2cb477b8b60ad4a64b8b94f75a30b301998acab54b89349977d7b2edc9384de9804ef6aea3c0dc542c019ad28f042f6fa1d7b1d1670471eafc742340e821ce9dd141512a42991baec15b7e7f79adc7bdd2f1028fcd3d95f442bff8440ab1cdee6859597b27ca6c5cfa25d130d15bde69fe25a4b13862aa577d89e85842c578c8e60885fbe1b27df8123041df415899ff28d3a26bba01d9eb9f778db42ab782df7bd25d7e36ed3', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d362-72e2-b37e-b29308bab012', '01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 'ann', 'errand', 'running', 0, 0, 1798679548770175, 1798679548902286, 1798679548870175, 1798679548902286, 0, 0, '\x01af8cdc71aacab117b4c578acd37ca5f138f40cd884909345ff88ebb8edc0e01d24b2394c16f296ecc2f725963288202417fcc4e0f8f6a9a7cd8f82d7d1e3d369de8b8396e28c6db2e7e802dcc21828bd744acafa5a146ea2ca6b50e8c3cbb4be7a1dd82dc0064921f2afb5a4ea6ce3ed6ea8a1a80bbf970a22bfb186c82c2f8ebae24ad998c47e630b126428724c7cfa2dbd697e12e4834cb82e1df01158349dd25654dd6231fb6d57455e08a337b71925c0c7a268e2e6cb7f29f69c5ea4db2094125ae962549816184e561f9cd790f404a2dd9762b0d82a59bf8ffef07538310955f6620374a6f677b18c28c8e03326f975885b4e7b6e489758bb0e882ba06983cdd45ff3c50584b64ae78e4bccf52f388b9ff2548155ee7b1c27dc695893fdacf57352bd66668e6eeb544990e063cc2bf4b7463f9e24f68bcd513f151dc54da0b0e40988e64fefa5ae94bf0d1148f804e0ce5af327ca89bff8179fd6ce8cd53ea8953120a23c9961577c19ec7a06b089e8ec436eb901b375191e01e709655a1dd11e410a6ac69a3070a9616c965d29629a', 0, 2, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1', '01a2c9a7-d473-7457-9985-f81283549ef2', 'ann', 'errand', 'success', 0, 15000000, 1798679549145546, 1798679549225742, 1798679549145546, 1798679549167584, 1798679549225742, 1, '\x01af8cdc715de46eb0250df598e4288fec9ce1cc09f39730fe914279174c62d7f21e34b7c2d6c1b51ff7e3f489d1d0008adaec0c15a02cae54a5b325306ca118f180097b0e509254de1e56c608117af01b091d04c3986c19d348de8465796da54e96d65dcde4d6404646423f4b0f5532d32ab35215dd20918168cf57f37bce5ea582d4d4ba1a5a5aa4b5751e563fa244cce032c5ff2dcd532e1e23c2449ce125152938998da61e1030946a9e78c703354dc7b1bfa3f30e12bbaa0d7402bc3bed1aca4ae5f05ea602178f94685589d213d41c6d7525e114a027b2e917b75d76e2f5c994c661f092a93f5f8c33d9923972b8994900f7e2c2429dd6b8242d234ecbfeca6e0947aa4fdae22102f62077fb3054c62482030f78d74ed3d41280d6caf52713d1be84e78fc54cf19338ba4fe2125f1a9a13156970f8814984cab95f90c1d5f97e21eef7bd9fb74691eeacc7078d4b975671016aee50b6c2b63debcd7d1dc5e44548b3fa16dda11cb0dcd94cb7c0d3aa2a41bd0d83912b6affd8dfe8744686d3809a7701a0214696cf339e5cdd0e3b009542c257bac2f039743839dd1d46f63b98aac6f59c7f97032fad50827969426e84765106ad764e46fb5e2da5326e488081600a75aae117547822f8a909f1d639dd3c87df943271da56a1c4ea81e4cf6c2425b5e01acf3e7c8176336ae2ea09a9e92d9e8c8720db5265a7f651e8ee9d4674ea7f82c38322512d4fa6e58fe6fc31d513a242d392089a3ff348f85328cdbbf222fc90932a0284a7d231c0f27dfdf5894868f887c45b31fd0fd2c80ac7e323976691a91306e73ea3', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d6cf-739e-a098-13eeca24c035', '01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 'bob', 'errand', 'running', 0, 0, 1798679549647227, 1798679549651052, 1798679549647227, 1798679549651052, 0, 0, '\x01af8cdc71ce535862eea522e671c06ecb268d4d2519186cc5492156d8ac853358c3ec442a5aff5fa47b56ecb15c18d97807d77a29a7b8e9e8d5ed495ab33ac84c8da662c6c51c897a9a335dc3ae934f3bd688c545e30ea2ac4d4e81463b96a4d23e856bef2710556ca5ad4c6ec26354dfa7e49e2462460dd65af591476b9a9af229e87ffaf17ab4cf5813a2f9dfc8ba6f0c18ea225085ac4e39181971b341e74378542b74993a41f453d0f03be5b61fbd47fc17aa4710446d24784d6dc14e10e94674090c40f78d5adddb31a8680def88bf4480916080479a4edf5082a2e4a1583d98346bb82233c3b3267d6d44b88c377e1405cbddc338c3659a4e991bb1c002cbc12b08589bd6ee17d9cc7dded3ce4df70dbd8f16bdda1aecf65a406cd31db83def71b235d8e32f2c983f7c45b39b62fc9efc1873b5b5d214739fff89dfd278c72649b189ad9e02cb8bf6466bba693c76726eca12a06179e0998272b41ea5f79e916ccc51ab3ec95511206a2ac84a0716389190fe7e0e3245a201cc9b08b05892e7f257d0d2', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d700-7555-a9e7-f3339928a9cc', '01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 'bob', 'errand', 'pending', 0, 0, 1798679549696338, 1798679549696338, 1798679549696338, 0, 0, 0, '\x01af8cdc714a02d0003088a4fa594bbc3377eed60e40a7f385020e357050f5ced58fb618abd203610fd74f5e8e2af3ae935cc1f5c5cf09552772f0e90501941e232c2757d1e4c97fc9d226075ffacad1c5be2ad83a4f7010e96597d1cfb68281d8b98abc08e41ddd050a0d7ccc86f87397e0b6cc08dfde005f93046da645968883590388788820a0c722408fb37d3ce2001d7a4a678fd1b07317237ccfcaa65dbd1a9eec493384a94f3b5b0f7d044339c59ee7c39ae26884ee689b88016d079eb9627dcf176311ca2c431e9ce965f024a12f75ce912921ebc22f99ac604b8da6ac25f32c7998942a3512acef848f10929652a37469460a6f14de1ade44ec50a4de98a9a2765a78bdd6ba4520717d451e6908d150e61b3f923e5cfeb4c9eec610908e51e6ce886fc324f615fd9a55de0d2920ef6c64181f0b91b87318670df1e09002d1b3ad894dbf4b41002645b7eceb264b5f6bab1fb813104b6fb71cbce2d1fe604fb8a82a4006f4c888ddcd73cdf7240f9db601217f1edbcc5ed34c32e3caf6e8c98e7ea4eb80beacd13b', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d716-7cc8-9f4a-f21c77803dea', '01a2c9a7-d70d-7192-963f-4488b3969f72', 'ann', 'errand', 'running', 0, 0, 1798679549718822, 1798679549724027, 1798679549718822, 1798679549724027, 0, 0, '\x01af8cdc713b66bfb5b20a87eb1f0a21eb1d829a4139a7d9c27c8edd5893d615942d3c23f24988d7a52deaa0039810278f9c926a4368665754f38890c335a1fad8b4b31fb0a2f16deb24495d0ef3ffd92499e29a27c5f51d39b721da86dc09664c395ff9b57114d0ae50db013de956d0268bc1374886de194dc5beac5fe864f6691152aba4803dda469f4b91d5394ec0b933b02c5b0095a9113cf36d3a36a6a7cf6d149c0eafb27aa82de4dd0078e5eacdadde2de80d1a5d527f6772d18dac25cfd80bea4efe8a9ae3de1496e81f94d54692a3adeccf073596741337a3fd5c7912f2a510ec835601025cb4062650f3f7a52dc5b1c158b25efd647304a9ba95e83d5b57d711e65d9b397030fca47d1753c5f47154774edf81908add6e0938bc6369ad38fcbb1e4a938735ec09e49cbff529c105fc0b103ef34450ae51115f3b1ccd9f3494c6abba95057dd7b097c8b6252ab3b14cc4a095043fa278f279e4be47989d08f0a2be2212462d73ccaf1f823a41c1fdba5162670f96470730056de0108ff25e74344f8dcba0de8f134e5046de2aab80cebbfa', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d6b1-7c8e-9133-ed368043639d', '01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 'bob', 'errand', 'success', 0, 11000000, 1798679549617806, 1798679549637092, 1798679549617806, 1798679549622024, 1798679549637092, 0, '\x01af8cdc7189d21e9251eaa14af1bb3fc029ac1e46861d35d48141e1daf71b0a2efc5dc698e6f8c3d8cf3db029c8a97d4347e9c66c3c873c60f29c17280630b4eaff799a0665d385793defe7d3b5ebca8fae3d9f5023d242593725850e9d4bb72cf00fc65888cc66c7b220dd2ebd12112cbb7f34b68615518a3e2f50a0c71a2e8b555da7f77acc430b810fa32fd70c68bfa9702addf635928616c9c67209d600685cabac4ac01a6f0feed5050fbca294ae83ddf23cce58a4b8cada3e691cea30caa8bddd3555adb08e78f2ed8adbf8014b16346a0840a06f0681be6b72eb13a327d0be59249f4b34d1a0e6c714fab7d8a507ae5c4338e29932282ef48bdef2318a4ca6c2445ef89beb432ae5364bd66a6759009ec50170794ccfa333c7964c26d8f88bed750cdd7d456dcbbe9df1c9e1c94d57a004a4f18ac1b6f8def9b144c42de6e440486c94f32ec818b2e7600378e0e7242df2aaba973491aaeae3497c8e6f2d60ecdde82be27b57ebbf2b9708ec3cddac75b8f029c6b8b5928bfc105bf3c08e3cadc902bd7155f660804412b7702024245894', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d747-7a0e-a288-d238d4f4ea2d', '01a2c9a7-d741-7311-9b62-b6a591db562f', 'ann', 'errand', 'running', 0, 0, 1798679549767647, 1798679549770392, 1798679549767647, 1798679549770392, 0, 0, '\x01af8cdc71ca01a6cab489dd158218a94a9af302f090811b1ec186388a062ce80728b3c42f637cf18afac92410ca5004c1414739e8ea3e5a811d8bc28964a96016aa7f9111331e944256e46eeb1ae04e5151d15bd866b038f28a8eb1f3fb1801ec0a608713aba30723e311346d82a096bba340230e01f3c948d23809fe5202c816cb8f62e8ca0d5fa58a5908219ac47f0d67223a7c7ddcb9492d3daddf951743f3fb31f6ac9e6ff905679207d16ae4f6058496200101a8c717751eb3d0d0ac1fdb325318b4e7828d66fe9708f4e9cd9dcc8c12cea5fc51b8449f3cea7225d97ff9fd3e155d6ea2863c57142f30d0a90e46f17f36e02636db501fdd0e24874ca8fc4f05bb9ef5c5a18d77986cc0eb8c9ae211dd55052f7f5d026654c14b2dc14e20eeda033cd37cefa800e4303a28ccbb5841f097be16cfdf2af58bc04d392e2273716bf065471f66b2d9ba5ba8486d5b2e2e2a1773aa3a526adf6ff17cd351d5868f4c8e307a1c1829697ea02b90452f67849609a98feb0b025b54cf5be6ba9bd7ca0879f2ce270e58', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d7a0-7d81-9c45-6e8cb5c9685c', '01a2c9a7-d79b-74c2-8547-955a6c1ff788', 'ann', 'errand', 'pending', 0, 0, 1798679549856875, 1798679549856875, 1798679549856875, 0, 0, 0, '\x01af8cdc71393cd287249cf596887a3b5c07e501884a8f953eabd3ca429d0d2cd17d5a0dbfea2898fb80c7de920fe31bf4d6f18f9aa41bbcfff4880387b5b0357267ea9fd5a21d2a697e02ab0f2f80e0db4ee92d226874a8b882233c8c7089218ca6c51aa51f1c20b2646ee7f32882c380512a0a847188bca78267e6eb09ba2cb61f5816a54438775b1aebd63003bf859b57a815919e16f7f573d7626abd181f9cfdabcf50dc7658ce96c9b99bb6431568f411b599398a623de29bb8049888158376f83df81b643b28fbec2b39c2f8d316ac066fde841588337847a600deb259d1a1127bdf2b0c3f0058ec4438df4140bb385f27f46129650d9532e201b233ef57e64fbcc9e59e686dccf66ee2bdc9cb324e3e40ec61851eb6277f537db60789c713fc83be6ca8e6986ebc03f61972043e242abeadeee862e148c59d23255c05044d736225268bd751f143df2625477c5b1eef3993c405284e64857784ec503629deffeb58dd02adff8de41d1db3a0c8d0ce848c29dd5bc67aea00777631e717fe1a', 1798679549862900, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d692-79ae-8984-1b2aa3997330', '01a2c9a7-d68c-739c-81fb-441c3043128e', 'ann', 'errand', 'success', 0, 11000000, 1798679549586602, 1798679549605661, 1798679549586602, 1798679549591332, 1798679549605661, 0, '\x01af8cdc71b4e66523bbcc7f6442be32b11b502c3482055a232f02cd06a8e136ab2582a0f4f2de888e861df7d194649c1adae0a94baed22ba29403bec70583e98754fa2c09f483405851106e2d4bc364dafc3213c41381b34e22029e77fdafc716f9cbabcd8b95a495ef3edf1f225c22494ed3e6f8bec1f43130072e0bbeedb21b3f686b49f532b2e0950dc213a65f3e2d040bc23b5fdc07440a021575e4444caa80bbfa13cf0ab08df71264f336779c35dd6696eb855b3ffce8a52240f9513014e1bbef6a02d4e0e74a15f02a2e6888dc1a729c0a60b4bb68b4c1d557237e0ae51792c25b2f2a2a51cb13f91065bdc8e06591870e756ead8fb7aa53e65cab3efe3049a162ef57eec929ac23fc4c7fbe9849524a1883aca75df86117cc90062f541c4279f17c8fe51845dd6011f9d26292e999a0daf19ffdb7d9f6aa0174060d00714e8368615d95a8327be7037483564dd5a75cc6a7d0343630736e58ff361366ac0f580a484d36ab47f17faf48b14c69cb5f82d58120bb5c43f193b0a4c3db321b6c', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d7b2-7da0-88df-ff33ae04ee53', '01a2c9a7-d79b-74c2-8547-955a6c1ff788', 'ann', 'errand', 'pending', 0, 0, 1798679549874880, 1798679549874880, 1798679549874880, 0, 0, 0, '\x01af8cdc71b572a64585b0f0d0e580533fb41921081e7bab6d2f9ebf3f449020112e0a5662ecf8047971fc51a5991a8d0a225e47973f9abe5517ea964987c0ad1db1cad32e676b4785c8f35203fd1083a5950595af95d5c6ab451b9b171cc9d64ed26da9e488f78f848630538dabd3adf88387e7ed6c95164b4981b4638ec2672259f8bed1e553fe32cd00cedfd445ca05188efb4beb0af7e14ee49f4b9afbb90fb190cfb9d3144fb8a22d7e3842e661b1b1c8f73254c4d4cc350149bf4cbd2bd02417fb40a5afcbf89e71b87dfae6c7316e2d9de5d852758cff3a7be23963c3f7457ff0b0a6ce99b97545239403f347ac4fa8a1d3f8b6cd02a0ed10d507517bed7ad90656a686a8a756b50b86501d3bb3f8e79ed23ce40b24a5772275e8d0fe37eeb2daa0e9f93fd6f89bc847143aa8c5ee4585d81cdb5e8e96eabb1b8be2cd97fa84bf524b39c3b4a577de156fb74fcee8eca48fc7288b0cc8be6d69dd9fcb018d7b3c73a801caddfc4579df458feeb1a11181867b1909c90479cf0402974a8fdc', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d7bd-7c0f-829c-fdd8d51ba503', '01a2c9a7-d7bd-7c43-ac30-a90622f7a688', 'bob', 'errand', 'pending', 0, 0, 1798679549885775, 1798679549885775, 1798679549885775, 0, 0, 0, '\x01af8cdc71fbdeab2bcdd9f9e89bfa08ff69fe654f289aff674d410cddb888ed0933633e99b9c9bef8afcf7bfeb66111f5575ee9adfb7aff3d16d755d04df5de6fcb9a1cc7436dbdefaa82477436a7192ff0af515c27d59e8bac33165d506229422196f7a9052a3c4468aeb87a2f9e107cff8e4db9b37dc787f792ef46d4c719181470350c54e8356679006fe43606d62516df6caf2469f94bf74cba0207346d5400d1d2817e664526a212cacb8faa0c2b431e80897a3e5e07bcfe136d8ee5a83a75a0eeff67cbe9ec51ae731fe286c442ea63d0c0706a22a0e046b4a588af9fd85195c5a0c225fa00985dfd601e2b4aab13e4e929f3c17eeacfaf4da866c505518f3cd04a7185abfb3aa665c2424b40e0aed2694e1ac044c7dd8825febfe98fb4e460c67f2c2f6913662ebe20a5d0abd64b3f5aee095c08171f5cd067c7612d6fd42d457584af65bfde55f13d5e28f036976cd3fac4b0e321e4aa345b121d9f5f6fba23e1d41790f2a7494f75f6809d6b6c7d6074437316e49991a7470b4b112e8902', 1798679549892133, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d7d0-7ed3-b60d-35fe398426ae', '01a2c9a7-d7cc-7144-92cb-bee8f5533724', 'ann', 'errand', 'pending', 0, 0, 1798679549904959, 1798679549904959, 1798679549904959, 0, 0, 1, '\x01af8cdc71e4f992e37149c1b1a3e88d82c69bd77d06b250adf6560dca8e8b49088cd5eadb7efafdb4282c19fe4975d5592fd0c074507e7d2b07de594427987cb5fef44dc970a5a4c523c9c229c0eacd957b247be2ddb99376ddcf91cac09fb5e1aed30f3b15b0e2a10c2829c1ec1931c4530c22ee382885c41251edaaa69883f4da9e5d072e9c437b2666be4673bb530e72ba14db89c7d54a36bb87e2a37dc0d06ca514ce722c875651cf81427ad63d73d0c2e7166e6b03e643ba0df34d5feacf010a648ccdc0d5edad9d3f07146d9ac26a886905746bb3e95a0328f711d5f671622928775e8f84c08285f8472b462fc52525b87e553ed6e3788878607f275850898eb34c2c0560bdd5d24021d92ce124c44574078ed93fb28d537f2e6453d21c0edd01b7c6211daf2e80af7cbbd5dc4059f312f6d63982b73d973c1b03f9235fa16d5905532afc297ad696c342651783c345cea54ed1e9ef0a908cb2f59896906b222f4d40bec9f5ff6c76ebdf504a934a771d8030d6629760df88c0db4d67331e78b20056db677b9a3322997edb738d9a4a469f61338aceea0434abd8ff0e0b863846d26c558d27eb19e72e16665267223f354fc663f4a7807fa77e59828376a1', 1798679549909930, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d7e3-7239-aeab-217ae979bfda', '01a2c9a7-d7de-7662-930e-aaa3a1f9b517', 'bob', 'errand', 'pending', 0, 0, 1798679549923133, 1798679549923133, 1798679559923133, 0, 0, 0, '\x01af8cdc71e9aab6ff13f67ee29b52615ef7c0fb21503c222892eeb9f099d186cc12a3e0025c3df4abaa6d109584cf0b7a505480845d9809b33e7fd91c52742f19ada5478faf746d682df2840dcc94aef317215a98602069f9e18c390ac9689e0eaeda877513ca20cd5621e3f425d31b2bfd5d16fecf8e312f8aadf52379439beca6d61960b5ca186508b2b77937716b9224a71dd8b79871a45d3d88b3d53ea1c43e2bdb7e86a2a229a5f062ea7997063ae4e64c44c2ce2da86f995796361f70aa21c3d1cd71811520111ebd79608a231890b4c75828944d56c1da94de7403e2dcabcd51a989f935cdaa6a8fdcb17cc173d8c3bbceb02773db74d6e94b64b5f5f6681b92b4ba850706e86f2a986fdaa2dd28a76b928db508534b475621b674bf928722c9b9753615cd14afe91c8cd1f1a68db69973e40ceb973f3ff282a2effa25e3cfab04b4ab2b6eb36b144c066c455b91373dcaedebd9e2f8db500a88e4bc3efa3f34ba48b75e38b5e6d927605a909ccb51635e0ea62043c7eb9ef2c88063a2', 1798679559923133, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-d7f3-7d1c-a3b9-168cb552c2c4', '01a2c9a7-d7ed-7950-8c2c-ae7bd942c59a', 'ann', 'errand', 'pending', 0, 0, 1798679549939846, 1798679549939846, 2114039549939846, 0, 0, 0, '\x01af8cdc7172bbb186644178dc9209e82289e88ece29cd24e174dfe9b56ee166885d8f2336b5efae63e28e90013db6b0b6fb4ea0b221c655fcd9decdbecc03bd9498ea8e7bfc0c0c7ab09fa24c090337de3f2cb3026b94a2f0e378606134a29c07c9589fcdb9a6d9c8325769e908214ff21ec6bede8f76851ac351d3ed7d1dc1d4312f9ad29c9e0eef8b7a138ab0a635c82339d6e09c20d35abc3cdff04da6f40b1c0f2efffe3e81107f5cab041e6fbfe3d54b2de7465e116704acfc970887afc25089f07f4968e9fd883d2a197389f68ed0efe4db6078dd5cbf0c408f0917d3301818cdb432394200388d1b0b4fb92bcf5d8bc25ef72333ed0c53865fdf87bffbc480709580bb7dde8e875d99b0eb27f0d6290411bc45e8040e18ef2ab1c5c7d1ff5967c6941d8da8a650986d9c7cce91c4bf445d0cebf9cd3b9c800617cacb3ff52b3f77fd5c26a16384fa1222f24f6e2c004a3c7f2cfcdd9396c9cf401995cddc2c548a190517c5a3c7fda9238295e3fdcb6638913cc69d45fa980cb44fe6e2e896d3f9b13b3c524e', 2114039549939846, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d23b-71a7-b863-83f52500856e', 24000000, -1, 0, 0, '01a2c9a7-d2ad-7222-b357-f5b946594155');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 9000000, -1, 0, 0, '01a2c9a7-d2e9-79f9-8766-64e484e59350');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d319-7100-b5c5-86f221c370af', 9000000, -1, 0, 0, '01a2c9a7-d324-7129-9e70-2da3f5f89c2c');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 9000000, -1, 0, 0, '01a2c9a7-d362-72e2-b37e-b29308bab012');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d473-7457-9985-f81283549ef2', 15000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d68c-739c-81fb-441c3043128e', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 10000000, -1, 0, 0, '01a2c9a7-d6cf-739e-a098-13eeca24c035');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d70d-7192-963f-4488b3969f72', 10000000, -1, 0, 0, '01a2c9a7-d716-7cc8-9f4a-f21c77803dea');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d741-7311-9b62-b6a591db562f', 11000000, -1, 0, 0, '01a2c9a7-d747-7a0e-a288-d238d4f4ea2d');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d79b-74c2-8547-955a6c1ff788', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d7bd-7c43-ac30-a90622f7a688', 0, -1, 1, 1798679669885775, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d7cc-7144-92cb-bee8f5533724', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d7de-7662-930e-aaa3a1f9b517', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d7ed-7950-8c2c-ae7bd942c59a', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2c9a7-d7fb-7c61-90a8-7bc2e57b9f63', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', 1, '\x01af8cdc719a65d58c9833f71254d20e4efbe3ca6784a4d83c779c389461e8e5b076d8c1740487bba9304d2f94d1bee46ac801b5659eeb6da24697383bc50fc9f1f045aab02d651e1375aef3d34a5d87b3635789eab057863fce8e47d394154117cc819faf5d1dee24ff31be38090af5c592c195d1d14ec18146b6e6a82c143ad7103bd9b7ffb1fcb416b7546f371b117bcc4248beebca3d7978bb583fc5733f1e2f50ba7975ec9b80aebf1f02f0a2cb8db5d52f8ea82bd4c237b46ccf42477933076d20421761b20d0e411aa597f4277386cf7edfc68039b5b7f914feea19cbca67991e91046b93bd879e531f8042a66d6521f3ddfee922e7372a63bc6ef1bc818bccc120c4f2d8665def6c69dc7d7ef4ce556ba18aeef3795eb23828969e9ae9262b4c7e9b746b25e4d98aa4');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 12, 1798679548475162, 1798679549999409, 1798679558594748, '\x7c49ddde1fc1231944b0789b01f90624', '01a2c9a7-d23b-71a7-b863-83f52500856e', 'errand', 'busy', 'e607698e-469b-43b5-ac76-91d6c73e6e85');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 6, 1798679549580317, 1798679549606725, NULL, '\x37c729b1caf5446f30321cac09f6af24', '01a2c9a7-d68c-739c-81fb-441c3043128e', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 6, 1798679549611746, 1798679549637689, 1798679559637589, '\x903333883785a79940873a21575ba923', '01a2c9a7-d6ab-7a4d-86d1-3027ca39414c', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 5, 1798679548697204, 1798679548713659, 1798679558713659, '\x6bb9cbe34206be31d76b0f880cc3ab12', '01a2c9a7-d319-7100-b5c5-86f221c370af', 'errand', 'busy', 'e607698e-469b-43b5-ac76-91d6c73e6e85');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 7, 1798679549642210, 1798679549693958, 1798679559691524, '\xa5a56ca2119194fb7e01564efeb7353c', '01a2c9a7-d6ca-71ac-acdf-ec9e9ab4c6b7', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 5, 1798679548763964, 1798679548903261, 1798679558903261, '\xbcad816020ec1f59223ca5803f7ba147', '01a2c9a7-d35b-7c4d-b3af-c6090bcab939', 'errand', 'busy', 'e607698e-469b-43b5-ac76-91d6c73e6e85');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 7, 1798679549043457, 1798679549226251, NULL, '\x890bbd67fa653646c50844de443fa416', '01a2c9a7-d473-7457-9985-f81283549ef2', 'errand', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 7, 1798679549709190, 1798679549759496, 4952279549755830, '\xe3bb7b5f162220fcc6fa173ed620884b', '01a2c9a7-d70d-7192-963f-4488b3969f72', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 7, 1798679549761654, 1798679549846146, 1798679549846146, '\xb719568a4ca1b312235db70b4520293e', '01a2c9a7-d741-7311-9b62-b6a591db562f', 'errand', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (11, 0, 1798679549851447, 1798679549851447, NULL, '\x843ef2d8a4723e4cf8299a6354de7719', '01a2c9a7-d79b-74c2-8547-955a6c1ff788', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (12, 0, 1798679549888305, 1798679549888305, NULL, '\x0c0d493df1bb4a386bd7b00c82aec45f', '01a2c9a7-d7bd-7c43-ac30-a90622f7a688', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (13, 0, 1798679549900142, 1798679549900142, NULL, '\xaa3254409803bfff6b71cbf753c5da2a', '01a2c9a7-d7cc-7144-92cb-bee8f5533724', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (14, 0, 1798679549918475, 1798679549918475, NULL, '\x009926dee37d70998eacc7c84eb1ad08', '01a2c9a7-d7de-7662-930e-aaa3a1f9b517', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 5, 1798679548641336, 1798679549982715, 1798679558654592, '\x5ffc28f5e70d917bca5e6f789291001b', '01a2c9a7-d2e1-72d2-bc74-f99ddb5fcbda', 'errand', 'busy', 'e607698e-469b-43b5-ac76-91d6c73e6e85');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (15, 0, 1798679549933722, 1798679549933722, NULL, '\xedced849b40f24f23e5cac42af047e08', '01a2c9a7-d7ed-7950-8c2c-ae7bd942c59a', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (16, 0, 1798679549947869, 1798679549947869, NULL, '\x8b997418c62dbe0e53b691ad56bae803', '01a2c9a7-d7fb-7c61-90a8-7bc2e57b9f63', '', 'idle', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 3);
INSERT INTO public.river_job VALUES (1, 'running', 1, 25, '2026-12-31 01:12:28.889829+00', '2026-12-31 01:12:28.879001+00', NULL, '2026-12-31 01:12:28.879001+00', 1, '{"thread": "01a2c9a7-d35b-7c4d-b3af-c6090bcab939"}', '{vm_2026_12_31T01_12_28_313519}', NULL, 'heddle_run', '{"cancel_attempted_at": "2026-12-31T01:12:29.141461845Z"}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'available', 1, 8, '2026-12-31 01:12:29.57217+00', '2026-12-31 01:12:29.246837+00', NULL, '2026-12-31 01:12:30.614367+00', 1, '{"run": "01a2c9a7-d4d9-7884-9283-0aca8d3bd1b1"}', '{vm_2026_12_31T01_12_28_999431}', '{"{\"at\": \"2026-12-31T01:12:29.575698134Z\", \"error\": \"the receiver answered with status 503\", \"trace\": \"\", \"attempt\": 1}"}', 'heddle_webhook', '{}', 'heddle_webhooks', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (3, 'available', 0, 25, NULL, '2026-12-31 01:12:29.865662+00', NULL, '2026-12-31 01:12:29.865662+00', 1, '{"thread": "01a2c9a7-d79b-74c2-8547-955a6c1ff788"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'available', 0, 25, NULL, '2026-12-31 01:12:29.89433+00', NULL, '2026-12-31 01:12:29.89433+00', 1, '{"thread": "01a2c9a7-d7bd-7c43-ac30-a90622f7a688"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'available', 0, 25, NULL, '2026-12-31 01:12:29.912573+00', NULL, '2026-12-31 01:12:29.912573+00', 1, '{"thread": "01a2c9a7-d7cc-7144-92cb-bee8f5533724"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_leader VALUES ('2026-12-31 01:12:28.31656+00', '2026-12-31 01:12:43.31656+00', 'vm_2026_12_31T01_12_28_313519', 'default');
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-31 01:12:28.221006+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-31 01:12:28.228336+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-31 01:12:28.238689+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-31 01:12:28.246927+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-31 01:12:28.261656+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-31 01:12:28.278872+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-31 01:12:28.287401+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-31 01:12:28.299329+00');
INSERT INTO public.river_queue VALUES ('heddle_6522cf7814f326a7', '2026-12-31 01:12:28.346456+00', '{}', NULL, '2026-12-31 01:12:29.025653+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-31 01:12:28.343012+00', '{}', NULL, '2026-12-31 01:12:29.028253+00');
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
