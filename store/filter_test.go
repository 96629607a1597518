package store

import (
	"encoding/json"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestFilter(t *testing.T) {
	value, err := decodeExact([]byte(`{"n":10,"big":9007199254740993,"s":"b","null":null,"list":[1,{"a":2}],"o":{"a":1,"b":{"c":2}},"a.b":1}`))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		`{"n":1e1}`:                      true,
		`{"n":"10"}`:                     false,
		`{"n":10,"s":"a"}`:               false,
		`{"n":{"$gt":9,"$lt":10}}`:       false,
		`{"n":{"$gt":9,"$lte":10.0}}`:    true,
		`{"n":{"$lt":1e99999999999999}}`: true,
		`{"n":{"$gt":"1"}}`:              false,
		`{"big":9007199254740992}`:       false,
		`{"big":9007199254740993}`:       true,
		`{"s":{"$gt":"B"}}`:              true,
		`{"null":null}`:                  true,
		`{"gone":null}`:                  false,
		`{"gone":{"$ne":null}}`:          true,
		`{"gone":{"deeper":{"$lt":1}}}`:  false,
		`{"list":[1.0,{"a":2}]}`:         true,
		`{"list":[1,{}]}`:                false,
		`{"list":1}`:                     false,
		`{"o":{"b":{"c":{"$gte":2}}}}`:   true,
		`{"o":{"$eq":{"a":1}}}`:          false,
		`{"o":{"b":{"$eq":{"c":2}}}}`:    true,
		`{"o":{}}`:                       true,
		`{"n":{}}`:                       false,
		`{"o.a":1}`:                      false,
		`{"a.b":1}`:                      true,
	} {
		var filter Filter
		if err := json.Unmarshal([]byte(text), &filter); err != nil {
			t.Fatal(err)
		}
		holds, err := filter.compile()
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got := holds(value); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestFilterRefusals(t *testing.T) {
	deep := Filter{"a": 1}
	for range maxFilterDepth {
		deep = Filter{"a": deep}
	}
	for want, filter := range map[string]Filter{
		`"$in" is unknown`:     {"a": Filter{"$in": []int{1}}},
		"a number or a string": {"a": Filter{"$gt": nil}},
		"written as JSON":      {"a": func() {}},
		"the limit is 65536":   {"a": strings.Repeat("x", maxFilterBytes)},
		"nests deeper":         deep,
	} {
		if _, err := filter.compile(); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ErrInvalid with %q", err, want)
		}
	}
	if err := json.Unmarshal([]byte(`[1]`), new(Filter)); !errors.Is(err, ErrInvalid) {
		t.Errorf("a list as a filter: got %v", err)
	}
}

func TestNumbersCompareAsBigRatDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	number := func() (json.Number, *big.Rat) {
		text := pick("", "-") + pick("0", "1", "10", "12", "100", "9007199254740993") +
			pick("", ".0", ".01", ".1", ".10", ".2") + pick("", "e0", "E1", "e+2", "e-1", "e-02")
		exact, _ := new(big.Rat).SetString(text)
		return json.Number(text), exact
	}
	for range 20_000 {
		a, exactA := number()
		b, exactB := number()
		if got, _ := compare(a, b); got != exactA.Cmp(exactB) {
			t.Fatalf("%s against %s: got %d", a, b, got)
		}
	}
}

func TestFields(t *testing.T) {
	entry := Entry{Item: Item{Value: []byte(`{"t":"a<b","n":9007199254740993,"l":[{"t":"x"},{"t":" "},{"t":"y"}],"null":null}`)}}
	for field, want := range map[string][]string{
		"$":       {`{"l":[{"t":"x"},{"t":" "},{"t":"y"}],"n":9007199254740993,"null":null,"t":"a<b"}`},
		"t":       {"a<b"},
		"$.t":     {"a<b"},
		"n":       {"9007199254740993"},
		"l[*].t":  {"x", "y"},
		"l[0]":    {`{"t":"x"}`},
		"l[-1].t": {"y"},
		"l[3]":    nil,
		"l[-4]":   nil,
		"t[0].u":  nil,
		"null":    nil,
	} {
		entry.Fields = []string{field, field}
		if got, err := new(Store).texts(entry); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", field, got, err, want)
		}
	}
	for _, field := range []string{"", "a.", ".a", "a[", "a[x]", "a[0]b", "[0]", "\xff"} {
		if _, err := parseFields([]string{field}); !errors.Is(err, ErrInvalid) {
			t.Errorf("%q: got %v, want ErrInvalid", field, err)
		}
	}
}

func TestPathsSortAsNamesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	text := func() (s string) {
		for range 1 + random.IntN(2) {
			s += string([]rune{0, 1, 2, 'a', '\U0010FFFF'}[random.IntN(5)])
		}
		return s
	}
	name := func() (namespace []string, key, path string) {
		for range 1 + random.IntN(3) {
			namespace = append(namespace, text())
		}
		key = text()
		path, err := new(Store).path(namespace, key)
		gotNamespace, gotKey, nameErr := new(Store).name(path)
		if err != nil || nameErr != nil || !slices.Equal(gotNamespace, namespace) || gotKey != key {
			t.Fatalf("%q %q came back as %q %q: %v %v", namespace, key, gotNamespace, gotKey, err, nameErr)
		}
		return namespace, key, path
	}
	for range 20_000 {
		a, keyA, pathA := name()
		b, keyB, pathB := name()
		want := slices.Compare(a, b)
		if want == 0 {
			want = strings.Compare(keyA, keyB)
		}
		span, _ := new(Store).span(a)
		under := len(b) >= len(a) && slices.Equal(b[:len(a)], a)
		if strings.Compare(pathA, pathB) != want || under != (pathB >= span.From && pathB < span.To) {
			t.Fatalf("%q %q against %q %q", a, keyA, b, keyB)
		}
	}
}
