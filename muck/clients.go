package muck

func (e *Engine) wireClients() error { return nil }
