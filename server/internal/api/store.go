package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/server/internal/wire"
	"github.com/heddle/heddle/store"
)

type itemName struct {
	Namespace []string `json:"namespace"`
	Key       string   `json:"key"`
}

type item struct {
	itemName
	Value   wire.JSON `json:"value"`
	Created time.Time `json:"created_at"`
	Updated time.Time `json:"updated_at"`
	Score   *float64  `json:"score,omitempty"`
}

func itemOf(in store.Item) *item {
	return &item{itemName: itemName{in.Namespace, in.Key}, Value: in.Value, Created: in.Created.UTC(), Updated: in.Updated.UTC()}
}

// store returns the caller's view of the Store, if it may name a namespace.
func (c *call) store(namespace []string, refresh *bool) (*store.Store, error) {
	s := c.cfg.Store
	if s == nil {
		return nil, wire.Refuse(http.StatusNotFound, "this server has no Store")
	}
	if len(namespace) > 0 && namespace[0] == store.Reserved {
		return nil, wire.Invalid("the label %q is Heddle's own", store.Reserved)
	}
	for _, label := range namespace {
		if label == "" || strings.Contains(label, ".") {
			return nil, wire.Invalid("the namespace label %.80q is empty or has a dot", label)
		}
	}
	if c.owner != "" {
		s = s.Sub(c.owner)
	}
	if refresh != nil {
		s = s.Refreshing(*refresh)
	}
	return s, nil
}

type newItem struct {
	itemName
	Value wire.JSON `json:"value"`
	// Index is false, or the fields to embed.
	Index wire.JSON `json:"index,omitempty"`
	// TTL is in minutes, and null is for ever.
	TTL wire.JSON `json:"ttl,omitempty"`
}

func (in *newItem) options() (opts []store.Option, err error) {
	if fields := []string(nil); !wire.IsNull(in.Index) && string(in.Index) != "true" {
		if string(in.Index) != "false" && json.Unmarshal(in.Index, &fields) != nil {
			return nil, wire.Invalid("index must be false or a list of fields")
		}
		opts = append(opts, store.Embed(fields...))
	}
	if n := 0.0; len(in.TTL) > 0 {
		if json.Unmarshal(in.TTL, &n) != nil {
			return nil, wire.Invalid("ttl must be a number of minutes")
		}
		ttl, err := minutes(n)
		return append(opts, store.TTL(ttl)), err
	}
	return opts, nil
}

func (c *call) putItem(in *newItem) (any, error) {
	s, err := c.store(in.Namespace, nil)
	opts, refused := in.options()
	err = cmp.Or(err, refused)
	if err != nil {
		return nil, err
	}
	if len(in.Namespace) == 0 || len(in.Value) == 0 || in.Value[0] != '{' {
		return nil, wire.Invalid("an item needs a namespace, and a value that is a JSON object")
	}
	return nil, s.Put(c.ctx, in.Namespace, in.Key, in.Value, opts...)
}

func (c *call) getItem() (any, error) {
	var namespace []string
	for _, labels := range c.r.URL.Query()["namespace"] {
		namespace = append(namespace, strings.Split(labels, ".")...)
	}
	var refresh *bool
	if c.query("refresh_ttl") != "" {
		refresh = new(c.flag("refresh_ttl"))
	}
	s, err := c.store(namespace, refresh)
	if err != nil {
		return nil, err
	}
	found, err := s.Get(c.ctx, namespace, c.query("key"))
	if errors.Is(err, store.ErrNotFound) {
		return wire.JSON("null"), nil
	}
	return itemOf(found), err
}

func (c *call) deleteItem(in *itemName) (any, error) {
	s, err := c.store(in.Namespace, nil)
	if err != nil {
		return nil, err
	}
	return nil, s.Delete(c.ctx, in.Namespace, in.Key)
}

type itemSearch struct {
	Prefix     []string     `json:"namespace_prefix,omitempty"`
	Filter     store.Filter `json:"filter,omitempty"`
	Query      string       `json:"query,omitempty"`
	Limit      int          `json:"limit,omitempty"`
	Offset     int          `json:"offset,omitempty"`
	RefreshTTL *bool        `json:"refresh_ttl,omitempty"`
}

type items struct {
	Items []*item `json:"items"`
}

func (c *call) searchItems(in *itemSearch) (any, error) {
	s, err := c.store(in.Prefix, in.RefreshTTL)
	page, refused := paging{Limit: in.Limit, Offset: in.Offset}.page(nil)
	err = cmp.Or(err, refused)
	if err != nil {
		return nil, err
	}
	q := store.Query{Prefix: in.Prefix, Filter: in.Filter, Text: in.Query, Offset: page.Offset, Limit: page.Limit}
	return listing.Items(func(add listing.Add) (any, error) {
		for found, err := range s.SearchSeq(c.ctx, q) {
			if err != nil {
				return nil, err
			}
			view := itemOf(found)
			if in.Query != "" {
				view.Score = &found.Score
			}
			if err := add(view); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}), nil
}

type namespaceSearch struct {
	Prefix   []string `json:"prefix,omitempty"`
	Suffix   []string `json:"suffix,omitempty"`
	MaxDepth int      `json:"max_depth,omitempty"`
	Limit    int      `json:"limit,omitempty"`
	Offset   int      `json:"offset,omitempty"`
}

type namespaces struct {
	Namespaces [][]string `json:"namespaces"`
}

func (c *call) listNamespaces(in *namespaceSearch) (any, error) {
	s, err := c.store(in.Prefix, nil)
	page, refused := paging{Limit: cmp.Or(in.Limit, 100), Offset: in.Offset}.page(nil)
	err = cmp.Or(err, refused)
	if err != nil {
		return nil, err
	}
	found, err := s.Namespaces(c.ctx, store.NamespaceQuery{
		Prefix:    in.Prefix,
		Suffix:    in.Suffix,
		Wildcards: true,
		MaxDepth:  in.MaxDepth,
		Offset:    page.Offset,
		Limit:     page.Limit,
	})
	return namespaces{append([][]string{}, found...)}, err
}
