// Package checkpointtest checks an implementation of [checkpoint.Saver]
// against the contract. A back end that passes can run any Heddle graph.
//
//	func TestSaver(t *testing.T) {
//		checkpointtest.Run(t, func(t *testing.T) checkpoint.Saver { return openEmpty(t) })
//	}
//
// The suite cannot crash a back end, so it does not show that commits are durable.
package checkpointtest

import (
	"testing"

	"github.com/heddle/heddle/checkpoint"
)

// Run runs the suite as subtests of t. Each calls open once, for a Saver that
// holds no threads; open should register its clean-up with t.Cleanup. The
// Saver's clock must run, and be within an hour of this machine's. The tests
// of [checkpoint.Mailbox] skip a Saver that is none.
func Run(t *testing.T, open func(t *testing.T) checkpoint.Saver) {
	for _, test := range []struct {
		name string
		run  func(*suite)
	}{
		{"Missing", testMissing},
		{"Row", testRow},
		{"Conflicts", testConflicts},
		{"Resend", testResend},
		{"Delete", testDelete},
		{"Times", testTimes},
		{"OddNames", testOddNames},
		{"Cancelled", testCancelled},
		{"KeyOrder", testKeyOrder},
		{"Drop", testDrop},
		{"Data", testData},
		{"BigCommits", testBigCommits},
		{"Labels", testLabels},
		{"LongLabels", testLongLabels},
		{"Leases", testLeases},
		{"Renew", testRenew},
		{"Filters", testFilters},
		{"Paging", testPaging},
		{"OneWinner", testOneWinner},
		{"Bystanders", testBystanders},
		{"Atomic", testAtomic},
		{"Random", testRandom},
		{"Post", testPost},
		{"PostWakes", testPostWakes},
		{"PostInTurn", testPostInTurn},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(&suite{t, open(t)}) })
	}
}
