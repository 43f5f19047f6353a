package ir

// TestMode is a set of facts about how a package's tests run a test function.
type TestMode uint8

// The members of TestMode.
const (
	TestRoot          TestMode = 1 << iota // go test, a package initialiser or another package may call it
	TestUnreachable                        // no root leads to it, other than through a pending spec
	TestRetried                            // it runs only in specs that are repeated after a failure
	TestSingleAttempt                      // a decorator gives it one attempt, whatever its containers say
)

// Constant maps each initialised field path of a package variable to the Text of a Const. All other fields are zero.
type Constant map[string]string

// SetConstants records, by qualified name, the package variables that never change while the unit's tests run.
// They are not encoded, since only the package's own tests ask for them.
func (u *Unit) SetConstants(constants map[string]Constant) { u.constants = constants }

// FindConstant returns the Text of the constant that the field at path of a package variable must hold while the tests run.
func (u *Unit) FindConstant(variable, path string) (text string, ok bool) {
	contents, ok := u.constants[variable]
	if text, isSet := contents[path]; isSet {
		return text, true
	}
	return Nil, ok
}
