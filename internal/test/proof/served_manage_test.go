package proof

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
)

// This file has the moves of a served script that run no node.

func (c *comparison) cancel(m move) {
	ctx, id, run := c.Context(), c.thread.id, c.thread.running()
	switch c.chooseWay(m, run != nil, true) {
	case byHTTP:
		c.served.anyReplica(m).do("POST /threads/"+id+"/runs/"+run.id+"/cancel", nil)
	case byCommand:
		must(c.served.command(nil, "cancel", id))
	case byLibrary:
		must(0, c.served.library.Thread(id).Cancel(ctx))
	}
	must(0, c.reference.library.Thread(id).Cancel(ctx))
	if run != nil && c.reference.status(id) == heddle.StatusError {
		// Another task of the step had failed before the cancel came.
		run.status = runFailed
	}
	c.thread.cancelRunning()
}

// rollback undoes the last run. Over HTTP that must be an unfinished one.
func (c *comparison) rollback(m move) {
	id, run := c.thread.id, c.thread.running()
	by := c.chooseWay(m, run != nil, false)
	want := c.reference.rollBack(id)
	if by == byHTTP {
		c.served.anyReplica(m).do("POST /threads/"+id+"/runs/"+run.id+"/cancel?action=rollback", nil)
	} else {
		c.wantOutcome(c.served.rollBack(id), want)
	}
	switch {
	case want != nil && by == byHTTP:
		// A run whose start has been pruned cannot be undone, so the server stops it with an error.
		must(0, c.reference.library.Thread(id).Cancel(c.Context()))
		run.status = runFailed
	case want != nil:
	case c.reference.row(id).ID != "":
		c.thread.rollBack()
	case c.thread.last().served != nil:
		// The library deletes a thread with the run that made it, and a served run leaves it empty.
		must(0, c.reference.storage.Thread(id).Create(c.Context(), nil))
		c.thread.rollBack()
	default:
		c.thread.delete()
	}
}

func (c *comparison) prune(m move) {
	id := c.thread.id
	c.checkReplays(c.thread)
	pruning := graphRequest{action: action{move: m}, bare: true}
	must(0, pruning.throughLibrary(c.reference, id))
	switch c.chooseWay(m, m.keepLast() == 1, true) {
	case byHTTP:
		c.served.anyReplica(m).do("POST /threads/prune", object{"thread_ids": []string{id}, "strategy": "keep_latest"})
		// The server's own prune also removes the runs that ended before the checkpoint that stays.
		listed, _ := c.listRuns(id)
		c.thread.runs = slices.DeleteFunc(c.thread.runs, func(run *servedRun) bool { return run.ended() && !slices.Contains(listed, run.id) })
	case byCommand:
		must(c.served.command(nil, "prune", id, "--keep-last", fmt.Sprint(m.keepLast())))
	case byLibrary:
		must(0, pruning.throughLibrary(c.served.database, id))
	}
	c.thread.loseHistory()
}

// copy goes on with a copy of the thread, which has none of the server's runs.
func (c *comparison) copy(m move) {
	ctx, from, to := c.Context(), c.thread.id, uuid.NewString()
	by := c.chooseWay(m, true, true)
	switch by {
	case byHTTP:
		to = c.served.replica.do("POST /threads/"+from+"/copy", nil).Get("thread_id").Str
	case byCommand:
		must(c.served.command(nil, "fork", from, "--thread", to))
	case byLibrary:
		must(0, c.served.library.Thread(from).Copy(ctx, to))
	}
	must(0, c.reference.library.Thread(from).Copy(ctx, to))
	// A served run is not copied, so neither is its sleep. The route leaves out that of any run.
	losesSleep := c.thread.last().served != nil || by == byHTTP
	if losesSleep && c.reference.status(to) == heddle.StatusSleeping {
		must(0, c.reference.library.Thread(to).Cancel(ctx))
	}
	c.thread = &expectation{id: to, logged: unserved(c.thread.logged)}
}

func (c *comparison) delete(m move) {
	ctx, id := c.Context(), c.thread.id
	c.checkReplays(c.thread)
	switch c.chooseWay(m, true, true) {
	case byHTTP:
		c.served.anyReplica(m).do("DELETE /threads/"+id, nil)
	case byCommand:
		must(c.served.command(nil, "delete", id))
	case byLibrary:
		must(0, c.served.library.Thread(id).Delete(ctx))
	}
	must(0, c.reference.library.Thread(id).Delete(ctx))
	c.thread.delete()
}

func (c *comparison) export(m move) {
	m.verb = export
	id := c.thread.id
	saved := &archives{reference: c.reference.export(id), logged: unserved(c.thread.logged)}
	if c.chooseWay(m, false, true) == byCommand {
		saved.served = must(c.served.command(nil, "export", "-", id))
	} else {
		saved.served = c.served.export(id)
	}
	c.thread.archives = saved
}

// restore imports the thread's last export, or else a new one. The server's ended runs stay as they are.
func (c *comparison) restore(m move) {
	if c.thread.archives == nil {
		c.export(m)
	}
	c.checkReplays(c.thread)
	saved := c.thread.archives
	by := c.chooseWay(m, false, true)
	c.reference.restore(saved.reference)
	if by == byCommand {
		must(c.served.command(saved.served, "import", "-", "--replace"))
	} else {
		c.served.restore(saved.served)
	}
	c.thread.cancelRunning()
	c.thread.loseHistory()
	c.thread.logged = slices.Clone(saved.logged)
}
