package finding

// Repair is a rule's idea of the edit that would cure a fault. The command finds the
// code that it applies to, and makes a Patch of it.
type Repair struct {
	Kind RepairKind
	// Name is the attribute or key that it is about.
	Name string
	// New is the name to write, or Go for a type. There, a package stands as its import
	// path between « and ». It is empty where the source must tell.
	New string
	// Beside holds the other keys of a map of types, or the rules of a comment that are still of use.
	Beside []string
	// Doubt, if set, says why it is only a suggestion.
	Doubt string
}

// RepairKind is a form of edit.
type RepairKind uint8

// The forms of edit.
const (
	AddField RepairKind = iota
	AddKey
	SetComputed
	RespellPath
	Unquote
	TakeAddress
	GuardConfigure
	ReturnAfterError
	DropIgnore
)

// Doubted returns a copy of r that is only a suggestion. A nil r stays so.
func (r *Repair) Doubted(why string) *Repair {
	if r == nil || r.Doubt != "" {
		return r
	}
	doubted := *r
	doubted.Doubt = why
	return &doubted
}

// NotForAll is the doubt about an edit to code that several types share.
const NotForAll = "it does not suit every type that shares the code"

// Patch is the edits that cure one finding, which all lie in one file.
type Patch struct {
	// Title says what it does, as an order: "Add the field Name".
	Title string
	Edits []Edit
	// Doubt, if set, says why it is only a suggestion.
	Doubt string
}

// IsCertain reports whether there is a patch, and it is more than a suggestion.
func (p *Patch) IsCertain() bool { return p != nil && p.Doubt == "" }

// Edit replaces some text, or with Start equal to End, inserts it.
type Edit struct {
	Start, End Point
	Text       string
}

// Point is a position, with the number of bytes before it in its file.
type Point struct {
	Position
	Offset int
}
