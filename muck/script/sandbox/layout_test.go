package sandbox

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestLayouts(t *testing.T) {
	pointer := reflect.TypeFor[*lua.Upvalue]()
	if stateField("currentFrame").Type != reflect.TypeFor[lua.Debug]().Field(0).Type || stateField("uvcache").Type != pointer {
		t.Error("an LState no longer has its frame and its upvalues")
	}
	if first := pointer.Elem().Field(0); first.Name != "next" || first.Type != pointer {
		t.Errorf("an upvalue starts with %s %v", first.Name, first.Type)
	}
	for mirror, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[table](): reflect.TypeFor[lua.LTable](),
		reflect.TypeFor[frame](): reflect.TypeFor[lua.Debug]().Field(0).Type.Elem(),
	} {
		if mirror.NumField() != original.NumField() || mirror.Size() != original.Size() {
			t.Fatalf("%v is not the size of %v", mirror, original)
		}
		for i := range mirror.NumField() {
			got, want := mirror.Field(i), original.Field(i)
			if got.Type == reflect.PointerTo(mirror) {
				got.Type = reflect.PointerTo(original)
			}
			if got.Name != want.Name || got.Type != want.Type {
				t.Errorf("field %d of %v is %s %v, want %s %v", i, mirror, got.Name, got.Type, want.Name, want.Type)
			}
		}
	}
}
