// Package webhook sends signed POSTs to URLs that cannot be trusted.
package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/heddle/heddle/internal/outbound"
)

// Sender posts to the addresses that clients name.
type Sender struct {
	allowed []netip.Prefix
	signer  *standardwebhooks.Webhook
	client  *http.Client
}

// ErrPrivate refuses an address. Another try would be refused too.
var ErrPrivate = errors.New("the webhook's address is not public, and the server does not allow its network")

// New returns a sender that reaches public addresses and the allowed
// networks. With a secret it signs what it sends.
func New(allowed []netip.Prefix, secret string) (w *Sender, err error) {
	w = &Sender{allowed: allowed}
	if secret != "" {
		w.signer, err = standardwebhooks.NewWebhook(secret)
		if err != nil {
			return nil, errors.New("the webhook secret is not base64; make one with: openssl rand -base64 32")
		}
	}
	// The address is checked as it is dialled, so that a name cannot resolve to
	// one address for the check and to another for the call.
	dialer := &net.Dialer{Timeout: 10 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !w.Allows(to.Addr()) {
			return ErrPrivate
		}
		return nil
	}}
	w.client = &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return w, nil
}

// special holds the networks that are not public although netip counts them as
// global: shared, reserved, and those that embed an IPv4 address.
var special = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"), netip.MustParsePrefix("168.63.129.16/32"),
	netip.MustParsePrefix("::/8"), netip.MustParsePrefix("2001::/32"), netip.MustParsePrefix("2002::/16"), netip.MustParsePrefix("fec0::/10"),
}

// Allows reports whether a webhook may go to an address.
func (w *Sender) Allows(addr netip.Addr) bool {
	addr = addr.Unmap().WithZone("")
	holds := func(network netip.Prefix) bool { return network.Contains(addr) }
	return slices.ContainsFunc(w.allowed, holds) || addr.IsGlobalUnicast() && !addr.IsPrivate() && !slices.ContainsFunc(special, holds)
}

// Check refuses a URL that can be seen to be out of bounds without resolving it.
func (w *Sender) Check(webhook string) error {
	u, err := url.Parse(webhook)
	if err != nil {
		return errors.New("webhook must be an absolute http or https URL")
	}
	host := u.Hostname()
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if addr, err := netip.ParseAddr(host); err == nil && !w.Allows(addr) {
		return ErrPrivate
	}
	return nil
}

// Post sends a JSON body once. The id is the same for each try of one delivery.
func (w *Sender) Post(ctx context.Context, webhook, id string, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook, bytes.NewReader(body))
	if err != nil {
		return outbound.WithoutURL(err)
	}
	now := time.Now()
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Webhook-Id", id)
	req.Header.Set("Webhook-Timestamp", strconv.FormatInt(now.Unix(), 10))
	if w.signer != nil {
		signature, err := w.signer.Sign(id, now, body)
		if err != nil {
			return err
		}
		req.Header.Set("Webhook-Signature", signature)
	}
	resp, err := w.client.Do(req)
	if err != nil {
		return outbound.WithoutURL(err)
	}
	_ = resp.Body.Close() // only the status counts
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered with status %d", resp.StatusCode)
	}
	return nil
}
