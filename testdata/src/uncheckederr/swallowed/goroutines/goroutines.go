package goroutines

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func publish(ctx context.Context, c client.Client, name string) error {
	return c.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}})
}

// The error of a group is only logged.
type groupLogs struct{ client.Client }

func (r *groupLogs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, name := range w.Spec.Targets {
		group.Go(func() error { return publish(ctx, r.Client, name) })
	}
	if err := group.Wait(); err != nil { // want "swallowed warning"
		klog.Error(err)
	}
	return ctrl.Result{}, nil
}

// Right: it is returned.
type groupReturns struct{ client.Client }

func (r *groupReturns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var group errgroup.Group
	for _, name := range w.Spec.Targets {
		group.Go(func() error { return publish(ctx, r.Client, name) })
	}
	return ctrl.Result{}, group.Wait()
}

// A helper returns it, and its caller only logs it.
type groupInHelper struct{ client.Client }

func (r *groupInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.all(ctx, w); err != nil { // want "swallowed warning"
		klog.Error(err)
	}
	return ctrl.Result{}, nil
}

func (r *groupInHelper) all(ctx context.Context, w *v1.Widget) error {
	group := new(errgroup.Group)
	for _, name := range w.Spec.Targets {
		group.Go(func() error { return publish(ctx, r.Client, name) })
	}
	return group.Wait()
}

// Right: another goroutine waits for the group, and what it does is not known.
type groupElsewhere struct{ client.Client }

func (r *groupElsewhere) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var group errgroup.Group
	for _, name := range w.Spec.Targets {
		group.Go(func() error { return publish(ctx, r.Client, name) })
	}
	go func() { Failures <- group.Wait() }()
	return ctrl.Result{}, nil
}

var Failures chan error

// The errors are collected in a shared list, which is only logged.
type sharedLogs struct{ client.Client }

func (r *sharedLogs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var errs []error
	var mu sync.Mutex
	var wg sync.WaitGroup
	for i, name := range w.Spec.Targets {
		wg.Add(1)
		go func() {
			defer wg.Done()
			klog.Info(i)
			if err := publish(ctx, r.Client, name); err != nil { // want "swallowed warning"
				mu.Lock()
				errs = append(errs, err)
				mu.Unlock()
			}
		}()
	}
	wg.Wait()
	if len(errs) > 0 {
		klog.Error(errs)
	}
	return ctrl.Result{}, nil
}

// Right: the list is returned.
type sharedReturns struct{ client.Client }

func (r *sharedReturns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var errs []error
	var mu sync.Mutex
	var wg sync.WaitGroup
	for i, name := range w.Spec.Targets {
		wg.Add(1)
		go func() {
			defer wg.Done()
			klog.Info(i)
			if err := publish(ctx, r.Client, name); err != nil {
				mu.Lock()
				errs = append(errs, err)
				mu.Unlock()
			}
		}()
	}
	wg.Wait()
	return ctrl.Result{}, errors.Join(errs...)
}

// Each goroutine has a slot, and the slots are only logged.
type slotLogs struct{ client.Client }

func (r *slotLogs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	errs := make([]error, len(w.Spec.Targets))
	var wg sync.WaitGroup
	for i, name := range w.Spec.Targets {
		wg.Add(1)
		go func() {
			defer wg.Done()
			klog.Info(i)
			errs[i] = publish(ctx, r.Client, name) // want "swallowed warning"
		}()
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		klog.Error(err)
	}
	return ctrl.Result{}, nil
}

// Right: the first is returned.
type slotReturns struct{ client.Client }

func (r *slotReturns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	errs := make([]error, len(w.Spec.Targets))
	var wg sync.WaitGroup
	for i, name := range w.Spec.Targets {
		wg.Add(1)
		go func() {
			defer wg.Done()
			klog.Info(i)
			errs[i] = publish(ctx, r.Client, name)
		}()
	}
	wg.Wait()
	for _, err := range errs {
		if err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// What comes out of the channel is only logged.
type channelLogs struct{ client.Client }

func (r *channelLogs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	results := make(chan error, len(w.Spec.Targets))
	for _, name := range w.Spec.Targets {
		go func() {
			results <- publish(ctx, r.Client, name) // want "swallowed warning"
		}()
	}
	for range w.Spec.Targets {
		if err := <-results; err != nil {
			klog.Error(err)
		}
	}
	return ctrl.Result{}, nil
}

// Right: it is returned.
type channelReturns struct{ client.Client }

func (r *channelReturns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	results := make(chan error, len(w.Spec.Targets))
	var wg sync.WaitGroup
	for i, name := range w.Spec.Targets {
		wg.Add(1)
		go func() {
			defer wg.Done()
			klog.Info(i)
			if err := publish(ctx, r.Client, name); err != nil {
				results <- err
			}
		}()
	}
	wg.Wait()
	close(results)
	var errs []error
	for err := range results {
		errs = append(errs, err)
	}
	return ctrl.Result{}, errors.Join(errs...)
}

// Right: a select takes it.
type channelSelects struct{ client.Client }

func (r *channelSelects) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	results := make(chan error, len(w.Spec.Targets))
	for _, name := range w.Spec.Targets {
		go func() {
			results <- publish(ctx, r.Client, name)
		}()
	}
	select {
	case err := <-results:
		return ctrl.Result{}, err
	case <-ctx.Done():
		return ctrl.Result{}, nil
	}
}

// The error leaves a loop over an iterator, and is only logged.
type iteratorLogs struct{ client.Client }

func (r *iteratorLogs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var failure error
	for name := range maps.Values(w.Spec.Settings) {
		if failure = publish(ctx, r.Client, name); failure != nil { // want "swallowed warning"
			break
		}
	}
	if failure != nil {
		klog.Error(failure)
	}
	return ctrl.Result{}, nil
}

// It is logged within the loop.
type iteratorGoesOn struct{ client.Client }

func (r *iteratorGoesOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for name := range slices.Values(w.Spec.Targets) {
		if err := publish(ctx, r.Client, name); err != nil { // want "swallowed warning"
			klog.Error(err)
		}
	}
	return ctrl.Result{}, nil
}

// Right: it is returned from within the loop.
type iteratorReturns struct{ client.Client }

func (r *iteratorReturns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for name := range maps.Keys(w.Spec.Settings) {
		if err := publish(ctx, r.Client, name); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: the function runs later, outside any pass.
type scheduled struct{ client.Client }

func (r *scheduled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	Later(func() {
		var err error
		defer func() { klog.Info(err) }()
		err = publish(ctx, r.Client, w.Name)
	})
	return ctrl.Result{}, nil
}

var Later func(func())
