// Package demo runs examples/operator and examples/corrected against a real server. Run it with `make demo`.
package demo

//go:generate go run ./build

import (
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
)

// operator is a compiled example.
type operator struct {
	addToScheme func(*runtime.Scheme) error
	setup       func(ctrl.Manager) error
}

// compiled is filled in by the generated file.
var compiled = map[string]operator{}
