// Package chaos holds tests of Heddle on real databases that misbehave.
//
// TestDatabaseFaults tries one fault at a time, on the library and the server.
// The others run replicas of the server as processes on Postgres: TestFaults
// under kills and bad connections, TestOutages under faults of the database
// alone, TestChildren with 10,000 child threads under kills, and TestSoak under a
// long, steady load. A short round of TestFaults is an ordinary test;
// scripts/chaos runs all four at full length.
package chaos
