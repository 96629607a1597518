package cli_test

import (
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestSignalWakesAThread(t *testing.T) {
	sh := shell(t)
	sh.Run("run", "orders", "imports", "--thread", "t").Says("waits for signal landed", "signal t landed VALUE")
	sh.Run("state", "t").Says("waits for", "signal landed")
	sh.Run("signal", "t", "other").Says("Sent other").Omits("How many")
	sh.Run("signal", "t", "landed", "42").Says("waits for signal landed")
	sh.Run("state", "t").Says("The signal landed with 42 was set aside")
	sh.Run("signal", "t", "landed", "at noon", "--key", "k").Says("How many of imports?")
	sh.Run("signal", "t", "landed", "again", "--key", "k").Says("was dropped")
	sh.Run("threads", "--pause", "question").Says("orders")
	sh.Run("threads", "--pause", "stopped").Omits("orders")
	sh.Run("resume", "t", "1").Says(`["picked imports","at noon"]`)
	sh.Run("history", "t", "--diff").Says("set aside the signal landed: 42", `received the signal landed: "at noon"`)
}

func TestSignalIsLeftToAnotherProcess(t *testing.T) {
	sh := shell(t)
	sh.Write("value.json", "\ufeff\"from a file\"\r\n")
	for id, send := range map[string]func(){
		"a": func() { sh.Run("signal", "a", "landed", "@value.json", "--send-only") },
		"b": func() { sh.With("WITHOUT_GRAPHS=1").Run("signal", "b", "landed", "@value.json") },
	} {
		sh.Run("run", "orders", "imports", "--thread", id)
		send()
		equal(t, "the status", clitest.JSON[order](sh, "state", id).Status, heddle.StatusSleeping)
		equal(t, "the signal", clitest.JSON[order](sh, "recover").Values.Log.At(1), "from a file")
	}
}

func TestSignalBeforeTheFirstRun(t *testing.T) {
	sh := shell(t)
	sh.Run("signal", "t", "landed", "early", "--create")
	sh.Exit(1, "signal", "typo", "landed", "early").Says("typo")
	sh.Exit(2, "signal", "t", "landed", `{"open`).Says("not valid JSON")
	equal(t, "the signal", clitest.JSON[order](sh, "run", "orders", "imports", "--thread", "t").Values.Log.At(1), "early")
}
