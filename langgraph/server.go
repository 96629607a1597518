package langgraph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/client"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
)

// Server returns the source of a running LangGraph server, which it only reads. A server does not
// tell all that an unfinished step needs, such as the arguments of Sends. The import names a thread
// for which that matters, and [Exporter] can bring it.
func Server(cfg client.Config) Source { return server{cfg} }

type server struct{ cfg client.Config }

var errEnough = errors.New("the import wants no more records")

func (s server) records(ctx context.Context, ids []string) iter.Seq2[*record, error] {
	return func(yield func(*record, error) bool) {
		conn, err := apiclient.New(s.cfg.URL, s.cfg.APIKey, s.cfg.Header, s.cfg.HTTPClient, s.cfg.RetryTimeout)
		if err == nil {
			err = serverReader{conn, yield}.readAll(ctx, ids)
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(nil, fmt.Errorf("read from LangGraph's server: %w", err))
		}
	}
}

type serverReader struct {
	conn  *apiclient.Conn
	yield func(*record, error) bool
}

func (s serverReader) send(r *record) error {
	if !s.yield(r, nil) {
		return errEnough
	}
	return nil
}

func (s serverReader) readAll(ctx context.Context, ids []string) error {
	if ids != nil && len(ids) == 0 {
		return nil
	}
	for t, err := range s.conn.Threads(ctx, apiclient.ThreadQuery{IDs: ids}) {
		if err == nil {
			err = s.readThread(ctx, t)
		}
		if err != nil {
			return err
		}
	}
	if ids != nil {
		return nil
	}
	return s.readItems(ctx)
}

// readItems fails at its end if the pages overlap. The server sorts them by time alone, so
// items that share a time can change places, and for each that comes twice another is missing.
func (s serverReader) readItems(ctx context.Context) error {
	listed := 0
	distinct := map[string]bool{}
	for item, err := range s.conn.Items(ctx) {
		if err == nil {
			err = s.send(&record{Item: &item})
		}
		if err != nil {
			return err
		}
		listed++
		distinct[fmt.Sprintf("%q %q", item.Namespace, item.Key)] = true
	}
	if repeated := listed - len(distinct); repeated > 0 {
		return fmt.Errorf("it has listed %d Store items twice, so others may be missing; import again once no run writes to the Store, or use the exporter", repeated)
	}
	return nil
}

func (s serverReader) readThread(ctx context.Context, t apiclient.Thread) error {
	if err := s.send(&record{Thread: &t}); err != nil {
		return err
	}
	if t.Status == string(heddle.StatusBusy) {
		return s.send(&record{End: &threadEnd{Problem: "a run is under way in LangGraph; import it once that has ended"}})
	}
	savers := map[string]bool{}
	err := s.history(ctx, t.ID, "", 0, func(c *snapshot) error {
		c.addRuns(savers)
		return s.send(&record{Checkpoint: c})
	})
	end := new(threadEnd)
	if err == nil && t.Status != string(heddle.StatusIdle) {
		end.answered, err = s.answeredSince(ctx, t.ID, savers)
	}
	// One thread that the server cannot read must not keep back the others.
	if refusal, refused := errors.AsType[*apiclient.Refusal](err); refused {
		return s.send(&record{End: &threadEnd{Problem: refusal.Error()}})
	}
	if isFieldless(err) {
		return s.send(&record{End: &threadEnd{Problem: "its state has no fields, as with the functional API or a MessageGraph"}})
	}
	if err != nil {
		return err
	}
	return s.send(&record{End: end})
}

// isFieldless reports whether a history could not be read because its states are not objects.
func isFieldless(err error) bool {
	unfit, failed := errors.AsType[*json.UnmarshalTypeError](err)
	return failed && (strings.HasSuffix(unfit.Field, "values") || strings.HasSuffix(unfit.Field, "result"))
}

// addRuns adds the ids of the runs that saved a checkpoint and those of its subgraph calls.
func (c *snapshot) addRuns(ids map[string]bool) {
	ids[apiclient.Text(c.Metadata, "run_id")] = true
	for _, t := range c.Tasks {
		for _, inner := range t.Subgraph {
			inner.addRuns(ids)
		}
	}
}

// answeredSince reports whether a run has brought an answer after the last run that saved
// a checkpoint. The state shows no sign of that when the task has asked again.
func (s serverReader) answeredSince(ctx context.Context, thread string, savers map[string]bool) (bool, error) {
	for run, err := range s.conn.Runs(ctx, thread) {
		if err != nil || savers[run.ID] {
			return false, err
		}
		if gjson.GetBytes(run.Kwargs.Command, "resume").Type != gjson.Null {
			return true, nil
		}
	}
	return false, nil
}

// historyPage is small because each checkpoint has a whole state.
const historyPage = 25

// history gives the checkpoints of a namespace oldest first. The server lists them newest
// first, so a long history is walked once to find its pages, which are then read in reverse.
func (s serverReader) history(ctx context.Context, thread, namespace string, depth int, each func(*snapshot) error) error {
	q := apiclient.HistoryQuery{Namespace: namespace, Limit: historyPage}
	var newer []apiclient.HistoryQuery
	page, err := s.conn.History(ctx, thread, q)
	for err == nil && len(page) == historyPage {
		newer = append(newer, q)
		q.Before = page[len(page)-1].Checkpoint.ID
		page, err = s.conn.History(ctx, thread, q)
	}
	for err == nil {
		err = s.sendPage(ctx, thread, page, depth, each)
		if err != nil || len(newer) == 0 {
			break
		}
		q = newer[len(newer)-1]
		newer = newer[:len(newer)-1]
		page, err = s.conn.History(ctx, thread, q)
	}
	return err
}

func (s serverReader) sendPage(ctx context.Context, thread string, page []apiclient.State, depth int, each func(*snapshot) error) error {
	for _, state := range slices.Backward(page) {
		c := &snapshot{State: state}
		for _, planned := range state.Tasks {
			t := task{Task: planned}
			if planned.Checkpoint.Namespace != "" && depth < engine.MaxDepth {
				err := s.history(ctx, thread, planned.Checkpoint.Namespace, depth+1, func(inner *snapshot) error {
					t.Subgraph = append(t.Subgraph, inner)
					return nil
				})
				if err != nil {
					return err
				}
			}
			c.Tasks = append(c.Tasks, t)
		}
		if err := each(c); err != nil {
			return err
		}
	}
	return nil
}
