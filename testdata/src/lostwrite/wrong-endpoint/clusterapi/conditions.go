package clusterapi

import (
	"context"

	oldclusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"
	oldconditions "sigs.k8s.io/cluster-api/util/deprecated/v1beta1/conditions"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A mirrored condition goes into the second argument, whose status an Update drops.
func Target(ctx context.Context, c client.Client, key client.ObjectKey, cluster *clusterv1.Cluster) error {
	machine := &clusterv1.Machine{}
	if err := c.Get(ctx, key, machine); err != nil {
		return err
	}
	machine.Spec.ProviderID = "host-1"
	conditions.SetMirrorCondition(cluster, machine, "Ready")
	return c.Update(ctx, machine) // want "wrong-endpoint error"
}

// Right: the first is only read.
func Source(ctx context.Context, c client.Client, key client.ObjectKey, cluster *clusterv1.Cluster) error {
	machine := &clusterv1.Machine{}
	if err := c.Get(ctx, key, machine); err != nil {
		return err
	}
	machine.Spec.ProviderID = "host-1"
	conditions.SetMirrorCondition(machine, cluster, "Ready")
	return c.Update(ctx, machine)
}

// The helpers for the older API set conditions too.
func Deprecated(ctx context.Context, c client.Client, key client.ObjectKey) error {
	machine := &oldclusterv1.Machine{}
	if err := c.Get(ctx, key, machine); err != nil {
		return err
	}
	oldconditions.MarkTrue(machine, oldclusterv1.ReadyCondition)
	return c.Update(ctx, machine) // want "wrong-endpoint error"
}
