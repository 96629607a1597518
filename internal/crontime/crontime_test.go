package crontime

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/robfig/cron/v3"
)

func nextFiring(t *testing.T, schedule, zone string, now time.Time) time.Time {
	t.Helper()
	next, err := Next(schedule, zone, now)
	if err != nil || next.IsZero() {
		t.Fatalf("%q in %s after %v: got %v, %v", schedule, zone, now, next, err)
	}
	return next
}

func instant(t *testing.T, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestScheduleAcrossClockChanges(t *testing.T) {
	// Each case's times are now, and then the firings that follow it.
	for _, c := range []struct{ name, zone, schedule, times string }{
		{"a skipped time fires at the jump", "America/Chicago", "15 2 * * *",
			"2024-03-09T12:00:00-06:00 2024-03-10T03:00:00-05:00 2024-03-11T02:15:00-05:00"},
		{"skipped times fire once together", "America/Chicago", "0,30 2,3 * * *",
			"2024-03-10T01:59:59.5-06:00 2024-03-10T03:00:00-05:00 2024-03-10T03:30:00-05:00"},
		{"a skipped time is found months ahead", "America/Chicago", "15 2 9 3 *",
			"2024-06-01T00:00:00-05:00 2025-03-09T03:00:00-05:00 2026-03-09T02:15:00-05:00"},
		{"a wildcard minute is not made up for", "America/Chicago", "*/30 2 * * *",
			"2024-03-09T12:00:00-06:00 2024-03-11T02:00:00-05:00"},
		{"a wildcard hour is not made up for", "America/Chicago", "15 */2 * * *",
			"2024-03-10T01:00:00-06:00 2024-03-10T04:15:00-05:00"},
		{"a repeated time fires once", "America/Chicago", "30 1 * * *",
			"2024-11-03T00:00:00-05:00 2024-11-03T01:30:00-05:00 2024-11-04T01:30:00-06:00"},
		{"a cron made in the repeated hour waits", "America/Chicago", "30 1 * * *",
			"2024-11-03T01:10:00-06:00 2024-11-04T01:30:00-06:00"},
		{"a range of all hours is not a wildcard", "America/Chicago", "0 0-23 * * *",
			"2024-11-03T00:30:00-05:00 2024-11-03T01:00:00-05:00 2024-11-03T02:00:00-06:00"},
		{"a question mark is a wildcard", "America/Chicago", "0 ? * * *",
			"2024-11-03T00:30:00-05:00 2024-11-03T01:00:00-05:00 2024-11-03T01:00:00-06:00"},
		{"@hourly follows the clock", "America/Chicago", "@hourly",
			"2024-11-03T00:30:00-05:00 2024-11-03T01:00:00-05:00 2024-11-03T01:00:00-06:00"},
		{"@every ignores a jump forward", "America/Chicago", "@every 90m",
			"2024-03-10T01:00:00-06:00 2024-03-10T03:30:00-05:00"},
		{"@every ignores a jump back", "America/Chicago", "@every 40m",
			"2024-11-03T01:30:00-05:00 2024-11-03T01:10:00-06:00 2024-11-03T01:50:00-06:00"},
		{"skipped seconds fire once", "America/Chicago", "*/30 15 2 * * *",
			"2024-03-10T01:00:00-06:00 2024-03-10T03:00:00-05:00 2024-03-11T02:15:00-05:00 2024-03-11T02:15:30-05:00"},
		{"repeated seconds fire once", "America/Chicago", "0,59 59 1 * * *",
			"2024-11-03T01:00:00-05:00 2024-11-03T01:59:00-05:00 2024-11-03T01:59:59-05:00 2024-11-04T01:59:00-06:00"},
		{"each second follows the clock", "America/Chicago", "* * * * * *",
			"2024-11-03T01:59:58-05:00 2024-11-03T01:59:59-05:00 2024-11-03T01:00:00-06:00 2024-11-03T01:00:01-06:00"},
		{"half an hour is skipped", "Australia/Lord_Howe", "15,45 2 * * *",
			"2024-10-05T12:00:00+10:30 2024-10-06T02:30:00+11:00 2024-10-06T02:45:00+11:00"},
		{"half an hour is repeated", "Australia/Lord_Howe", "45 1,2 * * *",
			"2024-04-07T00:00:00+11:00 2024-04-07T01:45:00+11:00 2024-04-07T02:45:00+10:30"},
		{"midnight is skipped", "America/Havana", "@daily",
			"2024-03-09T12:00:00-05:00 2024-03-10T01:00:00-04:00 2024-03-11T00:00:00-04:00"},
		{"midnight is repeated", "America/Havana", "@daily",
			"2024-11-02T12:00:00-04:00 2024-11-03T00:00:00-04:00 2024-11-04T00:00:00-05:00"},
		{"the start of a week is skipped", "America/Santiago", "@weekly",
			"2024-09-02T00:00:00-04:00 2024-09-08T01:00:00-03:00 2024-09-15T00:00:00-03:00"},
		{"the end of a day is repeated", "America/Santiago", "30 23 * * sat",
			"2024-04-06T12:00:00-03:00 2024-04-06T23:30:00-03:00 2024-04-13T23:30:00-04:00"},
		{"the start of a month is skipped", "America/Asuncion", "@monthly",
			"2023-09-15T00:00:00-04:00 2023-10-01T01:00:00-03:00 2023-11-01T00:00:00-03:00"},
		{"a skipped day is not made up for", "Pacific/Apia", "0 9 * * *",
			"2011-12-29T08:00:00-10:00 2011-12-29T09:00:00-10:00 2011-12-31T09:00:00+14:00"},
		{"a skipped date waits a year", "Pacific/Apia", "0 9 30 12 *",
			"2011-12-01T00:00:00-10:00 2012-12-30T09:00:00+14:00"},
		{"the last day of a leap year", "America/Chicago", "0 12 * * *",
			"2040-12-30T00:00:00-06:00 2040-12-30T12:00:00-06:00 2040-12-31T12:00:00-06:00 2041-01-01T12:00:00-06:00"},
		{"a leap day", "America/Chicago", "0 0 29 2 *",
			"2040-03-01T00:00:00-06:00 2044-02-29T00:00:00-06:00"},
	} {
		t.Run(c.name, func(t *testing.T) {
			times := strings.Fields(c.times)
			for i, want := range times[1:] {
				got := nextFiring(t, c.schedule, c.zone, instant(t, times[i]))
				if !got.Equal(instant(t, want)) {
					t.Errorf("after %s: got %v, want %s", times[i], got, want)
				}
			}
		})
	}
}

// simulateVixie wakes at each minute between two times as Vixie cron does, and
// returns those at which it would start a job of five fields.
func simulateVixie(t *testing.T, schedule string, from, to time.Time) []time.Time {
	parsed, err := cron.ParseStandard(schedule)
	if err != nil {
		t.Fatal(err)
	}
	fields := strings.Fields(schedule)
	wildcard := fields[0][0] == '*' || fields[1][0] == '*'
	// Readings of the clock are counted in minutes.
	read := func(at time.Time) int64 {
		_, offset := at.Zone()
		return (at.Unix() + int64(offset)) / 60
	}
	matches := func(reading int64) bool {
		at := time.Unix(reading*60, 0).UTC()
		// Next is slow when it must look far, so the minute and the hour are tried first.
		spec := parsed.(*cron.SpecSchedule)
		return spec.Minute&(1<<at.Minute()) != 0 && spec.Hour&(1<<at.Hour()) != 0 && parsed.Next(at.Add(-time.Second)).Equal(at)
	}
	var firings []time.Time
	handled := read(from)
	for at := from.Add(time.Minute); at.Before(to); at = at.Add(time.Minute) {
		reading := read(at)
		if ahead := reading - handled; ahead > 180 || ahead < -180 {
			handled = reading - 1
		}
		due := wildcard && matches(reading)
		for handled < reading {
			handled++
			due = due || !wildcard && matches(handled)
		}
		if due {
			firings = append(firings, at)
		}
	}
	return firings
}

func TestScheduleAgreesWithVixiesLoop(t *testing.T) {
	schedules := []string{
		"* * * * *", "*/20 * * * *", "0 * * * *", "15 */2 * * *", "*/15 0-3 * * *", "* 2,23 * * *",
		"0 0 * * *", "30 0 * * *", "45 1 * * *", "0 2 * * *", "15 2 * * *", "0 3 * * *", "30 4 * * *", "59 23 * * *",
		"0-59 0-23 * * *", "10,40 0-5 * * *", "0 0,2 * * 0", "30 2,23 * * 5,6", "0 0 1,30 * 1",
	}
	for _, c := range []struct {
		zone string
		year int
	}{
		{"America/Chicago", 2024}, {"America/Chicago", 2040}, {"Europe/Dublin", 2024}, {"Pacific/Chatham", 2024},
		{"Australia/Lord_Howe", 2024},                                                    // by half an hour
		{"America/Havana", 2024}, {"America/Santiago", 2024}, {"America/Asuncion", 2023}, // at midnight
		{"America/St_Johns", 2006},  // back into the day before
		{"Antarctica/Troll", 2024},  // by two hours
		{"Antarctica/Casey", 2018},  // by three hours
		{"Pacific/Apia", 2011},      // forward by a day
		{"Pacific/Kwajalein", 1969}, // back by 23 hours
	} {
		t.Run(c.zone, func(t *testing.T) {
			changes := clockChanges(t, c.zone, c.year)
			if len(changes) == 0 {
				t.Fatalf("the clocks did not change in %d", c.year)
			}
			for _, change := range changes {
				for _, schedule := range schedules {
					compareWithVixie(t, schedule, change)
				}
			}
		})
	}
}

// clockChanges returns the start of each day of a year in which a zone's offset changes.
func clockChanges(t *testing.T, name string, year int) []time.Time {
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	var days []time.Time
	for day := time.Date(year, 1, 1, 0, 0, 0, 0, zone); day.Year() == year; day = day.Add(24 * time.Hour) {
		_, before := day.Zone()
		_, after := day.Add(24 * time.Hour).Zone()
		if before != after {
			days = append(days, day)
		}
	}
	return days
}

// compareWithVixie asks for the next time at the firings around a day, and at times in between.
func compareWithVixie(t *testing.T, schedule string, day time.Time) {
	from, to := day.Add(-6*time.Hour), day.Add(50*time.Hour)
	firings := simulateVixie(t, schedule, from, to)
	// Of a schedule that fires every minute, a sample is enough.
	var nows []time.Time
	for i := 0; i < len(firings); i += 1 + len(firings)/150 {
		nows = append(nows, firings[i])
	}
	for now := from; now.Before(to); now = now.Add(25*time.Minute + time.Second) {
		nows = append(nows, now)
	}
	for _, now := range nows {
		got := nextFiring(t, schedule, day.Location().String(), now).In(day.Location())
		i, isFiring := slices.BinarySearchFunc(firings, now, time.Time.Compare)
		if isFiring {
			i++
		}
		if i < len(firings) && !got.Equal(firings[i]) {
			t.Fatalf("%q after %v: got %v, want %v", schedule, now, got, firings[i])
		}
		if i == len(firings) && got.Before(to) {
			t.Fatalf("%q after %v: got %v, want nothing before %v", schedule, now, got, to)
		}
	}
}

func TestScheduleWeekdays(t *testing.T) {
	const all = "Mon Tue Wed Thu Fri Sat Sun"
	for field, want := range map[string]string{
		"7": "Sun", "07": "Sun", "7-7": "Sun", "7/2": "Sun", "0,7": "Sun", "7,3": "Wed Sun",
		"5-7": "Fri Sat Sun", "FRI-7": "Fri Sat Sun", "1,6-7": "Mon Sat Sun", "0-7": all, "1-7": all, "sun-7": all,
		"1-7/2": "Mon Wed Fri Sun", "2-7/2": "Tue Thu Sat", "mon-7/3": "Mon Thu Sun", "1-7/10": "Mon",
		// These name no day 7.
		"*": all, "?": all, "*/2": "Tue Thu Sat Sun", "*/7": "Sun", "1/2": "Mon Wed Fri", "1-6/7": "Mon", "sun-sun": "Sun",
	} {
		for _, schedule := range []string{"0 6 * * " + field, " 30 0 6 * *\t" + field} {
			monday := instant(t, "2024-01-01T00:00:00Z")
			var days []string
			at := nextFiring(t, schedule, "UTC", monday)
			for at.Before(monday.AddDate(0, 0, 7)) {
				days = append(days, at.Format("Mon"))
				at = nextFiring(t, schedule, "UTC", at)
			}
			if got := strings.Join(days, " "); got != want {
				t.Errorf("%q: got %s, want %s", schedule, got, want)
			}
		}
	}
}

func TestScheduleRefusals(t *testing.T) {
	for _, c := range []struct{ schedule, zone, saying string }{
		{"", "UTC", "not a cron expression"},
		{"0 6 * *", "UTC", "not a cron expression"},
		{"0 0 6 * * 7 2030", "UTC", "not a cron expression"},
		{"0 6 * * 8", "UTC", "Sunday is 0 or 7"},
		{"0 6 * * 5-8", "UTC", "Sunday is 0 or 7"},
		{"0 6 * * 7-1", "UTC", "Sunday is 0 or 7"},
		{"0 6 * * fri-sun", "UTC", "Sunday is 0 or 7"},
		{"0 6 * * 1-7/0", "UTC", "not a cron expression"},
		{", * * * * *", "UTC", "only commas"},
		{"0 0 30 2 *", "America/Chicago", "no time"},
		{"TZ=UTC 0 6 * * *", "UTC", "as timezone"},
		{"@daily", "Mars/Base", "unknown"},
		{"@daily", "Local", "unknown"},
	} {
		_, err := Next(c.schedule, c.zone, instant(t, "2024-01-01T00:00:00Z"))
		if err == nil || !strings.Contains(err.Error(), c.saying) {
			t.Errorf("%q in %s: got %v, want a refusal saying %q", c.schedule, c.zone, err, c.saying)
		}
	}
}

func BenchmarkSchedule(b *testing.B) {
	now := time.Now()
	for _, schedule := range []string{"* * * * *", "0 9 * * 1-7", "@yearly"} {
		b.Run(schedule, func(b *testing.B) {
			for b.Loop() {
				_, err := Next(schedule, "America/Chicago", now)
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
