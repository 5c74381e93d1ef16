package sandbox

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCallDepth = 1000    // Lua calls within one protected call
	maxRegisters = 1 << 15 // their arguments and locals, together
	maxNesting   = 32      // protected calls and nested runs, one inside another
	maxRetained  = 8 << 20
)

// A Host gives a run what lies outside Lua.
type Host interface {
	// Global returns the value of a global that the standard library lacks,
	// or nil. It is asked when a script first reads the name.
	Global(r *Run, name string) lua.LValue
	// Savepoint is called as pcall or xpcall begins. The function that it
	// returns is called as that ends, with keep false if the call failed.
	Savepoint() (end func(keep bool))
	// Random returns a number in [0, 1), for math.random().
	Random() float64
	// Roll returns a whole number from low to high, for math.random(low, high).
	Roll(low, high int64) int64
}

// A VM runs programs, on one goroutine at a time. It is costly to make and
// carries nothing from one run to the next, so keep it.
type VM struct {
	root     *lua.LState
	threads  []*thread // by nesting; gopher-lua closes a whole thread's upvalues on any error
	nesting  int
	retained int64 // bytes made since the threads were new
	run      *Run  // the innermost
	enter    *lua.LFunction

	functions   map[string]lua.LValue
	libraries   map[string]*Library
	globalsMeta *lua.LTable
	next        *lua.LFunction
	nextIndex   *lua.LFunction
}

// A thread holds the stack of one protected call.
type thread struct {
	*lua.LState
	traced  bool  // whether an error needs its traceback
	failure error // what is unwinding it
	broken  bool  // by a Go panic, so not to be used again
}

// New returns an idle VM.
func New() *VM {
	vm := &VM{
		root: lua.NewState(lua.Options{
			CallStackSize: maxCallDepth, SkipOpenLibs: true,
			RegistrySize: 1024, RegistryGrowStep: 2048, RegistryMaxSize: maxRegisters,
		}),
		next:      Func(baseNext),
		nextIndex: Func(nextIndex),
	}
	vm.enter = Func(vm.enterThread)
	vm.openLibraries()
	return vm
}

// A Run is one set of globals, spending one meter.
type Run struct {
	vm        *VM
	host      Host
	meter     *Meter
	globals   *lua.LTable
	addresses map[lua.LValue]int // what tostring has shown
	dice      *rand.Rand         // after math.randomseed
	chains    bool               // it has set a metatable, so a read may go through many tables
	tail      []byte             // see extend
}

// NewRun returns a run with fresh globals. It needs no closing.
func (vm *VM) NewRun(host Host, meter *Meter) *Run {
	globals := vm.root.CreateTable(0, 1)
	globals.Metatable = vm.globalsMeta
	// gopher-lua itself assigns to a global that exists, and needs the index.
	inside(globals).keys, inside(globals).k2i = []lua.LValue{}, map[lua.LValue]int{}
	return &Run{vm: vm, host: host, meter: meter, globals: globals}
}

// From returns the run that called a host function.
func From(l *lua.LState) *Run { return l.Context().(*stepCounter).vm.run }

// Func wraps a host function as a Lua value, which any run of any VM may use.
func Func(fn lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: fn} }

// Host returns the host that the run was made with.
func (r *Run) Host() Host { return r.host }

// Meter returns the meter that the run spends.
func (r *Run) Meter() *Meter { return r.meter }

// Globals returns the table of the globals that the run has set or read.
func (r *Run) Globals() *lua.LTable { return r.globals }

// Load returns a program's top level as a function that uses this run's globals.
func (r *Run) Load(p *Program) *lua.LFunction {
	return &lua.LFunction{Proto: p.proto, Env: r.globals}
}

// Call calls fn and returns its results. The error is an [*Error], a [*Stop],
// or whatever a host function gave to [Run.Raise]. A host function may use Call,
// on its own run or another, and pass a failure on with Raise. Call makes no
// savepoint.
//
// The methods that charge or fail work only inside a call. To use them from
// outside, see [Run.Do].
func (r *Run) Call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if r.meter.stopped != nil {
		return nil, r.meter.stopped
	}
	outer := r.vm.run
	r.vm.run = r
	memory := r.meter.memory
	r.meter.enter()
	results, err := r.vm.protect(fn, args, true)
	r.meter.leave()
	r.vm.run = outer
	r.vm.release(r.meter.memory - memory)
	return results, err
}

// release drops the idle threads from time to time. gopher-lua does not clear
// the frames that it pops, and each can keep a whole run's memory alive.
func (vm *VM) release(made int64) {
	vm.retained += made
	if vm.retained > maxRetained && vm.nesting == 0 {
		vm.threads, vm.retained = nil, 0
	}
}

// Do calls fn as a host function of this run, and fails as Call does.
func (r *Run) Do(fn func(l *lua.LState)) error {
	_, err := r.Call(Func(func(l *lua.LState) int {
		fn(l)
		return 0
	}))
	return err
}

// protect calls fn on the next thread.
func (vm *VM) protect(fn lua.LValue, args []lua.LValue, traced bool) ([]lua.LValue, error) {
	if vm.nesting == maxNesting {
		return nil, &Error{Value: lua.LString(position(vm.thread().LState, 1) + "stack overflow")}
	}
	if vm.nesting == len(vm.threads) {
		vm.threads = append(vm.threads, vm.newThread())
	}
	t := vm.threads[vm.nesting]
	t.traced, t.failure = traced, nil
	t.Push(vm.enter)
	t.Push(fn)
	if len(args) > maxResults {
		t.SetTop(0)
		return nil, &Error{Value: lua.LString("stack overflow")}
	}
	for _, arg := range args {
		t.Push(arg)
	}
	vm.nesting++
	err := t.PCall(len(args)+1, lua.MultRet, nil)
	vm.nesting--
	if err != nil {
		failure := t.failure
		t.failure = nil
		if t.broken {
			vm.threads[vm.nesting] = vm.newThread()
		}
		return nil, failure
	}
	results := Arguments(t.LState, 1)
	t.SetTop(0)
	return results, nil
}

func (vm *VM) newThread() *thread {
	l, _ := vm.root.NewThread()
	l.SetContext(&stepCounter{vm, l})
	return &thread{LState: l}
}

func (vm *VM) thread() *thread { return vm.threads[vm.nesting-1] }

// enterThread is the outermost function of every thread. It makes each failure
// reach PCall with a stack trace already set: PCall's own takes a line for
// every tail call ever made, and can itself panic.
func (vm *VM) enterThread(l *lua.LState) int {
	l.Panic = raised
	defer vm.recoverPanic()
	if fn := l.Get(1); fn.Type() != lua.LTFunction && metamethod(fn, "__call") == lua.LNil {
		vm.run.throw(lua.LString(blame("call", fn.Type().String(), "")))
	}
	l.Call(l.GetTop()-1, lua.MultRet)
	return l.GetTop()
}

// raised is called by gopher-lua with an error on the top of the stack.
func raised(l *lua.LState) {
	r := From(l)
	if t := r.vm.thread(); t.failure == nil {
		t.failure = r.newError(r.explain(l, l.Get(-1)))
	}
	panic(unwinding())
}

func unwinding() *lua.ApiError { return &lua.ApiError{Object: lua.LNil, StackTrace: "-"} }

func (vm *VM) recoverPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	t := vm.thread()
	if _, ok := cause.(*lua.ApiError); !ok || t.failure == nil {
		t.broken = true
		if f := topFrame(t.LState); f != nil && !f.Fn.IsG && f.Pc == 0 {
			// A tail call ran out of registers, and gopher-lua failed to find its line.
			where := fmt.Sprintf("%s:%d: ", f.Fn.Proto.SourceName, f.Fn.Proto.LineDefined)
			t.failure = vm.run.newError(lua.LString(where + "stack overflow"))
		} else {
			t.failure = &Panic{Cause: cause, Stack: string(debug.Stack())}
		}
	}
	panic(unwinding())
}

// stepCounter is a context only because gopher-lua calls Done before each
// instruction, and has no other hook.
type stepCounter struct {
	vm     *VM
	thread *lua.LState
}

func (c *stepCounter) Done() <-chan struct{} {
	r, f := c.vm.run, topFrame(c.thread)
	r.Charge(1)
	if code := f.instruction(); varying>>(code.opcode()&63)&1 != 0 {
		r.chargeOperands(c.thread, f, code)
	}
	return nil
}

func (*stepCounter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*stepCounter) Err() error                  { return nil }
func (*stepCounter) Value(any) any               { return nil }
