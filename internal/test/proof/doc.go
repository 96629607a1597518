// Package proof holds the tests behind docs/guarantees.md. They use only the
// public API, and run more seeds and back ends with HEDDLE_TEST_FULL=1.
package proof
