// Package manual has the tests that keep the docs true: each Go block is code that
// a test runs, each link leads somewhere, and each name of the API exists.
package manual
