package muck

func (e *Engine) wireScripts() error { return nil }
