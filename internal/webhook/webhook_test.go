package webhook

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

// Allows is a pure function: nothing here is dialled.
func TestWhichAddressesAreAllowed(t *testing.T) {
	w, err := New([]netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}, "")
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
	w, err := New(nil, "")
	if err != nil {
		t.Fatal(err)
	}
	if err := w.Post(t.Context(), receiver.URL, "id", nil); !errors.Is(err, ErrPrivate) {
		t.Errorf("got %v", err)
	}
}
