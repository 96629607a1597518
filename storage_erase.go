package heddle

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/store"
)

// EraseOptions say whose data [Storage.Erase] removes. One of Owner and Subject is needed.
type EraseOptions struct {
	// Owner and Subject are those that a server has put in the threads' metadata.
	// A Subject without an Owner is erased from all owners. A thread that names no subject is its owner's own.
	Owner, Subject string
	// DryRun only counts.
	DryRun bool

	_ [0]func() // not comparable, so that it can gain any field
}

// EraseResult counts what was erased.
type EraseResult struct {
	Threads int `json:"threads"`
	Items   int `json:"items"`
	Cached  int `json:"cached"`
	// Crons and Assistants are counted by a server's Erase.
	Crons      int `json:"crons"`
	Assistants int `json:"assistants"`
}

// Erase removes an owner's or a subject's threads, with their children, blobs and mail, and on
// a server's database their runs and events. Runs that are on them stop. It is safe to run again.
//
// It also removes an owner's Store items or, for a subject, those whose namespace has the subject
// as a label. In both cases all the owner's cached results go, since any may hold the subject's data.
// A subject stays named in the history of others' threads, as one who has answered a question there.
func (s *Storage) Erase(ctx context.Context, opts EraseOptions) (result EraseResult, err error) {
	whose := map[string]any{}
	for key, name := range map[string]string{engine.OwnerKey: opts.Owner, engine.SubjectKey: opts.Subject} {
		if name == "" {
			continue
		}
		if err := engine.CheckID("owner or subject", name, checkpoint.MaxIDBytes); err != nil {
			return result, invalid("%w", err)
		}
		whose[key] = name
	}
	if len(whose) == 0 || opts.Owner == store.Reserved {
		return result, invalid("name an owner, a subject, or both")
	}
	result.Threads, err = s.eraseThreads(ctx, s.threadsOf(ctx, whose, opts), opts, 0)
	if err != nil || s.runtime.Store == nil {
		return result, err
	}
	result.Items, err = s.eraseItems(ctx, opts)
	if err != nil {
		return result, err
	}
	result.Cached, err = s.runtime.Vault().ForgetCached(ctx, opts.Owner, opts.DryRun)
	return result, err
}

// threadsOf lists the threads to erase, but for the children that their parents lead to.
func (s *Storage) threadsOf(ctx context.Context, whose map[string]any, opts EraseOptions) iter.Seq2[ThreadInfo, error] {
	return func(yield func(ThreadInfo, error) bool) {
		for info, err := range s.Threads(ctx, ThreadQuery{Metadata: whose}) {
			if !yield(info, err) {
				return
			}
		}
		for _, query := range unnamedThreads(opts) {
			for info, err := range s.Threads(ctx, ThreadQuery{Metadata: query}) {
				if err == nil && !isUnnamedThread(query, info) {
					continue
				}
				hasParent, badParent := s.hasParent(ctx, info)
				if hasParent {
					continue // it goes when its parent does
				}
				if !yield(info, cmp.Or(err, badParent)) {
					return
				}
			}
		}
	}
}

// unnamedThreads returns the metadata that finds a subject's threads on which a server writes no subject:
// their children, and those that they have as an owner of the same name.
func unnamedThreads(opts EraseOptions) []map[string]any {
	if opts.Subject == "" {
		return nil
	}
	children := map[string]any{engine.ParentSubjectKey: opts.Subject}
	if opts.Owner != "" {
		children[engine.OwnerKey] = opts.Owner
	}
	if opts.Owner != "" && opts.Owner != opts.Subject {
		return []map[string]any{children}
	}
	return []map[string]any{children, {engine.OwnerKey: opts.Subject}}
}

// isUnnamedThread reports whether a thread that one of the queries of unnamedThreads has found
// is the subject's. Those queries also find threads that are other people's.
func isUnnamedThread(query map[string]any, found ThreadInfo) bool {
	if found.Metadata[engine.SubjectKey] != nil {
		// It names someone else, or else it has been listed already.
		return false
	}
	if query[engine.ParentSubjectKey] != nil {
		return true
	}
	// It was found by its owner's name. A child among those is for the subject of its parent.
	return found.Metadata[engine.ParentSubjectKey] == nil
}

func (s *Storage) hasParent(ctx context.Context, info ThreadInfo) (bool, error) {
	parent := gjson.ParseBytes(info.Metadata[engine.ParentThreadKey]).Str
	if parent == "" {
		return false, nil
	}
	_, err := s.runtime.Row(ctx, parent)
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrInvalid) {
		return false, nil
	}
	return err == nil, err
}

// eraseThreads removes some threads, each after its children, so that another try still finds those.
func (s *Storage) eraseThreads(ctx context.Context, threads iter.Seq2[ThreadInfo, error], opts EraseOptions, depth int) (erased int, _ error) {
	for info, err := range threads {
		if err != nil {
			return erased, err
		}
		children, err := s.eraseChildren(ctx, info, opts, depth)
		erased += children
		if err == nil && !opts.DryRun {
			err = s.runtime.Delete(ctx, info.ID)
		}
		if errors.Is(err, ErrNotFound) {
			continue
		}
		if err != nil {
			return erased, err
		}
		erased++
	}
	return erased, nil
}

// eraseChildren is for a subject's thread. An owner's children are the owner's threads too.
func (s *Storage) eraseChildren(ctx context.Context, parent ThreadInfo, opts EraseOptions, depth int) (int, error) {
	// Clients can write the metadata that names a parent, and so could make a circle.
	const deepest = 100
	if opts.Subject == "" || depth == deepest {
		return 0, nil
	}
	if !opts.DryRun { // or else its run could start more
		if err := s.runtime.Cancel(ctx, parent.ID); err != nil && !errors.Is(err, ErrDamaged) {
			return 0, err
		}
	}
	children := map[string]any{engine.ParentThreadKey: parent.ID}
	if owner := parent.Metadata[engine.OwnerKey]; owner != nil {
		children[engine.OwnerKey] = owner
	}
	return s.eraseThreads(ctx, s.Threads(ctx, ThreadQuery{Metadata: children}), opts, depth+1)
}

func (s *Storage) eraseItems(ctx context.Context, opts EraseOptions) (erased int, _ error) {
	items := s.runtime.Store
	if opts.Owner != "" {
		items = items.Sub(opts.Owner)
	}
	for item, err := range items.All(ctx, nil) {
		wholeOwner := opts.Subject == ""
		if err != nil && wholeOwner && errors.Is(err, store.ErrDamaged) { // it goes with the rest below
			erased++
			continue
		}
		if err != nil {
			return erased, err
		}
		if !wholeOwner && !slices.Contains(item.Namespace, opts.Subject) {
			continue
		}
		erased++
		if opts.DryRun || wholeOwner {
			continue
		}
		if err := items.Delete(ctx, item.Namespace, item.Key); err != nil {
			return erased, err
		}
	}
	if opts.DryRun || opts.Subject != "" {
		return erased, nil
	}
	return erased, s.runtime.Store.DeleteAll(ctx, []string{opts.Owner})
}
