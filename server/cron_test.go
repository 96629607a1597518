package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// nextJumpForward returns when a zone next starts daylight saving time.
func nextJumpForward(zone *time.Location) time.Time {
	at := time.Now().In(zone)
	for at.IsDST() {
		at = at.Add(time.Hour)
	}
	for !at.IsDST() {
		at = at.Add(time.Hour)
	}
	jump, _ := at.ZoneBounds()
	return jump
}

func TestCronInTheSkippedHourFiresAtTheJump(t *testing.T) {
	t.Parallel()
	zone, err := time.LoadLocation("America/Chicago")
	must(t, err)
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	jump := nextJumpForward(zone)
	schedule := fmt.Sprintf("15 2 %d %d *", jump.Day(), jump.Month())
	cron := r.do("POST /runs/crons", runOf("steps", object{}, "schedule", schedule, "timezone", zone.String()))
	want := jump
	// Just after a jump, the date of next year's can still be ahead in this year.
	thisYear := time.Date(jump.Year()-1, jump.Month(), jump.Day(), 2, 15, 0, 0, zone)
	if thisYear.After(time.Now()) {
		want = thisYear
	}
	equal(t, "the next time of "+schedule, cron.Get("next_run_date").Time().UTC(), want.UTC())
}

func TestCronTakesSevenForSunday(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	for _, schedule := range []string{"0 6 * * 7", "0 6 * * 6-7"} {
		cron := r.do("POST /runs/crons", runOf("steps", object{}, "schedule", schedule))
		equal(t, "the schedule", cron.Get("schedule").Str, schedule)
		day := cron.Get("next_run_date").Time().Weekday()
		if day != time.Sunday && (day != time.Saturday || schedule != "0 6 * * 6-7") {
			t.Errorf("%s is next due on a %v", schedule, day)
		}
	}
}
