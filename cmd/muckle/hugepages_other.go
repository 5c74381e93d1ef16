//go:build !linux

package main

// preferHugePages has nothing to ask for on this system.
func preferHugePages(int64) {}
