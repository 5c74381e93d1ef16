package lock

import (
	"strings"
	"testing"
)

func TestStoredFormKeepsOnlyTheBracketsThatMatter(t *testing.T) {
	for in, want := range map[string]string{
		"#1|#2&!#3":                        "#1|#2&!#3",
		" ( #1 | #2 ) & !(#3&#-1) ":        "(#1|#2)&!(#3&#-1)",
		"POWER^Boot&!power^a-1|power^ab:c": "power^boot&!power^a-1|power^ab:c",
		"((sex : f*))":                     "sex:f*",
		"{eq:{name:me},A|B}&#1":            "{eq:{name:me},A|B}&#1",
		"(ball:red (dark))|#1":             "ball:red (dark)|#1",
		"#1.level >= 20&!#-1.idle":         "#1.level>=20&!#-1.idle",
		"#1.class=Sofa K*|age<-1.5":        "#1.class=Sofa K*|age<-1.5",
		"/#1.level>2|a.b>2|n=3":            "/#1.level>2|a.b>2|n:3",
	} {
		if l, err := ParseStored(in); err != nil || l.String() != want {
			t.Errorf("ParseStored(%q) = %v, %v; want %s", in, l, err, want)
		}
	}
	for _, in := range []string{"", "#1|", "(#1", "#1)", "key", ":x", "a:", "{eq:1", "!", "#1 #2", "a:(b|#1", "#1.", "#1.a>b", "#1.a=", "a=>1", ">1", "a.b", "power^", "power^a b"} {
		if l, err := ParseStored(in); err == nil {
			t.Errorf("ParseStored(%q) = %v, want an error", in, l)
		}
	}
}

func TestWildcard(t *testing.T) {
	for _, tt := range []struct {
		pattern, s string
		want       bool
	}{
		{"SMITH", "smith", true}, {"s*h", "smith", true}, {"caf?", "CAFÉ", true}, {"*", "", true}, {"?", "", false},
		{"s*x", "smith", false}, {"*a*b", "aaab", true}, {strings.Repeat("*a", 3000) + "b", strings.Repeat("a", 60_000), false},
	} {
		if got := Wildcard(new(counter), tt.pattern, tt.s); got != tt.want {
			t.Errorf("Wildcard(%.20q, %.20q) = %t", tt.pattern, tt.s, got)
		}
	}
}

func FuzzStoredFormReadsBack(f *testing.F) {
	for _, seed := range []string{"#1|#2&!#3", "!(a:b|{x:{y}})", "a:(b)&#-1", "!power^boot|Power^x1", "#1.a>=1,000|!#2.b=x y&c/d<.5|#3.e"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, in string) {
		l, err := ParseStored(in)
		if err != nil {
			return
		}
		if again, err := ParseStored(l.String()); err != nil || again.String() != l.String() {
			t.Errorf("%q is stored as %q, which reads as %v, %v", in, l, again, err)
		}
	})
}
