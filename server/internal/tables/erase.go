package tables

import (
	"context"
	"database/sql"
)

// MadeBy returns the ids of an owner's crons and assistants, or with a subject of those that they have made.
func (q Queries) MadeBy(ctx context.Context, owner, subject string) (crons, assistants []string, _ error) {
	var ofCrons, ofAssistants filter
	ofCrons.given("owner = ?", owner)
	ofAssistants.add("a.shared = 0")
	ofAssistants.given("a.owner = ?", owner)
	// A row's subject is sealed, and its owner is not. So an owner's row goes even if it cannot be opened.
	err := q.each(ctx, selectCrons+ofCrons.where(), ofCrons.args, func(rows *sql.Rows) error {
		c, err := q.scanCron(rows)
		if c != nil && (subject == "" || err == nil && c.Subject == subject) {
			crons = append(crons, c.ID)
			return nil
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	err = q.each(ctx, selectAssistants+ofAssistants.where(), ofAssistants.args, func(rows *sql.Rows) error {
		a, err := q.scanVersion(rows)
		if a != nil && (subject == "" || err == nil && a.Subject == subject) {
			assistants = append(assistants, a.ID)
			return nil
		}
		return err
	})
	return crons, assistants, err
}

// DeleteAll removes some crons, and some assistants with their versions and crons.
func (tx *Tx) DeleteAll(ctx context.Context, crons, assistants []string) error {
	for _, id := range crons {
		if err := tx.DeleteCron(ctx, id); err != nil {
			return err
		}
	}
	for _, id := range assistants {
		if err := tx.DeleteAssistant(ctx, id); err != nil {
			return err
		}
	}
	return nil
}
