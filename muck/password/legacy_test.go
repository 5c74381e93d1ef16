package password

import "testing"

func TestVerifyLegacy(t *testing.T) {
	const salted = "$1$Ab3dEf7hIj$d40624552f063585f95aac0b824762d4a0a0051e17bb4b13dba3e09bbb5ca910a37945e9a2b48b3c847e08f8a06a4036b21da421fe101268"
	const prefix = len("$1$Ab3dEf7hIj$")
	for _, tt := range []struct {
		name, hash, password string
		want                 bool
	}{
		{"MD5", "CuG4ZtGvyRbfJubgNISTcg==", "potrzebie", true},
		{"case matters", "CuG4ZtGvyRbfJubgNISTcg==", "Potrzebie", false},
		{"the hash is no password", "CuG4ZtGvyRbfJubgNISTcg==", "CuG4ZtGvyRbfJubgNISTcg==", false},
		{"UTF-8", "BxF/5KHr1USWXcGVcxg9og==", "café", true},
		{"Latin-1", "lh9Q9igiOdCeSPgSwcpydg==", "café", true},
		{"salted", salted, "lantern7", true},
		{"salted, wrong", salted, "lantern8", false},
		{"the last byte counts", salted[:len(salted)-1] + "9", "lantern7", false},
		{"32 bytes are enough", salted[:prefix+64], "lantern7", true},
		{"31 bytes are not", salted[:prefix+62], "lantern7", false},
		{"no digest", salted[:prefix], "lantern7", false},
		{"an empty hash", "", "anything", false},
		{"an empty password", "1B2M2Y8AsgTpgAmY7PhCfg==", "", false},
		{"plain text", "potrzebie", "potrzebie", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := verifyLegacy(tt.hash, tt.password); got != tt.want {
				t.Errorf("verifyLegacy(%q, %q) = %t, want %t", tt.hash, tt.password, got, tt.want)
			}
		})
	}
}
