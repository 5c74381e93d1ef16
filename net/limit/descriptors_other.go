//go:build !unix

package limit

import "math"

// Descriptors is how many files this process may have open, which this system does not limit.
func Descriptors() int { return math.MaxInt32 }
