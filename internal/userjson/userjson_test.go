package userjson

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func standardJSON(t *testing.T, value any) string {
	t.Helper()
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func TestMarshalersOfGeneratedTypes(t *testing.T) {
	const seeds = 3000
	missed := 0
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		values := randomTwins(r, r.IntN(6)).next()
		value := values[0].Interface()
		want := standardJSON(t, values[1].Interface())
		got, err := Marshal(value)
		if err != nil || string(got) != want {
			t.Fatalf("seed %d, %T:\n got %s, %v\nwant %s", seed, value, got, err, want)
		}
		if got := standardJSON(t, Wrap(value)); got != want {
			t.Fatalf("seed %d, a wrapped %T:\n got %s\nwant %s", seed, value, got, want)
		}
		if missesMarshaler(value, 0) {
			missed++
		}
	}
	if missed < seeds/10 {
		t.Errorf("only %d of %d values have a marshaler that encoding/json misses", missed, seeds)
	}
}

type chain struct {
	Next  *chain
	Value any
}

func TestWhichValuesNeedTheOtherEncoder(t *testing.T) {
	type bill struct{ Total big.Int }
	for _, c := range []struct {
		name  string
		value any
		want  bool
	}{
		{"nil", nil, false},
		{"decoded JSON", map[string]any{"a": []any{1.5, "b", nil}}, false},
		{"behind a pointer", &bill{}, false},
		{"in a slice", []bill{{}}, false},
		{"in an empty map", map[string]bill{}, false},
		{"in a field that is left out", embedding[any]{Skipped: bill{}, hidden: bill{}}, false},
		{"a recursive type", chain{Next: &chain{Value: 1}}, false},
		{"an argument", bill{}, true},
		{"in a map", &map[string]bill{"a": {}}, true},
		{"in an interface", []any{bill{}}, true},
		{"in a recursive type", chain{Next: &chain{Value: bill{}}}, true},
		{"a key", map[textOnPointer]int{1: 1}, true},
	} {
		if got := missesMarshaler(c.value, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestSearchingDecodedJSONAllocatesNothing(t *testing.T) {
	var value any = &map[string]any{"a": []any{1.5, "b", nil, map[string]any{"c": json.Number("1")}}}
	if allocations := testing.AllocsPerRun(10, func() { missesMarshaler(value, 0) }); allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

type failing struct{ err error }

func (f *failing) MarshalJSON() ([]byte, error) { return []byte("not JSON"), f.err }

func TestValuesWithoutJSON(t *testing.T) {
	loop := &chain{}
	loop.Next = loop
	object := map[string]any{}
	object["a"] = object
	object["b"] = object
	for name, value := range map[string]any{
		"a cycle of pointers": loop,
		"a cycle of maps":     object,
		"NaN":                 []any{big.Int{}, math.NaN()},
		"a function":          []any{big.Int{}, func() {}},
		"a broken marshaler":  failing{},
	} {
		if data, err := Marshal(value); err == nil {
			t.Errorf("%s is written as %.100s", name, data)
		}
	}
}

func TestErrorOfAMarshaler(t *testing.T) {
	cause := &fs.PathError{Op: "read", Err: fs.ErrClosed}
	_, err := Marshal(failing{cause})
	found, _ := errors.AsType[*fs.PathError](err)
	if found != cause || !errors.Is(err, fs.ErrClosed) {
		t.Errorf("got %v, want %v", err, cause)
	}
	if data, err := Marshal(failing{errors.ErrUnsupported}); err == nil {
		t.Errorf("a marshaler that failed is left out: %s", data)
	}
}
