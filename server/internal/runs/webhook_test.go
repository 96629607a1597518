package runs

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"github.com/heddle/heddle/server/internal/wire"
)

// Allows is a pure function: nothing here is dialled.
func TestWhichAddressesAreAllowed(t *testing.T) {
	w, err := NewWebhooks([]netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}, "")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"203.0.113.7": true, "2001:db8::1": true, "10.1.2.3": true, "::ffff:10.1.2.3": true,
		"10.2.0.1": false, "127.0.0.2": false, "::1": false, "0.0.0.0": false, "0.1.2.3": false, "::": false, "172.16.0.1": false,
		"192.168.0.1": false, "169.254.1.1": false, "100.64.0.1": false, "224.0.0.1": false, "255.255.255.255": false,
		"fe80::1%eth0": false, "fd00::1": false, "::ffff:127.0.0.1": false, "::127.0.0.1": false, "64:ff9b::7f00:1": false, "2002:7f00:1::": false,
	} {
		if got := w.Allows(netip.MustParseAddr(text)); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestTheAddressIsCheckedAsItIsDialled(t *testing.T) {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the webhook arrived") }))
	defer receiver.Close()
	w, err := NewWebhooks(nil, "")
	if err != nil {
		t.Fatal(err)
	}
	if err := w.post(t.Context(), receiver.URL, "id", nil); !errors.Is(err, errPrivate) {
		t.Errorf("got %v", err)
	}
}

func TestScheduleFollowsItsZone(t *testing.T) {
	// Paris moves its clocks forward on 28 March 2027.
	for now, want := range map[string]string{"2027-03-27T00:00:00Z": "2027-03-27T08:00:00Z", "2027-03-27T08:00:00Z": "2027-03-28T07:00:00Z"} {
		at, err := time.Parse(time.RFC3339, now)
		c := wire.Cron{Schedule: "0 9 * * *", Timezone: "Europe/Paris", Enabled: true}
		if err = errors.Join(err, Schedule(&c, at)); err != nil || c.Next.Format(time.RFC3339) != want {
			t.Errorf("after %s: got %v, %v, want %s", now, c.Next, err, want)
		}
	}
}
