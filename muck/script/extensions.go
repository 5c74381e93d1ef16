package script

import lua "github.com/yuin/gopher-lua"

// extension is a part of the API that is declared beside its code.
type extension struct {
	methods, world, text map[string]lua.LGFunction
	attributes           map[string]attribute
}

var extensions []func() extension

func extended(functions map[string]lua.LGFunction, part func(extension) map[string]lua.LGFunction) map[string]lua.LGFunction {
	for _, e := range extensions {
		for name, fn := range part(e()) {
			functions[name] = fn
		}
	}
	return functions
}
