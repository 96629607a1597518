package checkpointtest

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/heddle/heddle/checkpoint"
)

func testKeyOrder(s *suite) {
	var sorted []record
	for _, k := range []checkpoint.Key{
		{}, {23: 1}, {23: ' '}, {23: 0xff}, {22: 1}, {22: 0xff, 23: 0xff}, {21: 1}, {1: 1}, {1}, {' '}, {'\''}, {'1'},
		{'A'}, {'\\'}, {'a'}, {'a', ' '}, {0x7f}, {0x80}, {0xc3, 0xa9}, {0xff}, lastKey,
	} {
		// Data that sorts high must not carry a record out of its span.
		sorted = append(sorted, record{Key: k, Data: append([]byte{0xff, 0xff}, k[:]...)})
	}
	s.commit(commit{Thread: "a", Put: reversed(sorted)})
	s.commit(commit{Thread: "b", Put: records(5, 6)})

	for i, r := range sorted {
		s.wantRead("a", span{From: r.Key, To: r.Key}, false, 0, sorted[i:i+1])
		s.wantRead("a", span{From: r.Key, To: lastKey}, false, 0, sorted[i:])
		s.wantRead("a", span{To: r.Key}, true, 0, reversed(sorted[:i+1]))
		s.wantRead("a", everything, false, i+1, sorted[:i+1])
		s.wantRead("a", everything, true, i+1, reversed(sorted)[:i+1])
	}
	s.wantRead("a", everything, false, -1, sorted)
	s.wantRead("a", everything, true, 1000, reversed(sorted))
	for _, desc := range []bool{false, true} {
		s.wantRead("a", keys(2, 31), desc, 0, nil)
		s.wantRead("a", keys(2, 33), desc, 5, sorted[2:3])
		s.wantRead("a", span{From: lastKey}, desc, 0, nil)
	}
}

func testDrop(s *suite) {
	s.commit(commit{Thread: "b", Put: records(1, 2, 3)})
	rev := s.commit(commit{Thread: "a", Drop: []span{everything}, Put: records(1, 2, 3, 4, 5, 6, 7, 8, 9)})
	for _, step := range []struct {
		drop []span
		put  []record
		want []int
	}{
		{[]span{keys(20, 30), keys(9, 1)}, nil, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}},
		{[]span{keys(2, 3)}, nil, []int{1, 4, 5, 6, 7, 8, 9}},
		{[]span{keys(9, 9), keys(5, 6), keys(6, 7)}, nil, []int{1, 4, 8}},
		{[]span{keys(0, 5)}, records(4, 2), []int{2, 4, 8}},
		{[]span{everything}, nil, nil},
		{nil, records(3), []int{3}},
	} {
		rev = s.commit(commit{Thread: "a", If: rev, Drop: step.drop, Put: step.put})
		s.wantRecords("a", records(step.want...))
	}
	s.wantRecords("b", records(1, 2, 3))
}

func testData(s *suite) {
	var everyByte []byte
	for b := range 256 {
		everyByte = append(everyByte, byte(b))
	}
	values := [][]byte{everyByte, nil, {}, {0}, []byte("a \x00\x00  "), []byte("1e3"), []byte(`{"b": 1, "a": 2}`), bytes.Repeat(everyByte, 300)}
	var rev checkpoint.Rev
	// Each round replaces every record with a different value.
	for round := range values {
		var put []record
		for i := range values {
			put = append(put, record{Key: key(i), Data: values[(i+round)%len(values)]})
		}
		rev = s.commit(commit{Thread: "a", If: rev, Put: put})
		s.wantRecords("a", put)
	}

	// A result belongs to its caller, whatever happens afterwards.
	held, err := s.saver.Read(s.Context(), "a", keys(1, 1), false, 0)
	s.must("Read", err)
	s.commit(commit{Thread: "a", If: rev, Drop: []span{everything}, Put: records(1)})
	s.wantRecords("a", records(1))
	if len(held) != 1 || !bytes.Equal(held[0].Data, everyByte) {
		s.Fatal("a later call changed the result of Read")
	}
}

func testBigCommits(s *suite) {
	// Together these pass the 16 MiB that some databases allow a statement.
	random := rand.NewChaCha8([32]byte{})
	large := make([]record, 18)
	for i := range large {
		large[i] = record{Key: key(i), Data: make([]byte, checkpoint.MaxRecordBytes)}
		if i > 0 {
			_, _ = random.Read(large[i].Data) // it never fails
		}
	}
	s.commit(commit{Thread: "large", Put: large})
	s.wantRecords("large", large)

	numbers := make([]int, 2500)
	var odd []span
	for i := range numbers {
		numbers[i] = i
		if i%2 == 1 && i < 400 {
			odd = append(odd, keys(i, i))
		}
	}
	rev := s.commit(commit{Thread: "many", Put: records(numbers...)})
	s.commit(commit{Thread: "many", If: rev, Drop: odd})
	s.wantRecords("many", records(slices.DeleteFunc(numbers, func(n int) bool { return n%2 == 1 && n < 400 })...))
}
