package servecmd

import (
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/observe"
	"github.com/heddle/heddle/server/servecmd/internal/otelenv"
	"github.com/heddle/heddle/telemetry"
)

func TestAProgramWithItsOwnTelemetryIsNotMeasuredTwice(t *testing.T) {
	sdk := &otelenv.SDK{Observer: telemetry.New(telemetry.Config{})}
	traces := telemetry.New(telemetry.Config{})
	logs := heddle.NewObserver(observe.Hooks{})
	for name, c := range map[string]struct {
		own       heddle.Observer
		leftAlone bool
	}{
		"none":      {heddle.Observer{}, false},
		"hooks":     {logs, false},
		"telemetry": {traces, true},
		"both":      {heddle.JoinObservers(logs, heddle.JoinObservers(traces, logs)), true},
	} {
		if got := withTelemetry(c.own, sdk) == c.own; got != c.leftAlone {
			t.Errorf("%s: the observer was left alone: %t, want %t", name, got, c.leftAlone)
		}
	}
}
