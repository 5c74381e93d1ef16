package command

import "muckle/muck/act"

type ledgers struct{}

func openLedgers(*act.Env) ledgers { return ledgers{} }

func (t *Table) record(*Call, act.Savepoint) {}

func extraCommands() []Command { return nil }
