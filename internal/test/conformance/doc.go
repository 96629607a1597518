// Package conformance tests Heddle against results recorded from LangGraph.
// README.md describes the cases.
package conformance
