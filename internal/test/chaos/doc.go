// Package chaos holds tests that run replicas of the server as processes on
// Postgres: one under faults, and one under a long, steady load. A short round
// of the first is an ordinary test; scripts/chaos runs both at full length.
package chaos
