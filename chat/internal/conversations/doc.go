// Package conversations has only tests. They hold whole conversations through the
// adapters, against stand-ins that refuse what each provider is known to refuse.
package conversations
