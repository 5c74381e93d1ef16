package muck

func (e *Engine) wireMPI() error { return nil }
