package web

import "time"

// Hurry shortens the waits that have no clock to pass in.
func (s *Server) Hurry(ping, health time.Duration) { s.pingEvery, s.health.timeout = ping, health }
