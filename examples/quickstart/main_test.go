package main

import (
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

func TestAnotherProcessApprovesAndSends(t *testing.T) {
	shell := clitest.New(t)
	shell.Run("run", "mailer", "refunds", "--thread", "first").Says("A note about refunds").Omits("sent:")
	shell.Run("resume", "first", "yes").Says("sent: A note about refunds")
	shell.Run("resume", "first").Omits("sent:")
}
