package muck

func (e *Engine) wireBrowser() error { return nil }
