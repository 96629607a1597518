//go:build !linux

package memcap

func impose(int64) error { return nil }
