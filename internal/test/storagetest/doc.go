// Package storagetest holds the tests of retention, archives, encryption, damage,
// blobs and graph versions, apart from the root package's because they link every back end.
package storagetest
