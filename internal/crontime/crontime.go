// Package crontime finds the times of a cron expression, which follow Vixie cron when a zone's clocks change.
package crontime

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a container often has no zones of its own

	"github.com/robfig/cron/v3"
)

// Next returns a schedule's first time after now, in UTC. It is zero if the zone's clocks skip them all.
// An error says what is wrong with the schedule or the zone.
func Next(schedule, zoneName string, now time.Time) (time.Time, error) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil || zoneName == "Local" {
		return time.Time{}, fmt.Errorf("timezone %.80q is unknown; give a name such as Europe/Paris", zoneName)
	}
	if strings.Contains(schedule, "TZ=") {
		return time.Time{}, errors.New("give the schedule's zone as timezone")
	}
	times, err := parseCronTimes(schedule)
	if err != nil {
		return time.Time{}, fmt.Errorf(`schedule %.80q is not a cron expression such as "0 9 * * 1-5" (Sunday is 0 or 7): %.200w`, schedule, err)
	}
	next := times.next(now.In(zone))
	if next.IsZero() && times.parsed.Next(now.UTC()).IsZero() {
		return time.Time{}, fmt.Errorf("schedule %q names no time in the next five years", schedule)
	}
	return next.UTC(), nil
}

// cronTimes is a parsed schedule, with what Vixie cron reads from its text.
type cronTimes struct {
	parsed cron.Schedule
	// fixed says that neither the minute nor the hour starts with a wildcard.
	fixed bool
}

func parseCronTimes(text string) (cronTimes, error) {
	times := cronTimes{fixed: text != "@hourly"}
	fields := strings.Fields(text)
	if len(fields) >= 5 {
		// The parser takes an empty list of seconds, and would then try each second of five years.
		if strings.Trim(fields[0], ",") == "" {
			return times, errors.New("its first field has only commas")
		}
		last := fields[len(fields)-5:] // without the seconds
		minute := last[0]
		hour := last[1]
		weekday := last[4]
		times.fixed = !isWildcard(minute) && !isWildcard(hour)
		last[4] = sundayAsZero(weekday)
		text = strings.Join(fields, " ")
	}
	parser := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor)
	var err error
	times.parsed, err = parser.Parse(text)
	return times, err
}

func isWildcard(field string) bool { return field[0] == '*' || field[0] == '?' }

var (
	weekdayNumbers = strings.NewReplacer("sun", "0", "mon", "1", "tue", "2", "wed", "3", "thu", "4", "fri", "5", "sat", "6")
	// upToSeven matches 7 or a range that ends in it, and captures the range's start and step.
	upToSeven = regexp.MustCompile(`^(?:0?([0-7])-)?0?7(?:/0?([1-9][0-9]?))?$`)
)

// sundayAsZero spells out the items of a list of weekdays that reach 7, since the parser stops at 6.
func sundayAsZero(field string) string {
	var items []string
	for item := range strings.SplitSeq(field, ",") {
		match := upToSeven.FindStringSubmatch(weekdayNumbers.Replace(strings.ToLower(item)))
		if match == nil {
			items = append(items, item)
			continue
		}
		// The pattern lets only digits through.
		first, _ := strconv.Atoi(cmp.Or(match[1], "7"))
		step, _ := strconv.Atoi(cmp.Or(match[2], "1"))
		for day := first; day <= 7; day += step {
			items = append(items, strconv.Itoa(day%7))
		}
	}
	return strings.Join(items, ",")
}

// Vixie cron takes a greater change for a correction of the clock, and makes up for nothing.
// A change of exactly this size counts as daylight saving only when it goes back.
const largestClockChange = 3 * time.Hour

// next returns the first time after now in now's zone, or zero if there is none. The
// parser's search goes wrong where clocks change, so it is given one offset at a time.
func (t cronTimes) next(now time.Time) time.Time {
	if every, ok := t.parsed.(cron.ConstantDelaySchedule); ok {
		return every.Next(now)
	}
	limit := now.AddDate(40, 0, 0)        // the longest wait for 29 February to fall on a given weekday
	start := now.Add(-largestClockChange) // now may be in an hour that is being repeated
	after := now
	for start.Before(limit) {
		_, offset := start.Zone()
		end := endOfOffset(start)
		found := t.parsed.Next(after.In(time.FixedZone("", offset)))
		switch {
		case found.IsZero():
			return found
		case found.Before(start): // the clocks skipped it
			return start
		case end.IsZero() || found.Before(end):
			return found
		}
		_, newOffset := end.Zone()
		change := time.Duration(newOffset-offset) * time.Second
		after = end.Add(-time.Second)
		if t.fixed && -largestClockChange <= change && change < largestClockChange {
			// Go on from what the clock last showed, so that no time is left out or seen twice.
			after = after.Add(-change)
		}
		if !end.After(now) && after.Before(now) {
			after = now
		}
		start = end
	}
	return time.Time{}
}

// endOfOffset returns a time after t until which t's offset holds, or zero if it holds for ever.
func endOfOffset(t time.Time) time.Time {
	_, end := t.ZoneBounds()
	if !end.IsZero() && !end.After(t) { // ZoneBounds can end a leap year a day early
		return end.Add(24 * time.Hour)
	}
	return end
}
