package act

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"muckle/muck/text"
	"muckle/muck/world"
)

// The limits of applications.
const (
	MaxApplications = 100 // that wait, and again that were declined
	// ApplicationLife is how long one waits, and how long its applicant can learn that it was declined.
	ApplicationLife = 14 * 24 * time.Hour

	maxAnswerLength   = 4000
	maxQuestionLength = 1000 // and of a reason for declining
)

// Application is a visitor's request for a character.
type Application struct {
	Name    string     `json:"name"`
	Hash    string     `json:"hash"`
	Address netip.Addr `json:"address"`
	At      time.Time  `json:"at"`
	Until   time.Time  `json:"until"`
	// Reason is why it was declined, and empty while it waits.
	Reason string `json:"reason,omitempty"`
}

// ApplicationText is what an applicant was asked, and wrote. It is kept apart, so that listing the queue is cheap.
type ApplicationText struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// Applications are kept under the name in lower case.
const (
	WaitingApplications  = world.Records[Application]("application")
	DeclinedApplications = world.Records[Application]("application-declined")
	applicationTexts     = world.Records[ApplicationText]("application-text")
)

// applicationForm has two records: the ID.Key of the script that takes applications, and its question.
const applicationForm, formScript, formQuestion = "application-form", "script", "question"

// ApplicationTaker is the script that takes applications, or nil.
func ApplicationTaker(w *world.World) *world.Object {
	id, ok := world.ParseID(w.Record(applicationForm, formScript))
	if script := w.Get(id); ok && script.Is(world.Script) && script.Has(world.Wizard) && script.Owner().Has(world.Wizard) {
		return script
	}
	return nil
}

// TakesApplications reports whether a visitor may apply: not everyone may create a character, and a script takes applications.
func TakesApplications(w *world.World) bool {
	script := ApplicationTaker(w)
	return script != nil && !script.Has(world.Quell) && Registration.Text(w) != "no"
}

// ApplicationQuestion is what applicants are asked.
func ApplicationQuestion(w *world.World) string { return w.Record(applicationForm, formQuestion) }

// TakeApplications makes a script the one that takes them. With no question, it stops.
func (t *Turn) TakeApplications(script *world.Object, question string) error {
	taker := ""
	if question != "" {
		taker = script.ID().Key()
	} else if ApplicationTaker(t.World) != script {
		return nil
	}
	if err := checkLength("The question", question, maxQuestionLength); err != nil {
		return err
	}
	t.Tx.SetRecord(applicationForm, formScript, taker)
	t.Tx.SetRecord(applicationForm, formQuestion, question)
	return nil
}

func checkLength(what, s string, most int) error {
	if length := utf8.RuneCountInString(s); length > most {
		return world.Refuse("%s may have at most %d characters, and that has %d.", what, most, length)
	}
	return nil
}

// CheckAnswer says why an applicant's answer will not do.
func CheckAnswer(answer string) error { return checkLength("An answer", answer, maxAnswerLength) }

// checkNotAppliedFor refuses a name that a waiting application holds. It words that as for a player's, so that nobody learns who has applied.
func checkNotAppliedFor(w *world.World, name string) error {
	const likenessWork = 100
	if w.RecordCount(string(WaitingApplications)) == 0 || ApplicationTaker(w) == nil {
		return nil
	}
	wanted := text.Likenesses(name)
	for key, held := range WaitingApplications.All(w) {
		w.Charge(likenessWork)
		if key == strings.ToLower(name) {
			return world.Refuse("The name %s is taken. Choose another.", name)
		}
		for _, likeness := range text.Likenesses(held.Name) {
			if slices.Contains(wanted[:], likeness) {
				return world.Refusal("That name looks too like one that is taken. Choose one that looks different.")
			}
		}
	}
	return nil
}

// Applications lists those of a kind, oldest first.
func Applications(w *world.World, kind world.Records[Application]) (all []Application) {
	for _, application := range kind.All(w) {
		all = append(all, application)
	}
	slices.SortStableFunc(all, func(a, b Application) int { return a.At.Compare(b.At) })
	return all
}

// FindApplication gives the one for a name, waiting or declined.
func FindApplication(w *world.World, name string) (Application, bool) {
	if waiting, ok := WaitingApplications.Get(w, strings.ToLower(name)); ok {
		return waiting, true
	}
	return DeclinedApplications.Get(w, strings.ToLower(name))
}

// WaitingApplication gives the one that waits under a name, with its text.
func WaitingApplication(w *world.World, name string) (Application, ApplicationText, error) {
	application, ok := WaitingApplications.Get(w, strings.ToLower(name))
	if !ok {
		return application, ApplicationText{}, world.Refuse("No application for %q is waiting.", text.Shorten(name, 4*maxPlayerNameLength))
	}
	written, _ := applicationTexts.Get(w, strings.ToLower(name))
	return application, written, nil
}

// AddApplication queues one whose name has been checked.
func (t *Turn) AddApplication(application Application, written ApplicationText) {
	key := strings.ToLower(application.Name)
	application.At, application.Until = t.Now, t.Now.Add(ApplicationLife)
	DeclinedApplications.Delete(t.Tx, key)
	WaitingApplications.Set(t.Tx, key, application)
	applicationTexts.Set(t.Tx, key, written)
}

// DropApplication forgets the one for a name, waiting or declined.
func (t *Turn) DropApplication(name string) {
	key := strings.ToLower(name)
	WaitingApplications.Delete(t.Tx, key)
	DeclinedApplications.Delete(t.Tx, key)
	applicationTexts.Delete(t.Tx, key)
}

// Approve makes the character that was applied for, with the applicant's password, unless banned refuses their address.
func (t *Turn) Approve(name string, banned func(addr netip.Addr, now time.Time) error) (*world.Object, error) {
	application, _, err := WaitingApplication(t.World, name)
	if err != nil {
		return nil, err
	}
	if banned(application.Address, t.Now) != nil {
		return nil, world.Refuse("%s applied from an address that is now banned. Decline the application, or lift the ban first.", application.Name)
	}
	if CheckPlayerName(t.World, nil, application.Name) != nil {
		return nil, world.Refuse("A player now has the name %s, or one like it. Decline the application, and ask for another name.", application.Name)
	}
	t.DropApplication(name)
	return t.CreatePlayer(application.Name, application.Hash)
}

// Decline frees the name, and keeps the reason for the applicant to read. The oldest such is forgotten if there are too many.
func (t *Turn) Decline(name, reason string) error {
	application, _, err := WaitingApplication(t.World, name)
	if err := cmp.Or(err, checkLength("A reason", reason, maxQuestionLength)); err != nil {
		return err
	}
	if strings.TrimSpace(reason) == "" {
		return world.Refusal("Declining takes a reason, which the applicant is shown.")
	}
	if t.World.RecordCount(string(DeclinedApplications)) >= MaxApplications {
		t.DropApplication(Applications(t.World, DeclinedApplications)[0].Name)
	}
	t.DropApplication(name)
	application.Reason, application.At, application.Until = reason, t.Now, t.Now.Add(ApplicationLife)
	DeclinedApplications.Set(t.Tx, strings.ToLower(name), application)
	return nil
}
