package muck

func (e *Engine) wireBackups() error { return nil }
