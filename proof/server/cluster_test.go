package server

import (
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes/scheme"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"

	control "github.com/conflictlint/conflictlint/proof/cluster"
)

const namespace = metav1.NamespaceDefault

var must, eventually = control.Must, control.Eventually

func TestMain(m *testing.M) {
	utilruntime.Must(apiextensionsv1.AddToScheme(scheme.Scheme))
	utilruntime.Must(apiregistrationv1.AddToScheme(scheme.Scheme))
	m.Run()
}

type cluster struct {
	*control.Cluster
	minorVersion int // of Kubernetes
}

func startCluster(t *testing.T) *cluster {
	c := control.Start(t, control.Options{})
	info, err := discovery.NewDiscoveryClientForConfigOrDie(c.Config).ServerVersion()
	must(t, err)
	serverVersion, err := version.ParseGeneric(info.GitVersion)
	must(t, err)
	return &cluster{c, int(serverVersion.Minor())}
}

// startControllers runs the controllers that write into other people's objects.
func (c *cluster) startControllers(t *testing.T) {
	c.StartControllers(t, "deployment,horizontalpodautoscaling,clusterrole-aggregation,persistentvolume-binder,serviceaccount-token,nodeipam,ttl",
		"--allocate-node-cidrs", "--cluster-cidr=127.2.0.0/16")
}
