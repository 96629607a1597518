package heddle

import (
	"context"
	"errors"
	"iter"

	"github.com/heddle/heddle/internal/engine"
)

// Verdict is what [Storage.Verify] found in one thread.
type Verdict struct {
	Thread  string `json:"thread"`
	Records int    `json:"records"`
	// Damage names each record or blob that is damaged or missing, and is empty for a sound thread.
	Damage []string `json:"damage,omitempty"`
	// LastGood is the newest top-level checkpoint that needs no damaged record, if
	// there is one. Fork from it with [Thread.At].
	LastGood string `json:"last_good,omitempty"`
}

// Verify opens every record and blob of the threads that q selects, follows every
// reference, and yields a verdict on each thread. It changes nothing.
//
// Damage is no error. An error with a Thread in its verdict means that this one
// could not be checked, as when its key is missing, and the walk can go on.
func (s *Storage) Verify(ctx context.Context, q ThreadQuery) iter.Seq2[Verdict, error] {
	return func(yield func(Verdict, error) bool) {
		for thread, err := range s.ids(ctx, q) {
			verdict := Verdict{Thread: thread}
			if err == nil {
				verdict, err = s.verify(ctx, thread)
				if errors.Is(err, ErrNotFound) {
					continue // deleted meanwhile
				}
			}
			if !yield(verdict, err) || err != nil && ctx.Err() != nil {
				return
			}
		}
	}
}

func (s *Storage) verify(ctx context.Context, thread string) (Verdict, error) {
	found, err := s.runtime.Verify(ctx, thread)
	if err != nil {
		return Verdict{Thread: thread}, err
	}
	verdict := Verdict{Thread: thread, Records: found.Records, LastGood: found.LastGood.String()}
	for _, damage := range found.Damage {
		verdict.Damage = append(verdict.Damage, damage.Error())
	}
	return verdict, nil
}

// RekeyResult counts what [Storage.Rekey] resealed.
type RekeyResult struct {
	Threads int `json:"threads"`
	// Items counts the Store's, if that has a cipher of its own.
	Items int `json:"items"`
}

// Rekey seals every thread and blob anew with the first key of [Config].Cipher,
// and the Store with its own if it has one. It forgets the results of [Cached].
// With [Config].AllowPlain it encrypts what was in clear.
//
// Give every process the new key first. Rekey may then run beside them, and be
// repeated. Once it has returned nil, nothing stored needs an older key; a thread
// that was busy each time it came by is reported as [ErrBusy].
func (s *Storage) Rekey(ctx context.Context) (result RekeyResult, err error) {
	rt := s.runtime
	storeEncrypted := rt.Vault().StoreEncrypted()
	if rt.Cipher == nil && !storeEncrypted {
		return result, invalid("there is no key to seal with; set Config.Cipher")
	}
	var skips engine.Skips
	if rt.Cipher != nil {
		result.Threads, err = s.rekeyThreads(ctx, &skips)
	}
	if err == nil && rt.Cipher != nil && rt.Store != nil {
		err = rt.Vault().Rekey(ctx, skips.Add)
	}
	if err == nil && storeEncrypted {
		result.Items, err = rt.Store.Rekey(ctx)
	}
	return result, skips.With(err)
}

// rekeyThreads comes back to the busy threads at the end.
func (s *Storage) rekeyThreads(ctx context.Context, skips *engine.Skips) (n int, _ error) {
	rekey := func(thread string) error {
		err := s.runtime.Rekey(ctx, thread)
		if err == nil {
			n++
		}
		return err
	}
	var busy []string
	err := s.each(ctx, ThreadQuery{}, skips, func(thread string) error {
		err := rekey(thread)
		if errors.Is(err, ErrBusy) {
			busy = append(busy, thread)
			err = nil
		}
		return err
	})
	for i := 0; i < len(busy) && err == nil; i++ {
		if failure := rekey(busy[i]); !errors.Is(failure, ErrNotFound) {
			err = skips.Add(failure)
		}
	}
	return n, err
}
