package backendtest_test

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

var servers = backendtest.Shared()[1:]

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

func wantCount(t *testing.T, db checkpoint.Saver, q checkpoint.Query, want int) {
	t.Helper()
	if n, err := db.Count(t.Context(), q); n != want || err != nil {
		t.Errorf("Count(%+v) = %d, %v; want %d", q, n, err, want)
	}
}

func TestHandlesStartAtOnceAndShareThreads(t *testing.T) {
	backendtest.Each(t, backendtest.Shared(), func(t *testing.T, b backendtest.Backend) {
		const handles = 6
		url, neighbour := b.URL(t), b.Open(t)
		var wg sync.WaitGroup
		for i := range handles {
			wg.Go(func() {
				db, err := backendtest.OpenURL(t.Context(), url)
				if err == nil {
					err = errors.Join(db.Commit(t.Context(), step(fmt.Sprint(i), 1)), db.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		wantCount(t, backendtest.Connect(t, url), checkpoint.Query{}, handles)
		wantCount(t, neighbour, checkpoint.Query{}, 0)
	})
}

func TestCheckOnly(t *testing.T) {
	backendtest.Each(t, servers, func(t *testing.T, b backendtest.Backend) {
		url := b.URL(t)
		for range 2 {
			_, err := backendtest.OpenURL(t.Context(), url+"&check_only=true")
			wantError(t, err, "heddle migrate")
		}
		backendtest.Connect(t, url)
		must(t, backendtest.Connect(t, url+"&check_only=true").Commit(t.Context(), step("a", 1)))
	})
}

func TestUseAfterClose(t *testing.T) {
	backendtest.Each(t, backendtest.Shared(), func(t *testing.T, b backendtest.Backend) {
		db := b.Open(t)
		must(t, db.Close())
		wantError(t, db.Commit(t.Context(), step("a", 1)), "closed")
		_, err := db.Get(t.Context(), "a")
		wantError(t, err, "closed")
	})
}

func TestErrorsHidePasswords(t *testing.T) {
	backendtest.Each(t, servers, func(t *testing.T, b backendtest.Backend) {
		u, err := url.Parse(b.Server(t))
		must(t, err)
		start := u.Scheme + "://" + u.User.Username()
		urls := []string{
			start + ":hunter2@" + u.Host + "x" + u.Path,
			start + ":hunter2@" + u.Host + u.Path + "?connect_timeout=x&timeout=x",
			start + "@" + u.Host + u.Path + "?password=hunter2",
			start + "@" + u.Host + u.Path + "?password=x&hunter2",
		}
		for _, odd := range []string{"", "/", "?", "#", "%", "%zz", "@", " ", "\n", ":", "@x/", "?a=", "'"} {
			urls = append(urls, start+":hunter2"+odd+"hunter2@"+u.Host+u.Path)
		}
		for _, url := range urls {
			if _, err := backendtest.OpenURL(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("Open(%q): %v", url, err)
			}
		}
	})
}

func TestInputBeyondTheLimits(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		ctx, db := t.Context(), b.Open(t)
		longest := strings.Repeat("x", checkpoint.MaxIDBytes)
		first := step(longest, 1)
		first.Status = &checkpoint.Status{Owner: longest}
		must(t, db.Commit(ctx, first))

		for _, bad := range []string{longest + "x", "a\x00b", "\xff"} {
			for _, c := range []checkpoint.Commit{
				{Thread: bad},
				{Thread: "a", Status: &checkpoint.Status{Graph: bad}},
				{Thread: "a", Status: &checkpoint.Status{Owner: bad}},
				{Thread: "a", Labels: map[string]string{bad: "1"}},
			} {
				c.Next[0] = 1
				wantError(t, db.Commit(ctx, c), "at most 255 bytes")
			}
			if _, err := db.Get(ctx, bad); !errors.Is(err, checkpoint.ErrNotFound) {
				t.Errorf("Get(%q): %v", bad, err)
			}
			if err := db.Label(ctx, bad, nil); !errors.Is(err, checkpoint.ErrNotFound) {
				t.Errorf("Label(%q): %v", bad, err)
			}
			if records, err := db.Read(ctx, bad, checkpoint.Span{To: checkpoint.Key{1}}, false, 0); len(records) > 0 || err != nil {
				t.Errorf("Read(%q) = %v, %v", bad, records, err)
			}
			if lost, err := db.Renew(ctx, longest, []string{longest, bad}, time.Hour); len(lost) != 1 || lost[0] != bad || err != nil {
				t.Errorf("Renew(%q) = %q, %v", bad, lost, err)
			}
			for _, q := range []checkpoint.Query{{IDs: []string{bad}}, {Prefix: bad}, {Graph: bad}, {Labels: map[string]string{"k": bad}}} {
				wantCount(t, db, q, 0)
			}
		}

		big := step("a", 1)
		big.Put[0].Data = make([]byte, checkpoint.MaxRecordBytes+1)
		wantError(t, db.Commit(ctx, big), "at most 1048576 bytes")
		wantError(t, db.Commit(ctx, step("a", 1<<48)), "below 2^48")
		wantError(t, db.Label(ctx, longest, map[string]string{"k": strings.Repeat("1", checkpoint.MaxLabelBytes+1)}), "at most 65536 bytes")
		_, err := db.List(ctx, checkpoint.Query{Order: 9})
		wantError(t, err, "unknown order")
		_, err = db.List(ctx, checkpoint.Query{Offset: -1})
		wantError(t, err, "negative")
		wantCount(t, db, checkpoint.Query{}, 1)
	})
}
