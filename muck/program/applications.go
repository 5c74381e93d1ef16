package program

import "muckle/muck/act"

// TellOfApplication runs the handler of the script that takes applications, as one has come. It stands whatever becomes of that.
func (rt *Runtime) TellOfApplication(t *act.Turn, name string) {
	if script := act.ApplicationTaker(t.World); script != nil {
		rt.askHook(t, Hooking{script, script}, Call{Kind: Applied, Handler: "application", Text: name})
	}
}
