package carried

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Keys that share a value are listed in the order of the map.
type grouped struct{ client.Client }

func (r *grouped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	groups := map[string][]string{}
	for key, value := range w.Spec.Settings {
		groups[value] = append(groups[value], key) // want "unstable-order warning"
	}
	w.Status.Members = groups["on"]
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *grouped) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: each list gets one item.
type apart struct{ client.Client }

func (r *apart) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	groups := map[string][]string{}
	for key, value := range w.Spec.Settings {
		groups[key] = append(groups[key], value)
	}
	w.Status.Members = groups["on"]
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *apart) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The errors are joined in the order of the map.
type problems struct{ client.Client }

func (r *problems) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var errs []error
	for key, value := range w.Spec.Settings {
		if value == "" {
			errs = append(errs, fmt.Errorf("%s is empty", key)) // want "unstable-order warning"
		}
	}
	w.Status.Message = fmt.Sprint(errors.Join(errs...))
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *problems) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The order survives a trip through JSON.
type decoded struct{ client.Client }

func (r *decoded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	text, _ := json.Marshal(slices.Collect(maps.Keys(w.Spec.Settings))) // want "unstable-order warning"
	var members []string
	if err := json.Unmarshal(text, &members); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *decoded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The list is sorted when its text has been made.
type late struct{ client.Client }

func (r *late) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	keys := slices.Collect(maps.Keys(w.Spec.Settings)) // want "unstable-order warning"
	w.Status.Message = strings.Join(keys, ",")
	sort.Strings(keys)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *late) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: it is sorted first.
type early struct{ client.Client }

func (r *early) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	keys := slices.Collect(maps.Keys(w.Spec.Settings))
	sort.Strings(keys)
	w.Status.Message = strings.Join(keys, ",")
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *early) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// reflect gives the keys of a map in no fixed order either.
type reflected struct{ client.Client }

func (r *reflected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var members []string
	for _, key := range reflect.ValueOf(w.Spec.Settings).MapKeys() {
		members = append(members, key.String()) // want "unstable-order warning"
	}
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *reflected) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
