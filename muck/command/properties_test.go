package command_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func TestPropsetStoresEachTypeAndIsUndone(t *testing.T) {
	_, ann := stage(t)
	for typed, want := range map[string]string{
		":a:x": "text  /a:x", "S: /a/ :  ^1:b=c": "text  /a:  ^1:b=c", "integer:a:+7": "int   /a:7", "i:a:0": "int   /a:0", "f:a:1e-3": "float /a:0.001",
		"dbref:a:$garden": "ref   /a:Garden(", "d:a:home": "ref   /a:*HOME*", "lock:a:me&!sex:m*": "lock  /a:Ann(", "bool:a:yes": "bool  /a:true",
	} {
		ann.Must("@propset lamp=" + typed)
		ann.Expect("examine lamp=a", want)
		ann.Must("@undo")
		ann.Expect("examine lamp=a", "0 listed")
	}
	for _, clears := range []string{"int:a:0", "str:a:", "lock:a:"} {
		ann.Must("@set lamp=a:x", "@set lamp=a/b:y", "@propset lamp="+clears)
		mucktest.Equal(t, ann.Must("examine lamp=**"), "dir   /a/\ntext  /a/b:y\n2 listed.")
	}
	ann.Must("@propset lamp=erase:a")
	ann.Expect("examine lamp=**", "0 listed")
}

func TestBadPropertyCommandsSayWhyAndChangeNothing(t *testing.T) {
	w, ann := stage(t)
	ann.Must("@set lamp=a:kept")
	before := w.Fingerprint()
	for line, want := range map[string]string{
		"@propset lamp=a":                          "Usage:",
		"@propset lamp=str:a":                      "Usage:",
		"@propset lamp=colour:a:b":                 "no type",
		"@propset lamp=str::b":                     "needs a name",
		"@propset lamp=erase:":                     "needs a name",
		"@propset lamp=erase:a:b":                  "takes no value",
		"@propset lamp=int:a:1.5":                  "not an integer",
		"@propset lamp=int:a:99999999999999999999": "too large",
		"@propset lamp=float:a:nan":                "not a finite",
		"@propset lamp=float:a:1e999":              "not a finite",
		"@propset lamp=bool:a:perhaps":             "neither",
		"@propset lamp=dbref:a:#999":               "no object #999",
		"@propset lamp=lock:a:(me":                 "never closes",
		"@propset lamp=lock:@/flk:me":              "Only wizards",
		"@propset lamp=lock:a:@rank:1":             "Only wizards",
		"@propset me=int:@/quota:9999":             "Only wizards",
		"@propset me=str:x/~rank:top":              "Only wizards",
		"@propset gift=str:a:b":                    "Bob's",
		"@set gift=:clear":                         "Bob's",
		"@set gift=K":                              "Bob's",
		"@set gift=3":                              "Bob's",
		"@set lamp=:cleer":                         ":clear",
		"@register lamp=light":                     "@register #me",
		"@register =light":                         "@register #me",
		"@register #me lamp=":                      "Usage:",
		"@register #me =/":                         "Usage:",
		"@register #help":                          "Usage:",
		"@register #me lamp=a:b":                   "colon",
		"@register #me lamp=@x":                    "Only wizards",
		"@register #me moon=x":                     "don't see",
		"@register #prop here lamp=x":              "#prop needs",
		"@register #prop gift:_reg lamp=x":         "Bob's",
		"@register #prop *Bob:_reg":                "another player",
		"@register #prop #0:secrets":               "Wizard's",
	} {
		if reply, refused := ann.Try(line); !refused || !strings.Contains(reply, want) {
			t.Errorf("%s: want a refusal with %q, got:\n%s", line, want, reply)
		}
	}
	for _, line := range []string{"@propset me=str:@__sys__/x:y", "@propset me=lock:/@__SYS__/x:me", "@propset me=erase:@__sys__", "@register #prop :@__sys__/muckle me=kind"} {
		w.Wizard.Expect(line, "Only the server")
	}
	if w.Fingerprint() != before {
		t.Error("a refused line changed the world")
	}
}

func TestClearTakesOnlyWhatTheActorMayWrite(t *testing.T) {
	w, ann := stage(t)
	lamp := ann.Make("examine lamp")
	ann.Must("@describe lamp=Dented.", "@set lamp=a/b:c", "@chlock lamp=me", "@ownlock lamp=*Bob", "@parent lamp=key")
	w.Wizard.Must("@set "+lamp+"=a/~mark:x", "@set "+lamp+"=@note:y")
	w.Login("Bob").Must("@set lamp=:clear")
	mucktest.Lacks(t, ann.Must("examine lamp=**"), "Dented", "/a/b")
	ann.Expect("examine lamp", "Chown lock", "Ownership lock")
	ann.Must("@describe lamp=Bright.", "@set lamp=: CLEAR")
	mucktest.Lacks(t, ann.Must("examine lamp=**"), "Bright", "chlk", "@note")
	w.Wizard.Expect("examine "+lamp+"=**", "/a/~mark:x", "/@note:y")
	ann.Must("@undo")
	ann.Expect("examine lamp", "Bright.", "Chown lock")
	w.Wizard.Must("@set " + lamp + "=:clear")
	mucktest.Equal(t, strings.Split(w.Wizard.Must("examine "+lamp+"=**"), "\n")[0], "0 listed.")
	ann.Expect("examine lamp=**", "It falls back to those of key")
}

func TestRegister(t *testing.T) {
	w, ann := stage(t)
	bob := w.Login("Bob")
	ann.Must("@register #me lamp=$kit/light", "@register #ME key = kit/key", "@reg #prop here:_reg/ chest=box", "@register #prop :shelf lamp=top")
	ann.Expect("@register #me", "$garden: Garden(", "$kit/ (a folder)", "2 listed")
	ann.Expect("@register #me kit", "$kit/key: key(", "$kit/light: lamp(")
	ann.Expect("@register #prop me:shelf", "shelf/top: lamp(")
	ann.Expect("@register #me boat=kit/light", "$kit/light was lamp(")
	bob.Expect("look $box", "chest")
	ann.Must("@register #me =kit")
	ann.Expect("examine $kit/key", "Nothing is registered")
	ann.Must("@undo")
	ann.Expect("examine $kit/light", "boat(")
	ann.Expect("@register #me =moon", "no $moon")

	vault := w.Wizard.Make("@dig Vault")
	w.Wizard.Must("@register "+vault+"=vault", "@register me=boss", "@register me=@hidden", "@register me=.private")
	listing := ann.Must("@register", "@register #me "+vault+"=peek", "@register #me")
	mucktest.Contains(t, listing, "$boss: Wizard", "$vault: "+vault, "$peek: "+vault)
	mucktest.Lacks(t, listing, "Vault", "hidden", "private")
}

var listedPath = regexp.MustCompile(`(?m)^text +(\S+):`)

func listedPaths(reply string) (paths []string) {
	for _, found := range listedPath.FindAllStringSubmatch(reply, -1) {
		paths = append(paths, found[1])
	}
	return paths
}

func TestExaminePatternsAgreeWithGlobs(t *testing.T) {
	_, ann := stage(t)
	dice := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string {
		var joined string
		for range 1 + dice.IntN(3) {
			joined += "/" + from[dice.IntN(len(from))]
		}
		return joined
	}
	var all []string
	for range 40 {
		all = append(all, pick("a", "ab", "b", "cb"))
		ann.Must("@set lamp=" + all[len(all)-1] + ":x")
	}
	slices.Sort(all)
	all = slices.Compact(all)
	for range 200 {
		glob, deep := pick("a", "ab", "*", "a*", "?b", "[a-b]", "z"), dice.IntN(2) == 0
		want := slices.DeleteFunc(slices.Clone(all), func(p string) bool {
			for above := path.Dir(p); deep && above != "/"; above = path.Dir(above) {
				if fits, _ := path.Match(glob, above); fits {
					return false
				}
			}
			fits, _ := path.Match(glob, p)
			return deep || !fits
		})
		if deep {
			glob += "/**"
		}
		if got := listedPaths(ann.Must("examine lamp=" + glob)); !slices.Equal(got, want) {
			t.Errorf("%s listed %v, want %v", glob, got, want)
		}
	}
}

func TestALargeTreeIsListedAndClearedInSlices(t *testing.T) {
	w, ann := stage(t)
	lamp, _ := world.ParseID(ann.Make("examine lamp"))
	var want []string
	w.Do(func(turn *act.Turn) {
		turn.Meter.Stop()
		for i := range 20_000 {
			folder := fmt.Sprintf("/%02d/%s%05d", i/500, strings.Repeat("n", 100), i)
			turn.Tx.SetProp(turn.World.Get(lamp), folder+"/hay", world.Text("x"))
			if i%97 == 0 {
				turn.Tx.SetProp(turn.World.Get(lamp), folder+"/pin", world.Text("x"))
				want = append(want, fmt.Sprintf("%05d/pin", i))
			}
		}
	})
	got := regexp.MustCompile(`\d{5}/pin`).FindAllString(strings.ReplaceAll(ann.Must("examine lamp=*/*n*/p*"), "\n", ""), -1)
	if !slices.Equal(got, want) {
		t.Errorf("listed %d properties, want each of %d once", len(got), len(want))
	}
	ann.Expect("examine lamp=/**", fmt.Sprintf("and %d more", 40+2*20_000+len(want)-5000), "5000 listed")
	ann.Expect("@set lamp=:clear", "are removed")
	ann.Expect("examine lamp=/**", "0 listed")
}

func TestErasingWhatIsNotThereSaysSo(t *testing.T) {
	_, ann := stage(t)
	mucktest.Equal(t, ann.Must("@propset lamp=erase:nothing"), "lamp has no property nothing to erase.")
	ann.Must("@set lamp=oil/level:3")
	mucktest.Equal(t, ann.Must("@propset lamp=erase:oil"), "Property removed.")
}
