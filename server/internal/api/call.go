package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

const (
	maxDepth = 128
	maxPage  = 1000
	// A client has bodyTimeout to send its body, and patience to take a write.
	bodyTimeout = time.Minute
	patience    = 30 * time.Second
)

// call is one request.
type call struct {
	*API
	w      http.ResponseWriter
	r      *http.Request
	ctx    context.Context
	pass   *access.Pass
	owner  string
	status int
}

func (c *call) readBody() ([]byte, error) {
	limit := c.cfg.BodyBytes
	tooLarge := wire.Refuse(http.StatusRequestEntityTooLarge, "the request is over the limit on body size, %d bytes", limit)
	if c.r.ContentLength > int64(limit) {
		return nil, tooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(c.w, c.r.Body, int64(limit)))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, wire.Refuse(http.StatusRequestTimeout, "the request's body took over %.0f s to arrive", bodyTimeout.Seconds())
	}
	if err != nil {
		return nil, wire.Refuse(http.StatusBadRequest, "the request's body broke off")
	}
	_ = http.NewResponseController(c.w).SetReadDeadline(time.Time{}) // a stream may follow
	return data, nil
}

var errTooDeep = wire.Invalid("the body is over the limit on JSON depth, %d levels", maxDepth)

// decode leaves into as it is for an empty body.
func decode(data []byte, into any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	if !utf8.Valid(data) {
		return wire.Invalid("the body is not UTF-8")
	}
	if rawjson.DeeperThan(data, maxDepth) {
		return errTooDeep
	}
	err := json.Unmarshal(data, into)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.NewReplacer("Kwargs.", "", "RunRequest.", "", "paging.", "").Replace(e.Field)
		return wire.Invalid("%s must be %s, not %s", cmp.Or(field, "the body"), kindName(e.Type), e.Value)
	}
	if err != nil {
		return wire.Invalid("the body is not the JSON that this route takes: %.200v", err)
	}
	return nil
}

func kindName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number"
}

// write sends part of the response, giving up on a client that does not take it.
func (c *call) write(data []byte) error {
	const piece = 256 << 10
	control := http.NewResponseController(c.w)
	for part := range slices.Chunk(data, piece) {
		_ = control.SetWriteDeadline(time.Now().Add(patience)) // not every writer has deadlines
		if _, err := c.w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) query(name string) string { return c.r.URL.Query().Get(name) }

func (c *call) flag(name string) bool {
	on, _ := strconv.ParseBool(c.query(name)) // Python sends an unset one as empty
	return on
}

// list reads a query parameter that is repeated, has commas, or is a JSON list.
func (c *call) list(name string) (items []string) {
	for _, value := range c.r.URL.Query()[name] {
		var parsed []string
		if json.Unmarshal([]byte(value), &parsed) != nil {
			parsed = strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
		}
		items = append(items, parsed...)
	}
	return items
}

func (c *call) number(name string) (int, error) {
	n, err := strconv.Atoi(cmp.Or(c.query(name), "0"))
	if err != nil {
		return 0, wire.Invalid("%s must be a whole number", name)
	}
	return n, nil
}

// thread returns the caller's thread that the path names.
func (c *call) thread() (*catalog.Thread, error) {
	return c.Thread(c.ctx, c.pass.Scope(), c.r.PathValue("thread_id"))
}

// paging is the part of a search that picks a page and its fields.
type paging struct {
	Limit     int      `json:"limit,omitempty"`
	Offset    int      `json:"offset,omitempty"`
	SortBy    string   `json:"sort_by,omitempty"`
	SortOrder string   `json:"sort_order,omitempty"`
	Select    []string `json:"select,omitempty"`
}

// page checks the paging. sorts maps what it may sort by to columns.
func (p paging) page(sorts map[string]string) (tables.Page, error) {
	page := tables.Page{
		Sort:   cmp.Or(sorts[p.SortBy], "created"),
		Desc:   p.SortOrder != "asc",
		Offset: p.Offset,
		Limit:  cmp.Or(p.Limit, 10),
	}
	if p.Limit > maxPage {
		return page, wire.Invalid("limit is %d, and the limit on page size is %d", p.Limit, maxPage)
	}
	if p.Limit < 0 || p.Offset < 0 {
		return page, wire.Invalid("limit and offset must not be negative")
	}
	return page, cmp.Or(wire.OneOf("sort_by", p.SortBy, slices.Sorted(maps.Keys(sorts))...), wire.OneOf("sort_order", p.SortOrder, "asc", "desc"))
}

// pageOf answers with a page, naming the next one if this is full.
func pageOf[T any](c *call, found *listing.Page[T], page tables.Page, fields []string) listing.Array {
	if found.Len() == page.Limit {
		c.w.Header().Set("X-Pagination-Next", strconv.Itoa(page.Offset+page.Limit))
	}
	return found.Array(rawjson.Marshal, fields...)
}

// checkText refuses filters that no stored text could match, and no database takes.
func checkText(texts ...string) error {
	for _, text := range texts {
		if text != "" && !catalog.Storable(text) {
			return wire.Invalid("an id or name must have at most 255 bytes, without NUL")
		}
	}
	return nil
}
